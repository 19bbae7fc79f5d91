//! Finds the life that lies outside an area, and in which direction.

use coordlife::{Cell, Colony, Raster, Rect};

use crate::explorer::shared::thumbnail::lit;
use crate::explorer::tab::navigation::{Spot, View};

/// The squares across each of the nested pictures in which far life is looked for.
const SURVEY: usize = 128;
/// Each of those pictures is two to this power times as wide as the one before.
const SURVEY_GROWTH: u32 = 3;

/// A square that has life.
pub struct Outlier {
    pub square: Rect,
    pub bearing: Bearing,
    /// About how many cells it has.
    pub population: f64,
}

/// A position relative to an area: its middle is at 0, and its sides are at -1 and 1.
#[derive(Clone, Copy)]
pub struct Bearing {
    x: f64,
    y: f64,
}

impl Bearing {
    /// Of the point that is `past` the top-left corner of `cell`.
    pub fn of(cell: Cell, past: f64, area: Rect) -> Self {
        let along = |value: i64, first: i64, size: u64| {
            ((i128::from(value) - i128::from(first)) as f64 + past) / size as f64 * 2.0 - 1.0
        };
        Self {
            x: along(cell.x, area.left, area.width()),
            y: along(cell.y, area.top, area.height()),
        }
    }

    pub fn distance(self) -> f64 {
        self.x.abs().max(self.y.abs())
    }

    /// The place in the same direction at another distance, counted from 0 to 1 across the area.
    pub fn at(self, distance: f64) -> Spot {
        let along =
            |value: f64| (value / self.distance().max(f64::MIN_POSITIVE) * distance + 1.0) / 2.0;
        Spot { x: along(self.x), y: along(self.y) }
    }
}

/// Visits the squares outside `area` that have live cells. It looks at rasters of ever larger
/// squares, so it costs about as much as a few frames, however far away the cells are.
pub fn outliers(colony: &Colony, area: Rect, mut visit: impl FnMut(Outlier)) {
    let Some(bounds) = colony.bounds() else { return };
    let mut seen = area;
    let mut scale = (area.longer_side().ilog2() + SURVEY_GROWTH).saturating_sub(SURVEY.ilog2());
    while !seen.encloses(bounds) {
        scale = scale.min(Raster::MAX_SCALE);
        let view = View::around(area.centre(), scale, SURVEY);
        for (at, density) in lit(&view.raster(colony)) {
            let square = view.cells_of((at.x, at.y));
            if seen.intersection(square).is_none() {
                let bearing = Bearing::of(square.top_left(), square.width() as f64 / 2.0, area);
                // In a large square the least density may stand for a single cell.
                let share = f64::from(density - 1) / f64::from(Raster::FULL);
                visit(Outlier { square, bearing, population: 1.0 + share * square.area() as f64 });
            }
        }
        // The next squares are larger, and those that straddle this picture's rim must count.
        seen = view.area();
        scale += SURVEY_GROWTH;
        if !seen.encloses(bounds) {
            seen = seen.grown(-(1i64 << scale.min(60)));
        }
    }
}
