//! Runs the [`Replayer`] as a background task. A new request replaces the old one, and only the
//! newest report is kept. When it has no work, the task ends, and the next task reuses the
//! replayer.

mod checkpoints;
mod replayer;
mod request;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::anyhow;
use coordlife::Options;

use self::replayer::Replayer;
pub use self::request::{Detail, Fossils, Passed, Report, Request};
use super::era::Moment;
use crate::explorer::shared::host::{Host, TaskState};

/// The limit on population samples that pile up while the window is not drawing.
const MAX_WAITING: usize = 1 << 16;

pub struct Simulation {
    host: Arc<dyn Host>,
    options: Options,
    shared: Arc<Shared>,
    /// Where the request that is wanted began.
    asked_from: Option<Moment>,
}

#[derive(Default)]
struct Shared {
    /// The number of the request that is wanted.
    ticket: AtomicU64,
    mailbox: Mutex<Mailbox>,
}

#[derive(Default)]
struct Mailbox {
    /// A request, with its number and its memory limit.
    request: Option<(u64, Request, usize)>,
    report: Option<(u64, Report)>,
    worker: WorkerState,
    /// Whether the replayer is to free its engine when it has no work.
    is_resting: bool,
    checkpoint_memory: usize,
}

#[derive(Default)]
enum WorkerState {
    #[default]
    Unstarted,
    Busy,
    Idle(Box<Replayer>),
    Dead,
}

impl Shared {
    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_wanted(&self, ticket: u64) -> bool {
        self.ticket.load(Ordering::Relaxed) == ticket
    }

    fn publish(&self, ticket: u64, mut report: Report) {
        let mut mailbox = self.mailbox();
        if let Some((unread_ticket, unread)) = mailbox.report.take()
            && unread_ticket == ticket
        {
            let mut populations = unread.passed.populations;
            populations.truncate(MAX_WAITING);
            populations.append(&mut report.passed.populations);
            report.passed.populations = populations;
        }
        mailbox.report = Some((ticket, report));
    }
}

impl Simulation {
    pub fn new(options: Options, host: Arc<dyn Host>) -> Self {
        Self { host, options, shared: Arc::default(), asked_from: None }
    }

    pub fn ask(&mut self, request: Request) {
        let ticket = self.shared.ticket.fetch_add(1, Ordering::Relaxed) + 1;
        self.asked_from = Some(request.present.clone());
        let mut mailbox = self.shared.mailbox();
        mailbox.request = Some((ticket, request, self.options.max_memory));
        mailbox.is_resting = false;
        let replayer = match std::mem::replace(&mut mailbox.worker, WorkerState::Busy) {
            WorkerState::Busy => return,
            WorkerState::Idle(replayer) => replayer,
            WorkerState::Unstarted | WorkerState::Dead => {
                Box::new(Replayer::new(self.options.clone(), self.host.clone()))
            }
        };
        drop(mailbox);
        let mut task =
            SimulationTask { shared: self.shared.clone(), replayer: Some(replayer), ticket };
        // A task that cannot start is dropped, and is then reported like a task that panicked.
        self.host.spawn("simulation", Box::new(move || task.poll())).ok();
    }

    pub fn cancel(&mut self) {
        self.shared.ticket.fetch_add(1, Ordering::Relaxed);
        self.asked_from = None;
    }

    /// Frees the engine, and keeps the checkpoints.
    pub fn rest(&mut self) {
        let mut mailbox = self.shared.mailbox();
        (mailbox.request, mailbox.report, mailbox.is_resting) = (None, None, true);
        if let WorkerState::Idle(replayer) = &mut mailbox.worker {
            replayer.free_engine();
        }
    }

    /// Frees the engine and the checkpoints.
    pub fn forget(&mut self) {
        *self = Self::new(self.options.clone(), self.host.clone());
    }

    pub fn checkpoint_memory(&self) -> usize {
        self.shared.mailbox().checkpoint_memory
    }

    /// It takes effect at the next request.
    pub fn set_max_memory(&mut self, max_memory: usize) {
        self.options.max_memory = max_memory;
    }

    /// The newest report on the current request, if there is one that has not been taken.
    pub fn take_report(&mut self) -> Option<Report> {
        let mut mailbox = self.shared.mailbox();
        if let Some((ticket, report)) = mailbox.report.take()
            && self.shared.is_wanted(ticket)
        {
            if report.ending.is_some() {
                self.asked_from = None;
            }
            return Some(report);
        }
        let WorkerState::Dead = mailbox.worker else { return None };
        Some(Report {
            moment: self.asked_from.take()?,
            percent: 0,
            engine: self.options.engine,
            passed: Passed::default(),
            ending: Some(Err(anyhow!("the simulation failed because of a bug in coordlife"))),
            is_memory_short: false,
        })
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.cancel();
    }
}

struct SimulationTask {
    shared: Arc<Shared>,
    /// It is handed back when the task is done.
    replayer: Option<Box<Replayer>>,
    /// The number of the request that it is working on.
    ticket: u64,
}

impl SimulationTask {
    fn poll(&mut self) -> TaskState {
        let Some(replayer) = &mut self.replayer else { return TaskState::Done };
        let mut mailbox = self.shared.mailbox();
        mailbox.checkpoint_memory = replayer.checkpoint_memory();
        let request = mailbox.request.take();
        let has_work = replayer.is_busy() && self.shared.is_wanted(self.ticket);
        if request.is_none() && !has_work {
            replayer.give_up();
            if mailbox.is_resting {
                replayer.free_engine();
            }
            mailbox.worker = self.replayer.take().map_or(WorkerState::Dead, WorkerState::Idle);
            return TaskState::Done;
        }
        drop(mailbox);
        if let Some((ticket, request, max_memory)) = request {
            self.ticket = ticket;
            replayer.set_max_memory(max_memory);
            replayer.start(request);
        }
        if let Some(report) = replayer.poll(&|| self.shared.is_wanted(self.ticket)) {
            self.shared.publish(self.ticket, report);
        }
        TaskState::Unfinished
    }
}

impl Drop for SimulationTask {
    fn drop(&mut self) {
        if self.replayer.is_some() {
            self.shared.mailbox().worker = WorkerState::Dead;
        }
    }
}
