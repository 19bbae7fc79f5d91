//! What a cell does, given its neighbourhood.

mod hensel;
mod hexagonal;
mod names;
mod notation;
mod orientation;
mod table;

pub(crate) use names::name_key;
pub(crate) use notation::looks_like_a_name;
pub(crate) use orientation::Orientation;
pub(crate) use table::{Neighbourhood, RuleTable};

use crate::model::Symmetry;

/// A two-state rule on a 3×3 neighbourhood.
///
/// It parses from every usual spelling and prints in Golly's canonical one.
///
/// ```
/// use coordlife::Rule;
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("b2cekin_s12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), coordlife::Error>(())
/// ```
///
/// Under a rule with `B0` empty space comes alive. The cells that are stored and shown are then
/// those that differ from the background. The background is alive throughout if a cell in a full
/// neighbourhood survives, and otherwise in odd generations only.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    table: RuleTable,
    neighbourhood: Neighbourhood,
    spelling: Spelling,
}

/// How a rule was given, and so how it is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelling {
    Counts,
    Map,
    Wolfram(u8),
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Rule = Rule {
        table: RuleTable::LIFE,
        neighbourhood: Neighbourhood::Moore,
        spelling: Spelling::Counts,
    };

    /// Rules that are known by name, as (name, spelling). Each name also parses as its rule.
    pub const NAMED: &[(&str, &str)] = names::NAMED;

    /// Whether a turned or mirrored pattern always evolves into the turned or mirrored result.
    pub fn is_isotropic(&self) -> bool {
        Symmetry::ALL.into_iter().all(|symmetry| self.table.turned(symmetry) == self.table)
    }

    /// Whether the background flashes, so that even and odd generations step differently.
    pub fn alternates(&self) -> bool {
        self.table.get(0) && !self.table.get(RuleTable::FULL)
    }

    pub(crate) fn has_b0(&self) -> bool {
        self.table.get(0)
    }

    pub(crate) fn is_wolfram(&self) -> bool {
        matches!(self.spelling, Spelling::Wolfram(_))
    }

    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The tables that step the stored cells from an even and from an odd generation.
    /// Under both, empty space stays empty.
    pub(crate) fn phases(&self) -> [RuleTable; 2] {
        let table = self.table;
        let relative = |was_lit: bool, is_lit: bool| {
            RuleTable::from_fn(|cells| {
                table.get(if was_lit { RuleTable::FULL ^ cells } else { cells }) != is_lit
            })
        };
        match (table.get(0), table.get(RuleTable::FULL)) {
            (false, _) => [table; 2],
            (true, true) => [relative(true, true); 2],
            (true, false) => [relative(false, true), relative(true, false)],
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Rule({self})")
    }
}
