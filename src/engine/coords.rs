//! Whittaker's engine: it stores the coordinates of the live cells, and nothing else.
//!
//! Hashing nine neighbours a cell is what makes the textbook version slow. So a run sorts the set
//! once, steps it as [`SortedRows`], and hashes the result once.

use super::{Halt, Run, Setup, Stepper};
use crate::kernel::sorted_rows::SortedRows;
use crate::model::{Cell, Cells, Rect};
use crate::store::Colony;

pub(super) struct Coords {
    cells: Cells,
    /// Empty between runs.
    rows: SortedRows,
    memory: usize,
}

/// The most that a colony takes at one time: three lists of words while it is stepped, or else
/// the set beside a word for each cell while it is sorted.
fn memory_for(words: usize, population: u128) -> u128 {
    let sorting = Cells::memory_for(population)
        .saturating_add(population.saturating_mul(SortedRows::SIZE as u128));
    sorting.max((4 * words * SortedRows::SIZE) as u128)
}

impl Coords {
    pub fn empty(setup: &Setup) -> Self {
        Self { cells: Cells::new(), rows: setup.sorted_rows(), memory: setup.memory }
    }

    pub fn load(colony: &Colony, setup: &Setup, limit: usize) -> Result<Self, Halt> {
        if memory_for(0, colony.population()) > limit as u128 {
            return Err(Halt::OutOfMemory);
        }
        let mut cells = Cells::with_capacity(colony.population() as usize);
        cells.extend(colony.cells());
        Ok(Self { cells, ..Self::empty(setup) })
    }

    fn step_rows(&mut self, run: &mut Run) -> Result<(), Halt> {
        let fits = |words, population| memory_for(words, population as u128) <= self.memory as u128;
        while run.remaining() > 0 {
            if self.rows.len() == 0 {
                run.advanced(run.remaining());
            } else if self.rows.step_within(run.phase(), &fits) {
                run.advanced(1);
                run.worked(100 + 20 * self.rows.len() as u64)?;
            } else {
                return Err(Halt::OutOfMemory);
            }
        }
        Ok(())
    }
}

impl Stepper for Coords {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        self.rows.load(std::mem::take(&mut self.cells).iter());
        let result = self.step_rows(run);
        self.rows.trim();
        let (population, cells) = self.rows.unload();
        self.cells = Cells::with_capacity(population);
        self.cells.extend(cells);
        result
    }

    fn set(&mut self, cell: Cell, alive: bool) {
        self.cells.set(cell, alive);
    }

    fn snapshot(&self) -> Colony {
        Colony::from(&self.cells)
    }

    fn population(&self) -> u128 {
        self.cells.len() as u128
    }

    fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }
}
