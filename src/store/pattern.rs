//! A colony with all that a file says about it.

use crate::model::{Board, Result, Rule};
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
    /// The live cells.
    pub colony: Colony,
    /// The rule that it runs under.
    pub rule: Rule,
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
    /// The rule with the board as its suffix, such as `B3/S23:T40,30`.
    pub fn rule_text(&self) -> String {
        match self.board {
            Some(board) => format!("{}:{board}", self.rule),
            None => self.rule.to_string(),
        }
    }

    /// Sets the rule from text such as `B36/S23`, and the board too if the text has a suffix.
    pub fn set_rule_text(&mut self, text: &str) -> Result<()> {
        match text.split_once(':') {
            None => self.rule = text.parse()?,
            Some((rule, suffix)) => {
                let rule = rule.parse()?;
                self.board = Board::from_suffix(suffix)?;
                self.rule = rule;
            }
        }
        Ok(())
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
        Pattern { colony, rule: self.rule, generation: self.generation % 2, ..Pattern::default() }
    }

    /// This pattern under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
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

impl From<Colony> for Pattern {
    /// The colony under Conway's rule, on the plane, at generation 0.
    fn from(colony: Colony) -> Self {
        Pattern { colony, ..Pattern::default() }
    }
}
