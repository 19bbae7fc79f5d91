//! The squares of the view. This is most of a frame, so each row of them is worked out once and
//! then copied.

use coordlife::{Raster, Rect};

use super::Lattice;
use super::canvas::{Canvas, pixel};
use crate::draw::palette::{Palette, Rgb};
use crate::explorer::scene::Scene;

/// Squares of this many pixels or more have a seam between them.
const SMALLEST_SEAMED: i64 = 4;

/// The densities that share a shade.
const GRAIN: usize = 64;

/// The pixel for every density.
pub struct Shades([u32; (1 << u16::BITS) / GRAIN + 1]);

impl Shades {
    pub fn new(palette: &Palette) -> Self {
        Self(std::array::from_fn(|step| {
            pixel(palette.shade((GRAIN * step).try_into().unwrap_or(Raster::FULL)))
        }))
    }

    pub fn colour(&self, densities: &[u16], pixels: &mut [u32]) {
        for (pixel, &density) in pixels.iter_mut().zip(densities) {
            *pixel = self.0[usize::from(density).div_ceil(GRAIN)];
        }
    }
}

pub fn draw(
    canvas: &mut Canvas,
    scene: &Scene,
    lattice: Lattice,
    palette: &Palette,
    grid_lines: bool,
) {
    let shades = Shades::new(palette);
    let colour_row = |y: usize, row: &mut [u32]| {
        let cells = scene.picture.cells.row(y);
        shades.colour(cells, row);
        let mut paint = |raster: &Raster, colour: Rgb, over_life: bool| {
            for ((square, &density), &life) in row.iter_mut().zip(raster.row(y)).zip(cells) {
                if density > 0 && (over_life || life == 0) {
                    *square = pixel(colour);
                }
            }
        };
        if let Some(fossils) = &scene.picture.fossils {
            paint(fossils, palette.fossil, false);
        }
        if let Some((_, paste)) = &scene.picture.floating {
            paint(paste, palette.accent, true);
        }
    };
    // Live cells glow into their seams, so that they can be counted and still read as one shape.
    let seam = |square: u32| {
        pixel(if grid_lines { palette.line } else { palette.dead.towards(Rgb(square), 0.45) })
    };
    squares(canvas, lattice, colour_row, (lattice.size >= SMALLEST_SEAMED).then_some(&seam));
    if let Some((board, _)) = scene.board {
        canvas.fill_around(lattice.pixels(board), palette.bezel);
    }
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
        let corner = coordlife::Cell::new(lattice.area.left, top + (y * size) as i64);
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
