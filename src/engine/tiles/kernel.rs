//! Steps one tile by up to four generations, entirely in registers.
//!
//! A tile is 24×24 cells. With a margin of 4 from its eight neighbours it makes a window of
//! 32×32. Each generation spoils one more ring of the margin, so after four the tile is still right.
//!
//! ```text
//!  bit 0    4                  28   32      In memory a row is a u32 whose margin bits are 0.
//!      +----+------------------+----+
//!      | NW |        N         | NE | g0    The window is eight groups of four rows, held in four
//!      +----+------------------+----+       vectors. Vector r has row r of every group:
//!      |    |                  |    | g1
//!      | W  |     the tile     | E  | …        lanes   g1 g2 g3 g4 g5 g6 g7 g0
//!      |    |                  |    | g6
//!      +----+------------------+----+       So the row above or below is simply another vector,
//!      | SW |        S         | SE | g7    and only between vectors 3 and 0 do lanes have to
//!      +----+------------------+----+       move.
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u64x2};

use crate::engine::logic::{Bits, Line, Logic};

/// The width and height of a tile.
pub(super) const SIDE: i64 = 24;
/// The width of the margin, and so the most generations in one step.
pub(super) const MARGIN: u32 = 4;
/// The bits of a row that are the tile's own.
pub(super) const OWN: u32 = ((1 << SIDE) - 1) << MARGIN;

#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Tile(pub [u32; SIDE as usize]);

impl Tile {
    pub const EMPTY: Tile = Tile([0; SIDE as usize]);

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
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

    /// Groups `2 * pair + 1` and `2 * pair + 2` of the window.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, pair: usize) -> Bits<S> {
        Bits::from_slice(simd, &self.0[8 * pair..][..8])
    }
}

/// Where a tile differs from an earlier self, as a bit for each byte of a pair of groups.
/// A row's first byte holds just the cells that the western neighbour sees, and its last the eastern.
#[derive(Clone, Copy)]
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

    #[inline(always)]
    fn of_pairs([top, middle, bottom]: [u32; 3]) -> Change {
        Change { anywhere: top | middle | bottom, ends: top & 0xFFFF | bottom & 0xFFFF_0000 }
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

/// Steps `tile` into `older`, and says how that changed `older`. Generation `g` uses
/// `logic[g % 2]`.
#[inline(always)]
pub(super) fn step<S: Simd, L: Logic>(
    simd: S,
    logic: [&L; 2],
    generations: u32,
    tile: &Tile,
    around: [&Tile; 8],
    older: &mut Tile,
) -> Change {
    let mut rows = gather(simd, tile, around);
    for generation in 0..generations as usize {
        rows = step_window(logic[generation % 2], rows);
    }
    let [a, b, c, d] = transpose(rows);
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let pairs = [a.0.combine(b.0), c.0.combine(d.0), a.1.combine(b.1)];
    let mut differing = [0; 3];
    for pair in 0..3 {
        let cells = pairs[pair] & OWN;
        differing[pair] =
            !(cells.to_bytes().simd_eq(older.pair(simd, pair).to_bytes()).to_bitmask() as u32);
        cells.store_slice(&mut older.0[8 * pair..][..8]);
    }
    Change::of_pairs(differing)
}

#[inline(always)]
fn gather<S: Simd>(simd: S, tile: &Tile, [nw, n, ne, w, e, sw, s, se]: [&Tile; 8]) -> [Bits<S>; 4] {
    let widen = {
        #[inline(always)]
        |west: Bits<S>, own: Bits<S>, east: Bits<S>| {
            (west >> SIDE as u32 | own | east << SIDE as u32).split()
        }
    };
    let ends = {
        #[inline(always)]
        |south: &Tile, north: &Tile| {
            u32x4::from_slice(simd, &south.0[..4]).combine(u32x4::from_slice(simd, &north.0[20..]))
        }
    };
    let (g1, g2) = widen(w.pair(simd, 0), tile.pair(simd, 0), e.pair(simd, 0));
    let (g3, g4) = widen(w.pair(simd, 1), tile.pair(simd, 1), e.pair(simd, 1));
    let (g5, g6) = widen(w.pair(simd, 2), tile.pair(simd, 2), e.pair(simd, 2));
    let (g7, g0) = widen(ends(sw, nw), ends(s, n), ends(se, ne));
    transpose([g1.combine(g5), g2.combine(g6), g3.combine(g7), g4.combine(g0)])
}

#[inline(always)]
fn step_window<S: Simd>(logic: &impl Logic, rows: [Bits<S>; 4]) -> [Bits<S>; 4] {
    let line = {
        #[inline(always)]
        |row: Bits<S>| Line::new(row << 1, row, row >> 1)
    };
    let lines = [line(rows[0]), line(rows[1]), line(rows[2]), line(rows[3])];
    let above = lines[3].moved(
        #[inline(always)]
        |bits| bits.slide::<7>(bits),
    );
    let below = lines[0].moved(
        #[inline(always)]
        |bits| bits.slide::<1>(bits),
    );
    [
        logic.next(&above, &lines[0], &lines[1]),
        logic.next(&lines[0], &lines[1], &lines[2]),
        logic.next(&lines[1], &lines[2], &lines[3]),
        logic.next(&lines[2], &lines[3], &below),
    ]
}

/// Transposes the four low halves as a 4×4 matrix, and likewise the high halves.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [Bits<S>; 4]) -> [Bits<S>; 4] {
    let zip_words = {
        #[inline(always)]
        |a: Bits<S>, b: Bits<S>| {
            let (a, b) = (a.split(), b.split());
            let (low, high) = (a.0.interleave(b.0), a.1.interleave(b.1));
            (low.0.combine(high.0), low.1.combine(high.1))
        }
    };
    let zip_pairs = {
        #[inline(always)]
        |a: Bits<S>, b: Bits<S>| -> (Bits<S>, Bits<S>) {
            let (a, b) = (a.split(), b.split());
            let low = a.0.bitcast::<u64x2<S>>().interleave(b.0.bitcast::<u64x2<S>>());
            let high = a.1.bitcast::<u64x2<S>>().interleave(b.1.bitcast::<u64x2<S>>());
            (low.0.combine(high.0).bitcast(), low.1.combine(high.1).bitcast())
        }
    };
    let (ab, cd) = (zip_words(a, b), zip_words(c, d));
    let (first, last) = (zip_pairs(ab.0, cd.0), zip_pairs(ab.1, cd.1));
    [first.0, first.1, last.0, last.1]
}
