//! What each family of rules provides to step a tile.

use super::around::Around;
use crate::model::Rect;

/// One generation of one family of rules.
pub(super) trait Kernel: Send + Sync {
    /// Writes the digits of the middle tile's next generation in `next`. `scratch` is kept for the next tile.
    fn step(&self, around: &Around, next: &mut [u64], scratch: &mut Vec<u32>);

    /// Does about [`BAND`](crate::engine::costs::BAND) of a step's work, from `first_row` on. Returns
    /// the row that it has reached. The tile's older generation need not be in `around`.
    fn step_band(
        &self,
        around: &Around,
        _first_row: usize,
        next: &mut [u64],
        scratch: &mut Vec<u32>,
    ) -> usize {
        self.step(around, next, scratch);
        around.layout.side
    }

    /// A guess at the nanoseconds of one step.
    fn cost(&self) -> u64;

    /// What the `changes` of a tile, which lie within `bounds`, add to that.
    fn change_cost(&self, _changes: &[u64], _bounds: Rect) -> u64 {
        0
    }

    /// The bytes of its scratch.
    fn memory(&self) -> usize {
        0
    }
}
