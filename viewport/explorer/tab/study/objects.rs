//! Identifies objects, and takes a census of what a colony settles into.

use anyhow::{Context, Result};
use coordlife::analysis::{
    self, Census, Fate, Identity, Kind, Object, Search, nearest_cell, object_at, part_at,
};
use coordlife::{Board, Cell, Pattern, Progress, Rect};

use super::{Card, Finding, Species};
use crate::explorer::shared::thumbnail::Thumbnail;
use crate::explorer::tab::navigation::{Course, Tour};
use crate::report::{label, verdict, whole_name};
use coordlife::report::{Description, by_species};

/// An object that does not repeat has at most this many cells, with gaps of at most this size.
const MAX_OBJECT_CELLS: usize = 50_000;
const LOOSE_REACH: u8 = 4;
/// The parts of a machine, such as a gun, are taken to be this far apart at most.
const MACHINE_REACH: u8 = 24;

pub fn identify_area(
    pattern: &Pattern,
    area: Rect,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Card> {
    let part = as_one_part(&pattern.with_colony(pattern.colony.inside(area)), search, progress)?;
    Ok(Card::new(&Description::of(&part, search, progress)?, &part))
}

/// All of `pattern`, to be studied by itself. It leaves its board if it is one machine that does not
/// need the board.
pub fn as_one_part(pattern: &Pattern, search: &Search, progress: &dyn Progress) -> Result<Pattern> {
    let whole = Pattern { board: pattern.board, ..pattern.part(pattern.colony.clone()) };
    let Some(cell) = whole.board.and_then(|_| whole.colony.cells().next()) else {
        return Ok(whole);
    };
    let machine = part_at(&whole, cell, MACHINE_REACH, MAX_OBJECT_CELLS, search, progress)?;
    Ok(machine
        .filter(|part| part.colony.population() == whole.colony.population())
        .unwrap_or(whole))
}

/// Identifies the first that exists: the object at `cell`, its machine, or the cells near it.
pub fn identify_at(
    pattern: &Pattern,
    cell: Cell,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Card> {
    if let Some(Object { periodic, colony, .. }) = object_at(pattern, cell, search, progress)? {
        // An object that needs the walls or the board has no apgcode, stays in place and is not laid flat.
        let is_on_board =
            |board: Board| colony.bounds().is_some_and(|at| board.area().encloses(at));
        let may_be_held = periodic.apgcode.is_none()
            && periodic.kind() != Kind::Spaceship
            && pattern.board.is_none_or(is_on_board);
        let part = if may_be_held {
            Pattern { board: pattern.board, ..pattern.part(colony.union(&pattern.walls())) }
        } else {
            pattern.part(colony.clone())
        };
        let description =
            Description::completed(Identity::Periodic(periodic), &part, search, progress)?;
        return Ok(Card::new(&description, &pattern.part(colony)));
    }
    let part = |reach| part_at(pattern, cell, reach, MAX_OBJECT_CELLS, search, progress);
    if let Some(machine) = part(MACHINE_REACH)?
        && let Some(card) = known(&machine, search, progress)?
    {
        return Ok(card);
    }
    let part = part(LOOSE_REACH)?
        .context("the object is too large to find automatically: select it first")?;
    Ok(Card::new(&Description::of(&part, search, progress)?, &part))
}

/// The whole pattern if it is one machine, or else the object nearest to `place`.
pub fn identify_near(
    pattern: &Pattern,
    place: Cell,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Card> {
    let nearest =
        nearest_cell(&pattern.live_cells(), place, Rect::PLANE).context("nothing is alive")?;
    // What is too large to pick apart is taken whole.
    let machine = part_at(pattern, nearest, MACHINE_REACH, MAX_OBJECT_CELLS, search, progress)?;
    let whole = machine.as_ref().unwrap_or(pattern);
    if whole.colony.population() == pattern.colony.population()
        && let Some(card) = known(whole, search, progress)?
    {
        return Ok(card.of("The whole pattern"));
    }
    Ok(identify_at(pattern, nearest, search, progress)?.of("The nearest object"))
}

/// What `pattern` is, if it repeats or grows.
fn known(pattern: &Pattern, search: &Search, progress: &dyn Progress) -> Result<Option<Card>> {
    let description = Description::of(pattern, search, progress)?;
    let is_known = description.periodic().is_some() || description.growth.is_some();
    Ok(is_known.then(|| Card::new(&description, pattern)))
}

pub fn census(pattern: &Pattern, search: &Search, progress: &dyn Progress) -> Result<Finding> {
    let census = analysis::census(pattern, search, progress)?;
    let species =
        if census.fate == Fate::Settled { species_of(&census, pattern) } else { Vec::new() };
    let name = analysis::name_after_census(pattern, &census, search, progress)?;
    let verdict = match whole_name(&census, name) {
        Some(name) => format!("{} {name}", verdict(&census)),
        None => verdict(&census),
    };
    Ok(Finding::Census { verdict, species })
}

fn species_of(census: &Census, pattern: &Pattern) -> Vec<Species> {
    let mut all = Vec::new();
    for objects in by_species(census) {
        let places = objects.iter().filter_map(|object| {
            Some((Course::of(&object.periodic, census.generation), object.colony.bounds()?))
        });
        let periodic = &objects[0].periodic;
        let name = label(periodic);
        all.push(Species {
            tour: Tour {
                name,
                generation: census.generation,
                objects: places.collect(),
                current: 0,
            },
            apgcode: periodic.apgcode.clone().unwrap_or_default(),
            description: periodic.to_string(),
            sample: Thumbnail::of(&pattern.part(objects[0].colony.clone())),
        });
    }
    all
}

/// Marks are not objects, so they are dropped, unless there are walls that change what the pattern
/// does. Looking for walls takes longer for a larger colony, so call this inside a job.
pub fn without_idle_marks(pattern: Pattern) -> Pattern {
    if pattern.has_walls() { pattern } else { pattern.without_marks() }
}
