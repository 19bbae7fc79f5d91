//! A ship's box, turned so that the best way to sweep it is from top to bottom.

use std::cmp::Reverse;

use super::question::OscillatorOrShip;
use crate::model::{Cell, Rect, Symmetry};

/// A ship's box, turned so that the ship moves neither down nor right, and the rows are short.
///
/// A sweep costs exponentially more for each cell in a row, and far less for each row. It is
/// cheapest when it starts at the front of the ship.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// Takes the view's directions to the question's.
    pub turn: Symmetry,
    pub width: usize,
    pub height: usize,
    /// How far the ship moves to the right in a period.
    pub drift: i64,
    /// How far it moves up.
    pub rise: usize,
    /// Whether the symmetry mirrors each row onto itself.
    pub mirrors_rows: bool,
    /// Whether the symmetry mirrors the top row onto the bottom one.
    pub mirrors_ends: bool,
}

impl View {
    pub fn best(question: &OscillatorOrShip) -> Self {
        let views = Symmetry::ALL.into_iter().filter_map(|turn| Self::turned(question, turn));
        let rank = |view: &Self| (view.cost(question.period), Reverse(view.rise), view.drift);
        views.min_by_key(rank).expect("a ship can face up")
    }

    /// The view through `turn`, unless the ship moves down in it.
    fn turned(question: &OscillatorOrShip, turn: Symmetry) -> Option<Self> {
        let shift = inverse(turn).apply(question.offset());
        let area = turn.apply_to_rect(question.area());
        let has = |mirror| question.symmetry.turns().contains(&mirror);
        let mut mirrors = (has(Symmetry::MirrorX), has(Symmetry::MirrorY));
        if turn.transposes() {
            mirrors = (mirrors.1, mirrors.0);
        }
        Some(Self {
            turn,
            width: area.width() as usize,
            height: area.height() as usize,
            drift: shift.x,
            rise: usize::try_from(-shift.y).ok()?,
            mirrors_rows: mirrors.0,
            mirrors_ends: mirrors.1,
        })
    }

    /// The cells of a row that can be chosen freely.
    pub fn free_width(self) -> usize {
        if self.mirrors_rows { self.width.div_ceil(2) } else { self.width }
    }

    /// How hard the sweep is, as the width of an equally hard sweep from the front.
    fn cost(self, period: u32) -> usize {
        // Measured. Each cell of width costs more at a longer period, so the front is worth fewer of
        // them. A sweep from the side suffers more once its rows are too long to look up whole.
        let sideways =
            if self.width > 6 { 15 / period } else { (10 / period).min(2) }.max(1) as usize;
        self.free_width() + if self.rise == 0 { sideways } else { 0 }
    }

    /// The question's cell for a cell of the view.
    pub fn place(self, cell: Cell) -> Cell {
        let corner = self.corner();
        self.turn.apply(cell).offset(-corner.x, -corner.y)
    }

    /// The view's cell for a cell of the question.
    pub fn locate(self, cell: Cell) -> Cell {
        let corner = self.corner();
        inverse(self.turn).apply(cell.offset(corner.x, corner.y))
    }

    fn corner(self) -> Cell {
        let last = Cell::new(self.width as i64 - 1, self.height as i64 - 1);
        self.turn.apply_to_rect(Rect::spanning(Cell::default(), last)).top_left()
    }
}

fn inverse(turn: Symmetry) -> Symmetry {
    match turn {
        Symmetry::Clockwise => Symmetry::Anticlockwise,
        Symmetry::Anticlockwise => Symmetry::Clockwise,
        own_inverse => own_inverse,
    }
}
