//! Finds out whether a colony has settled.
//!
//! A population that repeats is only a hint. A colony has settled when it separates into objects
//! that each repeat, the objects together predict the colony cell for cell, and no spaceship will
//! ever come near another object or a wall.

use super::object_cache::ObjectCache;
use super::placed::{MAX_PERIOD, PlacedObject, any_may_meet};
use super::populations::Populations;
use super::state_objects::StateObjects;
use crate::analysis::input::{Search, with_walls, without_walls};
use crate::analysis::period::{has_apgcodes, lcm};
use crate::model::{Automaton, Cell, Engine, Error, Options, Rect, Result};
use crate::store::block::Block;
use crate::store::colony::StatesBuilder;
use crate::store::{Colony, Pattern};
use crate::universe::Universe;
use crate::util::{Progress, stoppable};

const DEFAULT_GENERATIONS: u64 = 1 << 20;
/// The generations between counts of the population. It is a multiple of all the common periods.
const INTERVAL: u64 = 24;
/// The most generations that are run between two reports of progress.
const MAX_STRETCH: u64 = 10 * INTERVAL;
/// A colony is not called growing before this age, plus this many generations for each cell of its
/// width or height. Until then, something on the far side of the pattern may yet stop a gun.
const MIN_PATIENCE: u64 = 6000;
const PATIENCE_PER_CELL: u64 = 16;
/// A colony is called growing at any age once it has grown by this factor, plus this many cells.
const MAX_GROWTH: u128 = 50;
const GROWTH_ALLOWANCE: u128 = 100_000;
/// Separating a colony is slow, so after a failed attempt the next waits for `age / RETRY_DIVISOR`.
const RETRY_DIVISOR: u64 = 8;
/// The objects are checked against the colony for at most this many times their longest period.
const MAX_PERIODS_CHECKED: u64 = 16;
/// A colony with more cells is watched whole only each time that its age has grown by this factor.
const MAX_CELLS_WATCHED_WHOLE: usize = 20_000;
const WHOLE_WATCH_FACTOR: u64 = 4;
/// [`StateObjects`] does not watch a colony. Instead it joins cells that are up to this many
/// times the rule's reach apart.
const WIDE_REACH: i64 = 6;
/// The bytes that each cell takes while a colony is separated into objects and they are checked.
const BYTES_PER_CELL: u128 = 160;
/// A colony of this many cells is separated whatever the memory limit, since it needs very little.
const MIN_CELLS_ALLOWED: u128 = 50_000;
/// Work is the sum of the counts of the population. The work limit is enough for 60,000 generations
/// of 4000 cells, plus this many times the work of running the first population until its patience ends.
const BASE_WORK: u128 = 10_000_000;
const WORK_FACTOR: u128 = 4;
/// A failed attempt to separate a colony costs one count for each so many generations that it watched.
const WATCHED_PER_COUNT: u128 = 4;

/// How a census ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Everything left repeats, and nothing will ever collide.
    Settled,
    /// The population was still rising when the census gave up. It may yet stop.
    Growing,
    /// The search reached its limit before the pattern settled or was seen to grow.
    Unsettled,
}

impl Fate {
    /// `settled`, `growing` or `unsettled`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Settled => "settled",
            Self::Growing => "growing",
            Self::Unsettled => "unsettled",
        }
    }
}

/// How and when a run of the [`Stabiliser`] ended.
pub(crate) struct Ending {
    pub fate: Fate,
    pub age: u64,
    /// The objects of a colony that settled. Their time 0 is at `age`.
    pub objects: Vec<PlacedObject>,
}

impl Ending {
    /// The objects' time when the colony had that `age`.
    pub fn time_of(&self, age: u64) -> i64 {
        age as i64 - self.age as i64
    }
}

/// How much of a colony is run ahead, to see which of its clusters belong together.
#[derive(Clone, Copy, PartialEq)]
enum Watching {
    None,
    Local,
    Whole,
}

/// Takes censuses under one rule, from one generation, and among one set of walls.
///
/// The colonies that it takes and returns have only live cells.
pub(crate) struct Stabiliser {
    universe: Universe,
    walls: Colony,
    /// Only a two-state rule on 3×3 has one.
    cache: Option<ObjectCache>,
    state_objects: StateObjects,
    start: u64,
    max_age: u64,
    max_memory: usize,
    /// Whether a colony that takes too much work is given up before `max_age`.
    has_work_limit: bool,
    /// The age from which a large colony is next watched whole.
    next_whole_watch: Option<u64>,
}

impl Stabiliser {
    /// Takes the rule, the generation and the walls of `pattern`, but not its live cells.
    pub fn new(pattern: &Pattern, search: &Search) -> Result<Self> {
        let rule = without_walls(pattern).rule;
        if pattern.board.is_some() {
            return Err(Error::Unsupported(
                "a census needs the plane, because no spaceship can escape from a board".into(),
            ));
        } else if !has_apgcodes(&rule) {
            return Err(Error::Unsupported(format!(
                "a census names objects by apgcode, which needs a two-state, Generations or Larger than Life rule that is the same when turned or mirrored; {} is not",
                pattern.rule
            )));
        }
        // Tiles are the fastest engine for short steps with a count after each.
        let options = Options { engine: Engine::Tiles, ..search.options.clone() };
        Ok(Self {
            universe: Universe::with_options(&pattern.with_colony(Colony::default()), &options)?,
            walls: pattern.walls(),
            cache: match rule {
                Automaton::TwoState(rule) => Some(ObjectCache::new(rule, &options)),
                _ => None,
            },
            state_objects: StateObjects::new(pattern, &search.options)?,
            start: pattern.generation,
            max_age: search.generations.unwrap_or(DEFAULT_GENERATIONS),
            max_memory: options.max_memory,
            has_work_limit: false,
            next_whole_watch: None,
        })
    }

    /// A stabiliser for many soups. Unless `search` limits the generations, it gives up on a soup that
    /// takes too much work. The point at which it does so depends on that soup alone.
    pub fn for_soups(setting: &Pattern, search: &Search) -> Result<Self> {
        Ok(Self { has_work_limit: search.generations.is_none(), ..Self::new(setting, search)? })
    }

    pub fn population(&self) -> u128 {
        self.universe.population()
    }

    /// The age and the cells at which the last run ended.
    pub fn present(&self) -> (u64, Colony) {
        (self.age(), self.universe.live_cells())
    }

    fn reach(&self) -> i64 {
        self.universe.rule().reach().into()
    }

    fn age(&self) -> u64 {
        self.universe.generation() - self.start
    }

    fn load(&mut self, colony: &Colony, age: u64) -> Result<()> {
        self.universe.replace(&with_walls(colony, &self.walls), self.start + age)
    }

    /// Runs `colony` until its fate is known. `progress` is told its age.
    pub fn run(&mut self, colony: &Colony, progress: &dyn Progress) -> Result<Ending> {
        self.load(colony, 0)?;
        let side = with_walls(colony, &self.walls).bounds().map_or(0, Rect::longer_side);
        self.universe.advance(self.start % 2)?;
        let patience = side.saturating_mul(PATIENCE_PER_CELL).saturating_add(MIN_PATIENCE);
        let max_cells =
            colony.population().saturating_mul(MAX_GROWTH).saturating_add(GROWTH_ALLOWANCE);
        let mut populations = Populations::default();
        let mut next_try = 0;
        self.next_whole_watch = None;
        let patient_work = colony.population().saturating_mul((patience / INTERVAL).into());
        let mut work_left = patient_work.saturating_mul(WORK_FACTOR).saturating_add(BASE_WORK);
        let fate = loop {
            let age = self.age();
            let population = self.population();
            populations.push(population);
            if self.has_work_limit && age >= next_try && populations.replicates() {
                if age > patience {
                    break Fate::Growing;
                }
                next_try = age + age / RETRY_DIVISOR;
            }
            // With more states or a wider reach, objects often have long periods with no common factor.
            // Their total population could then take for ever to repeat.
            let guessed = || populations.guessed_period().filter(|_| self.cache.is_none());
            // A replicator's population often repeats for a moment, and each failure costs more than the run.
            let is_doubtful = self.has_work_limit && next_try > 0;
            let is_trusted = |&period: &usize| {
                !is_doubtful || populations.has_kept(period, RETRY_DIVISOR as usize)
            };
            if age >= next_try
                && let Some(period) = populations.period().filter(is_trusted).or_else(guessed)
            {
                let max_period = max_object_period(period * INTERVAL as usize, age);
                if let Some(objects) =
                    self.settled_objects(max_period, &|_| progress.report(age))?
                {
                    return Ok(Ending { fate: Fate::Settled, age, objects });
                }
                let watched = max_period as u128 / 2;
                work_left = work_left.saturating_sub(population * watched / WATCHED_PER_COUNT);
                next_try = age + age / RETRY_DIVISOR;
            }
            if population > max_cells || (age > patience && populations.rises_steadily()) {
                break Fate::Growing;
            }
            work_left = work_left.saturating_sub(population);
            if self.has_work_limit && work_left == 0 && age > patience {
                break if populations.has_peak_risen() { Fate::Growing } else { Fate::Unsettled };
            }
            if age >= self.max_age {
                let is_growing = age > patience && populations.has_risen_by_half();
                break if is_growing { Fate::Growing } else { Fate::Unsettled };
            }
            progress.check(age)?;
            self.run_interval(max_cells, &|_| progress.report(age))?;
        };
        Ok(Ending { fate, age: self.age(), objects: Vec::new() })
    }

    /// Runs to the next count. A wide rule could fill the memory by then, so it stops at the first even
    /// age with more than `max_cells`.
    fn run_interval(&mut self, max_cells: u128, progress: &dyn Progress) -> Result<()> {
        if self.reach() == 1 {
            return self.universe.advance(INTERVAL);
        }
        for _ in 0..INTERVAL / 2 {
            self.universe.run(2, progress)?;
            if self.population() > max_cells {
                break;
            }
        }
        Ok(())
    }

    /// The objects of one `cluster` of `colony`, if the cluster repeats by itself within `max_period`.
    pub fn objects_of(
        &mut self,
        cluster: &[Cell],
        colony: &Colony,
        max_period: usize,
        progress: &dyn Progress,
    ) -> Result<Option<Vec<PlacedObject>>> {
        let Some(cache) = &mut self.cache else {
            let cells = Vec::from_iter(cluster.iter().map(|&cell| (cell, colony.state(cell))));
            return self.state_objects.objects_of(&cells, max_period, progress);
        };
        Ok(cache.objects_of(cluster, 0, max_period, progress)?.map(Vec::from_iter))
    }

    /// The objects of the present colony, if it has settled.
    fn settled_objects(
        &mut self,
        max_period: usize,
        progress: &dyn Progress,
    ) -> Result<Option<Vec<PlacedObject>>> {
        if self.population() > MIN_CELLS_ALLOWED.max(self.max_memory as u128 / BYTES_PER_CELL) {
            return Err(Error::Memory { limit: self.max_memory });
        }
        let (age, colony) = self.present();
        // Most clusters are whole objects. Watching the colony first is slower, but it also finds
        // the objects that fall apart in some phases.
        for &watching in self.watchings(colony.population() as usize, age) {
            let Some(mut objects) = self.separate(&colony, watching, max_period, progress)? else {
                continue;
            };
            let count = objects.len();
            objects.extend(self.walls.each_block().map(|block| PlacedObject::wall(block.bounds())));
            if any_may_meet(&objects, progress)? {
                return Ok(None);
            }
            objects.truncate(count);
            if self.predicts(&objects, progress)?
                && let Some(objects) = self.split_neighbours(objects, progress)?
            {
                return Ok(Some(objects));
            }
            self.load(&colony, age)?;
        }
        Ok(None)
    }

    /// The objects of `colony`, if each of its clusters repeats.
    fn separate(
        &mut self,
        colony: &Colony,
        watching: Watching,
        max_period: usize,
        progress: &dyn Progress,
    ) -> Result<Option<Vec<PlacedObject>>> {
        let reach = self.reach() * if watching == Watching::Whole { WIDE_REACH } else { 2 };
        let Some(cache) = &mut self.cache else {
            return self.state_objects.separate(colony, reach, max_period, progress);
        };
        let mut cells = stoppable::collect(colony.cells(), progress)?;
        let mut held = Vec::new();
        if !self.walls.is_empty() {
            held = self.state_objects.held_by_walls(
                colony,
                &self.walls,
                reach,
                max_period,
                progress,
            )?;
            let held_cells = assembled(&held, 0, progress)?;
            cells.retain(|&cell| !held_cells.contains(cell));
        }
        stoppable::sort(&mut cells, progress)?;
        let watch = max_period / 4 * 2;
        let objects = match watching {
            Watching::None => cache.separate(&cells, 0, max_period, progress),
            Watching::Local => cache.separate_locally(&cells, watch, max_period, progress),
            Watching::Whole => cache.separate(&cells, watch, max_period, progress),
        };
        if std::mem::take(&mut cache.lacked_memory) {
            objects?;
            return Err(Error::Memory { limit: self.max_memory });
        }
        Ok(objects?.map(|mut objects| {
            objects.append(&mut held);
            objects
        }))
    }

    /// Makes the `objects` the same as they would be if the colony had been caught in another phase.
    pub fn split_neighbours(
        &mut self,
        objects: Vec<PlacedObject>,
        progress: &dyn Progress,
    ) -> Result<Option<Vec<PlacedObject>>> {
        let Some(cache) = &mut self.cache else {
            return self.state_objects.split_neighbours(&objects, progress);
        };
        // Only the objects that need a wall have no code, and the cache cannot run those.
        let (free, held): (Vec<_>, Vec<_>) =
            objects.into_iter().partition(|object| object.shape.periodic.apgcode.is_some());
        Ok(cache.split_neighbours(&free, progress)?.map(|free| [free, held].concat()))
    }

    /// The ways of watching to try on a colony of so many `cells`, fastest first.
    fn watchings(&mut self, cells: usize, age: u64) -> &'static [Watching] {
        if cells <= MAX_CELLS_WATCHED_WHOLE {
            return &[Watching::None, Watching::Whole];
        }
        let later = age.saturating_mul(WHOLE_WATCH_FACTOR);
        if age < *self.next_whole_watch.get_or_insert(later) {
            return &[Watching::Local];
        }
        self.next_whole_watch = Some(later);
        &[Watching::Local, Watching::Whole]
    }

    /// Whether the colony goes on exactly as `objects` predict. It is run until the objects have been
    /// through every combination of their phases, or for `MAX_PERIODS_CHECKED` periods.
    fn predicts(&mut self, objects: &[PlacedObject], progress: &dyn Progress) -> Result<bool> {
        let periods = || objects.iter().map(|object| object.shape.periodic.period);
        let enough = MAX_PERIODS_CHECKED * periods().max().unwrap_or(1);
        let together = periods().fold(1, |all, period| lcm(all, period).min(enough));
        for time in 1..=together {
            progress.check(0)?;
            self.universe.advance(1)?;
            if assembled(objects, time as i64, progress)? != self.universe.live_cells() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first age at which `colony` is exactly the objects of its `ending`, found by bisection.
    pub fn lifespan(
        &mut self,
        colony: &Colony,
        ending: &Ending,
        progress: &dyn Progress,
    ) -> Result<u64> {
        let progress: &dyn Progress = &|_| progress.report(ending.age);
        let predicted = |age: u64| assembled(&ending.objects, ending.time_of(age), progress);
        if *colony == predicted(0)? {
            return Ok(0);
        }
        let mut before = colony.clone();
        let mut low = 0;
        let mut high = ending.age;
        while high - low > 1 {
            let middle = low.midpoint(high);
            self.load(&before, low)?;
            while self.age() < middle {
                progress.check(0)?;
                self.universe.run((middle - self.age()).min(MAX_STRETCH), progress)?;
            }
            let colony = self.universe.live_cells();
            if colony == predicted(middle)? {
                high = middle;
            } else {
                before = colony;
                low = middle;
            }
        }
        Ok(high)
    }
}

/// How long each object is given to repeat. Cells can take longer to repeat than their population does.
fn max_object_period(population_period: usize, age: u64) -> usize {
    (4 * population_period).max(age as usize / 32).min(MAX_PERIOD)
}

/// The cells of all the `objects` at `time`.
fn assembled(objects: &[PlacedObject], time: i64, progress: &dyn Progress) -> Result<Colony> {
    let mut builder = StatesBuilder::default();
    let cells = objects.iter().flat_map(|object| object.states_at(time));
    stoppable::for_each(cells, progress, |(cell, state)| builder.add(Block::of_cell(cell), state))?;
    Ok(builder.finish())
}
