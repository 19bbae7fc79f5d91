//! Oscillators and spaceships.
//!
//! Start reading at `plain.rs`, which is the reference. There are two fast searches: `rows` builds
//! ships a whole row at a time, and `cells` answers any question by deduction. Both search small
//! boxes first. That adds little to a proof, and finds a small answer in a huge box at once.

mod cells;
mod lattice;
mod plain;
mod question;
mod rows;
mod stage;
mod symmetry;
mod view;

use std::sync::Arc;

use self::plain::PlainStage;
pub use self::question::OscillatorOrShip;
use self::stage::{Record, Stage};
pub use self::symmetry::BoxSymmetry;
use super::found::Found;
use super::space::{Space, Task};
use crate::model::{Result, TwoStateRule};
use crate::store::Colony;

impl OscillatorOrShip {
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        self.validate()?;
        Ok(Arc::new(Stages { question: self.clone(), rule: *rule, stages: self.stages(rule) }))
    }

    fn stages(&self, rule: &TwoStateRule) -> Vec<Arc<dyn Stage>> {
        if self.plain {
            return vec![Arc::new(PlainStage(self.clone(), *rule))];
        }
        let ([table, _], record) = (rule.phases(), Record::default());
        let (mut stages, covers_box) = rows::stages(self, &table, &record);
        if !covers_box {
            stages.extend(cells::stages(self, &table, &record, stages.is_empty()));
        }
        stages
    }
}

/// The tasks of each stage in turn.
struct Stages {
    question: OscillatorOrShip,
    rule: TwoStateRule,
    stages: Vec<Arc<dyn Stage>>,
}

impl Space for Stages {
    fn tasks(&self) -> u64 {
        self.stages.iter().map(|stage| stage.tasks()).sum()
    }

    fn start(&self, mut task: u64, max_memory: usize) -> Result<Box<dyn Task>> {
        let mut stage = 0;
        while let Some(later) = task.checked_sub(self.stages[stage].tasks()) {
            (stage, task) = (stage + 1, later);
        }
        self.stages[stage].clone().start(task, max_memory)
    }

    fn verify(&self, found: &Found) -> bool {
        self.question.is_answered_by(&found.colony, &self.rule)
    }

    fn key(&self, found: &Found) -> Colony {
        self.question.least_form(&found.colony, &self.rule)
    }
}
