//! The question: what it asks, when it cannot be asked, and what answers it.

use super::symmetry::BoxSymmetry;
use crate::model::geometry::shift_between;
use crate::model::rule::GridSymmetry;
use crate::model::{Automaton, Cell, Cells, Error, Rect, Result, Symmetry, TwoStateRule};
use crate::store::Colony;
use crate::util::text::{counted, grouped};

/// The most cells in the box, counting each once for each generation.
const MAX_VOLUME: u128 = 250_000;

/// Asks for an oscillator or a spaceship whose generations all lie in a box at (0, 0).
///
/// Period 1 with no shift asks for still lifes. The width times the height times the period may be
/// up to 250,000.
#[derive(Clone, Debug, Default)]
pub struct OscillatorOrShip {
    /// The width and the height of the box.
    pub size: (u32, u32),
    /// The least period.
    pub period: u32,
    /// How far it moves in a period: (0, 0) for an oscillator.
    pub shift: (i32, i32),
    /// The symmetry that every generation has. The rule need not have it.
    pub symmetry: BoxSymmetry,
    /// Cells that are alive in generation 0.
    pub alive: Colony,
    /// Cells that are dead in generation 0.
    pub dead: Colony,
    /// Uses the plain search, which is very slow. It is the reference that the fast ones must equal.
    pub plain: bool,
}

impl OscillatorOrShip {
    /// The box.
    pub(super) fn area(&self) -> Rect {
        let (width, height) = self.size;
        Rect { left: 0, top: 0, right: i64::from(width) - 1, bottom: i64::from(height) - 1 }
    }

    /// The cells of the box, counting each once for each generation.
    pub(super) fn volume(&self) -> u128 {
        self.area().area() * u128::from(self.period)
    }

    /// The shift, as the cell to which it takes (0, 0).
    pub(super) fn offset(&self) -> Cell {
        Cell::new(self.shift.0.into(), self.shift.1.into())
    }

    pub(super) fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    /// Whether some cells are given, so that an answer cannot be slid, turned or run on to another.
    pub(super) fn has_fixed_cells(&self) -> bool {
        !self.alive.is_empty() || !self.dead.is_empty()
    }

    /// The primes that divide the period and the shift. A pattern that repeats too soon also
    /// repeats after the period divided by one of them.
    pub(super) fn common_primes(&self) -> Vec<u32> {
        let numbers = [self.period, self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs()];
        let mut primes = Vec::new();
        for divisor in (2..=self.period).filter(|divisor| numbers.iter().all(|n| n % divisor == 0))
        {
            if primes.iter().all(|prime| divisor % prime != 0) {
                primes.push(divisor);
            }
        }
        primes
    }

    /// Where a turn about the centre of the box takes `cell`.
    pub(super) fn turned(&self, turn: Symmetry, cell: Cell) -> Cell {
        let corner = turn.apply_to_rect(self.area()).top_left();
        turn.apply(cell).offset(-corner.x, -corner.y)
    }

    /// The cells that the symmetry makes equal to `cell`, itself among them.
    pub(super) fn images(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.symmetry.turns().iter().map(move |&turn| self.turned(turn, cell))
    }

    /// Refuses a question that no rule could answer, or that passes the limit.
    pub(super) fn validate(&self) -> Result<()> {
        let refuse = |problem: String| Err(Error::Unsupported(problem));
        let Self { size: (width, height), period, shift: (dx, dy), symmetry, .. } = *self;
        if width == 0 || height == 0 {
            return refuse(format!("a box of {width}x{height} holds no cells"));
        }
        if period == 0 {
            return refuse("the period must be at least 1".into());
        }
        if self.volume() > MAX_VOLUME {
            return Err(Error::TooLarge(format!(
                "a box of {width}x{height} at period {period} is too large to search: \
                 the width times the height times the period may be up to {}",
                grouped(MAX_VOLUME)
            )));
        }
        if dx.unsigned_abs().max(dy.unsigned_abs()) > period {
            return refuse(format!(
                "a move of {dx},{dy} in {} is too fast: nothing moves more than a cell a generation",
                counted(period, "generation")
            ));
        }
        if symmetry.needs_square() && width != height {
            return refuse(format!("symmetry {symmetry} needs a square box, not {width}x{height}"));
        }
        if !self.can_move_with(symmetry) {
            let suited = BoxSymmetry::ALL.into_iter().filter(|&other| self.can_move_with(other));
            let suited = suited.map(BoxSymmetry::name).collect::<Vec<_>>().join(" or ");
            return refuse(format!(
                "a ship with symmetry {symmetry} cannot move by {dx},{dy}: use {suited}"
            ));
        }
        self.validate_fixed_cells()
    }

    fn can_move_with(&self, symmetry: BoxSymmetry) -> bool {
        symmetry.turns().iter().all(|turn| turn.apply(self.offset()) == self.offset())
    }

    fn validate_fixed_cells(&self) -> Result<()> {
        let refuse = |problem: String| Err(Error::Unsupported(problem));
        let Self { size: (width, height), symmetry, .. } = *self;
        for (fixed, state) in [(&self.alive, "alive"), (&self.dead, "dead")] {
            if fixed.bounds().is_some_and(|bounds| !self.area().encloses(bounds)) {
                return refuse(format!(
                    "a cell that must be {state} is outside the box, {width}x{height} at 0,0"
                ));
            }
        }
        for cell in self.alive.cells() {
            if self.dead.contains(cell) {
                return refuse(format!("the cell {cell} cannot be both alive and dead"));
            }
            if let Some(image) = self.images(cell).find(|&image| self.dead.contains(image)) {
                return refuse(format!(
                    "the cell {cell} must be alive and {image} dead, \
                     but symmetry {symmetry} makes them equal"
                ));
            }
        }
        Ok(())
    }

    /// Generations 0 to the period, run on [`Cells`], each in reading order.
    fn generations(&self, colony: &Colony, rule: &TwoStateRule) -> Vec<Vec<Cell>> {
        let [table, _] = rule.phases();
        let run = std::iter::successors(Some(Cells::from(colony)), |cells| {
            Some(cells.successor(&table, None))
        });
        run.take(self.period as usize + 1).map(|cells| sorted(cells.iter())).collect()
    }

    /// Whether `colony` is generation 0 of an answer.
    pub(super) fn is_answered_by(&self, colony: &Colony, rule: &TwoStateRule) -> bool {
        let mut phases = self.generations(colony, rule);
        let last = phases.pop().unwrap_or_default();
        let fits = |phase: &Vec<Cell>| {
            let is_alive = |image| phase.binary_search(&image).is_ok();
            phase.iter().all(|&cell| self.area().contains(cell) && self.images(cell).all(is_alive))
        };
        shift_between(&phases[0], &last) == Some(self.offset())
            && phases[1..].iter().all(|phase| shift_between(&phases[0], phase).is_none())
            && phases.iter().all(fits)
            && self.alive.cells().all(|cell| colony.contains(cell))
            && !self.dead.cells().any(|cell| colony.contains(cell))
    }

    /// The least form of an answer, among its phases, its places and the rule's symmetries.
    pub(super) fn least_form(&self, colony: &Colony, rule: &TwoStateRule) -> Colony {
        let symmetries = Automaton::from(*rule).symmetries();
        let phases = self.generations(colony, rule);
        let forms = phases.iter().map(|phase| GridSymmetry::least_form(phase, &symmetries));
        forms.min().into_iter().flatten().collect()
    }
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells
}
