//! Dialogs as plain data, so that they behave the same in the window, the terminal and the browser.
//!
//! A dialog changes nothing by itself. OK turns it into a [`Command`], and Cancel drops it.

mod asking;
mod browser;
mod confirmations;
mod editor;
mod field;
mod film;
mod finder;
mod forms;
mod library;
mod list;
mod lists;
mod projector;
mod rules;
mod soups;

use std::path::PathBuf;

use anyhow::{Result, bail};
use coordlife::printable;

pub use self::editor::Editor;
pub use self::field::{Field, Value};
use self::list::Effect;
pub use self::list::{Grid, List, ListKind, Row};
pub use self::projector::{Films, Projector};

pub use super::input::Click;
use super::keymap::command_for;
use super::{Input, Key, Stroke};
use crate::explorer::command::{Clipboard, Command};
use crate::explorer::filing::Preview;
use crate::explorer::tab::navigation::Direction;

/// The lines of a long text that Page Up and Page Down move by.
const PAGE: isize = 10;

pub struct Dialog {
    pub title: String,
    pub paragraphs: Vec<String>,
    /// If the paragraphs are a long text that fills the screen, the first paragraph to show.
    pub scroll: Option<usize>,
    pub fields: Vec<Field>,
    /// The field that keys go to.
    pub focus: usize,
    pub list: Option<List>,
    /// What was wrong with the last answer.
    pub error: Option<String>,
    /// The word on the button that accepts it.
    pub verb: &'static str,
    /// The word on a button that does something else with the chosen row, as Ctrl+O does.
    pub second_verb: Option<&'static str>,
    /// What accepting does when no row is chosen. A message has nothing to do.
    answer: Option<Answer>,
    pub projector: Projector,
}

type Answer = Box<dyn Fn(&[Field]) -> Result<Effect>>;

/// What becomes of a dialog after some input, and what is to be done.
pub enum Response {
    StayOpen(Option<Command>),
    Close(Option<Command>),
}

impl Response {
    /// It closes only if there is a `command`.
    fn doing(command: Option<Command>) -> Self {
        if command.is_some() { Self::Close(command) } else { Self::StayOpen(None) }
    }
}

impl Dialog {
    pub fn message(title: &str, text: &str) -> Self {
        Self {
            title: title.to_owned(),
            paragraphs: text.lines().map(printable).collect(),
            scroll: None,
            fields: Vec::new(),
            focus: 0,
            list: None,
            error: None,
            verb: "OK",
            answer: None,
            second_verb: None,
            projector: Projector::default(),
        }
    }

    /// Whether it has a Cancel button as well.
    pub fn is_question(&self) -> bool {
        self.answer.is_some() || self.list.is_some()
    }

    #[cfg(target_family = "wasm")]
    pub fn reads_a_file(&self) -> bool {
        self.is_of_kind(ListKind::Files) && self.verb == "Open"
    }

    /// Whether nothing has been typed or chosen in its list.
    pub fn is_untouched(&self) -> bool {
        self.query().is_empty() && self.list.as_ref().is_some_and(|list| list.chosen == Some(0))
    }

    /// Shows an answer that a job could not use, and why.
    pub fn refuse(&mut self, answer: &str, problem: &str) {
        self.change_text(|editor| *editor = Editor::new(answer.to_owned()));
        self.error = Some(printable(problem));
    }

    fn is_of_kind(&self, kind: ListKind) -> bool {
        self.list.as_ref().is_some_and(|list| list.kind == kind)
    }

    fn query(&self) -> &str {
        self.fields.first().map_or("", Field::text)
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        if let Value::Text(editor) = &mut self.fields.get_mut(self.focus)?.value {
            Some(editor)
        } else {
            None
        }
    }

    fn refresh(&mut self) {
        if let Some(list) = &mut self.list {
            list.refresh(&self.fields);
        }
    }

    fn is_gallery(&self) -> bool {
        self.list.as_ref().is_some_and(|list| matches!(list.kind, ListKind::Gallery(_)))
    }

    /// Whether the left and right arrows move among the pictures, and not in the text.
    pub fn takes_side_arrows(&self) -> bool {
        let grid = self.list.as_ref().filter(|list| list.grid().is_some());
        grid.is_some_and(|list| list.has_user_chosen || self.query().is_empty())
    }

    /// A gallery's rows follow its choice of kind, and keys still go to its search.
    fn note_choice(&mut self) {
        if self.is_gallery() {
            self.focus = 0;
            self.refresh();
        }
    }

    fn chosen_row(&self) -> Option<&Row> {
        self.list.as_ref()?.chosen_row()
    }

    /// What removes the chosen row, if anything does.
    pub fn removal(&self) -> Option<&Command> {
        self.chosen_row()?.removal.as_ref()
    }

    /// The file of the chosen row, if it needs a preview that has not been asked for yet.
    pub fn take_unread(&mut self) -> Option<PathBuf> {
        let list = self.list.as_mut()?;
        let row = list.chosen?;
        if list.previewing == list.rows[row].unread {
            return None;
        }
        list.previewing.clone_from(&list.rows[row].unread);
        list.previewing.clone()
    }

    pub fn show_preview(&mut self, Preview { path, caption, picture }: Preview) {
        let rows = self.list.iter_mut().flat_map(|list| &mut list.rows);
        for row in rows.filter(|row| row.unread.as_ref() == Some(&path)) {
            row.note = printable(&caption);
            row.preview.clone_from(&picture);
            row.unread = None;
        }
    }

    /// Moves through the text, or else the rows, or else the fields.
    fn step(&mut self, by: isize) {
        if let Some(first) = &mut self.scroll {
            *first = first.saturating_add_signed(by).min(self.paragraphs.len().saturating_sub(1));
        } else if let Some(list) = self.list.as_mut().filter(|list| !list.rows.is_empty()) {
            list.step(by);
        } else {
            self.step_focus(by > 0);
        }
    }

    fn step_focus(&mut self, is_forwards: bool) {
        let count = self.fields.len().max(1);
        self.focus = (self.focus + if is_forwards { 1 } else { count - 1 }) % count;
    }

    /// Obeys a key, or says which button it stands for.
    fn press(&mut self, stroke: &Stroke) -> Option<Click> {
        let is_help = self.is_of_kind(ListKind::Commands) && self.query().is_empty();
        if stroke.key == Key::Esc
            || (is_help && matches!(stroke.key, Key::Char('?') | Key::Function(1)))
        {
            return (!stroke.repeat).then_some(Click::Cancel);
        }
        // Home and End move the caret first, and move through the list once the caret is there.
        let has_ends = self.list.is_some() || self.scroll.is_some();
        if has_ends
            && matches!(stroke.key, Key::Home | Key::End)
            && self.editor().is_none_or(|editor| editor.is_at(stroke.key))
        {
            self.step(if stroke.key == Key::Home { isize::MIN } else { isize::MAX });
            return None;
        }
        if let Key::Arrow(side @ (Direction::Left | Direction::Right)) = stroke.key
            && self.takes_side_arrows()
        {
            self.step(side.step().0 as isize);
            return None;
        }
        let is_second = (stroke.key == Key::Enter && stroke.shift)
            || (stroke.ctrl && stroke.key == Key::Char('o'));
        if is_second && self.second_verb.is_some() {
            return Some(Click::Second);
        }
        let query = self.query().to_owned();
        if self.editor().is_some_and(|editor| editor.press(stroke)) {
            if self.query() != query {
                self.refresh();
            }
            return None;
        }
        let (line, page) = self.list.as_ref().map_or((1, PAGE), |list| (list.line(), list.page()));
        match stroke.key {
            Key::Enter if !stroke.repeat => return Some(Click::Accept),
            Key::Tab if self.is_gallery() => {
                self.fields.get_mut(1)?.cycle(!stroke.shift);
                self.note_choice();
            }
            Key::Tab if self.fields.len() > 1 => self.step_focus(!stroke.shift),
            Key::Tab => self.step(if stroke.shift { -1 } else { 1 }),
            Key::Arrow(Direction::Up) => self.step(-line),
            Key::Arrow(Direction::Down) => self.step(line),
            Key::PageUp => self.step(-page),
            Key::PageDown => self.step(page),
            Key::Arrow(Direction::Left) => self.fields.get_mut(self.focus)?.cycle(false),
            Key::Arrow(Direction::Right) | Key::Char(' ') => {
                self.fields.get_mut(self.focus)?.cycle(true)
            }
            _ => {}
        }
        None
    }

    fn click(&mut self, click: Click) -> Option<()> {
        match click {
            Click::Field(field) => {
                self.fields.get_mut(field)?.cycle(true);
                self.focus = field;
                if field > 0 {
                    self.note_choice();
                }
            }
            Click::Option { field, option } => {
                if let Value::Choice { options, chosen } = &mut self.fields.get_mut(field)?.value {
                    *chosen = option.min(options.len() - 1);
                    self.focus = field;
                    self.note_choice();
                }
            }
            Click::Page(pages) => self.step(pages * self.list.as_ref()?.page()),
            Click::Row(row) => {
                let list = self.list.as_mut().filter(|list| row < list.rows.len())?;
                (list.chosen, list.has_user_chosen) = (Some(row), true);
            }
            Click::Scroll(notches) if self.list.is_some() || self.scroll.is_some() => {
                self.step(notches)
            }
            Click::Scroll(_) | Click::Accept | Click::Second | Click::Remove | Click::Cancel => {}
        }
        Some(())
    }

    /// What accepting it does. With nothing to do, it just closes.
    fn effect(&self) -> Result<Option<Effect>> {
        match (&self.list, &self.answer) {
            (Some(List { rows, chosen: Some(row), .. }), _) => Ok(Some(rows[*row].effect.clone())),
            (_, Some(answer)) => answer(&self.fields).map(Some),
            (Some(_), None) => bail!("nothing matches"),
            (None, None) => Ok(None),
        }
    }

    pub(super) fn respond(&mut self, input: &Input) -> Response {
        let click = match input {
            Input::Key(stroke) if stroke.ctrl && stroke.key == Key::Char('v') => {
                return Response::StayOpen(Some(Clipboard::Fetch.into()));
            }
            Input::Key(stroke) if stroke.ctrl && stroke.key == Key::Char('d') => {
                Some(Click::Remove)
            }
            Input::Key(stroke) => match command_for(stroke.chord().into()) {
                // The keys that start and stop a search work while its table is open.
                Some(command @ Command::Soups(_)) if self.is_of_kind(ListKind::Soups) => {
                    return Response::StayOpen(Some(command));
                }
                _ => self.press(stroke),
            },
            Input::Text(text) => {
                self.change_text(|editor| editor.insert(text));
                None
            }
            Input::Field(field, text) if *field < self.fields.len() => {
                self.focus = *field;
                self.change_text(|editor| editor.replace(text));
                None
            }
            &Input::Dialog(click) => self.click(click).map(|()| click),
            _ => return Response::StayOpen(None),
        };
        self.error = None;
        match click {
            Some(Click::Accept) => self.accept(),
            Some(Click::Second) => {
                Response::doing(self.chosen_row().and_then(|row| row.second.clone()))
            }
            Some(Click::Remove) => Response::doing(self.removal().cloned()),
            Some(Click::Cancel) => Response::Close(None),
            _ => Response::StayOpen(None),
        }
    }

    fn accept(&mut self) -> Response {
        match self.effect() {
            Ok(None) => return Response::Close(None),
            Ok(Some(Effect::Do(command))) => return Response::Close(Some(command)),
            Ok(Some(Effect::Type(text))) => {
                self.focus = 0;
                self.change_text(|editor| *editor = Editor::new(text));
            }
            Err(error) => self.error = Some(printable(format_args!("{error:#}"))),
        }
        Response::StayOpen(None)
    }

    fn change_text(&mut self, change: impl FnOnce(&mut Editor)) {
        if let Some(editor) = self.editor() {
            change(editor);
            self.refresh();
        }
    }
}
