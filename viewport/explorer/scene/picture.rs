//! The cells in view, as squares.

use coordlife::{Colony, Raster, Rect};

use crate::explorer::document::Version;
use crate::explorer::editing::Floating;
use crate::explorer::navigation::Camera;

/// A picture takes a few milliseconds at most if its colonies take no more than this many bytes, or
/// its view has no more than this many cells.
const SMALL_COLONY: usize = 8 << 20;
const SMALL_VIEW: u128 = 1 << 22;

pub struct Picture {
    pub camera: Camera,
    pub cells: Raster,
    pub fossils: Option<Raster>,
    /// A paste that has not landed, and the squares of its bounds.
    pub floating: Option<(Rect, Raster)>,
}

/// All that goes into a picture.
#[derive(Clone)]
pub struct PictureSource {
    pub camera: Camera,
    pub version: Version,
    pub colony: Colony,
    pub fossils: Option<Colony>,
    pub floating: Option<Floating>,
}

impl PictureSource {
    pub fn is_quick(&self) -> bool {
        let others = self.fossils.iter().chain(self.floating.as_ref().map(Floating::cells));
        let bytes = self.colony.memory() + others.map(Colony::memory).sum::<usize>();
        bytes <= SMALL_COLONY || self.camera.view().area().area() <= SMALL_VIEW
    }

    pub fn picture(&self) -> Picture {
        let view = self.camera.view();
        Picture {
            camera: self.camera,
            cells: view.raster(&self.colony),
            fossils: self.fossils.as_ref().map(|fossils| view.raster(fossils)),
            floating: self.floating.as_ref().and_then(|paste| paste.preview(&self.camera)),
        }
    }
}

impl PartialEq for PictureSource {
    /// It compares no cells.
    fn eq(&self, other: &Self) -> bool {
        let fossils = |source: &Self| source.fossils.as_ref().map(Colony::population);
        self.camera == other.camera
            && self.version == other.version
            && self.floating == other.floating
            && fossils(self) == fossils(other)
    }
}

impl Picture {
    pub fn blank(camera: Camera) -> Self {
        let cells = camera.view().raster(&Colony::default());
        Self { camera, cells, fossils: None, floating: None }
    }
}
