//! Cells that are in the colony, but are still kept apart from it. So they can be moved or turned
//! again and again, and take along nothing that they pass over.

use anyhow::Result;
use coordlife::{Cell, Colony, Rect};

use super::piece::{Piece, Rework};
use super::{Edited, Outcome};
use crate::explorer::document::Original;
use crate::explorer::jobs::GoOn;

#[derive(Clone)]
pub struct Lifted {
    piece: Piece,
    /// The colony without it.
    rest: Colony,
    pub(super) frame: Rect,
    /// If it is not, it is the selection.
    pub(super) is_stamp: bool,
    has_been_reworked: bool,
}

impl Lifted {
    pub(super) fn selection(colony: &Colony, frame: Rect) -> Self {
        let piece = Piece::new(colony.inside(frame));
        Self {
            piece,
            rest: colony.outside(frame),
            frame,
            is_stamp: false,
            has_been_reworked: false,
        }
    }

    pub(super) fn stamp(colony: &Colony, cells: Colony) -> Self {
        let frame = cells.bounds().unwrap_or(Rect::of_cell(Cell::default()));
        Self {
            piece: Piece::new(cells),
            rest: colony.clone(),
            frame,
            is_stamp: true,
            has_been_reworked: false,
        }
    }

    pub(super) fn whole(&self) -> Colony {
        self.rest.union(&self.piece.cells)
    }

    pub(super) fn reworked(
        self,
        rework: Rework,
        original: &Original,
        go_on: GoOn,
    ) -> Result<Edited> {
        let (piece, frame) = self.piece.reworked(rework, self.frame, original, go_on)?;
        // All of one drag is undone at once.
        let continues = self.has_been_reworked && matches!(rework, Rework::Move(_));
        let lifted = Self { piece, frame, has_been_reworked: true, ..self };
        let name = match rework {
            Rework::Turn(_) => "turn",
            Rework::Move(_) => "move",
            Rework::Advance(_) => "advance",
            Rework::Rewind(_) => "rewind",
        };
        let revision = original.with_colony(name, lifted.whole())?;
        let revision =
            revision.map(|revision| if continues { revision.continuing() } else { revision });
        Ok(Edited { revision, outcome: Outcome::Lifted(lifted, None) })
    }
}
