//! Steps the stacks of a [`Dense`](super::dense::Dense) board in place, which halves what the cache
//! must hold.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::panes::Stack;
use crate::kernel::logic::{Logic, Triple};
use crate::kernel::vector::{Bits, Vector, is_wide};

/// Steps all but the border of `stacks`, which are in rows of `stride`. The border is spoilt.
/// Whole stacks need wide vectors or `MANY_REGISTERS`.
#[inline(always)]
pub(super) fn step<S: Simd, const MANY_REGISTERS: bool>(
    simd: S,
    logic: &impl Logic,
    stacks: &mut [Stack],
    stride: usize,
) {
    let (above, mut rows) = stacks.split_at_mut(stride);
    // Two rows at once save loads and stores, where there are registers for them.
    while const { is_wide::<S>() } && rows.len() > 2 * stride {
        let (upper, rest) = rows.split_at_mut(stride);
        let (lower, rest) = rest.split_at_mut(stride);
        step_rows::<S, u32x16<S>, 2>(simd, logic, 0, above, [upper, lower], rest);
        rows = rest;
    }
    while rows.len() > stride {
        let (row, rest) = rows.split_at_mut(stride);
        if const { is_wide::<S>() || MANY_REGISTERS } {
            step_rows::<S, u32x16<S>, 1>(simd, logic, 0, above, [row], rest);
        } else {
            for half in 0..2 {
                step_rows::<S, Bits<S>, 1>(simd, logic, half, above, [row], rest);
            }
        }
        rows = rest;
    }
}

/// Steps one `part` of each stack of `rows`, and leaves in `above` what the last row was.
#[inline(always)]
fn step_rows<S: Simd, V: Vector<S>, const ROWS: usize>(
    simd: S,
    logic: &impl Logic,
    part: usize,
    above: &mut [Stack],
    rows: [&mut [Stack]; ROWS],
    below: &[Stack],
) {
    // Cutting all to one even length spares the loop its checks.
    let width = (above.len() - 2) & !1;
    let (above, below) = (&mut above[..width + 2], &below[..width + 2]);
    let mut rows = rows.map(
        #[inline(always)]
        |row| &mut row[..width + 2],
    );
    let load = {
        #[inline(always)]
        |stack: &Stack| {
            let words = bytemuck::cast_ref::<_, [u32; 16]>(stack);
            V::from_slice(simd, &words[part * V::LEN..][..V::LEN])
        }
    };
    let store = {
        #[inline(always)]
        |cells: V, stack: &mut Stack| {
            let words = bytemuck::cast_mut::<_, [u32; 16]>(stack);
            cells.store_slice(&mut words[part * V::LEN..][..V::LEN]);
        }
    };
    let mut columns = {
        #[inline(always)]
        |rows: &[&mut [Stack]; ROWS], x: usize| {
            let (mut upper, mut middle) = (load(&above[x]), load(&rows[0][x]));
            let mut columns = [Triple::new(upper, upper, upper); ROWS];
            for (y, column) in columns.iter_mut().enumerate() {
                let lower = load(if y + 1 < ROWS { &rows[y + 1][x] } else { &below[x] });
                *column = Triple::new(upper, middle, lower);
                (upper, middle) = (middle, lower);
            }
            store(upper, &mut above[x]);
            columns
        }
    };
    let (mut west, mut middle) = (columns(&rows, 0), columns(&rows, 1));
    // Two at a time, so that the columns pass along without being moved between registers.
    for pair in 0..width / 2 {
        for (is_first, x) in [(true, 2 * pair + 2), (false, 2 * pair + 3)] {
            let east = columns(&rows, x);
            for (y, row) in rows.iter_mut().enumerate() {
                let next = logic.next_in_pair(is_first, [&west[y], &middle[y], &east[y]]);
                store(next, &mut row[x - 1]);
            }
            (west, middle) = (middle, east);
        }
    }
}
