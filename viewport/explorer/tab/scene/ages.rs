//! How long each square in view has been as it is, for the theme that colours cells by their age.
//!
//! Ages are counted from one picture to the next, so they cost nothing outside the view. A cell that
//! dies and is born again between two pictures goes unnoticed.

use coordlife::Raster;

use crate::explorer::tab::navigation::View;

/// The age of a square that has not been seen to change.
const OLD: u8 = u8::MAX;

pub struct Ages {
    view: View,
    generation: u64,
    /// For each square, the generations since it last gained its first cell or lost its last.
    ages: Vec<u8>,
}

impl Ages {
    /// The ages of `cells`, given the `earlier` picture's cells and their ages.
    pub fn new(
        view: View,
        generation: u64,
        cells: &Raster,
        earlier: Option<(&Raster, &Ages)>,
    ) -> Self {
        let mut new = Self { view, generation, ages: vec![OLD; view.columns * view.rows] };
        if let Some((old_cells, old)) = earlier
            && old.view.scale == view.scale
            && old.generation <= generation
        {
            new.count_from(old, old_cells, cells);
        }
        new
    }

    fn count_from(&mut self, old: &Ages, old_cells: &Raster, cells: &Raster) {
        let passed = u8::try_from(self.generation - old.generation).unwrap_or(OLD);
        let dx = self.view.first.x.saturating_sub(old.view.first.x);
        let dy = self.view.first.y.saturating_sub(old.view.first.y);
        let old_place = |place: usize, shift: i64, count: usize| {
            usize::try_from(shift.saturating_add(place as i64)).ok().filter(|&place| place < count)
        };
        for (y, row) in self.ages.chunks_exact_mut(self.view.columns).enumerate() {
            let Some(old_y) = old_place(y, dy, old.view.rows) else { continue };
            let (old_row, old_densities) = (old.row(old_y), old_cells.row(old_y));
            for (x, (age, &density)) in row.iter_mut().zip(cells.row(y)).enumerate() {
                let Some(old_x) = old_place(x, dx, old.view.columns) else { continue };
                *age = match (old_densities[old_x] > 0, density > 0) {
                    (false, true) => 0,
                    // A cell that an edit has erased leaves no trail.
                    (true, false) if passed == 0 => OLD,
                    (true, false) => passed / 2,
                    _ => old_row[old_x].saturating_add(passed),
                };
            }
        }
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.ages[y * self.view.columns..][..self.view.columns]
    }
}
