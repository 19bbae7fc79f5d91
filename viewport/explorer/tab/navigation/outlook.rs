//! The view and the selection of a document, in a form that undo and recovery can keep.

use coordlife::{Cell, Rect};
use serde::{Deserialize, Serialize};

use super::camera::{Camera, Screen};
use super::places::Place;

/// It may come from a file, so any numbers are made to fit the plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub(super) screen: Screen,
    cursor: [i64; 2],
    zoom: f64,
    /// Two opposite corners.
    selection: Option<[[i64; 2]; 2]>,
}

impl Outlook {
    pub fn new(camera: &Camera, selection: Option<Rect>) -> Self {
        let pair = |Cell { x, y }| [x, y];
        Self {
            screen: camera.screen(),
            cursor: pair(camera.cursor()),
            zoom: camera.zoom(),
            selection: selection.map(|area| [area.top_left(), area.bottom_right()].map(pair)),
        }
    }

    pub(super) fn place(&self) -> Place {
        Place { cursor: cell(self.cursor), zoom: if self.zoom.is_nan() { 0.0 } else { self.zoom } }
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection.map(|[first, last]| Rect::spanning(cell(first), cell(last)))
    }
}

fn cell([x, y]: [i64; 2]) -> Cell {
    Rect::PLANE.clamp(Cell::new(x, y))
}
