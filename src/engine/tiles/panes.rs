//! Where each cell of a [`Dense`](super::dense::Dense) board lies among its stacks.

use crate::model::{Cell, Rect, Symmetry};
use crate::store::Colony;
use crate::store::block::{self, Block};
use crate::store::colony::ColonyBuilder;

/// The bits of the panes in the first column.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// One cell of each of the 256 panes, in four words.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(super) struct Stack(pub [u64; 4]);

pub(super) struct Panes {
    board: Rect,
    /// The size of one pane. The width is a multiple of 4.
    width: usize,
    height: usize,
}

impl Panes {
    pub fn new(board: Rect) -> Self {
        let pane = |side: u64| (side as usize + 2).div_ceil(32);
        Self { board, width: 4 * pane(board.width()), height: pane(board.height()) }
    }

    /// About how many words `board` needs, without overflowing.
    pub fn words_for(board: Rect) -> u128 {
        u128::from(board.width() / 8 + 6) * u128::from(board.height() / 8 + 12)
    }

    /// The stacks in a row, with the border.
    pub fn stride(&self) -> usize {
        self.width + 2
    }

    /// The number of stacks, with the border.
    pub fn len(&self) -> usize {
        self.stride() * (self.height + 2)
    }

    /// The top-left cell of the first pane: a ghost.
    fn corner(&self) -> Cell {
        self.board.top_left().offset(-1, -1)
    }

    /// The word, counted through all stacks, and the bit of a cell of the board or of a ghost.
    pub fn locate(&self, cell: Cell) -> (usize, u32) {
        let (x, y) = ((cell.x - self.corner().x) as usize, (cell.y - self.corner().y) as usize);
        let (across, down) = (x / self.width, y / self.height);
        let stack = (y % self.height + 1) * self.stride() + x % self.width + 1;
        (4 * stack + down % 4, (down / 4 * 8 + across) as u32)
    }

    /// Repeats the far side of each pane's neighbours around it.
    #[inline(always)]
    pub fn fill_border(&self, stacks: &mut [Stack]) {
        let stride = self.stride();
        let (top, rest) = stacks.split_at_mut(stride);
        let (rows, bottom) = rest.split_at_mut(self.height * stride);
        // What these shifts carry round the end of a row of panes lands beyond the ghosts.
        for row in rows.chunks_exact_mut(stride) {
            row[0].0 = row[stride - 2].0.map(|word| word << 1);
            row[stride - 1].0 = row[1].0.map(|word| word >> 1);
        }
        for (border, &Stack([a, b, c, d])) in top.iter_mut().zip(&rows[rows.len() - stride..]) {
            border.0 = [d << 8, a, b, c];
        }
        for (border, &Stack([a, b, c, d])) in bottom.iter_mut().zip(&rows[..stride]) {
            border.0 = [b, c, d, a >> 8];
        }
    }

    /// Clears everything that is not a cell of the board.
    pub fn clear_surroundings(&self, stacks: &mut [Stack]) {
        let in_board = |side: u64, pane: usize, size: usize, at: usize| {
            (1..=size).contains(&at) && (1..=side as usize).contains(&(pane * size + at - 1))
        };
        let column = |x| {
            (0..8)
                .filter(|&n| in_board(self.board.width(), n, self.width, x))
                .map(|n| FIRST_COLUMN << n)
                .sum()
        };
        let columns: Vec<u64> = (0..self.stride()).map(column).collect();
        for (y, stacks) in stacks.chunks_exact_mut(self.stride()).enumerate() {
            let mut row = [0; 4];
            for n in (0..32).filter(|&n| in_board(self.board.height(), n, self.height, y)) {
                row[n % 4] |= 0xFF << (n / 4 * 8);
            }
            for (stack, column) in stacks.iter_mut().zip(&columns) {
                stack.0 = std::array::from_fn(|lane| stack.0[lane] & row[lane] & column);
            }
        }
    }

    pub fn pack(&self, colony: &Colony) -> Vec<Stack> {
        let mut stacks = vec![Stack::default(); self.len()];
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut stacks);
        for cell in colony.cells() {
            let (word, bit) = self.locate(cell);
            words[word] |= 1 << bit;
        }
        stacks
    }

    /// The colony in `stacks`, whose surroundings must be clear.
    pub fn unpack(&self, stacks: &[Stack]) -> Colony {
        let mut builder = ColonyBuilder::default();
        let first = Block::of_cell(self.board.top_left()).corner;
        let mut band = vec![0u64; self.width + 4];
        for y in self.board.top..=self.board.bottom {
            // One byte of each stack holds this row of all eight panes across.
            let (word, bit) = self.locate(Cell::new(self.corner().x, y));
            for (group, stacks) in stacks[word / 4..][..self.width].chunks(8).enumerate() {
                let bytes = stacks
                    .iter()
                    .rev()
                    .fold(0, |all, stack| all << 8 | stack.0[word % 4] >> bit & 0xFF);
                for (pane, cells) in
                    block::turned(bytes, Symmetry::Transpose).to_le_bytes().into_iter().enumerate()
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
