//! A small set of cells as rows of bits, on a plane with no edge.
//!
//! The plane is cut into upright strips of 62 columns, and a strip keeps a word for each row from
//! its first live cell to its last. The two spare bits take the neighbours' edges during a step.
//!
//! ```text
//! bit  0   1 2 … 62   63
//!      .   west  east  .
//! ```

use crate::model::rule::GridSymmetry;
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::store::block::ones;

const WIDTH: i64 = 62;
pub(super) const INSIDE: u64 = (u64::MAX >> 2) << 1;

/// Cells within some thousands of the origin. Equal sets are stored alike.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitboard {
    /// From west to east. None is empty.
    pub(super) strips: Vec<Strip>,
    rows: Vec<u64>,
    population: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strip {
    pub index: i64,
    pub top: i64,
    /// The row after its last.
    pub end: i64,
    /// All its rows, laid over each other.
    pub columns: u64,
    /// Where its first row is stored.
    start: usize,
}

/// The strip of column `x`, and its bit. Strip 0 is centred on the origin.
fn locate(x: i64) -> (i64, u32) {
    let x = x + WIDTH / 2;
    (x.div_euclid(WIDTH), x.rem_euclid(WIDTH) as u32 + 1)
}

impl Strip {
    fn column(&self, bit: u32) -> i64 {
        self.index * WIDTH - WIDTH / 2 + i64::from(bit) - 1
    }
}

impl Bitboard {
    /// From a picture in `.` and `o`, with a slash between its rows.
    pub fn from_picture(picture: &str) -> Self {
        let rows = (0..).zip(picture.split('/'));
        rows.flat_map(|(y, row)| row.match_indices('o').map(move |(x, _)| Cell::new(x as i64, y)))
            .collect()
    }

    /// The cells of `colony`, counted from `origin`.
    pub fn from_colony(colony: &Colony, origin: Cell) -> Self {
        colony.cells().map(|cell| Cell::new(cell.x - origin.x, cell.y - origin.y)).collect()
    }

    pub fn population(&self) -> u32 {
        self.population
    }

    /// The number of words, which is what a step costs.
    pub fn words(&self) -> usize {
        self.rows.len()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let bounds = |strip: &Strip| Rect {
            left: strip.column(strip.columns.trailing_zeros()),
            top: strip.top,
            right: strip.column(strip.columns.ilog2()),
            bottom: strip.end - 1,
        };
        self.strips.iter().map(bounds).reduce(Rect::union)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.strips.iter().flat_map(|strip| {
            (strip.top..).zip(self.rows_of(strip)).flat_map(move |(y, &row)| {
                ones(row).map(move |bit| Cell::new(strip.column(bit), y))
            })
        })
    }

    /// The cells in reading order.
    pub fn sorted_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.cells().collect();
        cells.sort_unstable();
        cells
    }

    /// The first of its images under `symmetries`, each with its top-left corner at the origin.
    pub fn least_form(&self, symmetries: &[GridSymmetry]) -> Vec<Cell> {
        GridSymmetry::least_form(&Vec::from_iter(self.cells()), symmetries)
    }

    /// The cells with `origin` added to each.
    pub fn colony_at(&self, origin: Cell) -> Colony {
        self.cells().map(|cell| cell.offset(origin.x, origin.y)).collect()
    }

    /// Calls `visit` for each cell within `area` that may be an object's first in reading order.
    pub(super) fn each_first_cell(&self, area: Rect, mut visit: impl FnMut(Cell)) {
        let strips = locate(area.left).0..=locate(area.right).0;
        for strip in self.strips.iter().filter(|strip| strips.contains(&strip.index)) {
            let mut above = 0;
            for y in strip.top.max(area.top)..strip.end.min(area.bottom + 1) {
                let row = self.rows[strip.start + (y - strip.top) as usize];
                let firsts = row & !(row << 1 | above << 1 | above | above >> 1);
                let cells = ones(firsts).map(|bit| Cell::new(strip.column(bit), y));
                cells.filter(|&cell| area.contains(cell)).for_each(&mut visit);
                above = row;
            }
        }
    }

    /// The 16×8 cells from `corner`, in reading order from the low bit.
    pub fn window(&self, corner: Cell) -> u128 {
        let (index, bit) = locate(corner.x);
        let mut window = 0;
        let first = self.strips.partition_point(|strip| strip.index < index);
        for strip in self.strips[first..].iter().take_while(|strip| strip.index <= index + 1) {
            let (down, up) = if strip.index == index { (bit, 0) } else { (1, 63 - bit) };
            if up >= 16 {
                break;
            }
            for y in strip.top.max(corner.y)..strip.end.min(corner.y + 8) {
                let row = self.rows[strip.start + (y - strip.top) as usize];
                window |= u128::from((row >> down << up) as u16) << (16 * (y - corner.y));
            }
        }
        window
    }

    /// The number of cells that are in both.
    pub fn common(&self, other: &Bitboard) -> u32 {
        let mut count = 0;
        for mine in &self.strips {
            let Some(theirs) = other.strip(mine.index) else { continue };
            let top = mine.top.max(theirs.top);
            if top < mine.end.min(theirs.end) {
                let mine = &self.rows_of(mine)[(top - mine.top) as usize..];
                let theirs = &other.rows_of(theirs)[(top - theirs.top) as usize..];
                count += mine.iter().zip(theirs).map(|(a, b)| (a & b).count_ones()).sum::<u32>();
            }
        }
        count
    }

    pub fn encloses(&self, other: &Bitboard) -> bool {
        self.common(other) == other.population()
    }

    /// Whether it has all of `object`, and no cell beside it.
    pub fn has_alone(&self, object: &Bitboard) -> bool {
        self.encloses(object) && self.common(&object.grown()) == object.population()
    }

    pub fn union(&self, other: &Bitboard) -> Bitboard {
        self.combined(other, |mine, theirs| mine | theirs)
    }

    pub fn difference(&self, other: &Bitboard) -> Bitboard {
        self.combined(other, |mine, theirs| mine & !theirs)
    }

    pub fn intersection(&self, other: &Bitboard) -> Bitboard {
        self.difference(&self.difference(other))
    }

    /// These cells and their neighbours.
    pub fn grown(&self) -> Bitboard {
        let edges = self.strips.iter().flat_map(|strip| {
            (strip.top..).zip(self.rows_of(strip)).flat_map(move |(y, &row)| {
                let beyond = ones((row << 1 | row >> 1) & !INSIDE);
                beyond.flat_map(move |bit| {
                    (y - 1..=y + 1).map(move |y| Cell::new(strip.column(bit), y))
                })
            })
        });
        let mut grown = Bitboard::default();
        for strip in &self.strips {
            grown.add_strip(
                strip.index,
                strip.top - 1,
                (strip.end - strip.top) as usize + 2,
                |rows| {
                    for top in strip.top - 2..=strip.top {
                        self.lay(Some(strip), rows, top, |all, row| {
                            all | (row << 1 | row | row >> 1) & INSIDE
                        });
                    }
                },
            );
        }
        grown.union(&edges.collect())
    }

    /// `merge` must keep a row of `self` as it is where `other` has nothing.
    fn combined(&self, other: &Bitboard, merge: impl Fn(u64, u64) -> u64) -> Bitboard {
        let mut result = Bitboard::default();
        result.rows.reserve(self.words() + other.words());
        let (mut mine, mut theirs) = (&self.strips[..], &other.strips[..]);
        while let Some(index) =
            mine.first().into_iter().chain(theirs.first()).map(|it| it.index).min()
        {
            let [a, b] = [&mut mine, &mut theirs].map(|strips| {
                strips.first().filter(|strip| strip.index == index)?;
                strips.split_off_first()
            });
            let (top, end) = span([a, b]);
            result.add_strip(index, top, (end - top) as usize, |rows| {
                self.lay(a, rows, top, |_, row| row);
                other.lay(b, rows, top, &merge);
            });
        }
        result
    }

    fn strip(&self, index: i64) -> Option<&Strip> {
        self.strips.iter().find(|strip| strip.index == index)
    }

    #[inline(always)]
    fn rows_of(&self, strip: &Strip) -> &[u64] {
        &self.rows[strip.start..][..(strip.end - strip.top) as usize]
    }

    /// Merges the rows of `strip` into `rows`, of which the first is the row `top`.
    #[inline(always)]
    pub(super) fn lay(
        &self,
        strip: Option<&Strip>,
        rows: &mut [u64],
        top: i64,
        merge: impl Fn(u64, u64) -> u64,
    ) {
        let Some(strip) = strip else { return };
        for (row, &own) in rows[(strip.top - top) as usize..].iter_mut().zip(self.rows_of(strip)) {
            *row = merge(*row, own);
        }
    }

    pub(super) fn clear(&mut self) {
        self.strips.clear();
        self.rows.clear();
        self.population = 0;
    }

    /// Adds a strip to the east of the others. `fill` writes its rows, from the row `top` down.
    #[inline(always)]
    pub(super) fn add_strip(
        &mut self,
        index: i64,
        top: i64,
        rows: usize,
        fill: impl FnOnce(&mut [u64]),
    ) {
        let start = self.rows.len();
        self.rows.resize(start + rows, 0);
        fill(&mut self.rows[start..]);
        let rows = &self.rows[start..];
        let Some(last) = rows.iter().rposition(|&row| row != 0) else {
            return self.rows.truncate(start);
        };
        let first = rows.iter().take_while(|&&row| row == 0).count();
        let columns = rows.iter().fold(0, |all, row| all | row);
        self.population += rows.iter().map(|row| row.count_ones()).sum::<u32>();
        self.rows.copy_within(start + first..=start + last, start);
        self.rows.truncate(start + last + 1 - first);
        let (top, end) = (top + first as i64, top + last as i64 + 1);
        self.strips.push(Strip { index, top, end, columns, start });
    }
}

/// The first row of any of the `strips`, and the row after the last.
#[inline(always)]
pub(super) fn span<const N: usize>(strips: [Option<&Strip>; N]) -> (i64, i64) {
    let widen = |(top, end): (i64, i64), strip: &Strip| (top.min(strip.top), end.max(strip.end));
    strips.into_iter().flatten().fold((i64::MAX, i64::MIN), widen)
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Vec::from_iter(cells).as_slice().into()
    }
}

impl From<&[Cell]> for Bitboard {
    fn from(cells: &[Cell]) -> Self {
        let place = |cell: &Cell| {
            let (index, bit) = locate(cell.x);
            (index, cell.y, bit)
        };
        let mut places: Vec<(i64, i64, u32)> = cells.iter().map(place).collect();
        places.sort_unstable_by_key(|&(index, ..)| index);
        let mut board = Bitboard::default();
        for strip in places.chunk_by(|a, b| a.0 == b.0) {
            let rows = strip.iter().map(|&(_, y, _)| y);
            let (top, bottom) = rows.fold((i64::MAX, i64::MIN), |(a, b), y| (a.min(y), b.max(y)));
            board.add_strip(strip[0].0, top, (bottom - top + 1) as usize, |rows| {
                strip.iter().for_each(|&(_, y, bit)| rows[(y - top) as usize] |= 1 << bit);
            });
        }
        board
    }
}
