//! Small ancestors, for a caller who gives no margin.
//!
//! It goes back one generation at a time, and a dead end sends it on to the next parent of the
//! generation before. One problem about all the generations at once is far harder, and its
//! solutions are far larger.

use std::sync::Arc;

use super::goal::Goal;
use super::tidy::Tidy;
use crate::model::{Error, Result};
use crate::search::finder::space::{Step, Task};
use crate::store::Colony;
use crate::util::Progress;

pub(super) struct Lineage {
    goal: Arc<Goal>,
    memory_per_step: usize,
    /// The first finds parents of the child, and each other those of the latest result before it.
    steps: Vec<Tidy>,
}

impl Lineage {
    pub fn new(goal: Arc<Goal>, max_memory: usize) -> Self {
        let memory_per_step = max_memory / goal.generations as usize;
        let mut lineage = Self { goal: goal.clone(), memory_per_step, steps: Vec::new() };
        lineage.step_back_from(goal.child.clone());
        lineage
    }

    fn step_back_from(&mut self, child: Colony) {
        let Goal { rule, verdicts, .. } = &*self.goal;
        let area = child.bounds().expect("without B0, a parent of live cells has some");
        let goal = Goal { child, area, generations: 1, rule: *rule, verdicts: verdicts.clone() };
        self.steps.push(Tidy::new(Arc::new(goal), self.memory_per_step));
    }
}

impl Task for Lineage {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        loop {
            let depth = self.steps.len();
            match self.steps[depth - 1].work(progress) {
                Ok(Step::Found(found)) if depth < self.goal.generations as usize => {
                    self.step_back_from(found.colony);
                }
                Ok(Step::Done) | Err(Error::TooLarge(_)) if depth > 1 => _ = self.steps.pop(),
                news => return news,
            }
        }
    }
}
