//! Where each cell of a strip of a [`Dense`](super::dense::Dense) board lies among its stacks.

use crate::model::{Board, Cell, Rect, Symmetry, Topology};
use crate::store::Colony;
use crate::store::block::{self, Block};
use crate::store::colony::ColonyBuilder;

/// The bits of a lane's first pane in each row of panes.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// One cell of each of the 512 panes: four lanes for the even rows of panes, and four for the odd.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Stack(pub [[u64; 4]; 2]);

pub(super) struct Panes {
    area: Rect,
    /// The size of one pane. The width is even.
    width: usize,
    height: usize,
}

impl Panes {
    /// Cuts `board` into at most `count` strips, from the top down.
    pub fn strips_of(board: &Board, count: usize) -> Vec<Self> {
        let whole = board.area();
        let width = (whole.width() as usize + 2).div_ceil(32).next_multiple_of(2);
        // A sphere joins rows to columns, whose panes should then line up.
        if board.topology() == Topology::Sphere {
            return vec![Self { area: whole, width, height: 2 * width }];
        }
        let height = ((whole.height() as usize).div_ceil(count) + 2).div_ceil(16);
        let rows = 16 * height - 2;
        let strip = |top: i64| {
            let area = Rect { top, bottom: whole.bottom.min(top + rows as i64 - 1), ..whole };
            Self { area, width, height: (area.height() as usize + 2).div_ceil(16) }
        };
        (whole.top..=whole.bottom).step_by(rows).map(strip).collect()
    }

    /// Which of `strips` holds a cell of their board.
    pub fn holding(strips: &[Self], cell: Cell) -> usize {
        strips.partition_point(|strip| strip.area.bottom < cell.y)
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// About how many words `board` needs, without overflowing.
    pub fn words_for(board: Rect) -> u128 {
        u128::from(board.width() / 8 + 17) * u128::from(board.height() / 8 + 8)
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
        self.area.top_left().offset(-1, -1)
    }

    /// The word, counted through all stacks, and the bit of a cell of the strip or of a ghost.
    pub fn locate(&self, cell: Cell) -> (usize, u32) {
        let (x, y) = ((cell.x - self.corner().x) as usize, (cell.y - self.corner().y) as usize);
        let (across, down) = (x / self.width, y / self.height);
        let stack = (y % self.height + 1) * self.stride() + x % self.width + 1;
        (8 * stack + down % 2 * 4 + across % 4, (down / 2 * 8 + across / 4) as u32)
    }

    /// Repeats, in the border, the far sides of the panes that lie that way.
    #[inline(always)]
    pub fn fill_border(&self, stacks: &mut [Stack]) {
        for row in stacks.chunks_exact_mut(self.stride()).skip(1).take(self.height) {
            Self::fill_sides(row);
        }
        Self::fill_ends(stacks, self.stride());
    }

    #[inline(always)]
    fn fill_sides(row: &mut [Stack]) {
        let last = row.len() - 1;
        // What these shifts carry round the end of a row of panes lands beyond the ghosts.
        for half in 0..2 {
            let [a, b, c, d] = row[last - 1].0[half];
            row[0].0[half] = [d << 1, a, b, c];
            let [a, b, c, d] = row[1].0[half];
            row[last].0[half] = [b, c, d, a >> 1];
        }
    }

    #[inline(always)]
    fn fill_ends(stacks: &mut [Stack], stride: usize) {
        let (top, rest) = stacks.split_at_mut(stride);
        let (rows, bottom) = rest.split_at_mut(rest.len() - stride);
        for (border, &Stack([even, odd])) in top.iter_mut().zip(&rows[rows.len() - stride..]) {
            border.0 = [odd.map(|word| word << 8), even];
        }
        for (border, &Stack([even, odd])) in bottom.iter_mut().zip(&rows[..stride]) {
            border.0 = [odd, even.map(|word| word >> 8)];
        }
    }

    /// Clears everything that is not a cell of the strip.
    pub fn clear_surroundings(&self, stacks: &mut [Stack]) {
        let in_strip = |side: u64, pane: usize, size: usize, at: usize| {
            (1..=size).contains(&at) && (1..=side as usize).contains(&(pane * size + at - 1))
        };
        let column = |x| {
            let mut lanes = [0; 4];
            for n in (0..32).filter(|&n| in_strip(self.area.width(), n, self.width, x)) {
                lanes[n % 4] |= FIRST_COLUMN << (n / 4);
            }
            lanes
        };
        let columns: Vec<[u64; 4]> = (0..self.stride()).map(column).collect();
        for (y, stacks) in stacks.chunks_exact_mut(self.stride()).enumerate() {
            let mut rows = [0; 2];
            for n in (0..16).filter(|&n| in_strip(self.area.height(), n, self.height, y)) {
                rows[n % 2] |= 0xFF << (n / 2 * 8);
            }
            for (stack, column) in stacks.iter_mut().zip(&columns) {
                for (half, row) in stack.0.iter_mut().zip(rows) {
                    *half = std::array::from_fn(|lane| half[lane] & row & column[lane]);
                }
            }
        }
    }

    pub fn pack(&self, colony: &Colony) -> Vec<Stack> {
        let mut stacks = vec![Stack::default(); self.len()];
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut stacks);
        for cell in colony.cells_in(self.area) {
            let (word, bit) = self.locate(cell);
            words[word] |= 1 << bit;
        }
        stacks
    }

    /// Adds the cells of `stacks`, whose surroundings must be clear.
    pub fn unpack(&self, stacks: &[Stack], builder: &mut ColonyBuilder) {
        let first = Block::of_cell(self.area.top_left()).corner;
        let mut band = vec![0u64; 4 * self.width + 4];
        for y in self.area.top..=self.area.bottom {
            let (word, bit) = self.locate(Cell::new(self.corner().x, y));
            let groups = stacks[word / 8..][..self.width].chunks(8).enumerate();
            for ((group, stacks), lane) in
                groups.flat_map(|group| [0, 1, 2, 3].map(|lane| (group, lane)))
            {
                // One byte of each stack holds this row of the lane's eight panes.
                let bytes = stacks
                    .iter()
                    .rev()
                    .fold(0, |all, stack| all << 8 | stack.0[word / 4 % 2][lane] >> bit & 0xFF);
                for (n, cells) in
                    block::turned(bytes, Symmetry::Transpose).to_le_bytes().into_iter().enumerate()
                {
                    // Counted from one block before the first, where a ghost may lie.
                    let x = (self.corner().x - first.x + 8) as usize
                        + (4 * n + lane) * self.width
                        + 8 * group;
                    let [low, high] = (u16::from(cells) << (x % 8)).to_le_bytes();
                    band[x / 8] |= u64::from(low) << (8 * (y & 7));
                    band[x / 8 + 1] |= u64::from(high) << (8 * (y & 7));
                }
            }
            if y & 7 == 7 || y == self.area.bottom {
                for (bits, column) in band.iter_mut().zip(-1..) {
                    builder.add(Block {
                        corner: Cell::new(first.x + 8 * column, y & !7),
                        bits: std::mem::take(bits),
                    });
                }
            }
        }
    }
}
