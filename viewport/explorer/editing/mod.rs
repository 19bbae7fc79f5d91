//! The selection, the floating paste and the user's own stamp, and the jobs that change cells.

mod clipboard;
mod floating;
mod operations;
mod placing;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use coordlife::catalogue::Entry;
use coordlife::format::ReadOptions;
use coordlife::soup::Balance;
use coordlife::{Board, Cell, Colony, Pattern, Rect, Rule, Symmetry};

pub use self::clipboard::{Clip, Paste};
pub use self::floating::Floating;
pub use self::placing::centred;
use super::document::{Original, Revision};
use super::jobs::{Job, JobKind};
use super::navigation::Camera;

/// The commands that choose what an edit will work on.
#[derive(Clone, Debug)]
pub enum Choose {
    /// Starts a selection at the cursor, or ends it there.
    Corner,
    Area(Option<Rect>),
    All,
    /// Shows a built-in pattern as a paste, to be placed.
    Paste(&'static Entry),
    /// Where the middle of the paste is to be.
    PastePlace(Cell),
}

/// The commands that work on cells.
#[derive(Clone, Debug)]
pub enum Edit {
    /// One of the cursor's cells, in reading order.
    Toggle(usize),
    StartStroke(Cell),
    ContinueStroke {
        from: Cell,
        to: Cell,
    },
    Stamp(&'static Entry),
    StampUserPattern,
    /// Takes the selection, or else what is on screen.
    StoreUserPattern,

    /// Puts the paste down, where it is or at a cell.
    Land(Option<Cell>),
    Random,
    Fill {
        density: f64,
        balance: Balance,
    },
    Turn(Symmetry),

    Erase,
    Cut,
    Rule(Rule),
    /// Unless it is `sure`, it asks before dropping cells.
    Board {
        board: Option<Board>,
        sure: bool,
    },
    Describe {
        name: String,
        author: String,
        comments: Vec<String>,
    },
}

/// What the job of an [`Edit`] has made.
pub struct Edited {
    /// There is none if the pattern stays as it is.
    pub revision: Option<Revision>,
    pub outcome: Outcome,
}

/// What else follows from an edit that has worked.
pub enum Outcome {
    Nothing,
    Stroke { alive: bool },
    Stamped(&'static Entry),
    Selection(Option<Rect>),
    Floating(Option<Floating>),
    Cut(Clip),
    UserPattern(Colony),
    Board(Option<Board>),
    WouldDrop { board: Option<Board>, dropped: u128 },
}

impl From<Option<Revision>> for Edited {
    fn from(revision: Option<Revision>) -> Self {
        Self { revision, outcome: Outcome::Nothing }
    }
}

#[derive(Clone, Copy, Debug)]
enum Selection {
    /// From here to wherever the cursor is.
    Growing(Rect),
    Made(Rect),
}

pub struct Editing {
    selection: Option<Selection>,
    floating: Option<Floating>,
    /// Whether the stroke of the mouse makes cells alive, once its first click has worked.
    stroke: Option<bool>,
    /// The last text copied, for where there is no clipboard.
    copied: Option<Arc<str>>,
    user_pattern: Colony,
    seed: u64,
}

type Operation = Box<dyn FnOnce(&Original) -> Result<Edited> + Send>;

impl Editing {
    pub fn new(user_pattern: Colony, seed: u64) -> Self {
        Self { selection: None, floating: None, stroke: None, copied: None, user_pattern, seed }
    }

    pub fn selected(&self, camera: &Camera) -> Option<Rect> {
        Some(match self.selection? {
            Selection::Growing(anchor) => anchor.union(camera.cursor_area()),
            Selection::Made(area) => area,
        })
    }

    pub fn is_selecting(&self) -> bool {
        matches!(self.selection, Some(Selection::Growing(_)))
    }

    pub fn select(&mut self, area: Option<Rect>) {
        self.selection = area.map(Selection::Made);
    }

    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    pub fn set_floating(&mut self, floating: Option<Floating>) {
        self.floating = floating;
    }

    pub fn set_stroke(&mut self, alive: bool) {
        self.stroke = Some(alive);
    }

    pub fn user_pattern(&self) -> Result<Colony> {
        ensure!(
            !self.user_pattern.is_empty(),
            "you have no pattern yet: U then S stores what is on screen"
        );
        Ok(self.user_pattern.clone())
    }

    pub fn set_user_pattern(&mut self, cells: Colony) {
        self.user_pattern = cells;
    }

    /// Drops the paste, or else the selection. Says whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.floating.take().is_some() || self.selection.take().is_some()
    }

    /// Another document has come.
    pub fn start_over(&mut self) {
        self.selection = None;
        self.floating = None;
        self.stroke = None;
    }

    pub fn choose(&mut self, command: Choose, colony: &Colony, camera: &Camera) -> Result<()> {
        match command {
            Choose::Corner if self.is_selecting() => self.select(self.selected(camera)),
            Choose::Corner => self.selection = Some(Selection::Growing(camera.cursor_area())),
            Choose::Area(area) => self.select(area),
            Choose::All => self.select(Some(colony.bounds().context("nothing is alive")?)),
            Choose::Paste(entry) => self.floating = Some(Floating::new(entry.colony())),
            Choose::PastePlace(centre) => self.move_paste(centre, camera),
        }
        Ok(())
    }

    /// The job that does `command`, unless there is nothing to do.
    pub fn edit(
        &mut self,
        command: Edit,
        original: Original,
        camera: Camera,
    ) -> Result<Option<Job<Edited>>> {
        let Some(operation) = self.operation(command, camera)? else { return Ok(None) };
        Ok(Some(Job::new(JobKind::Edit, "Editing", move |_| operation(&original))))
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }

    fn operation(&mut self, command: Edit, camera: Camera) -> Result<Option<Operation>> {
        let selection = self.selected(&camera);
        let view = camera.view().area();
        let required_selection =
            || selection.context("nothing is selected: press V and move, or drag with Shift");

        Ok(Some(match command {
            Edit::Toggle(place) => {
                let cell =
                    camera.cursor_area().top_left().offset(place as i64 % 2, place as i64 / 2);
                Box::new(move |original| operations::toggle(original, cell))
            }
            Edit::StartStroke(cell) => {
                self.stroke = None;
                Box::new(move |original| operations::start_stroke(original, cell))
            }
            Edit::ContinueStroke { from, to } => {
                let Some(alive) = self.stroke else { return Ok(None) };
                Box::new(move |original| operations::continue_stroke(original, from, to, alive))
            }
            Edit::Stamp(entry) => Box::new(move |original| {
                let stamped = operations::stamp(original, &entry.colony(), camera.centre())?;
                Ok(Edited { outcome: Outcome::Stamped(entry), ..stamped })
            }),
            Edit::StampUserPattern => {
                let cells = self.user_pattern()?;
                Box::new(move |original| operations::stamp(original, &cells, camera.centre()))
            }
            Edit::StoreUserPattern => {
                Box::new(move |original| operations::store(original, selection.unwrap_or(view)))
            }
            Edit::Land(centre) => {
                if let Some(centre) = centre {
                    self.move_paste(centre, &camera);
                }
                self.select(selection);
                let Some(floating) = self.floating.clone() else { return Ok(None) };
                Box::new(move |original| operations::land(original, &floating.placed(&camera)?))
            }
            Edit::Random => {
                let seed = self.next_seed();
                Box::new(move |original| operations::sprinkle(original, camera.cursor_area(), seed))
            }
            Edit::Fill { density, balance } => {
                let seed = self.next_seed();
                let area = selection.unwrap_or(view);
                Box::new(move |original| operations::fill(original, area, density, balance, seed))
            }
            Edit::Turn(symmetry) => match self.floating.clone() {
                Some(floating) => Box::new(move |_| {
                    let outcome = Outcome::Floating(Some(floating.turned(symmetry)?));
                    Ok(Edited { revision: None, outcome })
                }),
                None => {
                    Box::new(move |original| operations::turn(original, selection, view, symmetry))
                }
            },
            Edit::Erase => {
                let area = required_selection()?;
                Box::new(move |original| operations::erase(original, area))
            }
            Edit::Cut => {
                let area = required_selection()?;
                Box::new(move |original| operations::cut(original, area))
            }
            Edit::Rule(rule) => Box::new(move |original| operations::set_rule(original, rule)),
            Edit::Board { board, sure } => {
                Box::new(move |original| operations::set_board(original, board, sure))
            }
            Edit::Describe { name, author, comments } => {
                Box::new(move |original| operations::describe(original, name, author, comments))
            }
        }))
    }

    fn move_paste(&mut self, centre: Cell, camera: &Camera) {
        if let Some(floating) = &mut self.floating {
            floating.move_to(centre, camera);
        }
    }

    /// Copies the selection, or else all of `pattern`.
    pub fn copy(&self, pattern: &Pattern, camera: &Camera) -> Job<Clip> {
        let selection = self.selected(camera);
        let colony = pattern.colony.clone();
        let rule = pattern.rule;
        Job::new(JobKind::Clipboard, "Copying", move |_| match selection {
            Some(area) => clipboard::copy(&colony.inside(area), rule),
            None => clipboard::copy(&colony, rule),
        })
    }

    pub fn note_copied(&mut self, text: Arc<str>) {
        self.copied = Some(text);
    }

    /// Fetches the clipboard's text, or else what was last copied here.
    pub fn fetch(&self) -> Job<Arc<str>> {
        let copied = self.copied.clone();
        Job::new(JobKind::Clipboard, "Pasting", move |worker| {
            let text = worker.host.clipboard().get().context("cannot paste")?;
            text.map(Arc::from).or(copied).context("there is no text on the clipboard")
        })
    }

    pub fn paste(text: Arc<str>, rule: Rule, options: ReadOptions) -> Job<Paste> {
        Job::new(JobKind::Read, "Pasting", move |_| clipboard::paste(&text, rule, &options))
    }
}
