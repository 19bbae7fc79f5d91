//! Spaceships that are lifted off the plane. Their positions are calculated instead of being stepped,
//! until something comes near and they are landed again.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::analysis::census::placed::{ObjectShape, PlacedObject};
use crate::analysis::period::Periodic;
use crate::engine::{Rows, SmallPlane, Summary};
use crate::model::{Cell, Rect};

/// The longest side of a ship that is learnt, and the most phases of all known ships together.
const MAX_SHIP_SIDE: u64 = 20;
const MAX_PHASES: usize = 5000;
/// A cell further away than this cannot come to share a neighbour with a ship within one step.
const CLEARANCE: i64 = SmallPlane::STEP as i64 + 1;

/// Rows of cells, moved up and left as far as they will go.
type Picture = SmallVec<[u32; 32]>;

struct Phase {
    shape: Arc<ObjectShape>,
    number: usize,
    /// The top-left of its cells, from the origin of the shape.
    corner: Cell,
}

struct Flight {
    /// Its time is the plane's generation.
    ship: PlacedObject,
    /// Nothing can come near it before this generation.
    safe_until: i64,
    /// Its hull, and the generation at which that next moves. They spare each step two divisions.
    hull: Rect,
    moves_at: i64,
}

impl Flight {
    fn new(ship: PlacedObject, now: i64) -> Self {
        let period = ship.shape.periodic.period as i64;
        let moves_at = now + period - (now - ship.delay).rem_euclid(period);
        Self { hull: ship.hull(now), moves_at, ship, safe_until: now }
    }

    /// Moves the hull on to `time`.
    fn hull_at(&mut self, time: i64) -> Rect {
        let Periodic { period, dx, dy, .. } = self.ship.shape.periodic;
        while self.moves_at <= time {
            self.hull = self.hull.translated(dx, dy);
            self.moves_at += period as i64;
        }
        self.hull
    }

    /// Where a cell could disturb it in the step from `now`. A later call must be a step or more later.
    fn surroundings(&mut self, now: i64) -> Rect {
        self.hull_at(now).union(self.hull_at(now + SmallPlane::STEP as i64)).grown(CLEARANCE)
    }
}

pub(super) struct KnownShips {
    known: HashMap<Picture, Phase>,
    widest: u32,
    /// The generations between the phases in which a ship can be seen.
    spacing: usize,
}

/// The lifted ships of one plot.
pub(super) struct Ships {
    plot: usize,
    flights: Vec<Flight>,
    /// No flight needs a look before this generation.
    safe_until: i64,
    sighted: Vec<PlacedObject>,
}

/// The picture of `rows`, and its top-left corner, unless the rows are empty.
fn picture(Rows { corner, rows }: Rows) -> Option<(Picture, Cell)> {
    let top = rows.iter().position(|&row| row != 0)?;
    let bottom = rows.iter().rposition(|&row| row != 0)?;
    let left = rows.iter().fold(0, |all, row| all | row).trailing_zeros();
    let picture = rows[top..=bottom].iter().map(|row| row >> left).collect();
    Some((picture, corner.offset(left.into(), top as i64)))
}

/// Shows the parts of `rows` that lie between empty rows, and then between empty columns.
fn for_each_patch(Rows { corner, rows }: Rows, mut show: impl FnMut(Rows)) {
    let mut corner = corner;
    for band in rows.split(|&row| row == 0) {
        let mut columns = band.iter().fold(0, |all, row| all | row);
        while columns != 0 {
            // The carry runs through the lowest stretch of columns, and clears it.
            let rest = columns & columns.wrapping_add(1 << columns.trailing_zeros());
            let patch = Picture::from_iter(band.iter().map(|row| row & (columns ^ rest)));
            show(Rows { corner, rows: &patch });
            columns = rest;
        }
        corner = corner.offset(0, band.len() as i64 + 1);
    }
}

/// The empty columns or rows by which `a` lies beyond `b`: to the right, the left, below and above.
fn gaps(a: Rect, b: Rect) -> [i64; 4] {
    [a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom].map(|gap| gap - 1)
}

/// The widest gap between the `place` of a ship and `extent` that its flight does not close.
fn lead(ship: &PlacedObject, place: Rect, extent: Rect) -> i64 {
    let Periodic { dx, dy, .. } = ship.shape.periodic;
    let ways = gaps(place, extent).into_iter().zip([dx, -dx, dy, -dy]);
    ways.map(|(gap, speed)| if speed >= 0 { gap } else { -1 }).fold(-1, i64::max)
}

impl KnownShips {
    pub fn new(min_period: u64) -> Self {
        Self { known: HashMap::new(), widest: 0, spacing: min_period as usize }
    }

    /// The ship that is all the cells of `rows` in the generation `now`.
    fn recognise(&self, rows: Rows, now: i64) -> Option<PlacedObject> {
        let (picture, corner) = picture(rows)?;
        let phase = self.known.get(&picture)?;
        Some(PlacedObject {
            shape: phase.shape.clone(),
            origin: corner.offset(-phase.corner.x, -phase.corner.y),
            delay: now - phase.number as i64,
        })
    }

    pub fn learn(&mut self, shape: &Arc<ObjectShape>) {
        if !shape.moves() || shape.envelope.longer_side() > MAX_SHIP_SIDE {
            return;
        }
        let corner = shape.envelope.top_left();
        for (number, cells) in shape.phases.iter().enumerate().step_by(self.spacing) {
            let mut rows = [0; MAX_SHIP_SIDE as usize];
            for cell in cells {
                rows[(cell.y - corner.y) as usize] |= 1 << (cell.x - corner.x);
            }
            if self.known.len() < MAX_PHASES
                && let Some((picture, corner)) = picture(Rows { corner, rows: &rows })
            {
                self.known.entry(picture).or_insert(Phase { shape: shape.clone(), number, corner });
                self.widest = self.widest.max(shape.envelope.width() as u32);
            }
        }
    }
}

impl Ships {
    pub fn new(plot: usize) -> Self {
        Self { plot, flights: Vec::new(), safe_until: 0, sighted: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.flights.clear();
    }

    pub fn flying(&self) -> impl Iterator<Item = &ObjectShape> {
        self.flights.iter().map(|flight| &*flight.ship.shape)
    }

    /// Lifts each known ship that is alone in a tile, or with `is_thorough` each that empty rows and columns
    /// set apart. Returns the summary of the plot before that.
    pub fn lift(
        &mut self,
        plane: &mut SmallPlane,
        ships: &KnownShips,
        is_thorough: bool,
    ) -> Summary {
        let now = plane.generation() as i64;
        let mut sight = |rows: Rows| self.sighted.extend(ships.recognise(rows, now));
        let summary = if is_thorough {
            plane.summarise(self.plot, u32::BITS, |rows| for_each_patch(rows, &mut sight))
        } else {
            plane.summarise(self.plot, ships.widest, sight)
        };
        // A ship that has company is landed again before the next step. One that two tiles have sighted
        // touches itself.
        for ship in self.sighted.drain(..) {
            if !self.flights.iter().any(|other| ship.may_touch(&other.ship, now)) {
                for cell in ship.cells_at(now) {
                    plane.set(cell, false);
                }
                self.flights.push(Flight::new(ship, now));
                self.safe_until = now;
            }
        }
        summary
    }

    /// Puts back each ship that something has come near. It must be called before every step.
    pub fn land_those_in_danger(&mut self, plane: &mut SmallPlane) {
        let now = plane.generation() as i64;
        if now < self.safe_until {
            return;
        }
        let extent = plane.extent(self.plot);
        self.safe_until = i64::MAX;
        self.flights.retain_mut(|flight| {
            let mut is_safe = true;
            if now >= flight.safe_until {
                let near = flight.surroundings(now);
                let gap = gaps(near, extent).into_iter().fold(-1, i64::max);
                // Neither the ship nor the rest is faster than a cell a generation.
                flight.safe_until = now + lead(&flight.ship, near, extent).max(gap / 2);
                is_safe = gap >= 0 || plane.is_empty_in(self.plot, near);
            }
            self.safe_until = self.safe_until.min(flight.safe_until);
            if !is_safe {
                for cell in flight.ship.cells_at(now) {
                    plane.set(cell, true);
                }
            }
            is_safe
        });
    }

    /// Whether every lifted ship is beyond all cells that have lived on the plot, and will not come back.
    pub fn have_gone(&self, plane: &SmallPlane) -> bool {
        let (extent, now) = (plane.extent(self.plot), plane.generation() as i64);
        self.flights.iter().all(|Flight { ship, .. }| lead(ship, ship.hull(now), extent) >= 2)
    }
}
