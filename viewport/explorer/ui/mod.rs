//! The user interface: turns keys and clicks into commands, and the explorer's state into text.

pub mod dialog;
mod input;
mod key;
mod keyboard;
pub mod keymap;
mod labels;
mod menu;
mod motion;
mod mouse;
mod own_keys;
mod parts;
mod status;
mod topic;
mod type_ahead;

use std::time::Duration;

use anyhow::Result;

use self::dialog::{Dialog, Response};
pub use self::input::{Button, Input, Pointer, Situation};
pub use self::key::{Chord, Key, Stroke};
pub use self::keyboard::Keyboard;
pub use self::labels::{CELL_KEYS, Labels};
use self::menu::MenuResponse;
pub use self::menu::OpenMenu;
pub use self::motion::Motion;
pub use self::mouse::MOUSE_HELP;
use self::mouse::Mouse;
pub use self::parts::Parts;
pub use self::status::{GAP, Status};
pub use self::topic::Topic;
pub use self::type_ahead::TypeAhead;
use super::command::{Clipboard, Command};
use super::shared::notices::Notices;
use super::tab::editing::{Choose, Edit};
use super::tab::navigation::Direction;
use super::tab::scene::CursorLook;
use crate::clock::Instant;

const CURSOR_FLASH: Duration = Duration::from_millis(500);
/// The user counts as typing cells for this long after a cell key, or a move that follows one.
const TYPING_PAUSE: Duration = Duration::from_secs(4);

pub struct Ui {
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub menu: Option<OpenMenu>,
    pub dialog: Option<Dialog>,
    /// What the pointer is on, if that explains itself.
    pub topic: Option<Topic>,
    /// The period of the last object identified.
    pub identified_period: Option<u64>,
    /// When the cursor was last lit. Any input lights it.
    lit_at: Instant,
    typing_until: Instant,
}

impl Ui {
    pub fn new(now: Instant) -> Self {
        Self {
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            menu: None,
            dialog: None,
            topic: None,
            identified_period: None,
            lit_at: now,
            typing_until: now,
        }
    }

    /// The command that `input` completes, if any.
    pub fn translate(
        &mut self,
        input: Input,
        situation: Situation,
        notices: &mut Notices,
    ) -> Result<Option<Command>> {
        Ok(match input {
            Input::Key(stroke) if stroke.ctrl && stroke.key == Key::Char('q') => {
                Some(Command::Quit)
            }
            Input::Command(command) => {
                self.dialog = None;
                self.menu = None;
                Some(command)
            }
            input if self.dialog.is_some() => self.answer(&input),
            Input::Menu(menu) => {
                self.menu = menu;
                None
            }
            Input::Key(stroke) => self.press(&stroke, situation)?,
            Input::Pointer(pointer) => self.mouse.translate(pointer, situation, notices),
            // A composed character, or a row that is pasted, is typing. A whole pattern is not.
            Input::Text(text) if situation.is_sketching && !text.contains(['!', '=']) => {
                Some(Choose::Type(text.replace('\r', "").replace('\n', "$")).into())
            }
            Input::Text(text) => Some(Clipboard::Paste(text).into()),
            Input::Arrow(..) | Input::Dialog(_) | Input::Field(..) => None,
        })
    }

    fn press(&mut self, stroke: &Stroke, situation: Situation) -> Result<Option<Command>> {
        match self.menu.take().map(|menu| menu.press(stroke)) {
            Some(MenuResponse::Stay(menu)) => {
                self.menu = Some(menu);
                Ok(None)
            }
            Some(MenuResponse::Close(command)) => Ok(command),
            Some(MenuResponse::Pass) | None => match sketching(stroke) {
                Some(command) if situation.is_sketching => Ok(Some(command)),
                _ => self.keyboard.translate(stroke),
            },
        }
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

    /// The command that a menu choice or a single key would give, without changing any state.
    pub fn foresee(&self, input: &Input) -> Option<Command> {
        match input {
            Input::Command(command) => Some(command.clone()),
            Input::Key(stroke) if self.dialog.is_none() && self.menu.is_none() => {
                self.keyboard.foresee(stroke)
            }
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
        let is_free =
            self.dialog.is_none() && self.menu.is_none() && self.keyboard.prefix.is_none();
        self.keyboard.set_arrow(direction, is_down && is_free, now);
    }

    /// Opens `dialog`, unless another is open, since the user may be typing in that one.
    pub fn offer(&mut self, dialog: Dialog) {
        self.dialog.get_or_insert(dialog);
    }

    pub fn light_cursor(&mut self, now: Instant) {
        self.lit_at = now;
    }

    /// Called for each command, to track whether the user is typing cells.
    pub fn note(&mut self, command: &Command, now: Instant) {
        self.topic = None;
        let is_typing = match command {
            Command::Edit(Edit::Toggle(_)) => true,
            Command::Look(_) | Command::Retrace(_) => now < self.typing_until,
            _ => false,
        };
        self.typing_until = if is_typing { now + TYPING_PAUSE } else { now };
    }

    pub fn cursor_look(&self, now: Instant) -> CursorLook {
        if now < self.typing_until {
            CursorLook::Typing
        } else if self.flashes(now).is_multiple_of(2) {
            CursorLook::Lit
        } else {
            CursorLook::Dim
        }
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

/// What a key does while a picture is being typed, if that is not its usual job.
fn sketching(stroke: &Stroke) -> Option<Command> {
    // Ctrl or Alt alone makes a shortcut. Both together are AltGr, which types a symbol.
    if stroke.ctrl != stroke.alt {
        return None;
    }
    Some(match stroke.key {
        Key::Char('!' | ';') => Edit::Land(None).into(),
        Key::Char(symbol) => Choose::Type(symbol.into()).into(),
        Key::Enter => Choose::Type("$".into()).into(),
        Key::Backspace => Choose::TakeBack.into(),
        _ => return None,
    })
}
