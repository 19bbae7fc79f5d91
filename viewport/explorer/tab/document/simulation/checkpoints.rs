//! Snapshots to replay from. They are dense near the current generation, and sparser away from it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::explorer::shared::jobs::EraId;
use crate::explorer::tab::document::era::{Era, Moment};

const MAX_CHECKPOINTS: usize = 200;

pub struct Checkpoints {
    /// By generation. All belong to one history.
    moments: Vec<Moment>,
    pub budget: usize,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self { moments: Vec::new(), budget }
    }

    /// Drops the moments that are not part of the history that ends with `era`, after an edit or an undo.
    pub fn keep_those_of(&mut self, era: &Arc<Era>) {
        let ends = std::iter::once(u64::MAX).chain(era.ancestry().map(|child| child.generation));
        let ends: HashMap<EraId, u64> = era.ancestry().map(|era| era.id).zip(ends).collect();
        self.moments.retain(|moment| ends.get(&moment.era.id) > Some(&moment.generation));
    }

    /// The last moment that is no later than `generation`.
    pub fn before(&self, generation: u64) -> Option<&Moment> {
        self.moments.iter().rfind(|moment| moment.generation <= generation)
    }

    /// Adds the present.
    pub fn add(&mut self, moment: Moment) {
        let key = |moment: &Moment| (moment.generation, moment.era.id);
        let present = moment.generation;
        if let Err(place) = self.moments.binary_search_by_key(&key(&moment), key) {
            self.moments.insert(place, moment);
        }
        while self.moments.len() > MAX_CHECKPOINTS || self.memory() > self.budget {
            let by_need =
                |&a: &usize, &b: &usize| self.need(a, present).total_cmp(&self.need(b, present));
            let Some(least_needed) = (0..self.moments.len()).min_by(by_need) else { break };
            self.moments.remove(least_needed);
        }
    }

    pub fn memory(&self) -> usize {
        self.moments.iter().map(|moment| moment.colony.memory()).sum()
    }

    /// The gap that removing a moment would leave, divided by its distance from the present.
    fn need(&self, i: usize, present: u64) -> f64 {
        let generation = |i: usize| self.moments.get(i).map(|moment| moment.generation);
        let here = self.moments[i].generation;
        let previous = i.checked_sub(1).and_then(generation).unwrap_or(0);
        let gap = generation(i + 1).unwrap_or(here) - previous;
        gap as f64 / (here.abs_diff(present) as f64 + 0.5)
    }
}
