//! One attempt at a leap: what its threads share, and how they are stopped.
//!
//! The tables cannot grow while they are shared. When one is full the attempt ends, room is made,
//! and the leap is attempted again. That costs little, since all that was finished is in the memo.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use rayon::ThreadPool;

use super::ground::Ground;
use super::memo::SharedMemo;
use super::question::Question;
use super::sizes::Table;
use super::streams::Axis;
use super::tables::Tables;
use super::worker::{Scratch, Span, Worker};
use crate::engine::{Run, costs};
use crate::store::tree::{Id, Root, SharedForest};

/// How many entries a worker may add to the memo between two reports.
const ALLOWANCE: usize = 64;

/// Why an attempt ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Interrupted,
    Full(Table),
    /// It has turned out to be large enough for threads.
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
    /// The phase of the first of them.
    pub phase: usize,
    /// What is asked of the squares that are not advanced by a power of two.
    pub question: Question,
    /// That of the streams, if they are to be kept apart.
    pub axis: Option<Axis>,
}

pub(super) struct Leap<'a, G: Ground> {
    pub forest: SharedForest<'a, G::Leaf>,
    pub memo: SharedMemo<'a>,
    pub ground: &'a G,
    pub order: Order,
    pub sharing: Sharing<'a>,
    /// The entries that the memo had room for at first, and how many of them are spoken for.
    memo_room: usize,
    memo_claimed: AtomicUsize,
    /// Is told of work, and says whether to go on.
    watcher: Mutex<&'a mut (dyn FnMut(u64) -> bool + Send)>,
    stop: OnceLock<Stop>,
    /// What no worker is using.
    spare: Mutex<&'a mut Vec<Scratch<G::Leaf>>>,
}

/// The middles of the `layers` after the leap. They are of one level, and at least four times as wide
/// as the leap is long.
pub(super) fn attempt<G: Ground>(
    tables: &mut Tables<G::Leaf>,
    ground: &G,
    layers: [Root; 2],
    order: Order,
    sharing: Sharing,
    scratch: &mut Vec<Scratch<G::Leaf>>,
    run: &mut Run,
) -> Result<[Id; 2], Stop> {
    let memo_room = tables.memo.room() - tables.memo.len;
    let (forest, memo) = tables.share();
    let mut is_interrupted = false;
    let mut watcher = |nanos| {
        is_interrupted = is_interrupted || run.worked(nanos).is_err();
        !is_interrupted
    };
    let leap = Leap {
        forest,
        memo,
        ground,
        order,
        sharing,
        memo_room,
        memo_claimed: 0.into(),
        watcher: Mutex::new(&mut watcher),
        stop: OnceLock::new(),
        spare: Mutex::new(scratch),
    };
    let (middle, entries) = leap.run(layers);
    tables.memo.len += entries;
    tables.new_answers += entries as u64;
    // Whatever else went wrong at the same time, the caller must learn of an interruption.
    if is_interrupted { Err(Stop::Interrupted) } else { middle }
}

impl<G: Ground> Leap<'_, G> {
    /// Also says how many entries it added to the memo.
    fn run(self, layers: [Root; 2]) -> (Result<[Id; 2], Stop>, usize) {
        let Order { generations, axis, .. } = self.order;
        let span = Span { level: layers[0].level, generations, axis };
        let work = || self.with_worker(|worker| worker.middle(layers.map(|root| root.id), span));
        let middle = match self.sharing {
            Sharing::In(pool) => pool.install(work),
            Sharing::Never | Sharing::NotYet => work(),
        };
        let mut entries = self.memo_claimed.into_inner();
        for scratch in self.spare.into_inner().expect("no worker has panicked") {
            self.forest.take_back(&mut scratch.free_ids);
            entries -= std::mem::take(&mut scratch.allowance);
        }
        (middle, entries)
    }

    /// Runs `work`, and if that stops, stops the other workers too.
    pub fn with_worker<T>(
        &self,
        work: impl FnOnce(&mut Worker<G>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let spare = || self.spare.lock().expect("no worker has panicked");
        let scratch = spare().pop().unwrap_or_default();
        let mut worker = Worker { leap: self, scratch };
        let result = work(&mut worker);
        spare().push(worker.scratch);
        result.map_err(|reason| self.stop(reason))
    }

    /// Stops every worker, and gives the first reason that any had.
    pub fn stop(&self, reason: Stop) -> Stop {
        *self.stop.get_or_init(|| reason)
    }

    /// Reports a worker's work, and says how many more entries it may add to the memo.
    #[cold]
    pub fn report(&self) -> Result<usize, Stop> {
        if let Some(&reason) = self.stop.get() {
            return Err(reason);
        }
        if let Ok(mut watcher) = self.watcher.try_lock()
            && !watcher(ALLOWANCE as u64 * costs::NEW_SQUARE)
        {
            return Err(Stop::Interrupted);
        }
        let claimed = self.memo_claimed.load(Relaxed) as u64;
        if matches!(self.sharing, Sharing::NotYet)
            && claimed * costs::NEW_SQUARE > costs::SHARED_RUN
        {
            return Err(Stop::WorthSharing);
        }
        let fits = |claimed| Some(claimed + ALLOWANCE).filter(|&all| all <= self.memo_room);
        match self.memo_claimed.fetch_update(Relaxed, Relaxed, fits) {
            Ok(_) => Ok(ALLOWANCE),
            Err(_) => Err(Stop::Full(Table::Memo)),
        }
    }
}
