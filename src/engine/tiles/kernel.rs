//! Steps tiles by up to four generations: two at a time, or four in vectors of 512 bits.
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
use fearless_simd::u32x4;

use super::tile::{Change, MARGIN, OWN, SIDE, Tile};
use crate::kernel::logic::Logic;
use crate::kernel::vector::{Bits, Vector};
use crate::kernel::window::line;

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
#[derive(Clone, Copy)]
pub(super) struct Window<S: Simd>([Bits<S>; 4]);

impl<S: Simd> Window<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self([Bits::splat(simd, 0); 4])
    }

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
            *next = match logic.next_in_words([above, here, below]) {
                Some(next) => next,
                None => logic.next(
                    &line::<_, false>(above),
                    &line::<_, false>(here),
                    &line::<_, false>(below),
                ),
            } & OWN;
        }
    }
    Stepped(stepped)
}

/// Steps a pair of windows in each part of a `V`. `step_rows` is given the number of each generation.
#[inline(always)]
pub(super) fn step<V: Vector, const PARTS: usize>(
    wide: V,
    step_rows: &mut impl FnMut(usize, &mut [V; 8]),
    generations: u32,
    windows: [[Window<V::Simd>; 2]; PARTS],
) -> [[Stepped<V::Simd>; 2]; PARTS] {
    let nothing = Bits::splat(wide.simd(), 0);
    let mut groups = [[nothing; 8]; PARTS];
    for (groups, [Window(a), Window(b)]) in groups.iter_mut().zip(windows) {
        for pair in 0..4 {
            (groups[2 * pair + 1], groups[(2 * pair + 2) % 8]) = trade_halves(a[pair], b[pair]);
        }
    }
    let g = {
        #[inline(always)]
        |group: usize| wide.joined(|part| groups[part][group])
    };
    let [r0, r1, r2, r3] = V::transpose([g(0), g(2), g(4), g(6)]);
    let [r4, r5, r6, r7] = V::transpose([g(1), g(3), g(5), g(7)]);
    let mut rows = [r0, r1, r2, r3, r4, r5, r6, r7];
    for generation in 0..generations as usize {
        step_rows(generation, &mut rows);
    }
    let [r0, r1, r2, r3, r4, r5, r6, r7] = rows;
    let [_, g2, g4, g6] = V::transpose([r0, r1, r2, r3]);
    let [g1, g3, g5, _] = V::transpose([r4, r5, r6, r7]);
    let own = wide.filled(OWN);
    let mut stepped = [[Stepped([nothing; 3]); 2]; PARTS];
    for (pair, (upper, lower)) in [(g1, g2), (g3, g4), (g5, g6)].into_iter().enumerate() {
        for (part, [a, b]) in stepped.iter_mut().enumerate() {
            (a.0[pair], b.0[pair]) =
                trade_halves((upper & own).part(part), (lower & own).part(part));
        }
    }
    stepped
}

/// The two low halves, and the two high halves.
#[inline(always)]
fn trade_halves<S: Simd>(a: Bits<S>, b: Bits<S>) -> (Bits<S>, Bits<S>) {
    let (a, b) = (a.split(), b.split());
    (a.0.combine(b.0), a.1.combine(b.1))
}
