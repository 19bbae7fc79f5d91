//! The model: a colony is the set of its live coordinates.

use hashbrown::HashSet;

use crate::model::{Cell, Rect};

/// A hashed set of live cells. Empty space costs nothing, so the plane needs no edge.
///
/// ```
/// use coordlife::{Cell, Cells};
///
/// let mut blinker: Cells = [(0, 0), (1, 0)].into_iter().collect();
/// blinker.set(Cell::new(2, 0), true);
/// assert_eq!(blinker.len(), 3);
/// assert_eq!(blinker.bounds().unwrap().width(), 3);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(HashSet<Cell>);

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
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.contains(&cell)
    }

    /// Makes `cell` alive or dead, and says whether that changed it.
    pub fn set(&mut self, cell: Cell, alive: bool) -> bool {
        if alive { self.0.insert(cell) } else { self.0.remove(&cell) }
    }

    /// The live cells, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.0.iter().copied()
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.iter())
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
