//! The question as unknown cells in space and time, and the steps of the rule that tie them.

use super::question::OscillatorOrShip;
use crate::model::Cell;

/// The number of an unknown. Cells that the symmetry makes equal share one.
pub(super) type Unknown = usize;

/// Stands for every cell outside the box.
pub(super) const OUTSIDE: Unknown = 0;

/// One use of the rule.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    /// A cell and its neighbours, each at the index of its bit in a truth table.
    pub before: [Unknown; 9],
    /// The same cell a generation later.
    pub after: Unknown,
}

/// The cells of the box in every generation.
pub(super) struct Lattice {
    pub question: OscillatorOrShip,
    /// The unknown of each cell and generation.
    unknowns: Vec<Unknown>,
    /// The number of unknowns, with [`OUTSIDE`].
    pub count: usize,
}

impl Lattice {
    /// Numbers the unknowns in reading order, with all the generations of a cell together. Each
    /// cell is made to repeat with the period that `period_of` gives it, or to stay dead if that is 0.
    pub fn new(question: &OscillatorOrShip, period_of: impl Fn(Cell) -> usize) -> Self {
        let period = question.period as usize;
        let unknowns = vec![OUTSIDE; question.volume() as usize];
        let mut lattice = Self { question: question.clone(), unknowns, count: 1 };
        for cell in question.area().cells() {
            let own_period = period_of(cell);
            if own_period == 0 || lattice.at(cell, 0) != OUTSIDE {
                continue;
            }
            for image in question.images(cell) {
                for generation in 0..period {
                    let index = lattice.index(image, generation);
                    lattice.unknowns[index] = lattice.count + generation % own_period;
                }
            }
            lattice.count += own_period;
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

    /// Every cell that is in the box or can be affected by it, up to the period.
    pub fn reach(&self) -> impl Iterator<Item = Cell> + use<> {
        let (area, shift) = (self.question.area(), self.question.offset());
        let moved = area.translated(shift.x, shift.y).cells();
        area.grown(1).cells().chain(moved.filter(move |&cell| !area.grown(1).contains(cell)))
    }

    /// The uses of the rule that give `cell` its states.
    pub fn transitions(&self, cell: Cell) -> impl Iterator<Item = Transition> {
        let near = move |bit: usize| cell.offset(1 - bit as i64 % 3, 1 - bit as i64 / 3);
        (0..self.period()).map(move |generation| Transition {
            before: std::array::from_fn(|bit| self.at(near(bit), generation)),
            after: self.at(cell, generation + 1),
        })
    }

    /// The unknowns whose states the question gives.
    pub fn fixed(&self) -> impl Iterator<Item = (Unknown, bool)> {
        let alive = self.question.alive.cells().map(|cell| (self.at(cell, 0), true));
        let dead = self.question.dead.cells().map(|cell| (self.at(cell, 0), false));
        alive.chain(dead).chain([(OUTSIDE, false)])
    }

    /// The live cells of generation 0.
    pub fn alive(&self, is_alive: impl Fn(Unknown) -> bool) -> impl Iterator<Item = Cell> {
        self.question.area().cells().filter(move |&cell| is_alive(self.at(cell, 0)))
    }
}
