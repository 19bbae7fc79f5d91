//! What has become of each square: the table that makes HashLife fast.
//!
//! It is keyed by a square's quarters, not by its id, so the overlapping squares that a step looks
//! at never have to be built. A bucket is one cache line, so a look-up is one miss.

use crate::memory::{Table, prefetch, zeroed_table};
use crate::tree::{Id, Quarters, hash};

const SLOTS: usize = 3;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Bucket {
    squares: [Quarters; SLOTS],
    results: [Id; SLOTS],
    leaps: [u8; SLOTS],
    used: u8,
}

/// A question: what is the middle of this square after this leap?
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub square: Quarters,
    pub leap: u8,
    hash: u32,
}

impl Key {
    #[inline]
    pub fn new(square: Quarters, leap: u8) -> Self {
        Key {
            square,
            leap,
            hash: ((hash(square) >> 32) as u32)
                .wrapping_add(u32::from(leap).wrapping_mul(0x9E37_79B9)),
        }
    }
}

pub(super) struct Memo {
    buckets: Table<Bucket>,
    len: usize,
}

impl Default for Memo {
    fn default() -> Self {
        Self { buckets: zeroed_table(32), len: 0 }
    }
}

/// The highest bits of the hash choose the bucket, so growing reads and writes memory in order.
#[inline]
fn home(buckets: &[Bucket], key: &Key) -> usize {
    ((u64::from(key.hash) * buckets.len() as u64) >> 32) as usize
}

#[inline]
fn place(buckets: &mut [Bucket], key: &Key, result: Id) {
    let mut at = home(buckets, key);
    while usize::from(buckets[at].used) == SLOTS {
        at = (at + 1) & (buckets.len() - 1);
    }
    let bucket = &mut buckets[at];
    let slot = usize::from(bucket.used);
    (bucket.squares[slot], bucket.results[slot], bucket.leaps[slot]) =
        (key.square, result, key.leap);
    bucket.used += 1;
}

impl Memo {
    #[inline]
    pub fn prefetch(&self, key: &Key) {
        prefetch(&self.buckets[home(&self.buckets, key)]);
    }

    #[inline]
    pub fn get(&self, key: &Key) -> Option<Id> {
        let buckets = &*self.buckets;
        let mut at = home(buckets, key);
        loop {
            let bucket = &buckets[at];
            // Which slot matches cannot be predicted, so all are compared without a branch.
            let matches = |slot: usize| {
                u32::from((bucket.squares[slot] == key.square) & (bucket.leaps[slot] == key.leap))
            };
            let found = matches(0) | matches(1) << 1 | matches(2) << 2;
            if found != 0 {
                return Some(bucket.results[found.trailing_zeros() as usize]);
            } else if usize::from(bucket.used) < SLOTS {
                return None;
            }
            at = (at + 1) & (buckets.len() - 1);
        }
    }

    /// Records the answer to a question that has none yet.
    #[inline]
    pub fn insert(&mut self, key: &Key, result: Id) {
        place(&mut self.buckets, key, result);
        self.len += 1;
    }

    /// Whether it must [`grow`](Self::grow) before it takes more.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.len > self.buckets.len() * 3 / 2
    }

    #[cold]
    pub fn grow(&mut self) {
        let mut larger = zeroed_table(2 * self.buckets.len());
        for bucket in self.buckets.iter() {
            for slot in 0..bucket.used.into() {
                place(
                    &mut larger,
                    &Key::new(bucket.squares[slot], bucket.leaps[slot]),
                    bucket.results[slot],
                );
            }
        }
        self.buckets = larger;
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.buckets[..])
    }
}
