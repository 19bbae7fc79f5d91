//! The bottom of the recursion: four leaves, stepped up to 16 generations by brute force.
//!
//! ```text
//!  bit 0       16       32       48       64
//!      +-----------------+-----------------+    Each row of the 64×64 square is one word, and a
//!      | NW              |              NE |    vector is four rows.
//!      |        +--------+--------+        |
//!      +--------+    the result   +--------+    A generation writes each row one place higher
//!      |        +--------+--------+        |    than it read it. That lets it work in place, and
//!      | SW              |              SE |    drops the first and last rows, which it could not
//!      +-----------------+-----------------+    get right.
//! ```
//!
//! In vectors of 512 bits the whole square stays in eight registers instead.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u64x4};

use crate::kernel::logic::Logic;
use crate::kernel::vector::Vector;
use crate::store::tree::Leaf;

/// The middle of `leaves` after `generations`, in wide vectors. `step_rows` is given the number of each
/// generation, and the square as a [window](crate::kernel::window) of longs.
#[inline(always)]
pub(super) fn step_wide<V: Vector>(
    nothing: V,
    mut step_rows: impl FnMut(usize, &mut [V; 8]),
    generations: usize,
    leaves: [&Leaf; 4],
) -> Leaf {
    // Four rows out of every sixteen, of the western or the eastern leaves.
    let fours = {
        #[inline(always)]
        |side: usize, first: usize| {
            nothing.joined(
                #[inline(always)]
                |half| {
                    let rows = &leaves[2 * half + side].0[first..];
                    let simd = nothing.simd();
                    u32x4::from_slice(simd, &rows[..4])
                        .combine(u32x4::from_slice(simd, &rows[16..20]))
                },
            )
        }
    };
    let [a, b, c, d] = V::transpose([fours(0, 0), fours(1, 0), fours(0, 8), fours(1, 8)]);
    let [e, f, g, h] = V::transpose([fours(0, 4), fours(1, 4), fours(0, 12), fours(1, 12)]);
    let mut rows = [a, b, c, d, e, f, g, h];
    for generation in 0..generations {
        step_rows(generation, &mut rows);
    }
    let [a, b, c, d, e, f, g, h] = rows;
    let ([a, b, c, d], [e, f, g, h]) = (V::transpose([a, b, c, d]), V::transpose([e, f, g, h]));
    let mut middle = Leaf::EMPTY;
    for (first, west, east) in [(0, a, b), (4, e, f), (8, c, d), (12, g, h)] {
        let cells = west >> 16 | east << 16;
        cells.part(0).split().1.store_slice(&mut middle.0[first..first + 4]);
        cells.part(1).split().0.store_slice(&mut middle.0[first + 16..first + 20]);
    }
    middle
}

/// The middle of `leaves` after `generations`, of which the first is in `phase`.
#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    logic: &[impl Logic; 2],
    phase: usize,
    generations: usize,
    leaves: [&Leaf; 4],
) -> Leaf {
    let mut square = [0; 64 + 8];
    let mut occupied = 0u64;
    for (half, rows) in square.chunks_exact_mut(32).enumerate() {
        for (y, row) in rows.iter_mut().enumerate() {
            *row = u64::from(leaves[2 * half].0[y]) | u64::from(leaves[2 * half + 1].0[y]) << 32;
        }
    }
    let rows = &mut square[16 - generations..];
    for at in (0..32 + 2 * generations).step_by(4) {
        occupied |=
            (!u64x4::from_slice(simd, &rows[at..at + 4]).simd_eq(0).to_bitmask() & 0xF) << at;
    }
    // Life spreads a row a generation, so rows far from any can be left as they are.
    let first = occupied.trailing_zeros() as usize;
    let end = 64 - occupied.leading_zeros() as usize;
    for done in 1..=generations {
        let logic = &logic[(phase + done - 1) % 2];
        let mut at = first.saturating_sub(2 * done) & !3;
        while at < end.min(32 + 2 * (generations - done)) {
            let near = &mut rows[at..at + 6];
            let (above, here, below) = (&near[..4], &near[1..5], &near[2..]);
            let next = logic.next_rows(
                u64x4::from_slice(simd, above),
                u64x4::from_slice(simd, here),
                u64x4::from_slice(simd, below),
            );
            next.store_slice(&mut near[..4]);
            at += 4;
        }
    }
    let mut middle = Leaf::EMPTY;
    for (row, wide) in middle.0.iter_mut().zip(rows) {
        *row = (*wide >> 16) as u32;
    }
    middle
}

/// All 64 `rows` after one generation, as if nothing lay around them.
#[inline(always)]
pub(super) fn step_whole<S: Simd>(simd: S, logic: &impl Logic, rows: &[u64; 64]) -> [u64; 64] {
    let mut padded = [0; 64 + 2];
    padded[1..=64].copy_from_slice(rows);
    let mut next = [0; 64];
    for at in (0..64).step_by(4) {
        let near = &padded[at..at + 6];
        let four = logic.next_rows(
            u64x4::from_slice(simd, &near[..4]),
            u64x4::from_slice(simd, &near[1..5]),
            u64x4::from_slice(simd, &near[2..]),
        );
        four.store_slice(&mut next[at..at + 4]);
    }
    next
}
