//! Where each cell of a [`Dense`](super::dense::Dense) board lies among its words.

use crate::block::{self, Block};
use crate::colony::Builder;
use crate::{Cell, Colony, Rect, Symmetry};

/// The bits of the panes in the first column.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

pub(super) struct Panes {
    board: Rect,
    /// The size of one pane. The width is a whole number of vectors.
    width: usize,
    height: usize,
}

impl Panes {
    pub fn new(board: Rect) -> Self {
        let pane = |side: u64| (side as usize + 2).div_ceil(8);
        Self { board, width: pane(board.width()).next_multiple_of(4), height: pane(board.height()) }
    }

    /// About how many words `board` needs, without overflowing.
    pub fn words_for(board: Rect) -> u128 {
        u128::from(board.width() / 8 + 6) * u128::from(board.height() / 8 + 3)
    }

    /// The words in a row, with the border.
    pub fn stride(&self) -> usize {
        self.width + 2
    }

    /// The number of words, with the border.
    pub fn len(&self) -> usize {
        self.stride() * (self.height + 2)
    }

    /// The top-left cell of the first pane: a ghost.
    fn corner(&self) -> Cell {
        self.board.top_left().offset(-1, -1)
    }

    fn word(&self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride() + x + 1
    }

    /// The word and the bit of a cell of the board, or of a ghost.
    pub fn locate(&self, cell: Cell) -> (usize, u32) {
        let (x, y) = ((cell.x - self.corner().x) as usize, (cell.y - self.corner().y) as usize);
        (self.word(x % self.width, y % self.height), (y / self.height * 8 + x / self.width) as u32)
    }

    /// Repeats the far side of each pane's neighbours around it.
    #[inline]
    pub fn fill_border(&self, words: &mut [u64]) {
        let stride = self.stride();
        let (top, rest) = words.split_at_mut(stride);
        let (rows, bottom) = rest.split_at_mut(self.height * stride);
        // What these shifts carry round the end of a row of panes lands beyond the ghosts.
        for row in rows.chunks_exact_mut(stride) {
            (row[0], row[stride - 1]) = (row[stride - 2] << 1, row[1] >> 1);
        }
        top.iter_mut()
            .zip(&rows[rows.len() - stride..])
            .for_each(|(border, word)| *border = word << 8);
        bottom.iter_mut().zip(&rows[..stride]).for_each(|(border, word)| *border = word >> 8);
    }

    /// Clears everything that is not a cell of the board.
    pub fn clear_surroundings(&self, words: &mut [u64]) {
        // For each word along one side, the panes in which it is on the board.
        let on_board = |pane: usize, side: u64, first: u64, apart: usize| -> Vec<u64> {
            let panes =
                |at: usize| (0..8).filter(move |n| (1..=side as usize).contains(&(n * pane + at)));
            let inner = (0..pane).map(|at| panes(at).map(|n| first << (n * apart)).sum());
            [0].into_iter().chain(inner).chain([0]).collect()
        };
        let columns = on_board(self.width, self.board.width(), FIRST_COLUMN, 1);
        let rows = on_board(self.height, self.board.height(), 0xFF, 8);
        for (words, row) in words.chunks_exact_mut(self.stride()).zip(rows) {
            words.iter_mut().zip(&columns).for_each(|(word, column)| *word &= row & column);
        }
    }

    pub fn pack(&self, colony: &Colony) -> Vec<u64> {
        let mut words = vec![0; self.len()];
        for cell in colony.cells() {
            let (word, bit) = self.locate(cell);
            words[word] |= 1 << bit;
        }
        words
    }

    /// The colony in `words`, whose surroundings must be clear.
    pub fn unpack(&self, words: &[u64]) -> Colony {
        let mut builder = Builder::default();
        let first = Block::of_cell(self.board.top_left()).corner;
        let (mut bytes, mut band) = (vec![0; self.width], vec![0u64; self.width + 3]);
        for y in self.board.top..=self.board.bottom {
            // One byte of each word holds this row of all eight panes across.
            let (start, bit) = self.locate(Cell::new(self.corner().x, y));
            bytes
                .iter_mut()
                .zip(&words[start..])
                .for_each(|(byte, word)| *byte = (word >> bit) as u8);
            for (group, bytes) in bytes.chunks(8).enumerate() {
                let stacked = bytes.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte));
                for (pane, cells) in block::turned(stacked, Symmetry::Transpose)
                    .to_le_bytes()
                    .into_iter()
                    .enumerate()
                {
                    // Counted from one block before the first, where a ghost may lie.
                    let x =
                        (self.corner().x - first.x + 8) as usize + pane * self.width + 8 * group;
                    let [low, high] = (u16::from(cells) << (x % 8)).to_le_bytes();
                    band[x / 8] |= u64::from(low) << (8 * (y & 7));
                    band[x / 8 + 1] |= u64::from(high) << (8 * (y & 7));
                }
            }
            if y & 7 == 7 || y == self.board.bottom {
                for (bits, column) in band.iter_mut().zip(-1..) {
                    builder.add(Block {
                        corner: Cell::new(first.x + 8 * column, y & !7),
                        bits: std::mem::take(bits),
                    });
                }
            }
        }
        builder.finish()
    }
}
