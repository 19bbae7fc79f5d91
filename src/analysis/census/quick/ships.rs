//! Spaceships that are lifted off the plane. Their positions are calculated instead of being stepped,
//! until something comes near and they are landed again.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::analysis::census::placed::{ObjectShape, PlacedObject};
use crate::analysis::period::Periodic;
use crate::engine::{Rows, SmallPlane, Summary, Watch};
use crate::model::{Cell, Rect};

/// The longest side of a ship that is learnt, and the most phases of all known ships together.
const MAX_SHIP_SIDE: u64 = 20;
const MAX_PHASES: usize = 5000;
/// A cell further away than this cannot come to share a neighbour with a ship within one step.
const CLEARANCE: i64 = SmallPlane::STEP as i64 + 1;
/// The generations for which a ship's way is checked at once. A glider's way then fits a [`Watch`].
const WAY: i64 = 8 * SmallPlane::STEP as i64;

/// Rows of cells, moved up and left as far as they will go.
type Picture = SmallVec<[u32; 32]>;

struct Phase {
    shape: Arc<ObjectShape>,
    number: usize,
    /// The top-left of its cells, from the origin of the shape.
    corner: Cell,
}

/// A lifted ship that is not known to be clear of its plot's extent.
struct Flight {
    /// Its time is the plane's generation.
    ship: PlacedObject,
    /// The tiles of its way ahead, which was clear, and the generation at which that way ends.
    way: Option<(Watch, i64)>,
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
    near: Vec<Flight>,
    /// Those that are beyond the extent, and not coming back. They cost nothing while its [`sides`] stay within `room`.
    gone: Vec<PlacedObject>,
    room: [i64; 4],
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

/// How far `area` reaches to the right, to the left, down and up.
#[inline]
fn sides(area: Rect) -> [i64; 4] {
    [area.right, -area.left, area.bottom, -area.top]
}

/// The widest gap between the `place` of a ship and `extent` that its flight does not close, and on
/// which of the [`sides`] of `extent` that is.
fn lead(ship: &PlacedObject, place: Rect, extent: Rect) -> (i64, usize) {
    let Periodic { dx, dy, .. } = ship.shape.periodic;
    let (speeds, place, extent) = ([dx, -dx, dy, -dy], sides(place), sides(extent));
    let gap =
        |side: usize| if speeds[side] >= 0 { -place[side ^ 1] - extent[side] - 1 } else { -1 };
    (0..4).map(|side| (gap(side), side)).fold((-1, 0), Ord::max)
}

/// Whether two ships may share a neighbour from `now` on. Soups often send out two gliders side by side, so
/// ships that fly alike are compared cell by cell.
fn may_disturb(ship: &PlacedObject, other: &PlacedObject, now: i64) -> bool {
    let [flight @ (.., period), other_flight] = [ship, other].map(PlacedObject::velocity);
    let touch = |time| {
        let is_near =
            |cell| other.cells_at(time).any(|its| Rect::of_cell(its).grown(2).contains(cell));
        ship.cells_at(time).any(is_near)
    };
    ship.may_touch(other, now) && (flight != other_flight || (now..now + period as i64).any(touch))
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
        Self { plot, near: Vec::new(), gone: Vec::new(), room: [i64::MAX; 4], sighted: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.near.clear();
        self.gone.clear();
    }

    fn all(&self) -> impl Iterator<Item = &PlacedObject> {
        self.near.iter().map(|flight| &flight.ship).chain(&self.gone)
    }

    pub fn flying(&self) -> impl Iterator<Item = &ObjectShape> {
        self.all().map(|ship| &*ship.shape)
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
        while let Some(ship) = self.sighted.pop() {
            if !self.all().any(|other| may_disturb(&ship, other, now)) {
                for cell in ship.cells_at(now) {
                    plane.set(cell, false);
                }
                self.near.push(Flight { ship, way: None });
            }
        }
        summary
    }

    /// Puts back each ship that something has come near. It must be called before every step.
    #[inline]
    pub fn land_those_in_danger(&mut self, plane: &mut SmallPlane) {
        let (now, sides) = (plane.generation() as i64, sides(plane.extent(self.plot)));
        if sides.iter().zip(self.room).fold(false, |any, (&side, room)| any | (side > room)) {
            self.near.extend(self.gone.drain(..).map(|ship| Flight { ship, way: None }));
            self.room = [i64::MAX; 4];
        }
        for place in (0..self.near.len()).rev() {
            let is_clear = |(watch, end)| now < end && !plane.has_stirred(self.plot, watch);
            if !self.near[place].way.is_some_and(is_clear) {
                self.look_around(place, plane);
            }
        }
    }

    /// Finds out whether the ship at `place` in `near` has gone, may fly on, or must land.
    fn look_around(&mut self, place: usize, plane: &mut SmallPlane) {
        let (now, extent) = (plane.generation() as i64, plane.extent(self.plot));
        let Flight { ship, way } = &mut self.near[place];
        // Where a cell could disturb the ship in any step of so many generations.
        let hull = ship.hull(now);
        let surroundings = |generations| hull.union(ship.hull(now + generations)).grown(CLEARANCE);
        let ahead = surroundings(WAY);
        if let (gap @ 0.., side) = lead(ship, ahead, extent) {
            self.room[side] = self.room[side].min(sides(extent)[side] + gap);
            self.gone.push(self.near.swap_remove(place).ship);
        } else if plane.is_empty_in(self.plot, ahead) {
            *way = plane.watch(ahead).map(|watch| (watch, now + WAY));
        } else if plane.is_empty_in(self.plot, surroundings(SmallPlane::STEP as i64)) {
            *way = None;
        } else {
            for cell in self.near.swap_remove(place).ship.cells_at(now) {
                plane.set(cell, true);
            }
        }
    }

    /// Whether every lifted ship is beyond all cells that have lived on the plot, and will not come back.
    pub fn have_gone(&self, plane: &SmallPlane) -> bool {
        let (extent, now) = (plane.extent(self.plot), plane.generation() as i64);
        self.all().all(|ship| lead(ship, ship.hull(now), extent).0 >= 2)
    }
}
