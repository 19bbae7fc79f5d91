//! Text that is being typed.

use coordlife::printable;

use crate::explorer::tab::navigation::Direction;
use crate::explorer::ui::{Key, Stroke};
use crate::text::shortened;

#[derive(Clone, Debug, Default)]
pub struct Editor {
    text: String,
    /// In bytes.
    caret: usize,
    /// Whether it is still only a suggestion, which typing replaces.
    is_selected: bool,
    is_multiline: bool,
}

impl Editor {
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { caret: text.len(), text, ..Self::default() }
    }

    pub fn suggesting(text: impl Into<String>) -> Self {
        Self { is_selected: true, ..Self::new(text) }
    }

    pub fn multiline(text: impl Into<String>) -> Self {
        Self { is_multiline: true, ..Self::new(text) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What to show before and after the caret: at most so many lines and characters of each.
    pub fn around_caret(&self, lines: usize, length: usize) -> (String, String) {
        let (before, after) = self.text.split_at(self.caret);
        let start = before.rmatch_indices('\n').nth(lines - 1).map_or(0, |(at, _)| at + 1);
        let start = start.max(before.char_indices().nth_back(length).map_or(0, |(at, _)| at));
        let end = after.match_indices('\n').nth(lines - 1).map_or(after.len(), |(at, _)| at);
        let shown = |text: &str| text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        (shown(&before[start..]), shown(&shortened(&after[..end], length)))
    }

    /// Whether the caret is where Home or End would take it.
    pub fn is_at(&self, end: Key) -> bool {
        self.caret == if end == Key::Home { 0 } else { self.text.len() }
    }

    pub fn is_selected(&self) -> bool {
        self.is_selected
    }

    pub fn is_multiline(&self) -> bool {
        self.is_multiline
    }

    pub fn replace(&mut self, text: &str) {
        self.remove(0..self.text.len());
        self.insert(text);
    }

    pub fn insert(&mut self, text: &str) {
        if self.is_selected {
            self.remove(0..self.text.len());
        }
        let text: String =
            text.chars().filter(|&c| !c.is_control() || (c == '\n' && self.is_multiline)).collect();
        self.text.insert_str(self.caret, &text);
        self.caret += text.len();
    }

    /// Obeys a key, and says whether it was one for an editor.
    pub fn press(&mut self, stroke: &Stroke) -> bool {
        let (before, after) = self.text.split_at(self.caret);
        let previous = before.char_indices().next_back().map_or(0, |(at, _)| at);
        let next = self.caret + after.chars().next().map_or(0, char::len_utf8);
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let end = self.caret + after.find('\n').unwrap_or(after.len());
        match stroke.key {
            Key::Backspace | Key::Delete if self.is_selected => self.insert(""),
            Key::Backspace => self.remove(previous..self.caret),
            Key::Delete => self.remove(self.caret..next),
            Key::Char('u') if stroke.ctrl => self.remove(start..self.caret),
            Key::Char('a') if stroke.ctrl => self.is_selected = true,
            Key::Enter if self.is_multiline && !stroke.ctrl => self.insert("\n"),
            Key::Arrow(Direction::Left) => self.move_to(previous),
            Key::Arrow(Direction::Right) => self.move_to(next),
            Key::Arrow(Direction::Up) if start > 0 => self.move_to(start - 1),
            Key::Arrow(Direction::Down) if end < self.text.len() => self.move_to(end + 1),
            Key::Home => self.move_to(start),
            Key::End => self.move_to(end),
            // AltGr comes as Ctrl and Alt together.
            Key::Char(_) if stroke.ctrl == stroke.alt && !stroke.text.is_empty() => {
                self.insert(&stroke.text)
            }
            _ => return false,
        }
        true
    }

    fn move_to(&mut self, caret: usize) {
        self.caret = caret;
        self.is_selected = false;
    }

    fn remove(&mut self, range: std::ops::Range<usize>) {
        self.move_to(range.start);
        self.text.replace_range(range, "");
    }
}
