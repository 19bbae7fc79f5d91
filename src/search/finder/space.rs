//! What each kind of search gives the driver: numbered tasks that together cover the whole space.

use super::found::Found;
use crate::model::Result;
use crate::store::Colony;
use crate::util::Progress;

/// Everywhere that an answer to one question could be.
pub(super) trait Space: Send + Sync {
    /// The number of tasks. It depends only on the question and the rule, never on the machine, so
    /// that a search can be shared out and resumed. Tasks are begun in order.
    fn tasks(&self) -> u64;

    /// Whether machines that each take some of the tasks share the work. They do not if the tasks
    /// only race each other.
    fn can_be_split(&self) -> bool {
        true
    }

    /// Begins a task, which may take up to `max_memory` bytes.
    fn start(&self, task: u64, max_memory: usize) -> Result<Box<dyn Task>>;

    /// Runs a result on `Cells`, and says whether it answers the question.
    fn verify(&self, found: &Found) -> bool;

    /// A colony that is equal for two results exactly when they count as the same.
    fn key(&self, found: &Found) -> Colony;
}

/// One thread's share of a search.
pub(super) trait Task: Send {
    /// Works until it has news. It asks `progress` about every millisecond, and when that cancels,
    /// it returns [`Step::Paused`] and can go on from there.
    fn work(&mut self, progress: &dyn Progress) -> Result<Step>;
}

/// Why a task has returned.
pub(super) enum Step {
    Found(Found),
    /// The nearest that it has come to a result. A higher score is nearer, in any task of the space.
    Partial {
        colony: Colony,
        score: u64,
    },
    Paused,
    /// This task has given all its results.
    Done,
    /// This task has proved that no task has another result.
    Exhausted,
}
