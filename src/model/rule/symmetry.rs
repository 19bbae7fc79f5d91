//! The turns and mirrors of a square or a hexagonal grid.

use crate::model::{Cell, Rect, Symmetry};

/// A turn or a mirror of a square or a hexagonal grid, given by where it takes (1, 0) and (0, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridSymmetry {
    across: Cell,
    down: Cell,
}

impl GridSymmetry {
    /// The twelve symmetries of a hexagonal grid, or the eight of a square one. The identity is first.
    pub(super) fn all(is_hexagonal: bool) -> Vec<Self> {
        if !is_hexagonal {
            return Symmetry::ALL.map(Self::from).into();
        }
        let sixth = Self { across: Cell::new(1, 1), down: Cell::new(-1, 0) };
        let turns = std::iter::successors(Some(Symmetry::Identity.into()), |turn: &Self| {
            Some(turn.then(sixth))
        });
        turns.take(6).flat_map(|turn| [turn, turn.then(Symmetry::Transpose.into())]).collect()
    }

    /// Where a cell goes. The cell must be far from the edge of the plane, or this overflows.
    pub fn apply(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x * self.across.x + y * self.down.x, x * self.across.y + y * self.down.y)
    }

    /// `cells` in reading order, turned about `centre` and moved so that it is at (0, 0).
    pub fn turn_about(self, centre: Cell, cells: &[Cell]) -> Vec<Cell> {
        let turn = |cell: &Cell| self.apply(cell.offset(-centre.x, -centre.y));
        let mut image = Vec::from_iter(cells.iter().map(turn));
        image.sort_unstable();
        image
    }

    /// The first of the images of `cells` under `symmetries`, each with its top-left corner at
    /// (0, 0). The cells must be near each other.
    pub fn least_form(cells: &[Cell], symmetries: &[Self]) -> Vec<Cell> {
        let form = |symmetry: &Self| {
            let mut image = symmetry.turn_about(*cells.first()?, cells);
            let Rect { left, top, .. } = Rect::around(image.iter().copied())?;
            image.iter_mut().for_each(|cell| *cell = cell.offset(-left, -top));
            Some(image)
        };
        symmetries.iter().filter_map(form).min().unwrap_or_default()
    }

    fn then(self, next: Self) -> Self {
        Self { across: next.apply(self.across), down: next.apply(self.down) }
    }
}

impl From<Symmetry> for GridSymmetry {
    fn from(symmetry: Symmetry) -> Self {
        Self { across: symmetry.apply(Cell::new(1, 0)), down: symmetry.apply(Cell::new(0, 1)) }
    }
}
