//! What there is to draw, in squares of the view and free of any toolkit.

mod edges;
mod graph;
mod surroundings;

use coordlife::{Raster, Rect};
pub use edges::Edge;
pub use graph::{Axis, Graph};
pub use surroundings::{Mark, Overview};

use super::Explorer;

/// The most objects of a tour that are outlined at once.
const MOST_OUTLINES: usize = 2000;

/// Rectangles are in columns and rows of the view, and may reach outside it.
pub struct Scene {
    pub cells: Raster,
    pub fossils: Option<Raster>,
    /// A paste that has not landed, and its bounds.
    pub floating: Option<(Rect, Raster)>,
    pub cursor: Rect,
    pub cursor_is_lit: bool,
    pub selection: Option<Rect>,
    pub outlines: Vec<Rect>,
    /// The board and its edges.
    pub board: Option<(Rect, [Edge; 4])>,
    pub marks: Vec<Mark>,
    pub overview: Option<Overview>,
    pub graph: Option<Graph>,
}

impl Explorer {
    pub fn scene(&self) -> Scene {
        let (view, pattern) = (self.camera.view(), self.timeline.pattern());
        let objects = self
            .tour
            .iter()
            .filter(|tour| tour.generation <= pattern.generation)
            .flat_map(|tour| &tour.objects);
        let areas = objects.map(|(course, area)| course.carry(*area, pattern.generation).grown(1));
        let visible = areas.filter(|area| area.intersection(view.area()).is_some());
        Scene {
            cells: view.raster(&pattern.colony),
            fossils: self.timeline.fossils().map(|fossils| view.raster(fossils)),
            floating: self
                .floating
                .as_ref()
                .and_then(|paste| paste.preview(self.camera.centre(), &view)),
            cursor: cursor(view.locate(self.camera.cursor_area())),
            cursor_is_lit: self.cursor_is_lit(),
            selection: self.selected().map(|area| view.locate(area)),
            outlines: visible.take(MOST_OUTLINES).map(|area| view.locate(area)).collect(),
            board: pattern.board.map(|board| (view.locate(board.area()), edges::of(&board))),
            marks: surroundings::marks(&pattern.colony, &view),
            overview: self.shows_overview.then(|| Overview::new(&pattern.colony, &view)),
            graph: self.graph.map(|axis| Graph::new(self.timeline.populations().samples(), axis)),
        }
    }
}

/// Zoomed out, the cursor keeps its size of 2×3 squares.
fn cursor(cells: Rect) -> Rect {
    Rect { top: cells.bottom - 2, right: cells.left + 1, ..cells }
}
