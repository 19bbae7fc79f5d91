//! Plumbing for work that threads take from a shared queue.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::Builder;

use crate::model::Options;
use crate::util::Progress;
use crate::util::clock::Instant;

/// How many threads to use, if the caller allows `most`.
pub(super) fn thread_count(most: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    match most {
        Some(0 | 1) => 1,
        _ => cores().min(most.unwrap_or(usize::MAX)),
    }
}

/// How many threads `options` allow, and the options for each of those threads.
pub(super) fn share_out(options: &Options) -> (usize, Options) {
    let threads = thread_count(options.threads);
    let max_memory = options.max_memory / threads;
    (threads, Options { threads: Some(1), max_memory, ..options.clone() })
}

/// Does `work` with all the `workers` at once. The first worker runs on this thread. A worker is left
/// out if no thread can be started for it, so the workers must take their work from a shared queue.
pub(super) fn on_threads<W: Send>(workers: &mut [W], work: impl Fn(&mut W) + Sync) {
    let Some((first, others)) = workers.split_first_mut() else { return };
    std::thread::scope(|scope| {
        for worker in others {
            _ = Builder::new().spawn_scoped(scope, || work(worker));
        }
        work(first);
    });
}

/// Locks `mutex` even if a thread has panicked. That panic is passed on when the threads are joined.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes on at most ten reports a second, so that threads do not compete for a shared `progress`.
pub(super) fn throttled(progress: impl Progress) -> impl Progress {
    const INTERVAL_MILLIS: u64 = 100;
    let start = Instant::now();
    let next_report = AtomicU64::new(INTERVAL_MILLIS);
    move |done| {
        let now = start.elapsed().as_millis() as u64;
        if now < next_report.load(Relaxed) {
            return true;
        }
        next_report.store(now + INTERVAL_MILLIS, Relaxed);
        progress.report(done)
    }
}
