//! A parent that is built, and then made smaller, one patch at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::goal::Goal;
use super::solver::{Problem, Solver};
use crate::model::{Cell, Cells, Rect, Result};
use crate::store::Colony;

/// Cells of a draft to find anew, while all the others stay as they are.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub area: Rect,
    /// How far from a live cell of the child a new cell may be.
    pub margin: i64,
    /// The missing cells in here must be made.
    pub core: Rect,
}

/// Cells that become the child, except that some of the child's live cells may be missing.
pub(super) struct Draft {
    goal: Arc<Goal>,
    cells: Cells,
    missing: BTreeSet<Cell>,
    /// The parents that have been given. The draft holds none of them whole, or it would be the
    /// same parent with a spark beside it.
    earlier: Vec<Colony>,
    /// The bytes that are left for a solver.
    spare_memory: usize,
}

impl Draft {
    /// What the draft and its copies take for each cell of the child.
    const BYTES_PER_CELL: usize = 192;

    pub fn new(goal: Arc<Goal>, max_memory: usize) -> Self {
        let spare_memory =
            max_memory.saturating_sub(goal.child.population() as usize * Self::BYTES_PER_CELL);
        let missing = goal.child.cells().collect();
        Self { goal, cells: Cells::new(), missing, earlier: Vec::new(), spare_memory }
    }

    /// Makes the draft a `parent` that was found in another way.
    pub fn set(&mut self, parent: &Colony) {
        self.cells = parent.into();
        self.missing.clear();
    }

    /// The draft, which must now be a whole parent. It will not be given again.
    pub fn give(&mut self) -> Colony {
        let parent = Colony::from(&self.cells);
        self.spare_memory =
            self.spare_memory.saturating_sub(parent.memory() + 2 * size_of::<Colony>());
        self.earlier.push(parent.clone());
        parent
    }

    pub fn given_count(&self) -> usize {
        self.earlier.len()
    }

    pub fn spare_memory(&self) -> usize {
        self.spare_memory
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The first missing cell in reading order.
    pub fn first_missing(&self) -> Option<Cell> {
        self.missing.first().copied()
    }

    /// The bounds of the missing cells in `area`.
    pub fn missing_in(&self, area: Rect) -> Option<Rect> {
        Rect::around(self.goal.child.cells_in(area).filter(|cell| self.missing.contains(cell)))
    }

    /// How many of a `solver`'s free cells are alive in the draft.
    pub fn population_of(&self, solver: &Solver) -> usize {
        solver.free.iter().filter(|(cell, _)| self.cells.contains(*cell)).count()
    }

    pub fn solver(&self, patch: Patch) -> Result<Solver> {
        let child = &self.goal.child;
        let is_near_child =
            |cell| child.cells_in(Rect::of_cell(cell).grown(patch.margin)).next().is_some();
        let is_free =
            |cell| patch.area.contains(cell) && (self.cells.contains(cell) || is_near_child(cell));
        let can_wait = |cell| !patch.core.contains(cell) && self.missing.contains(&cell);
        let problem = Problem {
            area: patch.area.grown(self.goal.reach()),
            generations: self.goal.generations,
            parent: &|cell| (!is_free(cell)).then(|| self.cells.contains(cell)),
            child: &|cell| (!can_wait(cell)).then(|| child.contains(cell)),
        };
        let mut solver = Solver::new(&problem, &self.goal.verdicts, 0, self.spare_memory)?;
        for parent in &self.earlier {
            if parent.cells().all(|cell| self.cells.contains(cell) || is_free(cell)) {
                let alive = solver.free.iter().filter(|(cell, _)| parent.contains(*cell));
                solver.search.require(alive.map(|&(_, alive)| !alive));
            }
        }
        Ok(solver)
    }

    /// Takes the solution that `solver` has found for `patch`.
    pub fn mend(&mut self, patch: Patch, solver: &Solver) {
        for &(cell, _) in &solver.free {
            self.cells.set(cell, false);
        }
        self.cells.extend(solver.live_cells());
        for cell in self.goal.child.cells_in(patch.core) {
            self.missing.remove(&cell);
        }
    }
}
