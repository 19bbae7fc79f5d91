//! Draws the squares of the view. They cover most of a frame, so each row of squares is coloured
//! once and then copied to all of its rows of pixels.

use std::sync::LazyLock;

use coordlife::{Cell, Raster, Rect};

use super::canvas::{Canvas, pixel};
use super::icons;
use super::style::Style;
use crate::explorer::shared::palette::{Palette, Rgb, brightness};
use crate::explorer::tab::navigation::{Pitch, View};
use crate::explorer::tab::scene::Picture;

/// Squares of this many pixels or more have a seam between them.
pub const MIN_SEAMED: i64 = 4;

/// How many consecutive densities share one shade.
const GRAIN: usize = 64;

/// Where a grid of squares is drawn.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// The top-left pixel.
    pub origin: Cell,
    pub columns: usize,
    pub rows: usize,
    pub pitch: Pitch,
    /// Whether each row lies half a square to the left of the one above.
    pub is_skewed: bool,
}

impl Lattice {
    /// As many squares of `size` pixels as fit in `area`.
    pub fn filling(area: Rect, size: i64) -> Self {
        let [columns, rows] =
            [area.width(), area.height()].map(|side| side as usize / size as usize);
        let pitch = Pitch::new(size as f64);
        Self { origin: area.top_left(), columns, rows, pitch, is_skewed: false }
    }
}

const STEPS: usize = (1 << u16::BITS) / GRAIN + 1;

static BRIGHTNESS: LazyLock<[f32; STEPS]> = LazyLock::new(|| {
    std::array::from_fn(|step| brightness((GRAIN * step).try_into().unwrap_or(Raster::FULL)))
});

/// The pixel for every density.
pub struct Shades([u32; STEPS]);

impl Shades {
    pub fn new(palette: &Palette) -> Self {
        Self(BRIGHTNESS.map(|part| pixel(palette.dead.towards(palette.alive, part))))
    }

    pub fn colour(&self, densities: &[u16], pixels: &mut [u32]) {
        for (pixel, &density) in pixels.iter_mut().zip(densities) {
            *pixel = self.0[usize::from(density).div_ceil(GRAIN)];
        }
    }
}

fn colour_states(colours: &[Rgb], states: &[u8], densities: &[u16], pixels: &mut [u32]) {
    let brightness = &*BRIGHTNESS;
    for ((square, &state), &density) in pixels.iter_mut().zip(states).zip(densities) {
        let part = brightness[usize::from(density).div_ceil(GRAIN)];
        *square = pixel(colours[0].towards(colours[usize::from(state)], part));
    }
}

fn colour_ages(palette: &Palette, ages: &[u8], densities: &[u16], pixels: &mut [u32]) {
    let brightness = &*BRIGHTNESS;
    for ((square, &age), &density) in pixels.iter_mut().zip(ages).zip(densities) {
        let part = brightness[usize::from(density).div_ceil(GRAIN)];
        let cell = || palette.dead.towards(palette.aged(age), part);
        *square = pixel(if density == 0 { palette.trail(age) } else { cell() });
    }
}

/// Draws `picture`, whose view begins at `corner`.
pub(super) fn draw(canvas: &mut Canvas, picture: &Picture, corner: Cell, style: &Style) {
    let Style { palette, states, has_grid, .. } = style;
    let sheet = picture.camera.sheet().placed_at(corner);
    let View { columns, rows, pitch, is_skewed, .. } = sheet.squares;
    let lattice = Lattice { origin: sheet.origin, columns, rows, pitch, is_skewed };
    let shades = Shades::new(palette);
    let (_, paste_states) = palette.under(&picture.floating_rule);
    // These show only where no cell is alive.
    let layers = [(&picture.fossils, palette.fossil), (&picture.forecast, palette.foreseen())];
    let colour_row = |y: usize, row: &mut [u32]| {
        let cells = picture.cells.row(y);
        match (picture.cells.states(y), &picture.ages) {
            (Some(row_of_states), _) => colour_states(states, row_of_states, cells, row),
            (None, Some(ages)) => colour_ages(palette, ages.row(y), cells, row),
            (None, None) => shades.colour(cells, row),
        }
        for (raster, colour) in layers {
            let densities = raster.as_ref().map_or(&[][..], |raster| raster.row(y));
            for ((square, &density), &life) in row.iter_mut().zip(densities).zip(cells) {
                if density > 0 && life == 0 {
                    *square = pixel(colour);
                }
            }
        }
        if picture.floating.is_some() {
            for (x, square) in (0..).zip(row) {
                let colour =
                    picture.floating_colour(Cell::new(x, y as i64), palette, &paste_states);
                *square = colour.map_or(*square, pixel);
            }
        }
    };
    // A live cell tints its seam, so that a group of cells can be counted and still looks joined.
    let seam = |square: u32| {
        pixel(if *has_grid { palette.line } else { palette.dead.towards(Rgb(square), 0.45) })
    };
    squares(canvas, lattice, colour_row, (sheet.size() >= MIN_SEAMED).then_some(&seam));
    icons::draw(canvas, picture, sheet, style);
}

/// Fills `lattice` with squares, a row of which `colour_row` provides. `seam` gives the colour of the
/// right and bottom edge of a square.
pub fn squares(
    canvas: &mut Canvas,
    lattice: Lattice,
    mut colour_row: impl FnMut(usize, &mut [u32]),
    seam: Option<&dyn Fn(u32) -> u32>,
) {
    let Lattice { origin, columns, rows, pitch, is_skewed } = lattice;
    let size = pitch.span(1) as usize;
    let mut row = vec![0; columns];
    let mut body = vec![0; pitch.span(columns as i64) as usize];
    let mut edge = body.clone();
    // Where squares differ in width, the square of each column of pixels.
    let mut owners = Vec::new();
    for column in (0..columns).filter(|_| !pitch.is_whole()) {
        owners.resize(pitch.span(column as i64 + 1) as usize, column);
    }
    for y in 0..rows {
        colour_row(y, &mut row);
        let down = pitch.span(y as i64);
        let height = pitch.span(y as i64 + 1) - down;
        let corner = origin.offset(if is_skewed { -(down / 2) } else { 0 }, down);
        if !pitch.is_whole() {
            body.iter_mut().zip(&owners).for_each(|(pixel, &column)| *pixel = row[column]);
            canvas.repeat(corner, &body, height);
            continue;
        }
        if size == 1 {
            canvas.repeat(corner, &row, 1);
            continue;
        }
        for (pixels, &square) in body.chunks_exact_mut(size).zip(&row) {
            pixels.fill(square);
        }
        if let Some(seam) = seam {
            for (body, edge) in body.chunks_exact_mut(size).zip(edge.chunks_exact_mut(size)) {
                edge.fill(seam(body[0]));
                body[size - 1] = edge[0];
            }
            canvas.repeat(corner.offset(0, height - 1), &edge, 1);
        }
        canvas.repeat(corner, &body, height - i64::from(seam.is_some()));
    }
}
