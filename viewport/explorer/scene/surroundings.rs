//! What takes a search of the whole colony to draw: the marks on the rim, the overview map, and
//! which objects of a tour are in view.

use std::collections::BTreeMap;
use std::sync::Arc;

use coordlife::analysis::heart;
use coordlife::{Cell, Colony, Raster, Rect};

use crate::explorer::document::Version;
use crate::explorer::navigation::{Course, Direction, Spot, View};
use crate::text::grouped;

/// The places for a mark on each side of the view.
const PLACES: usize = 24;
/// The squares across each of the nested pictures in which far life is looked for.
const SURVEY: usize = 128;
/// Each of those pictures is two to this power times as wide as the one before.
const SURVEY_GROWTH: u32 = 3;
/// The most objects of a tour that are outlined at once.
const MOST_OUTLINES: usize = 2000;

#[derive(Default)]
pub struct Surroundings {
    pub marks: Vec<Mark>,
    pub overview: Option<Arc<Overview>>,
    pub toured: Vec<(Course, Rect)>,
}

/// All that goes into the surroundings.
#[derive(Clone)]
pub struct SurroundingsSource {
    pub view: View,
    pub version: Version,
    pub colony: Colony,
    pub tour: Option<Arc<[(Course, Rect)]>>,
    pub has_overview: bool,
}

impl SurroundingsSource {
    pub fn has_nothing_to_find(&self) -> bool {
        let is_all_in_view =
            self.colony.bounds().is_none_or(|bounds| self.view.area().encloses(bounds));
        is_all_in_view && !self.has_overview && self.tour.is_none()
    }

    pub fn surroundings(&self) -> Surroundings {
        let shown = self.view.area();
        let is_in_view = |(course, area): &(Course, Rect)| {
            course.carry(*area, self.version.generation).grown(1).intersection(shown).is_some()
        };
        let objects = self.tour.as_deref().unwrap_or_default().iter().copied();
        Surroundings {
            marks: marks(&self.colony, &self.view),
            overview: self.has_overview.then(|| Arc::new(Overview::new(&self.colony, &self.view))),
            toured: objects.filter(is_in_view).take(MOST_OUTLINES).collect(),
        }
    }
}

impl PartialEq for SurroundingsSource {
    /// It compares no cells and no objects.
    fn eq(&self, other: &Self) -> bool {
        self.view == other.view
            && self.version == other.version
            && self.has_overview == other.has_overview
            && self.tour.as_ref().map(Arc::as_ptr) == other.tour.as_ref().map(Arc::as_ptr)
    }
}

/// Life lies beyond `spot`, which is on the rim, as seen from the middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub spot: Spot,
    /// From 1 for just outside, down towards 0.
    pub nearness: f32,
}

impl Mark {
    /// The side of the view that it is on.
    pub fn side(&self) -> Direction {
        match self.spot {
            Spot { x: 0.0, .. } => Direction::Left,
            Spot { x: 1.0, .. } => Direction::Right,
            Spot { y: 0.0, .. } => Direction::Up,
            _ => Direction::Down,
        }
    }
}

/// A place as a multiple of the way from the middle of `area` to its sides.
#[derive(Clone, Copy)]
struct Bearing {
    x: f64,
    y: f64,
}

impl Bearing {
    /// Of the point that is `past` the top-left corner of `cell`.
    fn of(cell: Cell, past: f64, area: Rect) -> Self {
        let along = |value: i64, first: i64, size: u64| {
            ((i128::from(value) - i128::from(first)) as f64 + past) / size as f64 * 2.0 - 1.0
        };
        Self {
            x: along(cell.x, area.left, area.width()),
            y: along(cell.y, area.top, area.height()),
        }
    }

    fn distance(self) -> f64 {
        self.x.abs().max(self.y.abs())
    }

    /// The place in the same direction at another distance, counted from 0 to 1 across the area.
    fn at(self, distance: f64) -> Spot {
        let along =
            |value: f64| (value / self.distance().max(f64::MIN_POSITIVE) * distance + 1.0) / 2.0;
        Spot { x: along(self.x), y: along(self.y) }
    }
}

/// Where there is life outside `area`. Pictures of ever larger squares find it, so the cost is that
/// of a few frames however far it is.
fn outliers(colony: &Colony, area: Rect, mut visit: impl FnMut(Bearing)) {
    let Some(bounds) = colony.bounds() else { return };
    let mut seen = area;
    let mut scale = (area.longer_side().ilog2() + SURVEY_GROWTH).saturating_sub(SURVEY.ilog2());
    while !seen.encloses(bounds) {
        scale = scale.min(Raster::MAX_SCALE);
        let view = View::around(area.centre(), scale, SURVEY);
        let raster = view.raster(colony);
        for row in 0..SURVEY {
            for (column, _) in
                raster.row(row).iter().enumerate().filter(|&(_, &density)| density > 0)
            {
                let square = view.cells_of((column as i64, row as i64));
                if seen.intersection(square).is_none() {
                    visit(Bearing::of(square.top_left(), square.width() as f64 / 2.0, area));
                }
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

fn marks(colony: &Colony, view: &View) -> Vec<Mark> {
    let mut places = BTreeMap::new();
    outliers(colony, view.area(), |bearing| {
        let Spot { x, y } = bearing.at(1.0);
        let place = [x, y].map(|part| (part * PLACES as f64).round() as usize);
        let distance = places.entry(place).or_insert(f64::INFINITY);
        *distance = bearing.distance().min(*distance);
    });
    let mark = |(place, distance): ([usize; 2], f64)| {
        let [x, y] = place.map(|place| place as f64 / PLACES as f64);
        Mark { spot: Spot { x, y }, nearness: 1.0 / (1.0 + distance.max(1.0).log2() as f32 / 3.0) }
    };
    places.into_iter().map(mark).collect()
}

/// A square map of the whole colony. The bulk of it is drawn to scale in the middle, and whatever is
/// far away is in the margin, at the logarithm of its distance.
pub struct Overview {
    /// The part that is to scale. It covers [`Self::INNER`] of the map each way.
    pub heart: Raster,
    pub outliers: Vec<Spot>,
    /// The top-left and the bottom-right corner of the view.
    pub view: [Spot; 2],
    /// The size of the part that is to scale.
    pub caption: String,
}

impl Overview {
    pub const INNER: f64 = 0.8;
    pub const SIDE: usize = 128;

    fn new(colony: &Colony, view: &View) -> Self {
        let bulk = heart(colony).unwrap_or(view.area());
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
        outliers(colony, area, |bearing| far.push(bearing));
        let furthest =
            far.iter().chain(&corners).map(|bearing| bearing.distance()).fold(1.25, f64::max);
        let place = |bearing: Bearing| match bearing.distance() {
            distance @ ..=1.0 => bearing.at(distance * Self::INNER),
            distance => bearing.at(Self::INNER + (0.96 - Self::INNER) * distance.log(furthest)),
        };
        Self {
            heart: inner.raster(colony),
            outliers: far.into_iter().map(place).collect(),
            view: corners.map(place),
            caption: match area.width() {
                width @ ..1_000_000 => format!("{} cells wide", grouped(width)),
                width => format!("2^{} cells wide", width.ilog2()),
            },
        }
    }
}
