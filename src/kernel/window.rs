//! One generation of squares that are held in eight vectors. The first vector has the rows 0, 8, 16 and so
//! on, so the row above or below is simply another vector. Rows move only between vectors 7 and 0.
//!
//! With `LONGS` the vectors hold one square, in rows of 64 cells. Otherwise each group of four words has its
//! own square of 32×32. A square wraps round from its bottom to its top, which spoils its outermost cells.

use super::formula::{Formula, Signals};
use super::logic::{Logic, Triple};
use super::vector::Vector;

/// The western and the eastern neighbours.
#[inline(always)]
fn sides<V: Vector, const LONGS: bool>(row: V) -> [V; 2] {
    if LONGS { row.shifted_longs() } else { [row << 1, row >> 1] }
}

/// The rows that are eight further down, and eight further up.
#[inline(always)]
fn rotated<V: Vector, const LONGS: bool>(rows: V) -> [V; 2] {
    if LONGS { rows.rotated_longs() } else { rows.rotated_in_fours() }
}

#[inline(always)]
pub(crate) fn line<V: Vector, const LONGS: bool>(row: V) -> Triple<V> {
    let [west, east] = sides::<V, LONGS>(row);
    Triple::new(west, row, east)
}

#[inline(always)]
pub(crate) fn step_by_formula<V: Vector, const LONGS: bool>(
    formula: &Formula,
    rows: &mut [V; 8],
    signals: &mut Signals<V>,
) {
    let [a, b, c, d, e, f, g, h] = *rows;
    let (above, beyond) = (rotated::<V, LONGS>(h)[1], rotated::<V, LONGS>(a)[0]);
    *rows = formula.step(
        &[above, a, b, c, d, e, f, g, h, beyond],
        #[inline(always)]
        |row| sides::<V, LONGS>(row),
        signals,
    );
}

/// The `logic` must have been compiled for `TripleAxis::Rows`.
#[inline(always)]
pub(crate) fn step<V: Vector, const LONGS: bool>(logic: &impl Logic, rows: &mut [V; 8]) {
    let (first, last) = (line::<V, LONGS>(rows[0]), line::<V, LONGS>(rows[7]));
    let mut above = last.moved(
        #[inline(always)]
        |bits| rotated::<V, LONGS>(bits)[1],
    );
    let beyond = first.moved(
        #[inline(always)]
        |bits| rotated::<V, LONGS>(bits)[0],
    );
    let next = {
        #[inline(always)]
        |row: usize, lines: [&Triple<V>; 3]| {
            let words = [lines[0].middle, lines[1].middle, lines[2].middle];
            match if LONGS { None } else { logic.next_in_words(words) } {
                Some(next) => next,
                None => logic.next_in_pair(row.is_multiple_of(2), lines),
            }
        }
    };
    let mut here = first;
    for row in 0..6 {
        let below = line::<V, LONGS>(rows[row + 1]);
        rows[row] = next(row, [&above, &here, &below]);
        (above, here) = (here, below);
    }
    rows[6] = next(6, [&above, &here, &last]);
    rows[7] = next(7, [&here, &last, &beyond]);
}
