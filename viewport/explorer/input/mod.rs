//! From keys and clicks to commands.

mod key;
mod keyboard;
pub mod keymap;
mod labels;
mod pointer;

pub use key::{Direction, Key, Stroke};
pub use keyboard::{Keyboard, Prefix};
pub use labels::{CELL_KEYS, Labels};
pub use pointer::{Button, Drag, MOUSE_HELP, Pointer, Spot, Tool};

use super::Command;
use super::dialog::Click;

/// Everything that a front end can tell the explorer that its user did.
#[derive(Clone, Debug)]
pub enum Input {
    Key(Stroke),
    /// An arrow key went down or came up. A terminal cannot tell, and repeats the key instead.
    Arrow(Direction, bool),
    Pointer(Pointer),
    /// The clipboard's text, or `None` if it cannot be had.
    Paste(Option<String>),
    /// Text that a terminal pasted unasked.
    Dropped(String),
    /// A choice from a menu, or a file that was dropped.
    Command(Command),
    Dialog(Click),
}
