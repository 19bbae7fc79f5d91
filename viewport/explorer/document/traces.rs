//! What the generations that have passed leave behind: their populations, and perhaps fossils.

use coordlife::analysis::PopulationHistory;
use coordlife::{Cell, Colony, Rect};

use super::simulation::{Fossils, Passed};
use super::state::State;

pub struct Traces {
    populations: PopulationHistory,
    /// There are none unless the user wants them.
    fossils: Option<Fossils>,
}

impl Traces {
    pub(super) fn new(present: &State) -> Self {
        let mut traces = Self { populations: PopulationHistory::default(), fossils: None };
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
        self.populations.record(present.pattern.generation, present.pattern.colony.population());
    }

    pub(super) fn add(&mut self, passed: Passed) {
        for (generation, population) in passed.populations {
            self.populations.record(generation, population);
        }
        if let (Some(fossils), Some(cells)) = (&mut self.fossils, passed.fossils) {
            fossils.cells = cells;
        }
    }

    /// Forgets what may be untrue of a `present` that was jumped to.
    pub(super) fn restart(&mut self, present: &State, is_another_document: bool) {
        let first = self.populations.samples().first().map(|&(generation, _)| generation);
        if is_another_document || first != Some(present.era.beginning) {
            self.populations = PopulationHistory::default();
        }
        if let Some(fossils) = &mut self.fossils {
            fossils.cells = Colony::default();
        }
    }
}
