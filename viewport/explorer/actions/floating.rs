//! Cells that are being placed, and have not yet joined the colony.

use anyhow::Result;
use coordlife::{Cell, Colony, Rect, Symmetry};

use crate::explorer::camera::View;

/// A paste. It keeps its distance from the cursor, so that panning moves it too.
pub struct Floating {
    cells: Colony,
    /// From the cursor's centre to its own.
    offset: Cell,
    /// The cells where they were last asked for.
    placed: std::cell::RefCell<Option<(Cell, Colony)>>,
}

impl Floating {
    pub fn new(cells: Colony) -> Self {
        Self { cells, offset: Cell::default(), placed: None.into() }
    }

    pub fn move_to(&mut self, centre: Cell, cursor: Cell) {
        self.offset = Cell::new(centre.x - cursor.x, centre.y - cursor.y);
    }

    pub fn turn(&mut self, symmetry: Symmetry) -> Result<()> {
        *self = Self {
            offset: self.offset,
            ..Self::new(self.cells.transformed(symmetry, Cell::default())?)
        };
        Ok(())
    }

    /// The cells where they would land.
    pub fn placed(&self, cursor: Cell) -> Result<Colony> {
        let centre = Rect::PLANE.clamp(cursor.offset(self.offset.x, self.offset.y));
        let cells = match self.placed.take() {
            Some((at, cells)) if at == centre => cells,
            _ => centred(&self.cells, centre)?,
        };
        self.placed.replace(Some((centre, cells.clone())));
        Ok(cells)
    }

    /// The part of `view` that it covers, and its cells there.
    pub fn preview(&self, cursor: Cell, view: &View) -> Option<(Rect, coordlife::Raster)> {
        let cells = self.placed(cursor).ok()?;
        Some((view.locate(cells.bounds()?), view.raster(&cells)))
    }
}

/// `cells`, moved so that their middle is at `centre`.
pub fn centred(cells: &Colony, centre: Cell) -> Result<Colony> {
    let middle = cells.bounds().map_or(centre, middle);
    Ok(cells.translated(centre.x - middle.x, centre.y - middle.y)?)
}

/// Unlike [`Rect::centre`], it rounds the same way wherever the rectangle is.
fn middle(area: Rect) -> Cell {
    area.top_left().offset(((area.width() - 1) / 2) as i64, ((area.height() - 1) / 2) as i64)
}

/// `cells` and their `frame`, turned about its middle. Four quarter turns end where they began.
pub fn turned_in_place(cells: &Colony, frame: Rect, symmetry: Symmetry) -> Result<(Colony, Rect)> {
    let turned = symmetry.apply_to_rect(frame);
    let inset = ((i128::from(frame.width()) - i128::from(turned.width())) / 2) as i64;
    let corner = frame.top_left().offset(inset, -inset);
    let shift =
        Cell::new(corner.x.saturating_sub(turned.left), corner.y.saturating_sub(turned.top));
    let far_corner = Rect::PLANE.clamp(turned.bottom_right().offset(shift.x, shift.y));
    Ok((cells.transformed(symmetry, shift)?, Rect::spanning(Rect::PLANE.clamp(corner), far_corner)))
}
