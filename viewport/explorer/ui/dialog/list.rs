//! The rows of a dialog, which follow from its fields.

use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;

use coordlife::printable;

use super::field::Field;
use super::film::Subject;
use crate::explorer::command::Command;
use crate::explorer::shared::thumbnail::Thumbnail;
use crate::explorer::tab::navigation::Room;

/// The rows that Page Up and Page Down move by.
const PAGE: usize = 10;

pub struct List {
    pub rows: Vec<Row>,
    pub chosen: Option<usize>,
    /// Whether the user has chosen that row, which is otherwise just the first.
    pub(super) has_user_chosen: bool,
    has_query: bool,
    pub kind: ListKind,
    pub(super) source: Source,
    /// The file whose preview was last asked for.
    pub(super) previewing: Option<PathBuf>,
}

pub(super) type Source = Box<dyn Fn(&[Field]) -> Vec<Row>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Plain,
    /// A large window shows it all at once.
    Commands,
    /// What is typed is the answer, until the user chooses a row.
    Files,
    /// The rows change while it is open.
    Soups,
    /// The rows are pages of pictures.
    Gallery(Grid),
}

/// The pictures on one page of a gallery.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    /// A terminal has room for only one picture, beside a list.
    pub fn for_room(room: Room) -> Self {
        match room {
            Room { is_fine: false, .. } => Self { columns: 1, rows: 1 },
            Room { width, height, .. } if width < height => Self { columns: 3, rows: 3 },
            Room { width, small_dot: Some(dot), .. } => {
                Self { columns: (width / (7 * dot)).clamp(3, 7), rows: 2 }
            }
            _ => Self { columns: 7, rows: 2 },
        }
    }

    pub fn size(self) -> usize {
        self.columns * self.rows
    }
}

#[derive(Clone)]
pub struct Row {
    pub label: String,
    pub detail: String,
    /// A sentence and a picture, shown while the row is chosen.
    pub note: String,
    pub preview: Option<Thumbnail>,
    /// What the picture is a film of, if it is live.
    pub(super) film: Option<Subject>,
    /// Other words that a search finds it by.
    pub(super) synonyms: &'static str,
    /// The file that the note and the preview have yet to be read from.
    pub(super) unread: Option<PathBuf>,
    pub(super) effect: Effect,
    /// What the dialog's second verb does.
    pub(super) second: Option<Command>,
    /// What Ctrl+D does, if the row can be removed.
    pub(super) removal: Option<Command>,
}

#[derive(Clone)]
pub(super) enum Effect {
    Do(Command),
    /// The dialog stays open, with this in its first field.
    Type(String),
}

impl Row {
    pub(super) fn new(label: impl Display, detail: impl Display, effect: Effect) -> Self {
        Self {
            label: printable(label),
            detail: printable(detail),
            note: String::new(),
            preview: None,
            film: None,
            synonyms: "",
            unread: None,
            effect,
            second: None,
            removal: None,
        }
    }
}

impl List {
    pub(super) fn new(source: Source) -> Self {
        let (kind, rows) = (ListKind::Plain, Vec::new());
        Self {
            rows,
            chosen: None,
            has_user_chosen: false,
            has_query: false,
            kind,
            source,
            previewing: None,
        }
    }

    pub fn chosen_row(&self) -> Option<&Row> {
        self.rows.get(self.chosen?)
    }

    /// The grid, if the rows are shown as one.
    pub fn grid(&self) -> Option<Grid> {
        let ListKind::Gallery(grid) = self.kind else { return None };
        (grid.size() > 1).then_some(grid)
    }

    /// The rows whose pictures are on screen: the chosen one, or its page.
    pub fn pictured(&self) -> Range<usize> {
        let size = self.grid().map_or(1, Grid::size);
        let page = |row: usize| row / size * size..(row / size * size + size).min(self.rows.len());
        self.chosen.map_or(0..0, page)
    }

    /// Whether room should be left for a picture, so that the list keeps its width.
    pub fn has_pictures(&self) -> bool {
        self.kind == ListKind::Files
            || self.rows.iter().any(|row| row.preview.is_some() || row.film.is_some())
    }

    /// The line under the rows.
    pub fn note(&self) -> &str {
        if self.rows.is_empty() && self.has_query && self.kind != ListKind::Files {
            return "Nothing matches. Try fewer words, or other ones.";
        }
        self.chosen_row().map_or("", |row| &row.note)
    }

    pub(super) fn refresh(&mut self, fields: &[Field]) {
        self.rows = (self.source)(fields);
        self.has_query = !fields[0].text().is_empty();
        self.previewing = None;
        self.has_user_chosen = false;
        self.chosen = (self.kind != ListKind::Files && !self.rows.is_empty()).then_some(0);
    }

    /// Takes new rows. A row that the user has chosen stays chosen, if one of them `is_same`.
    pub(super) fn replace(
        &mut self,
        source: Source,
        fields: &[Field],
        is_same: impl Fn(&Row, &Row) -> bool,
    ) {
        let chosen = self.chosen_row().filter(|_| self.has_user_chosen).cloned();
        self.source = source;
        self.refresh(fields);
        let same = chosen.and_then(|old| self.rows.iter().position(|new| is_same(&old, new)));
        (self.chosen, self.has_user_chosen) = (same.or(self.chosen), same.is_some());
    }

    /// The rows that an arrow up or down moves by.
    pub(super) fn line(&self) -> isize {
        self.grid().map_or(1, |grid| grid.columns as isize)
    }

    pub(super) fn page(&self) -> isize {
        self.grid().map_or(PAGE, Grid::size) as isize
    }

    pub(super) fn step(&mut self, by: isize) {
        let row = self.chosen.map_or(by.max(1) as usize - 1, |row| row.saturating_add_signed(by));
        self.chosen = Some(row.min(self.rows.len() - 1));
        self.has_user_chosen = true;
    }
}
