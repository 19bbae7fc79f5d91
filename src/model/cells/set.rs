//! [`Cells`] as a collection: asking, editing, combining and moving.

use std::hash::{Hash, Hasher};
use std::iter::Copied;

use hashbrown::{HashSet, hash_set};

use super::Cells;
use crate::model::{Cell, Error, Rect, Result, Symmetry};

impl Cells {
    /// No live cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of live cells.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing lives.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `cell` is alive.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.contains(&cell)
    }

    /// The live cells, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.0.iter().copied()
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.iter())
    }

    /// Makes `cell` alive or dead, and says whether that changed it.
    pub fn set(&mut self, cell: Cell, alive: bool) -> bool {
        if alive { self.0.insert(cell) } else { self.0.remove(&cell) }
    }

    /// Switches `cell`, and says whether it is now alive.
    pub fn toggle(&mut self, cell: Cell) -> bool {
        let alive = !self.contains(cell);
        self.set(cell, alive);
        alive
    }

    /// Kills the cells that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(Cell) -> bool) {
        self.0.retain(|&cell| keep(cell));
    }

    /// The cells that are alive in either.
    #[must_use]
    pub fn union(&self, other: &Cells) -> Cells {
        Self(&self.0 | &other.0)
    }

    /// The cells that are alive in both.
    #[must_use]
    pub fn intersection(&self, other: &Cells) -> Cells {
        Self(&self.0 & &other.0)
    }

    /// These cells without those of `other`.
    #[must_use]
    pub fn difference(&self, other: &Cells) -> Cells {
        Self(&self.0 - &other.0)
    }

    /// The cells moved `dx` to the right and `dy` down. It fails if one would leave the plane.
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Cells> {
        self.transformed(Symmetry::Identity, Cell::new(dx, dy))
    }

    /// The cells turned about the cell (0, 0), and then moved so that this cell is at `origin`.
    /// It fails if one would leave the plane.
    pub fn transformed(&self, symmetry: Symmetry, origin: Cell) -> Result<Cells> {
        let place = |cell: Cell| {
            let image = symmetry.apply(cell).offset(origin.x, origin.y);
            if Rect::PLANE.contains(image) { Ok(image) } else { Err(Error::EdgeOfPlane) }
        };
        self.iter().map(place).collect()
    }

    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(HashSet::with_capacity(capacity))
    }

    /// The bytes that a set of `population` cells takes: a power of two of slots, at most 7/8
    /// of them used, each with a control byte.
    pub(crate) fn memory_for(population: u128) -> u128 {
        let slots = (population + population / 7 + 1).checked_next_power_of_two();
        slots.map_or(u128::MAX, |slots| slots.saturating_mul(size_of::<Cell>() as u128 + 1))
    }
}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal sets can list their cells in different orders.
        let mut cells: Vec<Cell> = self.iter().collect();
        cells.sort_unstable();
        cells.hash(state);
    }
}

impl<C: Into<Cell>> FromIterator<C> for Cells {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        Self(cells.into_iter().map(Into::into).collect())
    }
}

impl<C: Into<Cell>> Extend<C> for Cells {
    fn extend<I: IntoIterator<Item = C>>(&mut self, cells: I) {
        self.0.extend(cells.into_iter().map(Into::into));
    }
}

/// The cells of a [`Cells`], in no particular order.
#[derive(Clone, Debug)]
pub struct CellsIter<'a>(Copied<hash_set::Iter<'a, Cell>>);

impl Iterator for CellsIter<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<'a> IntoIterator for &'a Cells {
    type Item = Cell;
    type IntoIter = CellsIter<'a>;

    fn into_iter(self) -> CellsIter<'a> {
        CellsIter(self.0.iter().copied())
    }
}
