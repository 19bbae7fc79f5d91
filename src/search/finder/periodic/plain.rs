//! The plain search, which is the reference for the fast ones.
//!
//! It tries each unknown dead and then alive. It goes back as soon as the rule is broken among the
//! unknowns that it has chosen, and does nothing cleverer.

use std::sync::Arc;

use super::lattice::{Lattice, Transition};
use super::question::OscillatorOrShip;
use super::stage::Stage;
use crate::model::{Result, TwoStateRule};
use crate::search::finder::space::{Step, Task};
use crate::util::Progress;

/// The whole space, as one task.
pub(super) struct PlainStage(pub OscillatorOrShip, pub TwoStateRule);

impl Stage for PlainStage {
    fn tasks(&self) -> u64 {
        1
    }

    fn start(self: Arc<Self>, _task: u64, _max_memory: usize) -> Result<Box<dyn Task>> {
        Ok(Box::new(PlainSearch::new(&self.0, &self.1)))
    }
}

struct PlainSearch {
    lattice: Lattice,
    rule: TwoStateRule,
    /// For each unknown, the transitions in which it is the last to be chosen.
    completed_by: Vec<Vec<Transition>>,
    /// For each unknown, its state if the question gives one.
    fixed: Vec<Option<bool>>,
    /// The states chosen so far. It is empty when all have been tried.
    chosen: Vec<bool>,
}

impl PlainSearch {
    fn new(question: &OscillatorOrShip, rule: &TwoStateRule) -> Self {
        let lattice = Lattice::new(question, |_| question.period as usize);
        let mut completed_by = vec![Vec::new(); lattice.count];
        for transition in lattice.reach().flat_map(|cell| lattice.transitions(cell)) {
            let last = transition.before.into_iter().fold(transition.after, usize::max);
            completed_by[last].push(transition);
        }
        let mut fixed = vec![None; lattice.count];
        for (unknown, state) in lattice.fixed() {
            fixed[unknown] = Some(state);
        }
        Self { lattice, rule: *rule, completed_by, fixed, chosen: vec![false] }
    }

    /// Moves on to the next choice that does not begin with this one.
    fn go_back(&mut self) {
        while let Some(was_alive) = self.chosen.pop() {
            if !was_alive {
                return self.chosen.push(true);
            }
        }
    }
}

impl Task for PlainSearch {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        let [table, _] = self.rule.phases();
        let mut tried = 0;
        while let Some(&state) = self.chosen.last() {
            tried += 1;
            if tried % 4096 == 0 && !progress.report(tried) {
                return Ok(Step::Paused);
            }
            let newest = self.chosen.len() - 1;
            let obeys_rule = |Transition { before, after }: &Transition| {
                let cells = (0..9).map(|bit| usize::from(self.chosen[before[bit]]) << bit).sum();
                table.get(cells) == self.chosen[*after]
            };
            if self.fixed[newest] == Some(!state)
                || !self.completed_by[newest].iter().all(obeys_rule)
            {
                self.go_back();
            } else if self.chosen.len() < self.lattice.count {
                self.chosen.push(false);
            } else {
                let colony = self.lattice.alive(|unknown| self.chosen[unknown]).collect();
                self.go_back();
                if self.lattice.question.is_answered_by(&colony, &self.rule) {
                    return Ok(Step::Found(colony.into()));
                }
            }
        }
        Ok(Step::Done)
    }
}
