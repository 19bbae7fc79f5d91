//! The still lifes to try, in each orientation.

use crate::circuit::sandbox::{Bitboard, Outline, Runner};
use crate::model::{Automaton, Cell, Error, Result, TwoStateRule};
use crate::store::Colony;

const MAX_SIDE: u64 = 64;
/// The block, the eater, the boat, the tub, the beehive and the loaf.
const USUAL: [&str; 6] = [
    "oo/oo",
    "oo../o.o./..o./..oo",
    "oo./o.o/.o.",
    ".o./o.o/.o.",
    ".oo./o..o/.oo.",
    ".oo./o..o/.o.o/..o.",
];

/// A still life in one orientation, with its top-left corner at the origin.
pub(super) struct Shape {
    pub cells: Vec<Cell>,
    pub outline: Outline,
}

impl Shape {
    /// The distinct orientations of `given`, or of the usual still lifes, that are stable under `rule`.
    pub fn all(given: &[Colony], rule: &TwoStateRule, runner: &mut Runner) -> Result<Vec<Shape>> {
        let mut boards = Vec::new();
        for colony in given {
            let Some(bounds) = colony.bounds().filter(|bounds| bounds.longer_side() <= MAX_SIDE)
            else {
                let problem =
                    format!("a catalyst must have some cells, within {MAX_SIDE}x{MAX_SIDE}");
                return Err(Error::Unsupported(problem));
            };
            let board = Bitboard::from_colony(colony, bounds.top_left());
            if runner.after(&board, 1) != board {
                return Err(Error::Unsupported(format!(
                    "a catalyst must be a still life under {rule}"
                )));
            }
            boards.push(board);
        }
        if given.is_empty() {
            boards.extend(USUAL.map(Bitboard::from_picture));
        }
        let mut shapes: Vec<Shape> = Vec::new();
        let turns = Automaton::from(*rule).grid_symmetries();
        let turned = |board: &Bitboard, turn| board.least_form(&[turn]);
        for cells in
            boards.iter().flat_map(|board| turns.iter().map(move |&turn| turned(board, turn)))
        {
            let board = cells.iter().copied().collect();
            if runner.after(&board, 1) == board && shapes.iter().all(|known| known.cells != cells) {
                shapes.push(Shape { cells, outline: Outline::of(&board) });
            }
        }
        if shapes.is_empty() {
            let problem =
                format!("none of the usual catalysts is a still life under {rule}: give one");
            return Err(Error::Unsupported(problem));
        }
        Ok(shapes)
    }

    pub fn at(&self, origin: Cell) -> Bitboard {
        self.cells.iter().map(|cell| cell.offset(origin.x, origin.y)).collect()
    }
}
