//! What every engine is given: the rule, the board, and its share of the machine.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::kernel::sorted_rows::SortedRows;
use crate::model::{Board, Options, Rule, Vectors};

#[derive(Clone)]
pub(crate) struct Setup {
    pub rule: Rule,
    pub board: Option<Board>,
    /// In bytes.
    pub memory: usize,
    vectors: Vectors,
    /// `None` is one for each core.
    threads: Option<usize>,
    /// Started when there is first enough work to share.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Setup {
    pub fn new(rule: Rule, board: Option<Board>, options: &Options) -> Self {
        let Options { threads, max_memory: memory, vectors, .. } = *options;
        Self { rule, board, memory, vectors, threads, pool: Arc::default() }
    }

    pub(super) fn level(&self) -> Level {
        self.vectors.level()
    }

    pub(super) fn sorted_rows(&self) -> SortedRows {
        SortedRows::new(&self.rule, self.board, self.vectors)
    }

    /// The worker threads, unless there is to be only one thread or no more can be started.
    pub(super) fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let cores = || std::thread::available_parallelism().map_or(1, usize::from);
            // More threads than cores would only take turns.
            let threads = match self.threads {
                Some(few @ ..=2) => few,
                many => many.unwrap_or(usize::MAX).min(cores()),
            };
            if threads <= 1 {
                return None;
            }
            ThreadPoolBuilder::new().num_threads(threads).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
