//! Work that is too slow for the drawing thread, such as a census or a save.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::{Result, anyhow};

use super::{Explorer, Waker};

/// Says whether a job should go on. It takes a count of progress, as the library's callbacks do.
pub type GoOn<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// What a finished job does to the explorer.
type Sequel = Box<dyn FnOnce(&mut Explorer) -> Result<()> + Send>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It only looks, and gives way to the next of its kind.
    Study,
    /// It reads a pattern, and may be abandoned.
    Read,
    /// It writes a file, and is always waited for.
    Write,
    /// It writes a recovery file, unseen.
    Backup,
    /// It writes the user's pattern, unseen.
    Keep,
}

struct Job {
    kind: Kind,
    label: &'static str,
    stop: Arc<AtomicBool>,
    sequel: Receiver<Sequel>,
}

pub struct Jobs {
    running: Vec<Job>,
    wake: Waker,
}

impl Jobs {
    pub fn new(wake: Waker) -> Self {
        Self { running: Vec::new(), wake }
    }

    /// Runs `work` on a thread of its own, and later gives what it found to `then`.
    pub fn start<T: Send + 'static>(
        &mut self,
        kind: Kind,
        label: &'static str,
        work: impl FnOnce(GoOn) -> T + Send + 'static,
        then: impl FnOnce(&mut Explorer, T) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        if matches!(kind, Kind::Study | Kind::Read) {
            self.abandon(kind);
        }
        let (sender, sequel) = mpsc::channel::<Sequel>();
        let job = Job { kind, label, stop: Arc::default(), sequel };
        let (stop, wake) = (job.stop.clone(), self.wake.clone());
        std::thread::Builder::new().name(label.into()).spawn(move || {
            let found = work(&|_| !stop.load(Ordering::Relaxed));
            sender.send(Box::new(|explorer| then(explorer, found))).ok();
            wake();
        })?;
        self.running.push(job);
        Ok(())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.running.iter().any(|job| job.kind == kind)
    }

    /// What the user is waiting for.
    pub fn label(&self) -> Option<&'static str> {
        self.running
            .iter()
            .rfind(|job| !matches!(job.kind, Kind::Backup | Kind::Keep))
            .map(|job| job.label)
    }

    /// Stops the jobs of one kind, and drops what they find.
    pub fn abandon(&mut self, kind: Kind) {
        for job in self.running.extract_if(.., |job| job.kind == kind) {
            job.stop.store(true, Ordering::Relaxed);
        }
    }

    /// Stops what can be stopped. An animation that is being written ends where it is.
    pub fn stop(&mut self) {
        self.running.iter().for_each(|job| job.stop.store(true, Ordering::Relaxed));
        [Kind::Study, Kind::Read].into_iter().for_each(|kind| self.abandon(kind));
    }

    /// The sequel of a job that has finished.
    pub fn take_finished(&mut self) -> Option<Sequel> {
        let finished = |(i, job): (usize, &Job)| match job.sequel.try_recv() {
            Err(TryRecvError::Empty) => None,
            sequel => Some((i, sequel.ok())),
        };
        let (i, sequel) = self.running.iter().enumerate().find_map(finished)?;
        Some(or_failure(sequel, self.running.remove(i).label))
    }

    /// Waits for a job to finish, if any is running.
    pub fn wait(&mut self) -> Option<Sequel> {
        let job = self.running.pop()?;
        Some(or_failure(job.sequel.recv().ok(), job.label))
    }
}

fn or_failure(sequel: Option<Sequel>, label: &'static str) -> Sequel {
    sequel.unwrap_or_else(|| Box::new(move |_| Err(anyhow!("{label} failed"))))
}
