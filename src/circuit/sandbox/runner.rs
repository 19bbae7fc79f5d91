//! Steps a [`Bitboard`] under any two-state rule without B0.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x4};

use super::bitboard::{Bitboard, INSIDE, span};
use crate::kernel::circuit::{Circuit, TripleAxis};
use crate::kernel::dispatch::with_logic;
use crate::kernel::logic::Logic;
use crate::model::rule::TruthTable;
use crate::model::{Symmetry, TwoStateRule, Vectors};

/// What a step costs beyond its words, in words.
const OVERHEAD: u64 = 16;

/// A rule, with the room that a step needs. Each thread takes a clone.
#[derive(Clone)]
pub(crate) struct Runner {
    circuit: Arc<Circuit>,
    level: Level,
    /// For neighbourhoods in reading order from the low bit.
    table: TruthTable,
    next: Bitboard,
    input: Vec<u64>,
    /// The words stepped so far. Unlike time, it gives the same limits on every machine.
    pub work: u64,
}

impl Runner {
    pub fn new(rule: &TwoStateRule) -> Self {
        debug_assert!(!rule.has_b0());
        Self {
            circuit: Arc::new(Circuit::compile(rule, TripleAxis::Columns)),
            level: Vectors::default().level(),
            table: rule.phases()[0].turned(Symmetry::HalfTurn),
            next: Bitboard::default(),
            input: Vec::new(),
            work: 0,
        }
    }

    /// The turns and mirrors of the square that keep the rule. The identity is first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::ALL.into_iter().filter(|&turn| self.table.turned(turn) == self.table).collect()
    }

    /// Whether two neighbourhoods of one cell act otherwise together than they do apart.
    #[inline]
    pub(super) fn interfere(&self, a: u16, b: u16) -> bool {
        let lives = |cells: u16| self.table.get(usize::from(cells) & TruthTable::FULL);
        lives(a | b) != (lives(a) | lives(b))
    }

    pub fn step(&mut self, board: &mut Bitboard) {
        self.work += board.words() as u64 + OVERHEAD;
        let Self { circuit, level, next, input, .. } = self;
        with_logic!(*level, &**circuit, |simd, logic| step(simd, &logic[0], board, next, input));
        std::mem::swap(board, next);
    }

    pub fn after(&mut self, board: &Bitboard, generations: u32) -> Bitboard {
        let mut later = board.clone();
        (0..generations).for_each(|_| self.step(&mut later));
        later
    }
}

#[inline(always)]
fn step<S: Simd>(
    simd: S,
    logic: &impl Logic,
    board: &Bitboard,
    next: &mut Bitboard,
    input: &mut Vec<u64>,
) {
    next.clear();
    let reaches_west = |columns: u64| columns & 1 << 1 != 0;
    let reaches_east = |columns: u64| columns & 1 << 62 != 0;
    let mut first_undone = i64::MIN;
    for (place, strip) in board.strips.iter().enumerate() {
        let around = &board.strips[place.saturating_sub(1)..board.strips.len().min(place + 3)];
        let find = |index| around.iter().find(|strip| strip.index == index);
        let first = first_undone.max(strip.index - i64::from(reaches_west(strip.columns)));
        first_undone = first_undone.max(strip.index + 1 + i64::from(reaches_east(strip.columns)));
        for index in first..first_undone {
            let west = find(index - 1).filter(|strip| reaches_east(strip.columns));
            let east = find(index + 1).filter(|strip| reaches_west(strip.columns));
            let here = find(index);
            let (top, end) = span([west, here, east]);
            // The next generation may be a row taller at each end, and needs a row beyond that.
            let height = ((end - top) as usize + 2).next_multiple_of(4);
            input.clear();
            input.resize(height + 2, 0);
            board.lay(here, input, top - 2, |_, row| row);
            board.lay(west, input, top - 2, |row, west| row | west >> 62);
            board.lay(east, input, top - 2, |row, east| row | east >> 1 << 63);
            next.add_strip(
                index,
                top - 1,
                height,
                #[inline(always)]
                |rows| {
                    for (four, six) in rows.chunks_exact_mut(4).zip(input.windows(6).step_by(4)) {
                        let above = u64x4::from_slice(simd, &six[..4]);
                        let here = u64x4::from_slice(simd, &six[1..5]);
                        let below = u64x4::from_slice(simd, &six[2..]);
                        (logic.next_rows(above, here, below) & INSIDE).store_slice(four);
                    }
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Cell, Cells};

    #[test]
    fn it_steps_as_cells_does_under_every_kind_of_rule() {
        let lopsided =
            format!("MAP{}A", &"ARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA3".repeat(2)[..85]);
        for name in ["B3/S23", "B36/S125", "B2-a/S12", "B2/S34H", "B13/S012V", &lopsided] {
            let rule: TwoStateRule = name.parse().unwrap();
            // Patches on both sides of the strips' edges, with an empty strip between them.
            let patch =
                |left: i64| (0..120).map(move |at| Cell::new(left + at % 12, left + at / 12));
            let is_alive =
                |cell: &Cell| (cell.x * cell.x * 7 + cell.y * 13 + cell.x * cell.y) % 5 < 2;
            let mut cells: Cells =
                [-40, 20, 32, 160].into_iter().flat_map(patch).filter(is_alive).collect();
            let mut board: Bitboard = cells.iter().collect();
            let mut runner = Runner::new(&rule);
            for _ in 0..24 {
                runner.step(&mut board);
                cells.step_under(&rule, None, 0).unwrap();
                assert_eq!(board, cells.iter().collect(), "{name}");
                assert_eq!(
                    (board.bounds(), board.population()),
                    (cells.bounds(), cells.len() as u32)
                );
            }
            let around = cells.iter().flat_map(Cell::neighbours).chain(cells.iter());
            assert_eq!(board.grown(), around.collect());
        }
    }
}
