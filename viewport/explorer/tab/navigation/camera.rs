//! Which part of the plane is on screen.
//!
//! The frame is a grid of *dots*: 96×48 by default, as on the Nascom computer. At first each dot
//! shows one cell. Zooming out keeps the frame and shrinks the cells, until a cell is one pixel.
//! After that, a pixel shows a *square* of 2×2 or more cells. In a terminal, a dot is one pixel.
//!
//! A frame that fills the room has dots of the same size as the 96×48 frame, and more of them.

use coordlife::source::LinkView;
use coordlife::{Cell, Pattern, Raster, Rect, Viewpoint};
use serde::{Deserialize, Serialize};

use super::sheet::Sheet;
use super::view::{Pitch, Spot, View};

/// At the closest zoom, a cell is 64 dots across.
const MIN_ZOOM: i32 = -6;
/// A cell of less than this many pixels is merged with its neighbours.
const MIN_CELL_PIXELS: f64 = 0.75;
/// Whole numbers of pixels below this are too far apart for a close fit. Fitting then tries this
/// many sizes for each halving.
const MIN_WHOLE_PIXELS: f64 = 4.0;
const FITS_A_HALVING: u32 = 8;
/// A fitted square that is within this part of a whole number of pixels is rounded, and so is crisp.
const ROUNDING: f64 = 0.04;
/// When fitting enlarges a pattern, it leaves a margin of this many cells.
const FIT_MARGIN: i64 = 2;
/// A script's zoom is for a view that is this many pixels high, as the window is at first.
const SCRIPTED_PIXELS: f64 = 576.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    #[serde(rename = "96x48")]
    Nascom,
    #[serde(rename = "384x240")]
    High,
    #[serde(rename = "fill")]
    Fill,
}

/// The pixels that a front end has for the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub width: usize,
    pub height: usize,
    /// Whether the pixels are small enough for a dot to take several, as in a window.
    pub is_fine: bool,
    /// A small screen is filled from the start, with dots of at least so many pixels.
    pub small_dot: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The cursor's bottom-left cell.
    cursor: Cell,
    /// A dot is two to this power cells across. Only fitting makes it a fraction.
    zoom: f64,
    screen: Screen,
    room: Room,
    /// Whether each row lies half a cell to the left of the one above, as a hexagonal rule's do.
    pub is_skewed: bool,
    /// The pixels by which the picture still trails the cursor.
    pub lag: Cell,
}

impl Camera {
    pub fn new(screen: Screen, room: Room) -> Self {
        let origin = Cell::default();
        let screen = if room.small_dot.is_some() { Screen::Fill } else { screen };
        Self { cursor: origin, zoom: 0.0, screen, room, is_skewed: false, lag: origin }
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    /// The cursor's 2×3 cells.
    pub fn cursor_area(&self) -> Rect {
        Rect::spanning(self.cursor, self.cursor.offset(1, -2))
    }

    /// The cell that things are centred on.
    pub fn centre(&self) -> Cell {
        self.cursor.offset(0, -1)
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The whole cells that a dot is across, and at least one.
    pub fn stride(&self) -> i64 {
        1 << (self.zoom.round() as i32).clamp(0, Raster::MAX_SCALE as i32)
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn room(&self) -> Room {
        self.room
    }

    pub fn can_glide(&self) -> bool {
        self.room.is_fine && self.square().1.is_whole()
    }

    /// The dots across and down a frame that does not fill the room.
    fn fixed_dots(&self) -> (usize, usize) {
        let (width, height) = if self.screen == Screen::High { (384, 240) } else { (96, 48) };
        (width.min(self.room.width).max(1), height.min(self.room.height).max(1))
    }

    /// The dots along the frame's shorter side.
    fn shorter_side(&self) -> usize {
        let (width, height) = self.frame();
        (width.min(height) / self.dot()).max(1)
    }

    /// The pixels across a dot.
    pub fn dot(&self) -> usize {
        let (width, height) = self.fixed_dots();
        let least = self.room.small_dot.filter(|_| self.screen == Screen::Fill).unwrap_or(1);
        if self.room.is_fine {
            (self.room.width / width).min(self.room.height / height).max(least)
        } else {
            1
        }
    }

    /// The pixels across and down the frame.
    pub fn frame(&self) -> (usize, usize) {
        if self.screen == Screen::Fill {
            return (self.room.width.max(1), self.room.height.max(1));
        }
        let (width, height) = self.fixed_dots();
        (width * self.dot(), height * self.dot())
    }

    /// A square is two to this power cells across, and has this pitch.
    fn square(&self) -> (u32, Pitch) {
        let cell = self.dot() as f64 / self.zoom.exp2();
        let scale_for = |pixels: f64| ((pixels / cell).log2().ceil() as u32).min(Raster::MAX_SCALE);
        let is_close_fit = self.room.is_fine && self.zoom.fract() != 0.0 && cell < MIN_WHOLE_PIXELS;
        if !is_close_fit {
            return (scale_for(MIN_CELL_PIXELS), Pitch::new(cell.round()));
        }
        let scale = scale_for(1.0 - ROUNDING);
        let pixels = cell * f64::from(scale).exp2();
        let is_nearly_whole = (pixels - pixels.round()).abs() <= ROUNDING * pixels.round();
        (scale, Pitch::new(if is_nearly_whole { pixels.round() } else { pixels }))
    }

    pub fn view(&self) -> View {
        let (scale, pitch) = self.square();
        let (width, height) = self.frame();
        let [columns, rows] = [width, height].map(|side| pitch.count(side as i64).max(1) as usize);
        // The cursor is one whole character of 2×3 squares, where there are enough to centre it so.
        let row = if rows >= 24 { rows / 6 * 3 + 2 } else { (rows / 2 + 1).min(rows - 1) };
        let square = Cell::new(self.cursor.x >> scale, self.cursor.y >> scale);
        let first = square.offset(-((columns / 4 * 2) as i64), -(row as i64));
        View { first, scale, columns, rows, pitch, is_skewed: self.is_skewed }
    }

    /// The view as it is to be drawn now.
    pub fn sheet(&self) -> Sheet {
        Sheet::new(self.view(), self.lag)
    }

    pub fn set_room(&mut self, room: Room) {
        if room.small_dot.is_some() && self.room.small_dot.is_none() {
            self.screen = Screen::Fill;
        }
        self.room = room;
    }

    /// A fixed screen starts at one cell a dot. Filling the room leaves the cells at their size.
    pub fn set_screen(&mut self, screen: Screen) {
        let dot = self.dot() as f64;
        self.screen = screen;
        let same_size = self.zoom + (self.dot() as f64 / dot).log2();
        self.set_zoom(if screen == Screen::Fill { same_size } else { 0.0 });
    }

    pub fn reset_zoom(&mut self) {
        self.zoom = 0.0;
    }

    /// The zoom is clamped between showing little more than the cursor and showing the whole plane.
    pub fn set_zoom(&mut self, zoom: f64) {
        let side = self.shorter_side().ilog2() as i32;
        let nearest = (2 - side).clamp(MIN_ZOOM, 0);
        let furthest = (i64::BITS as i32 + 1 - side).min(Raster::MAX_SCALE as i32);
        self.zoom = zoom.clamp(nearest.into(), furthest.into());
    }

    /// Zooms out by `steps`, or in.
    pub fn zoom_by(&mut self, steps: i32) {
        self.set_zoom(self.zoom.round() + f64::from(steps));
    }

    /// Zooms like `zoom_by`, keeping the cell at `spot` in place.
    pub fn zoom_about(&mut self, spot: Spot, steps: i32) {
        let before = self.view().cells_at(spot).centre();
        self.zoom_by(steps);
        let after = self.view().cells_at(spot).centre();
        let scale = self.view().scale;
        let squares = |from: i64, to: i64| (to >> scale) - (from >> scale);
        self.move_by_squares(squares(after.x, before.x), squares(after.y, before.y));
    }

    pub fn move_to(&mut self, cursor: Cell) {
        let Rect { top, right, .. } = Rect::PLANE;
        self.cursor = Rect { top: top + 2, right: right - 1, ..Rect::PLANE }.clamp(cursor);
    }

    pub fn centre_on(&mut self, cell: Cell) {
        self.move_to(cell.offset(0, 1));
    }

    pub fn move_by(&mut self, dx: i64, dy: i64) {
        self.move_to(self.cursor.offset(dx, dy));
    }

    pub fn move_by_squares(&mut self, columns: i64, rows: i64) {
        let cells = 1 << self.view().scale;
        self.move_by(columns.saturating_mul(cells), rows.saturating_mul(cells));
    }

    /// Shows all of a pattern, with its board unless the board is very large. A small pattern is
    /// enlarged by up to `steps` steps of the zoom.
    pub fn show_whole(&mut self, pattern: &Pattern, steps: i32) {
        const MAX_BOARD_SHOWN: u64 = 1024;
        self.is_skewed = pattern.rule.is_hexagonal();
        let board = pattern.board.map(|board| board.area());
        let board = board.filter(|area| area.longer_side() <= MAX_BOARD_SHOWN);
        if let Some(area) = board.or(pattern.colony.bounds()) {
            self.fill_with(area, steps);
        }
    }

    /// Shows `area` with no letterbox, enlarged by up to `steps` steps of the zoom.
    pub fn fill_with(&mut self, area: Rect, steps: i32) {
        if self.screen == Screen::Nascom {
            self.screen = Screen::Fill;
        }
        self.fit_from(f64::from(-steps), area);
    }

    /// Centres on `area`, zoomed out just enough to show it all.
    pub fn fit(&mut self, area: Rect) {
        self.fit_from(0.0, area);
    }

    /// Like `fit`, but never zooms in further than `nearest`.
    pub fn fit_from(&mut self, nearest: f64, area: Rect) {
        for zoom in self.zooms_from(nearest) {
            self.set_zoom(zoom);
            let is_enlarged = self.zoom < 0.0;
            if self.try_to_show(if is_enlarged { area.grown(FIT_MARGIN) } else { area }) {
                return;
            }
        }
    }

    /// `nearest`, and then a zoom for each smaller size of cell that can be drawn.
    fn zooms_from(mut self, nearest: f64) -> impl Iterator<Item = f64> {
        self.set_zoom(nearest);
        let dot = (self.dot() as f64).log2();
        let (min_whole, steps) =
            if self.room.is_fine { (MIN_WHOLE_PIXELS, FITS_A_HALVING) } else { (1.0, 1) };
        let whole_sizes = (min_whole as i64..self.square().1.span(1)).rev();
        let whole = whole_sizes.map(move |size| dot - (size as f64).log2());
        let smaller = (1..=steps * (Raster::MAX_SCALE + 2))
            .map(move |step| dot - min_whole.log2() + f64::from(step) / f64::from(steps));
        let first = self.zoom;
        std::iter::once(first).chain(whole).chain(smaller.filter(move |&zoom| zoom > first))
    }

    /// Shows as many cells as a script's author saw, whatever the size of this frame.
    pub fn show_viewpoint(&mut self, view: &Viewpoint) {
        if let Some(centre) = view.centre {
            self.centre_on(centre);
        }
        if let Some(pixels) = view.zoom {
            self.set_zoom((SCRIPTED_PIXELS / pixels / self.shorter_side() as f64).log2());
        }
    }

    pub fn link_view(&self) -> LinkView {
        LinkView { cursor: self.cursor, zoom: self.zoom, area: Some(self.view().area()) }
    }

    /// Shows all that the link's sender saw, and as little else as this frame allows.
    pub fn show_link(&mut self, LinkView { cursor, zoom, area }: LinkView) {
        self.move_to(cursor);
        self.set_zoom(zoom);
        let Some(area) = area.filter(|&area| area != self.view().area()) else { return };
        for zoom in self.zooms_from(MIN_ZOOM.into()) {
            self.set_zoom(zoom);
            if self.view().area().encloses(area) {
                return;
            }
        }
    }

    /// Centres on `area`, and says whether all of it is in view.
    fn try_to_show(&mut self, area: Rect) -> bool {
        self.centre_on(area.centre());
        let view = self.view();
        let Rect { left, top, right, bottom } = view.locate(area);
        // The cursor is a little off centre, so a tight fit needs a nudge.
        let nudge =
            |first: i64, last: i64, count: usize| first.min(0) + (last + 1 - count as i64).max(0);
        self.move_by_squares(nudge(left, right, view.columns), nudge(top, bottom, view.rows));
        self.view().shows(area)
    }
}
