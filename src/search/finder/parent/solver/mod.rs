//! A SAT solver that knows the rule.
//!
//! It is conflict-driven clause learning, but the rule is not written as clauses, of which Life
//! takes hundreds for each cell. Each window, which is a 3×3 and the cell that it makes, keeps one
//! number that says what is known of it, and one look-up gives all that follows. So a problem is
//! set up in microseconds, and a conflict takes a quarter of the time that it does in a general solver.

mod clauses;
mod learning;
mod literal;
mod order;
mod problem;
mod search;
mod trail;
mod windows;

pub use self::literal::Literal;
pub use self::problem::{Problem, Solver};
pub use self::search::Answer;
pub use self::windows::Verdicts;
