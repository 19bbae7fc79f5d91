//! The description of something that repeats.

use std::fmt;

use crate::analysis::names::name_of;
use crate::format::codec::apgcode::{wechsler, wechsler_of_states};
use crate::model::{Automaton, Cell, TwoStateRule};

/// The three ways to repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        })
    }
}

/// How a pattern repeats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Periodic {
    /// The fewest generations after which it has the same shape.
    pub period: u64,
    /// How far it moves to the right in a period.
    pub dx: i64,
    /// How far it moves down in a period.
    pub dy: i64,
    /// Whether the grid is hexagonal, which decides what its direction is called.
    pub is_hexagonal: bool,
    /// Its canonical apgcode, as on Catagolue. Only rules that are isotropic on their square or
    /// hexagonal grid have codes, and a table with more than two states has none. There is no code on
    /// a board, among walls, or for a very large pattern.
    pub apgcode: Option<String>,
    /// Its name, if the library has its apgcode.
    pub name: Option<&'static str>,
}

impl Periodic {
    /// Which way it repeats.
    pub fn kind(&self) -> Kind {
        match (self.period, self.dx, self.dy) {
            (1, 0, 0) => Kind::StillLife,
            (_, 0, 0) => Kind::Oscillator,
            _ => Kind::Spaceship,
        }
    }

    /// A spaceship's speed, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`.
    ///
    /// On a hexagonal grid, a ship is orthogonal if it moves towards any of a cell's six neighbours,
    /// and diagonal if it moves midway between two of them.
    pub fn speed(&self) -> Option<String> {
        let (along, across) = self.steps();
        if along == 0 {
            return None;
        }
        let divisor = gcd(gcd(along, across), self.period);
        let [along, across, period] = [along, across, self.period].map(|n| n / divisor);
        let cells = if along == 1 { String::new() } else { along.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        Some(if across == 0 {
            format!("{cells}c{per} orthogonal")
        } else if across == along {
            format!("{cells}c{per} diagonal")
        } else {
            format!("({along},{across})c{per} oblique")
        })
    }

    /// Its steps in a period along the two axes of the grid that are nearest to its heading, larger first.
    fn steps(&self) -> (u64, u64) {
        let (x, y) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        if !self.is_hexagonal {
            return (x.max(y), x.min(y));
        }
        let mut lengths = [x, y, self.dx.abs_diff(self.dy)];
        lengths.sort_unstable();
        (lengths[1], lengths[0])
    }

    /// The same, turned and mirrored so that `dx` ≥ `dy` ≥ 0. All its orientations give one result.
    pub(crate) fn undirected(&self) -> Self {
        let (along, across) = self.steps();
        let dx = if self.is_hexagonal { along + across } else { along };
        Self { dx: dx as i64, dy: across as i64, ..self.clone() }
    }

    pub(crate) fn unnamed(period: u64, shift: Cell, is_hexagonal: bool) -> Self {
        Self { period, dx: shift.x, dy: shift.y, is_hexagonal, apgcode: None, name: None }
    }

    /// Adds the apgcode and the name, given the cells of each phase.
    pub(crate) fn named(
        self,
        rule: &TwoStateRule,
        phases: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let mut population = 0;
        let rule = Automaton::from(*rule);
        let symmetries = rule.grid_symmetries();
        let codes = phases.into_iter().flat_map(|cells| {
            population = cells.len();
            let first = cells.first().copied().unwrap_or_default();
            symmetries.iter().map(move |symmetry| {
                let turned = |cell: &Cell| symmetry.apply(cell.offset(-first.x, -first.y));
                wechsler(&Vec::from_iter(cells.iter().map(turned)))
            })
        });
        let Some(code) = canonical(codes) else { return self };
        self.with_code(&code, population as u128, &rule)
    }

    /// The same under Generations or Larger than Life.
    pub(in crate::analysis) fn coded_with_states(
        self,
        rule: &Automaton,
        phases: impl Iterator<Item = Vec<(Cell, u8)>>,
    ) -> Self {
        let mut population = 0;
        let symmetries = rule.grid_symmetries();
        let codes = phases.flat_map(|cells| {
            population = cells.len() as u128;
            let first = cells.first().map_or_else(Cell::default, |&(cell, _)| cell);
            symmetries.iter().map(move |symmetry| {
                let turned = |&(cell, state): &(Cell, u8)| {
                    (symmetry.apply(cell.offset(-first.x, -first.y)), state)
                };
                wechsler_of_states(&Vec::from_iter(cells.iter().map(turned)), rule.states())
            })
        });
        let Some(code) = canonical(codes) else { return self };
        self.with_code(&code, population, rule)
    }

    fn with_code(self, code: &str, population: u128, rule: &Automaton) -> Self {
        let apgcode = match self.kind() {
            Kind::StillLife => format!("xs{population}_{code}"),
            Kind::Oscillator => format!("xp{}_{code}", self.period),
            Kind::Spaceship => format!("xq{}_{code}", self.period),
        };
        Self { name: name_of(&apgcode, rule), apgcode: Some(apgcode), ..self }
    }
}

/// The shortest of `codes`, and of those the first in alphabetical order.
fn canonical(codes: impl Iterator<Item = String>) -> Option<String> {
    codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// Whether a rule's objects have codes. A code ignores orientation, so the rule must be isotropic.
pub(crate) fn has_apgcodes(automaton: &Automaton) -> bool {
    matches!(automaton, Automaton::TwoState(_) | Automaton::Generations(_) | Automaton::Range(_))
        && automaton.is_isotropic()
}

impl fmt::Display for Periodic {
    /// A line such as `glider: spaceship, period 4, c/4 diagonal, moves 1,1`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = self.name {
            write!(f, "{name}: ")?;
        }
        write!(f, "{}", self.kind())?;
        if self.kind() != Kind::StillLife {
            write!(f, ", period {}", self.period)?;
        }
        if let Some(speed) = self.speed() {
            write!(f, ", {speed}, moves {},{}", self.dx, self.dy)?;
        }
        Ok(())
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple of two positive numbers, or `u64::MAX` if it is larger.
pub(crate) fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}
