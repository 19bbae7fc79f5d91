//! Everything that can go wrong.

use super::text::{bytes, quoted};
use crate::model::{Board, Rect};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a pattern, rule or board was refused, or why a run stopped short.
///
/// Text from the input is quoted with its control characters escaped, so a message is safe to
/// print on a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file breaks the syntax of its format.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Syntax {
        /// The line, counted from 1.
        line: u64,
        /// What was expected there.
        problem: String,
    },
    /// The input holds no pattern at all.
    #[error("it is empty: there is no pattern in it")]
    Empty,
    /// A rule is misspelt, or of a family that this crate does not run.
    #[error("cannot run the rule {}: {problem}", quoted(.rule))]
    #[non_exhaustive]
    Rule {
        /// The rule as it was given.
        rule: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A board is misspelt or impossible.
    #[error("cannot use the board {}: {problem}", quoted(.board))]
    #[non_exhaustive]
    Board {
        /// The board as it was given.
        board: String,
        /// What is wrong with it.
        problem: String,
    },
    /// Live cells lie outside the board.
    #[error(
        "the pattern, {}x{} at {}, has cells outside the board, {} at {}",
        .pattern.width(), .pattern.height(), .pattern.top_left(), .board.size(), .board.area().top_left()
    )]
    #[non_exhaustive]
    OffBoard {
        /// The bounds of the live cells.
        pattern: Rect,
        /// The board.
        board: Board,
    },
    /// The colony needs more memory than it is allowed.
    #[error("the colony does not fit in the memory limit of {}", bytes(*.limit))]
    #[non_exhaustive]
    Memory {
        /// The limit, in bytes.
        limit: usize,
    },
    /// A cell would lie outside [`Rect::PLANE`].
    #[error("a cell would pass the edge of the plane: |x| and |y| must stay below 2^62")]
    EdgeOfPlane,
    /// The generation would not fit in a `u64`.
    #[error("the generation would pass its limit of 2^64 - 1")]
    GenerationLimit,
    /// The input passes a fixed limit, which the message states.
    #[error("{0}")]
    TooLarge(String),
    /// The request is well formed, but cannot be met.
    #[error("{0}")]
    Unsupported(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
