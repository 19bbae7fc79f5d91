//! Places on the plane, and the ways to turn them.

use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

/// The position of one cell. `x` grows to the right and `y` downward.
///
/// Cells sort in reading order: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Cell {
    /// The cell at column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` down, stopping at the range of `i64`.
    #[must_use]
    pub const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The eight cells that touch this one, in reading order.
    pub(crate) fn neighbours(self) -> [Cell; 8] {
        AROUND.map(|(dx, dy)| self.offset(dx, dy))
    }
}

/// The eight directions in reading order, so that direction `i` is opposite to `7 - i`.
pub(crate) const AROUND: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// How far `earlier` must move to be `later`, if it can be. Both are in reading order.
pub(crate) fn shift_between(earlier: &[Cell], later: &[Cell]) -> Option<Cell> {
    let (from, to) = (earlier.first()?, later.first()?);
    let shift = Cell::new(to.x - from.x, to.y - from.y);
    let moved = earlier.iter().map(|cell| cell.offset(shift.x, shift.y));
    moved.eq(later.iter().copied()).then_some(shift)
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y)
    }
}

impl FromStr for Cell {
    type Err = ParseIntError;

    /// Reads `x,y`, as a cell prints.
    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let (x, y) = text.split_once(',').unwrap_or((text, ""));
        Ok(Self::new(x.parse()?, y.parse()?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A rectangle of cells that includes all four of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// The last column.
    pub right: i64,
    /// The last row.
    pub bottom: i64,
}

impl Rect {
    /// Every cell there is: |x| and |y| are below 2^62.
    pub const PLANE: Rect = {
        let reach = (1 << 62) - 1;
        Rect { left: -reach, top: -reach, right: reach, bottom: reach }
    };

    /// The rectangle with opposite corners `a` and `b`.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    /// The rectangle of just `cell`.
    pub const fn of_cell(cell: Cell) -> Self {
        Self { left: cell.x, top: cell.y, right: cell.x, bottom: cell.y }
    }

    /// The smallest rectangle that holds all of `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::of_cell).reduce(Self::union)
    }

    /// The top-left cell.
    pub const fn top_left(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    /// The bottom-right cell.
    pub const fn bottom_right(self) -> Cell {
        Cell::new(self.right, self.bottom)
    }

    /// The middle cell.
    pub const fn centre(self) -> Cell {
        Cell::new(self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// The number of columns.
    pub const fn width(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    /// The number of rows.
    pub const fn height(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    /// The width or the height, whichever is greater.
    pub fn longer_side(self) -> u64 {
        self.width().max(self.height())
    }

    /// The outermost cells: the top row, the bottom row, the left column and the right column.
    pub const fn sides(self) -> [Rect; 4] {
        [
            Rect { bottom: self.top, ..self },
            Rect { top: self.bottom, ..self },
            Rect { right: self.left, ..self },
            Rect { left: self.right, ..self },
        ]
    }

    /// The number of cells.
    pub const fn area(self) -> u128 {
        self.width() as u128 * self.height() as u128
    }

    /// Whether `cell` is inside.
    pub const fn contains(self, cell: Cell) -> bool {
        self.left <= cell.x && cell.x <= self.right && self.top <= cell.y && cell.y <= self.bottom
    }

    /// Whether all of `other` is inside.
    pub const fn encloses(self, other: Rect) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    /// All its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.top..=self.bottom)
            .flat_map(move |y| (self.left..=self.right).map(move |x| Cell::new(x, y)))
    }

    /// The cell inside that is nearest to `cell`.
    pub fn clamp(self, cell: Cell) -> Cell {
        Cell::new(cell.x.max(self.left).min(self.right), cell.y.max(self.top).min(self.bottom))
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Rect) -> Rect {
        Rect {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells that are in both, if any.
    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let shared = Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }

    /// The rectangle moved `dx` to the right and `dy` down, stopping at the range of `i64`.
    #[must_use]
    pub const fn translated(self, dx: i64, dy: i64) -> Rect {
        let first = self.top_left().offset(dx, dy);
        let last = self.bottom_right().offset(dx, dy);
        Rect { left: first.x, top: first.y, right: last.x, bottom: last.y }
    }

    /// The rectangle with each side moved out by `margin`, or in when it is negative.
    #[must_use]
    pub const fn grown(self, margin: i64) -> Rect {
        Rect {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: self.right.saturating_add(margin),
            bottom: self.bottom.saturating_add(margin),
        }
    }
}

/// One of the eight ways to turn or mirror the plane about the cell (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Symmetry {
    /// No change.
    #[default]
    Identity,
    /// Left and right trade places.
    MirrorX,
    /// Top and bottom trade places.
    MirrorY,
    /// A half turn.
    HalfTurn,
    /// Rows and columns trade places.
    Transpose,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// A mirror along the diagonal from top right to bottom left.
    AntiTranspose,
}

impl Symmetry {
    /// All eight.
    pub const ALL: [Symmetry; 8] = [
        Self::Identity,
        Self::MirrorX,
        Self::MirrorY,
        Self::HalfTurn,
        Self::Transpose,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::AntiTranspose,
    ];

    /// Where `cell` goes.
    pub fn apply(self, cell: Cell) -> Cell {
        let Cell { x, y } = if self.transposes() { Cell::new(cell.y, cell.x) } else { cell };
        let mirror = |value: i64, mirrored| if mirrored { value.saturating_neg() } else { value };
        Cell::new(mirror(x, self.mirrors_x()), mirror(y, self.mirrors_y()))
    }

    /// Where `rect` goes.
    pub fn apply_to_rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.apply(rect.top_left()), self.apply(rect.bottom_right()))
    }

    // Each symmetry is an optional transposition followed by optional mirrors.
    pub(crate) const fn transposes(self) -> bool {
        self as u8 & 4 != 0
    }

    pub(crate) const fn mirrors_x(self) -> bool {
        self as u8 & 1 != 0
    }

    pub(crate) const fn mirrors_y(self) -> bool {
        self as u8 & 2 != 0
    }
}
