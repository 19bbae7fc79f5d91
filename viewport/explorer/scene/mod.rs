//! What there is to draw, in squares of the view and free of any toolkit.
//!
//! Whatever takes longer for a larger colony is worked out by a job. Until that is done, the scene
//! shows the last that there was.

mod edges;
mod graph;
mod picture;
mod surroundings;

use std::sync::Arc;

use coordlife::Rect;

pub use self::edges::Edge;
use self::graph::Axis;
pub use self::graph::Graph;
pub use self::picture::Picture;
use self::picture::PictureSource;
use self::surroundings::SurroundingsSource;
pub use self::surroundings::{Mark, Overview, Surroundings};
use super::document::Document;
use super::editing::Editing;
use super::jobs::{Job, JobKind};
use super::navigation::{Camera, Navigation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Overview,
    Graph,
}

/// Rectangles are in columns and rows of the picture's view, and may reach outside it.
pub struct Scene {
    pub picture: Arc<Picture>,
    /// There is none while it is dark.
    pub cursor: Option<Rect>,
    pub selection: Option<Rect>,
    pub outlines: Vec<Rect>,
    /// The board and its edges.
    pub board: Option<(Rect, [Edge; 4])>,
    pub marks: Vec<Mark>,
    pub overview: Option<Arc<Overview>>,
    pub graph: Option<Graph>,
}

/// What a scene is made from, and which panels it has.
#[derive(Default)]
pub struct SceneCache {
    shows_overview: bool,
    graph: Option<Axis>,
    picture: Option<Arc<Picture>>,
    surroundings: Surroundings,
    /// What those two have been made from, or are being made from.
    picture_source: Option<PictureSource>,
    surroundings_source: Option<SurroundingsSource>,
}

/// How a picture is brought up to date.
pub enum Refresh {
    Unchanged,
    Done,
    Slow(Job<Picture>),
}

impl SceneCache {
    pub fn shows(&self, panel: Panel) -> bool {
        match panel {
            Panel::Overview => self.shows_overview,
            Panel::Graph => self.graph.is_some(),
        }
    }

    pub fn cycle(&mut self, panel: Panel) {
        match (panel, self.graph) {
            (Panel::Overview, _) => self.shows_overview = !self.shows_overview,
            (Panel::Graph, None) => self.graph = Some(Axis::Linear),
            (Panel::Graph, Some(Axis::Linear)) => self.graph = Some(Axis::Logarithmic),
            (Panel::Graph, Some(Axis::Logarithmic)) => self.graph = None,
        }
    }

    /// Another document has come.
    pub fn start_over(&mut self) {
        *self = Self { shows_overview: self.shows_overview, graph: self.graph, ..Self::default() };
    }

    /// It starts no slow picture while another `is_under_way`, so that each of them gets shown.
    pub fn refresh_picture(
        &mut self,
        document: &Document,
        camera: Camera,
        editing: &Editing,
        is_under_way: bool,
    ) -> Refresh {
        let source = PictureSource {
            camera,
            version: document.state().version(),
            colony: document.colony().clone(),
            fossils: document.traces.fossil_cells().cloned(),
            floating: editing.floating().cloned(),
        };
        if self.picture_source.as_ref() == Some(&source) || (is_under_way && !source.is_quick()) {
            return Refresh::Unchanged;
        }
        self.picture_source = Some(source.clone());
        if source.is_quick() {
            self.set_picture(source.picture());
            return Refresh::Done;
        }
        Refresh::Slow(Job::new(JobKind::Picture, "Drawing", move |_| Ok(source.picture())))
    }

    pub fn set_picture(&mut self, picture: Picture) {
        self.picture = Some(Arc::new(picture));
    }

    /// The job that brings the surroundings up to date, if they need one.
    pub fn refresh_surroundings(
        &mut self,
        document: &Document,
        navigation: &Navigation,
    ) -> Option<Job<Surroundings>> {
        let source = SurroundingsSource {
            view: navigation.camera().view(),
            version: document.state().version(),
            colony: document.colony().clone(),
            tour: navigation.tour(document.generation()).map(|tour| tour.objects.clone()),
            has_overview: self.shows_overview,
        };
        if self.surroundings_source.as_ref() == Some(&source) {
            return None;
        }
        self.surroundings_source = Some(source.clone());
        if source.has_nothing_to_find() {
            self.surroundings = Surroundings::default();
            return None;
        }
        Some(Job::new(JobKind::Surroundings, "Drawing", move |_| Ok(source.surroundings())))
    }

    pub fn set_surroundings(&mut self, surroundings: Surroundings) {
        self.surroundings = surroundings;
    }

    pub fn scene(
        &self,
        document: &Document,
        camera: &Camera,
        editing: &Editing,
        is_cursor_lit: bool,
    ) -> Scene {
        let picture = self.picture.clone().unwrap_or_else(|| Arc::new(Picture::blank(*camera)));
        let view = picture.camera.view();
        let outlines =
            self.surroundings.toured.iter().map(|(course, area)| {
                view.locate(course.carry(*area, document.generation()).grown(1))
            });
        Scene {
            cursor: is_cursor_lit.then(|| cursor(view.locate(picture.camera.cursor_area()))),
            selection: editing.selected(&picture.camera).map(|area| view.locate(area)),
            outlines: outlines.collect(),
            board: document
                .pattern()
                .board
                .map(|board| (view.locate(board.area()), edges::of(&board))),
            marks: self.surroundings.marks.clone(),
            overview: if self.shows_overview { self.surroundings.overview.clone() } else { None },
            graph: self.graph.map(|axis| Graph::new(document.traces.populations().samples(), axis)),
            picture,
        }
    }
}

/// Zoomed out, the cursor keeps its size of 2×3 squares.
fn cursor(cells: Rect) -> Rect {
    Rect { top: cells.bottom - 2, right: cells.left + 1, ..cells }
}
