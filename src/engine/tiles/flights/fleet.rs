//! Ships that are far from everything, and cost nothing until something comes near.
//!
//! Ships of one velocity keep their places among themselves, so they are sorted only once. Anything else
//! on the plane then asks which of them will pass it, and *recalls* those from the fleet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::meetings::{first_meetings, pairs};
use super::ship::{Ship, Velocity};
use crate::engine::{Halt, Run, costs};
use crate::model::{Cell, Rect};

/// Ships are sorted into bands of two to this power rows, and then from the left.
const BAND: u32 = 10;

/// The ships of one velocity.
struct Squadron {
    velocity: Velocity,
    ships: Vec<Ship>,
    /// The corner of each when the fleet was formed.
    corners: Vec<Cell>,
    is_recalled: Vec<bool>,
    /// The box around those corners, and the longest side of a ship.
    bounds: Rect,
    size: i64,
}

#[derive(Default)]
pub(super) struct Fleet {
    squadrons: Vec<Squadron>,
    len: usize,
    formed: u64,
    /// Until this time, one ship of each two that may meet is in `meetings`.
    planned_until: u64,
    /// A time, a squadron and a ship.
    meetings: BinaryHeap<Reverse<(u64, usize, usize)>>,
    /// The pairs of squadrons whose meetings are still to be found.
    unplanned: Vec<[usize; 2]>,
}

/// The band and the column of a `corner`.
fn place_of(corner: Cell) -> (i64, i64) {
    (corner.y >> BAND, corner.x)
}

impl Squadron {
    fn new(mut ships: Vec<Ship>, now: u64) -> Self {
        let corner = |ship: &Ship| ship.hull(now).top_left();
        ships.sort_by_cached_key(|ship| place_of(corner(ship)));
        Self {
            velocity: ships[0].velocity(),
            corners: ships.iter().map(corner).collect(),
            is_recalled: vec![false; ships.len()],
            bounds: Rect::around(ships.iter().map(corner)).expect("a squadron has a ship"),
            size: ships.iter().map(Ship::longer_side).max().unwrap_or(0),
            ships,
        }
    }

    fn recall(&mut self, index: usize, recalled: &mut Vec<Ship>) {
        if !std::mem::replace(&mut self.is_recalled[index], true) {
            recalled.push(self.ships[index].clone());
        }
    }
}

impl Fleet {
    /// It must be [planned](Self::plan) before any time passes.
    pub fn new(ships: Vec<Ship>, now: u64) -> Self {
        let len = ships.len();
        let mut groups: Vec<Vec<Ship>> = Vec::new();
        for ship in ships {
            match groups.iter_mut().find(|group| group[0].velocity() == ship.velocity()) {
                Some(group) => group.push(ship),
                None => groups.push(vec![ship]),
            }
        }
        let squadrons = groups.into_iter().map(|ships| Squadron::new(ships, now)).collect();
        Self { squadrons, len, formed: now, planned_until: now, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn ships(&self) -> impl Iterator<Item = &Ship> {
        let ships = self
            .squadrons
            .iter()
            .flat_map(|squadron| squadron.ships.iter().zip(&squadron.is_recalled));
        ships.filter(|&(_, &is_recalled)| !is_recalled).map(|(ship, _)| ship)
    }

    /// Finds the meetings until the time `needed`, unless they are known. It then looks as far ahead as the
    /// fleet's age suggests. After an interruption it goes on where it stopped.
    pub fn plan(&mut self, now: u64, needed: u64, run: &mut Run) -> Result<(), Halt> {
        if self.planned_until < needed {
            let horizon = (needed - now).max(run.remaining_in_all()).max(now).saturating_mul(2);
            if self.squadrons.iter().any(|squadron| squadron.is_recalled.contains(&true)) {
                *self = Self::new(self.ships().cloned().collect(), now);
            }
            self.planned_until = now.saturating_add(horizon);
            self.meetings.clear();
            self.unplanned = pairs(self.squadrons.len()).collect();
        }
        while let Some([a, b]) = self.unplanned.pop() {
            let ships = [a, b].map(|squadron| &self.squadrons[squadron].ships[..]);
            let meet = &mut |index, time| self.meetings.push(Reverse((now + time, a, index)));
            run.prepared(first_meetings(ships, now, self.planned_until - now, meet))?;
        }
        Ok(())
    }

    pub fn next_meeting(&self) -> u64 {
        self.meetings.peek().map_or(u64::MAX, |&Reverse((time, ..))| time)
    }

    /// Recalls one ship of each two that may meet by that `time`.
    pub fn recall_meeting(&mut self, time: u64, recalled: &mut Vec<Ship>) {
        let before = recalled.len();
        while self.meetings.peek().is_some_and(|&Reverse((first, ..))| first <= time)
            && let Some(Reverse((_, squadron, index))) = self.meetings.pop()
        {
            self.squadrons[squadron].recall(index, recalled);
        }
        self.len -= recalled.len() - before;
    }

    /// Recalls every ship that may touch `area` between two times, and perhaps some others. Returns a guess
    /// at the nanoseconds that it took.
    pub fn recall_near(&mut self, area: Rect, times: [u64; 2], recalled: &mut Vec<Ship>) -> u64 {
        let before = recalled.len();
        let mut searches = 0;
        for squadron in &mut self.squadrons {
            let [first, last] = times.map(|time| squadron.velocity.travel(time - self.formed));
            let back = |edge: i64, way: i64| edge.saturating_sub(way);
            let margin = squadron.size + 4;
            let corners = Rect {
                left: back(area.left - margin, first.x.max(last.x)),
                top: back(area.top - margin, first.y.max(last.y)),
                right: back(area.right + margin, first.x.min(last.x)),
                bottom: back(area.bottom + margin, first.y.min(last.y)),
            };
            let Some(corners) = corners.intersection(squadron.bounds) else { continue };
            let (mut band, mut at) = (corners.top >> BAND, 0);
            while band <= corners.bottom >> BAND {
                at += squadron.corners[at..]
                    .partition_point(|&corner| place_of(corner) < (band, corners.left));
                searches += 1;
                while let Some(&corner) = squadron.corners.get(at)
                    && place_of(corner) <= (band, corners.right)
                {
                    if corners.contains(corner) {
                        squadron.recall(at, recalled);
                    }
                    at += 1;
                }
                band = squadron
                    .corners
                    .get(at)
                    .map_or(i64::MAX, |&corner| place_of(corner).0.max(band + 1));
            }
        }
        self.len -= recalled.len() - before;
        self.squadrons.len() as u64 * costs::SEARCHED_SQUADRON + searches * costs::SEARCHED_BAND
    }
}
