//! Cells that are worked on apart from the colony: moved, turned, advanced and rewound.

use std::sync::Arc;

use anyhow::{Result, ensure};
use coordlife::catalogue::Entry;
use coordlife::{Anchor, Automaton, Cell, Colony, Pattern, Progress, Rect, Symmetry};

use super::placing::{Turn, wrapped};
use super::runner::Runner;
use crate::explorer::tab::document::Original;

#[derive(Clone, Copy, Debug)]
pub enum Rework {
    Turn(Symmetry),
    Move(Cell),
    Advance(u64),
    Rewind(u64),
}

#[derive(Clone, Default)]
pub struct Piece {
    pub cells: Colony,
    /// What it was `age` generations ago.
    start: Colony,
    age: u64,
    /// The rule that its states are those of, if that is not the document's.
    pub rule: Option<Automaton>,
    /// The labels and bookmarks that move with it.
    pub anchors: Vec<Anchor>,
    /// The name, the author and the comments that it came with.
    words: Arc<Pattern>,
    /// The built-in pattern that it is.
    pub entry: Option<&'static Entry>,
}

impl Piece {
    pub fn new(cells: Colony) -> Self {
        Self { start: cells.clone(), cells, ..Self::default() }
    }

    pub fn built_in(entry: &'static Entry) -> Self {
        Self { entry: Some(entry), ..Self::new(entry.colony()) }
    }

    /// All of `pattern`, with its rule and its comments.
    pub fn of(pattern: Pattern) -> Self {
        Self {
            rule: Some(pattern.rule.clone()),
            anchors: pattern.anchors(),
            words: Arc::new(pattern.with_colony(Colony::default())),
            ..Self::new(pattern.colony)
        }
    }

    /// This piece with other `cells`, which have no past.
    pub fn with_cells(&self, cells: Colony) -> Self {
        Self { start: cells.clone(), cells, age: 0, ..self.clone() }
    }

    pub fn moved(&self, by: Cell) -> Result<Self> {
        let mut piece = self.clone();
        piece.cells = self.cells.translated(by.x, by.y)?;
        piece.start =
            if self.age == 0 { piece.cells.clone() } else { self.start.translated(by.x, by.y)? };
        piece.move_anchors(|cell| cell.offset(by.x, by.y));
        Ok(piece)
    }

    pub fn move_anchors(&mut self, place: impl Fn(Cell) -> Cell) {
        self.anchors.iter_mut().for_each(|anchor| anchor.cell = place(anchor.cell));
    }

    /// The piece by itself on the plane. Two states mean the same under any rule, so a piece that has
    /// no others takes the rule of `pattern`.
    pub fn alone(&self, pattern: &Pattern) -> Pattern {
        let part = pattern.part(self.cells.clone());
        match self.rule.clone().filter(|_| self.cells.has_states()) {
            Some(rule) => Pattern { rule, ..part },
            None => part,
        }
    }

    /// Its cells in states that `pattern` has, wrapped round any board.
    pub fn cells_for(&self, pattern: &Pattern) -> Result<Colony> {
        wrapped(self.alone(pattern).converted(pattern.rule.clone()).colony, pattern.board)
    }

    /// Whether it would lose states in `pattern` that it needs in order to run. Marks are not needed.
    pub fn would_be_flattened(&self, pattern: &Pattern) -> bool {
        let alone = self.alone(pattern);
        let has_only_marks = alone.rule.marks().is_some() && !alone.has_walls();
        !has_only_marks && alone.converted(pattern.rule.clone()).colony != self.cells
    }

    /// Adds its anchors to `pattern`, and returns their indexes there. An empty plane takes its name,
    /// its author and its comments too.
    pub fn annotate(&self, pattern: &mut Pattern) -> Vec<usize> {
        let first = pattern.anchors().len();
        let is_empty = pattern.colony.is_empty();
        if is_empty && pattern.name.is_empty() && pattern.author.is_empty() {
            pattern.name.clone_from(&self.words.name);
            pattern.author.clone_from(&self.words.author);
        }
        if is_empty && pattern.comments.is_empty() {
            pattern.comments.clone_from(&self.words.comments);
        } else {
            self.anchors.iter().for_each(|anchor| pattern.add_anchor(anchor));
        }
        Vec::from_iter(first..first + self.anchors.len())
    }

    /// Moves the anchors of `pattern` that have these sorted `indexes` to where the piece has them.
    pub fn place_anchors(&self, pattern: &mut Pattern, indexes: &[usize]) {
        if indexes.is_empty() {
            return;
        }
        let board = pattern.board;
        let mut all = 0..;
        pattern.move_anchors(|anchor| {
            let Ok(own) = indexes.binary_search(&all.next()?) else { return Some(anchor.cell) };
            let cell = self.anchors[own].cell;
            Some(board.and_then(|board| board.fold(cell)).unwrap_or(cell))
        });
    }

    /// The piece and its `frame` after `rework`.
    pub fn reworked(
        &self,
        rework: Rework,
        frame: Rect,
        original: &Original,
        progress: &dyn Progress,
    ) -> Result<(Self, Rect)> {
        let runner = Runner::new(self.alone(original.pattern()), original, progress);
        let piece = match rework {
            Rework::Turn(symmetry) => {
                let turn = Turn::in_place(frame, symmetry);
                let mut piece = self.with_cells(turn.cells(&self.cells)?);
                piece.move_anchors(|cell| turn.cell(cell));
                return Ok((piece, turn.frame));
            }
            Rework::Move(by) => {
                let frame = frame.translated(by.x, by.y);
                ensure!(Rect::PLANE.encloses(frame), coordlife::Error::EdgeOfPlane);
                return Ok((self.moved(by)?, frame));
            }
            Rework::Advance(generations) => Self {
                cells: runner.advanced(&self.cells, generations)?,
                age: self.age.saturating_add(generations),
                ..self.clone()
            },
            Rework::Rewind(generations) => match self.age.checked_sub(generations) {
                Some(age) => {
                    Self { cells: runner.advanced(&self.start, age)?, age, ..self.clone() }
                }
                None => self.with_cells(runner.rewound(&self.start, generations - self.age)?),
            },
        };
        let bounds = piece.cells.bounds().filter(|&bounds| !frame.encloses(bounds));
        Ok((piece, bounds.unwrap_or(frame)))
    }
}
