//! Dialogs as data, so that the window and the terminal share their keys and their meaning.
//!
//! A dialog changes nothing by itself. OK turns it into a [`Command`], and Cancel drops it.

mod browser;
mod editor;
mod forms;
mod lists;

use anyhow::{Result, bail};
use coordlife::{Colony, printable};

pub use self::editor::Editor;
use super::{Input, Key, Labels, Parts, Stroke};
use crate::explorer::command::{Clipboard, Command, FilePurpose, Question};
use crate::explorer::navigation::Direction;

/// The rows that Page Up and Page Down move by.
const PAGE: isize = 10;

pub struct Dialog {
    pub title: String,
    pub paragraphs: Vec<String>,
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
}

type Answer = Box<dyn Fn(&[Field]) -> Result<Outcome>>;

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
    pub kind: ListKind,
    source: Source,
}

type Source = Box<dyn Fn(&str) -> Vec<Row>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListKind {
    Plain,
    /// A large window shows it all at once.
    Commands,
    /// What is typed is the answer, until the user chooses a row.
    Files,
}

#[derive(Clone)]
pub struct Row {
    pub label: String,
    pub detail: String,
    /// A sentence and a picture, shown while the row is chosen.
    pub note: String,
    pub preview: Option<Colony>,
    outcome: Outcome,
}

#[derive(Clone)]
enum Outcome {
    Do(Command),
    /// The dialog stays open, with this in its first field.
    Type(String),
}

/// What becomes of a dialog after some input, and what is to be done.
pub enum Response {
    StayOpen(Option<Command>),
    Close(Option<Command>),
}

/// What the mouse can do to a dialog.
#[derive(Clone, Copy, Debug)]
pub enum Click {
    Field(usize),
    Option { field: usize, option: usize },
    Row(usize),
    Accept,
    Cancel,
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
    fn new(
        label: impl std::fmt::Display,
        detail: impl std::fmt::Display,
        outcome: Outcome,
    ) -> Self {
        Self {
            label: printable(label),
            detail: printable(detail),
            note: String::new(),
            preview: None,
            outcome,
        }
    }
}

impl Dialog {
    pub fn message(title: &str, text: &str) -> Self {
        Self {
            title: title.to_owned(),
            paragraphs: text.lines().map(printable).collect(),
            fields: Vec::new(),
            focus: 0,
            list: None,
            error: None,
            verb: "OK",
            answer: None,
        }
    }

    /// Whether it has a Cancel button as well.
    pub fn is_question(&self) -> bool {
        self.answer.is_some() || self.list.is_some()
    }

    /// Whether nothing has been typed or chosen in its list.
    pub fn is_untouched(&self) -> bool {
        self.query().is_empty() && self.list.as_ref().is_some_and(|list| list.chosen == Some(0))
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
            list.chosen = (list.kind != ListKind::Files && !list.rows.is_empty()).then_some(0);
        }
    }

    fn step(&mut self, by: isize) {
        match &mut self.list {
            Some(List { rows, chosen, .. }) if !rows.is_empty() => {
                *chosen =
                    Some(chosen.map_or(0, |row| row.saturating_add_signed(by).min(rows.len() - 1)));
            }
            _ => {
                self.focus = (self.focus as isize + by.signum())
                    .rem_euclid(self.fields.len().max(1) as isize)
                    as usize
            }
        }
    }

    /// Obeys a key, or says which button it stands for.
    fn press(&mut self, stroke: &Stroke) -> Option<Click> {
        let is_help = self.list.as_ref().is_some_and(|list| list.kind == ListKind::Commands)
            && self.query().is_empty();
        if stroke.key == Key::Esc
            || (is_help && matches!(stroke.key, Key::Char('?') | Key::Function(1)))
        {
            return (!stroke.repeat).then_some(Click::Cancel);
        }
        if self.editor().is_some_and(|editor| editor.press(stroke)) {
            self.refresh();
            return None;
        }
        match stroke.key {
            Key::Enter if !stroke.repeat => return Some(Click::Accept),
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
                self.list.as_mut().filter(|list| row < list.rows.len())?.chosen = Some(row)
            }
            Click::Accept | Click::Cancel => {}
        }
        Some(())
    }

    /// What accepting it does. With nothing to do, it just closes.
    fn outcome(&self) -> Result<Option<Outcome>> {
        match (&self.list, &self.answer) {
            (Some(List { rows, chosen: Some(row), .. }), _) => Ok(Some(rows[*row].outcome.clone())),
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
            Input::Key(stroke) => self.press(stroke),
            Input::Text(text) => {
                self.change_text(|editor| editor.insert(text));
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
        match self.outcome() {
            Ok(None) => return Response::Close(None),
            Ok(Some(Outcome::Do(command))) => return Response::Close(Some(command)),
            Ok(Some(Outcome::Type(text))) => self.change_text(|editor| *editor = Editor::new(text)),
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

    pub(in crate::explorer) fn asking(
        question: Question,
        parts: Parts,
        labels: Labels,
    ) -> Result<Dialog> {
        let Parts { document, navigation, editing, filing, settings, host } = parts;
        let pattern = document.pattern();
        Ok(match question {
            Question::About => forms::about(),
            Question::Bookmark => lists::bookmarks(navigation.bookmarks())?,
            Question::Cell => forms::cell(navigation.camera().cursor()),
            Question::Clear => forms::clear(),
            Question::Command => lists::commands(labels),
            Question::Description => forms::description(pattern),
            Question::Drop { board, dropped } => forms::drop_cells(board, dropped),
            Question::File(purpose) => {
                if purpose == FilePurpose::WriteUserPattern {
                    editing.user_pattern()?;
                }
                browser::dialog(purpose, filing.file_of(document), &pattern.name, host.clone())
            }
            Question::Fill => forms::fill(editing.selected(navigation.camera()).is_some()),
            Question::Generation => forms::generation(pattern.generation, document.beginning()),
            Question::Length(target) => forms::length(target),
            Question::Overwrite(target, command) => forms::overwrite(&target, *command),
            Question::Preferences => forms::preferences(settings),
            Question::Recovery => lists::recovery_files(&document.recovery.others(), host.date())?,
            Question::Rule => lists::rules(pattern.rule),
            Question::Speed => lists::speeds(document.playback.speed()),
            Question::Stamp => lists::stamps(),
            Question::Topology => forms::topology(pattern.board),
        })
    }
}
