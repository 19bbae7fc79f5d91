//! The pictures of a table's states, drawn at any size.

use super::shapes::{self, Shape};
use super::xpm::Bitmaps;
use crate::model::rule::colour::{Colour, gradient};

/// A pixel is the mean of several points, which smooths the edges. An icon has about this many
/// points across, so a large icon costs no more than a small one.
const POINTS_ACROSS: usize = 128;

pub(crate) enum Icons {
    Shapes(Shape),
    Bitmaps {
        /// At least one size, from the smallest to the largest.
        sizes: Vec<Bitmaps>,
        /// Authors draw hexagonal rules on Golly's square grid. Here the rows are skewed, so the
        /// icons are skewed too, and their lines still meet.
        is_skewed: bool,
    },
}

impl Icons {
    /// Reads the `body` of an `@ICONS` section. What is not understood is skipped, since it changes
    /// no cell.
    pub(super) fn parse(body: &str, states: usize, is_hexagonal: bool) -> Option<Self> {
        let mut sizes: Vec<Bitmaps> = Vec::new();
        let mut lines = body.lines().map(str::trim);
        while let Some(line) = lines.next() {
            if let Some(shape) = shapes::named(line, states, is_hexagonal) {
                return Some(Self::Shapes(shape));
            }
            if line == "XPM"
                && let Some(bitmaps) =
                    Bitmaps::parse(lines.clone().take_while(|&line| line != "XPM"), states - 1)
            {
                sizes.retain(|earlier| earlier.side != bitmaps.side);
                sizes.push(bitmaps);
            }
        }
        tiny_sort::stable::sort_by_key(&mut sizes, |bitmaps| bitmaps.side);
        (!sizes.is_empty()).then_some(Self::Bitmaps { sizes, is_skewed: is_hexagonal })
    }

    /// The rows of the icon of a `state` other than 0.
    pub fn draw(&self, state: u8, side: usize, background: Colour, colour: Colour) -> Vec<Colour> {
        let points = (POINTS_ACROSS / side.max(1)).clamp(1, 4);
        let (sizes, is_skewed) = match self {
            Self::Bitmaps { sizes, is_skewed } => (sizes, *is_skewed),
            Self::Shapes(covers) => {
                let colour_at = |x, y| if covers(state, x, y) { colour } else { background };
                return sample(side, points, colour_at);
            }
        };
        let largest = &sizes[sizes.len() - 1];
        let bitmaps = sizes.iter().find(|bitmaps| bitmaps.side >= side).unwrap_or(largest);
        let paint = |&pixel: &Colour| match pixel {
            [0, 0, 0] => background,
            [grey, ..] if bitmaps.is_grey => gradient(&[background, colour], grey.into(), 256),
            _ => pixel,
        };
        let pixels = Vec::from_iter(bitmaps.icon(state).iter().map(paint));
        if bitmaps.side == side && !is_skewed {
            return pixels;
        }
        let place =
            |at: f32| (((at + 1.0) * bitmaps.side as f32) as usize / 2).min(bitmaps.side - 1);
        sample(side, points, |x, y| {
            let x = if is_skewed { x + y / 2.0 } else { x };
            if x.abs() > 1.0 { background } else { pixels[place(y) * bitmaps.side + place(x)] }
        })
    }
}

/// Each pixel is the mean of a square of `points` by `points`. Coordinates are those of a [`Shape`].
fn sample(side: usize, points: usize, colour_at: impl Fn(f32, f32) -> Colour) -> Vec<Colour> {
    let step = 1.0 / (side * points) as f32;
    let across = |pixel: usize| {
        (pixel * points..(pixel + 1) * points).map(move |point| (2 * point + 1) as f32 * step - 1.0)
    };
    let mean = |pixel: usize| {
        let mut sums = [0; 3];
        for y in across(pixel / side) {
            for colour in across(pixel % side).map(|x| colour_at(x, y)) {
                sums = std::array::from_fn(|channel| sums[channel] + u32::from(colour[channel]));
            }
        }
        sums.map(|sum| (sum / (points * points) as u32) as u8)
    };
    (0..side * side).map(mean).collect()
}
