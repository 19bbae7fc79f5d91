//! Every copy of the selection, as a tour.

use anyhow::{Result, ensure};
use coordlife::analysis::{Match, Search, find_copies};
use coordlife::{Cell, Pattern, Progress, Rect};

use super::following::as_one_ship;
use crate::explorer::tab::navigation::{Course, Tour};

pub fn tour(
    pattern: &Pattern,
    area: Rect,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Tour> {
    let object = pattern.colony.inside(area);
    ensure!(!object.is_empty(), "the selection has no cells to look for");
    let copies = find_copies(pattern, &object, search, progress)?;
    ensure!(!copies.is_empty(), "no copies found: the selection touches other cells");
    let generation = pattern.generation;
    let is_ship = as_one_ship(&pattern.part(object.clone()), search, progress)?.is_some();
    let mut objects = Vec::new();
    for Match { colony, .. } in &copies {
        // Each copy of a ship has its own heading.
        let ship = if is_ship {
            as_one_ship(&pattern.part(colony.clone()), search, progress)?
        } else {
            None
        };
        let standing = Course { step: Cell::default(), period: 1, since: generation };
        let course = ship.map_or(standing, |ship| Course::of(&ship, generation));
        objects.extend(colony.bounds().map(|bounds| (course, bounds)));
    }
    let current = copies.iter().position(|copy| copy.colony == object).unwrap_or(0);
    Ok(Tour { name: "Copy".into(), generation, objects: objects.into(), current })
}
