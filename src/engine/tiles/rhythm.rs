//! Whether tiles take four generations a step, or three.
//!
//! With four, oscillators of period 2 and 4 sleep. With three, tiles are compared with two steps ago,
//! so those of period 2, 3 and 6 do. Which is better depends on the ash of the rule.

use super::activity::{self, MAX_PERIOD};
use super::tile::MARGIN;
use super::tile_map::{TileMap, area_of};
use crate::engine::Setup;
use crate::kernel::sorted_rows::SortedRows;
use crate::store::block::Block;

/// Both strides fit a whole number of times in so many generations.
pub(super) const BAR: u64 = 12;
/// The visits to tiles before the first review, and the tiles that one looks at.
const FIRST_REVIEW: u64 = 30_000;
const SAMPLES: usize = 24;
/// A visit of three generations takes about this part of the time of one of four.
const SHORTER_VISIT: f64 = 0.85;

pub(super) struct Rhythm {
    stride: u32,
    visits: u64,
    review_at: u64,
    /// What a generation took with the other stride, if this one is on trial.
    cost_before: Option<f64>,
    /// A change of stride wakes every tile, and so lands every ship. The next review is too soon to judge it.
    has_just_changed: bool,
    rows: SortedRows,
}

fn period_of(stride: u32) -> usize {
    if stride == MARGIN { 4 } else { 6 }
}

impl Rhythm {
    pub fn new(setup: &Setup) -> Self {
        let rows = setup.sorted_rows();
        Self {
            stride: MARGIN,
            visits: 0,
            review_at: FIRST_REVIEW,
            cost_before: None,
            has_just_changed: false,
            rows,
        }
    }

    pub fn stride(&self) -> u32 {
        self.stride
    }

    fn other(&self) -> u32 {
        if self.stride == MARGIN { 3 } else { MARGIN }
    }

    pub fn visited(&mut self, tiles: usize) {
        self.visits += tiles as u64;
    }

    /// May change the stride. The last step visited so many `busy` tiles.
    pub fn review(&mut self, tiles: &TileMap, busy: usize, phase: usize) {
        if std::mem::take(&mut self.has_just_changed) {
            return;
        }
        let visit = if self.stride == MARGIN { 1.0 } else { SHORTER_VISIT };
        let cost = busy as f64 * visit / f64::from(self.stride);
        if let Some(cost_before) = self.cost_before.take() {
            if cost > cost_before {
                self.stride = self.other();
                self.review_at = self.visits.saturating_mul(4);
                log::debug!("tiles go back to {} generations a step", self.stride);
            }
        } else if self.visits >= self.review_at {
            self.review_at = self.visits + FIRST_REVIEW.max(self.visits / 4);
            if self.would_sleep_better(tiles, busy, phase) {
                self.stride = self.other();
                (self.cost_before, self.has_just_changed) = (Some(cost), true);
                log::debug!(
                    "tiles take {} generations a step, in which more would sleep",
                    self.stride
                );
            }
        }
    }

    /// Whether a third of the tiles that change would be at rest with the other stride.
    fn would_sleep_better(&mut self, tiles: &TileMap, busy: usize, phase: usize) -> bool {
        let (mut restless, mut soothed) = (0, 0);
        for id in tiles.awake[0]
            .tiles
            .raised(tiles.len())
            .step_by(busy.div_ceil(SAMPLES).max(1))
            .take(SAMPLES)
        {
            let repeats = self.repeats(tiles, id, phase);
            if !repeats[period_of(self.stride)] {
                restless += 1;
                soothed += usize::from(repeats[period_of(self.other())]);
            }
        }
        soothed > 1 && 3 * soothed >= restless
    }

    fn repeats(&mut self, tiles: &TileMap, id: usize, phase: usize) -> [bool; MAX_PERIOD + 1] {
        let area = area_of(tiles.places[id]);
        let near = tiles.meeting(area.grown(MAX_PERIOD as i64));
        let blocks = near.flat_map(|id| (0..3).flat_map(move |row| tiles.blocks(id, row)));
        activity::repeats(&mut self.rows, area, blocks.flat_map(Block::cells), phase)
    }
}
