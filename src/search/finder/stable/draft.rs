//! A drawing with the cells that have been added to it so far.
//!
//! A draft is changed a *window* at a time. The added cells in the window are taken out, and a
//! search finds others that fit all that lies outside. So the size of the drawing does not matter.

use std::collections::BTreeSet;

use super::budget::Budget;
use super::drawing::Drawing;
use super::grid::Grid;
use super::search::Search;
use crate::model::components::clusters;
use crate::model::{Cell, Rect, Result};
use crate::store::Colony;

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub drawing: &'a Drawing,
    pub added: BTreeSet<Cell>,
}

impl<'a> Draft<'a> {
    pub fn new(drawing: &'a Drawing, added: impl IntoIterator<Item = Cell>) -> Self {
        Self { drawing, added: added.into_iter().collect() }
    }

    pub fn colony(&self) -> Colony {
        self.drawing.alive.union(&self.added.iter().copied().collect())
    }

    pub fn added_in(&self, window: Rect) -> impl Iterator<Item = Cell> {
        let row = move |y| self.added.range(Cell::new(window.left, y)..=Cell::new(window.right, y));
        (window.top..=window.bottom).flat_map(row).copied()
    }

    /// A grid on which the cells of `window` are unknown again, but for those of the drawing.
    pub fn reopened(&self, window: Rect) -> Result<Grid> {
        self.grid(window, |cell| window.contains(cell))
    }

    /// Makes `cells` the only added cells in `window`.
    pub fn replace(&mut self, window: Rect, cells: &[Cell]) {
        for cell in Vec::from_iter(self.added_in(window)) {
            self.added.remove(&cell);
        }
        self.added.extend(cells);
    }

    /// Takes out added cells until there are none that a stable draft can do without. A cluster
    /// that is too large for a grid is left as it is.
    pub async fn trim(&mut self) -> Result<()> {
        // Cells that are further apart than this share no neighbourhood.
        for cluster in clusters(self.added.iter().copied().collect(), 2, &|_| true)? {
            let has_room = |window: &Rect| self.drawing.check_room(window.grown(1)).is_ok();
            let Some(window) = Rect::around(cluster.iter().copied()).filter(has_room) else {
                continue;
            };
            let grid = self.grid(window, |cell| cluster.binary_search(&cell).is_ok())?;
            let search = Search::new(grid, cluster.len() - 1);
            if let Some(needed) = Budget::UNLIMITED.smallest(search).await {
                cluster.iter().for_each(|cell| _ = self.added.remove(cell));
                self.added.extend(needed);
            }
        }
        Ok(())
    }

    /// A grid that knows every cell but the free ones, which are all in `window`.
    fn grid(&self, window: Rect, is_free: impl Fn(Cell) -> bool) -> Result<Grid> {
        let mut grid = self.drawing.grid(window.grown(1))?;
        let seen = window.grown(2);
        self.added_in(seen).filter(|&cell| !is_free(cell)).for_each(|cell| grid.fix(cell, true));
        seen.cells().filter(|&cell| !is_free(cell)).for_each(|cell| grid.fix(cell, false));
        Ok(grid)
    }
}
