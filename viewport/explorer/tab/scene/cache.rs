//! Keeps the slow parts of a scene, and recomputes each one when its inputs change.

use std::sync::Arc;

use coordlife::analysis::Search;
use coordlife::{Pattern, Rect};

use super::graph::Axis;
use super::insight::InsightSource;
use super::labels::{self, Label};
use super::picture::PictureSource;
use super::surroundings::SurroundingsSource;
use super::{
    Card, Cursor, CursorLook, Graph, Insight, Overview, Panel, Picture, Scene, Strip, Surroundings,
    edges, ports,
};
use crate::explorer::shared::jobs::{Job, JobKind};
use crate::explorer::tab::document::Document;
use crate::explorer::tab::editing::{Editing, PasteMode};
use crate::explorer::tab::navigation::{Camera, Navigation, Region, Sheet};

/// A label is shown until its cells are this many times smaller than it asks for.
const LABEL_REACH: f64 = 4.0;

/// The cached parts of the scene, and which panels are shown.
#[derive(Default)]
pub struct SceneCache {
    shows_overview: bool,
    shows_graph: bool,
    axis: Axis,
    card: Option<Arc<Card>>,
    labels: Vec<Label>,
    picture: Option<Arc<Picture>>,
    surroundings: Surroundings,
    insight: Insight,
    /// The inputs of the three parts above, or of the jobs that are computing them.
    picture_source: Option<PictureSource>,
    surroundings_source: Option<SurroundingsSource>,
    insight_source: Option<InsightSource>,
}

/// How a part of the scene is brought up to date.
pub enum Refresh<T> {
    Unchanged,
    /// It needed no job, so any that is under way is out of date.
    Done,
    Slow(Job<T>),
}

impl SceneCache {
    pub fn shows(&self, panel: Panel) -> bool {
        match panel {
            Panel::Overview => self.shows_overview,
            Panel::Graph => self.shows_graph,
            Panel::Card => self.card.is_some(),
            Panel::States => false,
        }
    }

    pub fn toggle(&mut self, panel: Panel) {
        match panel {
            Panel::Overview => self.shows_overview = !self.shows_overview,
            Panel::Graph => self.shows_graph = !self.shows_graph,
            Panel::Card => self.card = None,
            Panel::States => {}
        }
    }

    /// Shows `panel` and no other, or hides it.
    pub fn toggle_alone(&mut self, panel: Panel) {
        let was_shown = self.shows(panel) && self.card.is_none();
        (self.shows_overview, self.shows_graph, self.card) = (false, false, None);
        if !was_shown {
            self.toggle(panel);
        }
    }

    pub fn is_graph_logarithmic(&self) -> bool {
        self.axis == Axis::Logarithmic
    }

    /// It shows the graph too.
    pub fn toggle_graph_scale(&mut self) {
        self.axis = if self.is_graph_logarithmic() { Axis::Linear } else { Axis::Logarithmic };
        self.shows_graph = true;
    }

    /// Resets the cache for a new document.
    pub fn start_over(&mut self) {
        let Self { shows_overview, shows_graph, axis, .. } = *self;
        *self = Self { shows_overview, shows_graph, axis, ..Self::default() };
    }

    /// Drops what is only kept for drawing, as a hidden tab does.
    pub fn forget_pictures(&mut self) {
        (self.picture, self.picture_source) = (None, None);
        (self.surroundings_source, self.insight_source) = (None, None);
    }

    /// No slow picture is started while another `is_under_way`, so every picture gets shown.
    pub fn refresh_picture(
        &mut self,
        document: &Document,
        camera: Camera,
        editing: &Editing,
        has_ages: bool,
        is_under_way: bool,
    ) -> Refresh<Picture> {
        let source = PictureSource {
            camera,
            version: document.state().version(),
            colony: document.colony().clone(),
            rule: document.pattern().rule.clone(),
            has_ages: has_ages && document.pattern().rule.states() == 2,
            fossils: document.traces.fossil_cells().cloned(),
            floating: editing.placement(&camera),
            forecast: self.insight.forecast.clone(),
        };
        if self.picture_source.as_ref() == Some(&source) || (is_under_way && !source.is_quick()) {
            return Refresh::Unchanged;
        }
        self.picture_source = Some(source.clone());
        let earlier = self.picture.clone();
        if source.is_quick() {
            self.set_picture(source.picture(earlier.as_deref()));
            return Refresh::Done;
        }
        Refresh::Slow(Job::new(JobKind::Picture, "Drawing", move |_| {
            Ok(source.picture(earlier.as_deref()))
        }))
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
            colony: document.pattern().live_cells(),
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

    /// It starts no job while another `is_under_way`.
    pub fn refresh_insight(
        &mut self,
        document: &Document,
        camera: &Camera,
        editing: &Editing,
        search: Search,
        is_under_way: bool,
    ) -> Refresh<Insight> {
        let source = InsightSource {
            version: document.state().version(),
            selection: editing.selected(camera),
            paste: editing.placement(camera).filter(|_| editing.sketch().is_none()),
            foresight: editing.foresight(),
        };
        if source.paste.is_none() {
            self.insight.forecast = None;
        }
        if source.selection.is_none() && source.paste.is_none() {
            self.insight = Insight::default();
            self.insight_source = None;
            return Refresh::Done;
        }
        if is_under_way || self.insight_source.as_ref() == Some(&source) {
            return Refresh::Unchanged;
        }
        self.insight_source = Some(source.clone());
        let Pattern { colony, board, .. } = document.pattern();
        let pattern = Pattern { board: *board, ..document.pattern().part(colony.clone()) };
        let known_part = self.insight.part.clone();
        Refresh::Slow(Job::in_steps(JobKind::Insight, "Drawing", move |worker| {
            source.insight(&pattern, known_part, &search, worker)
        }))
    }

    pub fn set_insight(&mut self, insight: Insight) {
        self.insight = insight;
    }

    pub fn insight(&self) -> &Insight {
        &self.insight
    }

    pub fn card(&self) -> Option<&Card> {
        self.card.as_deref()
    }

    /// Shows a card, or hides it. Says whether there was one before.
    pub fn set_card(&mut self, card: Option<Card>) -> bool {
        std::mem::replace(&mut self.card, card.map(Arc::new)).is_some()
    }

    /// Finds the labels of a pattern that has just been opened or described.
    pub fn read_labels(&mut self, pattern: &Pattern) {
        self.labels = labels::of(pattern);
    }

    pub fn overview(&self) -> Option<&Arc<Overview>> {
        self.surroundings.overview.as_ref().filter(|_| self.shows_overview)
    }

    pub fn graph(&self, document: &Document) -> Option<Graph> {
        let samples = document.traces.populations().samples();
        self.shows_graph.then(|| Graph::new(samples, document.state(), self.axis))
    }

    pub fn scene(
        &self,
        document: &Document,
        camera: &Camera,
        editing: &Editing,
        look: CursorLook,
    ) -> Scene {
        let picture = self.picture.clone().unwrap_or_else(|| Arc::new(Picture::blank(*camera)));
        let camera = picture.camera;
        let sheet = camera.sheet();
        let toured = self.surroundings.toured.iter();
        let paste = editing.placement(&camera).filter(|_| editing.sketch().is_none());
        let cell_size = sheet.squares.pitch.pixels() / f64::from(sheet.squares.scale).exp2();
        let is_legible =
            |label: &&Label| cell_size * LABEL_REACH >= label.zoom.min(camera.dot() as f64);
        let way = paste.as_ref().and_then(|paste| Some((self.insight.way_of(paste)?, paste.shift)));
        let (ghosts, port_labels): (Vec<_>, Vec<_>) =
            way.into_iter().flat_map(|(way, shift)| ports::of(way, shift, &sheet)).unzip();
        Scene {
            ghosts,
            script: document.script().clone(),
            cursor: match editing.sketch() {
                Some(sketch) => Cursor {
                    region: sheet.region(Rect::of_cell(sketch.caret())),
                    look: CursorLook::Lit,
                },
                None => Cursor { region: cursor(&camera), look },
            },
            selection: editing.selected(&camera).map(|area| sheet.region(area)),
            paste: paste.and_then(|paste| {
                Some((sheet.region(paste.bounds()?), paste.mode == PasteMode::Replace))
            }),
            lanes: self.insight.lanes.iter().map(|lane| lane.region(&sheet)).collect(),
            outlines: toured
                .map(|(course, area)| {
                    sheet.region(course.carry(*area, document.generation()).grown(1))
                })
                .collect(),
            board: document
                .pattern()
                .board
                .map(|board| (sheet.region(board.area()), edges::of(&board))),
            labels: self
                .labels
                .iter()
                .filter(is_legible)
                .map(|label| (sheet.cell(label.cell).centre(), label.lines.clone()))
                .chain(port_labels)
                .collect(),
            marks: self.surroundings.marks.clone(),
            overview: self.overview().cloned(),
            graph: self.graph(document),
            card: self.card.clone(),
            strip: Strip::of(document.pattern(), editing, camera.room()),
            picture,
        }
    }
}

/// The cursor stays still while the cells glide. When zoomed out, it is still 2×3 squares.
fn cursor(camera: &Camera) -> Region {
    let view = camera.view();
    let squares = view.locate(camera.cursor_area());
    let corners = [(squares.left, squares.bottom - 2), (squares.left + 1, squares.bottom)];
    let [first, last] = corners.map(|square| view.cells_of(square));
    Sheet::new(view, Default::default()).region(first.union(last))
}
