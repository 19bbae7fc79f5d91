//! The turns and mirrors that a rule cannot tell apart.

use super::{Neighbourhood, Rule, RuleTable};
use crate::model::geometry::AROUND;
use crate::model::{Cell, Symmetry};

/// A turn or a mirror of a square or a hexagonal grid: where it takes (1, 0), and where (0, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation {
    across: Cell,
    down: Cell,
}

impl Orientation {
    /// The cell must be well within the plane.
    pub fn apply(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x * self.across.x + y * self.down.x, x * self.across.y + y * self.down.y)
    }

    fn then(self, next: Orientation) -> Self {
        Self { across: next.apply(self.across), down: next.apply(self.down) }
    }

    /// The eight of a square grid, with no change first.
    fn square() -> Vec<Self> {
        Symmetry::ALL.map(Self::from).into()
    }

    /// The twelve of a hexagonal one.
    fn hexagonal() -> Vec<Self> {
        let sixth = Self { across: Cell::new(1, 1), down: Cell::new(-1, 0) };
        let turns = std::iter::successors(Some(Symmetry::Identity.into()), |turn: &Self| {
            Some(turn.then(sixth))
        });
        turns.take(6).flat_map(|turn| [turn, turn.then(Symmetry::Transpose.into())]).collect()
    }
}

impl From<Symmetry> for Orientation {
    fn from(symmetry: Symmetry) -> Self {
        Self { across: symmetry.apply(Cell::new(1, 0)), down: symmetry.apply(Cell::new(0, 1)) }
    }
}

impl Rule {
    /// Whether its cells have six neighbours: all but the north-east and the south-west one.
    pub fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Those in which a pattern runs as it does unturned, with no change first.
    pub(crate) fn orientations(&self) -> Vec<Orientation> {
        let mut all = self.grid_orientations();
        all.retain(|&orientation| self.is_blind_to(orientation));
        all
    }

    /// Whether it is the same in every orientation of its grid, as an apgcode needs.
    pub(crate) fn is_isotropic_on_its_grid(&self) -> bool {
        self.orientations() == self.grid_orientations()
    }

    pub(crate) fn grid_orientations(&self) -> Vec<Orientation> {
        if self.is_hexagonal() { Orientation::hexagonal() } else { Orientation::square() }
    }

    fn is_blind_to(&self, orientation: Orientation) -> bool {
        let mut moves = vec![(RuleTable::CENTRE, RuleTable::CENTRE)];
        for (dx, dy) in AROUND {
            if RuleTable::bit(dx, dy) & self.neighbourhood.mask() != 0 {
                let to = orientation.apply(Cell::new(dx, dy));
                moves.push((RuleTable::bit(dx, dy), RuleTable::bit(to.x, to.y)));
            }
        }
        let image = |cells: usize| {
            moves.iter().filter(|(from, _)| cells & from != 0).map(|(_, to)| to).sum()
        };
        (0..=RuleTable::FULL).all(|cells| self.table.get(image(cells)) == self.table.get(cells))
    }
}
