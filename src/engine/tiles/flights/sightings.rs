//! Finds the ships among the awake tiles, or in a colony that is being loaded.

use super::ship::{MAX_SHIP, Ship, ShipFinder};
use super::sleepers::is_sleeper;
use crate::engine::costs;
use crate::engine::tiles::tile_map::{TileMap, area_of};
use crate::model::components::{Components, clusters};
use crate::model::{Cell, Rect};
use crate::store::block::Block;

/// A tile is not looked into if more of the nine around it are occupied, or they have more cells. A
/// gun's stream of gliders has fewer.
const MAX_OCCUPIED: usize = 5;
const MAX_CELLS: u32 = 64;
/// No more cells than this, or than two for each tile, are looked at before one flight. They take memory.
const MAX_SEARCHED: usize = 40_000;
/// A group of more blocks is not looked into. No smaller one is too wide for the [`ShipFinder`].
const MAX_BLOCKS: usize = 2 * MAX_SHIP / 8;

pub(super) struct Sightings {
    /// What is wrongly taken for a ship lies beside a hazard or a sleeper, and so cannot fly.
    pub ships: Vec<Ship>,
    /// The boxes around all else that is awake.
    pub hazards: Vec<Rect>,
    /// A guess at the time that the search took.
    pub nanos: u64,
}

pub(super) fn on_tiles(
    tiles: &TileMap,
    finder: &mut ShipFinder,
    phase: usize,
    now: u64,
) -> Sightings {
    let around = |id: usize| tiles.links[id].ids().into_iter().map(|link| link as usize);
    let is_by_a_sleeper = |id: usize| around(id).any(|id| is_sleeper(id, tiles));
    let is_lonely = |id: usize| {
        let occupied = around(id).chain([id]).filter(|&id| !tiles.newer[id].is_empty());
        !is_by_a_sleeper(id)
            && occupied.clone().nth(MAX_OCCUPIED).is_none()
            && occupied.map(|id| tiles.newer[id].population()).sum::<u32>() <= MAX_CELLS
    };
    let mut found = Sightings { ships: Vec::new(), hazards: Vec::new(), nanos: 0 };
    let mut cells = Vec::new();
    for id in tiles.awake[0].tiles.raised(tiles.len()) {
        found.nanos += costs::SEARCHED_TILE;
        if tiles.newer[id].is_empty() {
            // What has just died here may have been holding a neighbour's sparks in check.
            if is_by_a_sleeper(id) {
                found.hazards.push(area_of(tiles.places[id]));
            }
        } else if cells.len() < MAX_SEARCHED.max(2 * tiles.len()) && is_lonely(id) {
            cells.extend((0..3).flat_map(|row| tiles.blocks(id, row)).flat_map(Block::cells));
        } else {
            found.hazards.push(area_of(tiles.places[id]));
        }
    }
    found.nanos += cells.len() as u64 * costs::SEARCHED_CELL;
    for cluster in clusters(cells, 2, &|_| true).into_iter().flatten() {
        match finder.ship(&cluster, phase, now) {
            Some(ship) => found.ships.push(ship),
            None => found.hazards.extend(cluster.into_iter().map(Rect::of_cell)),
        }
    }
    found.nanos += std::mem::take(&mut finder.nanos);
    found
}

/// The ships that have groups of `blocks` to themselves, at time 0, and whether each block is a ship's. The
/// blocks must be in reading order, and the rule must not alternate.
pub(super) fn in_blocks(blocks: &[Block], finder: &mut ShipFinder) -> (Vec<Ship>, Vec<bool>) {
    let corners = blocks.iter().map(|block| Cell::new(block.corner.x / 8, block.corner.y / 8));
    let mut sets =
        Components::new(corners.collect(), 1, &|_| true).expect("nothing cancels it").sets;
    // A group is named by its first block, from which the others are chained.
    let mut next = vec![0; blocks.len()];
    for block in 0..blocks.len() as u32 {
        let first = sets.find(block);
        if first != block {
            next[block as usize] = std::mem::replace(&mut next[first as usize], block);
        }
    }
    let (mut ships, mut is_taken) = (Vec::new(), vec![false; blocks.len()]);
    let mut cells = Vec::new();
    for first in (0..blocks.len()).filter(|&block| sets.find(block as u32) == block as u32) {
        let group = std::iter::successors(Some(first), |&block| {
            Some(next[block] as usize).filter(|&next| next != 0)
        });
        if group.clone().nth(MAX_BLOCKS).is_some() {
            continue;
        }
        cells.clear();
        cells.extend(group.clone().flat_map(|block| blocks[block].cells()));
        cells.sort_unstable();
        if let Some(ship) = finder.ship(&cells, 0, 0) {
            ships.push(ship);
            group.for_each(|block| is_taken[block] = true);
        }
    }
    (ships, is_taken)
}
