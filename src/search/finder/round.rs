//! One spell of work by all the threads of a search.
//!
//! No thread outlives its round, so a search takes no time while its caller is busy elsewhere. A
//! round ends when it has enough results, on an error, or when the caller cancels. Each thread then
//! gives its task back, and the next round goes on with it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::found::Found;
use super::ledger::{Results, Tasks};
use super::options::SearchPart;
use super::space::{Space, Step, Task};
use crate::model::{Error, Result};
use crate::search::threads::{lock, on_threads};
use crate::store::Colony;
use crate::util::Progress;
use crate::util::clock::Instant;

/// Stopping the threads and starting them again takes about a millisecond. So when results come
/// thick and fast, a round gathers several, but it holds none back for longer than this.
const MAX_DELAY: Duration = Duration::from_millis(40);
const MAX_WAITING_RESULTS: usize = 4096;

/// Everything about a search that lasts from round to round.
pub(super) struct Work {
    pub space: Arc<dyn Space>,
    pub part: SearchPart,
    pub threads: usize,
    pub memory_per_task: usize,
    pub tasks: Tasks,
    pub results: Results,
    /// The best partial result, and its score.
    pub partial: Option<(Colony, u64)>,
}

impl Work {
    /// Works until there is a result or no task is left. Results may be waiting after an error too.
    pub fn run_round(&mut self, progress: &dyn Progress) -> Result<()> {
        let threads = self.tasks.left().min(self.threads as u64) as usize;
        let batch = if threads > 1 { self.results.all().len().min(MAX_WAITING_RESULTS) } else { 1 };
        let round = Round {
            space: &*self.space,
            part: self.part,
            memory_per_task: self.memory_per_task,
            batch,
            deadline: (batch > 1).then(|| Instant::now() + MAX_DELAY),
            progress,
            finished: AtomicU64::new(self.tasks.finished_count()),
            has_results: AtomicBool::new(false),
            is_over: AtomicBool::new(false),
            error: Mutex::new(None),
            tasks: Mutex::new(&mut self.tasks),
            results: Mutex::new(&mut self.results),
            partial: Mutex::new(&mut self.partial),
        };
        on_threads(&mut vec![(); threads], |()| round.take_tasks());
        lock(&round.error).take().map_or(Ok(()), Err)
    }
}

struct Round<'a> {
    space: &'a dyn Space,
    part: SearchPart,
    memory_per_task: usize,
    /// The round ends when it has this many results, or any at all after the `deadline`.
    batch: usize,
    deadline: Option<Instant>,
    progress: &'a dyn Progress,
    finished: AtomicU64,
    has_results: AtomicBool,
    is_over: AtomicBool,
    error: Mutex<Option<Error>>,
    tasks: Mutex<&'a mut Tasks>,
    results: Mutex<&'a mut Results>,
    partial: Mutex<&'a mut Option<(Colony, u64)>>,
}

impl Round<'_> {
    fn take_tasks(&self) {
        while self.goes_on() {
            let Some((index, begun)) = lock(&self.tasks).take() else { return };
            let start = || self.space.start(self.part.task(index), self.memory_per_task);
            if let Err(error) = begun.map_or_else(start, Ok).and_then(|task| self.run(index, task))
            {
                lock(&self.tasks).give_back(index, None);
                self.fail(error);
            }
        }
    }

    /// Works on a task until it is finished or the round is over.
    fn run(&self, index: u64, mut task: Box<dyn Task>) -> Result<()> {
        loop {
            match task.work(&|_| self.goes_on())? {
                Step::Found(found) => self.add(found)?,
                Step::Partial { colony, score } => {
                    let mut best = lock(&self.partial);
                    if best.as_ref().is_none_or(|(_, best)| score > *best) {
                        **best = Some((colony, score));
                    }
                }
                Step::Paused => {}
                Step::Done => {
                    lock(&self.tasks).finish(index);
                    self.finished.fetch_add(1, Relaxed);
                    return Ok(());
                }
                Step::Exhausted => {
                    lock(&self.tasks).finish_all();
                    self.is_over.store(true, Relaxed);
                    return Ok(());
                }
            }
            if !self.goes_on() {
                lock(&self.tasks).give_back(index, Some(task));
                return Ok(());
            }
        }
    }

    fn add(&self, found: Found) -> Result<()> {
        let key = self.space.key(&found);
        if lock(&self.results).has(&key) {
            return Ok(());
        }
        if !self.space.verify(&found) {
            return Err(Error::Unsupported(format!(
                "a result failed its check, which is a bug in coordlife: {:?}",
                found.colony
            )));
        }
        let mut results = lock(&self.results);
        results.add(key, found)?;
        self.has_results.store(true, Relaxed);
        self.is_over.fetch_or(results.waiting_count() >= self.batch, Relaxed);
        Ok(())
    }

    fn goes_on(&self) -> bool {
        if self.is_over.load(Relaxed) {
            return false;
        }
        if !self.progress.report(self.finished.load(Relaxed)) {
            self.fail(Error::Cancelled);
        } else if self.has_results.load(Relaxed)
            && self.deadline.is_some_and(|end| Instant::now() >= end)
        {
            self.is_over.store(true, Relaxed);
        }
        !self.is_over.load(Relaxed)
    }

    /// Ends the round. A real error is not lost behind a cancel.
    fn fail(&self, error: Error) {
        let mut first = lock(&self.error);
        if matches!(*first, None | Some(Error::Cancelled)) {
            *first = Some(error);
        }
        self.is_over.store(true, Relaxed);
    }
}
