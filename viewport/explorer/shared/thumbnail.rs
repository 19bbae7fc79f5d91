//! A small picture of a pattern, for a list or a panel.

use coordlife::{Automaton, Cell, Colony, Pattern, Raster, Rect};
use serde::{Deserialize, Serialize};

use super::packed::Packed;
use super::palette::{Palette, Rgb};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thumbnail {
    /// The squares that have life.
    squares: Vec<(Cell, Ink)>,
    size: Cell,
    rule: Packed<Automaton>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Ink {
    State(u8),
    Accent,
}

impl Thumbnail {
    /// The most squares each way.
    const SIDE: u64 = 200;
    /// The most pixels across one.
    const MAX_SQUARE: i64 = 16;

    pub fn of(pattern: &Pattern) -> Self {
        Self::new(&pattern.colony, &Colony::default(), pattern.rule.clone(), None)
    }

    /// Just the cells of `frame`, if there is one.
    pub fn framed(pattern: &Pattern, frame: Option<Rect>) -> Self {
        Self::new(&pattern.colony, &Colony::default(), pattern.rule.clone(), frame)
    }

    pub fn with_accents(plain: &Colony, accented: &Colony) -> Self {
        Self::new(plain, accented, Automaton::default(), None)
    }

    fn new(plain: &Colony, accented: &Colony, rule: Automaton, frame: Option<Rect>) -> Self {
        let bounds = frame
            .or_else(|| plain.bounds().into_iter().chain(accented.bounds()).reduce(Rect::union));
        let Some(bounds) = bounds else {
            return Self { squares: Vec::new(), size: Cell::new(1, 1), rule: Packed(rule) };
        };
        let at = |scale: u32| {
            let square = |cell: Cell| Cell::new(cell.x >> scale, cell.y >> scale);
            Rect::spanning(square(bounds.top_left()), square(bounds.bottom_right()))
        };
        let fitting = (0..Raster::MAX_SCALE).find(|&scale| at(scale).longer_side() <= Self::SIDE);
        let scale = fitting.unwrap_or(Raster::MAX_SCALE);
        let area = at(scale);
        let (width, height) = (area.width() as usize, area.height() as usize);
        let [plain, accented] = [plain, accented]
            .map(|cells| Raster::of(cells, &rule, area.top_left(), scale, width, height));
        let states = lit(&plain).map(|(square, _)| (square, Ink::State(state_at(&plain, square))));
        let squares =
            states.chain(lit(&accented).map(|(square, _)| (square, Ink::Accent))).collect();
        Self { squares, size: Cell::new(width as i64, height as i64), rule: Packed(rule) }
    }

    /// The colour behind the squares. A rule may have its own.
    pub fn paper(&self, palette: &Palette) -> Rgb {
        palette.under(&self.rule).0.dead
    }

    /// The pixels of each square when the picture is centred in `area`, and the square's colour.
    pub fn within(&self, area: Rect, palette: &Palette) -> impl Iterator<Item = (Rect, Rgb)> {
        let (Palette { accent, .. }, states) = palette.under(&self.rule);
        let (width, height) = (area.width() as i64, area.height() as i64);
        let size = (width / self.size.x).min(height / self.size.y).clamp(1, Self::MAX_SQUARE);
        let merged = ((self.size.x - 1) / width).max((self.size.y - 1) / height) + 1;
        let margin = |room: i64, squares: i64| (room - squares * size / merged) / 2;
        let corner =
            area.top_left().offset(margin(width, self.size.x), margin(height, self.size.y));
        let side = if size > 3 { size - 1 } else { size };
        self.squares.iter().map(move |&(square, ink)| {
            let first = corner.offset(square.x * size / merged, square.y * size / merged);
            let colour =
                if let Ink::State(state) = ink { states[usize::from(state)] } else { accent };
            (Rect::spanning(first, first.offset(side - 1, side - 1)), colour)
        })
    }
}

/// The column, the row and the density of each square that has life.
pub fn lit(raster: &Raster) -> impl Iterator<Item = (Cell, u16)> {
    let row = move |y: usize| {
        (0..).zip(raster.row(y)).map(move |(x, &density)| (Cell::new(x, y as i64), density))
    };
    (0..raster.height()).flat_map(row).filter(|&(_, density)| density > 0)
}

/// The state of a square that has life.
pub fn state_at(raster: &Raster, square: Cell) -> u8 {
    raster.states(square.y as usize).map_or(1, |row| row[square.x as usize])
}
