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

/// The empty columns or rows between two rectangles, whichever are more. It is negative if they overlap.
fn gap(a: Rect, b: Rect) -> i64 {
    (a.left - b.right).max(b.left - a.right).max(a.top - b.bottom).max(b.top - a.bottom) - 1
}

impl KnownShips {
    pub fn new(min_period: u64) -> Self {
        Self { known: HashMap::new(), widest: 0, spacing: min_period as usize }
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

    /// Lifts each known ship that has nothing near it. Returns the summary of the plot before that.
    pub fn lift_those_in_the_clear(
        &mut self,
        plane: &mut SmallPlane,
        ships: &KnownShips,
    ) -> Summary {
        let now = plane.generation() as i64;
        let summary = plane.summarise(self.plot, ships.widest, |rows| {
            if let Some((picture, corner)) = picture(rows)
                && let Some(phase) = ships.known.get(&picture)
            {
                self.sighted.push(PlacedObject {
                    shape: phase.shape.clone(),
                    origin: corner.offset(-phase.corner.x, -phase.corner.y),
                    delay: now - phase.number as i64,
                });
            }
        });
        for ship in self.sighted.drain(..) {
            // If two tiles sighted the same ship, the second sighting fails this count.
            let population =
                plane.population_in(self.plot, Flight::new(ship.clone(), now).surroundings(now));
            if population as usize == ship.cells_at(now).count()
                && !self.flights.iter().any(|other| ship.may_touch(&other.ship, now))
            {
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
                let gap = gap(near, extent);
                // Neither the ship nor the rest is faster than a cell a generation.
                flight.safe_until = now + gap / 2;
                is_safe = gap >= 0 || plane.population_in(self.plot, near) == 0;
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
        let extent = plane.extent(self.plot).grown(2);
        self.flights.iter().all(|Flight { ship, .. }| {
            let hull = ship.hull(plane.generation() as i64);
            let (dx, dy) = (ship.shape.periodic.dx, ship.shape.periodic.dy);
            (dx >= 0 && hull.left > extent.right)
                || (dx <= 0 && hull.right < extent.left)
                || (dy >= 0 && hull.top > extent.bottom)
                || (dy <= 0 && hull.bottom < extent.top)
        })
    }
}
