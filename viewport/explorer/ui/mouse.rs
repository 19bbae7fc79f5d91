//! The mouse: drawing, selecting, panning and zooming.

use coordlife::{Cell, Rect};

use super::{Button, Pointer, Situation};
use crate::explorer::command::{Command, Tool};
use crate::explorer::shared::notices::Notices;
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::editing::{Choose, Edit};
use crate::explorer::tab::navigation::{Look, Spot, View};

pub const MOUSE_HELP: [&str; 4] = [
    "Click toggles, and a drag draws",
    "Shift+drag selects; drag that to move it",
    "A right drag pans, or use the Pan button",
    "The wheel or a pinch zooms",
];
/// A sideways scroll of this many notches moves the view by its width.
const NOTCHES_ACROSS: usize = 16;

#[derive(Clone, Copy)]
enum Drag {
    Draw {
        last: Cell,
    },
    Select {
        anchor: Rect,
    },
    Pan {
        last: (i64, i64),
    },
    /// Moves the selection. If the button is released before any movement, it was a click.
    Carry {
        last: Cell,
        has_moved: bool,
    },
}

#[derive(Default)]
pub struct Mouse {
    pub tool: Tool,
    drag: Option<Drag>,
    /// Where the pointer is.
    spot: Option<Spot>,
}

impl Mouse {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn note(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::Move(spot) | Pointer::Press(spot, _) | Pointer::Wheel(spot, _) => {
                self.spot = Some(spot)
            }
            Pointer::Leave => self.spot = None,
            Pointer::Release | Pointer::Slide(_) => {}
        }
    }

    /// The cell that the pointer is on.
    pub fn cell(&self, view: View) -> Option<Cell> {
        Some(view.cells_at(self.spot.filter(|spot| spot.is_in_view())?).centre())
    }

    pub fn release(&mut self) {
        self.drag = None;
    }

    /// Whether `pointer` does the same whatever the cells are.
    pub fn ignores_cells(&self, pointer: Pointer) -> bool {
        match pointer {
            Pointer::Press(_, button) => button == Button::Other,
            Pointer::Move(_) => matches!(self.drag, None | Some(Drag::Pan { .. })),
            Pointer::Release => !matches!(self.drag, Some(Drag::Carry { has_moved: false, .. })),
            Pointer::Leave | Pointer::Wheel(..) | Pointer::Slide(_) => true,
        }
    }

    pub fn translate(
        &mut self,
        pointer: Pointer,
        situation: Situation,
        notices: &mut Notices,
    ) -> Option<Command> {
        let Situation { view, has_paste, .. } = situation;
        match pointer {
            Pointer::Press(spot, Button::Left) if has_paste && spot.is_in_view() => {
                Some(Edit::Land(Some(view.cells_at(spot).centre())).into())
            }
            Pointer::Press(spot, button) => self.start_drag(spot, button, situation, notices),
            Pointer::Move(spot) if self.drag.is_none() && has_paste => Some(
                Choose::PastePlace(spot.is_in_view().then(|| view.cells_at(spot).centre())).into(),
            ),
            Pointer::Move(spot) => self.drag_to(spot, view),
            Pointer::Release => match self.drag.take()? {
                Drag::Carry { last, has_moved: false }
                    if view.scale == 0 && self.tool == Tool::Draw =>
                {
                    Some(Edit::StartStroke(last).into())
                }
                _ => None,
            },
            Pointer::Leave => has_paste.then(|| Choose::PastePlace(None).into()),
            Pointer::Wheel(spot, notches) => {
                self.release();
                Some(Look::ZoomAbout(spot, -notches).into())
            }
            Pointer::Slide(notches) => {
                let columns = view.columns.div_ceil(NOTCHES_ACROSS) as i64;
                Some(Look::Scroll(columns * i64::from(notches), 0).into())
            }
        }
    }

    fn start_drag(
        &mut self,
        spot: Spot,
        button: Button,
        Situation { view, selection, .. }: Situation,
        notices: &mut Notices,
    ) -> Option<Command> {
        let square = view.cells_at(spot);
        let pan = Drag::Pan { last: view.square_at(spot) };
        notices.clear();
        let is_on_selection = selection.is_some_and(|area| area.intersection(square).is_some());
        let (drag, command) = if button == Button::Other
            || (button, self.tool) == (Button::Left, Tool::Pan)
        {
            (pan, None)
        } else if !spot.is_in_view() {
            return None;
        } else if button == Button::Left && is_on_selection {
            (Drag::Carry { last: square.top_left(), has_moved: false }, None)
        } else if button == Button::ShiftLeft || self.tool == Tool::Select {
            (Drag::Select { anchor: square }, Some(Choose::Area(None).into()))
        } else if view.scale > 0 {
            let means = key_or("the wheel", "a pinch");
            notices
                .say(format_args!("Zoom in with {means} to draw: each pixel here is many cells"));
            (pan, None)
        } else {
            let cell = square.top_left();
            (Drag::Draw { last: cell }, Some(Edit::StartStroke(cell).into()))
        };
        self.drag = Some(drag);
        command
    }

    fn drag_to(&mut self, spot: Spot, view: View) -> Option<Command> {
        let square = view.cells_at(spot.clamped());
        match self.drag? {
            Drag::Pan { last } => {
                let here = view.square_at(spot);
                self.drag = Some(Drag::Pan { last: here });
                Some(Look::Scroll(last.0 - here.0, last.1 - here.1).into())
            }
            Drag::Select { anchor } => Some(Choose::Area(Some(anchor.union(square))).into()),
            Drag::Carry { last, .. } if last == square.top_left() => None,
            Drag::Carry { last, has_moved } => {
                let here = square.top_left();
                self.drag = Some(Drag::Carry { last: here, has_moved: true });
                let by = Cell::new(here.x - last.x, here.y - last.y);
                Some(Edit::Drag { by, is_first: !has_moved }.into())
            }
            Drag::Draw { .. } if view.scale > 0 => {
                self.release();
                None
            }
            Drag::Draw { last } => {
                // The view may have jumped since the last move, and a line need not follow it.
                let from = view.area().clamp(last);
                let to = square.top_left();
                self.drag = Some(Drag::Draw { last: to });
                (from != to).then(|| Edit::ContinueStroke { from, to }.into())
            }
        }
    }
}
