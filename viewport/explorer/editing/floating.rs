//! Cells that are being placed, and have not yet joined the colony.

use std::sync::Arc;

use anyhow::Result;
use coordlife::{Cell, Colony, Raster, Rect, Symmetry};

use super::placing::{centred, shift_to_centre};
use crate::explorer::navigation::{Camera, View};

/// A paste. It keeps its distance from the cursor, so that panning moves it too.
#[derive(Clone)]
pub struct Floating {
    /// Shared, so that two pastes can be told apart without comparing their cells.
    cells: Arc<Colony>,
    /// From the cursor's centre to its own.
    offset: Cell,
}

impl Floating {
    pub fn new(cells: Colony) -> Self {
        Self { cells: Arc::new(cells), offset: Cell::default() }
    }

    pub fn cells(&self) -> &Colony {
        &self.cells
    }

    pub fn move_to(&mut self, centre: Cell, camera: &Camera) {
        let cursor = camera.centre();
        self.offset = Cell::new(centre.x - cursor.x, centre.y - cursor.y);
    }

    pub fn turned(&self, symmetry: Symmetry) -> Result<Self> {
        let cells = self.cells.transformed(symmetry, Cell::default())?;
        Ok(Self { offset: self.offset, ..Self::new(cells) })
    }

    fn centre(&self, camera: &Camera) -> Cell {
        Rect::PLANE.clamp(camera.centre().offset(self.offset.x, self.offset.y))
    }

    /// The cells where they would land.
    pub fn placed(&self, camera: &Camera) -> Result<Colony> {
        centred(&self.cells, self.centre(camera))
    }

    /// The squares of the view that it covers, and its cells there. The view is moved and not the
    /// cells, so that it costs only what is on screen. Zoomed out, that is right to within a square.
    pub fn preview(&self, camera: &Camera) -> Option<(Rect, Raster)> {
        let view = camera.view();
        let shift = shift_to_centre(&self.cells, self.centre(camera));
        let first = view.first.offset(-(shift.x >> view.scale), -(shift.y >> view.scale));
        let moved_back = View { first, ..view };
        Some((moved_back.locate(self.cells.bounds()?), moved_back.raster(&self.cells)))
    }
}

impl PartialEq for Floating {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells) && self.offset == other.offset
    }
}
