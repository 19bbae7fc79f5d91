//! One pattern of the library.

use super::kind::Kind;
use crate::format::{ReadOptions, apply_options};
use crate::store::{Colony, Pattern};
use crate::util::text::counted;

/// How the table spells Conway's rule.
pub(super) const LIFE: &str = "B3/S23";

/// One pattern of the library, and what is known about it.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    name: String,
    common_name: &'static str,
    other_names: &'static str,
    stamp: &'static str,
    featured: Option<u32>,
    discoverer: &'static str,
    year: Option<u16>,
    role: Option<Kind>,
    description: &'static str,
    rule: &'static str,
    behaviour: Option<Kind>,
    period: Option<u64>,
    speed: &'static str,
    population: u64,
    apgcode: &'static str,
    rle: &'static str,
}

impl Entry {
    /// Reads a row of `patterns.tsv`, whose heading explains the columns.
    pub(super) fn from_row(row: &'static str) -> Self {
        let mut columns = row.splitn(15, '\t');
        let mut next = || columns.next().unwrap_or_default();
        let common_name = next();
        Self {
            name: capitalised(common_name),
            common_name,
            other_names: next(),
            stamp: next(),
            featured: next().parse().ok(),
            discoverer: next(),
            year: next().parse().ok(),
            role: Kind::named(next()),
            description: next(),
            rule: next(),
            behaviour: Kind::named(next()),
            period: next().parse().ok(),
            speed: next(),
            population: next().parse().unwrap_or_default(),
            apgcode: next(),
            rle: next(),
        }
    }

    /// Its name as a title, such as `Loafer`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name as it is written inside a sentence, such as `loafer` or `Kok's galaxy`.
    pub fn common_name(&self) -> &'static str {
        self.common_name
    }

    /// The other names that open it.
    pub fn other_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.other_names.split_terminator("; ")
    }

    /// The capital letter that stamps it, if one does.
    pub fn letter(&self) -> Option<char> {
        self.stamp.split_once(": ")?.0.parse().ok()
    }

    /// What Coordinate Life called it, if it has a letter, such as `Flying machine` for the Schick
    /// engine. Otherwise its name.
    pub fn stamp_name(&self) -> &str {
        self.stamp.split_once(": ").map_or(&self.name, |(_, name)| name)
    }

    /// What it is for, or else its [`behaviour`](Self::behaviour). The Snark is a reflector.
    pub fn kind(&self) -> Kind {
        self.role.or(self.behaviour).unwrap_or(Kind::Other)
    }

    /// What it does when it is run, if it repeats or grows in a known way. The Snark is a still life.
    pub fn behaviour(&self) -> Option<Kind> {
        self.behaviour
    }

    /// Whether `kind` is its kind or its behaviour.
    pub fn is(&self, kind: Kind) -> bool {
        self.kind() == kind || self.behaviour == Some(kind)
    }

    /// Its period, or the period of its engine if it is a gun, a puffer or a rake.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How fast it travels, such as `c/7 orthogonal`.
    pub fn speed(&self) -> Option<&'static str> {
        filled(self.speed)
    }

    /// The number of its live cells.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// Who found it, if that is known.
    pub fn discoverer(&self) -> Option<&'static str> {
        filled(self.discoverer)
    }

    /// When it was found, if that is known.
    pub fn year(&self) -> Option<u16> {
        self.year
    }

    /// Its rule, with its board if it has one, such as `B3/S23`.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// Whether its rule is Conway's Life on the plane.
    pub fn is_life(&self) -> bool {
        self.rule == LIFE
    }

    /// Its apgcode, if it repeats on the plane. A gun, a puffer or a rake of Life has the code that a
    /// soup search gives it, which starts with `yl` and does not hold its cells.
    pub fn apgcode(&self) -> Option<&'static str> {
        filled(self.apgcode)
    }

    /// What it is or does, in a line. Where no line has been written, one is made from the facts.
    pub fn description(&self) -> String {
        if !self.description.is_empty() {
            return self.description.to_owned();
        }
        let noun = match self.kind() {
            Kind::Quadratic | Kind::Growth => format!("pattern with {}", self.kind()),
            Kind::Other => "pattern".into(),
            kind => kind.name().into(),
        };
        let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "An" } else { "A" };
        let mut line = format!("{article} {noun} of {}", counted(self.population, "cell"));
        if let Some(speed) = self.speed() {
            line += &format!("; {speed}");
        }
        if let Some(period) = self.period.filter(|&period| period > 1) {
            line += &format!("; period {period}");
        }
        line
    }

    /// Its cells, with their top-left at (0, 0) unless it is on a board.
    pub fn colony(&self) -> Colony {
        self.pattern().colony
    }

    /// Its cells, with their rule, name and author.
    pub fn pattern(&self) -> Pattern {
        let text = format!("x = 0, y = 0, rule = {}\n{}", self.rule, self.rle);
        // This centres a pattern that has a board, as opening it by name does.
        let loaded = text.parse().and_then(|read| apply_options(read, &ReadOptions::default()));
        let pattern = loaded.expect("the library's patterns are valid RLE").pattern;
        Pattern { name: self.name.clone(), author: self.discoverer.to_owned(), ..pattern }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.common_name).chain(self.other_names())
    }

    pub(super) fn is_stamp(&self) -> bool {
        !self.stamp.is_empty()
    }

    /// Its place among the featured patterns.
    pub(super) fn featured(&self) -> Option<u32> {
        self.featured
    }

    /// A key that sorts the best known entries first, and then the smallest.
    pub(super) fn obscurity(&self) -> impl Ord + use<> {
        (!self.is_life(), self.featured.is_none(), !self.is_stamp(), self.population)
    }

    pub(super) fn written_description(&self) -> &'static str {
        self.description
    }
}

fn filled(column: &str) -> Option<&str> {
    Some(column).filter(|text| !text.is_empty())
}

/// `name` with a capital, unless it starts with a period or a speed, as `p24 shuttle` and `c/2 wick` do.
fn capitalised(name: &str) -> String {
    let mut title = name.to_owned();
    if !matches!(name.as_bytes(), [b'p', b'0'..=b'9', ..] | [b'c', b'/', ..])
        && let Some(first) = title.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    title
}
