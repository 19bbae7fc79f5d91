//! A share of the space that one method searches: usually a box inside the question's.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::Result;
use crate::search::finder::space::{Step, Task};
use crate::util::Progress;

/// Numbered tasks that share a box and a method. A stage builds its tables when a task starts.
pub(super) trait Stage: Send + Sync {
    fn tasks(&self) -> u64;

    fn start(self: Arc<Self>, task: u64, max_memory: usize) -> Result<Box<dyn Task>>;
}

/// The score of the best partial result of any task, so that no task draws a worse one.
#[derive(Clone, Default)]
pub(super) struct Record(Arc<AtomicU64>);

impl Record {
    pub fn is_below(&self, score: u64) -> bool {
        self.0.load(Relaxed) < score
    }

    /// Whether `score` is a new record, which it then becomes.
    pub fn is_broken_by(&self, score: u64) -> bool {
        self.is_below(score) && score > self.0.fetch_max(score, Relaxed)
    }
}

/// A task that is known to have no answer.
pub(super) struct Empty;

impl Task for Empty {
    fn work(&mut self, _progress: &dyn Progress) -> Result<Step> {
        Ok(Step::Done)
    }
}
