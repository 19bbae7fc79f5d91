//! How many tiles would be awake, judged by stepping a few of them.

use super::tile::MARGIN;
use super::tile_map::{area_of, place_of};
use crate::engine::{Setup, costs};
use crate::kernel::sorted_rows::SortedRows;
use crate::model::{Cell, Rect};
use crate::store::Colony;

/// The longest period with which a tile can sleep.
pub(super) const MAX_PERIOD: usize = 6;
/// How many tiles are stepped.
const MIN_SAMPLES: usize = 12;
const MAX_SAMPLES: usize = 192;
/// A tile that changes also wakes some neighbours that do not.
const AWAKE_FOR_A_CHANGE: f64 = 1.6;
/// It also keeps about so many tiles of ships from flying, if there are that many.
const WAITING_FOR_A_CHANGE: f64 = 3.0;

/// Whether `area` will be as it is now, after each number of generations up to [`MAX_PERIOD`]. `cells`
/// must have all that live so near to it.
pub(super) fn repeats(
    rows: &mut SortedRows,
    area: Rect,
    cells: impl Iterator<Item = Cell>,
    phase: usize,
) -> [bool; MAX_PERIOD + 1] {
    let around = area.grown(MAX_PERIOD as i64);
    rows.load(cells.filter(|&cell| around.contains(cell)));
    let first = Vec::from_iter(rows.cells().filter(|&cell| area.contains(cell)));
    let mut repeats = [true; _];
    for (age, repeats) in repeats[1..].iter_mut().enumerate() {
        rows.step((phase + age) % 2);
        *repeats = rows.cells().filter(|&cell| area.contains(cell)).eq(first.iter().copied());
    }
    repeats
}

/// Whether all that is in `area` moves as one, with the usual period of a ship. `cells` are as for [`repeats`].
fn only_flies(rows: &mut SortedRows, area: Rect, cells: &[Cell], phase: usize) -> bool {
    rows.load(cells.iter().copied());
    let first = Vec::from_iter(rows.cells());
    (0..MARGIN as usize).for_each(|age| rows.step((phase + age) % 2));
    let later = Vec::from_iter(rows.cells().filter(|&cell| area.contains(cell)));
    Rect::of_cell(Cell::default()).grown(2).cells().any(|step| {
        let moved = first.iter().map(|cell| cell.offset(step.x, step.y));
        moved.filter(|&cell| area.contains(cell)).eq(later.iter().copied())
    })
}

/// What a two-state colony would be like on tiles.
pub(in crate::engine) struct Activity {
    /// A guess at the nanoseconds of a generation on one thread.
    pub nanos: f64,
    /// The part of the cells that are ships, most of which would be flown.
    pub flying: f64,
}

impl Activity {
    /// It takes about `budget` nanoseconds at most.
    pub fn of(colony: &Colony, setup: &Setup, phase: usize, budget: f64) -> Self {
        let affordable =
            ((budget / costs::SAMPLED_TILE as f64) as usize).clamp(MIN_SAMPLES, MAX_SAMPLES);
        let count = colony.block_count().clamp(1, affordable as u128) as usize;
        let mut rows = setup.sorted_rows();
        // The tiles that are estimated to hold ships, and to change otherwise.
        let (mut ships, mut changing, mut flying) = (0.0, 0.0, 0);
        for block in colony.sample(count) {
            let area = area_of(place_of(block.corner));
            let cells = Vec::from_iter(colony.cells_in(area.grown(MAX_PERIOD as i64)));
            let repeats = repeats(&mut rows, area, cells.iter().copied(), phase);
            let sleeps = repeats[MARGIN as usize] || repeats[MAX_PERIOD];
            let flies = !sleeps && only_flies(&mut rows, area, &cells, phase);
            // A tile is sampled in proportion to its cells.
            let own = cells.iter().filter(|&&cell| area.contains(cell)).count();
            let tiles = colony.population() as f64 / (count * own) as f64;
            // Half a sample is added in all, for what the samples may miss.
            changing += if sleeps || flies { 0.5 * tiles / count as f64 } else { tiles };
            ships += if flies { tiles } else { 0.0 };
            flying += u32::from(flies);
        }
        let awake = AWAKE_FOR_A_CHANGE * (changing + ships.min(WAITING_FOR_A_CHANGE * changing));
        let tiles = awake.clamp(1.0, u32::MAX.into()) as u64;
        let visit = setup.tile_rule().step_nanos(tiles, MARGIN) as f64 / tiles as f64;
        Self { nanos: awake * visit / f64::from(MARGIN), flying: f64::from(flying) / count as f64 }
    }
}
