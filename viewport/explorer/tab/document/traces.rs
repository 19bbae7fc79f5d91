//! What is recorded of past generations: their populations, and the fossils if they are on.

use std::sync::Arc;

use coordlife::analysis::PopulationHistory;
use coordlife::{Cell, Colony, Rect};

use super::era::Era;
use super::simulation::{Fossils, Passed};
use super::state::State;

pub struct Traces {
    /// After a rewind, the later samples are kept until an edit changes them.
    populations: PopulationHistory,
    /// The end of the history that the samples are of.
    latest: Arc<Era>,
    /// There are none unless the user wants them.
    fossils: Option<Fossils>,
}

impl Traces {
    pub(super) fn new(present: &State) -> Self {
        let mut traces = Self {
            populations: PopulationHistory::default(),
            latest: present.latest.clone(),
            fossils: None,
        };
        traces.note(present);
        traces
    }

    pub fn populations(&self) -> &PopulationHistory {
        &self.populations
    }

    /// Every cell that has lived.
    pub fn fossil_cells(&self) -> Option<&Colony> {
        self.fossils.as_ref().map(|fossils| &fossils.cells)
    }

    pub fn keep_fossils(&mut self, keep: bool) {
        if keep != self.fossils.is_some() {
            let view = Rect::of_cell(Cell::default());
            self.fossils = keep.then(|| Fossils { cells: Colony::default(), view });
        }
    }

    pub(super) fn fossils(&self) -> Option<&Fossils> {
        self.fossils.as_ref()
    }

    pub(super) fn watch(&mut self, view: Rect) {
        if let Some(fossils) = &mut self.fossils {
            fossils.view = view;
        }
    }

    pub(super) fn note(&mut self, present: &State) {
        let generation = present.pattern.generation;
        if let Some(fork) = self.latest.fork(&present.latest) {
            self.populations.forget_from(fork);
            self.latest = present.latest.clone();
        }
        if self.is_new(generation) {
            self.populations.record(generation, present.pattern.population());
        }
    }

    fn is_new(&self, generation: u64) -> bool {
        self.populations.samples().last().is_none_or(|&(last, _)| last < generation)
    }

    pub(super) fn add(&mut self, passed: Passed) {
        for (generation, population) in passed.populations {
            if self.is_new(generation) {
                self.populations.record(generation, population);
            }
        }
        if let (Some(fossils), Some(cells)) = (&mut self.fossils, passed.fossils) {
            fossils.cells = cells;
        }
    }

    pub(super) fn forget_fossils(&mut self) {
        if let Some(fossils) = &mut self.fossils {
            fossils.cells = Colony::default();
        }
    }
}
