//! The mouse: drawing, selecting, panning and zooming.

use anyhow::Result;
use coordlife::{Cell, Colony, Rect};

use crate::explorer::Explorer;
use crate::explorer::actions::{Edit, Selection};

pub const MOUSE_HELP: [&str; 4] = [
    "Click toggles, and a drag draws",
    "A drag with Shift selects",
    "A right or middle drag pans",
    "The wheel zooms",
];

/// A place in the view, from 0 to 1 each way. A drag can go beyond that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    /// This place on a grid that covers `area`.
    pub fn on(self, area: Rect) -> Cell {
        let along = |part: f64, last: i64| (part * last as f64).round() as i64;
        area.top_left()
            .offset(along(self.x, area.right - area.left), along(self.y, area.bottom - area.top))
    }

    fn is_in_view(self) -> bool {
        (0.0..1.0).contains(&self.x) && (0.0..1.0).contains(&self.y)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press(Spot, Button),
    Move(Spot),
    Release,
    /// So many notches of the wheel, away from the user.
    Wheel(Spot, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    ShiftLeft,
    /// The right or the middle one.
    Other,
}

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

#[derive(Clone, Copy)]
pub enum Drag {
    /// A scribble gives every cell the state that its first click gave.
    Draw {
        last: Cell,
        alive: bool,
    },
    Select {
        anchor: Rect,
    },
    Pan {
        last: (i64, i64),
    },
}

impl Explorer {
    pub(in crate::explorer) fn point(&mut self, pointer: Pointer) -> Result<()> {
        match pointer {
            Pointer::Press(spot, button) => return self.start_drag(spot, button),
            Pointer::Move(spot) => return self.drag_to(spot),
            Pointer::Release => self.drag = None,
            Pointer::Wheel(spot, notches) => {
                self.camera.zoom_about(spot, -notches);
                self.drag = None;
                self.taken_over();
            }
        }
        Ok(())
    }

    fn start_drag(&mut self, spot: Spot, button: Button) -> Result<()> {
        let view = self.camera.view();
        let square = view.cells_at(spot);
        self.notice = None;
        match (button, self.tool) {
            (Button::Left, _) if self.floating.is_some() && spot.is_in_view() => {
                self.drag_to(spot)?;
                return self.execute(Edit::Land.into());
            }
            (Button::Other, _) | (Button::Left, Tool::Pan) => {
                self.drag = Some(Drag::Pan { last: view.square_at(spot) });
            }
            _ if !spot.is_in_view() => {}
            (Button::ShiftLeft, _) | (_, Tool::Select) => {
                (self.selection, self.drag) = (None, Some(Drag::Select { anchor: square }));
            }
            _ if view.scale > 0 => {
                self.drag = Some(Drag::Pan { last: view.square_at(spot) });
                self.say("Zoom in with the wheel to draw: each dot here is many cells");
            }
            _ => {
                let (cell, colony) = (square.top_left(), self.timeline.colony());
                let alive = !colony.contains(cell);
                self.set_colony("drawing", colony.toggled(&Colony::from_iter([cell])))?;
                self.drag = Some(Drag::Draw { last: cell, alive });
            }
        }
        Ok(())
    }

    fn drag_to(&mut self, spot: Spot) -> Result<()> {
        let view = self.camera.view();
        let square =
            view.cells_at(Spot { x: spot.x.clamp(0.0, 0.99999), y: spot.y.clamp(0.0, 0.99999) });
        match self.drag {
            None => {
                if let Some(floating) = self.floating.as_mut().filter(|_| spot.is_in_view()) {
                    floating.move_to(square.centre(), self.camera.centre());
                }
            }
            Some(Drag::Pan { last }) => {
                let here = view.square_at(spot);
                self.drag = Some(Drag::Pan { last: here });
                self.camera.move_by_squares(last.0 - here.0, last.1 - here.1);
                self.taken_over();
            }
            Some(Drag::Select { anchor }) => {
                self.selection = Some(Selection::Made(anchor.union(square)))
            }
            Some(Drag::Draw { last, alive }) => {
                // The view may have jumped since the last move, and a line need not follow it.
                let (from, to) = (view.area().clamp(last), square.top_left());
                self.drag = Some(Drag::Draw { last: to, alive }).filter(|_| view.scale == 0);
                if self.drag.is_some() && from != to {
                    self.scribble(&line(from, to).collect(), alive);
                }
            }
        }
        Ok(())
    }
}

/// The cells from `from` to `to`, with no gap.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs());
    let part = move |whole: i64, step: i64| (2 * whole * step + steps).div_euclid(2 * steps);
    (1..=steps).map(move |step| from.offset(part(dx, step), part(dy, step)))
}
