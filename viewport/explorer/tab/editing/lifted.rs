//! Cells that are in the colony, but are also remembered separately. They can be moved or turned
//! many times without picking up the cells that they pass over.

use anyhow::{Context, Result, ensure};
use coordlife::catalogue::Entry;
use coordlife::{Cell, Colony, Pattern, Progress, Rect};

use super::piece::{Piece, Rework};
use super::placing::wrapped;
use crate::explorer::tab::document::Original;

#[derive(Clone)]
pub struct Lifted {
    pub(super) piece: Piece,
    /// The colony without the piece.
    pub(super) rest: Colony,
    /// The indexes of the piece's anchors among those of the pattern.
    anchors: Vec<usize>,
    pub(super) frame: Rect,
    /// Whether the cells were stamped or pasted. Otherwise they are the selection.
    pub(super) is_stamp: bool,
}

impl Lifted {
    /// The built-in pattern that it is.
    pub fn entry(&self) -> Option<&'static Entry> {
        self.piece.entry
    }

    /// The cells in `frame`, with the labels and bookmarks in `reach`.
    pub(super) fn selection(pattern: &Pattern, frame: Rect, reach: Rect) -> Self {
        let all = pattern.anchors().into_iter().enumerate();
        let (anchors, carried) = all.filter(|(_, anchor)| reach.contains(anchor.cell)).unzip();
        let mut piece = Piece::new(pattern.colony.inside(frame));
        piece.anchors = carried;
        Self { piece, rest: pattern.colony.outside(frame), anchors, frame, is_stamp: false }
    }

    /// A `piece` that is about to join `pattern`, which gets its anchors now.
    pub(super) fn stamp(pattern: &mut Pattern, piece: Piece) -> Self {
        Self {
            rest: pattern.colony.clone(),
            anchors: piece.annotate(pattern),
            frame: piece.cells.bounds().unwrap_or(Rect::of_cell(Cell::default())),
            piece,
            is_stamp: true,
        }
    }

    /// `pattern`, with the piece where it is now.
    pub(super) fn placed(&self, pattern: &Pattern) -> Result<Pattern> {
        let mut placed = pattern.with_colony(self.rest.union(&self.piece.cells_for(pattern)?));
        self.piece.place_anchors(&mut placed, &self.anchors);
        Ok(placed)
    }

    pub(super) fn reworked(
        self,
        rework: Rework,
        original: &Original,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (mut piece, mut frame) = self.piece.reworked(rework, self.frame, original, progress)?;
        // Once the frame has gone right over a joined edge, it comes in at the other.
        if let Some(board) = original.pattern().board
            && board.area().intersection(frame).is_none()
            && let [Some(first), Some(last)] =
                [frame.top_left(), frame.bottom_right()].map(|corner| board.fold(corner))
        {
            frame = Rect::spanning(first, last);
            piece = piece.with_cells(wrapped(piece.cells.clone(), Some(board))?);
            piece.move_anchors(|cell| board.fold(cell).unwrap_or(cell));
        }
        Ok(Self { piece, frame, ..self })
    }

    /// The piece after `generations` in the colony of `now`, if it has run as it would have alone.
    pub(super) fn caught_up(
        self,
        generations: u64,
        now: &Original,
        progress: &dyn Progress,
    ) -> Result<Self> {
        const MET: &str =
            "the stamp has met other cells since it was put down: select what you mean";
        let (piece, _) =
            self.piece.reworked(Rework::Advance(generations), self.frame, now, progress)?;
        let frame = piece.cells.bounds().context("the stamp has died out")?;
        let cells = piece.cells_for(now.pattern()).context(MET)?;
        ensure!(now.colony().intersection(&cells) == cells, MET);
        Ok(Self { rest: now.colony().difference(&cells), piece, frame, ..self })
    }
}
