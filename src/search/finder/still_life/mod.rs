//! All the strict still lifes of a size.

mod growth;
mod islands;
mod roots;

use std::sync::Arc;

use self::growth::{Growth, Share};
use self::islands::Neighbourhoods;
use self::roots::Roots;
use super::found::Found;
use super::space::{Space, Task};
use crate::model::{Cells, Error, Result, TwoStateRule};
use crate::store::Colony;

const MAX_CELLS: u32 = 40;

/// Asks for the still lifes that cannot be split into stable parts.
///
/// Cells that are neighbours under the rule are never split, so two boats that touch are one strict
/// still life. Each result has the top left corner of its bounding box at (0, 0).
#[derive(Clone, Debug, Default)]
pub struct StillLifes {
    /// Their population, from 1 to 40.
    pub cells: u32,
}

impl StillLifes {
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        let cells = self.cells;
        if !(1..=MAX_CELLS).contains(&cells) {
            let problem =
                format!("can list still lifes of 1 to {MAX_CELLS} cells, but not of {cells}");
            return Err(Error::Unsupported(problem));
        }
        let roots = Arc::new(Roots::new(rule, cells));
        Ok(Arc::new(StrictStillLifes { rule: *rule, roots, population: cells as usize }))
    }
}

/// A task is one share of the still lifes that have one root.
struct StrictStillLifes {
    rule: TwoStateRule,
    roots: Arc<Roots>,
    population: usize,
}

impl StrictStillLifes {
    /// The shares of each root. They grow more slowly than the work, since each repeats a little of it.
    fn shares(&self) -> u64 {
        1 << (self.population.saturating_sub(14) / 2)
    }
}

impl Space for StrictStillLifes {
    fn tasks(&self) -> u64 {
        self.roots.roots.len() as u64 * self.shares()
    }

    fn start(&self, task: u64, _max_memory: usize) -> Result<Box<dyn Task>> {
        // Each round of tasks has every root, so early results and the share covered are typical of
        // the whole. The rounds are staggered, so that no part of a search always gets the same roots.
        let roots = self.roots.roots.len() as u64;
        let (round, rank) = (task / roots, ((task + task / roots) % roots) as usize);
        let share = Share { index: round, count: self.shares(), depth: self.population / 2 };
        Ok(Box::new(Growth::new(self.rule, self.roots.clone(), rank, self.population, share)))
    }

    fn verify(&self, found: &Found) -> bool {
        let cells = Cells::from(&found.colony);
        let mut next = cells.clone();
        cells.len() == self.population
            && next.step_under(&self.rule, None, 0).is_ok()
            && next == cells
            && Neighbourhoods::new(&Vec::from_iter(&cells), self.roots.seen).is_strict(&self.rule)
    }

    /// Each still life is given only once, so its key need not allow for other orientations.
    fn key(&self, found: &Found) -> Colony {
        found.colony.clone()
    }
}
