//! A rectangle of a still life that is partly known.

use std::sync::Arc;

use super::table::{ALIVE, CENTRE, DEAD, Outlook, POWERS, Table, UNKNOWN, VIEWS, bits, offset};
use crate::model::{Cell, Rect};

/// A probe is given up when it has forced so many live cells.
const MAX_PROBED: usize = 16;

/// The index of a cell in a [`Grid`].
pub(crate) type Place = usize;

/// Cells that are alive, dead or unknown, in an area where every neighbourhood must be allowed.
///
/// It also holds the ring of cells round the area, which those neighbourhoods see. Cells are first
/// [fixed](Self::fix) for good. A search then sets others, and takes them back in the reverse order.
pub(crate) struct Grid {
    table: Arc<Table>,
    /// The cell at place 0, which is two rings outside the area.
    origin: Cell,
    width: usize,
    /// How far each bit of a neighbourhood is from its centre, in places.
    offsets: [isize; 9],
    /// Each place's view of its neighbourhood.
    views: Vec<u16>,
    /// The cells that were set, in order, with their digits.
    trail: Vec<(Place, u16)>,
    /// The live cells of the trail.
    added: Vec<Place>,
    /// Places whose views may force a cell, or be impossible.
    urgent: Vec<Place>,
}

impl Grid {
    /// A grid of unknown cells.
    pub fn new(table: Arc<Table>, area: Rect) -> Self {
        let whole = area.grown(2);
        let (width, height) = (whole.width() as usize, whole.height() as usize);
        let all_unknown = VIEWS - 1;
        let mut views = vec![all_unknown + VIEWS; width * height];
        for row in views.chunks_mut(width).take(height - 2).skip(2) {
            row[2..width - 2].fill(all_unknown);
        }
        let (trail, added, urgent) = Default::default();
        let offsets = std::array::from_fn(offset).map(|to| (to.y * width as i64 + to.x) as isize);
        Self { table, origin: whole.top_left(), width, offsets, views, trail, added, urgent }
    }

    /// Lets the neighbourhood of `cell` be anything.
    pub(super) fn excuse(&mut self, cell: Cell) {
        let place = self.place(cell);
        self.views[place] = self.views[place] % VIEWS + VIEWS;
    }

    /// Gives a cell its state for good, unless it already has one.
    pub(super) fn fix(&mut self, cell: Cell, is_alive: bool) {
        let place = self.place(cell);
        if self.state(place).is_none() {
            self.reveal(place, is_alive.into());
        }
    }

    pub fn place(&self, cell: Cell) -> Place {
        (cell.y - self.origin.y) as usize * self.width + (cell.x - self.origin.x) as usize
    }

    pub fn cell(&self, place: Place) -> Cell {
        self.origin.offset((place % self.width) as i64, (place / self.width) as i64)
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        0..self.views.len()
    }

    /// The place at one `bit` of a neighbourhood.
    #[inline]
    pub fn neighbour(&self, place: Place, bit: usize) -> Place {
        place.wrapping_add_signed(self.offsets[bit])
    }

    /// Whether a cell is alive, if that is known.
    pub fn state(&self, place: Place) -> Option<bool> {
        let digit = self.views[place] / POWERS[4] % 3;
        (digit != UNKNOWN).then_some(digit == ALIVE)
    }

    /// The cells of a neighbourhood that are known to be alive, and those known to be dead.
    pub fn known(&self, place: Place) -> (u16, u16) {
        let (mut view, mut alive, mut dead) = (self.views[place], 0, 0);
        for bit in 0..9 {
            alive |= u16::from(view % 3 == ALIVE) << bit;
            dead |= u16::from(view % 3 == DEAD) << bit;
            view /= 3;
        }
        (alive, dead)
    }

    #[inline]
    pub(super) fn outlook(&self, place: Place) -> &Outlook {
        self.table.outlook(self.views[place])
    }

    /// The cells that have been set alive, in order. Fixed cells are not among them.
    pub fn added(&self) -> &[Place] {
        &self.added
    }

    /// How many cells have been set.
    pub(super) fn depth(&self) -> usize {
        self.trail.len()
    }

    /// Sets some cells of a neighbourhood, which must be unknown.
    #[inline]
    pub fn set(&mut self, centre: Place, alive: u16, dead: u16) {
        for bit in bits(alive | dead) {
            let (place, digit) = (self.neighbour(centre, bit), alive >> bit & 1);
            self.reveal(place, digit);
            self.trail.push((place, digit));
            if digit == ALIVE {
                self.added.push(place);
            }
        }
    }

    /// Sets the cells that are forced, until there are none or more than `max_added` are alive. An
    /// error is the place of a neighbourhood that is impossible.
    pub(super) fn propagate(&mut self, max_added: usize) -> Result<(), Place> {
        while self.added.len() <= max_added
            && let Some(place) = self.urgent.pop()
        {
            let Outlook { ways, may_live, may_die, .. } = *self.outlook(place);
            if ways == 0 {
                return Err(place);
            }
            self.set(place, may_live & !may_die, may_die & !may_live);
        }
        Ok(())
    }

    /// Takes back all but the first `depth` cells that were set.
    pub(super) fn undo_to(&mut self, depth: usize) {
        self.urgent.clear();
        while self.trail.len() > depth
            && let Some((place, digit)) = self.trail.pop()
        {
            self.added.truncate(self.added.len() - usize::from(digit));
            let views = &mut self.views[..];
            for (offset, power) in self.offsets.iter().zip(POWERS) {
                views[place.wrapping_add_signed(-offset)] += (UNKNOWN - digit) * power;
            }
        }
    }

    /// Gives an unknown cell its `digit` in the nine views that see it.
    #[inline]
    fn reveal(&mut self, place: Place, digit: u16) {
        let (table, views) = (&*self.table, &mut self.views[..]);
        let mut urgent = 0;
        for (bit, offset) in self.offsets.iter().enumerate() {
            // That neighbour sees this cell at the opposite bit.
            let view = &mut views[place.wrapping_add_signed(*offset)];
            *view -= (UNKNOWN - digit) * POWERS[8 - bit];
            urgent |= u16::from(table.is_urgent(*view)) << bit;
        }
        for bit in bits(urgent) {
            self.urgent.push(self.neighbour(place, bit));
        }
    }

    /// Makes dead, for good, each cell that is soon seen to be impossible alive. In reading order,
    /// this can clear a whole grid from its edge, under a rule whose still lifes have no corner.
    pub(super) fn probe(&mut self) -> Result<(), Place> {
        self.propagate(usize::MAX)?;
        let height = self.views.len() / self.width;
        for y in 1..height - 1 {
            for place in y * self.width + 1..(y + 1) * self.width - 1 {
                if self.state(place).is_some() {
                    continue;
                }
                let depth = self.depth();
                self.set(place, CENTRE, 0);
                let is_possible = self.propagate(self.added.len() + MAX_PROBED).is_ok();
                self.undo_to(depth);
                if !is_possible {
                    self.set(place, 0, CENTRE);
                    self.propagate(usize::MAX)?;
                }
            }
        }
        Ok(())
    }
}
