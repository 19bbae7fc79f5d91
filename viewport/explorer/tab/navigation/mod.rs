//! Where the view is, and how it moves: by hand, by jumps, or by itself.

mod camera;
mod glide;
mod outlook;
mod places;
mod sheet;
mod tracking;
mod view;

use anyhow::{Context, Result};
use coordlife::analysis::main_bounds;
use coordlife::source::LinkView;
use coordlife::{Cell, Pattern, Rect, Script, Viewpoint};

pub use self::camera::{Camera, Room, Screen};
use self::glide::Glide;
pub use self::outlook::Outlook;
use self::places::Trail;
pub use self::places::{Place, Tour};
pub use self::sheet::{Region, Sheet};
use self::tracking::Lost;
pub use self::tracking::{Course, Tracking};
pub use self::view::{Direction, Pitch, Spot, View};
use crate::clock::Instant;
use crate::explorer::shared::jobs::{Job, JobKind};
use crate::explorer::shared::notices::Notices;
use crate::explorer::shared::touch::key_or;
use crate::text::{counted, grouped};

/// Fitting enlarges a small colony by up to so many steps of the zoom.
const FIT_ENLARGEMENT: i32 = 2;
/// Opening enlarges a colony by a step, unless it is shorter than this. A seed needs room to grow.
const MIN_ENLARGED: u64 = 16;

/// An object of fewer pixels across than this cannot be made out.
const MIN_SEEN: u64 = 16;

/// The commands that move the view.
#[derive(Clone, Debug)]
pub enum Look {
    Move(Direction, Reach),
    /// By so many columns and rows.
    Scroll(i64, i64),
    ZoomIn,
    ZoomOut,
    /// Out by so many steps, keeping what is at a spot there.
    ZoomAbout(Spot, i32),
    Screen(Screen),
    Fit,
    FitArea(Rect),
    KeepFitting,
    StopTracking,
    /// A step, and the generations between two of them.
    AutoPan(Option<(Cell, u64)>),
    Cell(Cell),
    Place(Place),
    /// A script's point of interest.
    Viewpoint(Viewpoint),
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Cell,
    Character,
    Screen,
}

impl Look {
    /// Whether it does the same whatever the cells are, and so need not wait for an edit.
    pub fn ignores_cells(&self) -> bool {
        !matches!(self, Self::Fit | Self::KeepFitting)
    }
}

pub struct Navigation {
    camera: Camera,
    glide: Option<Glide>,
    tracking: Option<Tracking>,
    /// Whether a colony that is followed has changed since its bulk was last looked for.
    has_bulk_moved: bool,
    trail: Trail,
    tour: Option<Tour>,
}

impl Navigation {
    pub fn new(screen: Screen, room: Room) -> Self {
        Self {
            camera: Camera::new(screen, room),
            glide: None,
            tracking: None,
            has_bulk_moved: false,
            trail: Trail::default(),
            tour: None,
        }
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn tracking(&self) -> Option<Tracking> {
        self.tracking
    }

    pub fn is_following(&self) -> bool {
        matches!(self.tracking, Some(Tracking::Object(..) | Tracking::Colony))
    }

    /// The tour, if its objects exist by `generation`.
    pub fn tour(&self, generation: u64) -> Option<&Tour> {
        self.tour.as_ref().filter(|tour| tour.generation <= generation)
    }

    pub fn set_room(&mut self, room: Room) {
        self.camera.set_room(room);
    }

    pub fn fill_room(&mut self) {
        self.camera.set_screen(Screen::Fill);
    }

    pub fn show_whole(&mut self, pattern: &Pattern) {
        let is_seed = pattern.colony.bounds().is_none_or(|area| area.longer_side() < MIN_ENLARGED);
        // A terminal's dots are large already.
        self.camera.show_whole(pattern, i32::from(self.camera.room().is_fine && !is_seed));
    }

    /// Shows a `pattern` that has just been opened: as its `script` asks, or else whole.
    pub fn show_scripted(&mut self, pattern: &Pattern, script: &Script) {
        self.show_whole(pattern);
        if script.autofit {
            self.camera.show_whole(pattern, FIT_ENLARGEMENT);
            self.tracking = Some(Tracking::Fit);
            return;
        }
        self.camera.show_viewpoint(&script.view);
        let course = |velocity| Course::steady(velocity, pattern.generation);
        self.tracking = script.track.map(course).map(Tracking::AutoPan);
    }

    pub fn reset_zoom(&mut self) {
        self.camera.reset_zoom();
    }

    pub fn set_skewed(&mut self, is_skewed: bool) {
        self.camera.is_skewed = is_skewed;
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn glide_on(&mut self, now: Instant) {
        self.camera.lag = self.glide.as_mut().map(|glide| glide.lag(now)).unwrap_or_default();
        if self.camera.lag == Cell::default() {
            self.glide = None;
        }
    }

    /// Moves just far enough that `cell` is well within the view.
    pub fn keep_in_view(&mut self, cell: Cell) {
        let view = self.camera.view().area();
        let nearest = view.grown(-((view.width().min(view.height()) / 8) as i64)).clamp(cell);
        self.glide_by(cell.x - nearest.x, cell.y - nearest.y);
    }

    fn glide_by(&mut self, dx: i64, dy: i64) {
        let before = self.camera;
        self.camera.move_by(dx, dy);
        if self.camera.can_glide() && self.camera != before {
            self.glide = Some(Glide::new(&before, &self.camera));
        }
    }

    pub fn execute(
        &mut self,
        command: Look,
        pattern: &Pattern,
        notices: &mut Notices,
    ) -> Result<()> {
        if !matches!(command, Look::Move(..) | Look::Scroll(..)) {
            self.glide = None;
        }
        match command {
            Look::Move(direction, reach) => self.step(direction, reach),
            Look::Scroll(columns, rows) => {
                self.camera.move_by_squares(columns, rows);
                self.yield_to_user();
            }
            Look::ZoomIn => self.zoom_by(-1),
            Look::ZoomOut => self.zoom_by(1),
            Look::ZoomAbout(spot, steps) => {
                self.camera.zoom_about(spot, steps);
                self.yield_to_user();
            }
            Look::Screen(screen) => {
                self.camera.set_screen(screen);
                if screen != Screen::Fill {
                    self.stop_fitting();
                }
            }
            Look::KeepFitting if self.tracking == Some(Tracking::Fit) => self.tracking = None,
            Look::Fit | Look::KeepFitting => {
                self.trail.leave(self.place());
                let is_once = matches!(command, Look::Fit);
                self.camera.show_whole(pattern, if is_once { FIT_ENLARGEMENT } else { 0 });
                self.tracking = if is_once { None } else { Some(Tracking::Fit) };
            }
            Look::FitArea(area) => {
                self.jump(self.place());
                self.camera.fill_with(area, FIT_ENLARGEMENT);
            }
            Look::StopTracking => self.tracking = None,
            Look::AutoPan(None) => {
                self.tracking = None;
                notices.say("Auto-pan is off");
            }
            Look::AutoPan(Some((step, period))) => {
                self.tracking =
                    Some(Tracking::AutoPan(Course { step, period, since: pattern.generation }));
                let every = counted(period, "generation");
                notices.say(format_args!(
                    "Panning one cell every {every}{}",
                    key_or(". Press P then 0 to stop", "")
                ));
            }
            Look::Cell(cursor) => self.jump(Place { cursor, ..self.place() }),
            Look::Place(place) => self.jump(place),
            Look::Viewpoint(view) => {
                self.jump(self.place());
                self.camera.show_viewpoint(&view);
                if !view.text.is_empty() {
                    notices.say(view.text);
                }
            }
            Look::Back => {
                let place =
                    self.trail.take_last().context("there is no earlier place to go back to")?;
                self.go_to(place);
            }
        }
        Ok(())
    }

    fn step(&mut self, direction: Direction, reach: Reach) {
        let (dx, dy) = direction.step();
        let stride = self.camera.stride();
        let shown = self.camera.view().area();
        let (across, down) = match reach {
            Reach::Cell => (1, 1),
            Reach::Character => (stride.saturating_mul(2), stride.saturating_mul(3)),
            Reach::Screen => {
                (shown.width().min(1 << 62) as i64, shown.height().min(1 << 62) as i64)
            }
        };
        self.glide_by(dx * across, dy * down);
        self.yield_to_user();
    }

    fn zoom_by(&mut self, steps: i32) {
        self.camera.zoom_by(steps);
        self.stop_fitting();
    }

    fn stop_fitting(&mut self) {
        if self.tracking == Some(Tracking::Fit) {
            self.tracking = None;
        }
    }

    /// The user has moved the view, so stop any tracking that would pull it back.
    fn yield_to_user(&mut self) {
        if let Some(Tracking::Colony | Tracking::Fit) = self.tracking {
            self.tracking = None;
        }
    }

    fn place(&self) -> Place {
        Place { cursor: self.camera.cursor(), zoom: self.camera.zoom() }
    }

    pub fn go_to(&mut self, place: Place) {
        self.camera.move_to(place.cursor);
        self.camera.set_zoom(place.zoom);
        self.tracking = None;
    }

    pub fn show_link(&mut self, view: LinkView) {
        self.camera.show_link(view);
        self.tracking = None;
    }

    pub fn resume(&mut self, outlook: &Outlook) {
        self.camera.set_screen(outlook.screen);
        self.go_to(outlook.place());
    }

    /// Shows the whole of `pattern` if it is out of sight or too small to see, unless the view is
    /// moving with an object.
    pub fn reveal(&mut self, pattern: &Pattern) {
        let Some(bounds) = pattern.colony.bounds() else { return };
        let is_lost = self.camera.view().area().intersection(bounds).is_none();
        let is_carried = matches!(self.tracking, Some(Tracking::Object(..) | Tracking::AutoPan(_)));
        if !is_carried && (is_lost || self.is_too_small(bounds)) {
            self.trail.leave(self.place());
            self.show_whole(pattern);
        }
    }

    /// Zooms out until all of `area` is in view, unless it is already.
    pub fn make_room_for(&mut self, area: Rect) {
        if !self.camera.view().shows(area) {
            self.camera.fit_from(self.camera.zoom(), area);
        }
    }

    /// Keeps the same cells in view when the cell `centre` becomes 0,0.
    pub fn recentre(&mut self, centre: Cell) {
        self.camera.move_by(-centre.x, -centre.y);
    }

    fn is_too_small(&self, area: Rect) -> bool {
        let view = self.camera.view();
        let pixels = (area.longer_side() >> view.scale).saturating_mul(view.pitch.span(1) as u64);
        self.camera.stride() > 1 && pixels < MIN_SEEN
    }

    fn jump(&mut self, place: Place) {
        self.trail.leave(self.place());
        self.go_to(place);
    }

    /// Jumps to `area`, and zooms in if the area would be too small to see.
    pub fn jump_to(&mut self, area: Rect) {
        self.jump(Place { cursor: area.centre().offset(0, 1), ..self.place() });
        if self.is_too_small(area) {
            self.camera.fit(area);
        }
    }

    /// Goes to where the tour's current object is at `generation`.
    pub fn visit(&mut self, tour: Tour, generation: u64, notices: &mut Notices) {
        let (course, area) = tour.objects[tour.current];
        self.jump_to(course.carry(area, generation));
        let number = tour.current + 1;
        let count = grouped(tour.objects.len() as u64);
        notices.say(format_args!(
            "{} {number} of {count}. {}",
            tour.name,
            key_or(
                "Tab goes to the next, Esc ends the tour",
                "Next object, in the Find menu, goes on"
            )
        ));
        self.tour = Some(tour);
    }

    /// Takes `tour`, and stays where it is.
    pub fn offer_tour(&mut self, tour: Tour) {
        self.tour = Some(tour);
    }

    pub fn end_tour(&mut self) {
        self.tour = None;
    }

    /// Starts to follow something that is now in `area`.
    pub fn follow(&mut self, tracking: Tracking, area: Rect) {
        self.trail.leave(self.place());
        self.camera.centre_on(area.centre());
        self.tracking = Some(tracking);
    }

    pub fn stop_tracking(&mut self) {
        self.tracking = None;
    }

    /// Moves a tracking view to keep up with the generations that have passed after `since`.
    pub fn track(&mut self, pattern: &Pattern, since: u64, notices: &mut Notices) {
        let Some(tracking) = self.tracking else { return };
        self.has_bulk_moved = tracking == Tracking::Colony;
        if let Err(Lost) = tracking.steer(&mut self.camera, pattern, since) {
            self.tracking = None;
            notices.say("Stopped following: the object has gone");
        }
    }

    /// The search for the bulk of a colony that is being followed, if one is due.
    pub fn bulk_job(&mut self, pattern: &Pattern) -> Option<Job<Option<Rect>>> {
        if !self.has_bulk_moved {
            return None;
        }
        self.has_bulk_moved = false;
        let colony = pattern.live_cells();
        Some(Job::new(JobKind::Bulk, "Following", move |_| Ok(main_bounds(&colony))))
    }

    pub fn approach_bulk(&mut self, bulk: Rect) {
        if self.tracking == Some(Tracking::Colony) {
            tracking::ease(&mut self.camera, bulk.centre());
        }
    }
}
