//! A two-state rule, compiled for stepping rows of cells.

use std::sync::{Mutex, PoisonError};

use super::costs;
use crate::kernel::circuit::{Circuit, TripleAxis};
use crate::kernel::formula::Formula;
use crate::model::{TwoStateRule, Vectors};

pub(super) struct TileRule {
    pub vectors: Vectors,
    pub circuit: Circuit,
    /// For each phase, if they are quicker than the circuit for more than one generation.
    pub formulas: Option<[Formula; 2]>,
}

/// Finding them can take a millisecond, and an analysis starts many universes. So the last are remembered.
fn formulas(rule: &TwoStateRule, max_cost: u32) -> Option<[Formula; 2]> {
    type Remembered = ((TwoStateRule, u32), Option<[Formula; 2]>);
    static LAST: Mutex<Option<Remembered>> = Mutex::new(None);
    let find = || {
        let [even, odd] = rule.phases();
        let first = Formula::new(&even, max_cost)?;
        let second = if odd == even { first.clone() } else { Formula::new(&odd, max_cost)? };
        Some([first, second])
    };
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(wanted, _)| *wanted != (*rule, max_cost));
    last.get_or_insert_with(|| ((*rule, max_cost), find())).1.clone()
}

impl TileRule {
    pub fn new(rule: &TwoStateRule, vectors: Vectors) -> Self {
        let circuit = Circuit::compile(rule, TripleAxis::Rows);
        let formulas =
            costs::max_formula(&circuit, vectors).and_then(|max_cost| formulas(rule, max_cost));
        Self { vectors, circuit, formulas }
    }

    pub fn is_looked_up(&self) -> bool {
        self.formulas.is_none() && matches!(self.circuit, Circuit::Lookup(_))
    }

    /// Whether the rule is so slow that steps of one generation beat longer ones.
    pub fn is_costly(&self) -> bool {
        self.is_looked_up() && !self.vectors.is_wide()
    }

    /// How many times slower a generation is than one of Life.
    pub fn cost(&self) -> u64 {
        match &self.formulas {
            Some([formula, _]) => costs::of_formula(formula),
            None => costs::of_rule(&self.circuit),
        }
    }

    /// A guess at the nanoseconds of a step of so many `tiles` by so many `generations`.
    pub fn step_nanos(&self, tiles: u64, generations: u32) -> u64 {
        let missed =
            costs::UNCACHED_VISIT * tiles.min(costs::UNCACHED_TILES) / costs::UNCACHED_TILES;
        let generation = if self.vectors.is_wide() { costs::WIDE_TILE } else { costs::NARROW_TILE };
        tiles.saturating_mul(
            costs::TILE_VISIT + missed + generation * u64::from(generations) * self.cost(),
        )
    }
}
