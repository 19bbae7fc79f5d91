//! Time, both ways.
//!
//! The [`Timeline`] holds the present: the pattern on screen. An edit changes it at once and opens
//! a new era. To reach any other generation it asks the simulation thread, which runs on or replays
//! from a checkpoint, and the newest answer becomes the present.

mod checkpoints;
mod era;
mod populations;
mod replay;
mod simulation;
mod speed;
mod timeline;
mod undo;

pub use populations::Populations;
pub use speed::{FRAME, Speed};
pub use timeline::Timeline;

/// The part of the memory limit that each kind of history may take: checkpoints, edits and undo.
fn history_budget(max_memory: usize) -> usize {
    (max_memory / 10).min(512 << 20)
}
