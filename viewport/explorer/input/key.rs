//! A key press, free of any toolkit.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn step(self) -> (i64, i64) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A key by its label. A letter is in lower case.
    Char(char),
    Arrow(Direction),
    Function(u8),
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

/// It prints as the keymap spells it, such as `Ctrl+Z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    /// Whether it comes from a key that is held down.
    pub repeat: bool,
    /// What it would type.
    pub text: String,
    /// The letter that a QWERTY keyboard has in its place, if that is known.
    pub position: Option<char>,
}

impl From<Key> for Stroke {
    fn from(key: Key) -> Self {
        let text = if let Key::Char(symbol) = key { symbol.into() } else { String::new() };
        Self { key, ctrl: false, alt: false, shift: false, repeat: false, text, position: None }
    }
}

impl Stroke {
    pub fn is_plain(&self) -> bool {
        !(self.ctrl || self.alt || self.shift)
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Whether a symbol needs Shift is the keyboard's affair.
        let shift = self.shift && !matches!(self.key, Key::Char(symbol) if !symbol.is_alphabetic());
        let held = [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (shift, "Shift+")];
        held.iter().filter(|(is_held, _)| *is_held).try_for_each(|(_, name)| f.write_str(name))?;
        match self.key {
            Key::Char(' ') => f.write_str("Space"),
            Key::Char(symbol) => write!(f, "{}", symbol.to_uppercase()),
            Key::Arrow(direction) => write!(f, "{direction:?}"),
            Key::Function(number) => write!(f, "F{number}"),
            named => write!(f, "{named:?}"),
        }
    }
}
