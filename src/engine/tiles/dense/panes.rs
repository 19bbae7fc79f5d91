//! Where each cell of a strip lies among its stacks.

use crate::kernel::vector::Vector;
use crate::model::{Board, Cell, Rect, Topology};

/// The most panes across a strip, and down it.
pub(super) const ACROSS: usize = 32;
pub(super) const DOWN: usize = 16;

/// One cell of each pane: a word for each row of panes, and in that a bit for each pane.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Stack(pub [u32; DOWN]);

impl Stack {
    /// One of the vectors that make it up.
    #[inline(always)]
    pub fn part<V: Vector>(&self, nothing: V, part: usize) -> V {
        nothing.loaded(&self.0[part * V::WORDS..])
    }

    #[inline(always)]
    pub fn set_part<V: Vector>(&mut self, part: usize, cells: V) {
        cells.store_in(&mut self.0[part * V::WORDS..]);
    }
}

/// A length that is cut into parts. Each is of full size or one short of it, and the last is full.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cut {
    length: u64,
    pub count: usize,
    pub size: usize,
    /// A bit for each part that is short.
    pub short: u32,
}

impl Cut {
    fn new(length: u64, max_count: usize) -> Self {
        let count = length.min(max_count as u64) as usize;
        let size = length.div_ceil(count as u64) as usize;
        let cut = Self { length, count, size, short: 0 };
        Self { short: (0..count).map(|i| u32::from(cut.size_of(i) < size) << i).sum(), ..cut }
    }

    pub fn start(self, part: usize) -> i64 {
        (part as u64 * self.length / self.count as u64) as i64
    }

    pub fn size_of(self, part: usize) -> usize {
        (self.start(part + 1) - self.start(part)) as usize
    }

    /// The part that holds `place`, and the place within that.
    pub fn locate(self, place: i64) -> (usize, usize) {
        let part = (((place as u64 + 1) * self.count as u64 - 1) / self.length) as usize;
        (part, (place - self.start(part)) as usize)
    }

    /// A bit for each part that reaches to `place`.
    pub fn reaching(self, place: usize) -> u32 {
        let all = u32::MAX >> (32 - self.count);
        if place + 1 < self.size {
            all
        } else if place < self.size {
            all & !self.short
        } else {
            0
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Panes {
    pub area: Rect,
    pub across: Cut,
    pub down: Cut,
}

/// A cell's pane, and its place within that.
pub(super) struct Spot {
    pub across: usize,
    pub down: usize,
    pub x: usize,
    pub y: usize,
}

impl Panes {
    /// Cuts `board` into at most `count` strips, from the top down.
    pub fn strips_of(board: &Board, count: usize) -> Vec<Self> {
        let whole = board.area();
        let mut count = (count as u64).min(whole.height());
        if board.topology() == Topology::Sphere {
            // A sphere joins rows to columns, whose panes should then line up.
            count = 1 << count.min(ACROSS as u64).ilog2();
        }
        let top = |strip: u64| whole.top + (strip * whole.height() / count) as i64;
        let strip = |strip: u64| {
            let area = Rect { top: top(strip), bottom: top(strip + 1) - 1, ..whole };
            Self {
                area,
                across: Cut::new(area.width(), ACROSS),
                down: Cut::new(area.height(), DOWN),
            }
        };
        (0..count).map(strip).collect()
    }

    /// Which of `strips` holds a cell of their board.
    pub fn holding(strips: &[Self], cell: Cell) -> usize {
        strips.partition_point(|strip| strip.area.bottom < cell.y)
    }

    /// The stacks in a row: the border, and an even number between.
    pub fn stride(&self) -> usize {
        self.across.size.next_multiple_of(2) + 2
    }

    /// The stacks that a generation steps.
    pub fn len(&self) -> usize {
        self.across.size * self.down.size
    }

    pub fn locate(&self, cell: Cell) -> Spot {
        let (across, x) = self.across.locate(cell.x - self.area.left);
        let (down, y) = self.down.locate(cell.y - self.area.top);
        Spot { across, down, x, y }
    }

    /// The top-left cell of a pane.
    pub fn corner(&self, across: usize, down: usize) -> Cell {
        self.area.top_left().offset(self.across.start(across), self.down.start(down))
    }
}
