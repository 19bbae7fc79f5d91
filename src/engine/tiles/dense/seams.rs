//! The seams of a board whose edges are shifted, mirrored or turned. They are compiled from [`Board::land`].
//!
//! After each generation a strip copies out its [`Rim`]. Before the next, the *ghosts* just off the board
//! take their cells from the rims. So a thread reads nothing else of another's.
//!
//! A word of a rim, or of ghosts, has one cell from each of a line of panes. Seams keep such cells in order
//! or reverse them, so one rotation moves most of a word at once, whatever the kind of board.

use super::panes::{DOWN, Panes, Stack};
use super::strip::Strip;
use crate::model::{Board, Cell, Topology};

/// The outermost cells of a strip: the top lines, the bottom lines, and then the left and the right column.
/// If there are seams, it ends with all those words again, reversed.
#[derive(Clone)]
pub(super) struct Rim {
    words: Vec<u32>,
    /// The words of the top lines.
    lines: usize,
}

impl Rim {
    pub fn new(panes: &Panes, depth: usize) -> Self {
        let lines = depth * panes.stride();
        Self { words: vec![0; 4 * (lines + panes.down.size)], lines }
    }

    pub fn top(&self) -> &[u32] {
        &self.words[..self.lines]
    }

    pub fn bottom(&self) -> &[u32] {
        &self.words[self.lines..2 * self.lines]
    }

    #[inline(always)]
    pub fn copy_lines(&mut self, strip: &Strip) {
        let (top, rest) = self.words.split_at_mut(self.lines);
        strip.copy_lines([top, &mut rest[..self.lines]]);
    }
}

/// Moves some bits of a word of a strip's rim to a word of ghosts.
struct Transfer {
    strip: usize,
    from: usize,
    to: usize,
    rotation: u32,
    mask: u32,
}

/// A bit of a strip's rim.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    strip: usize,
    word: usize,
    bit: u32,
}

/// Those of one strip.
pub(super) struct Seams {
    transfers: Vec<Transfer>,
    /// The line above the board, the line below it, and then the left and the right column with their border.
    ghosts: Vec<u32>,
    /// The bit that each row of panes has in a word of a column.
    bits: [u32; DOWN],
}

/// On a sphere, the rows of panes that meet neighbouring columns of panes get neighbouring bits.
fn column_bits(board: &Board, strips: usize) -> [u32; DOWN] {
    std::array::from_fn(|down| match (board.topology(), strips / 2) {
        (Topology::Sphere, 0) => 2 * down as u32,
        (Topology::Sphere, step) => (down % step * (DOWN / step) + down / step) as u32,
        _ => down as u32,
    })
}

impl Seams {
    pub fn compile(board: &Board, strips: &[Panes], strip: usize) -> Self {
        let panes = &strips[strip];
        let (stride, height) = (panes.stride(), panes.down.size);
        let bits = column_bits(board, strips.len());
        let ghosts = vec![0; 2 * (stride + height + 2)];
        let mut seams = Self { transfers: Vec::new(), ghosts, bits };
        let ring = board.area().grown(1);
        for (end, y) in [panes.area.top - 1, panes.area.bottom + 1].into_iter().enumerate() {
            for x in (0..stride).filter(|_| y == ring.top || y == ring.bottom) {
                let ghost = |across| {
                    (across as u32, Cell::new(panes.corner(across, 0).x + x as i64 - 1, y))
                };
                seams.add_word(board, strips, end * stride + x, (0..panes.across.count).map(ghost));
            }
        }
        for (side, x) in [ring.left, ring.right].into_iter().enumerate() {
            for y in 0..height + 2 {
                let ghost =
                    |down| (bits[down], Cell::new(x, panes.corner(0, down).y + y as i64 - 1));
                let word = 2 * stride + side * (height + 2) + y;
                seams.add_word(board, strips, word, (0..panes.down.count).map(ghost));
            }
        }
        seams
    }

    /// Adds the transfers that fill a word, given the bit and the place of each of its `ghosts`.
    fn add_word(
        &mut self,
        board: &Board,
        strips: &[Panes],
        to: usize,
        ghosts: impl Iterator<Item = (u32, Cell)>,
    ) {
        let sourced = |(bit, ghost)| Some((self.source(board, strips, board.land(ghost)?), bit));
        let mut ghosts = Vec::from_iter(ghosts.filter_map(sourced));
        tiny_sort::stable::sort(&mut ghosts);
        for ghosts in ghosts.chunk_by(|a, b| (a.0.strip, a.0.word) == (b.0.strip, b.0.word)) {
            let Source { strip, word, .. } = ghosts[0].0;
            let masks = |is_reversed: bool| {
                let mut masks = [0u32; 32];
                for &(source, bit) in ghosts {
                    let from = if is_reversed { 31 - source.bit } else { source.bit };
                    masks[bit.wrapping_sub(from) as usize % 32] |= 1 << bit;
                }
                (0..).zip(masks).filter(|&(_, mask)| mask != 0)
            };
            let is_reversed = masks(true).count() < masks(false).count();
            let half = 2 * (strips[strip].stride() + strips[strip].down.size);
            let from = word + usize::from(is_reversed) * half;
            let transfer = |(rotation, mask)| Transfer { strip, from, to, rotation, mask };
            self.transfers.extend(masks(is_reversed).map(transfer));
        }
    }

    /// `cell` must be on an edge of the board.
    fn source(&self, board: &Board, strips: &[Panes], cell: Cell) -> Source {
        let strip = Panes::holding(strips, cell);
        let (panes, area) = (&strips[strip], board.area());
        let spot = panes.locate(cell);
        let (word, bit) = if cell.y == area.top || cell.y == area.bottom {
            (usize::from(cell.y != area.top) * panes.stride() + 1 + spot.x, spot.across as u32)
        } else {
            let column = 2 * panes.stride() + usize::from(cell.x != area.left) * panes.down.size;
            (column + spot.y, self.bits[spot.down])
        };
        Source { strip, word, bit }
    }

    /// Completes a `rim` whose lines have been copied.
    #[inline(always)]
    pub fn copy_columns(&self, strip: &mut Strip, rim: &mut Rim) {
        let Panes { across, down, .. } = strip.panes;
        let gathered = |stack: &Stack, pane: usize| {
            stack
                .0
                .iter()
                .zip(self.bits)
                .fold(0, |all, (word, bit)| all | (word >> pane & 1) << bit)
        };
        let (words, reversed) = rim.words.split_at_mut(2 * (rim.lines + down.size));
        let (left, right) = words[2 * rim.lines..].split_at_mut(down.size);
        for ((left, right), row) in left.iter_mut().zip(right).zip(strip.rows_with(0)) {
            *left = gathered(&row[1], 0);
            *right = gathered(&row[across.size], across.count - 1);
        }
        for (reversed, word) in reversed.iter_mut().zip(words) {
            *reversed = word.reverse_bits();
        }
    }

    /// Works out the ghosts from the `rims` of all strips. Returns the lines above and below the board.
    #[inline(always)]
    pub fn take_ghosts(&mut self, rims: &[Rim]) -> [&[u32]; 2] {
        self.ghosts.fill(0);
        for &Transfer { strip, from, to, rotation, mask } in &self.transfers {
            self.ghosts[to] |= rims[strip].words[from].rotate_left(rotation) & mask;
        }
        let stride = rims[0].lines;
        [&self.ghosts[..stride], &self.ghosts[stride..2 * stride]]
    }

    /// Puts the ghosts that are left and right of the board into the border of `strip`.
    #[inline(always)]
    pub fn fill_columns(&self, strip: &mut Strip) {
        let panes = strip.panes;
        let scatter = |cells: u32, stack: &mut Stack, pane: usize| {
            for (word, bit) in stack.0.iter_mut().zip(self.bits) {
                *word = *word & !(1 << pane) | (cells >> bit & 1) << pane;
            }
        };
        let (left, right) = self.ghosts[2 * panes.stride()..].split_at(panes.down.size + 2);
        for ((&left, &right), row) in left.iter().zip(right).zip(strip.rows_with(1)) {
            scatter(left, &mut row[0], 0);
            scatter(right, &mut row[panes.across.size + 1], panes.across.count - 1);
        }
    }
}
