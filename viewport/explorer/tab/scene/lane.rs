//! The lane of a spaceship: the band of cells that it passes over.

use anyhow::Result;
use coordlife::analysis::Search;
use coordlife::{Cell, Pattern, Rect, Universe};

use crate::explorer::tab::navigation::{Region, Sheet};
use crate::explorer::tab::study::as_one_ship;

/// Only a ship of up to so many cells has its lane shown.
const MAX_SHIP: u128 = 5000;

#[derive(Clone, Copy, Debug)]
pub struct Lane {
    heading: Cell,
    /// The least and the greatest [`Lane::across`] of the ship's cells, in any phase.
    sides: (i128, i128),
}

impl Lane {
    /// There is none unless all of `pattern` is one ship.
    pub fn of(pattern: &Pattern, search: &Search) -> Result<Option<Self>> {
        if pattern.colony.population() > MAX_SHIP {
            return Ok(None);
        }
        let Some(ship) = as_one_ship(pattern, search, &|_| true)? else { return Ok(None) };
        let mut lane = Self { heading: Cell::new(ship.dx, ship.dy), sides: (i128::MAX, i128::MIN) };
        let mut universe = Universe::with_options(pattern, &search.options)?;
        for _ in 0..ship.period {
            for cell in universe.colony().cells() {
                let across = lane.across(cell);
                lane.sides = (lane.sides.0.min(across), lane.sides.1.max(across));
            }
            universe.advance(1)?;
        }
        Ok(Some(lane))
    }

    /// A number that is the same all along the ship's heading.
    fn across(&self, cell: Cell) -> i128 {
        i128::from(cell.x) * i128::from(self.heading.y)
            - i128::from(cell.y) * i128::from(self.heading.x)
    }

    fn cells_in(&self, row: Rect) -> Option<Rect> {
        let at_zero = self.across(Cell::new(0, row.top));
        let (low, high) = (self.sides.0 - at_zero, self.sides.1 - at_zero);
        let (low, high, rate) = match i128::from(self.heading.y) {
            0 => return (low <= 0 && 0 <= high).then_some(row),
            rate @ 1.. => (low, high, rate),
            rate => (-high, -low, -rate),
        };
        let column = |x: i128| x.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        row.intersection(Rect {
            left: column((low + rate - 1).div_euclid(rate)),
            right: column(high.div_euclid(rate)),
            ..row
        })
    }

    pub fn region(&self, sheet: &Sheet) -> Region {
        let view = sheet.squares;
        let row = |y: i64| view.cells_of((0, y)).union(view.cells_of((view.columns as i64 - 1, y)));
        let parts = (0..view.rows as i64).filter_map(|y| self.cells_in(row(y)));
        Region(parts.flat_map(|part| sheet.region(part).0).collect())
    }
}
