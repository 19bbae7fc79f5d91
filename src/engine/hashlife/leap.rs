//! Gosper's recursion: the middle of a square, a power of two of generations later.

use fearless_simd::Level;

use super::kernel;
use super::memo::{Key, Memo};
use crate::engine::logic::{Circuit, with_logic};
use crate::engine::{Halt, Run};
use crate::tree::{Forest, Grid, Id, Leaf, NOTHING, Quarters};

/// Marks the key of a single generation that starts from an odd one, under an alternating rule.
/// Longer leaps always start from an even one.
const FROM_ODD: u8 = 0x80;

/// One leap of 2^`power` generations.
pub(super) struct Leap<'a, 'r> {
    pub forest: &'a mut Forest,
    pub memo: &'a mut Memo,
    pub circuit: &'a Circuit,
    pub vectors: Level,
    pub power: u32,
    pub phase: usize,
    /// The bytes that the forest and the memo may take together.
    pub memory: usize,
    pub run: &'a mut Run<'r>,
}

impl Leap<'_, '_> {
    /// The middle of a square of `level`, after the leap or after 2^(level − 2) generations,
    /// whichever is less. Nothing from outside the square can reach the middle sooner.
    pub fn middle(&mut self, square: Quarters, level: u32) -> Result<Id, Halt> {
        Ok(self.middles::<2, 1>(Grid([[square[0], square[1]], [square[2], square[3]]]), level)?.0
            [0][0])
    }

    /// The [`middle`](Self::middle) of each two-by-two group in `grid`. All are asked for before
    /// any is waited on, so their cache misses overlap.
    #[inline(always)]
    fn middles<const M: usize, const N: usize>(
        &mut self,
        grid: Grid<M>,
        level: u32,
    ) -> Result<Grid<N>, Halt> {
        let leap = self.power.min(level - 2) as u8 | if self.phase == 1 { FROM_ODD } else { 0 };
        let mut keys = [[Key::new(NOTHING, 0); N]; N];
        for (row, keys) in keys.iter_mut().enumerate() {
            for (column, key) in keys.iter_mut().enumerate() {
                *key = Key::new(grid.group(column, row), leap);
                self.memo.prefetch(key);
            }
        }
        let mut middles = [[Id::EMPTY; N]; N];
        for (key, middle) in keys.as_flattened().iter().zip(middles.as_flattened_mut()) {
            if key.square != NOTHING {
                *middle = match self.memo.get(key) {
                    Some(known) => known,
                    None => self.work_out(key, level)?,
                };
            }
        }
        Ok(Grid(middles))
    }

    #[inline(never)]
    fn work_out(&mut self, key: &Key, level: u32) -> Result<Id, Halt> {
        let middle = if level == Leaf::LEVEL + 1 {
            self.step_leaves(key.square)
        } else {
            let nine = self.middles::<4, 3>(self.forest.sixteenths(key.square), level - 1)?;
            let quarters = if self.power >= level - 2 {
                bytemuck::cast(self.middles::<3, 2>(nine, level - 1)?.0)
            } else {
                std::array::from_fn(|i| self.unchanged_middle(nine.group(i % 2, i / 2), level - 1))
            };
            self.forest.join(quarters)
        };
        let growth = if self.memo.is_full() { 2 * self.memo.memory() } else { 0 };
        let room = self.memory.saturating_sub(self.memo.memory() + growth);
        self.forest.check(room).map_err(|_| Halt::OutOfMemory)?;
        if growth > 0 {
            self.memo.grow();
        }
        self.memo.insert(key, middle);
        self.run.worked(300)?;
        Ok(middle)
    }

    fn step_leaves(&mut self, square: Quarters) -> Id {
        let leaves = square.map(|id| self.forest.leaf(id));
        let (phase, generations) = (self.phase, 1 << self.power.min(4));
        let middle = with_logic!(self.vectors, self.circuit, |simd, logic| {
            kernel::step(simd, logic, phase, generations, leaves)
        });
        self.forest.plant(&middle)
    }

    fn unchanged_middle(&mut self, square: Quarters, level: u32) -> Id {
        if square == NOTHING {
            Id::EMPTY
        } else if level == Leaf::LEVEL + 1 {
            self.forest.plant(&Leaf::window(square.map(|id| self.forest.leaf(id)), 16, 16))
        } else {
            self.forest.join(self.forest.sixteenths(square).group(1, 1))
        }
    }
}
