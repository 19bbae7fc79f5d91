//! Background jobs. Any work that grows with the colony is a job, so that drawing never waits.
//!
//! A part of the explorer creates a [`Job`], which owns copies of everything that it needs. The
//! result comes back as a [`Message`], with the [`Subject`] that the job was started for.
//!
//! Most jobs belong to a tab. They go on while their tab is hidden, and their results wait for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use coordlife::Progress;

use super::host::{Host, Task, TaskState};
use crate::clock::Instant;
use crate::files::Files;

/// The user is told about a job only once it has taken this long.
pub const NOTICEABLE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TabId(pub u64);

/// Clearing, opening and restoring each begin a new document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(pub u64);

/// Every edit begins a new era.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EraId(pub u64);

/// What was on screen when a job began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    pub document: DocumentId,
    pub era: EraId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// Changes cells. The run is paused until it ends.
    Edit,
    /// Makes text for the clipboard, puts text there, or fetches it.
    Clipboard,
    /// Reads a pattern for the tab in front, from a file or from the clipboard's text.
    Read,
    /// Reads patterns that may get tabs of their own.
    Open,
    /// Finds a place for the view to go.
    Navigate,
    Study,
    /// Runs the next few soups of a background search.
    Soups,
    /// Runs the finder's background search for a moment.
    Find,
    /// Makes the pictures of a dialog's rows.
    Preview,
    /// These four work out what to draw, and where the colony's bulk is.
    Picture,
    Surroundings,
    Insight,
    Bulk,
    /// Writes a pattern. Quitting waits for it.
    Save,
    /// Writes a picture. Quitting stops it.
    Export,
    /// Writes a recovery file.
    Backup,
    /// Writes the settings or the user's pattern.
    Store,
}

impl JobKind {
    /// Whether a new job makes an older one of the same kind pointless.
    fn supersedes(self) -> bool {
        matches!(self, Self::Clipboard | Self::Read | Self::Navigate | Self::Study | Self::Preview)
    }

    /// Whether this job must wait for an `earlier` one to end. Two paths can name the same file, so
    /// writes of the same kind take turns, whatever their paths.
    fn waits_for(self, earlier: JobKind) -> bool {
        match self {
            Self::Save | Self::Export | Self::Backup | Self::Store => earlier == self,
            Self::Read => earlier == Self::Save,
            Self::Open => matches!(earlier, Self::Save | Self::Open),
            _ => false,
        }
    }

    /// Whether a job that was started for the subject `then` is still useful for the subject `now`.
    fn outlasts(self, then: Subject, now: Subject) -> bool {
        match self {
            Self::Edit | Self::Navigate | Self::Study => then == now,
            Self::Read | Self::Picture | Self::Surroundings | Self::Insight | Self::Bulk => {
                then.document == now.document
            }
            _ => self.is_shared(),
        }
    }

    /// Whether the job's result is taken whichever tab is in front.
    fn is_shared(self) -> bool {
        use JobKind::*;
        matches!(self, Clipboard | Open | Soups | Find | Preview | Save | Export | Backup | Store)
    }

    pub fn reads(self) -> bool {
        matches!(self, Self::Read | Self::Open)
    }

    /// Whether the user asked for the job, and so should be told if it is slow.
    fn is_mentioned(self) -> bool {
        self.can_be_stopped() || self == Self::Save
    }

    /// Whether the program waits for it before it ends.
    pub fn keeps_work(self) -> bool {
        matches!(self, Self::Save | Self::Backup | Self::Store)
    }

    pub fn can_be_stopped(self) -> bool {
        use JobKind::*;
        matches!(self, Edit | Clipboard | Read | Open | Navigate | Study | Export)
    }
}

type Work<T> = Box<dyn FnOnce(&Worker) -> Result<Step<T>> + Send>;

/// How far a job has come.
pub enum Step<T> {
    Done(T),
    /// It waits for a helper, and this is to be tried later.
    Waiting(Work<T>),
}

pub struct Job<T> {
    pub kind: JobKind,
    /// What it is doing, such as "Reading".
    label: &'static str,
    work: Work<T>,
}

impl<T> Job<T> {
    pub fn new(
        kind: JobKind,
        label: &'static str,
        work: impl FnOnce(&Worker) -> Result<T> + Send + 'static,
    ) -> Self {
        Self::in_steps(kind, label, |worker| work(worker).map(Step::Done))
    }

    /// A job that may wait for a helper.
    pub fn in_steps(
        kind: JobKind,
        label: &'static str,
        work: impl FnOnce(&Worker) -> Result<Step<T>> + Send + 'static,
    ) -> Self {
        Self { kind, label, work: Box::new(work) }
    }
}

/// What a job has to work with.
pub struct Worker {
    pub host: Arc<dyn Host>,
    signals: Arc<Signals>,
}

#[derive(Default)]
struct Signals {
    /// The job should stop, and return what it has so far.
    stop: AtomicBool,
    /// The job's result is no longer wanted.
    abandon: AtomicBool,
    /// The highest count of generations that the job has reported.
    generations: AtomicU64,
}

impl Worker {
    /// For a helper, which is stopped from outside.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn alone(host: Arc<dyn Host>) -> Self {
        Self { host, signals: Arc::default() }
    }

    pub fn files(&self) -> &dyn Files {
        self.host.files()
    }

    /// What to pass to the library's long calls, so that they show their progress and can be stopped.
    pub fn progress(&self) -> &dyn Progress {
        self
    }

    pub fn is_abandoned(&self) -> bool {
        self.signals.abandon.load(Ordering::Relaxed)
    }

    /// Adds the reason to `error` if the host cancelled the job, since the user did not ask for that.
    fn explained(&self, error: Error) -> Error {
        let root = error.downcast_ref().map(coordlife::Error::root);
        if matches!(root, Some(coordlife::Error::Cancelled))
            && !self.signals.stop.load(Ordering::Relaxed)
            && let Some(limit) = self.host.task_limit()
        {
            return error.context(limit);
        }
        error
    }
}

impl Progress for Worker {
    fn report(&self, generations: u64) -> bool {
        self.signals.generations.fetch_max(generations, Ordering::Relaxed);
        self.host.pause() && !self.signals.stop.load(Ordering::Relaxed)
    }
}

/// A job that the user has been kept waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlowJob {
    pub kind: JobKind,
    pub label: &'static str,
    pub seconds: u64,
    /// The generations run so far, for a job that runs a pattern.
    pub generations: Option<u64>,
}

pub struct Message<R> {
    pub tab: TabId,
    pub subject: Subject,
    pub result: R,
}

/// A job whose result has not yet been taken.
struct Entry<R> {
    kind: JobKind,
    label: &'static str,
    tab: TabId,
    subject: Subject,
    since: Instant,
    signals: Arc<Signals>,
    /// The task, until its turn comes to be spawned.
    task: Option<Task>,
    result: Receiver<R>,
    failure: Box<dyn FnOnce(Error) -> R>,
}

impl<R> Entry<R> {
    fn concerns(&self, tab: TabId) -> bool {
        self.tab == tab || self.kind.is_shared()
    }
}

/// The jobs in progress, oldest first. `R` is the type that all their results are wrapped in.
///
/// Unless a method names a tab, it sees only the shared jobs and those of the tab in front.
pub struct Jobs<R> {
    host: Arc<dyn Host>,
    front: TabId,
    entries: Vec<Entry<R>>,
}

impl<R: Send + 'static> Jobs<R> {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, front: TabId::default(), entries: Vec::new() }
    }

    pub fn set_front(&mut self, tab: TabId) {
        self.front = tab;
    }

    fn in_front(&self) -> impl DoubleEndedIterator<Item = &Entry<R>> {
        self.entries.iter().filter(|entry| entry.concerns(self.front))
    }

    /// Whether a result has yet to come for `tab` that says what has been written.
    pub fn is_writing_for(&self, tab: TabId) -> bool {
        self.entries.iter().any(|entry| entry.tab == tab && entry.kind.keeps_work())
    }

    /// Abandons all the jobs that are a tab's own.
    pub fn abandon_tab(&mut self, tab: TabId) {
        self.abandon_entries(tab, |entry| !entry.kind.is_shared());
    }

    /// `wrap` says what the result is for. A job that panics gives it an error.
    pub fn start<T: 'static>(
        &mut self,
        job: Job<T>,
        tab: TabId,
        subject: Subject,
        wrap: fn(Result<T>) -> R,
    ) {
        let Job { kind, label, work } = job;
        if kind.supersedes() {
            self.abandon(|other| other == kind);
        }
        let (sender, result) = mpsc::channel();
        let signals = Arc::<Signals>::default();
        let worker = Worker { host: self.host.clone(), signals: signals.clone() };
        let mut work = Some(work);
        let task = move || {
            let Some(step) = work.take().filter(|_| !worker.is_abandoned()) else {
                return TaskState::Done;
            };
            let result = match step(&worker) {
                Ok(Step::Waiting(rest)) => {
                    work = Some(rest);
                    return TaskState::Waiting;
                }
                Ok(Step::Done(result)) => Ok(result),
                Err(error) => Err(worker.explained(error)),
            };
            sender.send(wrap(result)).ok();
            TaskState::Done
        };
        self.entries.push(Entry {
            kind,
            label,
            tab,
            subject,
            since: self.host.now(),
            signals,
            task: Some(Box::new(task)),
            result,
            failure: Box::new(move |error| wrap(Err(error))),
        });
        self.start_those_due();
    }

    fn start_those_due(&mut self) {
        for index in 0..self.entries.len() {
            let (earlier, [entry, ..]) = self.entries.split_at_mut(index) else { return };
            let is_due = !earlier.iter().any(|earlier| entry.kind.waits_for(earlier.kind));
            if is_due && let Some(task) = entry.task.take() {
                // A task that cannot start is dropped, and is then reported like one that panicked.
                self.host.spawn(entry.label, task).ok();
            }
        }
    }

    pub fn has(&self, kind: JobKind) -> bool {
        self.has_any(|other| other == kind)
    }

    pub fn has_any(&self, chosen: impl Fn(JobKind) -> bool) -> bool {
        self.in_front().any(|entry| chosen(entry.kind))
    }

    pub fn has_slow(&self, chosen: impl Fn(JobKind) -> bool) -> bool {
        let now = self.host.now();
        self.in_front().any(|entry| chosen(entry.kind) && now >= entry.since + NOTICEABLE)
    }

    /// The newest job that the user has been kept waiting for.
    pub fn slow(&self) -> Option<SlowJob> {
        let now = self.host.now();
        let is_slow =
            |entry: &&Entry<R>| entry.kind.is_mentioned() && now >= entry.since + NOTICEABLE;
        let Entry { kind, label, since, signals, .. } = self.in_front().rfind(is_slow)?;
        let generations = signals.generations.load(Ordering::Relaxed);
        let is_run = generations > 0 && matches!(kind, JobKind::Study | JobKind::Export);
        Some(SlowJob {
            kind: *kind,
            label,
            seconds: (now - *since).as_secs(),
            generations: is_run.then_some(generations),
        })
    }

    /// When another job will count as [`slow`](Self::slow).
    pub fn deadline(&self) -> Option<Instant> {
        let now = self.host.now();
        let mentioned = self.in_front().filter(|entry| entry.kind.is_mentioned());
        mentioned.map(|entry| entry.since + NOTICEABLE).find(|&time| time > now)
    }

    /// Stops the jobs of the `chosen` kinds, and drops what they find. Says whether there were any.
    pub fn abandon(&mut self, chosen: impl Fn(JobKind) -> bool) -> bool {
        !self.abandon_entries(self.front, |entry| chosen(entry.kind)).is_empty()
    }

    /// Abandons the jobs that are of no use now that there is another `subject`, and returns their kinds.
    pub fn abandon_outdated(&mut self, subject: Subject) -> Vec<JobKind> {
        self.abandon_entries(self.front, |entry| !entry.kind.outlasts(entry.subject, subject))
    }

    fn abandon_entries(&mut self, tab: TabId, chosen: impl Fn(&Entry<R>) -> bool) -> Vec<JobKind> {
        let mut kinds = Vec::new();
        for entry in self.entries.extract_if(.., |entry| entry.concerns(tab) && chosen(entry)) {
            entry.signals.abandon.store(true, Ordering::Relaxed);
            entry.signals.stop.store(true, Ordering::Relaxed);
            kinds.push(entry.kind);
        }
        self.start_those_due();
        kinds
    }

    /// Stops every job that can be stopped, and says if there was one. A GIF keeps its frames so
    /// far.
    pub fn stop(&mut self) -> bool {
        for entry in self.entries.iter().filter(|entry| entry.kind == JobKind::Export) {
            entry.signals.stop.store(true, Ordering::Relaxed);
        }
        self.abandon(|kind| kind.can_be_stopped() && kind != JobKind::Export)
            || self.has(JobKind::Export)
    }

    /// The message of a job that has ended.
    pub fn take_message(&mut self) -> Option<Message<R>> {
        // Opening a pattern would abandon an edit in progress, so the edit finishes first.
        let is_editing = self.has(JobKind::Edit);
        let (index, result) = self.entries.iter().enumerate().find_map(|(index, entry)| {
            if !entry.concerns(self.front) || (is_editing && entry.kind.reads()) {
                return None;
            }
            match entry.result.try_recv() {
                Ok(result) => Some((index, Some(result))),
                Err(TryRecvError::Disconnected) => Some((index, None)),
                Err(TryRecvError::Empty) => None,
            }
        })?;
        let Entry { label, tab, subject, failure, .. } = self.entries.remove(index);
        self.start_those_due();
        let result = result
            .unwrap_or_else(|| failure(anyhow!("{label} failed because of a bug in coordlife")));
        Some(Message { tab, subject, result })
    }
}
