//! Translates a browser's key events into the explorer's keys.

use serde::Deserialize;

use crate::explorer::command::Command;
use crate::explorer::tab::navigation::Direction;
use crate::explorer::ui::keymap::{MENUS, Menu};
use crate::explorer::ui::{Chord, Key, Stroke};

/// The fields of a `KeyboardEvent`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeyEvent {
    key: String,
    code: String,
    ctrl: bool,
    alt: bool,
    shift: bool,
    repeat: bool,
    pub is_down: bool,
}

const NAMED: [(&str, Key); 13] = [
    ("ArrowLeft", Key::Arrow(Direction::Left)),
    ("ArrowRight", Key::Arrow(Direction::Right)),
    ("ArrowUp", Key::Arrow(Direction::Up)),
    ("ArrowDown", Key::Arrow(Direction::Down)),
    ("Enter", Key::Enter),
    ("Escape", Key::Esc),
    ("Tab", Key::Tab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
];

fn only_char(text: &str) -> Option<char> {
    text.parse().ok()
}

impl KeyEvent {
    pub fn stroke(&self) -> Option<Stroke> {
        let letter = self.code.strip_prefix("Key").and_then(only_char);
        let position =
            letter.or((self.code == "Semicolon").then_some(';')).map(|c| c.to_ascii_lowercase());
        let label = only_char(&self.key);
        let named = NAMED.iter().find(|(name, _)| *name == self.key).map(|&(_, key)| key);
        let key = match (label, named, self.key.as_str()) {
            (Some(label), ..) => Key::Char(label.to_lowercase().next()?),
            (_, Some(key), _) => key,
            // A dead key has no label, and matters only if it is among the cell keys.
            (.., "Dead") => position.map(|_| Key::Char('\0'))?,
            (.., name) => Key::Function(name.strip_prefix('F')?.parse().ok()?),
        };
        let Self { ctrl, alt, shift, repeat, .. } = *self;
        let text = label.map(String::from).unwrap_or_default();
        Some(Stroke { key, ctrl, alt, shift, repeat, text, position })
    }
}

/// The chords of the keymap, as the page spells them. It leaves all others to the browser.
pub fn bound_chords() -> impl Iterator<Item = (String, &'static Command)> {
    MENUS.iter().flat_map(Menu::bindings).flat_map(|binding| {
        binding.shortcuts.iter().map(|shortcut| (spelt(shortcut.chord), &binding.command))
    })
}

pub fn spelt(chord: Chord) -> String {
    let name = match chord.key {
        Key::Char(symbol) => symbol.to_string(),
        Key::Function(number) => format!("F{number}"),
        key => {
            NAMED.iter().find(|(_, named)| *named == key).map_or("", |(name, _)| name).to_owned()
        }
    };
    chord.modifiers() + &name
}
