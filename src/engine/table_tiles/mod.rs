//! `tiles` for a rule table on the plane.
//!
//! [`Planes`] takes microseconds for any tile that is awake, even if one cell changes there. So a quiet
//! colony is handed to a [`ChangeList`], for as long as that is the cheaper. It cannot share its work
//! between threads, nor let oscillators sleep.

mod change_list;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::change_list::ChangeList;
use super::planes::Planes;
use super::{Halt, Run, Setup, Stepper, costs};
use crate::model::{Cell, Rect, Table};
use crate::store::Colony;

/// The generations for which a form is watched at first. Each further stretch is twice as long.
const FIRST_STRETCH: u64 = 8;
/// The run must be worth this many times what a move would cost, and that many times more after each move
/// that did not pay.
const PATIENCE: u64 = 4;
const PATIENCE_GROWTH: u64 = 8;
/// The list may cost this many times what planes did, since they would have slowed as the colony grew.
const TOLERANCE: f64 = 1.5;

pub(super) struct TableTiles {
    form: Box<dyn Stepper>,
    /// If the form is the list: the nanoseconds that a generation took on planes, and whether the list has
    /// been cheaper for a whole stretch.
    planes_cost: Option<f64>,
    has_paid: bool,
    table: Arc<Table>,
    setup: Setup,
    /// The length of the present stretch, and the generations and nanoseconds that it has had.
    length: u64,
    generations: u64,
    nanos: u64,
    patience: u64,
}

impl TableTiles {
    pub fn load(
        colony: &Colony,
        table: Arc<Table>,
        setup: &Setup,
        limit: usize,
    ) -> Result<Self, Halt> {
        Ok(Self {
            form: Box::new(Planes::load(colony, setup, limit)?),
            planes_cost: None,
            has_paid: false,
            table,
            setup: setup.clone(),
            length: FIRST_STRETCH,
            generations: 0,
            nanos: 0,
            patience: PATIENCE,
        })
    }

    fn begin_stretch(&mut self, length: u64) {
        (self.length, self.generations, self.nanos) = (length, 0, 0);
    }

    /// Ends a stretch on planes.
    fn consider_the_list(&mut self, remaining: u64) {
        let cost = self.nanos as f64 / self.generations as f64;
        // After a move that did not pay, only the time that planes have really taken counts.
        let horizon = self.generations.max(if self.patience == PATIENCE { remaining } else { 0 });
        let moving = || self.form.population() as f64 * costs::LISTED_MOVE as f64;
        let is_due = cost < costs::MAX_LISTED_GENERATION as f64
            && cost * horizon as f64 >= self.patience as f64 * moving();
        self.begin_stretch(self.length.saturating_mul(2));
        if !is_due {
            return;
        }
        // Both forms are held while one is made from the other.
        match ChangeList::load(&self.form.snapshot(), self.table.clone(), self.setup.memory / 3) {
            Ok(list) => (self.form, self.planes_cost) = (Box::new(list), Some(cost)),
            Err(_) => self.patience = self.patience.saturating_mul(PATIENCE_GROWTH),
        }
    }

    fn leave_the_list(&mut self) -> Result<(), Halt> {
        self.form = Box::new(Planes::load(&self.form.snapshot(), &self.setup, self.setup.memory)?);
        self.planes_cost = None;
        self.patience = if std::mem::take(&mut self.has_paid) {
            PATIENCE
        } else {
            self.patience.saturating_mul(PATIENCE_GROWTH)
        };
        self.begin_stretch(FIRST_STRETCH);
        Ok(())
    }

    /// The nanoseconds that the present stretch may take.
    fn allowance(&self) -> u64 {
        self.planes_cost.map_or(u64::MAX, |cost| (TOLERANCE * cost * self.length as f64) as u64)
    }
}

impl Stepper for TableTiles {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        while run.remaining() > 0 {
            if self.nanos > self.allowance() {
                self.leave_the_list()?;
            } else if self.generations >= self.length && self.planes_cost.is_none() {
                self.consider_the_list(run.remaining_in_all());
            } else if self.generations >= self.length {
                self.has_paid = true;
                self.begin_stretch(self.length.saturating_mul(2));
            }
            let before = run.headway();
            let end = before.nanos.saturating_add(self.allowance() - self.nanos);
            let generations = self.length - self.generations;
            let result =
                run.part(generations, |now| now.nanos <= end, |part| self.form.advance(part));
            self.generations += run.generation() - before.generation;
            self.nanos += run.headway().nanos - before.nanos;
            match result {
                Err(Halt::OutOfMemory) if self.planes_cost.is_some() => self.leave_the_list()?,
                result => result?,
            }
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        let colony = self.snapshot().with_cell(cell, alive.into());
        *self = Self::load(&colony, self.table.clone(), &self.setup, self.setup.memory)?;
        Ok(())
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
