//! The separate pieces of a colony as it stands.

use crate::model::components::clusters;
use crate::model::{Cell, Cells, Rect, Result};
use crate::store::Colony;
use crate::store::block::Block;
use crate::util::{Progress, stoppable};

/// The pieces of `colony`, in the reading order of their first cells. Cells are in one piece if a
/// chain joins them with no step longer than `reach`. With a reach of 2, different pieces have no
/// neighbour in common.
///
/// It lists every cell, so cut a huge colony down with [`Colony::inside`] first. `progress` is
/// always told 0.
pub fn pieces(colony: &Colony, reach: u8, progress: impl Progress) -> Result<Vec<Colony>> {
    find_pieces(colony, reach, &progress)
}

fn find_pieces(colony: &Colony, reach: u8, progress: &dyn Progress) -> Result<Vec<Colony>> {
    progress.check(0)?;
    let clusters = clusters(stoppable::collect(colony.cells(), progress)?, reach.into(), progress)?;
    let pieces = clusters.into_iter().map(|cells| with_states_from(colony, cells.into_iter()));
    Ok(stoppable::collect(pieces, progress)?)
}

fn with_states_from(colony: &Colony, cells: impl Iterator<Item = Cell>) -> Colony {
    if !colony.has_states() {
        return cells.collect();
    }
    Colony::from_states(cells.map(|cell| (cell, colony.state(cell))))
}

/// The one of the [`pieces`] that contains `cell`, unless it has more than `max_cells`. The time taken
/// depends on the size of the piece, not of the colony.
pub fn piece_at(colony: &Colony, cell: Cell, reach: u8, max_cells: usize) -> Option<Colony> {
    let mut found = Cells::new();
    let mut waiting = vec![cell];
    while let Some(cell) = waiting.pop() {
        for near in colony.cells_in(Rect::of_cell(cell).grown(reach.into())) {
            if found.set(near, true) {
                waiting.push(near);
            }
        }
        if found.len() > max_cells {
            return None;
        }
    }
    Some(with_states_from(colony, found.iter()))
}

/// A live cell within `area` that is nearest to `cell`, measured by the larger of the two distances.
pub fn nearest_cell(colony: &Colony, cell: Cell, area: Rect) -> Option<Cell> {
    let within = |distance: i64| {
        colony.cells_in(Rect::of_cell(cell).grown(distance).intersection(area)?).next()
    };
    let (mut low, mut high) = (0, 1i64);
    while within(high).is_none() {
        if high == i64::MAX {
            return None;
        }
        low = high;
        high = high.saturating_mul(2);
    }
    while low < high {
        let middle = low.midpoint(high);
        if within(middle).is_some() { high = middle } else { low = middle + 1 }
    }
    within(high)
}

/// The bounds of the main part of `colony`, without the few spaceships that have flown far from it.
pub fn main_bounds(colony: &Colony) -> Option<Rect> {
    const SAMPLES: u128 = 4096;
    const MAX_BLOCKS: u128 = 1 << 20;
    if colony.block_count() > MAX_BLOCKS {
        return colony.bounds();
    }
    let stride = colony.block_count().div_ceil(SAMPLES).max(1) as usize;
    let mut sample: Vec<Block> = colony.each_block().step_by(stride).collect();
    let total: u32 = sample.iter().map(|block| block.bits.count_ones()).sum();
    let mut quartiles = |along: fn(&Block) -> i64| {
        tiny_sort::stable::sort_by_key(&mut sample, along);
        [total / 4, total - total / 4].map(|rank| {
            let mut passed = 0;
            let reaches = |block: &&Block| {
                passed += block.bits.count_ones();
                passed >= rank
            };
            sample.iter().find(reaches).map_or(0, along)
        })
    };
    let [left, right] = quartiles(|block| block.corner.x);
    let [top, bottom] = quartiles(|block| block.corner.y);
    // A block is an outlier if it is far outside the quartiles (Tukey's fences).
    let middle = Rect { left, top, right, bottom };
    let spread = i64::try_from(middle.longer_side()).unwrap_or(i64::MAX);
    let fences = middle.grown(spread.saturating_mul(2).max(64));
    let inside = sample.iter().filter(|block| fences.contains(block.corner));
    inside.map(|block| block.bounds()).reduce(Rect::union)
}
