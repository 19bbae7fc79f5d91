//! Draws the squares of the view. They cover most of a frame, so each row of squares is coloured
//! once and then copied to all of its rows of pixels.

use std::sync::LazyLock;

use coordlife::{Cell, Raster, Rect};

use super::canvas::{Canvas, pixel, rect};
use super::icons;
use super::style::Style;
use crate::explorer::shared::palette::{Palette, Rgb, brightness};
use crate::explorer::tab::scene::Picture;

/// Squares of this many pixels or more have a seam between them.
pub const MIN_SEAMED: i64 = 4;

/// How many consecutive densities share one shade.
const GRAIN: usize = 64;

/// Where a grid of squares is drawn.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// The pixels that the grid covers, ignoring any skew.
    pub area: Rect,
    /// The pixels across one square.
    pub size: i64,
    /// Whether each row lies half a square to the left of the one above.
    pub is_skewed: bool,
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

/// Draws `picture`, whose view begins at `corner`.
pub(super) fn draw(canvas: &mut Canvas, picture: &Picture, corner: Cell, style: &Style) {
    let Style { palette, states, has_grid, .. } = style;
    let sheet = picture.camera.sheet().placed_at(corner);
    let size = sheet.size();
    let area = rect(
        sheet.origin.x,
        sheet.origin.y,
        size * sheet.squares.columns as i64,
        size * sheet.squares.rows as i64,
    );
    let lattice = Lattice { area, size, is_skewed: sheet.squares.is_skewed };
    let shades = Shades::new(palette);
    let (_, paste_states) = palette.under(&picture.floating_rule);
    // These show only where no cell is alive.
    let layers = [(&picture.fossils, palette.fossil), (&picture.forecast, palette.foreseen())];
    let colour_row = |y: usize, row: &mut [u32]| {
        let cells = picture.cells.row(y);
        match picture.cells.states(y) {
            Some(row_of_states) => colour_states(states, row_of_states, cells, row),
            None => shades.colour(cells, row),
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
    squares(canvas, lattice, colour_row, (lattice.size >= MIN_SEAMED).then_some(&seam));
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
    let Rect { top, .. } = lattice.area;
    let size = lattice.size as usize;
    let width = lattice.area.width() as usize;
    let mut row = vec![0; width / size];
    let mut body = vec![0; width];
    let mut edge = vec![0; width];
    for y in 0..lattice.area.height() as usize / size {
        colour_row(y, &mut row);
        let down = (y * size) as i64;
        let corner =
            Cell::new(lattice.area.left - if lattice.is_skewed { down / 2 } else { 0 }, top + down);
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
            canvas.repeat(corner.offset(0, lattice.size - 1), &edge, 1);
        }
        canvas.repeat(corner, &body, lattice.size - i64::from(seam.is_some()));
    }
}
