//! The cells that were given, and where they are unstable.

use std::sync::Arc;

use super::grid::Grid;
use super::table::{Table, is_stable};
use crate::model::{Cell, Cells, Error, Options, Rect, Result, TwoStateRule};
use crate::store::{Colony, Pattern};
use crate::universe::Universe;
use crate::util::text::grouped;

/// How far outside the drawing's bounding box a completion may go.
const MARGIN: i64 = 12;
/// The first step of a drawing cannot be paused, so it must be short.
const MAX_POPULATION: u128 = 1 << 22;
/// Nor can the making of a grid.
const MAX_GRID_CELLS: u128 = 1 << 20;
/// A generous allowance for a grid and its search.
const BYTES_PER_GRID_CELL: u128 = 64;

#[derive(Clone)]
pub(super) struct Drawing {
    rule: TwoStateRule,
    table: Arc<Table>,
    pub alive: Colony,
    dead: Colony,
    /// The cells that would change in one generation.
    pub unstable: Colony,
    /// Where cells may be added.
    pub arena: Rect,
    /// The most bytes that one search may take.
    pub max_memory: usize,
}

impl Drawing {
    pub fn new(alive: &Colony, dead: &Colony, rule: &TwoStateRule) -> Result<Self> {
        let Some(bounds) = alive.bounds() else {
            return Err(Error::Unsupported("there are no live cells to complete".into()));
        };
        if alive.population() > MAX_POPULATION {
            let limit = grouped(MAX_POPULATION);
            return Err(Error::TooLarge(format!("a drawing may have at most {limit} live cells")));
        }
        if let Some(cell) = alive.cells().find(|&cell| dead.contains(cell)) {
            return Err(Error::Unsupported(format!(
                "the cell {cell} cannot be both alive and dead"
            )));
        }
        let alive = alive.with_state(1);
        let pattern = Pattern { colony: alive.clone(), rule: (*rule).into(), ..Pattern::default() };
        let options = Options { threads: Some(1), ..Options::default() };
        let mut universe = Universe::with_options(&pattern, &options)?;
        universe.advance(1)?;
        Ok(Self {
            rule: *rule,
            table: Arc::new(Table::new(|cells| is_stable(rule, cells))),
            unstable: alive.toggled(&universe.colony()),
            alive,
            dead: dead.clone(),
            arena: bounds.grown(MARGIN).intersection(Rect::PLANE).unwrap_or(bounds),
            max_memory: options.max_memory,
        })
    }

    /// Refuses an area that is too large for a grid.
    pub fn check_room(&self, area: Rect) -> Result<()> {
        let seen = area.grown(1);
        if seen.area() > MAX_GRID_CELLS {
            return Err(Error::TooLarge(format!(
                "this drawing needs a search of more than {} cells at once to go further",
                grouped(MAX_GRID_CELLS)
            )));
        }
        if seen.area() * BYTES_PER_GRID_CELL > self.max_memory as u128 {
            return Err(Error::Memory { limit: self.max_memory });
        }
        Ok(())
    }

    /// A grid that knows the drawing, and that the cells outside the arena are dead.
    pub fn grid(&self, area: Rect) -> Result<Grid> {
        self.check_room(area)?;
        let seen = area.grown(1);
        let mut grid = Grid::new(self.table.clone(), area);
        self.alive.cells_in(seen).for_each(|cell| grid.fix(cell, true));
        let outside = seen.cells().filter(|&cell| !self.arena.contains(cell));
        self.dead.cells_in(seen).chain(outside).for_each(|cell| grid.fix(cell, false));
        Ok(grid)
    }

    /// The part of the arena within `distance` of `area`.
    pub fn window(&self, area: Rect, distance: i64) -> Rect {
        area.grown(distance).intersection(self.arena).unwrap_or(area)
    }

    /// Whether `colony` is a still life that agrees with the drawing. It is run wherever the drawing
    /// is unstable or has gained a cell, since the rest is known to be stable.
    pub fn is_completed_by(&self, colony: &Colony) -> bool {
        let around = |cell: Cell| Rect::of_cell(cell).grown(1).cells();
        let added = colony.difference(&self.alive);
        let doubtful: Cells = added.cells().flat_map(around).chain(self.unstable.cells()).collect();
        let mut cells: Cells = doubtful.iter().flat_map(around).collect();
        cells.retain(|cell| colony.contains(cell));
        let next = cells.successor(&self.rule.phases()[0], None);
        self.alive.difference(colony).is_empty()
            && !added.cells().any(|cell| self.dead.contains(cell))
            && doubtful.iter().all(|cell| next.contains(cell) == colony.contains(cell))
    }
}
