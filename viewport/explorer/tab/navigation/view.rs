//! The squares that are on screen, and places and directions among them.

use coordlife::{Cell, Colony, Raster, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn step(self) -> (i64, i64) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }
}

/// A place in the view, from 0 to 1 each way. A drag can go beyond that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    /// This place on a grid that covers `area`.
    pub fn on(self, area: Rect) -> Cell {
        let along = |part: f64, last: i64| (part * last as f64).round() as i64;
        area.top_left()
            .offset(along(self.x, area.right - area.left), along(self.y, area.bottom - area.top))
    }

    /// Where the middle of `pixel` is in `area`.
    pub fn of(pixel: Cell, area: Rect) -> Self {
        let part =
            |pixel: i64, first: i64, count: u64| ((pixel - first) as f64 + 0.5) / count as f64;
        Self {
            x: part(pixel.x, area.left, area.width()),
            y: part(pixel.y, area.top, area.height()),
        }
    }

    /// The nearest place that is in view.
    pub fn clamped(self) -> Self {
        const NEARLY_ONE: f64 = 0.99999;
        Self { x: self.x.clamp(0.0, NEARLY_ONE), y: self.y.clamp(0.0, NEARLY_ONE) }
    }

    pub fn is_in_view(self) -> bool {
        (0.0..1.0).contains(&self.x) && (0.0..1.0).contains(&self.y)
    }
}

/// The pixels from one square to the next. It is a fraction only where a large pattern has been
/// fitted to the view. Some squares are then a pixel wider than others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitch(i64);

impl Pitch {
    const FRACTION_BITS: u32 = 12;

    pub fn new(pixels: f64) -> Self {
        Self((pixels.max(1.0) * f64::from(1 << Self::FRACTION_BITS)) as i64)
    }

    pub fn pixels(self) -> f64 {
        self.0 as f64 / f64::from(1 << Self::FRACTION_BITS)
    }

    pub fn is_whole(self) -> bool {
        self.0.trailing_zeros() >= Self::FRACTION_BITS
    }

    /// The pixels across so many `squares`.
    pub fn span(self, squares: i64) -> i64 {
        (squares * self.0) >> Self::FRACTION_BITS
    }

    /// The squares that fit in so many `pixels`.
    pub fn count(self, pixels: i64) -> i64 {
        (pixels << Self::FRACTION_BITS).div_euclid(self.0)
    }
}

/// A grid of squares, each 2^`scale` cells across.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The top-left square, counted in squares from the origin.
    pub first: Cell,
    pub scale: u32,
    pub columns: usize,
    pub rows: usize,
    pub pitch: Pitch,
    /// Whether each row lies half a square to the left of the one above.
    pub is_skewed: bool,
}

/// The first cell of a square, or the nearest that is on the plane.
fn first_cell(square: i128, scale: u32) -> i64 {
    (square << scale).clamp(Rect::PLANE.left.into(), i128::from(Rect::PLANE.right) + 1) as i64
}

impl View {
    /// So many squares each way, around the one that holds `centre`.
    pub fn around(centre: Cell, scale: u32, side: usize) -> Self {
        let half = side as i64 / 2;
        let first = Cell::new((centre.x >> scale) - half, (centre.y >> scale) - half);
        Self { first, scale, columns: side, rows: side, pitch: Pitch::new(1.0), is_skewed: false }
    }

    /// The pixels across and down.
    pub fn pixels(&self) -> (usize, usize) {
        let span = |squares: usize| self.pitch.span(squares as i64) as usize;
        (span(self.columns), span(self.rows))
    }

    pub fn raster(&self, colony: &Colony) -> Raster {
        Raster::of(colony, &Default::default(), self.first, self.scale, self.columns, self.rows)
    }

    /// The cells that it shows.
    pub fn area(&self) -> Rect {
        self.cells_of((0, 0)).union(self.cells_of((self.columns as i64 - 1, self.rows as i64 - 1)))
    }

    /// Whether all of `area` can be seen.
    pub fn shows(&self, area: Rect) -> bool {
        let Rect { left, top, right, bottom } = self.locate(area);
        let is_skewed_out = left as f64 - self.skew(bottom) < 0.0
            || right as f64 - self.skew(top) >= self.columns as f64;
        self.area().encloses(area) && !is_skewed_out
    }

    /// How many squares to the left a row lies.
    fn skew(&self, row: i64) -> f64 {
        if self.is_skewed { (row - self.rows as i64 / 2) as f64 / 2.0 } else { 0.0 }
    }

    /// The columns and rows that `area` covers, which may lie far outside.
    pub fn locate(&self, area: Rect) -> Rect {
        const FAR: i64 = 1 << 30;
        let square = |cell: Cell| {
            let from =
                |value: i64, first| (value >> self.scale).saturating_sub(first).clamp(-FAR, FAR);
            Cell::new(from(cell.x, self.first.x), from(cell.y, self.first.y))
        };
        Rect::spanning(square(area.top_left()), square(area.bottom_right()))
    }

    /// The column and row at `spot`.
    pub fn square_at(&self, spot: Spot) -> (i64, i64) {
        let along = |part: f64, count: usize| part.clamp(-1e3, 1e3) * count as f64;
        let row = along(spot.y, self.rows).floor() as i64;
        ((along(spot.x, self.columns) + self.skew(row)).floor() as i64, row)
    }

    /// The cells of the square at `spot`.
    pub fn cells_at(&self, spot: Spot) -> Rect {
        self.cells_of(self.square_at(spot))
    }

    /// The cells of the square at a column and a row.
    pub fn cells_of(&self, (column, row): (i64, i64)) -> Rect {
        let corner = |beyond: i128| {
            let at = |first: i64, index: i64| i128::from(first) + i128::from(index) + beyond;
            Cell::new(
                first_cell(at(self.first.x, column), self.scale),
                first_cell(at(self.first.y, row), self.scale),
            )
        };
        Rect::spanning(Rect::PLANE.clamp(corner(0)), Rect::PLANE.clamp(corner(1).offset(-1, -1)))
    }
}
