//! The question as unknown cells in space and time, and the steps of the rule that tie them.

use super::question::Periodic;
use crate::model::{Cell, Rect};
use crate::store::Colony;

/// The number of an unknown. Cells that the symmetry makes equal share one.
pub(super) type Unknown = usize;

/// Stands for every cell outside the box.
pub(super) const OUTSIDE: Unknown = 0;

/// One use of the rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Transition {
    /// A cell and its neighbours, each at the index of its bit in a truth table.
    pub before: [Unknown; 9],
    /// The same cell a generation later.
    pub after: Unknown,
}

/// The cells of the box in every generation.
pub(super) struct Lattice {
    pub question: Periodic,
    /// The unknown of each cell and generation.
    unknowns: Vec<Unknown>,
    /// The number of unknowns, with [`OUTSIDE`].
    pub count: usize,
}

impl Lattice {
    /// Numbers the unknowns in reading order, with all the generations of a cell together.
    pub fn new(question: &Periodic) -> Self {
        let period = question.period as usize;
        let unknowns = vec![OUTSIDE; question.area().area() as usize * period];
        let mut lattice = Self { question: question.clone(), unknowns, count: 1 };
        for cell in cells_of(question.area()) {
            if lattice.at(cell, 0) != OUTSIDE {
                continue;
            }
            for generation in 0..period {
                for image in question.images(cell) {
                    let index = lattice.index(image, generation);
                    lattice.unknowns[index] = lattice.count;
                }
                lattice.count += 1;
            }
        }
        lattice
    }

    pub fn period(&self) -> usize {
        self.question.period as usize
    }

    fn index(&self, cell: Cell, generation: usize) -> usize {
        (cell.y * i64::from(self.question.size.0) + cell.x) as usize * self.period() + generation
    }

    /// The unknown of any cell, in a generation up to the period.
    pub fn at(&self, cell: Cell, generation: usize) -> Unknown {
        if generation == self.period() {
            let shift = self.question.offset();
            return self.at(cell.offset(-shift.x, -shift.y), 0);
        }
        let is_inside = self.question.area().contains(cell);
        if is_inside { self.unknowns[self.index(cell, generation)] } else { OUTSIDE }
    }

    /// Every use of the rule that involves a cell of the box.
    pub fn transitions(&self) -> impl Iterator<Item = Transition> {
        let (area, shift) = (self.question.area(), self.question.offset());
        (1..=self.period()).flat_map(move |next| {
            let moved =
                if next == self.period() { area.translated(shift.x, shift.y) } else { area };
            let beyond = cells_of(moved).filter(move |&cell| !area.grown(1).contains(cell));
            cells_of(area.grown(1)).chain(beyond).map(move |cell| {
                let near = |bit: usize| cell.offset(1 - bit as i64 % 3, 1 - bit as i64 / 3);
                let before = std::array::from_fn(|bit| self.at(near(bit), next - 1));
                Transition { before, after: self.at(cell, next) }
            })
        })
    }

    /// The unknowns whose states the question gives.
    pub fn fixed(&self) -> impl Iterator<Item = (Unknown, bool)> {
        let alive = self.question.alive.cells().map(|cell| (self.at(cell, 0), true));
        let dead = self.question.dead.cells().map(|cell| (self.at(cell, 0), false));
        alive.chain(dead).chain([(OUTSIDE, false)])
    }

    /// Generation 0.
    pub fn colony(&self, is_alive: impl Fn(Unknown) -> bool) -> Colony {
        cells_of(self.question.area()).filter(|&cell| is_alive(self.at(cell, 0))).collect()
    }
}

/// The cells of `area`, in reading order.
pub(super) fn cells_of(area: Rect) -> impl Iterator<Item = Cell> + Clone {
    (area.top..=area.bottom)
        .flat_map(move |y| (area.left..=area.right).map(move |x| Cell::new(x, y)))
}
