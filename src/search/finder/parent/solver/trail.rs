//! The values that variables have so far, why they have them, and what the rule makes of them.
//!
//! The cells are a stack of equal grids, one for each generation, and a cell's variable is its
//! index in that stack. A window has the index of its result. Any other variables come after.

use std::sync::Arc;

use super::literal::Literal;
use super::windows::{BROKEN, IGNORED, PLACES, RESULT, Verdicts, WEIGHTS};

/// Why a variable has its value, or which values are in conflict.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// It was given or decided.
    None,
    /// The cells at these places of a window.
    Window { window: u32, places: u16 },
    /// The literals of the clause that is stored here.
    Clause(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    /// How many decisions came before it, with any that it is itself.
    pub level: u32,
    pub reason: Reason,
    /// The value that it had last, which it is given again if it is decided.
    pub phase: bool,
}

pub(super) struct Trail {
    verdicts: Arc<Verdicts>,
    /// How far a window's index is past that of the cell at each of its places.
    offsets: [usize; PLACES],
    /// The cells in a generation.
    plane: usize,
    /// The first cell of the last generation.
    last_generation: usize,
    codes: Vec<u32>,
    /// For each literal: 1 if it holds, -1 if its opposite does, and otherwise 0.
    values: Vec<i8>,
    pub variables: Vec<Variable>,
    /// The literals that hold, in the order in which they came to.
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`.
    pub decisions: Vec<u32>,
    /// The windows of the literals before this one have been looked at.
    looked_at: usize,
}

impl Trail {
    /// Grids of `width` by `height` cells, whose windows are all ignored.
    pub fn new(verdicts: Arc<Verdicts>, width: usize, height: usize, generations: usize) -> Self {
        let plane = width * height;
        let cells = plane * (generations + 1);
        let offset = |place| match place {
            RESULT => 0,
            _ => plane + place % 3 + place / 3 * width - (width + 1),
        };
        let mut trail = Self {
            verdicts,
            offsets: std::array::from_fn(offset),
            plane,
            last_generation: plane * generations,
            codes: vec![IGNORED; cells + width + 1],
            values: Vec::new(),
            variables: Vec::new(),
            literals: Vec::new(),
            decisions: Vec::new(),
            looked_at: 0,
        };
        trail.add_variables(cells);
        trail
    }

    pub fn add_variables(&mut self, count: usize) {
        let total = self.variables.len() + count;
        self.variables.resize(total, Variable { level: 0, reason: Reason::None, phase: false });
        self.values.resize(2 * total, 0);
    }

    /// Makes the rule hold in a window, which must not be at the edge of the grid.
    pub fn enforce(&mut self, window: usize) {
        self.codes[window] -= IGNORED;
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub fn fails(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline]
    pub fn is_known(&self, variable: usize) -> bool {
        self.values[2 * variable] != 0
    }

    /// The literal of a known variable that fails.
    #[inline]
    pub fn failing(&self, variable: usize) -> Literal {
        Literal::new(variable, self.values[2 * variable] < 0)
    }

    #[inline]
    pub fn cell_at(&self, window: u32, place: u32) -> usize {
        window as usize - self.offsets[place as usize]
    }

    pub fn decide(&mut self, variable: usize) {
        self.decisions.push(self.literals.len() as u32);
        self.assign(Literal::new(variable, self.variables[variable].phase), Reason::None);
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        let level = self.decisions.len() as u32;
        self.variables[literal.variable()] = Variable { level, reason, phase: literal.value() };
        self.literals.push(literal);
        self.add_to_codes(literal.variable(), digit(literal));
    }

    /// Keeps only the first `level` decisions and what follows from them.
    pub fn backtrack(&mut self, level: usize, mut on_freed: impl FnMut(usize)) {
        let Some(&kept) = self.decisions.get(level) else { return };
        for index in kept as usize..self.literals.len() {
            let literal = self.literals[index];
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
            self.add_to_codes(literal.variable(), digit(literal).wrapping_neg());
            on_freed(literal.variable());
        }
        self.literals.truncate(kept as usize);
        self.decisions.truncate(level);
        self.looked_at = kept as usize;
    }

    /// Assigns all that the rule forces, or returns a conflict.
    #[inline]
    pub fn propagate(&mut self) -> Result<(), Reason> {
        while let Some(literal) = self.literals.get(self.looked_at) {
            let cell = literal.variable();
            self.looked_at += 1;
            if cell < self.last_generation {
                for place in 0..RESULT {
                    self.look_at(cell + self.offsets[place])?;
                }
            }
            if self.is_result(cell) {
                self.look_at(cell)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn is_result(&self, variable: usize) -> bool {
        (self.plane..self.last_generation + self.plane).contains(&variable)
    }

    #[inline(always)]
    fn add_to_codes(&mut self, cell: usize, digit: u32) {
        let add = |code: &mut u32, place: usize| {
            *code = code.wrapping_add(digit.wrapping_mul(WEIGHTS[place]));
        };
        if cell < self.last_generation {
            for first in [0, 3, 6] {
                let row = &mut self.codes[cell + self.offsets[first]..][..3];
                (0..3).for_each(|column| add(&mut row[column], first + column));
            }
        }
        if self.is_result(cell) {
            add(&mut self.codes[cell], RESULT);
        }
    }

    #[inline(always)]
    fn look_at(&mut self, window: usize) -> Result<(), Reason> {
        match self.verdicts.of(self.codes[window]) {
            0 => Ok(()),
            verdict => self.obey(window, verdict),
        }
    }

    fn obey(&mut self, window: usize, mut verdict: u16) -> Result<(), Reason> {
        let reason =
            |broken: u16| Reason::Window { window: window as u32, places: broken ^ BROKEN };
        if verdict & BROKEN != 0 {
            return Err(reason(verdict));
        }
        let code = self.codes[window];
        while verdict != 0 {
            let place = verdict.trailing_zeros() as usize;
            verdict &= verdict - 1;
            // The reason for one state is the conflict that the other would make.
            let [if_alive, if_dead] =
                [1, 2].map(|digit| self.verdicts.of(code + digit * WEIGHTS[place]));
            let is_alive = if_dead & BROKEN != 0;
            let literal = Literal::new(window - self.offsets[place], is_alive);
            self.assign(literal, reason(if is_alive { if_dead } else { if_alive }));
        }
        Ok(())
    }
}

/// A cell's digit in the code of a window.
fn digit(literal: Literal) -> u32 {
    2 - u32::from(literal.value())
}
