//! From keys and clicks to commands, and from the other parts' state to words.

pub mod dialog;
mod key;
mod keyboard;
pub mod keymap;
mod labels;
mod mouse;
mod status;
mod type_ahead;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use self::dialog::{Click, Dialog, Response};
pub use self::key::{Chord, Key, Stroke};
use self::keyboard::Keyboard;
pub use self::labels::{CELL_KEYS, Labels};
use self::mouse::Mouse;
pub use self::mouse::{Button, MOUSE_HELP, Pointer};
pub use self::status::{GAP, Status};
pub use self::type_ahead::TypeAhead;
use super::command::{Clipboard, Command};
use super::document::Document;
use super::editing::Editing;
use super::filing::Filing;
use super::host::Host;
use super::navigation::{Direction, Navigation, View};
use super::notices::Notices;
use super::settings::Settings;

const CURSOR_FLASH: Duration = Duration::from_millis(500);

/// Everything that a front end can tell the explorer that its user did.
#[derive(Clone, Debug)]
pub enum Input {
    Key(Stroke),
    /// An arrow key went down or came up. A terminal cannot tell, and repeats the key instead.
    Arrow(Direction, bool),
    Pointer(Pointer),
    /// Text from the clipboard, a terminal's own paste, or an input method.
    Text(Arc<str>),
    /// A choice from a menu, or a file that was dropped.
    Command(Command),
    Dialog(Click),
}

/// The other parts, for the status and the dialogs to read.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub document: &'a Document,
    pub navigation: &'a Navigation,
    pub editing: &'a Editing,
    pub filing: &'a Filing,
    pub settings: &'a Settings,
    pub host: &'a Arc<dyn Host>,
}

pub struct Ui {
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub dialog: Option<Dialog>,
    /// That of the last object identified.
    pub apgcode: Option<String>,
    /// When the cursor was last lit. Any input lights it.
    lit_at: Instant,
}

impl Ui {
    pub fn new(now: Instant) -> Self {
        Self {
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            dialog: None,
            apgcode: None,
            lit_at: now,
        }
    }

    /// The command that `input` completes, if any.
    pub fn translate(
        &mut self,
        input: Input,
        view: View,
        has_paste: bool,
        notices: &mut Notices,
    ) -> Result<Option<Command>> {
        Ok(match input {
            Input::Key(stroke) if stroke.ctrl && stroke.key == Key::Char('q') => {
                Some(Command::Quit)
            }
            Input::Command(command) => {
                self.dialog = None;
                Some(command)
            }
            input if self.dialog.is_some() => self.answer(&input),
            Input::Key(stroke) => self.keyboard.translate(&stroke)?,
            Input::Pointer(pointer) => self.mouse.translate(pointer, view, has_paste, notices),
            Input::Text(text) => Some(Clipboard::Paste(text).into()),
            Input::Arrow(..) | Input::Dialog(_) => None,
        })
    }

    fn answer(&mut self, input: &Input) -> Option<Command> {
        self.mouse.release();
        match self.dialog.as_mut()?.respond(input) {
            Response::StayOpen(command) => command,
            Response::Close(command) => {
                self.dialog = None;
                command
            }
        }
    }

    /// The command that a menu's choice or a single key stands for. It changes nothing.
    pub fn foresee(&self, input: &Input) -> Option<Command> {
        match input {
            Input::Command(command) => Some(command.clone()),
            Input::Key(stroke) if self.dialog.is_none() => self.keyboard.foresee(stroke),
            _ => None,
        }
    }

    /// Whether `input` does the same whatever the cells are.
    pub fn ignores_cells(&self, input: &Input) -> bool {
        match input {
            Input::Pointer(pointer) => self.mouse.ignores_cells(*pointer),
            _ => matches!(self.foresee(input), Some(Command::Look(look)) if look.ignores_cells()),
        }
    }

    pub fn set_arrow(&mut self, direction: Direction, is_down: bool, now: Instant) {
        let is_free = self.dialog.is_none() && self.keyboard.prefix.is_none();
        self.keyboard.set_arrow(direction, is_down && is_free, now);
    }

    /// Opens `dialog`, unless that would push aside another, which may hold typing.
    pub fn offer(&mut self, dialog: Dialog) {
        self.dialog.get_or_insert(dialog);
    }

    pub fn light_cursor(&mut self, now: Instant) {
        self.lit_at = now;
    }

    pub fn is_cursor_lit(&self, now: Instant) -> bool {
        self.flashes(now).is_multiple_of(2)
    }

    /// When the cursor next flashes, or a held arrow scrolls.
    pub fn deadline(&self, now: Instant) -> Instant {
        let flash = self.lit_at + CURSOR_FLASH * (self.flashes(now) + 1);
        self.keyboard.deadline().map_or(flash, |scroll| scroll.min(flash))
    }

    fn flashes(&self, now: Instant) -> u32 {
        ((now - self.lit_at).as_millis() / CURSOR_FLASH.as_millis()) as u32
    }
}
