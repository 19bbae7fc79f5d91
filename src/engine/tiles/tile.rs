//! One tile's cells, and where they have changed.

use fearless_simd::prelude::*;

use crate::kernel::vector::Bits;
use crate::model::Rect;
use crate::store::block::span;

/// The width and height of a tile.
pub(super) const SIDE: i64 = 24;
/// The width of the margin, and so the most generations in one step.
pub(super) const MARGIN: u32 = 4;
/// The bits of a row that are the tile's own.
pub(super) const OWN: u32 = ((1 << SIDE) - 1) << MARGIN;

/// 24×24 cells. Bit `x + MARGIN` of word `y` is the cell (x, y), and the other bits are 0.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Tile(pub [u32; SIDE as usize]);

impl Tile {
    pub const EMPTY: Tile = Tile([0; SIDE as usize]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        bytemuck::cast_slice(&self.0).iter().map(|word: &u64| word.count_ones()).sum()
    }

    /// `area` counts from the tile's corner, and must reach into the tile.
    pub fn population_in(&self, area: Rect) -> u32 {
        let columns = (span(area.left, area.right, 0, SIDE) as u32) << MARGIN;
        let rows = &self.0[area.top.max(0) as usize..=area.bottom.min(SIDE - 1) as usize];
        rows.iter().map(|row| (row & columns).count_ones()).sum()
    }

    /// The same as `!=`, without a branch or a call.
    #[inline(always)]
    pub fn differs(&self, other: &Tile) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (a, b)| any | a ^ b) != 0
    }

    #[inline(always)]
    pub fn fingerprint(&self, seed: u64) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = |(&word, place): (&u64, u64)| {
            let product = u128::from(word) * u128::from(place.wrapping_mul(ODD));
            product as u64 ^ (product >> 64) as u64
        };
        bytemuck::cast_slice(&self.0)
            .iter()
            .zip(16 * seed + 1..)
            .map(mixed)
            .fold(0, u64::wrapping_add)
    }

    /// The 8×8 block in the given column and row of blocks.
    pub fn block(&self, column: usize, row: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|y| {
            (self.0[8 * row + y] >> (8 * column as u32 + MARGIN)) as u8
        }))
    }

    /// Brings the cells of `bits` alive in the given column and row of blocks.
    pub fn add_block(&mut self, column: usize, row: usize, bits: u64) {
        for (word, byte) in self.0[8 * row..].iter_mut().zip(bits.to_le_bytes()) {
            *word |= u32::from(byte) << (8 * column as u32 + MARGIN);
        }
    }

    /// The top, middle or bottom eight rows.
    #[inline(always)]
    pub fn pair<S: Simd>(&self, simd: S, pair: usize) -> Bits<S> {
        Bits::from_slice(simd, &self.0[8 * pair..][..8])
    }
}

/// Where a tile differs from an earlier self, as a bit for each byte of a pair of groups.
/// A row's first byte holds just the cells that the western neighbour sees, and its last the eastern.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    anywhere: u32,
    /// The low half is the top group, and the high half the bottom group.
    ends: u32,
}

impl Change {
    /// For each neighbour in reading order, the bits that it sees: of `ends` for those above and
    /// below, and of `anywhere` for those beside.
    const SEEN: [u32; 8] =
        [0x1111, 0xFFFF, 0x8888, 0x1111_1111, 0x8888_8888, 0x1111_0000, 0xFFFF_0000, 0x8888_0000];

    pub fn between(a: &Tile, b: &Tile) -> Change {
        let differing = |row: usize| {
            let bytes = (a.0[row] ^ b.0[row]).to_le_bytes();
            (0..4).map(|byte| u32::from(bytes[byte] != 0) << (row % 8 * 4 + byte)).sum::<u32>()
        };
        Self::of_pairs([0, 8, 16].map(|first| (first..first + 8).map(differing).sum()))
    }

    pub fn of_cell(x: u32, y: usize) -> Change {
        let mut pairs = [0; 3];
        pairs[y / 8] = 1 << (y as u32 % 8 * 4 + (x + MARGIN) / 8);
        Self::of_pairs(pairs)
    }

    #[inline(always)]
    pub fn of_pairs([top, middle, bottom]: [u32; 3]) -> Change {
        Change { anywhere: top | middle | bottom, ends: top & 0xFFFF | bottom & 0xFFFF_0000 }
    }

    /// The change as a single generation feels it: only the outermost cells reach a neighbour.
    /// `outermost` is the change in the first and last columns.
    #[inline(always)]
    pub fn narrowed(self, outermost: Change) -> Change {
        const END_ROWS: u32 = 0xF000_000F;
        // Whatever else changed in a row's first or last byte is moved to the bytes between.
        let inward = |bytes: u32| (bytes | bytes << 1 | bytes >> 1) & 0x6666_6666;
        Change {
            anywhere: inward(self.anywhere) | outermost.anywhere,
            ends: (inward(self.ends) | outermost.ends) & END_ROWS,
        }
    }

    #[inline(always)]
    pub fn is_nothing(self) -> bool {
        self.anywhere == 0
    }

    /// Whether the neighbour in `direction` sees the change.
    pub fn reaches(self, direction: usize) -> bool {
        (if matches!(direction, 3 | 4) { self.anywhere } else { self.ends }) & Self::SEEN[direction]
            != 0
    }

    /// `neighbours`, with `otherwise` in place of each that does not see the change.
    #[inline(always)]
    pub fn reached<S: Simd>(self, neighbours: Bits<S>, otherwise: u32) -> Bits<S> {
        let simd = neighbours.token();
        let beside = Bits::load_array(simd, [0, 0, 0, !0, !0, 0, 0, 0]);
        let seen = Bits::load_array(simd, Self::SEEN);
        let seen = seen & beside & self.anywhere | seen & !beside & self.ends;
        seen.simd_eq(0).select(Bits::splat(simd, otherwise), neighbours)
    }
}
