//! The tuned engine. It keeps Whittaker's idea and changes the grain: what is hashed is the
//! coordinates of tiles of bits, and only tiles that change are stepped.
//!
//! A well-filled board has no empty space to skip, and is stepped as one array instead.

mod activity;
mod board_edges;
mod cycle;
mod dense;
mod flags;
mod flights;
mod kernel;
mod links;
mod rhythm;
mod shares;
mod small_plane;
mod sparse;
mod sweep;
mod tile;
mod tile_map;

pub(super) use activity::Activity;
pub(crate) use cycle::Cycle;
use dense::Dense;
pub(crate) use small_plane::{Rows, SmallPlane, Summary, Watch};
use sparse::Sparse;
pub(super) use sparse::might_fit;

use super::{Halt, Run, Setup, Stepper, costs};
use crate::model::{Board, Cell, Rect};
use crate::store::Colony;

pub(super) fn load(colony: &Colony, setup: &Setup, limit: usize) -> Result<Box<dyn Stepper>, Halt> {
    match setup.board {
        Some(board)
            if Dense::words_for(board.area()) <= (setup.memory / Dense::WORD_MEMORY) as u128 =>
        {
            Ok(Box::new(Bounded::load(colony, board, setup)))
        }
        _ => Ok(Box::new(Sparse::load(colony, setup, limit)?)),
    }
}

/// A board that would fit in memory whole. It is held dense or sparse as its population goes.
struct Bounded {
    form: Box<dyn Stepper>,
    is_dense: bool,
    board: Board,
    setup: Setup,
    /// The generations since the form was chosen, and when to look at it again.
    age: u64,
    review_at: u64,
}

impl Bounded {
    const FIRST_REVIEW: u64 = 256;

    fn load(colony: &Colony, board: Board, setup: &Setup) -> Self {
        let sparse = if is_crowded(board, colony.population()) {
            None
        } else {
            Sparse::load(colony, setup, setup.memory).ok()
        };
        let is_dense = sparse.is_none();
        let form: Box<dyn Stepper> = match sparse {
            Some(sparse) => Box::new(sparse),
            None => Box::new(Dense::load(colony, board, setup)),
        };
        Self { form, is_dense, board, setup: setup.clone(), age: 0, review_at: Self::FIRST_REVIEW }
    }

    fn make_dense(&mut self) {
        self.form = Box::new(Dense::load(&self.form.snapshot(), self.board, &self.setup));
        self.is_dense = true;
    }

    fn review(&mut self) {
        // Leaving takes a quarter of the population that entering does, so that it cannot dither.
        let population = self.form.population() * if self.is_dense { 4 } else { 1 };
        if is_crowded(self.board, population) != self.is_dense {
            *self = Self::load(&self.form.snapshot(), self.board, &self.setup);
        }
        self.review_at = self.age.saturating_mul(2).max(Self::FIRST_REVIEW);
    }
}

fn is_crowded(board: Board, population: u128) -> bool {
    costs::is_cheaper_dense(Dense::words_for(board.area()), population)
}

impl Stepper for Bounded {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        while run.remaining() > 0 {
            if self.age >= self.review_at {
                self.review();
            }
            let start = run.generation();
            let result =
                run.part(self.review_at - self.age, |_| true, |part| self.form.advance(part));
            self.age += run.generation() - start;
            if result == Err(Halt::OutOfMemory) {
                self.make_dense();
            } else {
                result?;
            }
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        self.review_at = self.review_at.min(self.age.saturating_add(Self::FIRST_REVIEW));
        self.form.set(cell, alive).or_else(|_| {
            self.make_dense();
            self.form.set(cell, alive)
        })
    }

    fn snapshot(&self) -> Colony {
        self.form.snapshot()
    }

    fn population(&self) -> u128 {
        self.form.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.form.bounds()
    }
}
