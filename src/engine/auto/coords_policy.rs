//! When `auto` keeps a colony on `coords`: for as long as that keeps the caller's pace, or until
//! it has spent what moving would. All times are in seconds.

use crate::engine::Headway;
use crate::engine::coords::MIN_PACE;
use crate::engine::costs::{self, seconds};

/// `coords` hands over when keeping the pace would take this part of the time.
const LEAVING_SHARE: f64 = 0.25;
/// It takes the colony back only well below that, so that it cannot dither.
const RETURNING_SHARE: f64 = LEAVING_SHARE / 4.0;
/// A call that should take longer than this is a long run, whatever the pace.
const MAX_CALL: f64 = 0.05;
/// With fewer cells, a call's time says more of the call than of the cells.
const MIN_MEASURED: u128 = 100;

pub(super) struct CoordsPolicy {
    spent: f64,
    /// The measured time of one cell for one generation.
    cell_cost: f64,
}

impl Default for CoordsPolicy {
    fn default() -> Self {
        Self { spent: 0.0, cell_cost: seconds(costs::SORTED_CELL) }
    }
}

impl CoordsPolicy {
    /// Whether the colony should stay for so many more `generations`.
    pub fn should_stay(&self, population: u128, generations: u64, pace: Option<f64>) -> bool {
        let cell = seconds(costs::SORTED_CELL) + seconds(costs::SWEPT_CELL) * generations as f64;
        let expected = (population + 1) as f64 * cell;
        let keeps_pace = pace.is_some_and(|pace| self.share(population, pace) < LEAVING_SHARE);
        (keeps_pace && expected < MAX_CALL) || self.spent + expected <= seconds(costs::HANDOVER)
    }

    /// Whether a colony that is on tiles should come back.
    pub fn should_return(&self, population: u128, pace: f64) -> bool {
        self.share(population, pace) < RETURNING_SHARE
    }

    fn share(&self, population: u128, pace: f64) -> f64 {
        population as f64 * self.cell_cost * pace.max(MIN_PACE)
    }

    /// Only keeping a pace goes by the measured `time`.
    pub fn ran(&mut self, population: u128, [before, after]: [Headway; 2], time: f64) {
        let generations = after.generation - before.generation;
        let cost = time / (generations.max(1) as f64 * population.max(MIN_MEASURED) as f64);
        // One slow call may only mean that the thread was kept waiting.
        let believed = cost.min(2.0 * self.cell_cost);
        self.cell_cost += (believed - self.cell_cost) / 4.0;
        self.spent += seconds(after.nanos - before.nanos);
    }
}
