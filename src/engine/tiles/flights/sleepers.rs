//! The occupied tiles that sleep, and when a ship will come near one.

use super::regions::Regions;
use super::ship::Ship;
use crate::engine::costs;
use crate::engine::tiles::tile::{MARGIN, SIDE};
use crate::engine::tiles::tile_map::{TileMap, area_of};
use crate::model::Rect;

/// Between two steps an oscillator may reach out of its tile.
const REACH: i64 = MARGIN as i64;
/// Beyond the shortest flight, a path is followed among the sleepers for only so many legs.
const MAX_LEGS: u32 = 64;

pub(super) fn is_sleeper(id: usize, tiles: &TileMap) -> bool {
    let is_occupied = || !tiles.newer[id].is_empty() || !tiles.older[id].is_empty();
    !tiles.awake[0].tiles.is_raised(id) && is_occupied()
}

pub(super) struct Sleepers<'a> {
    tiles: &'a TileMap,
    regions: Regions,
    /// The time up to which every answer is exact.
    exact_until: u64,
    legs_left: u32,
    /// A guess at the time that it has taken.
    pub nanos: u64,
}

impl<'a> Sleepers<'a> {
    /// For paths of up to that `length`.
    pub fn new(tiles: &'a TileMap, length: u64, exact_until: u64) -> Self {
        let sleepers = (1..tiles.len()).filter(|&id| is_sleeper(id, tiles));
        let regions = Regions::new(4 * length, sleepers.map(|id| area_of(tiles.places[id])));
        Self {
            tiles,
            regions,
            exact_until,
            legs_left: 0,
            nanos: tiles.len() as u64 * costs::SKIPPED_TILE,
        }
    }

    /// Boxes that hold them all.
    pub fn boxes(&self) -> impl Iterator<Item = Rect> {
        self.regions.boxes().map(|area| area.grown(REACH))
    }

    /// Whether a `path` may come near one.
    pub fn are_around(&self, path: Rect) -> bool {
        self.regions.touch(path.grown(REACH))
    }

    /// The first time from `from` to `to` at which `ship` may touch one.
    pub fn first_touch(&mut self, ship: &Ship, from: u64, to: u64) -> Option<u64> {
        self.legs_left = MAX_LEGS;
        self.follow(ship, from, to)
    }

    fn follow(&mut self, ship: &Ship, from: u64, to: u64) -> Option<u64> {
        let path = ship.path(from, to);
        if !self.are_around(path) {
            return None;
        } else if path.longer_side() as i64 > ship.longer_side() + SIDE {
            let middle = from.midpoint(to);
            return self.follow(ship, from, middle).or_else(|| self.follow(ship, middle, to));
        }
        self.nanos += costs::SEARCHED_LEG;
        self.legs_left -= u32::from(from > self.exact_until);
        let is_touched =
            || self.tiles.meeting(path.grown(2 + REACH)).any(|id| is_sleeper(id, self.tiles));
        (self.legs_left == 0 || is_touched()).then_some(from)
    }
}
