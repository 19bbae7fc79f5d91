//! The part of a [`Driver`] that moves a colony between `tiles` and `hashlife`.

use super::machine::Machine;
use super::rival::Rival;
use super::trial::Trial;
use super::{Driver, estimate};
use crate::engine::{Halt, Run, costs, tiles};
use crate::model::Engine;

/// A trial that costs tiles nothing may take this many times its credit.
const RIVAL_CREDITS: f64 = 3.0;

impl<M: Machine> Driver<M> {
    pub(super) fn run_tiles(&mut self, run: &mut Run) -> Result<(), Halt> {
        if !self.setup.can_leap() {
            return self.stepper_mut().advance(run);
        }
        if self.policy.until_review() == 0 {
            self.review_tiles(run);
            return Ok(());
        }
        let Self { policy, stepper, rival, setup, .. } = self;
        let stepper = stepper.as_deref_mut().expect("an engine holds the colony");
        let before = run.headway();
        let result = match rival.as_mut().and_then(|rival| Some((rival, setup.pool()?))) {
            Some((rival, pool)) => rival.race(stepper, policy.until_review(), run, pool),
            None => run.part(policy.until_review(), |_| true, |part| stepper.advance(part)),
        };
        let time = run.headway().nanos - before.nanos;
        policy.ran_on_tiles(run.generation() - before.generation, time as f64);
        if result != Err(Halt::OutOfMemory) {
            self.judge_race(run);
        }
        result
    }

    /// The generations that the caller is likely to want.
    fn horizon(&self, run: &Run) -> u64 {
        run.remaining().saturating_add(self.expected)
    }

    /// Begins a trial of HashLife, if one is due.
    fn review_tiles(&mut self, run: &mut Run) {
        let review = self.policy.review(self.stepper().population(), self.horizon(run));
        let Some(credit) = review else { return };
        let (trial, generation) = (self.policy.open_trial(credit), run.generation());
        let (can_race, time_left) = (self.can_race(credit), RIVAL_CREDITS * credit);
        if can_race && let Some(rival) = &mut self.rival {
            (rival.trial, rival.time_left) = (trial, time_left);
            return;
        }
        self.rival = None;
        let colony = self.stepper().snapshot();
        if !estimate::can_afford_tree(&colony, credit) {
            return log::debug!("no trial of hashlife: the colony is too scattered for its tree");
        }
        if can_race && tiles::might_fit(&colony, costs::RACE_MEMORY / 16) {
            log::debug!("generation {generation}: hashlife races tiles, {trial}");
            if let Ok(stepper) =
                self.machine.load(Engine::HashLife, &colony, &self.setup, self.setup.memory)
            {
                self.rival = Some(Rival { stepper, generation, trial, time_left });
                return;
            }
        } else {
            log::debug!("generation {generation}: to hashlife, {trial}");
            if self.switch(Engine::HashLife, &colony, run.statistics) {
                self.trial = Some(trial);
                return;
            }
        }
        self.policy.close_trial(&trial, colony.population());
    }

    /// Whether tiles leave a thread idle, and a trial with that `credit` is neither too short nor too large for it.
    fn can_race(&self, credit: f64) -> bool {
        (costs::ROUND as f64..costs::MAX_RACE as f64).contains(&(RIVAL_CREDITS * credit))
            && self.setup.memory >= costs::RACE_MEMORY
            && self.policy.tiles_cost() < costs::UNSHARED_GENERATION as f64
            && self.setup.pool().is_some()
    }

    fn judge_race(&mut self, run: &mut Run) {
        let is_over =
            |rival: &mut Rival| rival.generation >= run.generation() || rival.time_left <= 0.0;
        let Some(Rival { stepper, generation, trial, .. }) = self.rival.take_if(is_over) else {
            return;
        };
        if let Some(lead) = generation.checked_sub(run.generation()) {
            log::debug!("generation {generation}: to hashlife, which has won the race");
            (self.stepper, self.engine, self.trial) =
                (Some(stepper), Engine::HashLife, Some(trial));
            run.statistics.switches += 1;
            run.advanced(lead);
        } else {
            log::debug!("generation {}: hashlife has lost the race", run.generation());
            self.policy.close_trial(&trial, self.stepper().population());
        }
    }

    pub(super) fn run_hashlife(&mut self, run: &mut Run) -> Result<(), Halt> {
        let mut trial = self.trial.take().unwrap_or_else(|| {
            let colony = self.stepper().snapshot();
            let looks = estimate::by_looks(&colony, &self.setup, run.phase(), f64::INFINITY);
            let mut trial = self.policy.open_first_trial(looks, self.horizon(run));
            trial.allow_for(&colony);
            trial
        });
        let mut booked = run.headway();
        let mut may_go_on = |now| trial.ran(std::mem::replace(&mut booked, now), now);
        let result = run.part(u64::MAX, &mut may_go_on, |part| self.stepper_mut().advance(part));
        // Most callers make only one call, and a move at its end would be wasted.
        let may_be_done = run.remaining() == 0 && self.age == 0;
        if may_go_on(run.headway()) || may_be_done || result == Err(Halt::OutOfMemory) {
            self.trial = Some(trial);
        } else {
            self.reconsider(trial, run);
        }
        result
    }

    fn reconsider(&mut self, mut trial: Trial, run: &mut Run) {
        let colony = self.stepper().snapshot();
        let budget = trial.time_to_judge();
        let looks = estimate::by_looks(&colony, &self.setup, run.phase(), budget / 2.0);
        let probe =
            || estimate::by_probe(&colony, run.generation(), budget, &self.setup, &self.machine);
        let cost = trial.judge(&colony, looks, probe);
        if !trial.reconsider(&colony, cost, run.headway(), self.horizon(run)) {
            log::debug!("generation {}: to tiles, {trial}", run.generation());
            if tiles::might_fit(&colony, self.setup.memory)
                && self.switch(Engine::Tiles, &colony, run.statistics)
            {
                run.note_leap(0, 0.0);
                return self.policy.close_trial(&trial, colony.population());
            }
            trial.prolong();
        }
        self.trial = Some(trial);
    }
}
