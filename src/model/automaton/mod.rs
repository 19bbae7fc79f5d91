//! Any rule that can be run: two states on 3×3, or one of the families with more states or reach.

mod looks;
mod marks;
mod notation;
mod range;
mod range_notation;
pub(crate) mod table;
mod transition;

use std::sync::Arc;

pub(crate) use self::marks::WALL;
pub(crate) use self::notation::split_marks;
pub(crate) use self::range::RangeRule;
pub(crate) use self::table::Table;
pub(crate) use self::transition::Transition;
use super::{Board, Error, Result, Rule};

/// A rule of any family: a two-state [`Rule`], its History or Super form, Generations, Larger than
/// Life, or a rule table.
///
/// It parses from every usual spelling and from the names of the built-in tables. Other tables are
/// found by [`format::automaton`](crate::format::automaton).
///
/// ```
/// use coordlife::{Automaton, Rule};
///
/// let star_wars: Automaton = "B2/S345/C4".parse()?;
/// assert_eq!((star_wars.to_string().as_str(), star_wars.states()), ("345/2/4", 4));
/// assert_eq!("LifeHistory".parse::<Automaton>()?.without_marks(), Rule::LIFE.into());
/// # Ok::<(), coordlife::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Automaton {
    /// What the family builds on. It is Life for those that build on none.
    pub(crate) rule: Rule,
    pub(crate) family: Family,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    #[default]
    TwoState,
    Marked(Marks),
    /// With so many states.
    Generations(u16),
    Range(Arc<RangeRule>),
    Table(Arc<Table>),
}

/// The states that are added to a two-state rule, to show where things are and were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Marks {
    /// Seven states, as in `LifeHistory`.
    History,
    /// Those seven and nineteen more, as in `LifeSuper`.
    Super,
}

impl Automaton {
    /// The number of states, from 2 to 256. State 0 is empty.
    pub fn states(&self) -> usize {
        match &self.family {
            Family::TwoState => 2,
            Family::Marked(Marks::History) => 7,
            Family::Marked(Marks::Super) => 26,
            Family::Generations(states) => usize::from(*states),
            Family::Range(range) => usize::from(range.states),
            Family::Table(table) => table.states,
        }
    }

    /// How far away a cell's neighbours can be.
    pub fn reach(&self) -> u16 {
        if let Family::Range(range) = &self.family { range.reach } else { 1 }
    }

    /// The rule, if it has two states and a 3×3 neighbourhood, and is no table.
    pub fn two_state(&self) -> Option<Rule> {
        (self.family == Family::TwoState).then_some(self.rule)
    }

    /// Its marks, if it is a History or a Super rule.
    pub fn marks(&self) -> Option<Marks> {
        if let Family::Marked(marks) = self.family { Some(marks) } else { None }
    }

    /// Whether a cell in `state` is alive: an odd one among marks, and otherwise any but 0.
    pub fn is_alive(&self, state: u8) -> bool {
        if self.marks().is_some() { marks::is_alive(state) } else { state != 0 }
    }

    /// Whether its cells have all but the north-east and south-west neighbours, or that shape at a
    /// wider reach.
    pub fn is_hexagonal(&self) -> bool {
        match &self.family {
            Family::Range(range) => range.is_hexagonal(),
            Family::Table(table) => table.is_hexagonal,
            _ => self.rule.is_hexagonal(),
        }
    }

    /// The History or Super form of a two-state rule, or of another such form.
    pub fn with_marks(&self, marks: Marks) -> Result<Automaton> {
        let problem = if self.without_marks().two_state().is_none() {
            "only a two-state rule on 3x3 has a History or Super form"
        } else if self.rule.alternates() {
            "a rule whose background flashes has no History or Super form"
        } else {
            return Ok(Automaton { rule: self.rule, family: Family::Marked(marks) });
        };
        Err(Error::Rule { rule: self.to_string(), problem: problem.to_owned() })
    }

    /// The two-state rule under a History or Super rule. Any other is itself.
    #[must_use]
    pub fn without_marks(&self) -> Automaton {
        if self.marks().is_some() { self.rule.into() } else { self.clone() }
    }

    /// The rule file that must be saved with its patterns, if it needs one.
    pub(crate) fn table_text(&self) -> Option<&str> {
        if let Family::Table(table) = &self.family { table.text.as_deref() } else { None }
    }

    /// How many binary digits its states have.
    pub(crate) fn digits(&self) -> usize {
        self.states().next_power_of_two().ilog2() as usize
    }

    /// Refuses a board on which it has no meaning.
    pub(crate) fn check_board(&self, board: Board) -> Result<()> {
        let reach = u64::from(self.reach());
        let is_short = |side: u64| side != 0 && side < 2 * reach;
        let problem = if reach == 1 {
            return Ok(());
        } else if !board.has_straight_edges() {
            "a rule with a reach above 1 runs only on a sheet, or on a torus with no shift".into()
        } else if is_short(board.width()) || is_short(board.height()) {
            format!("each side must be at least twice the rule's reach of {reach}")
        } else {
            return Ok(());
        };
        Err(Error::Board { board: board.to_string(), problem })
    }
}

impl From<Rule> for Automaton {
    fn from(rule: Rule) -> Self {
        Self { rule, family: Family::TwoState }
    }
}

impl From<Table> for Automaton {
    fn from(table: Table) -> Self {
        Self { rule: Rule::LIFE, family: Family::Table(Arc::new(table)) }
    }
}

impl std::fmt::Debug for Automaton {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Automaton({self})")
    }
}
