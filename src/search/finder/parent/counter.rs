//! Bounds the population of a parent, with clauses that count its cells.

use super::solver::{Literal, Solver};
use crate::model::{Cell, Rect};

/// Item `n` holds if more than `n` of a solver's free cells are alive.
pub(super) struct Counter(Vec<Literal>);

impl Counter {
    /// Allows at most `most` of the free cells to be alive.
    pub fn at_most(most: usize, solver: &mut Solver) -> Self {
        let counter = Self(count(&mut solver.free.clone(), most + 1, solver));
        counter.lower_to(most, solver);
        counter
    }

    pub fn lower_to(&self, most: usize, solver: &mut Solver) {
        if let Some(&more) = self.0.get(most) {
            solver.search.require([!more]);
        }
    }
}

/// Counts `cells` up to `limit`, as the sum of two halves. Each half is compact, so that the solver
/// can learn how many cells a region needs.
fn count(cells: &mut [(Cell, Literal)], limit: usize, solver: &mut Solver) -> Vec<Literal> {
    let bounds = Rect::around(cells.iter().map(|&(cell, _)| cell));
    let Some(bounds) = bounds.filter(|_| cells.len() > 1 && !solver.search.is_full()) else {
        return cells.iter().take(1).map(|&(_, alive)| alive).collect();
    };
    let is_wide = bounds.width() > bounds.height();
    tiny_sort::stable::sort_by_key(cells, |(cell, _)| {
        if is_wide { (cell.x, cell.y) } else { (cell.y, cell.x) }
    });
    let (one, other) = cells.split_at_mut(cells.len() / 2);
    let (one, other) = (count(one, limit, solver), count(other, limit, solver));
    let length = limit.min(one.len() + other.len());
    let sum: Vec<Literal> = (0..length).map(|_| solver.search.add_variable()).collect();
    let fewer_than = |half: &[Literal], count: usize| Some(!half[count.checked_sub(1)?]);
    for a in 0..=one.len() {
        for b in usize::from(a == 0)..=other.len().min(length - a) {
            let clause = [fewer_than(&one, a), fewer_than(&other, b), Some(sum[a + b - 1])];
            solver.search.require(clause.into_iter().flatten());
        }
    }
    sum
}
