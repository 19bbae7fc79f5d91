//! What a parent must do, in the form that every way of finding one shares.

use std::sync::Arc;

use super::solver::{Answer, Problem, Solver, Verdicts};
use crate::model::{Cell, Cells, Error, Rect, Result, TwoStateRule};
use crate::store::Colony;

/// Where a parent may lie, and where its child is judged.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub parent: Rect,
    pub child: Rect,
}

pub(super) struct Goal {
    pub child: Colony,
    /// The child's box.
    pub area: Rect,
    pub generations: u32,
    pub rule: TwoStateRule,
    pub verdicts: Arc<Verdicts>,
}

impl Goal {
    /// How far a cell of the parent can act.
    pub fn reach(&self) -> i64 {
        self.generations.into()
    }

    /// The parent lies within `margin` of the box, and leaves nothing but the child.
    pub fn within(&self, margin: i64) -> Scope {
        let parent = self.area.grown(margin);
        Scope { parent, child: parent.grown(self.reach()) }
    }

    /// The parent may be anything, and is judged only in `area`.
    pub fn only_in(&self, area: Rect) -> Scope {
        Scope { parent: area.grown(self.reach()), child: area }
    }

    pub fn solver(&self, scope: Scope, seed: u64, max_memory: usize) -> Result<Solver> {
        let problem = Problem {
            area: scope.child,
            generations: self.generations,
            parent: &|cell| (!scope.parent.contains(cell)).then_some(false),
            child: &|cell: Cell| Some(self.child.contains(cell)),
        };
        Solver::new(&problem, &self.verdicts, seed, max_memory)
    }

    /// What `parent` becomes, by the plain step of [`Cells`].
    pub fn child_of(&self, parent: &Colony) -> Result<Colony> {
        let mut cells = Cells::from(parent);
        for _ in 0..self.generations {
            cells.step_under(&self.rule, None, 0)?;
        }
        Ok(Colony::from(&cells))
    }
}

/// A moment's work by `solver`, which fails if its clauses have outgrown the memory.
pub(super) fn work(solver: &mut Solver, max_memory: usize) -> Result<Answer> {
    if solver.search.is_full() {
        return Err(Error::Memory { limit: max_memory });
    }
    Ok(solver.search.work())
}
