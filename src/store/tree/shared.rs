//! A forest that several threads read and add to at once, within room that was reserved beforehand.
//!
//! Each thread has a [`ForestWriter`], which claims a few ids at a time. The writer stores a square
//! under an id that no other thread knows, and then publishes the id in the index. A published square
//! is never written again, so it can be read without a lock.
//!
//! Checking that an id has been published would cost every read a second look-up. So the caller
//! promises that instead, once, in [`Forest::share`].

#![expect(unsafe_code, reason = "threads append to one list without a lock")]

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::Pod;

use super::id::{NOTHING, packed};
use super::index::Slots;
use super::{Counts, Forest, ForestFull, Id, LeafCells, Quarters, SquareGrid, hash, is_nothing};
use crate::store::zeroed::prefetch;

/// How many ids a writer claims at a time.
const CLAIM: usize = 32;

/// The branches or the leaves: the stored squares, and the spare capacity behind them.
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

// SAFETY: an item is written only by the writer that claimed it, before any other thread has its id.
unsafe impl<T: Send + Sync> Sync for SharedList<'_, T> {}

impl<'a, T: Pod> SharedList<'a, T> {
    fn new(owner: &'a mut Vec<T>, index: Slots<'a>, room: usize) -> Self {
        // A larger index would run into the flags of an id, and name another square.
        assert!(owner.len() <= room && room <= Id::OVERLAY as usize);
        owner.reserve_exact(room - owner.len());
        let claimed = Claimed(owner.len().into());
        Self { items: owner.as_mut_ptr(), owner, room, index, claimed }
    }

    #[inline]
    fn get(&self, id: Id) -> &T {
        assert!(id.index() < self.room);
        // SAFETY: the item is within the capacity. The id comes from the index, which has only
        // published ids, or from the caller of `Forest::share`, who has promised the same.
        unsafe { &*self.items.add(id.index()) }
    }

    #[cold]
    fn claim(&self) -> Result<Range<usize>, ForestFull> {
        let fits = |first: usize| (first + CLAIM <= self.room).then_some(first + CLAIM);
        // `Acquire`, since another thread may have written to these items and then given them back.
        let first = self.claimed.0.fetch_update(Acquire, Relaxed, fits).map_err(|_| ForestFull)?;
        // SAFETY: these items are within the capacity, and no other writer has them.
        unsafe { self.items.add(first).write_bytes(0, CLAIM) };
        Ok(first..first + CLAIM)
    }

    /// Takes unused ids back, if they were the last to be claimed. Otherwise they are left as
    /// squares that nothing refers to.
    fn take_back(&self, free: &Range<usize>) {
        self.claimed.0.compare_exchange(free.end, free.start, Release, Relaxed).ok();
    }

    /// The id of `square`, with the bits of `kind` set. `free` must have been claimed from this list.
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
            // SAFETY: this writer claimed the item, and has not published it.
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
        // SAFETY: every claimed item is within the capacity, and `claim` filled it with zeros.
        unsafe { self.owner.set_len(*self.claimed.0.get_mut()) };
    }
}

pub(crate) struct SharedForest<'a, L> {
    branches: SharedList<'a, Quarters>,
    leaves: SharedList<'a, L>,
}

impl<L: LeafCells> Forest<L> {
    /// Lets threads use the forest, with `room` for that many squares in all.
    ///
    /// # Safety
    ///
    /// - An id that is read through the result must be [`Id::EMPTY`], or name a square that was in
    ///   the forest before this call, or have come from a [`ForestWriter`] of the result.
    /// - The id of a leaf must not be read as that of a branch, nor the other way round.
    /// - A new id must reach another thread only through a release and an acquire.
    /// - The result must be dropped, not leaked.
    pub unsafe fn share(&mut self, room: Counts) -> SharedForest<'_, L> {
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
    pub fn writer(&self) -> ForestWriter<'_, L> {
        ForestWriter { forest: self, free_branches: 0..0, free_leaves: 0..0 }
    }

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

    /// The lower and the upper layer of four squares.
    #[inline]
    pub fn layers(&self, quarters: Quarters) -> [Quarters; 2] {
        let mut layers = [quarters, NOTHING];
        for (i, id) in quarters.into_iter().enumerate().filter(|(_, id)| id.0 & Id::OVERLAY != 0) {
            [layers[0][i], layers[1][i], ..] = self.quarters(id);
        }
        layers
    }

    /// Starts to fetch the four squares, which are of `level`.
    #[inline]
    pub fn prefetch(&self, quarters: Quarters, level: u32) {
        for id in quarters {
            if level > L::LEVEL {
                prefetch(self.branches.items.wrapping_add(id.index()));
            } else {
                self.prefetch_cells(id);
            }
        }
    }

    /// Starts to fetch what [`intern_branch`](ForestWriter::intern_branch) will look at.
    #[inline]
    pub fn prefetch_branch(&self, quarters: Quarters) {
        self.branches.index.prefetch(hash(quarters));
    }

    /// Starts to fetch the branch that `intern_branch` will probably compare with. Call
    /// [`prefetch_branch`](Self::prefetch_branch) some time before.
    #[inline]
    pub fn prefetch_likely_branch(&self, quarters: Quarters) {
        let id = self.branches.index.likely(hash(quarters));
        prefetch(self.branches.items.wrapping_add(id.index()));
    }

    /// Starts to fetch what [`intern_leaf`](ForestWriter::intern_leaf) will look at.
    #[inline]
    pub fn prefetch_leaf(&self, leaf: &L) {
        self.leaves.index.prefetch(leaf.hash());
    }

    /// As [`prefetch_likely_branch`](Self::prefetch_likely_branch), for a leaf.
    #[inline]
    pub fn prefetch_likely_leaf(&self, leaf: &L) {
        self.prefetch_cells(self.leaves.index.likely(leaf.hash()));
    }

    #[inline]
    fn prefetch_cells(&self, leaf: Id) {
        // A leaf can straddle three cache lines.
        let leaf = self.leaves.items.wrapping_add(leaf.index());
        for byte in (0..size_of::<L>()).step_by(60) {
            prefetch(leaf.wrapping_byte_add(byte));
        }
    }
}

/// Adds squares to a [`SharedForest`] from one thread. It holds the ids that it has claimed and not yet
/// used, so they cannot outlive that forest or be used in another.
pub(crate) struct ForestWriter<'a, L: LeafCells> {
    forest: &'a SharedForest<'a, L>,
    free_branches: Range<usize>,
    free_leaves: Range<usize>,
}

impl<L: LeafCells> ForestWriter<'_, L> {
    /// The branch with these quarters.
    #[inline]
    pub fn intern_branch(&mut self, quarters: Quarters) -> Result<Id, ForestFull> {
        if is_nothing(quarters) {
            return Ok(Id::EMPTY);
        }
        let matches = |other: &Quarters| packed(*other) == packed(quarters);
        self.forest.branches.intern(
            &mut self.free_branches,
            &quarters,
            (hash(quarters), 0),
            matches,
        )
    }

    /// The leaf with these cells.
    #[inline]
    pub fn intern_leaf(&mut self, leaf: &L) -> Result<Id, ForestFull> {
        if leaf.is_empty() {
            return Ok(Id::EMPTY);
        }
        let matches = |other: &L| other == leaf;
        self.forest.leaves.intern(&mut self.free_leaves, leaf, (leaf.hash(), Id::LEAF), matches)
    }

    /// The square `upper` laid on `lower`. Neither may be an overlay itself.
    #[inline]
    pub fn intern_overlay(&mut self, [lower, upper]: [Id; 2]) -> Result<Id, ForestFull> {
        if upper.is_empty() {
            return Ok(lower);
        }
        let pair = self.intern_branch([lower, upper, Id::EMPTY, Id::EMPTY])?;
        Ok(Id(pair.0 | Id::OVERLAY))
    }
}

impl<L: LeafCells> Drop for ForestWriter<'_, L> {
    fn drop(&mut self) {
        self.forest.branches.take_back(&self.free_branches);
        self.forest.leaves.take_back(&self.free_leaves);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::store::tree::Leaf;

    #[test]
    fn threads_that_add_the_same_squares_get_the_same_ids() {
        let leaves = Vec::from_iter((1..=3000).map(|row| Leaf([row; 32])));
        for threads in 3..=8 {
            let mut forest = Forest::default();
            // SAFETY: no id is read through it, and it is dropped below.
            let shared = unsafe { forest.share(Counts { branches: 9000, leaves: 9000 }) };
            // The barrier keeps every thread at the same squares, so that they race for them.
            let barrier = Barrier::new(threads);
            let add_chunk = |chunk: &[Leaf]| {
                barrier.wait();
                let mut writer = shared.writer();
                Vec::from_iter(chunk.iter().map(|leaf| {
                    let leaf = writer.intern_leaf(leaf).unwrap();
                    writer.intern_branch([leaf; 4]).unwrap()
                }))
            };
            let add_all = || Vec::from_iter(leaves.chunks(300).flat_map(add_chunk));
            let ids: Vec<_> = std::thread::scope(|scope| {
                let handles = Vec::from_iter((0..threads).map(|_| scope.spawn(add_all)));
                handles.into_iter().map(|handle| handle.join().unwrap()).collect()
            });
            drop(shared);
            assert!(ids.iter().all(|own| *own == ids[0]));
            assert!(ids[0].iter().map(|&id| forest.leaf(forest.quarters(id)[0])).eq(&leaves));
        }
    }
}
