//! Aids for building patterns: the selection's population, the lanes of spaceships, and a paste's
//! ports and forecast.

use std::sync::Arc;

use anyhow::Result;
use coordlife::analysis::Search;
use coordlife::circuit::{Part, Way};
use coordlife::{Pattern, Rect};

use super::forecast::{Forecast, Foresight, MAX_FORESEEN};
use super::lane::Lane;
use crate::explorer::shared::helper::{Assignment, assign};
use crate::explorer::shared::jobs::{Step, Worker};
use crate::explorer::tab::document::Version;
use crate::explorer::tab::editing::{Placement, part_of};

#[derive(Default)]
pub struct Insight {
    /// The population of the selection.
    pub selected: Option<u128>,
    pub lanes: Vec<Lane>,
    pub forecast: Option<Arc<Forecast>>,
    /// The paste that was last studied, and the part of a circuit that it is, if it is one.
    pub(super) part: Option<(Placement, Option<Arc<Part>>)>,
}

impl Insight {
    /// What `paste` does to a signal, in the paste's own coordinates.
    pub fn way_of<'a>(&'a self, paste: &'a Placement) -> Option<&'a Way> {
        if let Some(places) = &paste.suggestions {
            return places.current().way.as_ref();
        }
        let (_, part) = self.part.as_ref().filter(|(studied, _)| studied.is_same_piece(paste))?;
        part.as_ref()?.ways.first()
    }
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
    pub fn insight(
        &self,
        pattern: &Pattern,
        known_part: Option<(Placement, Option<Arc<Part>>)>,
        search: &Search,
        worker: &Worker,
    ) -> Result<Step<Insight>> {
        let progress = &|_| !worker.is_abandoned();
        let selected = self.selection.map(|area| pattern.colony.inside(area));
        let paste =
            self.paste.as_ref().filter(|paste| paste.unplaced().population() <= MAX_FORESEEN);
        let ships =
            selected.iter().cloned().chain(paste.and_then(|paste| paste.cells_for(pattern).ok()));
        let foresight = paste
            .filter(|_| self.foresight > 0)
            .and_then(|paste| Foresight::of(pattern, paste, self.foresight, search).ok()?);
        // Moving a paste does not change what it is.
        let part = paste.filter(|paste| paste.suggestions.is_none()).map(|paste| {
            let known = known_part.filter(|(studied, _)| studied.is_same_piece(paste));
            known.unwrap_or_else(|| {
                (paste.clone(), part_of(paste.alone(pattern), progress).unwrap_or(None))
            })
        });
        let insight = Insight {
            part,
            lanes: ships
                .filter_map(|cells| Lane::of(&pattern.part(cells).without_marks(), search).ok()?)
                .collect(),
            selected: selected.map(|cells| pattern.part(cells).population()),
            forecast: None,
        };
        let Some(mut foresight) = foresight else { return Ok(Step::Done(insight)) };
        let finish = move |forecast: Result<Forecast>| {
            Ok(Insight { forecast: forecast.ok().map(Arc::new), ..insight })
        };
        if foresight.is_quick() {
            return finish(foresight.work((), worker)).map(Step::Done);
        }
        assign(foresight, worker, finish)
    }
}
