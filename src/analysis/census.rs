//! Runs a pattern until it has settled, and lists what is left.
//!
//! A population that repeats is only a hint. The colony has settled when it parts into objects
//! that each repeat, that together foretell it cell for cell, and whose ships will hit nothing.

use super::object_cache::{ObjectCache, PlacedObject};
use super::periodic::gcd;
use super::pieces::in_reading_order;
use super::{Periodic, Search};
use crate::model::{Engine, Error, Rect, Result};
use crate::store::{Colony, Pattern};
use crate::universe::Universe;

const DEFAULT_GENERATIONS: u64 = 1 << 20;
/// The generations between counts of the population: a multiple of all the common periods.
const INTERVAL: u64 = 24;

/// How a census ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Everything left repeats, and nothing will ever collide.
    Settled,
    /// The population keeps rising.
    Growing,
    /// Neither was found before the search ended.
    Unsettled,
}

/// What became of a pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// How it ended.
    pub fate: Fate,
    /// The generation from which it is settled, or else the last that was looked at.
    pub generation: u64,
    /// The population then.
    pub population: u128,
    /// If it settled, the objects, with those that are escaping.
    pub objects: Vec<Object>,
}

/// One still life, oscillator or spaceship of a settled colony.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// What it is.
    pub periodic: Periodic,
    /// Its cells, at the generation of the census.
    pub colony: Colony,
}

/// Runs `pattern` until it settles. `go_on` is told the generations run, and can end the search.
///
/// It needs the plane, and an isotropic rule.
pub fn census(
    pattern: &Pattern,
    search: &Search,
    go_on: impl FnMut(u64) -> bool,
) -> Result<Census> {
    let mut stabiliser = Stabiliser::new(pattern, search)?;
    let ending = stabiliser.run(&pattern.colony, go_on)?;
    let age = ending.age;
    let population = stabiliser.universe.population();
    if ending.fate != Fate::Settled {
        return Ok(Census {
            fate: ending.fate,
            generation: pattern.generation + age,
            population,
            objects: Vec::new(),
        });
    }
    let lifespan = stabiliser.lifespan(&pattern.colony, &ending)?;
    let object = |object: &PlacedObject| Object {
        periodic: object.shape.periodic.clone(),
        colony: object.cells_at(-((age - lifespan) as i64)).collect(),
    };
    let objects: Vec<Object> = ending.objects.iter().map(object).collect();
    let population = objects.iter().map(|object| object.colony.population()).sum();
    Ok(Census {
        fate: Fate::Settled,
        generation: pattern.generation + lifespan,
        population,
        objects,
    })
}

/// Where a run stopped. The objects were found at `age`.
pub(super) struct Ending {
    pub fate: Fate,
    pub age: u64,
    pub objects: Vec<PlacedObject>,
}

/// Takes censuses under one rule, from one generation.
pub(super) struct Stabiliser {
    universe: Universe,
    cache: ObjectCache,
    start: u64,
    limit: u64,
}

impl Stabiliser {
    pub fn new(pattern: &Pattern, search: &Search) -> Result<Self> {
        if pattern.board.is_some() {
            return Err(Error::Unsupported(
                "a census needs the plane: on a board, no ship escapes".into(),
            ));
        } else if !pattern.rule.is_isotropic() {
            let message = format!(
                "a census names objects by apgcode, which needs a rule that is the same when turned or mirrored; {} is not",
                pattern.rule
            );
            return Err(Error::Unsupported(message));
        }
        // Short steps with a count after each are what tiles do best.
        let options = crate::model::Options { engine: Engine::Tiles, ..search.options.clone() };
        Ok(Self {
            universe: Universe::with_options(&pattern.with_colony(Colony::default()), &options)?,
            cache: ObjectCache::new(pattern.rule, &options),
            start: pattern.generation,
            limit: search.generations.unwrap_or(DEFAULT_GENERATIONS),
        })
    }

    fn age(&self) -> u64 {
        self.universe.generation() - self.start
    }

    pub fn run(&mut self, colony: &Colony, mut go_on: impl FnMut(u64) -> bool) -> Result<Ending> {
        self.universe.replace(colony, self.start)?;
        self.universe.advance(self.start % 2)?;
        // A gun may yet be stopped by something at the far side of the pattern.
        let side = colony.bounds().map_or(0, Rect::longer_side);
        let patience = side.saturating_mul(16).saturating_add(6000);
        let overgrown = 100_000 + 50 * colony.population();
        let mut counts = Vec::new();
        let mut next_try = 0;
        let fate = loop {
            let age = self.age();
            counts.push(self.universe.population() as i128);
            // Short periods are looked for every time, and long ones now and then.
            let longest = if counts.len().is_power_of_two() { counts.len() / 4 } else { 8 };
            let trend = (1..=longest.max(8))
                .find_map(|period| Some((period, rise(&counts, period, 2 * period)?)));
            if let Some((period, 0)) = trend.filter(|_| age >= next_try) {
                if let Some(objects) = self.try_to_part(period * INTERVAL as usize, age)? {
                    return Ok(Ending { fate: Fate::Settled, age, objects });
                }
                next_try = age + age / 8;
            }
            let grows =
                |period| rise(&counts, period, counts.len() / 2).is_some_and(|rise| rise > 0);
            let now = counts[counts.len() - 1];
            let halfway = counts[counts.len() / 2];
            if now as u128 > overgrown
                || (age > patience && longest > 8 && (1..=longest).any(grows))
            {
                break Fate::Growing;
            } else if age >= self.limit || !go_on(age) {
                break if age > patience && 2 * now > 3 * halfway {
                    Fate::Growing
                } else {
                    Fate::Unsettled
                };
            }
            self.universe.advance(INTERVAL)?;
        };
        Ok(Ending { fate, age: self.age(), objects: Vec::new() })
    }

    /// The objects of a colony whose population repeats after `period`, if it has settled.
    fn try_to_part(&mut self, period: usize, age: u64) -> Result<Option<Vec<PlacedObject>>> {
        let colony = self.universe.colony();
        let generation = self.universe.generation();
        let cells = in_reading_order(&colony);
        // Most clusters are whole objects. Watching them first is slower, but also finds the
        // objects that fall apart in some phases. A shape takes longer to repeat than its count.
        let longest = (4 * period).max(age as usize / 32).min(1 << 14);
        for watch in [0, longest / 4 * 2] {
            let Some(objects) = self.cache.separate(&cells, watch, longest) else {
                continue;
            };
            let ships = objects.iter().filter(|object| object.moves());
            if ships.clone().any(|ship| objects.iter().any(|other| ship.may_meet(other))) {
                return Ok(None);
            } else if self.foretell(&objects)? {
                return Ok(Some(objects));
            }
            self.universe.replace(&colony, generation)?;
        }
        Ok(None)
    }

    /// Runs on through every way that the objects' phases can line up, within reason, and says
    /// whether each went its own way.
    fn foretell(&mut self, objects: &[PlacedObject]) -> Result<bool> {
        let periods = || objects.iter().map(|object| object.shape.periodic.period);
        let enough = 16 * periods().max().unwrap_or(1);
        let together =
            periods().fold(1, |all, period| (all / gcd(all, period) * period).min(enough));
        for time in 1..=together {
            self.universe.advance(1)?;
            if self.universe.colony() != assembled(objects, time as i64) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first age at which `colony` is just the objects of its ending, found by halving.
    pub fn lifespan(&mut self, colony: &Colony, ending: &Ending) -> Result<u64> {
        let is_settled = |colony: &Colony, age: u64| {
            *colony == assembled(&ending.objects, -((ending.age - age) as i64))
        };
        if is_settled(colony, 0) {
            return Ok(0);
        }
        let mut before = colony.clone();
        let mut low = 0;
        let mut high = ending.age;
        while high - low > 1 {
            let middle = low.midpoint(high);
            self.universe.replace(&before, self.start + low)?;
            self.universe.advance(middle - low)?;
            let colony = self.universe.colony();
            if is_settled(&colony, middle) {
                high = middle
            } else {
                (before, low) = (colony, middle)
            }
        }
        Ok(high)
    }
}

fn assembled(objects: &[PlacedObject], time: i64) -> Colony {
    objects.iter().flat_map(|object| object.cells_at(time)).collect()
}

/// What each of the last `span` counts has gained over the one `period` before, if that is the same
/// for all.
fn rise(counts: &[i128], period: usize, span: usize) -> Option<i128> {
    let recent = &counts[counts.len().checked_sub(span + period)?..];
    let mut gains =
        recent.iter().zip(&recent[period..]).map(|(earlier, later)| later - earlier).rev();
    gains.next().filter(|&first| gains.all(|gain| gain == first))
}
