//! When `auto` gives HashLife a [`Trial`], and with how much credit.
//!
//! Tiles take a steady time for each generation. HashLife starts slowly and then either runs away or
//! never catches up, and only trying it can tell which. So a trial's credit is a small part of what the
//! whole run should take on tiles. Times are in nanoseconds, as for a trial.

use super::trial::{SHORT_RUN, Trial};
use crate::engine::costs::{self, Guesses};

/// A trial must stand to save this many times its credit.
const MIN_PRIZE: f64 = 5.0;
/// The credit of a colony that starts on HashLife, as a part of the run. It is unlikely to need a second trial.
const SHARE_OF_A_MACHINE: f64 = 0.25;
/// The part of what may be lost that one trial gets. The rest is kept for later trials.
const FIRST_PART: f64 = 0.75;
/// The first stretch on tiles, in generations. Each further one is at least twice as long.
const FIRST_STRETCH: u64 = 32;
/// A colony of more cells than this that loses a twentieth of them in a stretch is taken for a soup.
const MIN_SOUP: u128 = 2000;
const THINNING: f64 = 0.95;
/// The generations for which a soup goes on getting cheaper after its population has levelled.
const SOUP_LIFE: u64 = 8192;

pub(super) struct AutoPolicy {
    guesses: Guesses,
    /// The time of one generation on tiles.
    tiles_cost: f64,
    /// The population at the last review, and at the start.
    population: u128,
    first_population: u128,
    /// The stretches in a row in which the population has doubled.
    doublings: u32,
    /// The generations between two reviews, and what has been done of them.
    stretch_length: u64,
    stretch: Work,
    /// The time spent on tiles, and the time lost in trials.
    spent: f64,
    lost: f64,
    last_credit: f64,
}

#[derive(Clone, Copy, Default)]
struct Work {
    generations: u64,
    time: f64,
}

impl AutoPolicy {
    pub fn new(population: u128, guesses: Guesses) -> Self {
        Self {
            tiles_cost: 0.0,
            guesses,
            population,
            first_population: population,
            doublings: 0,
            stretch_length: FIRST_STRETCH,
            stretch: Work::default(),
            spent: 0.0,
            lost: 0.0,
            last_credit: 0.0,
        }
    }

    /// The generations that tiles should make before the next review.
    pub fn until_review(&self) -> u64 {
        self.stretch_length.saturating_sub(self.stretch.generations)
    }

    pub fn tiles_cost(&self) -> f64 {
        self.tiles_cost
    }

    pub fn ran_on_tiles(&mut self, generations: u64, time: f64) {
        self.stretch.generations += generations;
        self.stretch.time += time;
        self.spent += time;
    }

    /// Ends a stretch on tiles. If HashLife deserves a trial, returns its credit.
    pub fn review(&mut self, population: u128, remaining: u64) -> Option<f64> {
        let time = self.stretch.time;
        let shortest = costs::MIN_TRIAL as f64;
        let is_soup = self.looks_like_a_soup(population);
        let has_doubled = population > self.population.saturating_mul(2);
        self.doublings = if has_doubled { self.doublings + 1 } else { 0 };
        self.tiles_cost = time / self.stretch_length as f64;
        self.population = population;

        // The first stretch also wakes every tile and makes new ones, so it overstates the cost.
        let is_misleading = self.stretch_length == FIRST_STRETCH;
        let growth = if time < 2.0 * shortest { 4 } else { 2 };
        self.stretch_length = self.stretch_length.saturating_mul(growth);
        self.stretch = Work::default();

        if is_soup || is_misleading { None } else { self.affordable_credit(remaining) }
    }

    /// A large colony that is thinning out is the worst case for HashLife, and is cheaper on tiles
    /// with every generation.
    fn looks_like_a_soup(&self, population: u128) -> bool {
        let is_thinning = (population as f64) < THINNING * self.population as f64;
        let has_thinned = population < self.first_population / 2 && self.stretch_length < SOUP_LIFE;
        population > MIN_SOUP && (is_thinning || has_thinned)
    }

    /// What was once a soup is unlikely ever to suit HashLife.
    fn trial_share(&self) -> f64 {
        let was_soup =
            self.first_population > MIN_SOUP && self.population < self.first_population / 2;
        if was_soup { costs::TRIAL_SHARE_OF_ASH } else { self.guesses.trial_share }
    }

    /// The credit for a trial, if one that could show anything is worth its risk.
    fn affordable_credit(&self, remaining: u64) -> Option<f64> {
        let ahead = self.tiles_cost * remaining as f64;
        if self.lost > 0.0 && ahead < SHORT_RUN {
            return None;
        }
        let credit = (self.trial_share() * (self.spent + ahead) - self.lost) * FIRST_PART;
        let credit = credit.min(ahead / MIN_PRIZE);
        // Ash has about three cells to a block, so this is a move there and back with some to spare.
        let moving = self.population as f64 * costs::MOVED_BLOCK as f64;
        let min_credit = (costs::MIN_TRIAL as f64).max(2.0 * self.last_credit).max(moving);
        // A colony that grows with its age will cost tiles more than it seems, so it gets one try.
        if self.doublings > 1 && self.lost == 0.0 && remaining > self.stretch_length {
            return Some(credit.max(min_credit));
        }
        (credit >= min_credit).then_some(credit)
    }

    pub fn open_trial(&mut self, credit: f64) -> Trial {
        self.last_credit = credit;
        Trial::new(credit, self.trial_share() * FIRST_PART, self.tiles_cost, self.population)
    }

    /// The trial of a colony that starts on HashLife. Its `looks` are all that is known of tiles.
    pub fn open_first_trial(&mut self, looks: f64, remaining: u64) -> Trial {
        self.tiles_cost = looks;
        let credit = SHARE_OF_A_MACHINE * looks * remaining as f64;
        self.open_trial(credit.max(self.guesses.first_trial as f64)).by_looks()
    }

    /// The `trial` is over, and the colony is on tiles.
    pub fn close_trial(&mut self, trial: &Trial, population: u128) {
        self.lost += trial.loss();
        self.population = population;
        if trial.generations_won() > self.stretch_length {
            // HashLife had a good run, so what was known of tiles is out of date.
            *self = Self { first_population: 0, ..Self::new(population, self.guesses) };
        }
    }
}
