//! Three entries of the memo in one cache line, which any thread may read and add to.
//!
//! A slot is claimed, filled, and then published by storing its kind. Its key never changes again.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};

use super::memo_kind::MemoKind;
use crate::store::tree::{Id, Quarters};

pub(super) const SLOTS: usize = 3;
/// A slot's answer after a thread has given up on it, and while a thread works on it. No id is so high.
pub(super) const ABANDONED: u32 = u32::MAX - 1;
pub(super) const PENDING: u32 = u32::MAX;
/// A slot's kind before it is claimed, and while it is being filled.
const FREE: u8 = 0;
const FILLING: u8 = 255;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Entry {
    pub square: Quarters,
    pub kind: MemoKind,
    pub answer: Id,
    /// Whether it has been looked up since the last collection.
    pub was_used: bool,
}

impl Entry {
    /// The squares that it names.
    #[inline]
    pub fn ids(&mut self) -> impl Iterator<Item = &mut Id> {
        let answer = self.kind.answer_is_a_square().then_some(&mut self.answer);
        self.square.iter_mut().chain(answer)
    }
}

/// A square and a kind, as a slot holds them.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// The northern quarters mixed with the southern, so that one word nearly always tells keys apart.
    mixed: u64,
    south: u64,
    kind: u8,
}

impl Key {
    #[inline(always)]
    pub fn new(square: Quarters, kind: MemoKind) -> Self {
        let [north, south]: [u64; 2] = bytemuck::cast(square);
        Self { mixed: north ^ south.rotate_left(16), south, kind: kind.0 }
    }

    #[inline(always)]
    fn square(self) -> Quarters {
        bytemuck::cast([self.mixed ^ self.south.rotate_left(16), self.south])
    }
}

#[repr(C, align(64))]
#[derive(bytemuck::Zeroable)]
pub(super) struct Bucket {
    mixed: [AtomicU64; SLOTS],
    south: [AtomicU64; SLOTS],
    answers: [AtomicU32; SLOTS],
    kinds: [AtomicU8; SLOTS],
    /// A bit for each slot.
    used: AtomicU8,
}

impl Bucket {
    #[inline(always)]
    fn key(&self, slot: usize) -> Key {
        let kind = self.kinds[slot].load(Acquire);
        Key { kind, mixed: self.mixed[slot].load(Relaxed), south: self.south[slot].load(Relaxed) }
    }

    #[inline(always)]
    fn holds(&self, slot: usize, key: Key) -> bool {
        let own = self.key(slot);
        u64::from(own.kind ^ key.kind) | own.mixed ^ key.mixed | own.south ^ key.south == 0
    }

    /// The slot that most likely has `key`, and whether it does. The processor could not predict which
    /// slot that is, so this does not branch. If another key hides this one, it is only worked out again.
    #[inline(always)]
    pub fn probe(&self, key: Key) -> (usize, bool) {
        let is_in = |slot: usize| self.mixed[slot].load(Relaxed) == key.mixed;
        let slot = select_unpredictable(is_in(0), 0, select_unpredictable(is_in(1), 1, 2));
        (slot, self.holds(slot, key))
    }

    /// Slots are claimed in order, so this is also the first that is free.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.kinds.iter().map(|kind| usize::from(kind.load(Relaxed) != FREE)).sum()
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.kinds[SLOTS - 1].load(Relaxed) != FREE
    }

    /// Puts `key` in a free slot, unless another thread is quicker to take that.
    #[inline(always)]
    pub fn claim(&self, slot: usize, key: Key, is_alone: bool) -> bool {
        // An exchange waits for every earlier store, and many of those have missed the cache.
        let is_won =
            is_alone || self.kinds[slot].compare_exchange(FREE, FILLING, Relaxed, Relaxed).is_ok();
        if is_won {
            self.fill(slot, key, PENDING);
        }
        is_won
    }

    #[inline(always)]
    fn fill(&self, slot: usize, key: Key, answer: u32) {
        self.mixed[slot].store(key.mixed, Relaxed);
        self.south[slot].store(key.south, Relaxed);
        self.answers[slot].store(answer, Relaxed);
        self.kinds[slot].store(key.kind, Release);
    }

    #[inline(always)]
    pub fn answer(&self, slot: usize) -> u32 {
        self.answers[slot].load(Acquire)
    }

    #[inline(always)]
    pub fn set_answer(&self, slot: usize, answer: u32) {
        self.answers[slot].store(answer, Release);
    }

    /// Sets the answer to `new` if it is still `old`.
    pub fn replace_answer(&self, slot: usize, old: u32, new: u32) {
        self.answers[slot].compare_exchange(old, new, Relaxed, Relaxed).ok();
    }

    /// A note that is lost in a race only makes the collector choose a little worse.
    #[inline(always)]
    pub fn note_use(&self, slot: usize, is_used: bool) {
        let used = self.used.load(Relaxed);
        let bit = u8::from(is_used) << slot;
        if bit & !used != 0 {
            self.used.store(used | bit, Relaxed);
        }
    }

    /// The entries that have an answer.
    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len()).filter(|&slot| self.answer(slot) < ABANDONED).map(|slot| Entry {
            square: self.key(slot).square(),
            kind: MemoKind(self.key(slot).kind),
            answer: bytemuck::cast(self.answer(slot)),
            was_used: self.used.load(Relaxed) >> slot & 1 == 1,
        })
    }

    /// Adds `entry` if there is room, while no other thread is at work.
    #[inline(always)]
    pub fn restore(&self, entry: Entry) -> bool {
        let slot = self.len();
        if slot < SLOTS {
            self.fill(slot, Key::new(entry.square, entry.kind), bytemuck::cast(entry.answer));
            self.used.store(self.used.load(Relaxed) | u8::from(entry.was_used) << slot, Relaxed);
        }
        slot < SLOTS
    }
}
