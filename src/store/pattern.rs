//! A colony with all that a file says about it.

use crate::model::automaton::{Family, WALL};
use crate::model::{Automaton, Board, Error, Result, Rule};
use crate::store::Colony;

/// A colony, with its rule, board, generation, name and comments.
///
/// It parses from the text of a pattern file in any [`Format`](crate::formats::Format).
///
/// ```
/// use coordlife::Pattern;
///
/// let glider: Pattern = "#N Glider\nbo$2bo$3o!".parse()?;
/// assert_eq!((glider.name.as_str(), glider.colony.population()), ("Glider", 5));
/// # Ok::<(), coordlife::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The live cells; or under a rule of many states, all that are not empty.
    pub colony: Colony,
    /// The rule that it runs under, if that has two states on 3×3. Any other is in
    /// [`automaton`](Self::automaton), and this is what that builds on.
    pub rule: Rule,
    pub(crate) family: Family,
    /// The board that it runs on, or `None` for the plane.
    pub board: Option<Board>,
    /// The generation that the cells belong to.
    pub generation: u64,
    /// Its name, or nothing.
    pub name: String,
    /// Who found it, or nothing.
    pub author: String,
    /// Lines of comment.
    pub comments: Vec<String>,
}

impl Pattern {
    /// The rule that it runs under, of whatever family.
    pub fn automaton(&self) -> Automaton {
        Automaton { rule: self.rule, family: self.family.clone() }
    }

    /// The cells that are [alive](Automaton::is_alive): the colony without any marks.
    pub fn live_cells(&self) -> Colony {
        if let Family::Marked(_) = self.family { self.colony.digit(0) } else { self.colony.clone() }
    }

    /// How many those are.
    pub fn population(&self) -> u128 {
        self.live_cells().population()
    }

    /// Whether it has marks that act on its live cells, which are those in state 6.
    pub(crate) fn has_walls(&self) -> bool {
        matches!(self.family, Family::Marked(_)) && !self.colony.in_state(WALL).is_empty()
    }

    /// The rule with the board as its suffix, such as `B3/S23:T40,30`.
    pub fn rule_text(&self) -> String {
        match self.board {
            Some(board) => format!("{}:{board}", self.automaton()),
            None => self.automaton().to_string(),
        }
    }

    /// Sets the rule from text such as `B36/S23`, and the board too if the text has a suffix.
    pub fn set_rule_text(&mut self, text: &str) -> Result<()> {
        let (rule, suffix) =
            text.split_once(':').map_or((text, None), |(rule, suffix)| (rule, Some(suffix)));
        let automaton = rule.parse()?;
        if let Some(suffix) = suffix {
            self.board = Board::from_suffix(suffix)?;
        }
        self.set_automaton(automaton);
        Ok(())
    }

    /// Sets a rule of any family. The cells keep their states.
    pub fn set_automaton(&mut self, automaton: Automaton) {
        self.rule = automaton.rule;
        self.family = automaton.family;
    }

    /// This pattern's rule, board, generation and comments, with other cells.
    #[must_use]
    pub fn with_colony(&self, colony: Colony) -> Pattern {
        Pattern { colony, ..self.clone() }
    }

    /// Some of this pattern's cells as a pattern of their own, which runs as they would on the
    /// plane. It has the same rule and no comments, and its generation is 0 or 1.
    #[must_use]
    pub fn part(&self, colony: Colony) -> Pattern {
        Pattern::from(colony).with_automaton(self.automaton()).with_generation(self.generation % 2)
    }

    /// This pattern under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        self.with_automaton(rule.into())
    }

    /// This pattern under a rule of any family. Its cells keep their states.
    #[must_use]
    pub fn with_automaton(mut self, automaton: Automaton) -> Self {
        self.set_automaton(automaton);
        self
    }

    /// This pattern with its cells in states that `automaton` has. Marks are dropped unless that has
    /// marks too, and a cell in a state that it lacks is left empty or alive, as it was.
    #[must_use]
    pub fn converted(self, automaton: Automaton) -> Self {
        let keeps_states = self.automaton().marks().is_none() || automaton.marks().is_some();
        let colony = if keeps_states { self.colony.clone() } else { self.live_cells() };
        let misfits = colony.at_or_above(automaton.states());
        let alive = misfits.intersection(&self.live_cells()).with_state(1);
        Self { colony: colony.difference(&misfits).union(&alive), ..self }.with_automaton(automaton)
    }

    /// Its live cells alone, under the two-state rule, if it has History or Super marks.
    #[must_use]
    pub fn without_marks(self) -> Self {
        let automaton = self.automaton().without_marks();
        Self { colony: self.live_cells(), ..self }.with_automaton(automaton)
    }

    /// This pattern on another board, or on the plane.
    #[must_use]
    pub fn with_board(self, board: Option<Board>) -> Self {
        Self { board, ..self }
    }

    /// This pattern's cells, counted as another generation.
    #[must_use]
    pub fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }
}

/// Refuses cells that have no meaning under `automaton` on `board`.
pub(crate) fn check_fits(
    colony: &Colony,
    automaton: &Automaton,
    board: Option<Board>,
) -> Result<()> {
    let states = automaton.states();
    if 1 << colony.digits().len() > states && usize::from(colony.highest_state()) >= states {
        let problem = format!(
            "found a cell in state {}, but the rule has only {states} states",
            colony.highest_state()
        );
        return Err(Error::Rule { rule: automaton.to_string(), problem });
    }
    if let Some(board) = board {
        automaton.check_board(board)?;
        board.check_holds(colony.bounds())?;
    }
    Ok(())
}

impl From<Colony> for Pattern {
    /// The colony under Conway's rule, on the plane, at generation 0.
    fn from(colony: Colony) -> Self {
        Pattern { colony, ..Pattern::default() }
    }
}
