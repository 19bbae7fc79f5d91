//! Sets the search up for cells on the plane.

use std::sync::Arc;

use super::literal::Literal;
use super::search::Search;
use super::trail::Reason;
use super::windows::Verdicts;
use crate::model::{Cell, Error, Rect, Result};
use crate::util::text::grouped;

/// The most cells in all the generations of a problem. Setting up more would keep Ctrl-C waiting.
const MAX_CELLS: u128 = 1 << 21;
const BYTES_PER_CELL: usize = 128;

/// Asks for cells that become others.
pub struct Problem<'a> {
    /// Where something is asked of the child.
    pub area: Rect,
    pub generations: u32,
    /// The state of a cell of the parent, or `None` if that is to be found.
    pub parent: &'a dyn Fn(Cell) -> Option<bool>,
    /// The state of a cell of the child, or `None` if that does not matter.
    pub child: &'a dyn Fn(Cell) -> Option<bool>,
}

impl Problem<'_> {
    /// The cells in all generations of a problem about `area`, unless they are too many.
    pub fn size(area: Rect, generations: u32) -> Result<usize> {
        let cells =
            area.grown(generations.into()).area().saturating_mul(u128::from(generations) + 1);
        if cells > MAX_CELLS {
            return Err(Error::TooLarge(format!(
                "the search for a parent would span {} cells in all its generations, and its limit is {}",
                grouped(cells),
                grouped(MAX_CELLS)
            )));
        }
        Ok(cells as usize)
    }
}

/// A search for the solutions of a [`Problem`].
pub struct Solver {
    pub search: Search,
    /// The cells of the parent that are to be found, each with the literal that says it is alive.
    pub free: Vec<(Cell, Literal)>,
}

impl Solver {
    /// Solvers that differ in their `seed` go different ways.
    pub fn new(
        problem: &Problem,
        verdicts: &Arc<Verdicts>,
        seed: u64,
        max_memory: usize,
    ) -> Result<Self> {
        let &Problem { area, generations, .. } = problem;
        let memory = Problem::size(area, generations)? * BYTES_PER_CELL;
        let spare = max_memory.checked_sub(memory).ok_or(Error::Memory { limit: max_memory })?;
        let grid = area.grown(generations.into());
        let size = (grid.width() as usize, grid.height() as usize);
        let mut search = Search::new(verdicts.clone(), size, generations as usize, spare);
        let mut free = Vec::new();
        let mut variables = 0..;
        for generation in 0..=generations {
            // Only these cells bear on the area.
            let cone = grid.grown(-i64::from(generation));
            let cells = (grid.top..=grid.bottom)
                .flat_map(|y| (grid.left..=grid.right).map(move |x| Cell::new(x, y)));
            for (cell, variable) in cells.zip(&mut variables) {
                search.order.add_variable(first_activity(cell, grid.centre(), seed));
                if !cone.contains(cell) {
                    continue;
                }
                let state = match generation {
                    0 => (problem.parent)(cell),
                    _ if generation == generations => (problem.child)(cell),
                    _ => None,
                };
                if generation == generations && state.is_none() {
                    continue;
                }
                if generation > 0 {
                    search.trail.enforce(variable);
                } else if state.is_none() {
                    free.push((cell, Literal::new(variable, true)));
                }
                match state {
                    Some(state) => search.trail.assign(Literal::new(variable, state), Reason::None),
                    None => search.order.insert(variable),
                }
            }
        }
        Ok(Self { search, free })
    }

    /// The free cells that are alive so far.
    pub fn live_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.free.iter().filter(|(_, alive)| self.search.trail.holds(*alive)).map(|&(cell, _)| cell)
    }

    /// How many cells of any generation have a state so far.
    pub fn known_count(&self) -> usize {
        self.search.trail.literals.len()
    }
}

/// Working outward from one place keeps the learnt clauses about the same few cells.
/// With seed 0 that place is the `centre`, and with any other it is near there.
fn first_activity(cell: Cell, centre: Cell, seed: u64) -> f64 {
    const SHIFTS: [i64; 3] = [0, 3, -3];
    let start = centre.offset(SHIFTS[(seed % 3) as usize], SHIFTS[(seed / 3 % 3) as usize]);
    1.0 / (2.0 + ((cell.x - start.x).pow(2) + (cell.y - start.y).pow(2)) as f64)
}
