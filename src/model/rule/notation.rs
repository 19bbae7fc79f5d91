//! Reading and writing rules as text.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{Neighbourhood, Rule, RuleTable, hensel};
use crate::model::Error;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

const USAGE: &str = "coordlife runs two-state rules on a 3x3 neighbourhood, \
    such as B3/S23, B2-a/S12, B2/S34H or MAP…";

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let compact: String = text.split_whitespace().collect();
        let parsed = match compact.strip_prefix("MAP").or(compact.strip_prefix("map")) {
            Some(encoded) => parse_map(encoded),
            None => parse_counts(&spelling_of_name(&compact).unwrap_or(&compact).to_lowercase()),
        };
        parsed.map_err(|problem| Error::Rule { rule: text.trim().to_owned(), problem })
    }
}

fn spelling_of_name(name: &str) -> Option<&'static str> {
    let key = |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '-', '\''], "");
    let wanted = key(name);
    let aliases = [("Conway", "B3/S23"), ("Conway's Life", "B3/S23")];
    let mut named = Rule::NAMED.iter().chain(&aliases);
    named.find(|(name, _)| key(name) == wanted).map(|&(_, spelling)| spelling)
}

/// The entry of a `MAP` string for `cells`: the bits that the neighbourhood uses, closed up.
fn map_index(cells: usize, neighbourhood: Neighbourhood) -> usize {
    let used =
        (0..9).rev().filter(|bit| (neighbourhood.mask() | RuleTable::CENTRE) >> bit & 1 != 0);
    used.fold(0, |index, bit| index << 1 | cells >> bit & 1)
}

fn map_bytes(neighbourhood: Neighbourhood) -> usize {
    (2 << neighbourhood.size()) / 8
}

fn parse_map(encoded: &str) -> Result<Rule, String> {
    let problem = "MAP must be followed by 86, 22 or 6 characters of base 64";
    let bytes = BASE64.decode(encoded).map_err(|_| problem)?;
    let neighbourhood = Neighbourhood::ALL.into_iter().find(|&n| map_bytes(n) == bytes.len());
    let neighbourhood = neighbourhood.ok_or(problem)?;
    let table = RuleTable::from_fn(|cells| {
        let index = map_index(cells, neighbourhood);
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    Ok(Rule { table, neighbourhood, spelt_as_map: true })
}

fn parse_counts(text: &str) -> Result<Rule, String> {
    let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    if text.matches(['/', '_']).count() > 1 {
        return Err(format!("it has more than two states, and {USAGE}"));
    }
    let (births, survivals) = split_halves(text).ok_or(USAGE)?;
    let halves = [parse_half(births, neighbourhood)?, parse_half(survivals, neighbourhood)?];
    let table = RuleTable::from_fn(|cells| {
        let half = &halves[usize::from(cells & RuleTable::CENTRE != 0)];
        half.iter().any(|term| term.covers(cells, neighbourhood))
    });
    Ok(Rule { table, neighbourhood, spelt_as_map: false })
}

/// The births and the survivals, without their `b` and `s`. With neither letter, survivals
/// come first.
fn split_halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return None,
    };
    let births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if births_first { (first, second) } else { (second, first) };
    Some((
        births.strip_prefix('b').unwrap_or(births),
        survivals.strip_prefix('s').unwrap_or(survivals),
    ))
}

/// A digit and the letters after it.
#[derive(PartialEq)]
struct Term<'a> {
    count: usize,
    letters: &'a str,
    /// The letters are those left out, not those taken.
    except: bool,
}

impl Term<'_> {
    fn covers(&self, cells: usize, neighbourhood: Neighbourhood) -> bool {
        let listed = || hensel::letter(cells).is_some_and(|letter| self.letters.contains(letter));
        self.count == neighbourhood.count(cells)
            && (!self.letters.is_empty() && listed()) != self.except
    }
}

fn parse_half(mut text: &str, neighbourhood: Neighbourhood) -> Result<Vec<Term<'_>>, String> {
    let mut terms = Vec::new();
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(USAGE)? as usize;
        let rest = &text[1..];
        let (suffix, later) =
            rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let letters = suffix.strip_prefix('-').unwrap_or(suffix);
        if count > neighbourhood.size() {
            return Err(format!("a cell has at most {} neighbours", neighbourhood.size()));
        }
        if !letters.is_empty() && neighbourhood != Neighbourhood::Moore {
            return Err("letters after a digit need all eight neighbours, with no H or V".into());
        }
        if let Some(stray) =
            letters.chars().find(|&c| hensel::letters(count).all(|(known, _)| known != c))
        {
            return Err(format!("{stray:?} cannot follow {count}; {USAGE}"));
        }
        // As in Golly, `2-` leaves nothing out.
        let term = Term { count, letters, except: letters.is_empty() || suffix.starts_with('-') };
        if !terms.contains(&term) {
            terms.push(term);
        }
        text = later;
    }
    Ok(terms)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.spelt_as_map {
            let mut bytes = vec![0; map_bytes(self.neighbourhood)];
            for cells in (0..=RuleTable::FULL).filter(|&cells| self.table.get(cells)) {
                let index = map_index(cells, self.neighbourhood);
                bytes[index / 8] |= 0x80 >> (index % 8);
            }
            return write!(f, "MAP{}", BASE64.encode(bytes));
        }
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        write!(f, "B{}/S{}{suffix}", self.spell_half(0), self.spell_half(RuleTable::CENTRE))
    }
}

impl Rule {
    fn spell_half(&self, centre: usize) -> String {
        let lives = |neighbours: usize| self.table.get(neighbours | centre);
        let spell = |count: usize| {
            let letters = |wanted: bool| -> String {
                let chosen = hensel::letters(count).filter(|&(_, cells)| lives(cells) == wanted);
                chosen.map(|(letter, _)| letter).collect()
            };
            let taken = letters(true);
            let left = letters(false);
            if self.neighbourhood != Neighbourhood::Moore || taken.is_empty() || left.is_empty() {
                let mut outer =
                    (0..=RuleTable::FULL).filter(|cells| cells & RuleTable::CENTRE == 0);
                let sample = outer.find(|&cells| self.neighbourhood.count(cells) == count);
                if sample.is_some_and(lives) { count.to_string() } else { String::new() }
            } else if left.len() + 1 < taken.len() {
                format!("{count}-{left}")
            } else {
                format!("{count}{taken}")
            }
        };
        (0..=self.neighbourhood.size()).map(spell).collect()
    }
}
