//! Where things go in a window.

use coordlife::Rect;

use super::canvas::{GLYPH, rect};
use crate::explorer::navigation::{Camera, Room, Spot};

/// All in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size of text, and the width of a line.
    pub unit: i64,
    pub header: Rect,
    pub hint: Rect,
    /// What is left for the view.
    space: Rect,
}

/// Where the squares of a view are.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub area: Rect,
    /// The pixels across one square: always a whole number, so that cells are crisp.
    pub size: i64,
}

impl Layout {
    /// For a window with `inset` pixels of menu at its top, and so many pixels to a point.
    pub fn new((width, height): (usize, usize), inset: i64, density: f64) -> Self {
        let (width, height) = (width as i64, height as i64);
        let unit = (density.round() as i64).max(width / 900).min(width / 480).max(1);
        let margin = 12 * unit;
        let line = GLYPH.1 * unit;
        let row = |top: i64| rect(margin, top, (width - 2 * margin).max(1), line);
        let header = row(inset + margin / 2);
        let hint = row(height - line - margin / 3);
        let space = Rect {
            top: header.bottom + margin,
            bottom: (hint.top - margin).max(header.bottom + margin),
            ..header
        };
        Self { unit, header, hint, space }
    }

    /// The characters in a line.
    pub fn columns(&self) -> usize {
        (self.header.width() as i64 / (GLYPH.0 * self.unit)) as usize
    }

    pub fn room(&self) -> Room {
        Room {
            width: self.space.width() as usize,
            height: self.space.height() as usize,
            comfortable_zoom: -3,
        }
    }

    pub fn lattice(&self, camera: &Camera) -> Lattice {
        let room = self.room();
        let (width, height) = camera.dots();
        let view = camera.view();
        let size = ((room.width / width).min(room.height / height).max(1) << camera.magnification())
            as i64;
        let (width, height) = (view.columns as i64 * size, view.rows as i64 * size);
        let corner = self
            .space
            .top_left()
            .offset((room.width as i64 - width) / 2, (room.height as i64 - height) / 2);
        Lattice { area: rect(corner.x, corner.y, width, height), size }
    }
}

impl Lattice {
    /// The pixels of some columns and rows.
    pub fn pixels(&self, squares: Rect) -> Rect {
        let corner = self.area.top_left().offset(squares.left * self.size, squares.top * self.size);
        rect(
            corner.x,
            corner.y,
            squares.width() as i64 * self.size,
            squares.height() as i64 * self.size,
        )
    }

    pub fn spot(&self, x: f64, y: f64) -> Spot {
        let part = |pixel: f64, first: i64, count: u64| {
            (pixel.floor() + 0.5 - first as f64) / count as f64
        };
        Spot {
            x: part(x, self.area.left, self.area.width()),
            y: part(y, self.area.top, self.area.height()),
        }
    }
}
