//! Dialogs as data, so that the window and the terminal share their keys and their meaning.
//!
//! A dialog changes nothing by itself. OK turns it into a [`Command`], and Cancel drops it.

mod browser;
mod editor;
mod forms;
mod lists;

use anyhow::Result;
pub use browser::Errand;
use coordlife::{Board, Colony};
pub use editor::Editor;

use super::input::{Direction, Input, Key, Stroke};
use super::{Command, Effect, Explorer};
use crate::files::export::Target;
use coordlife::printable;

const PAGE: isize = 10;

/// The dialogs that can be asked for.
#[derive(Clone, Debug)]
pub enum Question {
    About,
    Bookmark,
    Cell,
    Clear,
    Command,
    Drop {
        board: Option<Board>,
        dropped: u128,
    },
    File(Errand),
    Fill,
    Generation,
    /// How many generations a GIF shows.
    Length(Target),
    /// Whether to write over a file, by doing the command.
    Overwrite(Target, Box<Command>),
    Preferences,
    Recovery,
    Rule,
    Speed,
    Stamp,
    Topology,
    Words,
}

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
            Value::Switch(is_on) => *is_on ^= true,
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
    pub(super) fn message(title: &str, text: &str) -> Self {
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
                    (*chosen, self.focus) = (option.min(options.len() - 1), field);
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
            (Some(_), None) => anyhow::bail!("nothing matches"),
            (None, None) => Ok(None),
        }
    }
}

impl Explorer {
    pub(super) fn ask(&self, question: Question) -> Result<Dialog> {
        Ok(match question {
            Question::About => forms::about(),
            Question::Bookmark => lists::bookmarks(&self.places.bookmarks)?,
            Question::Cell => forms::cell(self.camera.cursor()),
            Question::Clear => forms::clear(),
            Question::Command => lists::commands(self.keyboard.labels),
            Question::Drop { board, dropped } => forms::drop_cells(board, dropped),
            Question::File(errand) => {
                if errand == Errand::WriteUserPattern {
                    self.required_user_pattern()?;
                }
                browser::dialog(errand, self.document.as_ref(), &self.timeline.pattern().name)
            }
            Question::Fill => forms::fill(self.selected().is_some()),
            Question::Generation => {
                forms::generation(self.timeline.generation(), self.timeline.beginning())
            }
            Question::Length(target) => forms::length(target),
            Question::Overwrite(target, command) => forms::overwrite(&target, *command),
            Question::Preferences => forms::preferences(&self.settings),
            Question::Recovery => lists::leftovers(&self.recovery.leftovers())?,
            Question::Rule => lists::rules(self.timeline.pattern().rule),
            Question::Speed => lists::speeds(self.timeline.speed()),
            Question::Stamp => lists::stamps(),
            Question::Topology => forms::topology(self.timeline.pattern().board),
            Question::Words => forms::words(self.timeline.pattern()),
        })
    }

    /// Gives `input` to the dialog that is open.
    pub(super) fn answer(&mut self, input: &Input) -> Result<()> {
        let Some(dialog) = &mut self.dialog else { return Ok(()) };
        self.drag = None;
        let click = match input {
            Input::Key(stroke) if stroke.ctrl && stroke.key == Key::Char('v') => {
                self.effects.push(Effect::FetchClipboard);
                None
            }
            Input::Key(stroke) => dialog.press(stroke),
            Input::Paste(Some(text)) | Input::Dropped(text) => {
                dialog.editor().into_iter().for_each(|editor| editor.insert(text));
                dialog.refresh();
                None
            }
            &Input::Dialog(click) => dialog.click(click).map(|()| click),
            _ => return Ok(()),
        };
        dialog.error = None;
        let outcome = match click {
            Some(Click::Accept) => dialog.outcome(),
            Some(Click::Cancel) => Ok(None),
            _ => return Ok(()),
        };
        match outcome {
            Err(error) => dialog.error = Some(printable(format_args!("{error:#}"))),
            Ok(Some(Outcome::Type(text))) => {
                dialog.editor().into_iter().for_each(|editor| *editor = Editor::new(&text));
                dialog.refresh();
            }
            Ok(Some(Outcome::Do(command))) => {
                self.dialog = None;
                self.execute(command)?;
            }
            Ok(None) => self.dialog = None,
        }
        Ok(())
    }
}
