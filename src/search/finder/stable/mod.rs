//! A still life that completes a drawing.
//!
//! `table`, `grid`, `bound` and `search` grow a still life from some known cells, and also serve to
//! list the still lifes of a size. The other files use them on a drawing: start at `complete`.

mod bound;
mod budget;
mod complete;
mod coroutine;
mod draft;
mod drawing;
pub(super) mod grid;
mod improve;
mod in_order;
mod mend;
pub(super) mod search;
pub(super) mod table;

use std::sync::Arc;

use self::complete::complete;
use self::coroutine::Coroutine;
use self::drawing::Drawing;
use super::found::Found;
use super::space::{Space, Task};
use crate::model::rule::GridSymmetry;
use crate::model::{Automaton, Result, TwoStateRule};
use crate::store::Colony;

/// Completions of a drawing that is wider than this are compared as they lie, which is much quicker.
const MAX_TURNED_SIDE: u64 = 256;

/// Asks for the still lifes that hold some cells, those with the fewest other cells first.
///
/// A completion lies within 12 cells of the bounding box of `alive`, and has no added cells that it
/// could do without. So a drawing that is already stable is its only completion. The order is exact
/// while a modest search can prove it, and otherwise the first result is the smallest that was found.
#[derive(Clone, Debug, Default)]
pub struct Stable {
    /// Cells that must be alive.
    pub alive: Colony,
    /// Cells that must be dead.
    pub dead: Colony,
}

impl Stable {
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        let drawing = Drawing::new(&self.alive, &self.dead, rule)?;
        Ok(Arc::new(Completions { drawing, symmetries: Automaton::from(*rule).symmetries() }))
    }
}

struct Completions {
    drawing: Drawing,
    symmetries: Vec<GridSymmetry>,
}

impl Space for Completions {
    /// The order of the results matters, so one task finds them all.
    fn tasks(&self) -> u64 {
        1
    }

    fn start(&self, _task: u64, max_memory: usize) -> Result<Box<dyn Task>> {
        let mut drawing = self.drawing.clone();
        drawing.max_memory = max_memory;
        Ok(Box::new(Coroutine::new(|outbox| complete(drawing, outbox))))
    }

    fn verify(&self, found: &Found) -> bool {
        self.drawing.is_completed_by(&found.colony)
    }

    fn key(&self, found: &Found) -> Colony {
        if self.drawing.arena.longer_side() > MAX_TURNED_SIDE {
            return found.colony.difference(&self.drawing.alive);
        }
        let cells = Vec::from_iter(found.colony.cells());
        GridSymmetry::least_form(&cells, &self.symmetries).into_iter().collect()
    }
}
