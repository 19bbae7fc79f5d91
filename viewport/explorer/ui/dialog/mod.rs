//! Dialogs as plain data, so that they behave the same in the window, the terminal and the browser.
//!
//! A dialog changes nothing by itself. OK turns it into a [`Command`], and Cancel drops it.

mod asking;
mod browser;
mod confirmations;
mod editor;
mod forms;
mod lists;
mod rules;
mod sample_soup;
mod soups;

use std::path::PathBuf;

use anyhow::{Result, bail};
use coordlife::printable;

pub use self::editor::Editor;
use self::sample_soup::SampleSoup;
pub use super::input::Click;
use super::keymap::command_for;
use super::{Input, Key, Stroke};
use crate::explorer::command::{Clipboard, Command};
use crate::explorer::filing::Preview;
use crate::explorer::shared::thumbnail::Thumbnail;
use crate::explorer::tab::navigation::Direction;

/// The rows that Page Up and Page Down move by.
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
    /// What accepting does when no row is chosen. A message has nothing to do.
    answer: Option<Answer>,
    /// The soup that runs in the preview, if the rows are rules.
    sample: Option<SampleSoup>,
}

type Answer = Box<dyn Fn(&[Field]) -> Result<Effect>>;

pub struct Field {
    pub label: &'static str,
    pub value: Value,
}

pub enum Value {
    Text(Editor),
    Switch(bool),
    Choice { options: Vec<&'static str>, chosen: usize },
}

/// Rows that follow from the text of the first field.
pub struct List {
    pub rows: Vec<Row>,
    pub chosen: Option<usize>,
    /// Whether the user has chosen that row, which is otherwise just the first.
    has_user_chosen: bool,
    pub kind: ListKind,
    source: Source,
    /// The file whose preview was last asked for.
    previewing: Option<PathBuf>,
}

type Source = Box<dyn Fn(&str) -> Vec<Row>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Plain,
    /// A large window shows it all at once.
    Commands,
    /// What is typed is the answer, until the user chooses a row.
    Files,
    /// The rows change while it is open.
    Soups,
}

#[derive(Clone)]
pub struct Row {
    pub label: String,
    pub detail: String,
    /// A sentence and a picture, shown while the row is chosen.
    pub note: String,
    pub preview: Option<Thumbnail>,
    /// The file that the note and the preview have yet to be read from.
    unread: Option<PathBuf>,
    effect: Effect,
    /// What Ctrl+D does, if the row can be removed.
    removal: Option<Command>,
}

#[derive(Clone)]
enum Effect {
    Do(Command),
    /// The dialog stays open, with this in its first field.
    Type(String),
}

/// What becomes of a dialog after some input, and what is to be done.
pub enum Response {
    StayOpen(Option<Command>),
    Close(Option<Command>),
}

impl Field {
    fn text(&self) -> &str {
        if let Value::Text(editor) = &self.value { editor.text() } else { "" }
    }

    /// The option that is chosen, or 1 for a switch that is on.
    fn chosen(&self) -> usize {
        match self.value {
            Value::Text(_) => 0,
            Value::Switch(is_on) => is_on.into(),
            Value::Choice { chosen, .. } => chosen,
        }
    }

    fn cycle(&mut self, forwards: bool) {
        match &mut self.value {
            Value::Text(_) => {}
            Value::Switch(is_on) => *is_on = !*is_on,
            Value::Choice { options, chosen } => {
                *chosen = (*chosen + if forwards { 1 } else { options.len() - 1 }) % options.len();
            }
        }
    }
}

impl Row {
    fn new(label: impl std::fmt::Display, detail: impl std::fmt::Display, effect: Effect) -> Self {
        Self {
            label: printable(label),
            detail: printable(detail),
            note: String::new(),
            preview: None,
            unread: None,
            effect,
            removal: None,
        }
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
            sample: None,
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
        let query = self.query().to_owned();
        if let Some(list) = &mut self.list {
            list.rows = (list.source)(&query);
            list.previewing = None;
            list.has_user_chosen = false;
            list.chosen = (list.kind != ListKind::Files && !list.rows.is_empty()).then_some(0);
        }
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
        } else if let Some(List { rows, chosen, has_user_chosen, .. }) =
            self.list.as_mut().filter(|list| !list.rows.is_empty())
        {
            let row = chosen.map_or(by.max(1) as usize - 1, |row| row.saturating_add_signed(by));
            *chosen = Some(row.min(rows.len() - 1));
            *has_user_chosen = true;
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
        let query = self.query().to_owned();
        if self.editor().is_some_and(|editor| editor.press(stroke)) {
            if self.query() != query {
                self.refresh();
            }
            return None;
        }
        match stroke.key {
            Key::Enter if !stroke.repeat => return Some(Click::Accept),
            Key::Tab if self.fields.len() > 1 => self.step_focus(!stroke.shift),
            Key::Tab => self.step(if stroke.shift { -1 } else { 1 }),
            Key::Arrow(Direction::Up) => self.step(-1),
            Key::Arrow(Direction::Down) => self.step(1),
            Key::PageUp => self.step(-PAGE),
            Key::PageDown => self.step(PAGE),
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
            }
            Click::Option { field, option } => {
                if let Value::Choice { options, chosen } = &mut self.fields.get_mut(field)?.value {
                    *chosen = option.min(options.len() - 1);
                    self.focus = field;
                }
            }
            Click::Row(row) => {
                let list = self.list.as_mut().filter(|list| row < list.rows.len())?;
                (list.chosen, list.has_user_chosen) = (Some(row), true);
            }
            Click::Scroll(notches) if self.list.is_some() || self.scroll.is_some() => {
                self.step(notches)
            }
            Click::Scroll(_) | Click::Accept | Click::Cancel => {}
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
                let row = self.list.as_ref().and_then(|list| list.rows.get(list.chosen?));
                let removal = row.and_then(|row| row.removal.clone());
                return removal.map_or(Response::StayOpen(None), |it| Response::Close(Some(it)));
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
