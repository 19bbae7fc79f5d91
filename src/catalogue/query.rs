//! Searches the library by any words.
//!
//! An entry matches if it has every word of the query. It scores more for a whole word than for a
//! part of one, and more for a word of its name or its facts than for one of its description.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::entry::Entry;
use super::lookup::{find, plain};
use super::table::all;
use crate::model::Automaton;

/// Words that an entry need not have, as in `the snark` or `found by eppstein in 2000`.
const FILLERS: [&str; 14] = [
    "a", "an", "the", "of", "by", "in", "from", "with", "and", "found", "pattern", "patterns",
    "period", "rule",
];

static INDEX: LazyLock<Vec<Words>> = LazyLock::new(|| all().map(Words::of).collect());

/// The entries that match all the `words`, with the best match first. No words match every entry.
///
/// A word may be part of a name or a description, a kind, a period (`p19` or `period 19`), a speed
/// or a direction, a discoverer, a year, a rule or an apgcode.
///
/// ```
/// let found = coordlife::catalogue::search("c/7 spaceship by Josh Ball");
/// assert_eq!(found[0].name(), "Loafer");
/// ```
pub fn search(words: &str) -> Vec<&'static Entry> {
    let query = spaced(words);
    let mut terms: Vec<Term> = query.split_whitespace().map(Term::new).collect();
    if terms.iter().any(|term| !FILLERS.contains(&term.text)) {
        terms.retain(|term| !FILLERS.contains(&term.text));
    }
    // `p19` does not ask for period 190, unless nothing has period 19 and more may be typed.
    let mut found = matches(&terms);
    if found.is_empty()
        && let Some(last) = terms.last_mut()
    {
        last.must_be_whole = false;
        found = matches(&terms);
    }
    let without_fillers = Vec::from_iter(terms.iter().map(|term| term.text)).join(" ");
    if let Some(named) = find(words.trim()).or_else(|| find(&without_fillers)) {
        found.retain(|&entry| !std::ptr::eq(entry, named));
        found.insert(0, named);
    }
    found
}

fn matches(terms: &[Term]) -> Vec<&'static Entry> {
    let scored = INDEX.iter().filter_map(|words| Some((words.score(terms)?, words.entry)));
    let mut scored: Vec<_> = scored.collect();
    tiny_sort::stable::sort_by_key(&mut scored, |&(score, entry)| {
        (Reverse(score), entry.obscurity())
    });
    scored.into_iter().map(|(_, entry)| entry).collect()
}

/// A word of a query.
struct Term<'a> {
    text: &'a str,
    /// Whether it is a number, a period or a speed, which is not a part of a longer one.
    must_be_whole: bool,
}

impl<'a> Term<'a> {
    fn new(text: &'a str) -> Self {
        let before_number = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let is_figure = matches!(before_number, "" | "p") || before_number.ends_with("c/");
        Self { text, must_be_whole: is_figure && before_number != text }
    }

    /// 5 if it is one of the `words`, 4 if it is the plural of one, 3 if it starts the first, 2 if it
    /// starts another, and 1 if it is inside one.
    fn score(&self, words: &str) -> Option<u32> {
        let singular = self.text.strip_suffix('s').filter(|stem| stem.len() > 2);
        if !words.contains(singular.unwrap_or(self.text)) {
            return None;
        }
        let score = |word: &str| {
            if word == self.text {
                Some(5)
            } else if self.must_be_whole {
                None
            } else if Some(word) == singular {
                Some(4)
            } else if word.starts_with(self.text) {
                Some(if words.starts_with(self.text) { 3 } else { 2 })
            } else {
                let is_long_word =
                    self.text.len() > 3 && self.text.chars().all(char::is_alphabetic);
                (is_long_word && word.contains(self.text)).then_some(1)
            }
        };
        words.split(' ').filter_map(score).max()
    }
}

/// The words that an entry is found by, each group [`spaced`].
struct Words {
    entry: &'static Entry,
    name: String,
    other_names: String,
    facts: String,
    description: String,
}

impl Words {
    fn of(entry: &'static Entry) -> Self {
        let kinds = [entry.kind()].into_iter().chain(entry.behaviour());
        let mut facts: Vec<&str> =
            kinds.flat_map(|kind| [kind.name(), kind.heading(), kind.synonyms()]).collect();
        let period = entry.period().map(|period| format!("p{period}"));
        let year = entry.year().map(|year| year.to_string());
        facts.extend([period.as_deref(), year.as_deref(), entry.speed()].into_iter().flatten());
        facts.extend([entry.discoverer(), Some(entry.rule())].into_iter().flatten());
        if entry.is_life() {
            facts.push("Life");
        } else {
            let names = Automaton::named().filter(|rule| rule.spelling == entry.rule());
            facts.extend(names.map(|rule| rule.name).take(1));
        }
        Self {
            entry,
            name: spaced(entry.name()),
            other_names: spaced(&Vec::from_iter(entry.other_names()).join(" ")),
            facts: spaced(&facts.join(" ")),
            description: spaced(entry.written_description()),
        }
    }

    /// How well the entry matches, if it has all the `terms`.
    fn score(&self, terms: &[Term]) -> Option<u32> {
        const WHOLE_NAME: u32 = 8;
        let mut total = 0;
        for term in terms {
            let apgcode = self.entry.apgcode().filter(|_| term.text.contains('_'));
            let groups = [
                (self.facts.as_str(), 5),
                (apgcode.unwrap_or_default(), 5),
                (self.name.as_str(), 4),
                (self.other_names.as_str(), 3),
                (self.description.as_str(), 1),
            ];
            let score = |(words, weight)| Some(term.score(words)? * weight);
            total += groups.into_iter().filter_map(score).max()?;
        }
        let is_name = |run: &[Term]| run.iter().map(|term| term.text).eq(self.name.split(' '));
        let has_name = terms.windows(self.name.split(' ').count()).any(is_name);
        Some(total + if has_name { WHOLE_NAME } else { 0 })
    }
}

/// The plain words of `text`, with one space between each. `period 19` becomes `p19`.
fn spaced(text: &str) -> String {
    let text = String::from_iter(plain(text)).replace(['\'', '’'], "").replace('×', "x");
    let is_gap = |symbol: char| symbol.is_whitespace() || "-,;:()&=\"".contains(symbol);
    let mut words: Vec<String> = Vec::new();
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        match words.last_mut() {
            Some(last)
                if matches!(last.as_str(), "period" | "p") && word.parse::<u64>().is_ok() =>
            {
                *last = format!("p{word}");
            }
            _ => words.push(word.to_owned()),
        }
    }
    words.join(" ")
}
