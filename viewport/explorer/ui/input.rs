//! What the user did, in a form that every front end can give.

use std::sync::Arc;

use coordlife::Rect;

use super::key::Stroke;
use super::menu::OpenMenu;
use crate::explorer::command::Command;
use crate::explorer::tab::navigation::{Direction, Spot, View};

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
    /// All the text of one of a dialog's fields, from a front end that edits it by itself.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Field(usize, Arc<str>),
    /// The mouse has opened a menu, moved in it, or closed it.
    Menu(Option<OpenMenu>),
}

#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press(Spot, Button),
    Move(Spot),
    Release,
    /// It has left the window.
    Leave,
    /// Notches of the wheel, counted away from the user.
    Wheel(Spot, i32),
    /// Notches of a sideways scroll, counted to the right.
    Slide(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    ShiftLeft,
    /// A finger's tap, which changes a cell although dragging pans.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Tap,
    /// The right or the middle one.
    Other,
}

/// What the mouse can do to a dialog.
#[derive(Clone, Copy, Debug)]
pub enum Click {
    Field(usize),
    Option {
        field: usize,
        option: usize,
    },
    Row(usize),
    /// Notches of the wheel, counted downward.
    Scroll(isize),
    /// So many pages of a gallery, counted forwards.
    Page(isize),
    Accept,
    /// The second verb.
    Second,
    /// Removes the chosen row.
    Remove,
    Cancel,
}

/// What the meaning of a key or a click depends on.
#[derive(Clone, Copy)]
pub struct Situation {
    pub view: View,
    pub selection: Option<Rect>,
    pub has_paste: bool,
    pub is_sketching: bool,
}
