//! The links from each tile to its eight neighbours.

use std::ops::Deref;

use fearless_simd::prelude::*;

use super::tile::Tile;
use crate::kernel::vector::Bits;

/// The tile that stands for all missing ones. It is always empty, and never awake.
pub(super) const MISSING: u32 = 0;
/// A link counts words of eight bytes from the first tile, which an address can scale with no further instruction.
const WORDS_IN_A_TILE: u32 = (size_of::<Tile>() / size_of::<u64>()) as u32;
pub(super) const MAX_TILES: usize = (u32::MAX / WORDS_IN_A_TILE) as usize;

/// A tile's neighbours, in reading order.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Links([u32; 8]);

impl Links {
    #[inline(always)]
    pub fn ids(&self) -> [u32; 8] {
        self.0.map(|words| words / WORDS_IN_A_TILE)
    }

    /// The same in a vector, which cannot divide. So it multiplies by the inverse of 3, and shifts.
    #[inline(always)]
    pub fn id_vector<S: Simd>(&self, simd: S) -> Bits<S> {
        const { assert!(WORDS_IN_A_TILE == 3 << 2) };
        (Bits::load_array_ref(simd, &self.0) * 0xAAAA_AAAB) >> 2
    }

    /// The neighbours among `tiles`.
    ///
    /// # Safety
    ///
    /// These must be links of a [`LinkTable`] that is no longer than `tiles`.
    #[inline(always)]
    #[expect(unsafe_code, reason = "checking eight links a tile would take a tenth of the time")]
    pub unsafe fn neighbours<'a>(&self, tiles: &'a [Tile]) -> [&'a Tile; 8] {
        let first = tiles.as_ptr().cast::<u64>();
        self.0.map(
            #[inline(always)]
            // SAFETY: a link is the start of a tile whose number is below the length of its table.
            |words| unsafe { &*first.add(words as usize).cast::<Tile>() },
        )
    }
}

/// The [`Links`] of every tile. Each leads to a tile whose number is below the table's length, and unsafe
/// code in a step relies on that.
#[derive(Default)]
pub(super) struct LinkTable(Vec<Links>);

impl Deref for LinkTable {
    type Target = [Links];

    #[inline]
    fn deref(&self) -> &[Links] {
        &self.0
    }
}

fn links_to(ids: [u32; 8]) -> Links {
    Links(ids.map(|id| id * WORDS_IN_A_TILE))
}

impl LinkTable {
    /// Adds a tile that has no neighbours.
    pub fn push(&mut self) {
        assert!(self.len() < MAX_TILES);
        self.0.push(links_to([MISSING; 8]));
    }

    /// Removes the links from tile `id`, but not the links to it.
    pub fn clear(&mut self, id: usize) {
        self.0[id] = links_to([MISSING; 8]);
    }

    /// Links tile `id` to its `neighbours`, and them to it. Panics if one is not in the table.
    pub fn connect(&mut self, id: usize, neighbours: [u32; 8]) {
        assert!(id < self.len());
        for (direction, &neighbour) in
            neighbours.iter().enumerate().filter(|&(_, &id)| id != MISSING)
        {
            self.0[neighbour as usize].0[7 - direction] = id as u32 * WORDS_IN_A_TILE;
        }
        self.0[id] = links_to(neighbours);
    }

    /// Keeps only the tiles that `order` lists, and numbers them in that order. The table then has
    /// room for `capacity` tiles.
    pub fn reorder(&mut self, order: &[usize], capacity: usize) {
        let mut renamed = vec![MISSING; self.len()];
        for (&old, new) in order.iter().zip(0..) {
            renamed[old] = new;
        }
        let mut kept = Vec::with_capacity(capacity);
        kept.extend(
            order.iter().map(|&id| links_to(self[id].ids().map(|link| renamed[link as usize]))),
        );
        self.0 = kept;
    }
}
