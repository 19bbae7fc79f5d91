//! Runs many soups on many threads.
//!
//! Each thread takes soups from one queue, in order. It tries each soup with the quick census, and
//! takes a full census only if the quick one gives up or the soup may be remarkable. A thread keeps
//! its results to itself, and now and then merges them into the shared results.
//!
//! After a cancel or an error no more soups are taken from the queue, but each soup that was
//! already taken is accounted for.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::analysis::{Ending, QuickCensus, Search, Stabiliser};
use crate::model::{Cell, Error, Options, Result};
use crate::search::threads::{lock, on_threads, share_out, throttled};
use crate::store::Pattern;
use crate::util::Progress;

/// A thread merges its results before each full census, and after this many quick ones.
const MAX_UNMERGED: u64 = 256;

/// Where the soups come from, and what is recorded about them. Each soup has an index.
pub(super) trait Job: Sync {
    /// One thread's results since it last merged them.
    type Part;

    /// Empty results, which know the longest lifespan so far.
    fn new_part(&self) -> Self::Part;

    fn merge(&self, part: Self::Part);

    fn soup(&self, index: u64, options: &Options) -> Result<Pattern>;

    /// Lists a soup's `cells`, or returns `false` if the soup does not suit the quick census.
    fn list_cells(&self, index: u64, options: &Options, cells: &mut Vec<Cell>) -> bool;

    /// Records a soup that the `quick` census found to have settled by `age`. Returns `false`, and
    /// records nothing, if more must be known about the soup.
    fn add_quick(&self, part: &mut Self::Part, index: u64, age: u64, quick: &QuickCensus) -> bool;

    /// Records a soup after its full census. If it fails, it records nothing.
    fn add_full(&self, part: &mut Self::Part, census: FullCensus) -> Result<()>;

    /// Records a soup that outgrew the memory, or returns `false` if that must stop the run.
    fn add_too_large(&self, _part: &mut Self::Part, _index: u64) -> bool {
        false
    }

    /// Records a soup that was cut short by a cancel or an error. By default the soup is left out.
    fn add_unfinished(&self, _part: &mut Self::Part, _index: u64) {}
}

/// A soup that `stabiliser` has just run.
pub(super) struct FullCensus<'a> {
    pub index: u64,
    pub soup: &'a Pattern,
    pub ending: &'a Ending,
    pub stabiliser: &'a mut Stabiliser,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
}

/// Whether a soup's lifespan beats the `record`, which is also a lifespan and an index. The lower index
/// wins a tie, so that the order in which soups finish does not matter.
pub(super) fn is_record(record: Option<(u64, u64)>, lifespan: u64, index: u64) -> bool {
    record.is_none_or(|(longest, holder)| (lifespan, holder) > (longest, index))
}

/// One worker for each thread. The workers remember the objects that they have seen from run to run.
pub(super) struct Driver(Vec<Worker>);

impl Driver {
    /// `setting` gives the rule.
    pub fn new(setting: &Pattern, search: &Search) -> Result<Self> {
        let (threads, options) = share_out(&search.options);
        let search = Search { options, ..search.clone() };
        // Only the full census can say what has settled by a given generation.
        let quick_rule = setting.rule.two_state().ok().filter(|_| search.generations.is_none());
        let worker = |_| {
            Ok(Worker {
                stabiliser: Stabiliser::for_soups(setting, &search)?,
                quick: quick_rule.map(|rule| QuickCensus::new(rule, &search.options)),
                options: search.options.clone(),
            })
        };
        (0..threads).map(worker).collect::<Result<_>>().map(Self)
    }

    /// `progress` is told how many soups are done, before each soup and during a slow one.
    pub fn run(
        &mut self,
        job: &impl Job,
        indices: &mut (dyn Iterator<Item = u64> + Send),
        progress: &dyn Progress,
    ) -> Result<()> {
        let queue = Queue {
            indices: Mutex::new(indices),
            progress,
            done: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
            error: Mutex::new(None),
        };
        on_threads(&mut self.0, |worker| worker.run(job, &queue));
        lock(&queue.error).take().map_or(Ok(()), Err)
    }
}

/// What the threads share during a run.
struct Queue<'a> {
    indices: Mutex<&'a mut (dyn Iterator<Item = u64> + Send)>,
    progress: &'a dyn Progress,
    done: AtomicU64,
    is_stopped: AtomicBool,
    /// The error that stopped the run.
    error: Mutex<Option<Error>>,
}

impl Queue<'_> {
    /// Reports the progress, and returns `false` once the run has been stopped.
    fn report(&self) -> bool {
        if !self.is_stopped.load(Relaxed) && !self.progress.report(self.done.load(Relaxed)) {
            self.stop(Error::Cancelled);
        }
        !self.is_stopped.load(Relaxed)
    }

    fn stop(&self, error: Error) {
        lock(&self.error).get_or_insert(error);
        self.is_stopped.store(true, Relaxed);
    }

    fn take(&self) -> Option<u64> {
        if self.report() { lock(&self.indices).next() } else { None }
    }
}

struct Worker {
    stabiliser: Stabiliser,
    quick: Option<QuickCensus>,
    options: Options,
}

impl Worker {
    fn run<J: Job>(&mut self, job: &J, queue: &Queue) {
        let mut indices = std::iter::from_fn(|| queue.take()).fuse();
        let mut cells = Vec::new();
        let mut part = job.new_part();
        let mut unmerged = 0;
        while let Some((index, age)) = self.next_soup(job, &mut indices, &mut cells) {
            let quick = age.zip(self.quick.as_ref());
            let is_done =
                quick.is_some_and(|(age, quick)| job.add_quick(&mut part, index, age, quick));
            unmerged += 1;
            if !is_done || unmerged == MAX_UNMERGED {
                job.merge(part);
                part = job.new_part();
                unmerged = 0;
            }
            let outcome =
                if is_done { Ok(()) } else { self.add_full(job, &mut part, index, queue) };
            match outcome {
                Ok(()) => _ = queue.done.fetch_add(1, Relaxed),
                Err(error) => {
                    job.add_unfinished(&mut part, index);
                    queue.stop(error);
                }
            }
        }
        job.merge(part);
    }

    /// The next soup to record. If the quick census settled it, there is also an age by which it did.
    fn next_soup(
        &mut self,
        job: &impl Job,
        indices: &mut impl Iterator<Item = u64>,
        cells: &mut Vec<Cell>,
    ) -> Option<(u64, Option<u64>)> {
        let Some(quick) = &mut self.quick else { return Some((indices.next()?, None)) };
        while quick.has_room()
            && let Some(index) = indices.next()
        {
            cells.clear();
            if !job.list_cells(index, &self.options, cells) {
                return Some((index, None));
            }
            quick.start(index, cells.iter().copied());
        }
        quick.next_ended()
    }

    fn add_full<J: Job>(
        &mut self,
        job: &J,
        part: &mut J::Part,
        index: u64,
        queue: &Queue,
    ) -> Result<()> {
        let Self { stabiliser, quick, options } = self;
        let progress = &throttled(|_| queue.report());
        let soup = &job.soup(index, options)?;
        let outcome = stabiliser.run(&soup.colony, progress).and_then(|ref ending| {
            if let Some(quick) = quick {
                quick.learn(&ending.objects);
            }
            job.add_full(part, FullCensus { index, soup, ending, stabiliser, options, progress })
        });
        match outcome {
            Err(Error::Memory { .. }) if job.add_too_large(part, index) => Ok(()),
            outcome => outcome,
        }
    }
}
