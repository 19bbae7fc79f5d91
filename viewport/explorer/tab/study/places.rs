//! Searches for the next object, and for where the colony is changing.

use anyhow::{Context, Result, ensure};
use coordlife::analysis::{nearest_cell, pieces};
use coordlife::{Cell, Colony, Options, Pattern, Progress, Rect, Universe};

use super::Finding;

/// A larger colony is searched for objects only around the cursor.
const MAX_SEARCHED: usize = 50_000;
/// The search then reaches two to a power each way, from a square that cannot hold too many cells to
/// one that is half as wide as the plane.
const MIN_POWER: u32 = 6;
const MAX_POWER: u32 = 61;
/// What comes back after this many generations does not count as changing. All the periods that
/// are common in ash divide it.
const SETTLED_PERIOD: u64 = 120;
/// Cells this far apart are in one object, and in one place that is changing.
const OBJECT_REACH: u8 = 2;
const ACTIVITY_REACH: u8 = 8;
/// The cursor is at an object if it is within this many cells of it.
pub const NEAR: i64 = 4;

pub fn next_object(colony: &Colony, centre: Cell, forwards: bool) -> Result<Finding> {
    let objects = objects_near(colony, centre, OBJECT_REACH);
    let index = next_of(&objects, centre, forwards).context("nothing is alive")?;
    let (area, population) = objects[index];
    Ok(Finding::Object { area, population, index, count: objects.len() })
}

/// The largest place that is changing, or the next one if the cursor is at one.
pub fn activity(
    pattern: &Pattern,
    centre: Cell,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Finding> {
    let mut universe = Universe::with_options(pattern, options)?;
    universe.run(SETTLED_PERIOD, progress)?;
    let now = pattern.live_cells();
    let differing = now.toggled(&universe.live_cells()).with_state(1);
    let mut changing = differing.intersection(&now);
    if changing.is_empty() {
        changing = differing;
    }
    let places = objects_near(&changing, centre, ACTIVITY_REACH);
    ensure!(!places.is_empty(), "nothing is changing, apart from oscillators");
    let index = if places.iter().any(|(area, _)| area.grown(NEAR).contains(centre)) {
        next_of(&places, centre, true)
    } else {
        (0..places.len()).max_by_key(|&index| places[index].1)
    };
    let index = index.unwrap_or(0);
    Ok(Finding::Activity { area: places[index].0, index, count: places.len() })
}

/// The bounds and the population of each piece, in reading order.
fn objects_near(colony: &Colony, centre: Cell, reach: u8) -> Vec<(Rect, u128)> {
    let mut part = colony.clone();
    if colony.population() > MAX_SEARCHED as u128 {
        let nearest = nearest_cell(colony, centre, Rect::PLANE).unwrap_or(centre);
        let around = |power: u32| Rect::of_cell(nearest).grown(1 << power);
        let is_small = |&area: &Rect| colony.cells_in(area).nth(MAX_SEARCHED).is_none();
        let larger = (MIN_POWER + 1..=MAX_POWER).map(around);
        let area = larger.take_while(is_small).last().unwrap_or(around(MIN_POWER));
        part = colony.cells_in(area).collect();
    }
    let measure = |piece: Colony| Some((piece.bounds()?, piece.population()));
    let mut objects: Vec<_> =
        pieces(&part, reach, |_| true).into_iter().flatten().filter_map(measure).collect();
    tiny_sort::stable::sort_by_key(&mut objects, |(area, _)| area.centre());
    objects
}

/// The object after the one at `centre`, or else after that cell, going round at the end.
fn next_of(objects: &[(Rect, u128)], centre: Cell, forwards: bool) -> Option<usize> {
    let distance = |&i: &usize| {
        let middle = objects[i].0.centre();
        middle.x.abs_diff(centre.x).max(middle.y.abs_diff(centre.y))
    };
    let count = objects.len();
    let nearest = (0..count).min_by_key(distance)?;
    let after = objects.partition_point(|(area, _)| area.centre() < centre);
    Some(match (objects[nearest].0.grown(NEAR).contains(centre), forwards) {
        (true, true) => (nearest + 1) % count,
        (true, false) => (nearest + count - 1) % count,
        (false, true) => after % count,
        (false, false) => (after + count - 1) % count,
    })
}
