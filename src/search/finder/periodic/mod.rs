//! Oscillators and spaceships.

mod lattice;
mod plain;
mod question;
mod symmetry;

use std::sync::Arc;

use self::plain::PlainSearch;
pub use self::question::Periodic;
pub use self::symmetry::BoxSymmetry;
use super::found::Found;
use super::space::{Space, Task};
use crate::model::{Result, TwoStateRule};
use crate::store::Colony;

impl Periodic {
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        self.validate()?;
        Ok(Arc::new(PeriodicSpace { question: self.clone(), rule: *rule }))
    }
}

struct PeriodicSpace {
    question: Periodic,
    rule: TwoStateRule,
}

impl Space for PeriodicSpace {
    fn tasks(&self) -> u64 {
        1
    }

    fn start(&self, _task: u64, _max_memory: usize) -> Result<Box<dyn Task>> {
        Ok(Box::new(PlainSearch::new(&self.question, &self.rule)))
    }

    fn verify(&self, found: &Found) -> bool {
        self.question.is_answered_by(&found.colony, &self.rule)
    }

    fn key(&self, found: &Found) -> Colony {
        self.question.least_form(&found.colony, &self.rule)
    }
}
