//! Aids for building patterns: the selection's population, the lanes of spaceships, and a forecast
//! of what a paste will do.

use std::sync::Arc;

use coordlife::analysis::Search;
use coordlife::{Pattern, Progress, Rect};

use super::forecast::{Forecast, MAX_FORESEEN};
use super::lane::Lane;
use crate::explorer::tab::document::Version;
use crate::explorer::tab::editing::Placement;

#[derive(Default)]
pub struct Insight {
    /// The population of the selection.
    pub selected: Option<u128>,
    pub lanes: Vec<Lane>,
    pub forecast: Option<Arc<Forecast>>,
}

/// All that goes into an insight.
#[derive(Clone, PartialEq)]
pub struct InsightSource {
    pub version: Version,
    pub selection: Option<Rect>,
    pub paste: Option<Placement>,
    /// The generations ahead that the paste is foreseen.
    pub foresight: u64,
}

impl InsightSource {
    /// What cannot be worked out, for its size or its place, is left out.
    pub fn insight(&self, pattern: &Pattern, search: &Search, progress: &dyn Progress) -> Insight {
        let selected = self.selection.map(|area| pattern.colony.inside(area));
        let paste =
            self.paste.as_ref().filter(|paste| paste.unplaced().population() <= MAX_FORESEEN);
        let ships =
            selected.iter().cloned().chain(paste.and_then(|paste| paste.cells_for(pattern).ok()));
        let forecast = paste.filter(|_| self.foresight > 0).and_then(|paste| {
            Forecast::of(pattern, paste, self.foresight, search, progress).ok()?
        });
        Insight {
            lanes: ships
                .filter_map(|cells| Lane::of(&pattern.part(cells).without_marks(), search).ok()?)
                .collect(),
            selected: selected.map(|cells| pattern.part(cells).population()),
            forecast: forecast.map(Arc::new),
        }
    }
}
