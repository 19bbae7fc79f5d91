//! The view in pixels, counted from its top-left corner.
//!
//! While the view glides, or when its rows are skewed, parts of squares outside the view become
//! visible. A sheet includes those squares, and gives the pixels of every square.

use coordlife::{Cell, Rect};

use super::view::{Direction, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// Every square that can be seen.
    pub squares: View,
    /// The top-left pixel of the first of them.
    pub origin: Cell,
}

/// The pixels of a rectangle of cells: a rectangle, or where rows are skewed one for each row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region(pub Vec<Rect>);

impl Sheet {
    /// The sheet of `view`, moved by `lag` pixels.
    pub fn new(view: View, lag: Cell) -> Self {
        let pitch = view.pitch;
        let before = |pixels: i64| -pitch.count(-pixels);
        let margin =
            if view.is_skewed { view.rows as i64 / 4 + before(lag.y).abs() / 2 + 2 } else { 0 };
        let (left, above) = (before(lag.x) + margin, before(lag.y));
        let partial = usize::from(lag != Cell::default());
        let squares = View {
            first: view.first.offset(-left, -above),
            columns: view.columns + 2 * margin as usize + partial,
            rows: view.rows + partial,
            ..view
        };
        let skew = if view.is_skewed { pitch.span(above + view.rows as i64 / 2) / 2 } else { 0 };
        Self { squares, origin: lag.offset(skew - pitch.span(left), -pitch.span(above)) }
    }

    /// The pixels across the narrowest square.
    pub fn size(&self) -> i64 {
        self.squares.pitch.span(1)
    }

    /// This sheet, moved so that the view begins at the pixel `corner`.
    pub fn placed_at(self, corner: Cell) -> Self {
        Self { origin: self.origin.offset(corner.x, corner.y), ..self }
    }

    /// The pixels of the square at a column and a row.
    pub fn square(&self, at: Cell) -> Rect {
        let pitch = self.squares.pitch;
        let skew = if self.squares.is_skewed { pitch.span(at.y).div_euclid(2) } else { 0 };
        let corner = |at: Cell| self.origin.offset(pitch.span(at.x) - skew, pitch.span(at.y));
        Rect::spanning(corner(at), corner(at.offset(1, 1)).offset(-1, -1))
    }

    /// The pixels of the square that has `cell`.
    pub fn cell(&self, cell: Cell) -> Rect {
        self.square(self.squares.locate(Rect::of_cell(cell)).top_left())
    }

    pub fn region(&self, cells: Rect) -> Region {
        let squares = self.squares.locate(cells);
        let span = |top, bottom| {
            self.square(Cell::new(squares.left, top))
                .union(self.square(Cell::new(squares.right, bottom)))
        };
        if !self.squares.is_skewed {
            return Region(vec![span(squares.top, squares.bottom)]);
        }
        let rows = squares.top.max(-1)..=squares.bottom.min(self.squares.rows as i64);
        Region(rows.map(|row| span(row, row)).collect())
    }
}

impl Region {
    pub fn moved(&self, by: Cell) -> Self {
        Self(self.0.iter().map(|row| row.translated(by.x, by.y)).collect())
    }

    /// Lines of some `thickness` along the outside of one side.
    pub fn side(&self, side: Direction, thickness: i64) -> Vec<Rect> {
        let rows = match side {
            Direction::Up => &self.0[..self.0.len().min(1)],
            Direction::Down => &self.0[self.0.len().saturating_sub(1)..],
            Direction::Left | Direction::Right => &self.0,
        };
        let line = |row: &Rect| {
            let outer = row.grown(thickness);
            match side {
                Direction::Left => Rect { right: row.left - 1, ..outer },
                Direction::Right => Rect { left: row.right + 1, ..outer },
                Direction::Up => Rect { bottom: row.top - 1, ..outer },
                Direction::Down => Rect { top: row.bottom + 1, ..outer },
            }
        };
        rows.iter().map(line).collect()
    }

    pub fn outline(&self, thickness: i64) -> impl Iterator<Item = Rect> {
        Direction::ALL.into_iter().flat_map(move |side| self.side(side, thickness))
    }
}
