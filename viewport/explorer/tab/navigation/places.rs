//! Places to come back to, and objects to visit.

use std::sync::Arc;

use coordlife::{Anchor, AnchorKind, Cell, Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::tracking::Course;

const MAX_TRAIL: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub cursor: Cell,
    pub zoom: f64,
}

impl Place {
    pub fn bookmarks(pattern: &Pattern) -> Vec<Place> {
        let place = |Anchor { cell, kind }| match kind {
            AnchorKind::Bookmark { zoom } => Some(Place { cursor: cell, zoom }),
            AnchorKind::Label { .. } => None,
        };
        pattern.anchors().into_iter().filter_map(place).collect()
    }
}

/// Where the view was before each jump.
#[derive(Default)]
pub struct Trail(Vec<Place>);

impl Trail {
    pub fn leave(&mut self, place: Place) {
        if self.0.last() != Some(&place) {
            self.0.push(place);
        }
        if self.0.len() > MAX_TRAIL {
            self.0.remove(0);
        }
    }

    pub fn take_last(&mut self) -> Option<Place> {
        self.0.pop()
    }
}

/// The objects of one row of a census.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tour {
    pub name: String,
    /// The generation from which they exist.
    pub generation: u64,
    /// There is at least one.
    pub objects: Arc<[(Course, Rect)]>,
    pub current: usize,
}

impl Tour {
    pub fn stepped(self, forwards: bool) -> Self {
        let count = self.objects.len();
        let step = if forwards { 1 } else { count - 1 };
        Self { current: (self.current + step) % count, ..self }
    }
}
