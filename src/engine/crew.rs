//! Threads that share one short step after another.
//!
//! Left to itself, a pool's thread goes to sleep between two steps, and waking it takes longer than a
//! step. A crew stays awake for as long as it is wanted. Each thread also takes the same shares
//! every time, whose cells are still in its cache.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rayon::{ThreadPool, Yield};

/// A thread that has waited so many turns lets others run, in case it is waiting for one of them.
const IMPATIENT_TURNS: u32 = 2000;

#[derive(Clone, Copy)]
pub(super) struct Crew {
    size: usize,
}

/// Keeps what one thread writes out of the cache lines that another uses.
#[repr(align(128))]
struct OwnLine<T>(T);

/// Does something when it is dropped, so that a panic leaves no thread waiting.
struct Finally<F: Fn()>(F);

impl<F: Fn()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn pause(turns: &mut u32) {
    *turns = turns.saturating_add(1);
    if *turns < IMPATIENT_TURNS { std::hint::spin_loop() } else { std::thread::yield_now() }
}

impl Crew {
    /// The calling thread.
    pub const ALONE: Crew = Crew { size: 1 };

    /// Runs `work` with a crew of `size` threads of `pool`.
    pub fn run<T: Send>(pool: &ThreadPool, size: usize, work: impl FnOnce(Crew) -> T + Send) -> T {
        let work = Mutex::new(Some(work));
        let is_over = AtomicBool::new(false);
        let mut results = pool.broadcast(|thread| {
            if thread.index() == 0 {
                let _end = Finally(|| is_over.store(true, Relaxed));
                return work.lock().ok()?.take().map(|work| work(Crew { size }));
            }
            let mut turns = 0;
            while thread.index() < size && !is_over.load(Relaxed) {
                if rayon::yield_now() == Some(Yield::Executed) {
                    turns = 0;
                }
                pause(&mut turns);
            }
            None
        });
        results.swap_remove(0).expect("the first thread did the work")
    }

    pub fn size(self) -> usize {
        self.size
    }

    /// Does `work` on each of `shares`. A thread goes through its own stretch of them in order, and
    /// then helps the others, from the far end.
    pub fn share<T: Send>(self, shares: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
        if self.size == 1 {
            return shares.into_iter().for_each(work);
        }
        let shares: Vec<_> =
            shares.into_iter().map(|share| OwnLine(Mutex::new(Some(share)))).collect();
        let count = shares.len();
        let unfinished = AtomicUsize::new(count);
        let take_shares = || {
            let thread = rayon::current_thread_index().unwrap_or(0) % self.size;
            let (first, end) = (thread * count / self.size, (thread + 1) * count / self.size);
            for i in (first..end).chain((0..first).rev()).chain((end..count).rev()) {
                let share = shares[i].0.try_lock().ok().and_then(|mut share| share.take());
                if let Some(share) = share {
                    let _done = Finally(|| _ = unfinished.fetch_sub(1, Release));
                    work(share);
                }
            }
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..self.size {
                scope.spawn(|_| take_shares());
            }
            take_shares();
            // The scope would wait too, but would fall asleep.
            let mut turns = 0;
            while unfinished.load(Acquire) > 0 {
                pause(&mut turns);
            }
        });
    }
}
