//! The open menu, which both the keys and the mouse control.

use super::keymap::{Binding, MENUS};
use super::{Key, Stroke};
use crate::explorer::command::Command;
use crate::explorer::tab::navigation::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenMenu {
    /// Its place among the menus.
    pub menu: usize,
    pub row: Option<usize>,
}

/// What a key does to a menu.
pub enum MenuResponse {
    Stay(OpenMenu),
    Close(Option<Command>),
    /// It closes, and the key has its usual meaning.
    Pass,
}

impl OpenMenu {
    pub fn new(menu: usize) -> Self {
        Self { menu, row: Some(0) }
    }

    pub fn rows(&self) -> Vec<(&'static Binding, bool)> {
        MENUS[self.menu].rows()
    }

    pub(super) fn press(self, stroke: &Stroke) -> MenuResponse {
        if stroke.ctrl || stroke.alt {
            return MenuResponse::Pass;
        }
        let rows = self.rows();
        let count = rows.len();
        let next = self.row.map_or(0, |row| (row + 1) % count);
        let row = match stroke.key {
            Key::Esc | Key::Function(8) => return MenuResponse::Close(None),
            Key::Enter | Key::Char(' ') => {
                return MenuResponse::Close(self.row.map(|row| rows[row].0.command.clone()));
            }
            Key::Arrow(Direction::Left) => {
                return MenuResponse::Stay(Self::new((self.menu + MENUS.len() - 1) % MENUS.len()));
            }
            Key::Arrow(Direction::Right) => {
                return MenuResponse::Stay(Self::new((self.menu + 1) % MENUS.len()));
            }
            Key::Arrow(Direction::Down) | Key::Tab => Some(next),
            Key::Arrow(Direction::Up) => Some((self.row.unwrap_or(0) + count - 1) % count),
            Key::Home | Key::PageUp => Some(0),
            Key::End | Key::PageDown => Some(count - 1),
            Key::Char(letter) => {
                let begins_so = |&row: &usize| rows[row].0.label.to_lowercase().starts_with(letter);
                (next..count).chain(0..next).find(begins_so).or(self.row)
            }
            _ => return MenuResponse::Pass,
        };
        MenuResponse::Stay(Self { row, ..self })
    }
}
