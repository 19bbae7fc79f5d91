//! The accounts by which `auto` decides between `tiles` and `hashlife`.
//!
//! Tiles take a steady time for each generation. HashLife starts slowly and then either runs away or
//! never catches up, and only trying it can tell which. So a trial gets a *credit* of time, a small
//! part of what the whole run should take on tiles. HashLife's work drains it, and each generation that
//! HashLife makes pays back what tiles would have spent. A winner never runs out, and a loser costs no
//! more than its credit.
//!
//! All times are in nanoseconds, as the engines guess them from the work that they have done. A clock
//! would make the choice depend on whatever else the machine is doing.

use std::fmt;

use crate::engine::Headway;
use crate::engine::costs::{self, Guesses};
use crate::store::Colony;

/// A trial must stand to save this many times its credit.
const MIN_PRIZE: f64 = 5.0;
/// A leap may leave HashLife with its first credit and this many times what the leap earned.
const MAX_SAVED: f64 = 4.0;
/// The part of a leap that is done is only an estimate, and is believed up to this.
const MAX_DONE: f64 = 0.75;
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
/// A colony whose cost has changed by less than this factor in a trial would cost tiles much the same.
const NOTABLE_CHANGE: f64 = 1.25;
/// The cost of tiles is judged afresh when a trial has lasted so long, and at each fourfold of that.
const FIRST_CHECK: f64 = 3e6;
/// The part of a trial's time that may go into judging that. Tiles are not probed if HashLife seems to be
/// faster by the second factor.
const JUDGING_SHARE: f64 = 0.1;
const CLEAR_LEAD: f64 = 100.0;
/// Growth is expected to add no more than this many times the present cost.
const MAX_OUTLOOK: f64 = 1.0;
/// If tiles would end the run in less time than this, there is one trial, and growth earns it no credit.
const SHORT_RUN: f64 = 2e7;
const LEAF_SIDE: f64 = 32.0;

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
    /// The current trial, or the last.
    trial: Trial,
}

#[derive(Clone, Copy, Default)]
struct Work {
    generations: u64,
    time: f64,
}

#[derive(Default)]
struct Trial {
    first_credit: f64,
    credit: f64,
    work: Work,
    /// The time at which the cost of tiles is next judged.
    next_check: f64,
    /// What tiles really cost for each nanosecond that the colony's looks suggest, if that has been measured.
    correction: Option<f64>,
    /// Its generations, and the population, when that cost was last set.
    judged_at: u64,
    population: u128,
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
            trial: Trial::default(),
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
        let credit = (self.trial_share() * (self.spent + ahead) - self.lost) * FIRST_PART;
        let credit = credit.min(ahead / MIN_PRIZE);
        // Ash has about three cells to a block, so this is a move there and back with some to spare.
        let moving = self.population as f64 * costs::MOVED_BLOCK as f64;
        if self.lost > 0.0 && ahead < SHORT_RUN {
            return None;
        }
        let min_credit = (costs::MIN_TRIAL as f64).max(2.0 * self.trial.first_credit).max(moving);
        // A colony that grows with its age will cost tiles more than it seems, so it gets one try.
        if self.doublings > 1 && self.lost == 0.0 && remaining > self.stretch_length {
            return Some(credit.max(min_credit));
        }
        (credit >= min_credit).then_some(credit)
    }

    /// Whether a trial with that `credit` could build the tree of `colony`, if its blocks lay
    /// evenly. Each needs a branch for every doubling of the gap between them.
    pub fn can_afford_tree(colony: &Colony, credit: f64) -> bool {
        let Some(bounds) = colony.bounds() else { return true };
        let blocks = colony.block_count() as f64;
        let gap = (bounds.area() as f64 / blocks).sqrt();
        let branches = (gap / LEAF_SIDE).log2().max(0.0);
        blocks * branches * (costs::TRIED_BRANCH as f64) < credit
    }

    pub fn open_trial(&mut self, credit: f64) {
        self.trial = Trial {
            first_credit: credit,
            credit,
            next_check: FIRST_CHECK,
            population: self.population,
            ..Trial::default()
        };
    }

    pub fn has_had_a_trial(&self) -> bool {
        self.trial.first_credit > 0.0
    }

    /// Gives a colony that starts on HashLife its credit. `estimate` is all that is known of tiles.
    pub fn start_on_hashlife(&mut self, estimate: f64, remaining: u64) {
        self.tiles_cost = estimate;
        let credit = SHARE_OF_A_MACHINE * estimate * remaining as f64;
        self.open_trial(credit.max(self.guesses.first_trial as f64));
        self.trial.correction = Some(1.0);
    }

    /// Books the work on HashLife between two reports. Says whether it may go on without being reconsidered.
    pub fn ran_on_hashlife(&mut self, before: Headway, now: Headway) -> bool {
        let (generations, time) =
            (now.generation - before.generation, (now.nanos - before.nanos) as f64);
        let trial = &mut self.trial;
        trial.work.generations += generations;
        trial.work.time += time;
        trial.credit -= time;
        if generations > 0 {
            // Old earnings do not excuse a colony that has since turned chaotic.
            let earned = generations as f64 * self.tiles_cost;
            trial.credit = (trial.credit + earned).min(trial.first_credit + MAX_SAVED * earned);
        }
        self.trial.work.time < self.trial.next_check && self.has_credit(now)
    }

    /// Leaving would waste the unfinished leap. So that is seen through if its rest should take less time
    /// than tiles would for all of it.
    fn has_credit(&self, Headway { leap, leap_done, .. }: Headway) -> bool {
        let done = leap_done.min(MAX_DONE);
        self.trial.credit + leap as f64 * self.tiles_cost * done / (1.0 - done) > 0.0
    }

    /// The time that may go into judging the cost of tiles.
    pub fn time_to_judge(&self) -> f64 {
        JUDGING_SHARE * self.trial.work.time
    }

    /// The cost of a generation on tiles, given what the `looks` of `colony` suggest. `probe` measures it, if
    /// there is time to.
    pub fn believed(
        &mut self,
        colony: &Colony,
        looks: f64,
        probe: impl FnOnce() -> Option<f64>,
    ) -> f64 {
        let Work { generations, time } = self.trial.work;
        let is_close = looks * (generations as f64) < CLEAR_LEAD * time;
        if let Some(cost) = is_close.then(probe).flatten() {
            self.trial.correction = Some(cost / looks);
        }
        // Until there is a probe, the looks are scaled to the last stretch on tiles.
        let grown = self.tiles_cost * colony.population() as f64 / self.population.max(1) as f64;
        looks * *self.trial.correction.get_or_insert(grown / looks)
    }

    /// Says whether the trial may go on, if a generation of `colony` would now `cost` so much on tiles.
    pub fn reconsider(&mut self, colony: &Colony, cost: f64, now: Headway, remaining: u64) -> bool {
        let share = self.trial_share() * FIRST_PART;
        let trial = &mut self.trial;
        trial.next_check = trial.next_check.max(4.0 * trial.work.time);
        if !(1.0 / NOTABLE_CHANGE..NOTABLE_CHANGE).contains(&(cost / self.tiles_cost)) {
            let extra = cost - std::mem::replace(&mut self.tiles_cost, cost);
            // If the colony goes on growing as it has, tiles will cost more yet.
            let more_cells = 1.0 - trial.population as f64 / colony.population().max(1) as f64;
            let growth = (extra / cost).min(more_cells)
                / (trial.work.generations - trial.judged_at).max(1) as f64;
            let outlook = 1.0 + (growth * remaining as f64 / 2.0).clamp(0.0, MAX_OUTLOOK);
            (trial.judged_at, trial.population) = (trial.work.generations, colony.population());
            let ahead = cost * remaining as f64;
            let max_credit = if ahead < SHORT_RUN { trial.first_credit } else { f64::INFINITY };
            let first_credit = (share * outlook * ahead).min(max_credit).max(1.0);
            let booked = cost * trial.work.generations as f64;
            trial.credit = if extra > 0.0 {
                // The colony has grown, so the generations so far were worth more than was booked.
                trial.credit
                    + (first_credit - trial.first_credit).max(0.0)
                    + extra * trial.work.generations as f64 / 2.0
            } else {
                trial.credit.min(first_credit + booked - trial.work.time)
            };
            trial.first_credit = first_credit;
        }
        // Moving back has a price of its own.
        let moving = colony.block_count() as f64 * costs::RETURNED_BLOCK as f64;
        trial.credit = trial.credit.max(moving - trial.work.time);
        self.has_credit(now)
    }

    /// The trial is over, and the colony is on tiles.
    pub fn close_trial(&mut self, population: u128) {
        let Trial { first_credit, work, .. } = self.trial;
        self.lost += first_credit.max(work.time - work.generations as f64 * self.tiles_cost);
        self.population = population;
        let has_paid = work.generations as f64 * self.tiles_cost > work.time;
        if has_paid && work.generations > self.stretch_length {
            // HashLife had a good run, so what was known of tiles is out of date.
            *self = Self { first_population: 0, ..Self::new(population, self.guesses) };
        }
    }

    /// Tiles cannot take the colony, so HashLife keeps it for as long again.
    pub fn prolong_trial(&mut self) {
        self.trial.credit = self.trial.work.time.max(costs::MIN_TRIAL as f64);
    }
}

/// The state of the present trial, as a reason for beginning or ending it.
impl fmt::Display for AutoPolicy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Trial { first_credit, work, .. } = self.trial;
        let [generation, credit, time] =
            [self.tiles_cost, first_credit, work.time].map(|time| time / 1e6);
        if work.time == 0.0 {
            write!(f, "on trial for {credit:.1} ms")?;
        } else {
            write!(f, "as hashlife made only {} generations in {time:.1} ms", work.generations)?;
        }
        write!(f, "; tiles take {generation:.4} ms a generation")
    }
}
