//! Any rule on 3×3, for a rule table and for the odd cells of Super: the digits around each cell that
//! may change are put together as bytes, and its next state is looked up.

use super::around::{Around, MIDDLE, Query};
use super::kernel::Kernel;
use super::layout::{Plane, WORD};
use crate::engine::costs;
use crate::model::Rect;
use crate::model::rule::{Transition, TruthTable};
use crate::store::block::{EACH_ROW as EACH_BYTE, ones};

/// A row of bytes has a group of eight before the tile's own, and one after.
const STRIDE: usize = 8 + WORD + 8;
/// The most cells that are looked up together.
const BATCH: usize = 256;

pub(super) struct CellByCell(pub Transition);

impl Kernel for CellByCell {
    fn step(&self, around: &Around, next: &mut [u64], _: &mut Vec<u32>) {
        let Some(older) = around.older else {
            next.fill(0);
            let mut near_any = [0; WORD];
            for digit in 0..around.layout.digits {
                let near = around.window(Query::ones(1 << digit)).any_among(TruthTable::FULL);
                near_any = std::array::from_fn(|y| near_any[y] | near[y]);
            }
            return step(around, &near_any, &self.0, next);
        };
        // A cell whose neighbourhood is as it was two generations ago does as it did then.
        next.copy_from_slice(&older[..next.len()]);
        let changes = around.window(Query::ones(1 << around.layout.digits));
        step(around, &changes.any_among(TruthTable::FULL), &self.0, next);
    }

    fn cost(&self) -> u64 {
        costs::TABLE_TILE
    }

    fn change_cost(&self, changes: &[u64], bounds: Rect) -> u64 {
        let rows = &changes[bounds.top as usize..=bounds.bottom as usize];
        let cells: u64 = rows.iter().map(|row| u64::from(row.count_ones())).sum();
        // Crowded changes share their neighbours, and no cell is looked up twice.
        (costs::TABLE_CHANGE * cells).min(costs::TABLE_CELL * bounds.grown(1).area() as u64)
    }
}

/// Writes the next states of `cells` over theirs in `next`.
pub(super) fn step(around: &Around, cells: &Plane, transition: &Transition, next: &mut [u64]) {
    if cells.iter().fold(0, |any, row| any | row) == 0 {
        return;
    }
    let grid = bytes_near(around, cells);
    let mut corners = [0; BATCH + WORD];
    let mut states = [0; BATCH + WORD];
    let mut top = 0;
    while top < WORD {
        let mut count = 0;
        let mut end = top;
        while end < WORD && count < BATCH {
            for x in ones(cells[end]) {
                corners[count] = (end * STRIDE + 7) as u16 + x as u16;
                count += 1;
            }
            end += 1;
        }
        let fours = &corners.as_chunks().0[..count.div_ceil(4)];
        transition.next_of_many(&grid, STRIDE, fours, states.as_chunks_mut().0);
        let mut found = states.iter();
        for y in (top..end).filter(|&y| cells[y] != 0) {
            let mut row = [0; WORD];
            for (x, &state) in ones(cells[y]).zip(&mut found) {
                row[x as usize] = state;
            }
            write_row(&row, cells[y], &mut next[y..]);
        }
        top = end;
    }
}

/// The states of the tile and the ring around it. Those that are not next to any of `cells` may be left 0.
fn bytes_near(around: &Around, cells: &Plane) -> [u8; STRIDE * (WORD + 2)] {
    let mut grid = [0; STRIDE * (WORD + 2)];
    let digits = around.layout.digits;
    for (line, row) in grid.chunks_exact_mut(STRIDE).enumerate() {
        let wanted =
            cells[line.saturating_sub(2)..WORD.min(line + 1)].iter().fold(0, |any, row| any | row);
        if wanted == 0 {
            continue;
        }
        let (tile, y) = match line {
            0 => (MIDDLE - 3, WORD - 1),
            1..=WORD => (MIDDLE, line - 1),
            _ => (MIDDLE + 3, 0),
        };
        let eight = |tile: usize, x: u32| {
            let words = around.tiles[tile][y..].iter().step_by(WORD).take(digits);
            let bytes =
                words.zip(0..).map(|(word, digit)| SPREAD[(word >> x) as usize & 0xFF] << digit);
            bytes.sum::<u64>().to_le_bytes()
        };
        let groups = row.as_chunks_mut::<8>().0;
        for x in groups_of(wanted | wanted << 1 | wanted >> 1) {
            groups[1 + x as usize / 8] = eight(tile, x);
        }
        if wanted & 1 != 0 {
            groups[0] = eight(tile - 1, 56);
        }
        if wanted >> (WORD - 1) != 0 {
            groups[9] = eight(tile + 1, 0);
        }
    }
    grid
}

/// Puts the `states` of the `cells` of a row in every 64th of `planes`.
#[inline]
fn write_row(states: &[u8; WORD], cells: u64, planes: &mut [u64]) {
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for word in planes.iter_mut().step_by(WORD) {
        *word &= !cells;
    }
    for x in groups_of(cells) {
        let bytes = u64::from_le_bytes(states.as_chunks().0[x as usize / 8]);
        for (word, digit) in planes.iter_mut().step_by(WORD).zip(0..) {
            *word |= (bytes >> digit & EACH_BYTE).wrapping_mul(GATHER) >> 56 << x;
        }
    }
}

/// The first bit of each byte of `bits` that is not 0.
#[inline]
fn groups_of(mut bits: u64) -> impl Iterator<Item = u32> {
    for shift in [4, 2, 1] {
        bits |= bits >> shift;
    }
    ones(bits & EACH_BYTE)
}

/// Each bit of a byte, in a byte of its own.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    table
};
