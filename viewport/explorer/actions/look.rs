//! Commands that change the view.

use coordlife::{Cell, Pattern};

use crate::explorer::Explorer;
use crate::explorer::camera::{Camera, Screen};
use crate::explorer::input::Direction;
use crate::explorer::scene::Axis;
use crate::explorer::tracking::{Course, Lost, Tracking};
use crate::text::counted;

#[derive(Clone, Debug)]
pub enum Look {
    Move(Direction, Reach),
    ZoomIn,
    ZoomOut,
    Screen(Screen),
    Fit,
    KeepFitting,
    /// A step, and the generations between two of them.
    AutoPan(Option<(Cell, u64)>),
    Overview,
    Graph,
    MenuBar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Cell,
    Character,
    Screen,
}

/// Shows all of a pattern, and all of its board unless the cells would be lost on it.
pub fn show_whole(camera: &mut Camera, pattern: &Pattern) {
    const LARGEST_BOARD_SHOWN: u64 = 1024;
    let board = pattern.board.map(|board| board.area());
    let board = board.filter(|area| area.longer_side() <= LARGEST_BOARD_SHOWN);
    board.or(pattern.colony.bounds()).into_iter().for_each(|area| camera.fit(area));
}

impl Explorer {
    pub(in crate::explorer) fn look(&mut self, command: Look) {
        match command {
            Look::Move(direction, reach) => {
                let ((dx, dy), view) = (direction.step(), self.camera.view());
                match reach {
                    Reach::Cell => self.camera.move_by(dx, dy),
                    Reach::Character => self.camera.move_by_squares(2 * dx, 3 * dy),
                    Reach::Screen => {
                        self.camera.move_by_squares(dx * view.columns as i64, dy * view.rows as i64)
                    }
                }
                self.taken_over();
            }
            Look::ZoomIn | Look::ZoomOut => {
                let step = if matches!(command, Look::ZoomIn) { -1 } else { 1 };
                self.camera.set_zoom(self.camera.zoom() + step);
                self.tracking = self.tracking.filter(|&tracking| tracking != Tracking::Fit);
            }
            Look::Screen(screen) => {
                self.camera.set_screen(screen);
                self.settings.screen = screen;
            }
            Look::KeepFitting if self.tracking == Some(Tracking::Fit) => self.tracking = None,
            Look::Fit | Look::KeepFitting => {
                self.leave_place();
                show_whole(&mut self.camera, self.timeline.pattern());
                self.tracking = matches!(command, Look::KeepFitting).then_some(Tracking::Fit);
            }
            Look::AutoPan(None) => {
                self.tracking = None;
                self.say("Auto-pan is off");
            }
            Look::AutoPan(Some((step, period))) => {
                self.tracking = Some(Tracking::AutoPan(Course {
                    step,
                    period,
                    since: self.timeline.generation(),
                }));
                self.say(format_args!(
                    "Panning a cell every {}. P then 0 ends it",
                    counted(period, "generation")
                ));
            }
            Look::Overview => self.shows_overview ^= true,
            Look::Graph => {
                self.graph = match self.graph {
                    None => Some(Axis::Linear),
                    Some(Axis::Linear) => Some(Axis::Logarithmic),
                    Some(Axis::Logarithmic) => None,
                };
            }
            Look::MenuBar => {
                self.settings.menu_bar ^= true;
                self.say("F9 hides and shows the menu bar");
            }
        }
    }

    /// The user has moved the view, so nothing may pull it back. A steady course goes on from there.
    pub(in crate::explorer) fn taken_over(&mut self) {
        self.tracking =
            self.tracking.filter(|tracking| !matches!(tracking, Tracking::Colony | Tracking::Fit));
    }

    /// Keeps up with the generations that have passed `since` another.
    pub(in crate::explorer) fn track(&mut self, since: u64) {
        let Some(tracking) = self.tracking else { return };
        let (colony, generation) = (self.timeline.colony(), self.timeline.generation());
        if let Err(Lost) = tracking.steer(&mut self.camera, colony, since, generation) {
            self.tracking = None;
            self.say("What was being followed has gone");
        }
    }
}
