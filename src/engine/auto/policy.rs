//! The accounts by which `auto` decides between `tiles` and `hashlife`.
//!
//! Tiles take a steady time for each generation, which can be measured. HashLife starts slowly
//! and then either runs away or never catches up, and only trying it can tell which. So a trial
//! gets a *credit* of time, a few percent of what the whole run should take on tiles. The clock
//! drains it, and each generation that HashLife makes pays back what tiles would have spent. A
//! winner never runs out, and a loser costs no more than its credit.
//!
//! All times are in seconds, and come from the caller.

use crate::store::Colony;

/// The part of a run's time that lost trials may take in all.
const STAKE: f64 = 0.03;
/// The first stretch on tiles, in generations. Each further one is at least twice as long.
const FIRST_STRETCH: u64 = 32;
/// What it takes to move one block from one engine to another.
const MOVE_PER_BLOCK: f64 = 60e-9;
/// What tiles are taken to spend on a block each generation, until that has been measured.
const GUESS_PER_BLOCK: f64 = 2e-9;
/// No trial, and no stretch on tiles, shows anything in less time.
const SHORTEST_TRIAL: f64 = 300e-6;
/// The generations for which a soup goes on getting cheaper after its population has levelled.
const SOUP_LIFE: u64 = 8192;

pub(super) struct Contest {
    /// The time of one generation on tiles, and the population that it holds for.
    tiles_cost: f64,
    population: u128,
    first_population: u128,
    /// The stretches in a row in which the population has doubled.
    spurts: u32,
    stretch: Stretch,
    /// The time spent on tiles, and the time lost in trials.
    spent: f64,
    lost: f64,
    /// The credit that the current or last trial began with, and what is left of it.
    stake: f64,
    credit: f64,
    /// The generations made and the time taken in the current trial.
    trial: Stretch,
}

#[derive(Clone, Copy, Default)]
struct Stretch {
    length: u64,
    generations: u64,
    time: f64,
}

impl Contest {
    pub fn new(colony: &Colony) -> Self {
        Self {
            tiles_cost: colony.block_count() as f64 * GUESS_PER_BLOCK,
            population: colony.population(),
            first_population: colony.population(),
            spurts: 0,
            stretch: Stretch { length: FIRST_STRETCH, ..Stretch::default() },
            spent: 0.0,
            lost: 0.0,
            stake: 0.0,
            credit: 0.0,
            trial: Stretch::default(),
        }
    }

    /// The generations that tiles should make before the next review.
    pub fn until_review(&self) -> u64 {
        self.stretch.length - self.stretch.generations
    }

    pub fn ran_on_tiles(&mut self, generations: u64, time: f64) {
        self.stretch.generations += generations;
        self.stretch.time += time;
        self.spent += time;
    }

    /// Ends a stretch on tiles, and says whether HashLife deserves a trial.
    pub fn review(&mut self, population: u128, remaining: u64) -> bool {
        let Stretch { length, time, .. } = self.stretch;
        let growth = if time < 2.0 * SHORTEST_TRIAL { 4 } else { 2 };
        self.stretch = Stretch { length: length.saturating_mul(growth), ..Stretch::default() };
        // A large colony that is thinning out is a soup: the worst case for HashLife, and
        // cheaper on tiles with every generation.
        let is_thinning = (population as f64) < 0.95 * self.population as f64;
        let has_thinned = population < self.first_population / 2 && length < SOUP_LIFE;
        let settling = population > 2000 && (is_thinning || has_thinned);
        let has_grown = population > self.population.saturating_mul(2);
        self.spurts = if has_grown { self.spurts + 1 } else { 0 };
        self.tiles_cost = time / length as f64;
        self.population = population;
        let ahead = self.tiles_cost * remaining as f64;
        let mut stake = (STAKE * (self.spent + ahead) - self.lost) / 2.0;
        // Ash has about three cells to a block.
        let least = SHORTEST_TRIAL.max(2.0 * self.stake).max(population as f64 * MOVE_PER_BLOCK);
        // A colony that grows with its age will cost tiles more than it seems, so it gets one try.
        if self.spurts > 1 && self.lost == 0.0 {
            stake = stake.max(least);
        }
        let worthwhile =
            !settling && time >= SHORTEST_TRIAL && stake >= least && ahead >= 8.0 * stake;
        if worthwhile {
            self.open_trial(stake);
        }
        worthwhile
    }

    /// Gives a colony that starts on HashLife its credit, unless it has some.
    pub fn ensure_trial(&mut self, remaining: u64) {
        if self.stake == 0.0 {
            self.open_trial(SHORTEST_TRIAL.max(STAKE / 2.0 * self.tiles_cost * remaining as f64));
        }
    }

    fn open_trial(&mut self, stake: f64) {
        self.stake = stake;
        self.credit = stake;
        self.trial = Stretch::default();
    }

    /// Books work on HashLife, and says whether it has credit left.
    pub fn ran_on_hashlife(&mut self, generations: u64, time: f64) -> bool {
        self.trial.generations += generations;
        self.trial.time += time;
        self.credit -= time;
        if generations > 0 {
            // Old winnings do not excuse a colony that has since turned chaotic.
            let worth = generations as f64 * self.tiles_cost;
            self.credit = (self.credit + worth).min(self.stake + 4.0 * worth);
        }
        self.credit > 0.0
    }

    /// Hears a trial that is out of credit, and says whether it may go on after all: tiles would
    /// have slowed as the colony grew, and moving back has a price of its own.
    pub fn appeal(&mut self, colony: &Colony) -> bool {
        let growth = colony.population() as f64 / self.population.max(1) as f64;
        if growth > 1.25 {
            self.credit += self.trial.generations as f64 * self.tiles_cost * (growth - 1.0) / 2.0;
            self.tiles_cost = self.tiles_cost * growth;
            self.population = colony.population();
        }
        let moving = colony.block_count() as f64 * MOVE_PER_BLOCK;
        self.credit = self.credit.max(2.0 * moving - self.trial.time);
        self.credit > 0.0
    }

    /// The trial is over, and the colony is back on tiles.
    pub fn close_trial(&mut self, population: u128) {
        self.lost += self.stake;
        self.population = population;
        if self.trial.generations > self.stretch.length {
            // HashLife had a good run, so what was known of tiles is out of date.
            *self =
                Self { population, tiles_cost: self.tiles_cost, ..Self::new(&Colony::default()) };
        }
    }

    /// Tiles cannot take the colony, so HashLife keeps it for as long again.
    pub fn prolong_trial(&mut self) {
        self.credit = self.trial.time.max(SHORTEST_TRIAL);
    }
}
