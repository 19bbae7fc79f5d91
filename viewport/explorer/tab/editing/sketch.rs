//! A picture that is typed row by row.
//!
//! Plaintext and RLE are one language here: a symbol is a cell, a count repeats the next symbol,
//! and `$` ends a row.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use coordlife::{Cell, Colony, Rect};

use super::floating::{PasteMode, Placement};
use super::piece::Piece;

const MAX_COUNT: i64 = 9999;
const MAX_CELLS: usize = 100_000;

pub struct Sketch {
    /// The cell that the first symbol stands for.
    origin: Cell,
    text: String,
    piece: Arc<Piece>,
    /// The cell that the next symbol will stand for.
    caret: Cell,
}

impl Sketch {
    pub(super) fn new(origin: Cell) -> Self {
        Self {
            origin,
            text: String::new(),
            piece: Arc::new(Piece::new(Default::default())),
            caret: origin,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn cells(&self) -> &Colony {
        &self.piece.cells
    }

    pub fn caret(&self) -> Cell {
        self.caret
    }

    pub(super) fn placement(&self) -> Placement {
        Placement {
            suggestions: None,
            piece: self.piece.clone(),
            shift: Cell::default(),
            mode: PasteMode::Or,
        }
    }

    pub(super) fn add(&mut self, more: &str) -> Result<()> {
        self.set_text(format!("{}{more}", self.text))
    }

    pub(super) fn take_back(&mut self) -> Result<()> {
        let mut text = self.text.clone();
        text.pop();
        self.set_text(text)
    }

    fn set_text(&mut self, text: String) -> Result<()> {
        let mut cells = Vec::new();
        let mut caret = self.origin;
        let mut count = 0;
        for symbol in text.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                count = 10 * count + i64::from(digit);
                ensure!(count <= MAX_COUNT, "a repeat count can be at most {MAX_COUNT}");
                continue;
            }
            let times = std::mem::take(&mut count).max(1);
            match symbol.to_ascii_lowercase() {
                '$' => caret = Cell::new(self.origin.x, caret.y + times),
                '.' | ' ' | 'b' => caret.x += times,
                'o' | 'x' | '*' | '#' => {
                    cells.extend((0..times).map(|n| caret.offset(n, 0)));
                    caret.x += times;
                }
                _ => {
                    bail!("{symbol} is not a cell: type O for a live cell, or a dot for a dead one")
                }
            }
            ensure!(
                cells.len() <= MAX_CELLS,
                "the picture is too large to add to: press ! to place it"
            );
            ensure!(Rect::PLANE.contains(caret), coordlife::Error::EdgeOfPlane);
        }
        *self = Self {
            origin: self.origin,
            text,
            piece: Arc::new(Piece::new(cells.into_iter().collect())),
            caret,
        };
        Ok(())
    }
}
