//! Describes what to draw, in pixels of the view and without any toolkit.
//!
//! Anything whose cost grows with the colony is computed by a job. Until the job ends, the scene
//! shows the previous result.

mod ages;
mod cache;
mod edges;
mod forecast;
mod graph;
mod insight;
mod labels;
mod lane;
mod marks;
mod overview;
mod picture;
mod ports;
mod strip;
mod surroundings;
mod survey;

use std::sync::Arc;

use coordlife::{Cell, Script};

pub use self::cache::{Refresh, SceneCache};
pub use self::edges::Edge;
#[cfg(any(test, target_family = "wasm"))]
pub use self::forecast::Foresight;
pub use self::graph::Graph;
pub use self::insight::Insight;
pub use self::marks::Mark;
pub use self::overview::Overview;
pub use self::picture::Picture;
pub use self::ports::{Ghost, GhostKind};
pub use self::strip::Strip;
pub use self::surroundings::Surroundings;
use super::navigation::Region;
pub use super::study::Card;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Overview,
    Graph,
    /// What has been identified.
    Card,
    /// The states to draw with. It is shown whenever there is a choice.
    States,
}

/// Regions count from the view's top-left pixel, and may reach outside it.
pub struct Scene {
    pub picture: Arc<Picture>,
    /// It may ask for colours and a grid, in place of the user's.
    pub script: Arc<Script>,
    pub cursor: Cursor,
    pub selection: Option<Region>,
    /// The bounds of the paste, and whether it clears all within them.
    pub paste: Option<(Region, bool)>,
    pub lanes: Vec<Region>,
    pub ghosts: Vec<Ghost>,
    pub outlines: Vec<Region>,
    /// The board and its edges.
    pub board: Option<(Region, [Edge; 4])>,
    /// The lines of each label, and its middle.
    pub labels: Vec<(Cell, Vec<String>)>,
    pub marks: Vec<Mark>,
    pub overview: Option<Arc<Overview>>,
    pub graph: Option<Graph>,
    pub card: Option<Arc<Card>>,
    pub strip: Option<Strip>,
}

/// The six cells that keys toggle, or the next cell of a typed picture.
pub struct Cursor {
    pub region: Region,
    pub look: CursorLook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorLook {
    /// It flashes between these two.
    Lit,
    Dim,
    /// The user is typing cells, and is shown which key is which.
    Typing,
}
