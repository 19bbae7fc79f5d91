//! A command with its name and its keys, and the short forms in which the table is written.

use crate::explorer::command::Command;
use crate::explorer::shared::host::IN_BROWSER;
use crate::explorer::ui::{Chord, Key, Labels};

/// The key that begins the commands for the user's own pattern.
pub const USER_PATTERN_KEY: Chord = Chord::plain(Key::Char('u'));

/// A chord, which may have to follow another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub prefix: Option<Chord>,
    pub chord: Chord,
}

impl From<Chord> for Shortcut {
    fn from(chord: Chord) -> Self {
        Self { prefix: None, chord }
    }
}

impl Shortcut {
    /// What to press on a keyboard with these `labels`. What follows a prefix goes by its label alone.
    pub fn spelt(self, labels: Labels) -> String {
        match self.prefix {
            Some(prefix) => format!("{}, {}", labels.relabel(prefix), self.chord),
            None => labels.relabel(self.chord).to_string(),
        }
    }
}

pub struct Binding {
    pub label: String,
    /// Other words that the help finds it by.
    pub synonyms: &'static str,
    /// The first is the one to show.
    pub shortcuts: Vec<Shortcut>,
    pub command: Command,
}

/// One line of the help: a command, or a family of them such as the four arrows.
pub struct Item {
    pub label: String,
    pub bindings: Vec<Binding>,
}

impl Item {
    /// What to press for its commands on a keyboard with these `labels`.
    pub fn shown_keys(&self, labels: Labels) -> String {
        let shortcuts = || self.bindings.iter().filter_map(|binding| binding.shortcuts.first());
        match shortcuts().next() {
            Some(Shortcut { chord, .. }) if matches!(chord.key, Key::Arrow(_)) => {
                chord.modifiers() + "Arrows"
            }
            Some(Shortcut { chord, .. }) if chord.alt && self.bindings.len() > 1 => {
                "Alt+letter".into()
            }
            _ => shortcuts().map(|shortcut| shortcut.spelt(labels)).collect::<Vec<_>>().join(" "),
        }
    }

    pub(super) fn also(mut self, synonyms: &'static str) -> Self {
        self.bindings.iter_mut().for_each(|binding| binding.synonyms = synonyms);
        self
    }
}

pub(super) fn key(key: impl Into<Key>) -> Shortcut {
    Chord::plain(key.into()).into()
}

pub(super) fn ctrl(key: impl Into<Key>) -> Shortcut {
    Chord { ctrl: true, ..Chord::plain(key.into()) }.into()
}

pub(super) fn shift(key: impl Into<Key>) -> Shortcut {
    Chord { shift: true, ..Chord::plain(key.into()) }.into()
}

pub(super) fn ctrl_shift(key: impl Into<Key>) -> Shortcut {
    Chord { ctrl: true, shift: true, ..Chord::plain(key.into()) }.into()
}

pub(super) fn alt(key: impl Into<Key>) -> Shortcut {
    Chord { alt: true, ..Chord::plain(key.into()) }.into()
}

pub(super) fn after_u(letter: char) -> Shortcut {
    Shortcut { prefix: Some(USER_PATTERN_KEY), ..key(letter) }
}

/// For a key that browsers keep for themselves.
pub(super) fn or_in_browser(usual: Shortcut, other: Shortcut) -> Shortcut {
    if IN_BROWSER { other } else { usual }
}

pub(super) fn binding(label: &str, shortcuts: &[Shortcut], command: impl Into<Command>) -> Binding {
    let (label, shortcuts) = (label.to_owned(), shortcuts.to_vec());
    Binding { label, synonyms: "", shortcuts, command: command.into() }
}

pub(super) fn item(label: &str, shortcuts: &[Shortcut], command: impl Into<Command>) -> Item {
    family(label, vec![binding(label, shortcuts, command)])
}

pub(super) fn family(label: &str, bindings: Vec<Binding>) -> Item {
    Item { label: label.to_owned(), bindings }
}
