//! Where cells go when they are centred, turned or drawn.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use coordlife::{Board, Cell, Colony, Pattern, Rect, Symmetry};

/// Cells are taken over a board's edge one by one, so there is a limit to their number.
const MAX_WRAPPED: u128 = 1 << 22;

/// `cells`, moved so that their middle is at `centre`.
pub fn centred(cells: &Colony, centre: Cell) -> Result<Colony> {
    let shift = shift_to_centre(cells, centre);
    Ok(cells.translated(shift.x, shift.y)?)
}

pub fn shift_to_centre(cells: &Colony, centre: Cell) -> Cell {
    let middle = cells.bounds().map_or(centre, middle);
    Cell::new(centre.x - middle.x, centre.y - middle.y)
}

/// Unlike [`Rect::centre`], it rounds the same way wherever the rectangle is.
pub fn middle(area: Rect) -> Cell {
    area.top_left().offset(((area.width() - 1) / 2) as i64, ((area.height() - 1) / 2) as i64)
}

/// A turn of a frame about its middle. Four quarter turns end where they began.
pub struct Turn {
    symmetry: Symmetry,
    shift: Cell,
    /// The frame after the turn.
    pub frame: Rect,
}

impl Turn {
    pub fn in_place(frame: Rect, symmetry: Symmetry) -> Self {
        let turned = symmetry.apply_to_rect(frame);
        let inset = ((i128::from(frame.width()) - i128::from(turned.width())) / 2) as i64;
        let corner = frame.top_left().offset(inset, -inset);
        let shift =
            Cell::new(corner.x.saturating_sub(turned.left), corner.y.saturating_sub(turned.top));
        let far_corner = Rect::PLANE.clamp(turned.bottom_right().offset(shift.x, shift.y));
        Self { symmetry, shift, frame: Rect::spanning(Rect::PLANE.clamp(corner), far_corner) }
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        self.symmetry.apply(cell).offset(self.shift.x, self.shift.y)
    }

    pub fn cells(&self, cells: &Colony) -> Result<Colony> {
        Ok(cells.transformed(self.symmetry, self.shift)?)
    }
}

/// `cells`, with those that hang over an edge of the board brought in at the edge that it joins.
pub fn wrapped(cells: Colony, board: Option<Board>) -> Result<Colony> {
    let (Some(board), Some(bounds)) = (board, cells.bounds()) else { return Ok(cells) };
    if board.area().encloses(bounds) {
        return Ok(cells);
    }
    let is_longer = |length: u64, side: u64| side > 0 && length > side;
    ensure!(
        !is_longer(bounds.width(), board.width()) && !is_longer(bounds.height(), board.height()),
        "{}x{} cells do not fit on the board",
        bounds.width(),
        bounds.height()
    );
    let over = cells.outside(board.area());
    ensure!(over.population() <= MAX_WRAPPED, "too many cells would go over the board's edge");
    let landed = over.states().map(|(cell, state)| Some((board.fold(cell)?, state)));
    let landed: Option<HashMap<Cell, u8>> = landed.collect();
    let landed = landed.context("that would put cells off the board")?;
    Ok(cells.inside(board.area()).union(&Colony::from_states(landed)))
}

/// The cells of `pattern` without those in `area`, which may hang over an edge of the board.
pub fn cleared(pattern: &Pattern, area: Rect) -> Result<Colony> {
    let rest = pattern.colony.outside(area);
    let Some(board) = pattern.board.filter(|board| !board.area().encloses(area)) else {
        return Ok(rest);
    };
    ensure!(area.area() <= MAX_WRAPPED, "too many cells would go over the board's edge");
    Ok(rest.difference(&area.cells().filter_map(|spot| board.fold(spot)).collect()))
}

/// The cells from `from` to `to`, with no gap.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs());
    let part = move |whole: i64, step: i64| (2 * whole * step + steps).div_euclid(2 * steps);
    (1..=steps).map(move |step| from.offset(part(dx, step), part(dy, step)))
}
