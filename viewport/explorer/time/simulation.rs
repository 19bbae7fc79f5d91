//! The simulation thread. A new request replaces the old one, and only the newest report is kept.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use coordlife::Options;

use super::replay::{Replayer, Report, Request};
use crate::explorer::Waker;

/// The most counts of the population that wait for a window that is not drawing.
const MOST_WAITING: usize = 1 << 16;

pub struct Simulation {
    requests: Sender<(u64, Request)>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// The number of the request that is wanted.
    ticket: AtomicU64,
    newest: Mutex<Option<(u64, Report)>>,
}

impl Shared {
    fn is_wanted(&self, ticket: u64) -> bool {
        self.ticket.load(Ordering::Relaxed) == ticket
    }

    fn publish(&self, ticket: u64, mut report: Report) {
        let mut newest = self.newest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, mut unread)) = newest.take().filter(|&(of, _)| of == ticket) {
            unread.passed.populations.truncate(MOST_WAITING);
            unread.passed.populations.append(&mut report.passed.populations);
            unread.passed.lived = unread.passed.lived.union(&report.passed.lived);
            report.passed = unread.passed;
        }
        *newest = Some((ticket, report));
    }
}

impl Simulation {
    pub fn start(options: Options, wake: Waker) -> std::io::Result<Self> {
        let (requests, inbox) = mpsc::channel::<(u64, Request)>();
        let simulation = Self { requests, shared: Arc::default() };
        let shared = simulation.shared.clone();
        std::thread::Builder::new().name("simulation".into()).spawn(move || {
            let mut replayer = Replayer::new(options);
            for (ticket, request) in inbox.iter().filter(|&(ticket, _)| shared.is_wanted(ticket)) {
                let publish = |report| {
                    shared.publish(ticket, report);
                    wake();
                };
                replayer.serve(&request, || shared.is_wanted(ticket), publish);
            }
        })?;
        Ok(simulation)
    }

    pub fn ask(&self, request: Request) {
        let ticket = self.shared.ticket.fetch_add(1, Ordering::Relaxed) + 1;
        self.requests.send((ticket, request)).ok();
    }

    pub fn cancel(&self) {
        self.shared.ticket.fetch_add(1, Ordering::Relaxed);
    }

    /// The newest report on the current request, if there is one that has not been taken.
    pub fn take_report(&self) -> Option<Report> {
        let (ticket, report) =
            self.shared.newest.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        self.shared.is_wanted(ticket).then_some(report)
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.cancel();
    }
}
