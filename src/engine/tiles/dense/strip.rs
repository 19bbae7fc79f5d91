//! One thread's strip of a board: its stacks, and the border that repeats the panes around each pane.
//!
//! A short pane's border begins one stack early, in its last column or row.

use super::kernel;
use super::panes::{Cut, DOWN, Panes, Stack};
use crate::kernel::logic::Logic;
use crate::kernel::vector::Vector;
use crate::model::{Cell, Symmetry};
use crate::store::Colony;
use crate::store::block::{self, Block};
use crate::store::colony::ColonyBuilder;

#[derive(Clone, PartialEq)]
pub(super) struct Strip {
    pub panes: Panes,
    /// The rows of the border above and below, and so the most generations in a pass.
    depth: usize,
    /// Whether the left edge joins the right. Otherwise nothing lives beyond them.
    wraps: bool,
    /// A spare row at the end lets them be stepped in twos.
    rows: Vec<Vec<Stack>>,
}

/// The lines of cells that lie above a strip or below it, nearest first, unless nothing lives there. A line
/// has a word for each stack of a row.
pub(super) type Lines<'a> = Option<&'a [u32]>;

/// All ones in each word whose bit is set.
fn words_of(bits: u32) -> Stack {
    Stack(std::array::from_fn(|word| (bits >> word & 1).wrapping_neg()))
}

impl Strip {
    /// The panes must all have `depth` rows or more.
    pub fn new(panes: Panes, depth: usize, wraps: bool, colony: &Colony) -> Self {
        let rows = vec![vec![Stack::default(); panes.stride()]; panes.down.size + 2 * depth + 1];
        let mut strip = Self { panes, depth, wraps, rows };
        // Locating a cell divides, so each column and each row is located once.
        let located = |cut: Cut, length: u64| {
            Vec::from_iter((0..length as i64).map(|place| cut.locate(place)))
        };
        let (columns, rows) =
            (located(panes.across, panes.area.width()), located(panes.down, panes.area.height()));
        for cell in colony.cells_in(panes.area) {
            let (across, x) = columns[(cell.x - panes.area.left) as usize];
            let (down, y) = rows[(cell.y - panes.area.top) as usize];
            strip.rows[depth + y][1 + x].0[down] |= 1 << across;
        }
        strip
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        let spot = self.panes.locate(cell);
        let word = &mut self.rows[self.depth + spot.y][1 + spot.x].0[spot.down];
        *word = *word & !(1 << spot.across) | u32::from(alive) << spot.across;
    }

    /// The rows of the panes, with so many of the `border` above and below.
    #[inline(always)]
    pub fn rows_with(&mut self, border: usize) -> &mut [Vec<Stack>] {
        &mut self.rows[self.depth - border..self.depth + self.panes.down.size + border]
    }

    #[inline(always)]
    pub fn fill_all_sides<V: Vector>(&mut self, nothing: V) {
        let (panes, wraps) = (self.panes, self.wraps);
        for row in self.rows_with(0) {
            fill_sides(nothing, &panes, wraps, row);
        }
    }

    /// Copies out the lines that the strips above and below will need.
    #[inline(always)]
    pub fn copy_lines(&self, [top, bottom]: [&mut [u32]; 2]) {
        let (stride, last) = (self.panes.stride(), self.panes.down.count - 1);
        let rows = &self.rows[self.depth..][..self.panes.down.size];
        for (line, row) in top.chunks_exact_mut(stride).zip(rows) {
            line.iter_mut().zip(row).for_each(|(word, stack)| *word = stack.0[0]);
        }
        for (line, row) in bottom.chunks_exact_mut(stride).zip(rows.iter().rev()) {
            line.iter_mut().zip(row).for_each(|(word, stack)| *word = stack.0[last % DOWN]);
        }
    }

    /// Fills so many rows of the `border` above and below.
    #[inline(always)]
    pub fn fill_ends<V: Vector>(&mut self, nothing: V, border: usize, [above, below]: [Lines; 2]) {
        let (down, stride) = (self.panes.down, self.panes.stride());
        let short = words_of(down.short);
        let (top, rest) = self.rows_with(border).split_at_mut(border);
        let (own, bottom) = rest.split_at_mut(down.size);
        for i in 0..border {
            let last = down.size - 1 - i;
            let sources = own[last].iter().zip(&own[last - usize::from(down.short != 0)]);
            for (x, (stack, (full, early))) in
                top[border - 1 - i].iter_mut().zip(sources).enumerate()
            {
                let mut before = nothing.filled(above.map_or(0, |lines| lines[i * stride + x]));
                for part in 0..DOWN / V::WORDS {
                    let cells = short
                        .part(nothing, part)
                        .choose(early.part(nothing, part), full.part(nothing, part));
                    stack.set_part(part, cells.previous_words(before));
                    before = cells;
                }
            }
            for (x, (stack, source)) in bottom[i].iter_mut().zip(&own[i]).enumerate() {
                let word = below.map_or(0, |lines| lines[i * stride + x]);
                let mut after = nothing.filled(word);
                for part in (0..DOWN / V::WORDS).rev() {
                    let cells = source.part(nothing, part);
                    stack.set_part(part, cells.next_words(after));
                    after = cells;
                }
                if down.count < DOWN {
                    stack.0[down.count - 1] = word;
                }
            }
        }
        for y in (0..border).filter(|_| down.short != 0) {
            let [row, next] = &mut rest[down.size - 1 + y..][..2] else { unreachable!() };
            for (stack, next) in row.iter_mut().zip(next) {
                for part in 0..DOWN / V::WORDS {
                    let (own, next) = (stack.part(nothing, part), next.part(nothing, part));
                    stack.set_part(part, short.part(nothing, part).choose(next, own));
                }
            }
        }
    }

    /// Steps so many `generations`, which use `logic` in turn. Each follows two rows behind the one before,
    /// and so finds its rows in the cache. `is_open` says whether nothing lives above, and below.
    #[inline(always)]
    pub fn step<V: Vector, L: Logic>(
        &mut self,
        nothing: V,
        logic: [&L; 2],
        generations: usize,
        is_open: [bool; 2],
    ) {
        let (panes, wraps) = (self.panes, self.wraps);
        let height = panes.down.size;
        let rows = &mut self.rows[self.depth - generations..];
        for lead in (0..height + 2 * (generations - 1)).step_by(2) {
            for generation in 0..generations.min(lead / 2 + 1) {
                let y = lead - 2 * generation;
                let four = rows[y..].first_chunk_mut().expect("there is a spare row");
                kernel::step_two(nothing, logic[generation % 2], four);
                let border = generations - 1 - generation;
                for (y, row) in (y..).zip(&mut four[..2]) {
                    fill_sides(nothing, &panes, wraps, row);
                    if is_open[0] && y + 1 == border {
                        row.iter_mut().for_each(|stack| stack.0[0] = 0);
                    } else if is_open[1] && y == border + height {
                        row.iter_mut().for_each(|stack| stack.0[panes.down.count - 1] = 0);
                    }
                }
            }
        }
        self.rows.rotate_right(generations);
    }

    /// Clears everything that is not a cell of the strip.
    pub fn clear_surroundings(&mut self) {
        let Panes { across, down, .. } = self.panes;
        let reaching =
            |cut: Cut, place: Option<usize>| place.map_or(0, |place| cut.reaching(place));
        for (y, row) in self.rows.iter_mut().enumerate() {
            let words = words_of(reaching(down, y.checked_sub(self.depth)));
            let is_whole = words == Stack([u32::MAX; DOWN]);
            for (x, stack) in row.iter_mut().enumerate() {
                let bits = reaching(across, x.checked_sub(1));
                if !is_whole || bits != u32::MAX {
                    stack.0 = std::array::from_fn(|word| stack.0[word] & words.0[word] & bits);
                }
            }
        }
    }

    /// The surroundings must be clear.
    pub fn population(&self) -> u64 {
        let words = self.rows.iter().flatten().flat_map(|stack| stack.0);
        words.map(|word| u64::from(word.count_ones())).sum()
    }

    /// Adds the cells to `builder`. The surroundings must be clear.
    pub fn unpack(&self, builder: &mut ColonyBuilder) {
        let Panes { area, across, .. } = self.panes;
        let first = Block::of_cell(area.top_left()).corner.x;
        let starts =
            Vec::from_iter((0..across.count).map(|pane| area.left - first + across.start(pane)));
        let mut band = vec![0u64; area.width() as usize / 8 + 4];
        for y in area.top..=area.bottom {
            let spot = self.panes.locate(Cell::new(area.left, y));
            for (group, stacks) in
                self.rows[self.depth + spot.y][1..=across.size].chunks(8).enumerate()
            {
                for (byte, starts) in starts.chunks(8).enumerate() {
                    // One byte of each stack holds this row of eight panes.
                    let byte_of = |stack: &Stack| u64::from(stack.0[spot.down].to_le_bytes()[byte]);
                    let bytes = stacks.iter().rfold(0, |all, stack| all << 8 | byte_of(stack));
                    for (&start, cells) in
                        starts.iter().zip(block::turned(bytes, Symmetry::Transpose).to_le_bytes())
                    {
                        let x = start as usize + 8 * group;
                        let [low, high] = (u16::from(cells) << (x % 8)).to_le_bytes();
                        band[x / 8] |= u64::from(low) << (8 * (y & 7));
                        band[x / 8 + 1] |= u64::from(high) << (8 * (y & 7));
                    }
                }
            }
            if y & 7 == 7 || y == area.bottom {
                for (bits, column) in band.iter_mut().zip(0..) {
                    let corner = Cell::new(first + 8 * column, y & !7);
                    builder.add(Block { corner, bits: std::mem::take(bits) });
                }
            }
        }
    }
}

/// Fills the border at both ends of a row.
#[inline(always)]
fn fill_sides<V: Vector>(nothing: V, panes: &Panes, wraps: bool, row: &mut [Stack]) {
    let (width, last) = (panes.across.size, panes.across.count as u32 - 1);
    let row = &mut row[..width + 2];
    let (short, wrapping) = (nothing.filled(panes.across.short), nothing.filled(wraps.into()));
    for part in 0..DOWN / V::WORDS {
        let (first, full) = (row[1].part(nothing, part), row[width].part(nothing, part));
        let end = short.choose(row[width - 1].part(nothing, part), full);
        let east = first >> 1 & nothing.filled(!(1 << last)) | (first & wrapping) << last;
        row[0].set_part(part, end << 1 | end >> last & wrapping);
        row[width].set_part(part, short.choose(east, full));
        row[width + 1].set_part(part, east);
    }
}
