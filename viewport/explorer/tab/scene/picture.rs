//! The cells in view, as squares.

use std::sync::Arc;

use coordlife::{Automaton, Cell, Colony, Raster};

use super::ages::Ages;
use super::forecast::Forecast;
use crate::explorer::shared::palette::{Palette, Rgb};
use crate::explorer::shared::thumbnail::state_at;
use crate::explorer::tab::document::Version;
use crate::explorer::tab::editing::Placement;
use crate::explorer::tab::navigation::{Camera, View};

/// A picture takes a few milliseconds at most if its colonies take no more than this many bytes, or
/// its view has no more than this many cells.
const SMALL_COLONY: usize = 8 << 20;
const SMALL_VIEW: u128 = 1 << 22;

/// Each raster has the squares of the camera's sheet.
pub struct Picture {
    pub camera: Camera,
    /// It has states if `rule` has more than two.
    pub cells: Raster,
    pub rule: Automaton,
    /// There are none unless the theme shows them, and the rule has two states.
    pub ages: Option<Ages>,
    pub fossils: Option<Raster>,
    /// A paste or a typed picture that has not landed.
    pub floating: Option<Raster>,
    /// The rule that its states are those of.
    pub floating_rule: Automaton,
    /// What that and its surroundings will become.
    pub forecast: Option<Raster>,
    /// Its cells that the forecast loses.
    pub doomed: Option<Raster>,
}

/// All that goes into a picture.
#[derive(Clone)]
pub struct PictureSource {
    pub camera: Camera,
    pub version: Version,
    pub colony: Colony,
    pub rule: Automaton,
    pub has_ages: bool,
    pub fossils: Option<Colony>,
    pub floating: Option<Placement>,
    pub forecast: Option<Arc<Forecast>>,
}

impl PictureSource {
    pub fn is_quick(&self) -> bool {
        let others = self.fossils.iter().chain(self.floating.as_ref().map(Placement::unplaced));
        let bytes = self.colony.memory() + others.map(Colony::memory).sum::<usize>();
        bytes <= SMALL_COLONY || self.camera.view().area().area() <= SMALL_VIEW
    }

    /// Ages are counted from the `earlier` picture.
    pub fn picture(&self, earlier: Option<&Picture>) -> Picture {
        let view = self.camera.sheet().squares;
        let View { first, scale, columns, rows, .. } = view;
        let cells = Raster::of(&self.colony, &self.rule, first, scale, columns, rows);
        let earlier = earlier.and_then(|picture| Some((&picture.cells, picture.ages.as_ref()?)));
        let paste = self.floating.as_ref();
        let floating_rule = paste.map(|paste| paste.rule(&self.rule)).unwrap_or_default();
        Picture {
            camera: self.camera,
            ages: self.has_ages.then(|| Ages::new(view, self.version.generation, &cells, earlier)),
            cells,
            rule: self.rule.clone(),
            fossils: self.fossils.as_ref().map(|fossils| view.raster(fossils)),
            floating: paste.map(|paste| paste.raster(&view, &floating_rule)),
            floating_rule,
            doomed: self.forecast.as_ref().map(|forecast| view.raster(&forecast.doomed)),
            forecast: self.forecast.as_ref().map(|forecast| view.raster(&forecast.cells)),
        }
    }
}

impl PartialEq for PictureSource {
    /// It compares no cells.
    fn eq(&self, other: &Self) -> bool {
        let fossils = |source: &Self| source.fossils.as_ref().map(Colony::population);
        self.camera == other.camera
            && self.version == other.version
            && self.has_ages == other.has_ages
            && self.floating == other.floating
            && self.forecast.as_ref().map(Arc::as_ptr) == other.forecast.as_ref().map(Arc::as_ptr)
            && fossils(self) == fossils(other)
    }
}

impl Picture {
    /// The colour of the paste's square `at`, given the colours of the paste's `states`.
    pub fn floating_colour(&self, at: Cell, palette: &Palette, states: &[Rgb]) -> Option<Rgb> {
        let has_life = |raster: &Raster| raster.row(at.y as usize)[at.x as usize] > 0;
        let floating = self.floating.as_ref().filter(|floating| has_life(floating))?;
        Some(if has_life(&self.cells) {
            palette.problem
        } else if self.doomed.as_ref().is_some_and(has_life) {
            palette.doomed()
        } else {
            palette.floating(states, state_at(floating, at))
        })
    }

    pub fn blank(camera: Camera) -> Self {
        let cells = camera.sheet().squares.raster(&Colony::default());
        Self {
            camera,
            cells,
            rule: Automaton::default(),
            ages: None,
            fossils: None,
            floating: None,
            floating_rule: Automaton::default(),
            doomed: None,
            forecast: None,
        }
    }
}
