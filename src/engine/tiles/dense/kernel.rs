//! Steps rows of stacks in place. Each row's next generation overwrites the row above it, which has
//! been read for the last time.

use super::panes::{DOWN, Stack};
use crate::kernel::logic::{Logic, Triple};
use crate::kernel::vector::Vector;

/// Steps the middle two of `rows` into the first two, except for the stacks at their ends.
#[inline(always)]
pub(super) fn step_two<V: Vector>(nothing: V, logic: &impl Logic, rows: &mut [Vec<Stack>; 4]) {
    let [a, b, c, d] = rows;
    // Two rows at once save loads, where there are registers for them.
    if const { V::WORDS == DOWN } {
        step_part::<V, 2, 4>(nothing, logic, 0, [a, b, c, d]);
    } else {
        for pass in 0..2 * DOWN / V::WORDS {
            let rows = if pass < DOWN / V::WORDS { [&mut *a, b, c] } else { [&mut *b, c, d] };
            step_part::<V, 1, 3>(nothing, logic, pass % (DOWN / V::WORDS), rows);
        }
    }
}

/// Steps one `part` of each stack. `READ` is two more than `ROWS`.
#[inline(always)]
fn step_part<V: Vector, const ROWS: usize, const READ: usize>(
    nothing: V,
    logic: &impl Logic,
    part: usize,
    rows: [&mut Vec<Stack>; READ],
) {
    // Cutting all to one even length spares the loop its checks.
    let width = (rows[0].len() - 2) & !1;
    let rows = rows.map(
        #[inline(always)]
        |row| &mut row[..width + 2],
    );
    let columns = {
        #[inline(always)]
        |rows: &[&mut [Stack]; READ], x: usize| {
            let (mut upper, mut middle) =
                (rows[0][x].part(nothing, part), rows[1][x].part(nothing, part));
            let mut columns = [Triple::new(nothing, nothing, nothing); ROWS];
            for (y, column) in columns.iter_mut().enumerate() {
                let lower = rows[y + 2][x].part(nothing, part);
                *column = Triple::new(upper, middle, lower);
                (upper, middle) = (middle, lower);
            }
            columns
        }
    };
    let (mut west, mut middle) = (columns(&rows, 0), columns(&rows, 1));
    // Two at a time, so that the columns pass along without being moved between registers.
    for pair in 0..width / 2 {
        for (is_first, x) in [(true, 2 * pair + 2), (false, 2 * pair + 3)] {
            let east = columns(&rows, x);
            for y in 0..ROWS {
                let next = logic.next_in_pair(is_first, [&west[y], &middle[y], &east[y]]);
                rows[y][x - 1].set_part(part, next);
            }
            (west, middle) = (middle, east);
        }
    }
}
