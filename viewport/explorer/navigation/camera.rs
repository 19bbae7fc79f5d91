//! Which part of the plane is on screen.
//!
//! A screen is a grid of *dots*, 96×48 of them on the Nascom. Zoomed out, each dot shows a *square*
//! of 2×2 or more cells. Zoomed in, a square is one cell, and takes 2×2 or more dots.

use coordlife::{Cell, Pattern, Raster, Rect};
use serde::{Deserialize, Serialize};

use super::view::{Spot, View};

/// A cell is then 64 dots across.
const NEAREST_ZOOM: i32 = -6;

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

/// The most dots that a front end has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub width: usize,
    pub height: usize,
    /// The zoom at which a cell has a comfortable size when all the dots are used.
    pub comfortable_zoom: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The cursor's bottom-left cell.
    cursor: Cell,
    /// A dot is two to this power cells across.
    zoom: i32,
    screen: Screen,
    room: Room,
}

impl Camera {
    pub fn new(screen: Screen, room: Room) -> Self {
        let mut camera = Self { cursor: Cell::default(), zoom: 0, screen, room };
        camera.zoom = camera.comfortable_zoom();
        camera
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

    pub fn zoom(&self) -> i32 {
        self.zoom
    }

    /// A square takes two to this power dots each way.
    pub fn magnification(&self) -> u32 {
        (-self.zoom).max(0) as u32
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The dots across and down.
    pub fn dots(&self) -> (usize, usize) {
        let (width, height) = match self.screen {
            Screen::Nascom => (96, 48),
            Screen::High => (384, 240),
            Screen::Fill => (usize::MAX, usize::MAX),
        };
        (width.min(self.room.width).max(1), height.min(self.room.height).max(1))
    }

    pub fn view(&self) -> View {
        let scale = self.zoom.max(0) as u32;
        let magnification = self.magnification();
        let (width, height) = self.dots();
        let (columns, rows) = ((width >> magnification).max(1), (height >> magnification).max(1));
        // The cursor is one whole character of 2×3 dots, where there are enough to centre it so.
        let row = if rows >= 24 { rows / 6 * 3 + 2 } else { (rows / 2 + 1).min(rows - 1) };
        let square = Cell::new(self.cursor.x >> scale, self.cursor.y >> scale);
        View {
            first: square.offset(-((columns / 4 * 2) as i64), -(row as i64)),
            scale,
            columns,
            rows,
        }
    }

    pub fn set_room(&mut self, room: Room) {
        self.room = room;
    }

    pub fn set_screen(&mut self, screen: Screen) {
        let relative = self.zoom - self.comfortable_zoom();
        self.screen = screen;
        self.set_zoom(relative + self.comfortable_zoom());
    }

    fn comfortable_zoom(&self) -> i32 {
        if self.screen == Screen::Fill { self.room.comfortable_zoom } else { 0 }
    }

    /// It stops where the whole plane is in view from anywhere, and where little is left but the cursor.
    pub fn set_zoom(&mut self, zoom: i32) {
        let (width, height) = self.dots();
        let side = width.min(height).ilog2() as i32;
        let nearest = (2 - side).clamp(NEAREST_ZOOM, 0);
        let furthest = (i64::BITS as i32 - side).min(Raster::MAX_SCALE as i32);
        self.zoom = zoom.clamp(nearest, furthest);
    }

    /// Zooms out by `steps`, or in, and keeps what is at `spot` there.
    pub fn zoom_about(&mut self, spot: Spot, steps: i32) {
        let before = self.view().cells_at(spot).centre();
        self.set_zoom(self.zoom.saturating_add(steps));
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
        let cells = 1 << self.zoom.max(0);
        self.move_by(columns.saturating_mul(cells), rows.saturating_mul(cells));
    }

    /// Shows all of a pattern, and all of its board unless the cells would be lost on it.
    pub fn show_whole(&mut self, pattern: &Pattern) {
        const LARGEST_BOARD_SHOWN: u64 = 1024;
        let board = pattern.board.map(|board| board.area());
        let board = board.filter(|area| area.longer_side() <= LARGEST_BOARD_SHOWN);
        if let Some(area) = board.or(pattern.colony.bounds()) {
            self.fit(area);
        }
    }

    /// Centres on `area`, zoomed out just enough to show it all.
    pub fn fit(&mut self, area: Rect) {
        self.fit_from(self.comfortable_zoom(), area);
    }

    /// The same, but never zoomed in further than `zoom`.
    pub fn fit_from(&mut self, zoom: i32, area: Rect) {
        for zoom in zoom..=Raster::MAX_SCALE as i32 {
            self.set_zoom(zoom);
            self.centre_on(area.centre());
            let view = self.view();
            let Rect { left, top, right, bottom } = view.locate(area);
            // The cursor is a little off centre, so a tight fit needs a nudge.
            let nudge = |first: i64, last: i64, count: usize| {
                first.min(0) + (last + 1 - count as i64).max(0)
            };
            self.move_by_squares(nudge(left, right, view.columns), nudge(top, bottom, view.rows));
            if self.view().area().encloses(area) {
                return;
            }
        }
    }
}
