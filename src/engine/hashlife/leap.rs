//! What the threads of one attempt at a leap share, and how they are stopped.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use rayon::ThreadPool;
use smallvec::SmallVec;

use super::lanes::Axis;
use super::leaf_rule::LeafRule;
use super::memo::SharedMemo;
use super::memo_kind::MemoKind;
use super::scratch::Scratch;
use super::sizes::Table;
use crate::engine::costs;
use crate::store::tree::{ForestWriter, LeafCells, SharedForest};

/// How many entries a worker may add to the memo between two reports.
const ALLOWANCE: usize = 64;

/// Why an attempt ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Interrupted,
    Full(Table),
    /// The leap has turned out to be large enough for threads.
    WorthSharing,
}

/// Whether an attempt uses other threads.
#[derive(Clone, Copy)]
pub(super) enum Sharing<'a> {
    Never,
    NotYet,
    In(&'a ThreadPool),
}

/// What a leap is to do.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub generations: u64,
    /// The phase of the first generation.
    pub phase: usize,
    /// The kind of entry for the squares that are not advanced by a power of two.
    pub kind: MemoKind,
    /// The axis of the streams, if they are to be kept apart.
    pub axis: Option<Axis>,
}

/// Is given the nanoseconds of some work, and about what part of the attempt is done. It returns whether
/// the run may continue.
type OnWork<'a> = &'a mut (dyn FnMut(u64, f64) -> bool + Send);

/// The count of a whole attempt.
const ALL_DONE: f32 = (1 << 24) as f32;

pub(super) struct Leap<'a, R: LeafRule> {
    pub forest: &'a SharedForest<'a, R::Leaf>,
    pub memo: SharedMemo<'a>,
    pub leaf_rule: &'a R,
    pub order: Order,
    pub sharing: Sharing<'a>,
    /// How many entries of the memo's free room have been promised to workers.
    memo_claimed: AtomicUsize,
    /// How much is done, out of [`ALL_DONE`].
    done: AtomicU32,
    /// The work that is not yet reported, because another thread was reporting.
    unreported_nanos: AtomicU64,
    on_work: Mutex<OnWork<'a>>,
    stop: OnceLock<Stop>,
    idle: Mutex<Idle<'a, R::Leaf>>,
}

/// What no worker is using at the moment.
struct Idle<'a, L: LeafCells> {
    writers: SmallVec<[ForestWriter<'a, L>; 1]>,
    scratches: &'a mut Vec<Scratch<L>>,
}

impl<'a, R: LeafRule> Leap<'a, R> {
    pub fn new(
        forest: &'a SharedForest<'a, R::Leaf>,
        memo: SharedMemo<'a>,
        leaf_rule: &'a R,
        order: Order,
        sharing: Sharing<'a>,
        scratches: &'a mut Vec<Scratch<R::Leaf>>,
        on_work: OnWork<'a>,
    ) -> Self {
        Self {
            forest,
            memo,
            leaf_rule,
            order,
            sharing,
            memo_claimed: 0.into(),
            done: 0.into(),
            unreported_nanos: 0.into(),
            on_work: Mutex::new(on_work),
            stop: OnceLock::new(),
            idle: Mutex::new(Idle { writers: SmallVec::new(), scratches }),
        }
    }

    /// Lends a worker what it needs, until [`take_back`](Self::take_back).
    #[inline]
    pub fn lend(&self) -> (ForestWriter<'a, R::Leaf>, Scratch<R::Leaf>) {
        let mut idle = self.idle.lock().expect("no worker has panicked");
        let writer = idle.writers.pop().unwrap_or_else(|| self.forest.writer());
        (writer, idle.scratches.pop().unwrap_or_default())
    }

    #[inline]
    pub fn take_back(&self, writer: ForestWriter<'a, R::Leaf>, scratch: Scratch<R::Leaf>) {
        let mut idle = self.idle.lock().expect("no worker has panicked");
        idle.writers.push(writer);
        idle.scratches.push(scratch);
    }

    /// Ends the attempt. Returns how many entries it added to the memo, and the nanoseconds that it has not reported.
    #[inline]
    pub fn finish(self) -> (usize, u64) {
        let idle = self.idle.into_inner().expect("no worker has panicked");
        let (mut entries, mut nanos) =
            (self.memo_claimed.into_inner(), self.unreported_nanos.into_inner());
        for scratch in idle.scratches {
            entries -= std::mem::take(&mut scratch.allowance);
            nanos += std::mem::take(&mut scratch.nanos);
        }
        (entries, nanos)
    }

    /// Stops every worker, and gives the first reason that any had.
    pub fn stop(&self, reason: Stop) -> Stop {
        *self.stop.get_or_init(|| reason)
    }

    #[inline]
    pub fn note_done(&self, share: f32) {
        if share > 0.0 {
            self.done.fetch_add((share * ALL_DONE) as u32, Relaxed);
        }
    }

    /// Reports so many `nanos` of a worker's, and says how many more entries it may add to the memo.
    #[cold]
    pub fn report(&self, nanos: u64) -> Result<usize, Stop> {
        if let Some(&reason) = self.stop.get() {
            return Err(reason);
        }
        self.unreported_nanos.fetch_add(nanos, Relaxed);
        if let Ok(mut on_work) = self.on_work.try_lock() {
            let done = f64::from(self.done.load(Relaxed)) / f64::from(ALL_DONE);
            if !on_work(self.unreported_nanos.swap(0, Relaxed), done.min(1.0)) {
                return Err(Stop::Interrupted);
            }
        }
        let claimed = self.memo_claimed.load(Relaxed) as u64;
        if matches!(self.sharing, Sharing::NotYet)
            && claimed * costs::NEW_SQUARE > costs::SHARED_RUN
        {
            return Err(Stop::WorthSharing);
        }
        let fits = |claimed| Some(claimed + ALLOWANCE).filter(|&all| all <= self.memo.free_room);
        match self.memo_claimed.fetch_update(Relaxed, Relaxed, fits) {
            Ok(_) => Ok(ALLOWANCE),
            Err(_) => Err(Stop::Full(Table::Memo)),
        }
    }
}
