//! The map of the whole colony.

use coordlife::analysis::main_bounds;
use coordlife::{Cell, Colony, Raster, Rect};

use super::survey::{Bearing, outliers};
use crate::explorer::tab::navigation::{Spot, View};
use crate::text::grouped;

/// The furthest cells are drawn this far from the map's middle. The map's edge is at 1.
const MAX_RADIUS: f64 = 0.96;
/// Cells are drawn at `MAX_RADIUS` only if they are this many times as far as the bulk's edge.
const MIN_FURTHEST: f64 = 1.25;

/// A square map of the whole colony. The bulk of it is drawn to scale in the middle, and whatever is
/// far away is in the margin, at the logarithm of its distance.
pub struct Overview {
    /// The part that is to scale. It covers [`Self::INNER`] of the map each way.
    pub bulk: Raster,
    inner: View,
    /// Each far square that has life, and its cells.
    pub outliers: Vec<(Spot, Rect)>,
    /// The top-left and the bottom-right corner of the view.
    pub view: [Spot; 2],
    /// The size of the part that is to scale.
    pub caption: String,
}

impl Overview {
    pub const INNER: f64 = 0.8;
    pub const SIDE: usize = 128;

    pub(super) fn new(colony: &Colony, view: &View) -> Self {
        let bulk = main_bounds(colony).unwrap_or(view.area());
        let side = bulk.longer_side();
        let scale = (side + side / 16).div_ceil(Self::SIDE as u64).next_power_of_two().ilog2();
        let inner = View::around(bulk.centre(), scale, Self::SIDE);
        let area = inner.area();
        let shown = view.area();
        let corners = [
            Bearing::of(shown.top_left(), 0.0, area),
            Bearing::of(shown.bottom_right(), 1.0, area),
        ];
        let mut far = Vec::new();
        outliers(colony, area, |outlier| far.push(outlier));
        let furthest = far
            .iter()
            .map(|outlier| outlier.bearing)
            .chain(corners)
            .map(Bearing::distance)
            .fold(MIN_FURTHEST, f64::max);
        let place = |bearing: Bearing| match bearing.distance() {
            distance @ ..=1.0 => bearing.at(distance * Self::INNER),
            distance => {
                bearing.at(Self::INNER + (MAX_RADIUS - Self::INNER) * distance.log(furthest))
            }
        };
        Self {
            bulk: inner.raster(colony),
            inner,
            outliers: far.iter().map(|outlier| (place(outlier.bearing), outlier.square)).collect(),
            view: corners.map(place),
            caption: match area.width() {
                width @ ..1_000_000 => format!("{} cells wide", grouped(width)),
                width => format!("2^{} cells wide", width.ilog2()),
            },
        }
    }

    /// The cell that a click at `spot` means. In the margin, that is the nearest life that is shown.
    pub fn cell_at(&self, spot: Spot, colony: &Colony) -> Cell {
        let inward = |part: f64| 0.5 + (part - 0.5) / Self::INNER;
        let inner = Spot { x: inward(spot.x), y: inward(spot.y) };
        let distance = |(at, _): &&(Spot, Rect)| (at.x - spot.x).hypot(at.y - spot.y);
        match self.outliers.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(&(_, square)) if !inner.is_in_view() => {
                colony.cells_in(square).next().unwrap_or(square.centre())
            }
            _ => self.inner.cells_at(inner.clamped()).centre(),
        }
    }
}
