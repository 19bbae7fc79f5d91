//! Steps tiles by up to four generations, two at a time.
//!
//! A tile is 24×24 cells. With a margin of 4 from its eight neighbours it makes a window of
//! 32×32. Each generation spoils one more ring of the margin, so after four the tile is still right.
//!
//! ```text
//!  bit 0    4                  28   32      In memory a row is a u32 whose margin bits are 0.
//!      +----+------------------+----+
//!      | NW |        N         | NE | g0    Two windows are held in eight vectors, one in the low
//!      +----+------------------+----+       halves and one in the high. Vector r has the rows
//!      |    |                  |    | g1
//!      | W  |     the tile     | E  | …         r  r+8  r+16  r+24 | r  r+8  r+16  r+24
//!      |    |                  |    | g6
//!      +----+------------------+----+       So the row above or below is simply another vector.
//!      | SW |        S         | SE | g7    Lanes move only between vectors 7 and 0, and never
//!      +----+------------------+----+       from one half to the other, which would be slow.
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u64x2};

use super::tile::{Change, MARGIN, OWN, SIDE, Tile};
use crate::engine::logic::{Bits, Line, Logic};

/// A tile in three vectors, just as it lies in memory.
#[derive(Clone, Copy)]
pub(super) struct Stepped<S: Simd>([Bits<S>; 3]);

impl<S: Simd> Stepped<S> {
    #[inline(always)]
    pub fn change_from(&self, earlier: &Tile) -> Change {
        self.change_in(OWN, earlier)
    }

    /// The change that the neighbours would feel within one generation.
    #[inline(always)]
    pub fn near_change_from(&self, earlier: &Tile) -> Change {
        self.change_from(earlier).narrowed(self.change_in(1 << MARGIN | 1 << OWN.ilog2(), earlier))
    }

    #[inline(always)]
    fn change_in(&self, columns: u32, earlier: &Tile) -> Change {
        let mut differing = [0; 3];
        for (pair, &cells) in self.0.iter().enumerate() {
            let (now, then) = (cells, earlier.pair(cells.token(), pair));
            let (now, then) =
                if columns == OWN { (now, then) } else { (now & columns, then & columns) };
            differing[pair] = !(now.to_bytes().simd_eq(then.to_bytes()).to_bitmask() as u32);
        }
        Change::of_pairs(differing)
    }

    #[inline(always)]
    pub fn store(&self, tile: &mut Tile) {
        for (cells, rows) in self.0.iter().zip(tile.0.chunks_exact_mut(8)) {
            cells.store_slice(rows);
        }
    }
}

/// A tile with its margin, as the pairs of groups (g1 g2), (g3 g4), (g5 g6) and (g7 g0).
pub(super) struct Window<S: Simd>([Bits<S>; 4]);

impl<S: Simd> Window<S> {
    #[inline(always)]
    pub fn gather(simd: S, tile: &Tile, [nw, n, ne, w, e, sw, s, se]: [&Tile; 8]) -> Self {
        let widen = {
            #[inline(always)]
            |west: Bits<S>, own: Bits<S>, east: Bits<S>| {
                west >> SIDE as u32 | own | east << SIDE as u32
            }
        };
        let ends = {
            #[inline(always)]
            |south: &Tile, north: &Tile| {
                u32x4::from_slice(simd, &south.0[..4])
                    .combine(u32x4::from_slice(simd, &north.0[20..]))
            }
        };
        Self([
            widen(w.pair(simd, 0), tile.pair(simd, 0), e.pair(simd, 0)),
            widen(w.pair(simd, 1), tile.pair(simd, 1), e.pair(simd, 1)),
            widen(w.pair(simd, 2), tile.pair(simd, 2), e.pair(simd, 2)),
            widen(ends(sw, nw), ends(s, n), ends(se, ne)),
        ])
    }
}

/// Steps one window a single generation. That needs only the tile's own rows, as they lie, so it
/// wastes less of a costly rule's work than [`step`] does.
#[inline(always)]
pub(super) fn step_once<S: Simd, L: Logic>(logic: &L, Window(pairs): Window<S>) -> Stepped<S> {
    let mut stepped = [Bits::splat(pairs[0].token(), 0); 3];
    for (pair, next) in stepped.iter_mut().enumerate() {
        let here = pairs[pair];
        let (above, below) =
            (pairs[(pair + 3) % 4].slide::<7>(here), here.slide::<1>(pairs[pair + 1]));
        let near = OWN << 1 | OWN >> 1;
        if !L::IS_COSTLY || ((above | here | below) & near).simd_eq(0).any_false() {
            *next = logic.next(&line(above), &line(here), &line(below)) & OWN;
        }
    }
    Stepped(stepped)
}

#[inline(always)]
fn line<S: Simd>(row: Bits<S>) -> Line<S> {
    Line::new(row << 1, row, row >> 1)
}

/// Steps two windows. Generation `g` uses `logic[g % 2]`.
#[inline(always)]
pub(super) fn step<S: Simd, L: Logic>(
    logic: [&L; 2],
    generations: u32,
    [Window(a), Window(b)]: [Window<S>; 2],
) -> [Stepped<S>; 2] {
    let ((g1, g2), (g3, g4)) = (trade_halves(a[0], b[0]), trade_halves(a[1], b[1]));
    let ((g5, g6), (g7, g0)) = (trade_halves(a[2], b[2]), trade_halves(a[3], b[3]));
    let ([r0, r1, r2, r3], [r4, r5, r6, r7]) =
        (transpose([g0, g2, g4, g6]), transpose([g1, g3, g5, g7]));
    let mut rows = [r0, r1, r2, r3, r4, r5, r6, r7];
    for generation in 0..generations as usize {
        step_rows(logic[generation % 2], &mut rows);
    }
    let [r0, r1, r2, r3, r4, r5, r6, r7] = rows;
    let ([_, g2, g4, g6], [g1, g3, g5, _]) =
        (transpose([r0, r1, r2, r3]), transpose([r4, r5, r6, r7]));
    let (top, middle, bottom) = (trade_halves(g1, g2), trade_halves(g3, g4), trade_halves(g5, g6));
    [
        Stepped([top.0 & OWN, middle.0 & OWN, bottom.0 & OWN]),
        Stepped([top.1 & OWN, middle.1 & OWN, bottom.1 & OWN]),
    ]
}

#[inline(always)]
fn step_rows<S: Simd>(logic: &impl Logic, rows: &mut [Bits<S>; 8]) {
    let (first, last) = (line(rows[0]), line(rows[7]));
    let mut above = last.moved(
        #[inline(always)]
        |bits| bits.slide_within_blocks::<3>(bits),
    );
    let beyond = first.moved(
        #[inline(always)]
        |bits| bits.slide_within_blocks::<1>(bits),
    );
    let mut here = first;
    for row in 0..6 {
        let below = line(rows[row + 1]);
        rows[row] = logic.next(&above, &here, &below);
        (above, here) = (here, below);
    }
    rows[6] = logic.next(&above, &here, &last);
    rows[7] = logic.next(&here, &last, &beyond);
}

/// The two low halves, and the two high halves.
#[inline(always)]
fn trade_halves<S: Simd>(a: Bits<S>, b: Bits<S>) -> (Bits<S>, Bits<S>) {
    let (a, b) = (a.split(), b.split());
    (a.0.combine(b.0), a.1.combine(b.1))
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
