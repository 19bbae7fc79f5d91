//! A forest that several threads read and add to at once, within room that was made beforehand.
//!
//! A thread claims a few ids at a time, writes a square under one that only it knows, and then
//! publishes the id in the index. A published square is never written again. So nobody can read a
//! square while it is being written, as long as every id comes from this forest.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Pod;

use super::index::Slots;
use super::{
    Counts, Forest, ForestFull, Id, LeafCells, NOTHING, Quarters, SquareGrid, hash, is_nothing,
    packed,
};
use crate::store::zeroed::prefetch;

/// How many ids a thread claims at a time.
const CLAIM: usize = 32;

/// One kind of square: the stored ones, and the spare capacity behind them.
struct SharedList<'a, T> {
    owner: &'a mut Vec<T>,
    items: *mut T,
    room: usize,
    index: Slots<'a>,
    claimed: Claimed,
}

/// The number of items that are stored or claimed. It has a cache line to itself, since every claim
/// takes that line away from the other threads.
#[repr(align(64))]
struct Claimed(AtomicUsize);

// SAFETY: each item is written by the one thread that claimed it, before any other can name it.
unsafe impl<T: Send + Sync> Sync for SharedList<'_, T> {}

impl<'a, T: Pod> SharedList<'a, T> {
    fn new(owner: &'a mut Vec<T>, index: Slots<'a>, room: usize) -> Self {
        owner.reserve_exact(room - owner.len());
        let claimed = Claimed(owner.len().into());
        Self { items: owner.as_mut_ptr(), owner, room, index, claimed }
    }

    #[inline]
    fn get(&self, id: Id) -> &T {
        assert!(id.index() < self.room);
        // SAFETY: it is within the capacity, and an id is known only once its square is written.
        unsafe { &*self.items.add(id.index()) }
    }

    #[cold]
    fn claim(&self) -> Result<Range<usize>, ForestFull> {
        let fits = |first: usize| (first + CLAIM <= self.room).then_some(first + CLAIM);
        let first = self.claimed.0.fetch_update(Relaxed, Relaxed, fits).map_err(|_| ForestFull)?;
        // SAFETY: these are within the capacity, and are this thread's alone.
        unsafe { self.items.add(first).write_bytes(0, CLAIM) };
        Ok(first..first + CLAIM)
    }

    /// Takes unused ids back, if they were the last to be claimed. Otherwise they stay empty squares.
    fn take_back(&self, free: &mut Range<usize>) {
        let Range { start, end } = std::mem::take(free);
        self.claimed.0.compare_exchange(end, start, Relaxed, Relaxed).ok();
    }

    /// The id of `square`, with the bits of `kind` set.
    #[inline]
    fn intern(
        &self,
        free: &mut Range<usize>,
        square: &T,
        (hash, kind): (u64, u32),
        matches: impl Fn(&T) -> bool,
    ) -> Result<Id, ForestFull> {
        if free.start == free.end {
            *free = self.claim()?;
        }
        let fresh = Id(free.start as u32 | kind);
        let store = || {
            // SAFETY: this thread claimed the place, and has not published it.
            unsafe { self.items.add(fresh.index()).write(*square) };
            fresh
        };
        let id = self.index.find_or_insert(hash, |id| matches(self.get(id)), store);
        free.start += usize::from(id == fresh);
        Ok(id)
    }
}

impl<T> Drop for SharedList<'_, T> {
    fn drop(&mut self) {
        // SAFETY: all that was claimed is within the capacity, and was filled with zeros then.
        unsafe { self.owner.set_len(*self.claimed.0.get_mut()) };
    }
}

/// The ids that one thread has claimed and not used. They hold only for one [`SharedForest`].
#[derive(Default)]
pub(crate) struct FreeIds {
    branches: Range<usize>,
    leaves: Range<usize>,
}

pub(crate) struct SharedForest<'a, L> {
    branches: SharedList<'a, Quarters>,
    leaves: SharedList<'a, L>,
}

impl<L: LeafCells> Forest<L> {
    /// Opens it to threads, with `room` for so many squares in all.
    pub fn share(&mut self, room: Counts) -> SharedForest<'_, L> {
        let branches = room.branches.max(self.branches.len());
        let leaves = room.leaves.max(self.leaves.len());
        self.branch_index.reserve(branches);
        self.leaf_index.reserve(leaves);
        let Self { squares, branch_index, leaf_index } = self;
        SharedForest {
            branches: SharedList::new(&mut squares.branches, branch_index.slots(), branches),
            leaves: SharedList::new(&mut squares.leaves, leaf_index.slots(), leaves),
        }
    }
}

impl<L: LeafCells> SharedForest<'_, L> {
    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        *self.branches.get(id)
    }

    #[inline]
    pub fn leaves(&self, [nw, ne, sw, se]: Quarters) -> [&L; 4] {
        [self.leaves.get(nw), self.leaves.get(ne), self.leaves.get(sw), self.leaves.get(se)]
    }

    /// The quarters of `quarters`, as four rows of four.
    #[inline(always)]
    pub fn sixteenths(&self, [nw, ne, sw, se]: Quarters) -> SquareGrid<4> {
        SquareGrid::of([self.quarters(nw), self.quarters(ne), self.quarters(sw), self.quarters(se)])
    }

    /// The branch with these quarters.
    #[inline]
    pub fn intern_branch(&self, free: &mut FreeIds, quarters: Quarters) -> Result<Id, ForestFull> {
        if is_nothing(quarters) {
            return Ok(Id::EMPTY);
        }
        let matches = |other: &Quarters| packed(*other) == packed(quarters);
        self.branches.intern(&mut free.branches, &quarters, (hash(quarters), 0), matches)
    }

    /// The leaf with these cells.
    #[inline]
    pub fn intern_leaf(&self, free: &mut FreeIds, leaf: &L) -> Result<Id, ForestFull> {
        if leaf.is_empty() {
            return Ok(Id::EMPTY);
        }
        self.leaves.intern(&mut free.leaves, leaf, (leaf.hash(), Id::LEAF), |other| other == leaf)
    }

    /// The second square laid on the first. Neither may be an overlay itself.
    #[inline]
    pub fn intern_overlay(
        &self,
        free: &mut FreeIds,
        [lower, upper]: [Id; 2],
    ) -> Result<Id, ForestFull> {
        if upper.is_empty() {
            return Ok(lower);
        }
        let pair = self.intern_branch(free, [lower, upper, Id::EMPTY, Id::EMPTY])?;
        Ok(Id(pair.0 | Id::OVERLAY))
    }

    /// The lower and the upper layer of four squares.
    #[inline]
    pub fn layers(&self, quarters: Quarters) -> [Quarters; 2] {
        let mut layers = [quarters, NOTHING];
        for (i, id) in quarters.into_iter().enumerate().filter(|(_, id)| id.0 & Id::OVERLAY != 0) {
            [layers[0][i], layers[1][i], ..] = self.quarters(id);
        }
        layers
    }

    /// Empties `free`, when its thread has finished.
    pub fn take_back(&self, free: &mut FreeIds) {
        self.branches.take_back(&mut free.branches);
        self.leaves.take_back(&mut free.leaves);
    }

    /// Starts to fetch the four squares, which are of `level`.
    #[inline]
    pub fn prefetch(&self, quarters: Quarters, level: u32) {
        for id in quarters {
            if level > L::LEVEL {
                prefetch(self.branches.items.wrapping_add(id.index()));
                continue;
            }
            // A leaf can straddle three cache lines.
            let leaf = self.leaves.items.wrapping_add(id.index());
            for byte in (0..size_of::<L>()).step_by(60) {
                prefetch(leaf.wrapping_byte_add(byte));
            }
        }
    }

    /// Starts to fetch what [`intern_branch`](Self::intern_branch) will look at.
    #[inline]
    pub fn prefetch_branch(&self, quarters: Quarters) {
        self.branches.index.prefetch(hash(quarters));
    }

    /// Once that has come, starts to fetch the branch that it will compare with.
    #[inline]
    pub fn prefetch_likely_branch(&self, quarters: Quarters) {
        let id = self.branches.index.likely(hash(quarters));
        prefetch(self.branches.items.wrapping_add(id.index()));
    }

    /// Starts to fetch what [`intern_leaf`](Self::intern_leaf) will look at.
    #[inline]
    pub fn prefetch_leaf(&self, leaf: &L) {
        self.leaves.index.prefetch(leaf.hash());
    }
}
