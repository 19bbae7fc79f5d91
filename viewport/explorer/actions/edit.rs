//! Commands that change the present generation.

use anyhow::{Context, Result, ensure};
use coordlife::catalogue::Entry;
use coordlife::soup::{self, Balance};
use coordlife::{Board, Colony, Engine, Pattern, Rect, Rule, Symmetry};

use super::Floating;
use super::floating::{centred, turned_in_place};
use crate::explorer::dialog::Question;
use crate::explorer::{Effect, Explorer};

#[derive(Clone, Debug)]
pub enum Edit {
    /// One of the cursor's cells, in reading order.
    Toggle(usize),
    Stamp(&'static Entry),
    /// Shows a built-in pattern as a paste, to be placed.
    Pick(&'static Entry),
    Random,
    Fill {
        density: f64,
        balance: Balance,
    },
    Turn(Symmetry),
    Select,
    SelectAll,
    Erase,
    Copy,
    Cut,
    Paste,
    Land,
    Clear,
    Rule(Rule),
    /// Unless it is `sure`, it asks before dropping cells.
    Board {
        board: Option<Board>,
        sure: bool,
    },
    Words {
        name: String,
        author: String,
        comments: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// From here to wherever the cursor is.
    Growing(Rect),
    Made(Rect),
}

impl Explorer {
    pub(in crate::explorer) fn edit(&mut self, command: Edit) -> Result<()> {
        let colony = self.timeline.colony().clone();
        match command {
            Edit::Toggle(place) => {
                let cell =
                    self.camera.cursor_area().top_left().offset(place as i64 % 2, place as i64 / 2);
                self.set_colony("typing", colony.toggled(&Colony::from_iter([cell])))?;
            }
            Edit::Stamp(entry) => {
                self.stamp(&entry.colony())?;
                self.say(format_args!("{}. {}", entry.name(), entry.description()));
            }
            Edit::Pick(entry) => self.floating = Some(Floating::new(entry.colony())),
            Edit::Random => {
                let area = self.camera.cursor_area().grown(3);
                let random = self.random(area, 0.45, Balance::None)?;
                self.set_colony("random pattern", colony.union(&random))?;
            }
            Edit::Fill { density, balance } => {
                let random = self.random(self.target(), density, balance)?;
                self.set_colony("fill", colony.outside(self.target()).union(&random))?;
            }
            Edit::Turn(symmetry) => self.turn(symmetry)?,
            Edit::Select => {
                self.selection = match self.selection {
                    Some(Selection::Growing(_)) => self.selected().map(Selection::Made),
                    _ => Some(Selection::Growing(self.camera.cursor_area())),
                };
            }
            Edit::SelectAll => {
                self.selection =
                    Some(Selection::Made(colony.bounds().context("nothing is alive")?));
            }
            Edit::Erase => {
                self.set_colony("erasing", colony.outside(self.required_selection()?))?
            }
            Edit::Copy => {
                self.copy(&self.selected().map_or(colony.clone(), |area| colony.inside(area)))?
            }
            Edit::Cut => {
                let area = self.required_selection()?;
                self.copy(&colony.inside(area))?;
                self.set_colony("cut", colony.outside(area))?;
                self.selection = None;
            }
            Edit::Paste => self.effects.push(Effect::FetchClipboard),
            Edit::Land => self.land()?,
            Edit::Clear => {
                let mut empty = Pattern::default();
                (empty.rule, empty.board) =
                    (self.timeline.pattern().rule, self.timeline.pattern().board);
                self.start_over("clearing", empty)?;
                self.say("Cleared. Ctrl+Z brings it back");
            }
            Edit::Rule(rule) => self.change("change of rule", |pattern| pattern.rule = rule)?,
            Edit::Board { board, sure } => self.set_board(board, sure)?,
            Edit::Words { name, author, comments } => {
                self.change("change of words", |pattern| {
                    (pattern.name, pattern.author, pattern.comments) = (name, author, comments);
                })?
            }
        }
        Ok(())
    }

    pub(in crate::explorer) fn selected(&self) -> Option<Rect> {
        Some(match self.selection? {
            Selection::Growing(anchor) => anchor.union(self.camera.cursor_area()),
            Selection::Made(area) => area,
        })
    }

    fn required_selection(&self) -> Result<Rect> {
        self.selected().context("nothing is selected: press V and move, or drag with Shift")
    }

    /// The selection, or else what is on screen.
    pub(super) fn target(&self) -> Rect {
        self.selected().unwrap_or(self.camera.view().area())
    }

    /// The cells that can be alive.
    fn ground(&self) -> Rect {
        let board = self.timeline.pattern().board;
        board.and_then(|board| board.area().intersection(Rect::PLANE)).unwrap_or(Rect::PLANE)
    }

    fn change(&mut self, name: &'static str, change: impl FnOnce(&mut Pattern)) -> Result<()> {
        let mut pattern = self.timeline.pattern().clone();
        change(&mut pattern);
        if pattern != *self.timeline.pattern() {
            self.admit(&pattern)?;
            self.timeline.edit(Some(name), pattern);
            self.recovery.note_change();
            self.tour = None;
        }
        Ok(())
    }

    /// Refuses a pattern that could not run.
    pub(super) fn admit(&self, pattern: &Pattern) -> Result<()> {
        if let (Some(board), Some(bounds)) = (pattern.board, pattern.colony.bounds()) {
            ensure!(board.area().encloses(bounds), "that would put cells off the board");
        }
        let is_hashlife = self.exporter.running.engine == Engine::HashLife;
        ensure!(
            !is_hashlife || pattern.board.is_none(),
            "--engine hashlife runs only the plane, not a board"
        );
        ensure!(
            pattern.colony.memory() <= self.exporter.running.max_memory / 2,
            coordlife::Error::TooLarge("the colony would not fit in --max-memory".into())
        );
        Ok(())
    }

    pub(in crate::explorer) fn set_colony(
        &mut self,
        name: &'static str,
        colony: Colony,
    ) -> Result<()> {
        self.change(name, |pattern| pattern.colony = colony)
    }

    /// Carries on the drawing that a click began, as far as the board goes.
    pub(in crate::explorer) fn scribble(&mut self, cells: &Colony, alive: bool) {
        let (colony, cells) = (self.timeline.colony(), cells.inside(self.ground()));
        let colony = if alive { colony.union(&cells) } else { colony.difference(&cells) };
        self.timeline.edit(None, self.timeline.pattern().with_colony(colony));
        self.recovery.note_change();
    }

    pub(super) fn stamp(&mut self, cells: &Colony) -> Result<()> {
        let cells = centred(cells, self.camera.centre())?;
        self.set_colony("stamp", self.timeline.colony().union(&cells))
    }

    fn random(&mut self, area: Rect, density: f64, balance: Balance) -> Result<Colony> {
        self.seed = self.seed.wrapping_add(1);
        let area = area.intersection(self.ground()).context("that is off the board")?;
        ensure!(
            area.area() <= (self.exporter.running.max_memory as u128 / 2).min(1 << 26),
            "{}x{} cells are too many to fill here: select fewer, or open soup:WxH",
            area.width(),
            area.height()
        );
        Ok(soup::fill(area, density, balance, self.seed)?)
    }

    fn turn(&mut self, symmetry: Symmetry) -> Result<()> {
        if let Some(floating) = &mut self.floating {
            return floating.turn(symmetry);
        }
        let colony = self.timeline.colony();
        let cells = colony.inside(self.target());
        let frame = self.selected().or(cells.bounds()).context("nothing is on screen to turn")?;
        let (cells, frame) = turned_in_place(&cells, frame, symmetry)?;
        self.set_colony("turn", colony.outside(self.target()).union(&cells))?;
        self.selection = self.selection.map(|_| Selection::Made(frame));
        Ok(())
    }

    fn set_board(&mut self, board: Option<Board>, sure: bool) -> Result<()> {
        let colony = self.timeline.colony();
        let kept = board.map_or(colony.clone(), |board| colony.inside(board.area()));
        let dropped = colony.population() - kept.population();
        if dropped > 0 && !sure {
            return self.execute(Question::Drop { board, dropped }.into());
        }
        self.change("change of topology", |pattern| {
            (pattern.board, pattern.colony) = (board, kept)
        })?;
        self.settings.board = board;
        if board.is_some() {
            super::show_whole(&mut self.camera, self.timeline.pattern());
        }
        Ok(())
    }
}
