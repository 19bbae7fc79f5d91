//! The accounts of one trial of HashLife.
//!
//! HashLife's work drains a *credit* of time, and each generation that it makes pays back what tiles would
//! have spent. A winner never runs out, and a loser costs no more than its credit. What tiles would spend
//! changes with the colony, so it is judged afresh now and then.
//!
//! All times are in nanoseconds, as the engines guess them from the work that they have done. A clock
//! would make the choice depend on whatever else the machine is doing.

use std::fmt;

use crate::engine::{Headway, costs};
use crate::store::Colony;

/// If tiles would end the run in less time than this, there is one trial, and growth earns it no credit.
pub(super) const SHORT_RUN: f64 = 2e7;
/// A leap may leave HashLife with its first credit and this many times what the leap earned.
const MAX_SAVED: f64 = 4.0;
/// The part of a leap that is done is only an estimate, and is believed up to this.
const MAX_DONE: f64 = 0.75;
/// The cost of tiles is judged when a trial has lasted so long, and at each fourfold of that.
const FIRST_JUDGEMENT: f64 = 3e6;
/// The part of a trial's time that may go into a judgement, and the most time. Nothing can interrupt it.
const JUDGING_SHARE: f64 = 0.1;
const MAX_JUDGING: f64 = 1e8;
/// Tiles are not probed if HashLife seems to be this many times as fast.
const CLEAR_LEAD: f64 = 100.0;
/// A cost that has changed by less than this factor is taken to be the same.
const NOTABLE_CHANGE: f64 = 1.25;
/// Further growth is expected to raise the cost of tiles by no more than this factor.
const MAX_OUTLOOK: f64 = 2.0;

pub(super) struct Trial {
    /// The part of a run on tiles that its credit is worth.
    share: f64,
    first_credit: f64,
    credit: f64,
    /// What HashLife has made and taken.
    generations: u64,
    time: f64,
    /// The time of one generation on tiles, and the generations and the population at which that was set.
    tiles_cost: f64,
    judged_at: u64,
    population: u128,
    next_judgement: f64,
    /// What tiles really cost for each nanosecond that the colony's looks suggest, once that is known.
    correction: Option<f64>,
}

impl Trial {
    pub fn new(credit: f64, share: f64, tiles_cost: f64, population: u128) -> Self {
        Self {
            share,
            first_credit: credit,
            credit,
            generations: 0,
            time: 0.0,
            tiles_cost,
            judged_at: 0,
            population,
            next_judgement: FIRST_JUDGEMENT,
            correction: None,
        }
    }

    /// The same, if the cost of tiles comes from the colony's looks alone.
    pub fn by_looks(self) -> Self {
        Self { correction: Some(1.0), ..self }
    }

    /// Puts off the next judgement until a snapshot like `colony` would be a small part of the trial.
    pub fn allow_for(&mut self, colony: &Colony) {
        let snapshot = colony.memory() as f64 * costs::SNAPSHOT_BYTE as f64;
        self.next_judgement = self.next_judgement.max(self.time + snapshot / JUDGING_SHARE);
    }

    /// Books the work between two reports. Says whether the trial may go on without being reconsidered.
    pub fn ran(&mut self, before: Headway, now: Headway) -> bool {
        let (generations, time) =
            (now.generation - before.generation, (now.nanos - before.nanos) as f64);
        self.generations += generations;
        self.time += time;
        self.credit -= time;
        if generations > 0 {
            // Old earnings do not excuse a colony that has since turned chaotic.
            let earned = generations as f64 * self.tiles_cost;
            self.credit = (self.credit + earned).min(self.first_credit + MAX_SAVED * earned);
        }
        self.time < self.next_judgement && self.has_credit(now)
    }

    /// Leaving would waste the unfinished leap. So that is seen through if its rest should take less time
    /// than tiles would for all of it.
    fn has_credit(&self, Headway { leap, leap_done, .. }: Headway) -> bool {
        let done = leap_done.min(MAX_DONE);
        self.credit + leap as f64 * self.tiles_cost * done / (1.0 - done) > 0.0
    }

    pub fn time_to_judge(&self) -> f64 {
        (JUDGING_SHARE * self.time).min(MAX_JUDGING)
    }

    /// The cost of a generation on tiles, given what the `looks` of `colony` suggest. `probe` measures it, if
    /// there is time to.
    pub fn judge(
        &mut self,
        colony: &Colony,
        looks: f64,
        probe: impl FnOnce() -> Option<f64>,
    ) -> f64 {
        let is_close = looks * (self.generations as f64) < CLEAR_LEAD * self.time;
        if let Some(cost) = is_close.then(probe).flatten() {
            self.correction = Some(cost / looks);
            return cost;
        }
        // Until there is a probe, the looks are scaled to the last stretch on tiles.
        let grown = self.tiles_cost * colony.population() as f64 / self.population.max(1) as f64;
        let cost = looks * *self.correction.get_or_insert(grown / looks);
        // A sample can miss the few busy tiles among many ships, so only the loss of cells lowers the cost.
        cost.max(grown.min(self.tiles_cost))
    }

    /// Says whether the trial may go on, if each `remaining` generation of `colony` would `cost` so much on tiles.
    pub fn reconsider(&mut self, colony: &Colony, cost: f64, now: Headway, remaining: u64) -> bool {
        self.next_judgement = self.next_judgement.max(4.0 * self.time);
        self.allow_for(colony);
        let ahead = cost * remaining as f64;
        if cost > NOTABLE_CHANGE * self.tiles_cost {
            // The generations so far were worth more than was booked, and so is the rest of the run.
            self.credit += (cost - self.tiles_cost) * self.generations as f64 / 2.0;
            if ahead >= SHORT_RUN {
                let credit = self.share * ahead * self.outlook(colony, cost, remaining);
                self.credit += (credit - self.first_credit).max(0.0);
                self.first_credit = credit;
            }
            self.set_cost(colony, cost);
        } else if cost * NOTABLE_CHANGE < self.tiles_cost {
            self.first_credit = self.share * ahead;
            self.credit =
                self.credit.min(self.first_credit + cost * self.generations as f64 - self.time);
            self.set_cost(colony, cost);
        }
        // Moving back has a price of its own.
        let moving = colony.block_count() as f64 * costs::RETURNED_BLOCK as f64;
        self.credit = self.credit.max(moving - self.time);
        self.has_credit(now)
    }

    /// How many times its present `cost` the colony will have on average, if it goes on growing as it has.
    fn outlook(&self, colony: &Colony, cost: f64, remaining: u64) -> f64 {
        let more_cells = 1.0 - self.population as f64 / colony.population().max(1) as f64;
        let growth = (1.0 - self.tiles_cost / cost).min(more_cells);
        let stretches = remaining as f64 / (self.generations - self.judged_at).max(1) as f64;
        (1.0 + growth * stretches / 2.0).clamp(1.0, MAX_OUTLOOK)
    }

    fn set_cost(&mut self, colony: &Colony, cost: f64) {
        (self.tiles_cost, self.judged_at, self.population) =
            (cost, self.generations, colony.population());
    }

    /// Tiles cannot take the colony, so HashLife keeps it for as long again.
    pub fn prolong(&mut self) {
        self.credit = self.time.max(costs::MIN_TRIAL as f64);
    }

    /// The time that it has lost, or could have.
    pub fn loss(&self) -> f64 {
        self.first_credit.max(self.time - self.generations as f64 * self.tiles_cost)
    }

    /// The generations that HashLife has made, if it was the quicker for them.
    pub fn generations_won(&self) -> u64 {
        if self.generations as f64 * self.tiles_cost > self.time { self.generations } else { 0 }
    }
}

/// Its state, as a reason for beginning or ending it.
impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [generation, credit, time] =
            [self.tiles_cost, self.first_credit, self.time].map(|time| time / 1e6);
        if self.time == 0.0 {
            write!(f, "on trial for {credit:.1} ms")?;
        } else {
            write!(f, "as hashlife made only {} generations in {time:.1} ms", self.generations)?;
        }
        write!(f, "; tiles take {generation:.4} ms a generation")
    }
}
