//! What an object is, how it moves, and what a colony will leave.

use anyhow::{Context, Result};
use coordlife::analysis::{self, Census, Fate, Identity, Kind, Search, heart, object_at, piece_at};
use coordlife::{Cell, Colony, Pattern};

use super::Finding;
use crate::explorer::navigation::{Course, Tour, Tracking};
use crate::report::{by_species, label, verdict};

/// Something that does not repeat is taken to be this many cells at most, and this far apart.
const LARGEST_OBJECT: usize = 50_000;
const LOOSE_REACH: u8 = 4;
/// A whole colony is watched for this many generations, or this many steps of a cell, to see if it
/// travels as one.
const LONGEST_PERIOD: u64 = 2000;
const MOST_WORK: u128 = 2_000_000;

/// One kind of object in a census.
pub struct Species {
    pub tour: Tour,
    pub apgcode: String,
    pub description: String,
    pub sample: Colony,
}

type GoOn<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// How to follow the object that has `cell`, or else the colony.
pub fn follow(
    pattern: &Pattern,
    cell: Option<Cell>,
    search: &Search,
    go_on: GoOn,
) -> Result<Finding> {
    let object =
        match cell {
            Some(cell) => object_at(pattern, cell, search, go_on)?
                .map(|object| (object.periodic, object.colony)),
            None => as_one_ship(pattern, search, go_on)?
                .map(|periodic| (periodic, pattern.colony.clone())),
        };
    let (name, tracking, area) = match object {
        Some((periodic, cells)) => {
            let area = cells.bounds().context("nothing is alive to follow")?;
            (
                label(&periodic),
                Tracking::Object(Course::of(&periodic, pattern.generation), area),
                area,
            )
        }
        None => {
            let bulk = heart(&pattern.colony).context("nothing is alive to follow")?;
            ("colony".into(), Tracking::Colony, bulk)
        }
    };
    Ok(Finding::ToFollow { name, tracking, area })
}

fn as_one_ship(
    pattern: &Pattern,
    search: &Search,
    go_on: GoOn,
) -> Result<Option<analysis::Periodic>> {
    let population = pattern.colony.population().max(1);
    if population > LARGEST_OBJECT as u128 {
        return Ok(None);
    }
    let search =
        search.clone().with_generations(LONGEST_PERIOD.min((MOST_WORK / population) as u64));
    Ok(match analysis::identify(&pattern.part(pattern.colony.clone()), &search, go_on)? {
        Identity::Periodic(periodic) if periodic.kind() == Kind::Spaceship => Some(periodic),
        _ => None,
    })
}

pub fn identify_at(
    pattern: &Pattern,
    cell: Cell,
    search: &Search,
    go_on: GoOn,
) -> Result<Identity> {
    if let Some(object) = object_at(pattern, cell, search, go_on)? {
        return Ok(Identity::Periodic(object.periodic));
    }
    let cells = piece_at(&pattern.colony, cell, LOOSE_REACH, LARGEST_OBJECT);
    let cells = cells.context("the object is too large to pick out: select it")?;
    Ok(analysis::identify(&pattern.part(cells), search, go_on)?)
}

pub fn census(pattern: &Pattern, search: &Search, go_on: GoOn) -> Result<Finding> {
    let census = analysis::census(pattern, search, go_on)?;
    let species = if census.fate == Fate::Settled { species_of(&census) } else { Vec::new() };
    Ok(Finding::Census { verdict: verdict(&census), species })
}

fn species_of(census: &Census) -> Vec<Species> {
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
            sample: objects[0].colony.clone(),
        });
    }
    all
}
