//! What every engine is given: the rule, the board, and its share of the machine.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Board, Options, Rule};

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

impl Vectors {
    /// Every set that can run here, slowest first. Results never depend on which is used.
    pub fn available() -> Vec<Vectors> {
        let best = Level::new();
        let mut levels = vec![Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
                .into_iter()
                .flatten(),
        );
        levels.push(best);
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels.into_iter().map(Vectors).collect()
    }
}

impl Default for Vectors {
    /// The fastest set.
    fn default() -> Self {
        Self(Level::new())
    }
}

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
        self.vectors.0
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
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }
}
