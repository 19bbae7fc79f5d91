//! A key press, free of any toolkit.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;

use crate::explorer::tab::navigation::Direction;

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

impl From<char> for Key {
    fn from(symbol: char) -> Self {
        Self::Char(symbol.to_ascii_lowercase())
    }
}

/// A key and the modifiers that are held with it, as the keymap knows them. It prints as `Ctrl+Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Chord {
    pub const fn plain(key: Key) -> Self {
        Self { key, ctrl: false, alt: false, shift: false }
    }

    /// Such as `Ctrl+Shift+`.
    pub fn modifiers(self) -> String {
        let all = [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")];
        all.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)).collect()
    }
}

/// One press of a key.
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

    /// Other alphabets have none of the commands' letters, so their keys go by position.
    pub fn in_latin(self) -> Self {
        match (self.key, self.position) {
            (Key::Char(label), Some(position)) if label.is_alphabetic() && !label.is_ascii() => {
                Self { key: Key::Char(position), position: None, ..self }
            }
            _ => self,
        }
    }

    pub fn chord(&self) -> Chord {
        // Whether a symbol needs Shift is the keyboard's affair.
        let is_symbol = matches!(self.key, Key::Char(symbol) if !symbol.is_alphabetic());
        Chord { key: self.key, ctrl: self.ctrl, alt: self.alt, shift: self.shift && !is_symbol }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.modifiers())?;
        match self.key {
            Key::Char(' ') => f.write_str("Space"),
            Key::Char(symbol) => write!(f, "{}", symbol.to_uppercase()),
            Key::Arrow(direction) => write!(f, "{direction:?}"),
            Key::Function(number) => write!(f, "F{number}"),
            named => write!(f, "{named:?}"),
        }
    }
}

impl FromStr for Chord {
    type Err = anyhow::Error;

    /// Reads what it prints, in any letter case.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        use Key::*;
        let lower = text.trim().to_lowercase();
        let mut name = lower.as_str();
        let mut chord = Self::plain(Enter);
        while let Some((modifier, rest)) = name.split_once('+').filter(|(_, rest)| !rest.is_empty())
        {
            match modifier.trim() {
                "ctrl" => chord.ctrl = true,
                "alt" => chord.alt = true,
                "shift" => chord.shift = true,
                _ => break,
            }
            name = rest.trim();
        }
        let named = [Char(' '), Enter, Esc, Tab, Backspace, Delete, Home, End, PageUp, PageDown];
        let mut named =
            named.into_iter().chain(Direction::ALL.map(Arrow)).chain((1..=12).map(Function));
        let key = named.find(|&key| Self::plain(key).to_string().eq_ignore_ascii_case(name));
        let key = key.or(name.parse().ok().map(Char));
        let key =
            key.with_context(|| format!("{text:?} is not a key, such as \"Ctrl+J\" or \"F7\""))?;
        Ok(Stroke { ctrl: chord.ctrl, alt: chord.alt, shift: chord.shift, ..key.into() }.chord())
    }
}
