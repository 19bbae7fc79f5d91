//! Spaceships that have left a colony, and are flown by arithmetic instead of being stepped.
//!
//! Once a soup has settled, most of the tiles that are awake hold nothing but a glider. So a long
//! run is cut into flights. Before each, everything is a *ship*, or asleep, or a *hazard*:
//!
//! ```text
//!         . . . . . . . . . . .
//!         .                   .        What a hazard does can spread by one cell a generation. So a
//!     g   . g     hazard      .   g    ship that stays beyond the dots for the whole flight, and
//!         .                   .        passes nothing that sleeps, cannot be touched. It can be
//!         . . . . . . . . . . .        taken out of the tiles.
//! ```
//!
//! A ship that might meet another, or something that sleeps, is a hazard too. Ships that are far from
//! everything join the [`Fleet`], and a review looks only at the others. While there is no hazard at all,
//! each flight is twice as long as the last.

mod fleet;
mod meetings;
mod regions;
mod ship;
mod sightings;
mod sleepers;
#[cfg(test)]
mod tests;

use self::fleet::Fleet;
use self::meetings::{first_meetings, pairs};
use self::regions::Regions;
use self::ship::{Ship, ShipFinder};
use self::sightings::Sightings;
use self::sleepers::Sleepers;
use super::rhythm::BAR;
use super::tile_map::TileMap;
use crate::engine::{Halt, Run, Setup, costs};
use crate::model::{Cell, Rect};
use crate::store::block::Block;

const MIN_FLIGHT: u64 = 60;
/// No ship's path is so long that its coordinates could overflow.
const MAX_FLIGHT: u64 = 1 << 56;
/// If no ship waits on the tiles, a flight is long enough to take this many times as long as its review.
const REVIEW_RATIO: u64 = 128;
/// A flight is cut short if the ships that must wait would take this many times as long as its review.
const MAX_WAITING_RATIO: u64 = 6;
/// Fewer ships do not join the fleet. They also wait until they have had so many reviews for each of its ships.
const MIN_RECRUITS: usize = 32;
const REVIEWS_BEFORE_JOINING: usize = 3;
/// How near a ship is to another when they meet.
const MEETING_REACH: i64 = 3;
/// A ship takes no more memory than this part of a tile, with its share of a review and of a snapshot.
const SHIPS_IN_A_TILE: usize = 2;

pub(super) struct Flights {
    /// The generations since the tiles were loaded, and the time at which this flight ends.
    now: u64,
    end: u64,
    /// The ships that are out of the tiles: those that each review looks at, and the others.
    near: Vec<Ship>,
    fleet: Fleet,
    finder: ShipFinder,
    /// The length of a flight among hazards, and of the last flight.
    usual_length: u64,
    last_length: u64,
    /// About what the last review took, and the ships that it could not take out of the tiles.
    review_nanos: u64,
    waiting: u64,
    /// How often a ship that could have been in the fleet was reviewed, since that was formed.
    needless_reviews: usize,
}

/// A ship under review.
struct Candidate {
    ship: Ship,
    is_flying: bool,
    /// Whether no sleeper is around its path, and whether no hazard can reach it.
    is_clear: bool,
    is_safe: bool,
}

impl Flights {
    pub fn new(setup: &Setup) -> Self {
        Self {
            now: 0,
            end: 0,
            near: Vec::new(),
            fleet: Fleet::default(),
            finder: ShipFinder::new(setup),
            usual_length: MIN_FLIGHT,
            last_length: 0,
            review_nanos: 0,
            waiting: 0,
            needless_reviews: 0,
        }
    }

    /// Takes the lone ships of a colony's `blocks`, which are in reading order, and returns the other
    /// blocks. The rule must not alternate.
    pub fn load<'a>(&mut self, blocks: &'a [Block]) -> impl Iterator<Item = Block> + use<'a> {
        let (ships, is_taken) = sightings::in_blocks(blocks, &mut self.finder);
        self.fleet = Fleet::new(ships, self.now);
        blocks.iter().zip(is_taken).filter(|&(_, is_taken)| !is_taken).map(|(&block, _)| block)
    }

    fn len(&self) -> usize {
        self.near.len() + self.fleet.len()
    }

    /// The number of tiles that would take as much memory as the ships.
    pub fn size_in_tiles(&self) -> usize {
        self.len().div_ceil(SHIPS_IN_A_TILE)
    }

    pub fn advanced(&mut self, generations: u64) {
        self.now += generations;
    }

    /// How many generations may pass before the ships must be tended.
    pub fn span(&self) -> u64 {
        if self.len() == 0 { u64::MAX } else { self.end.saturating_sub(self.now) }
    }

    /// Whether the ships must be tended before a step of so many `generations`.
    pub fn is_due(&self, generations: u32) -> bool {
        self.end.saturating_sub(self.now) < generations.into()
    }

    /// Starts the next flight. A generation of `tiles` takes `generation_nanos`, and there is `room` for
    /// so many tiles, with the ships. After a halt the flight has not begun.
    pub fn tend(
        &mut self,
        tiles: &mut TileMap,
        room: usize,
        generation_nanos: u64,
        run: &mut Run,
    ) -> Result<(), Halt> {
        self.usual_length = self.next_length(generation_nanos);
        let mut length = self.usual_length;
        if self.len() > 0 || run.remaining_in_all() >= length {
            let longest = length.max(2 * self.last_length).min(MAX_FLIGHT);
            self.fleet.plan(self.now, self.after(longest), run)?;
            length = self.review(tiles, room, longest, run.phase())?;
            run.add_work(self.review_nanos);
        }
        // The stride changes between flights. Steps that fitted the rest of a run before should still fit it.
        (self.last_length, self.end) = (length, self.after(length - length % BAR));
        Ok(())
    }

    fn after(&self, generations: u64) -> u64 {
        self.now.saturating_add(generations)
    }

    /// A longer flight has fewer reviews, but keeps more ships waiting near hazards.
    fn next_length(&self, generation_nanos: u64) -> u64 {
        let waiting = self.waiting * costs::STEPPED_SHIP;
        let balanced =
            REVIEW_RATIO * self.review_nanos / (generation_nanos + waiting * REVIEW_RATIO + 1);
        // How many wait depends on the last length, so going all the way would swing to and fro.
        balanced
            .saturating_mul(self.usual_length)
            .isqrt()
            .min(2 * self.usual_length)
            .max(MIN_FLIGHT)
    }

    /// Takes out of `tiles` the ships that are safe for a flight, and puts back the others. Returns the
    /// flight's length, which is more than the usual one only if there is no hazard.
    fn review(
        &mut self,
        tiles: &mut TileMap,
        room: usize,
        longest: u64,
        phase: usize,
    ) -> Result<u64, Halt> {
        let (now, usual) = (self.now, self.usual_length);
        let Sightings { ships, hazards, nanos } =
            sightings::on_tiles(tiles, &mut self.finder, phase, self.now);
        (self.review_nanos, self.waiting) = (nanos + costs::REVIEW, 0);
        if ships.is_empty() && self.len() == 0 {
            return Ok(usual);
        }
        let before = |time: u64| time.saturating_sub(1).max(usual);
        let mut length = if hazards.is_empty() {
            longest.min(before(self.fleet.next_meeting().saturating_sub(now)))
        } else {
            usual
        };
        let mut sleepers = Sleepers::new(tiles, length, self.after(usual));
        let mut candidates = self.candidates(ships, &sleepers, self.after(length));
        let dangers = self.dangers(&mut candidates, &mut sleepers, length);
        self.review_nanos += sleepers.nanos + candidates.len() as u64 * costs::SEARCHED_SHIP;

        length = dangers.iter().fold(length, |length, &(time, _)| length.min(before(time)));
        let affordable = MAX_WAITING_RATIO * self.review_nanos / costs::STEPPED_SHIP;
        loop {
            let due = dangers.iter().filter(|&&(time, _)| time <= length).map(|&(_, area)| area);
            self.judge(&mut candidates, hazards.iter().copied().chain(due), length);
            let waiting = candidates.iter().filter(|candidate| !candidate.is_safe).count() as u64;
            if length == MIN_FLIGHT || waiting.saturating_mul(length) <= affordable {
                break;
            }
            // The ships that wait fill an area that grows as the square of the length.
            let excess = waiting as f64 * length as f64 / affordable as f64;
            length = MIN_FLIGHT.max((length as f64 / excess.cbrt().max(2.0)) as u64);
            self.usual_length = length;
        }
        self.sort_out(candidates, tiles, room).map(|()| length)
    }

    /// Adds to `candidates` any ship that the `hazards` could reach within `length` generations, and notes
    /// which of them are safe.
    fn judge(
        &mut self,
        candidates: &mut Vec<Candidate>,
        hazards: impl Iterator<Item = Rect>,
        length: u64,
    ) {
        let hazards = Regions::new(2 * length, hazards);
        let (now, end) = (self.now, self.after(length));
        for area in hazards.boxes() {
            self.review_nanos +=
                self.fleet.recall_near(area.grown(length as i64), [now, end], &mut self.near);
        }
        let recalled = |ship| Candidate { ship, is_flying: true, is_clear: false, is_safe: false };
        candidates.extend(self.near.drain(..).map(recalled));
        for Candidate { ship, is_safe, .. } in candidates {
            *is_safe = !hazards.touch(ship.path(now, end).grown(length as i64));
        }
    }

    /// The `sighted` ships, and all flying ones that may meet a ship or a sleeper by the time `end`.
    fn candidates(&mut self, sighted: Vec<Ship>, sleepers: &Sleepers, end: u64) -> Vec<Candidate> {
        let Self { now, near, fleet, review_nanos, .. } = self;
        if fleet.len() > 0 {
            fleet.recall_meeting(end, near);
            let paths =
                Vec::from_iter(near.iter().chain(&sighted).map(|ship| ship.path(*now, end)));
            for area in paths.into_iter().chain(sleepers.boxes()) {
                *review_nanos += fleet.recall_near(area, [*now, end], near);
            }
        }
        let ships = near
            .drain(..)
            .map(|ship| (ship, true))
            .chain(sighted.into_iter().map(|ship| (ship, false)));
        let candidate = |(ship, is_flying): (Ship, bool)| Candidate {
            is_clear: !sleepers.are_around(ship.path(*now, end)),
            ship,
            is_flying,
            is_safe: false,
        };
        ships.map(candidate).collect()
    }

    /// For each ship that may meet something within `length` generations: how soon, and where it is now.
    fn dangers(
        &mut self,
        candidates: &mut [Candidate],
        sleepers: &mut Sleepers,
        length: u64,
    ) -> Vec<(u64, Rect)> {
        let now = self.now;
        let danger = |ship: &Ship, time: u64| (time, ship.hull(now).grown(MEETING_REACH));
        let mut dangers = Vec::new();
        for Candidate { ship, .. } in candidates.iter().filter(|candidate| !candidate.is_clear) {
            let touch = sleepers.first_touch(ship, now, self.after(length));
            dangers.extend(touch.map(|time| danger(ship, time - now)));
        }
        candidates.sort_by_key(|candidate| candidate.ship.velocity());
        let ships = Vec::from_iter(candidates.iter().map(|candidate| candidate.ship.clone()));
        let groups = Vec::from_iter(ships.chunk_by(|a, b| a.velocity() == b.velocity()));
        for [a, b] in pairs(groups.len()) {
            let meet = &mut |index: usize, time| dangers.push(danger(&groups[a][index], time));
            self.review_nanos += first_meetings([groups[a], groups[b]], now, length, meet);
        }
        dangers
    }

    /// Lets the `candidates` that are safe fly, as far as there is `room`, and lands the others.
    fn sort_out(
        &mut self,
        candidates: Vec<Candidate>,
        tiles: &mut TileMap,
        room: usize,
    ) -> Result<(), Halt> {
        let mut result = Ok(());
        let mut clear = Vec::new();
        let mut flying =
            self.fleet.len() + candidates.iter().filter(|candidate| candidate.is_flying).count();
        for Candidate { ship, is_flying, is_clear, is_safe } in candidates {
            let has_room = tiles.len() + flying.div_ceil(SHIPS_IN_A_TILE) < room;
            let mut should_fly = is_safe && (is_flying || has_room);
            if is_flying && !should_fly && !has_room {
                (should_fly, result) = (true, Err(Halt::OutOfMemory));
            }
            if should_fly != is_flying {
                ship.cells(self.now).for_each(|cell| tiles.set(cell, is_flying));
                flying = if should_fly { flying + 1 } else { flying - 1 };
            }
            match (should_fly, is_clear) {
                (true, true) => clear.push(ship),
                (true, false) => self.near.push(ship),
                (false, _) => self.waiting += 1,
            }
        }
        self.needless_reviews += clear.len();
        let all = self.fleet.len() + clear.len();
        if clear.len() >= MIN_RECRUITS && self.needless_reviews >= REVIEWS_BEFORE_JOINING * all {
            clear.extend(self.fleet.ships().cloned());
            (self.fleet, self.needless_reviews) = (Fleet::new(clear, self.now), 0);
        } else {
            self.near.append(&mut clear);
        }
        result
    }

    fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.near.iter().chain(self.fleet.ships())
    }

    /// The cells that are not on the tiles.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.ships().flat_map(|ship| ship.cells(self.now))
    }

    pub fn population(&self) -> u128 {
        self.ships().map(|ship| ship.cells(self.now).len()).sum::<usize>() as u128
    }

    /// Cuts the flight short, and puts any ship that may have `cell` back on the tiles.
    pub fn land_at(&mut self, cell: Cell, tiles: &mut TileMap) {
        let now = self.now;
        self.end = now;
        self.fleet.recall_near(Rect::of_cell(cell), [now; 2], &mut self.near);
        for ship in self.near.extract_if(.., |ship| ship.hull(now).contains(cell)) {
            ship.cells(now).for_each(|cell| tiles.set(cell, true));
        }
    }
}
