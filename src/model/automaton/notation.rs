//! Reading and writing a rule of any family as text.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Automaton, Family, Marks, range_notation, table};
use crate::model::rule::looks_like_a_name;
use crate::model::{Error, Result, Rule};

pub(super) const NO_B0: &str = "B0 is run only in two-state rules on 3x3";
/// Golly has these in its program, and not as rule files.
const BUILT_INTO_GOLLY: [&str; 4] = ["JvN29", "JvN-29", "Nobili32", "Hutton32"];

pub(super) type Parsed<T> = std::result::Result<T, String>;

impl FromStr for Automaton {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_notation(text).or_else(|error| table::built_in(text.trim()).ok_or(error))
    }
}

impl Automaton {
    /// Any rule but a table.
    pub(crate) fn from_notation(text: &str) -> Result<Self> {
        let two_state_error = match text.parse::<Rule>() {
            Ok(rule) => return Ok(rule.into()),
            Err(error) => error,
        };
        let compact: String = text.split_whitespace().collect();
        if let Some((base, marks)) = split_marks(&compact) {
            return Self::from(base).with_marks(marks);
        }
        let parsed = if let Some(range) = range_notation::parse(&compact.to_uppercase()) {
            range.map(|range| Self { rule: Rule::LIFE, family: Family::Range(Arc::new(range)) })
        } else if let Some((base, states)) = split_states(&compact) {
            parse_generations(&base, states)
        } else if BUILT_INTO_GOLLY.iter().any(|name| name.eq_ignore_ascii_case(&compact)) {
            Err("it is built into Golly".into())
        } else if looks_like_a_name(&compact) {
            Err("that name is not known".into())
        } else {
            return Err(two_state_error);
        };
        parsed.map_err(|problem| Error::Rule { rule: text.trim().to_owned(), problem })
    }
}

fn suffix_of(marks: Marks) -> &'static str {
    match marks {
        Marks::History => "History",
        Marks::Super => "Super",
    }
}

/// The two-state rule of `LifeHistory` or `B36/S23Super`.
pub(crate) fn split_marks(text: &str) -> Option<(Rule, Marks)> {
    [Marks::History, Marks::Super].into_iter().find_map(|marks| {
        let suffix = suffix_of(marks);
        let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some((base.parse().ok()?, marks))
    })
}

/// A spelling of Generations as a two-state rule, and the digits of its number of states.
fn split_states(text: &str) -> Option<(String, &str)> {
    let split_number = |text| {
        let rest = str::trim_start_matches(text, |symbol: char| symbol.is_ascii_digit());
        Some(text.split_at(text.len() - rest.len())).filter(|(digits, _)| !digits.is_empty())
    };
    if let Some((states, base)) = text.strip_prefix(['g', 'G']).and_then(split_number) {
        return Some((base.to_owned(), states));
    }
    let (base, last) = text.rsplit_once(['/', '_'])?;
    let (states, grid) = split_number(last.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(last))?;
    let has_both_halves = base.contains(['/', '_']) || base.to_uppercase().starts_with("MAP");
    has_both_halves.then(|| (format!("{base}{grid}"), states))
}

pub(super) fn parse_states(digits: &str) -> Parsed<u16> {
    let states = digits.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| "the number of states must be from 2 to 256".into())
}

fn parse_generations(base: &str, states: &str) -> Parsed<Automaton> {
    let rule: Rule = base.parse().map_err(|error| match error {
        Error::Rule { problem, .. } => problem,
        other => other.to_string(),
    })?;
    match parse_states(states)? {
        2 => Ok(rule.into()),
        _ if rule.has_b0() => Err(NO_B0.into()),
        _ if rule.is_wolfram() => Err("Wolfram's rules have two states".into()),
        states => Ok(Automaton { rule, family: Family::Generations(states) }),
    }
}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let base = self.rule.to_string();
        match &self.family {
            Family::TwoState => f.write_str(&base),
            Family::Marked(marks) => {
                let base = if self.rule == Rule::LIFE { "Life" } else { &base };
                write!(f, "{base}{}", suffix_of(*marks))
            }
            Family::Generations(states) => {
                let halves = base.strip_prefix('B').and_then(|rest| rest.split_once("/S"));
                let Some((births, rest)) = halves else { return write!(f, "{base}/{states}") };
                let survivals = rest.trim_end_matches(['H', 'V']);
                write!(f, "{survivals}/{births}/{states}{}", &rest[survivals.len()..])
            }
            Family::Range(range) => f.write_str(&range.spelling),
            Family::Table(table) => f.write_str(&table.name),
        }
    }
}
