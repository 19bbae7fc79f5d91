//! Chooses what to follow: the object at the cursor, a puffer's or rake's engine, or the colony.

use std::time::Duration;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use coordlife::analysis::{self, Identity, Kind, Periodic, Search, main_bounds, object_at};
use coordlife::{Cell, Pattern, Progress, Rect};

use super::Finding;
use super::objects::as_one_part;
use crate::explorer::shared::jobs::Worker;
use crate::explorer::tab::navigation::{Course, Tracking};
use crate::report::label;

/// Limits on checking whether a colony is one spaceship: its population, the generations to run,
/// and the product of the two.
const MAX_SHIP: u128 = 50_000;
const MAX_PERIOD: u64 = 2000;
const MAX_WORK: u128 = 2_000_000;
/// Limits on the search for a puffer's engine: the population, the generations and the time.
const MAX_PUFFER: u128 = 200_000;
const ENGINE_SEARCH: u64 = 1 << 14;
const ENGINE_PATIENCE: Duration = Duration::from_secs(2);
/// The search calls back as often as once a cell, which is too often to read the clock.
const CALLS_PER_CLOCK_READING: u64 = 256;
/// An engine is taken to reach this far from its front.
const ENGINE_REACH: i64 = 16;

/// How to follow the object that has `cell`, or else the colony.
pub fn follow(
    pattern: &Pattern,
    cell: Option<Cell>,
    search: &Search,
    worker: &Worker,
) -> Result<Finding> {
    let progress = worker.progress();
    let steady = |name: String, motion: &Periodic, area: Rect| {
        let tracking = Tracking::Object(Course::of(motion, pattern.generation), area);
        Finding::ToFollow { name, tracking, area }
    };
    let object = match cell {
        Some(cell) => object_at(pattern, cell, search, progress)?
            .map(|object| (object.periodic, object.colony)),
        None => {
            let whole = as_one_part(pattern, search, progress)?;
            as_one_ship(&whole, search, progress)?.map(|ship| (ship, whole.colony))
        }
    };
    // What stands still at the cursor may be part of a puffer's trail.
    let is_ship = object.as_ref().is_some_and(|(periodic, _)| periodic.kind() == Kind::Spaceship);
    if !is_ship && pattern.colony.population() <= MAX_PUFFER {
        let end = worker.host.now() + ENGINE_PATIENCE;
        let search = Search { generations: Some(ENGINE_SEARCH), ..search.clone() };
        let calls = AtomicU64::new(0);
        let is_late = || {
            calls.fetch_add(1, Relaxed).is_multiple_of(CALLS_PER_CLOCK_READING)
                && worker.host.now() >= end
        };
        let growth =
            match analysis::growth(pattern, &search, |age| progress.report(age) && !is_late()) {
                Err(coordlife::Error::Cancelled) => None,
                growth => growth?,
            };
        if let Some(growth) = growth
            && let Some(engine) = growth.engine().filter(|engine| engine.motion.speed().is_some())
        {
            let area = Rect::of_cell(engine.front).grown(ENGINE_REACH);
            return Ok(steady(format!("{}'s engine", growth.kind()), &engine.motion, area));
        }
    }
    if let Some((periodic, cells)) = object {
        return Ok(steady(
            label(&periodic),
            &periodic,
            cells.bounds().context("nothing is alive to follow")?,
        ));
    }
    let area = main_bounds(&pattern.colony).context("nothing is alive to follow")?;
    Ok(Finding::ToFollow { name: "colony".into(), tracking: Tracking::Colony, area })
}

/// How all the cells of `pattern` travel, if they are a small spaceship.
pub fn as_one_ship(
    pattern: &Pattern,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Option<Periodic>> {
    let population = pattern.colony.population().max(1);
    if population > MAX_SHIP {
        return Ok(None);
    }
    let search = Search {
        generations: Some(MAX_PERIOD.min((MAX_WORK / population) as u64)),
        ..search.clone()
    };
    Ok(match analysis::identify(&pattern.part(pattern.colony.clone()), &search, progress)? {
        Identity::Periodic(periodic) if periodic.kind() == Kind::Spaceship => Some(periodic),
        _ => None,
    })
}
