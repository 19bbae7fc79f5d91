//! What every engine is given: the rule, the board, and its share of the machine.

use std::sync::{Arc, LazyLock, OnceLock};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::costs;
use super::crew::Crew;
use super::tile_rule::TileRule;
use crate::kernel::sorted_rows::SortedRows;
use crate::model::{Automaton, Board, Options, TwoStateRule, Vectors};

#[derive(Clone)]
pub(crate) struct Setup {
    pub rule: Automaton,
    pub board: Option<Board>,
    /// In bytes.
    pub memory: usize,
    pub vectors: Vectors,
    /// `None` is one for each core.
    threads: Option<usize>,
    /// Counts the cores. Tests replace it, to run more threads than the machine has.
    pub(super) cores: fn() -> usize,
    /// Started when there is first enough work to share.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    /// These two are compiled once, however many colonies are loaded.
    sorted_rows: Arc<OnceLock<SortedRows>>,
    tile_rule: Arc<OnceLock<Arc<TileRule>>>,
}

fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

impl Setup {
    pub fn new(rule: Automaton, board: Option<Board>, options: &Options) -> Self {
        let Options { threads, max_memory: memory, vectors, .. } = *options;
        Self {
            rule,
            board,
            memory,
            vectors,
            threads,
            cores,
            pool: Arc::default(),
            sorted_rows: Arc::default(),
            tile_rule: Arc::default(),
        }
    }

    /// The two-state rule that the bit-sliced kernels run.
    ///
    /// # Panics
    /// Under Larger than Life or a table, which have kernels of their own.
    pub fn base_rule(&self) -> TwoStateRule {
        match &self.rule {
            Automaton::TwoState(rule) => *rule,
            Automaton::Marked(rule) => rule.base,
            Automaton::Generations(rule) => rule.base,
            rule => panic!("{rule} has no two-state base"),
        }
    }

    pub(super) fn has_two_states(&self) -> bool {
        matches!(self.rule, Automaton::TwoState(_))
    }

    /// Whether HashLife can run it.
    pub(super) fn can_leap(&self) -> bool {
        self.board.is_none() && !matches!(self.rule, Automaton::Range(_))
    }

    /// The largest number of threads that may work at once.
    pub(super) fn threads(&self) -> usize {
        // More threads than cores would only take turns.
        match self.threads {
            Some(few @ ..=2) => few.max(1),
            many => many.unwrap_or(usize::MAX).min((self.cores)()),
        }
    }

    pub(super) fn level(&self) -> Level {
        self.vectors.level()
    }

    pub(super) fn tile_rule(&self) -> Arc<TileRule> {
        self.tile_rule
            .get_or_init(|| Arc::new(TileRule::new(&self.base_rule(), self.vectors)))
            .clone()
    }

    pub(super) fn sorted_rows(&self) -> SortedRows {
        self.sorted_rows
            .get_or_init(|| SortedRows::new(&self.base_rule(), self.board, self.vectors))
            .clone()
    }

    /// How many threads are worth using for a step that would take one thread `nanos`.
    pub(super) fn threads_for(&self, nanos: u64) -> usize {
        usize::try_from(nanos / costs::SHARE).unwrap_or(usize::MAX).clamp(1, self.threads())
    }

    /// Runs `work` with a crew of `size` threads, or alone if they cannot be had.
    pub(super) fn with_crew<T: Send>(&self, size: usize, work: impl FnOnce(Crew) -> T + Send) -> T {
        match (size > 1).then(|| self.pool()).flatten() {
            Some(pool) => Crew::run(pool, size, work),
            None => work(Crew::ALONE),
        }
    }

    /// The worker threads, unless there is to be only one thread or no more can be started.
    pub(super) fn pool(&self) -> Option<&ThreadPool> {
        let start = || match self.threads() {
            1 => None,
            threads => ThreadPoolBuilder::new().num_threads(threads).build().ok(),
        };
        self.pool.get_or_init(start).as_ref()
    }
}
