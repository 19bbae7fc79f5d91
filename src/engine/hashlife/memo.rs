//! What has become of each square: the table that makes HashLife fast.
//!
//! It is keyed by a square's quarters, not by its id, so the overlapping squares that a step looks
//! at never have to be built. A bucket is one cache line, so a look-up is one miss.

use crate::store::tree::{Id, Quarters, hash, is_nothing, packed};
use crate::store::zeroed::{ZeroedArray, home, prefetch, zeroed_array};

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
pub(in crate::engine) struct MemoKey {
    pub square: Quarters,
    pub leap: u8,
    hash: u32,
}

impl MemoKey {
    /// A few bits of the hash.
    pub fn digest(&self) -> u8 {
        self.hash as u8
    }

    #[inline]
    pub fn new(square: Quarters, leap: u8) -> Self {
        MemoKey {
            square,
            leap,
            hash: ((hash(square) >> 32) as u32)
                .wrapping_add(u32::from(leap).wrapping_mul(0x9E37_79B9)),
        }
    }
}

pub(super) struct Memo {
    buckets: ZeroedArray<Bucket>,
    len: usize,
}

impl Default for Memo {
    fn default() -> Self {
        Self { buckets: zeroed_array(64), len: 0 }
    }
}

#[inline]
fn place(buckets: &mut [Bucket], key: &MemoKey, result: Id) {
    let mut at = home(buckets, key.hash);
    while usize::from(buckets[at].used) == SLOTS {
        at = (at + 1) & (buckets.len() - 1);
    }
    let bucket = &mut buckets[at];
    let slot = usize::from(bucket.used);
    bucket.squares[slot] = key.square;
    bucket.results[slot] = result;
    bucket.leaps[slot] = key.leap;
    bucket.used += 1;
}

impl Bucket {
    /// The answer to `key`, if it is here. Which slot has it cannot be predicted, so all are
    /// compared without a branch.
    #[inline(always)]
    fn find(&self, key: &MemoKey) -> (bool, Id) {
        let mut found = false;
        let mut result = Id::EMPTY;
        for slot in 0..SLOTS {
            let differing = packed(self.squares[slot]) ^ packed(key.square);
            let matches = differing | u128::from(self.leaps[slot] ^ key.leap) == 0;
            result = std::hint::select_unpredictable(matches, self.results[slot], result);
            found |= matches;
        }
        (found, result)
    }
}

impl Memo {
    /// Answers what it quickly can of `keys`, and puts the places of the rest in `open`.
    #[inline]
    pub fn probe(&self, keys: &[MemoKey], answers: &mut Vec<Id>, open: &mut Vec<(u16, u16)>) {
        let buckets = &*self.buckets;
        for key in keys {
            prefetch(&buckets[home(buckets, key.hash)]);
        }
        answers.resize(keys.len(), Id::EMPTY);
        open.resize(keys.len(), (0, 0));
        let mut count = 0;
        for (i, (key, answer)) in keys.iter().zip(answers).enumerate() {
            let found;
            (found, *answer) = buckets[home(buckets, key.hash)].find(key);
            open[count].0 = i as u16;
            count += usize::from(!found & !is_nothing(key.square));
        }
        open.truncate(count);
    }

    /// Starts to fetch where `key` would be if its own bucket was full.
    #[inline]
    pub fn prefetch_overflow(&self, key: &MemoKey) {
        let buckets = &*self.buckets;
        prefetch(&buckets[(home(buckets, key.hash) + 1) & (buckets.len() - 1)]);
    }

    #[inline]
    pub fn get(&self, key: &MemoKey) -> Option<Id> {
        let buckets = &*self.buckets;
        let mut at = home(buckets, key.hash);
        loop {
            let (found, result) = buckets[at].find(key);
            if found || usize::from(buckets[at].used) < SLOTS {
                return found.then_some(result);
            }
            at = (at + 1) & (buckets.len() - 1);
        }
    }

    /// Records an answer.
    #[inline]
    pub fn insert(&mut self, key: &MemoKey, result: Id) {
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
        let mut larger = zeroed_array(2 * self.buckets.len());
        for bucket in self.buckets.iter() {
            for slot in 0..bucket.used.into() {
                place(
                    &mut larger,
                    &MemoKey::new(bucket.squares[slot], bucket.leaps[slot]),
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
