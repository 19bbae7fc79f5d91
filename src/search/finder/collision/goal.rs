//! The object that a collision is to make.

use crate::circuit::sandbox::{Bitboard, Runner};
use crate::model::geometry::shift_between;
use crate::model::{Cell, Error, Result};
use crate::store::Colony;

const MAX_SIDE: u64 = 256;
const MAX_POPULATION: u128 = 1000;
/// An object with a longer period is recognised only in the phase that was given.
const MAX_PERIOD: usize = 64;

/// An object in each phase and orientation.
pub(super) struct Goal {
    /// Each in reading order, and the smallest first.
    forms: Vec<Vec<Cell>>,
}

impl Goal {
    pub fn new(object: &Colony, runner: &mut Runner) -> Result<Self> {
        let bounds = object.bounds();
        if object.population() > MAX_POPULATION
            || bounds.is_some_and(|it| it.longer_side() > MAX_SIDE)
        {
            return Err(Error::TooLarge(format!(
                "the object to make must have at most {MAX_POPULATION} cells, within {MAX_SIDE}x{MAX_SIDE}"
            )));
        }
        let centre = bounds.map(|bounds| bounds.centre()).unwrap_or_default();
        let mut board = Bitboard::from_colony(object, centre);
        let mut phases = vec![board.sorted_cells()];
        loop {
            runner.step(&mut board);
            let cells = board.sorted_cells();
            if is_same_shape(&phases[0], &cells) {
                break;
            } else if phases.len() == MAX_PERIOD {
                phases.truncate(1);
                break;
            }
            phases.push(cells);
        }
        let mut forms: Vec<Vec<Cell>> = Vec::new();
        for symmetry in runner.symmetries() {
            for phase in &phases {
                let mut form: Vec<Cell> = phase.iter().map(|&cell| symmetry.apply(cell)).collect();
                form.sort_unstable();
                if !forms.iter().any(|known| is_same_shape(known, &form)) {
                    forms.push(form);
                }
            }
        }
        tiny_sort::stable::sort_by_key(&mut forms, Vec::len);
        Ok(Self { forms })
    }

    /// Whether `board`, which has this `population`, is the object and nothing else.
    pub fn is_met_by(&self, board: &Bitboard, population: u32) -> bool {
        self.forms.binary_search_by_key(&(population as usize), Vec::len).is_ok() && {
            let cells = board.sorted_cells();
            self.forms.iter().any(|form| is_same_shape(form, &cells))
        }
    }
}

fn is_same_shape(a: &[Cell], b: &[Cell]) -> bool {
    a.len() == b.len() && (a.is_empty() || shift_between(a, b).is_some())
}
