//! What takes a search of the whole colony to draw: the marks on the rim, the overview map, and
//! which objects of a tour are in view.

use std::sync::Arc;

use coordlife::{Colony, Rect};

use super::marks::{self, Mark};
use super::overview::Overview;
use crate::explorer::tab::document::Version;
use crate::explorer::tab::navigation::{Course, View};

/// The most objects of a tour that are outlined at once.
const MAX_OUTLINES: usize = 2000;

#[derive(Default)]
pub struct Surroundings {
    pub marks: Vec<Mark>,
    pub overview: Option<Arc<Overview>>,
    pub toured: Vec<(Course, Rect)>,
}

/// All that goes into the surroundings.
#[derive(Clone)]
pub struct SurroundingsSource {
    pub view: View,
    pub version: Version,
    pub colony: Colony,
    pub tour: Option<Arc<[(Course, Rect)]>>,
    pub has_overview: bool,
}

impl SurroundingsSource {
    pub fn has_nothing_to_find(&self) -> bool {
        let is_all_in_view =
            self.colony.bounds().is_none_or(|bounds| self.view.area().encloses(bounds));
        is_all_in_view && !self.has_overview && self.tour.is_none()
    }

    pub fn surroundings(&self) -> Surroundings {
        let shown = self.view.area();
        let is_in_view = |(course, area): &(Course, Rect)| {
            course.carry(*area, self.version.generation).grown(1).intersection(shown).is_some()
        };
        let objects = self.tour.as_deref().unwrap_or_default().iter().copied();
        Surroundings {
            marks: marks::of(&self.colony, &self.view),
            overview: self.has_overview.then(|| Arc::new(Overview::new(&self.colony, &self.view))),
            toured: objects.filter(is_in_view).take(MAX_OUTLINES).collect(),
        }
    }
}

impl PartialEq for SurroundingsSource {
    /// It compares no cells and no objects.
    fn eq(&self, other: &Self) -> bool {
        self.view == other.view
            && self.version == other.version
            && self.has_overview == other.has_overview
            && self.tour.as_ref().map(Arc::as_ptr) == other.tour.as_ref().map(Arc::as_ptr)
    }
}
