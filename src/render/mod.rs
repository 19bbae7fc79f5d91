//! Pictures of a pattern for people to look at: a PNG, or an animated GIF.

use std::io::{self, Write};

use crate::analysis::{Identity, Search, identify};
use crate::formats::image::PNG_KEYWORD;
use crate::model::{Cell, Options, Rect, Result};
use crate::store::{Colony, Pattern, Raster};
use crate::universe::Universe;

/// The colours of a picture: the background, then shades up to full life.
const SHADES: usize = 16;
/// A small pattern is magnified up to about this many pixels, and this many for a cell.
const COMFORTABLE_SIDE: u64 = 640;
const LARGEST_CELL: u64 = 16;
/// The most frames of a loop, and of anything else.
const LONGEST_LOOP: u64 = 1000;
const MOST_FRAMES: u64 = 300;

/// How to draw a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The most pixels each way. A larger pattern is halved until it fits, and shaded by density.
    /// `None` is 4096 for a PNG and 1024 for a GIF.
    pub largest_side: Option<u16>,
    /// The pixels across one cell, if that fits. `None` magnifies a small pattern.
    pub cell_size: Option<u8>,
    /// Red, green and blue of live cells.
    pub alive: [u8; 3],
    /// Red, green and blue of the background.
    pub dead: [u8; 3],
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            largest_side: None,
            cell_size: None,
            alive: [0x5C, 0xFF, 0x8A],
            dead: [0x04, 0x0A, 0x06],
        }
    }
}

impl PictureOptions {
    /// These options with another [`largest_side`](Self::largest_side).
    #[must_use]
    pub fn with_largest_side(self, largest_side: u16) -> Self {
        Self { largest_side: Some(largest_side), ..self }
    }

    /// These options with another [`cell_size`](Self::cell_size).
    #[must_use]
    pub fn with_cell_size(self, cell_size: u8) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    fn palette(&self) -> Vec<u8> {
        let channel = |shade: usize, i: usize| {
            (usize::from(self.dead[i]) * (SHADES - 1 - shade) + usize::from(self.alive[i]) * shade)
                / (SHADES - 1)
        };
        (0..3 * SHADES).map(|at| channel(at / 3, at % 3) as u8).collect()
    }
}

/// Which cells a picture shows, and how large.
struct Framing {
    /// The first square of 2^`scale` cells, and how many there are across and down.
    first: Cell,
    scale: u32,
    columns: usize,
    rows: usize,
    /// The pixels across one square.
    size: usize,
}

impl Framing {
    fn new(area: Option<Rect>, largest_side: u16, cell_size: Option<u8>) -> Self {
        let area = area.unwrap_or(Rect::of_cell(Cell::default()));
        let largest = u64::from(largest_side.max(8));
        let at = |scale: u32| {
            let square = |cell: Cell| Cell::new(cell.x >> scale, cell.y >> scale);
            Rect::spanning(square(area.top_left()), square(area.bottom_right())).grown(1)
        };
        let side = |scale| at(scale).longer_side();
        let scale = (0..Raster::MAX_SCALE)
            .find(|&scale| side(scale) <= largest)
            .unwrap_or(Raster::MAX_SCALE);
        let wanted =
            cell_size.map_or((COMFORTABLE_SIDE / side(scale)).min(LARGEST_CELL), u64::from);
        let squares = at(scale);
        let size = wanted.min(largest / side(scale)).max(1) as usize;
        Self {
            first: squares.top_left(),
            scale,
            columns: squares.width() as usize,
            rows: squares.height() as usize,
            size,
        }
    }

    fn width(&self) -> usize {
        self.columns * self.size
    }

    fn height(&self) -> usize {
        self.rows * self.size
    }

    /// The shade of each pixel, with the frame moved by `pan` pixels.
    fn draw(&self, colony: &Colony, pan: Cell) -> Vec<u8> {
        let size = self.size as i64;
        let first = self.first.offset(pan.x.div_euclid(size), pan.y.div_euclid(size));
        let raster = Raster::of(colony, first, self.scale, self.columns + 1, self.rows + 1);
        // Large cells have a gap between them, so that they can be counted.
        let square = |pixel: usize, pan: i64| {
            let pixel = pixel + pan.rem_euclid(size) as usize;
            (self.size < 5 || pixel % self.size + 1 < self.size).then_some(pixel / self.size)
        };
        // A lone cell must show, so any life at all is at least a third as bright as full.
        let shade = |density: u16| {
            if density == 0 { 0 } else { 5 + ((f32::from(density) / 65535.0).sqrt() * 10.0) as u8 }
        };
        let columns: Vec<Option<usize>> = (0..self.width()).map(|x| square(x, pan.x)).collect();
        let mut pixels = vec![0; self.width() * self.height()];
        for (y, pixels) in pixels.chunks_mut(self.width()).enumerate() {
            let Some(row) = square(y, pan.y).map(|row| raster.row(row)) else { continue };
            for (pixel, column) in pixels.iter_mut().zip(&columns) {
                *pixel = column.map_or(0, |x| shade(row[x]));
            }
        }
        pixels
    }

    fn warning(&self) -> Option<String> {
        let width = self.width();
        let height = self.height();
        let side = 1u64 << self.scale;
        (self.scale > 0).then(|| {
            format!(
                "the picture is scaled down to {width}x{height}: each dot is {side}x{side} cells"
            )
        })
    }
}

/// Writes a PNG, and returns a warning if it had to be scaled down. Otherwise it reads back as
/// the same cells, in the same place, at the same generation and under the same rule.
pub fn write_png(
    pattern: &Pattern,
    output: impl Write,
    options: &PictureOptions,
) -> Result<Option<String>> {
    let framing = Framing::new(
        pattern.colony.bounds(),
        options.largest_side.unwrap_or(4096),
        options.cell_size,
    );
    let mut encoder = png::Encoder::new(output, framing.width() as u32, framing.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(options.palette());
    let brightness = |[r, g, b]: [u8; 3]| 2 * u32::from(r) + 7 * u32::from(g) + u32::from(b);
    let alive = if brightness(options.alive) > brightness(options.dead) { "light" } else { "dark" };
    let cell = framing.size;
    let position = framing.first;
    let generation = pattern.generation;
    let rule = pattern.rule_text();
    let note = format!(
        "alive={alive}\ncell={cell}\nposition={position}\ngeneration={generation}\nrule={rule}"
    );
    let write = || {
        if framing.scale == 0 {
            encoder.add_text_chunk(PNG_KEYWORD.into(), note)?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&framing.draw(&pattern.colony, Cell::default()))?;
        writer.finish()
    };
    write().map_err(io::Error::from)?;
    Ok(framing.warning())
}

/// Writes an animated GIF, and returns a warning if it had to be scaled down.
///
/// A pattern that repeats within 1000 generations becomes an exact loop, which follows it if it
/// moves. Any other is shown for `generations`, in at most 300 frames. `go_on` is told the
/// generations that have been run, and can cut the animation short.
pub fn write_gif(
    pattern: &Pattern,
    generations: u64,
    output: impl Write,
    options: &PictureOptions,
    running: &Options,
    mut go_on: impl FnMut(u64) -> bool + Send,
) -> Result<Option<String>> {
    let longest = LONGEST_LOOP.min((200_000_000 / (1 + pattern.colony.population())) as u64);
    let search = Search { generations: Some(longest), options: running.clone() };
    let (ages, shift): (Vec<u64>, Cell) = match identify(pattern, &search, |_| go_on(0))? {
        Identity::Periodic(periodic) => {
            ((0..periodic.period).collect(), Cell::new(periodic.dx, periodic.dy))
        }
        _ => {
            let stride = generations.div_ceil(MOST_FRAMES - 1).max(1);
            (
                (0..generations.div_ceil(stride))
                    .map(|i| i * stride)
                    .chain([generations])
                    .collect(),
                Cell::default(),
            )
        }
    };
    // The frame must hold every generation, so there is one run to measure and one to draw.
    let mut universe = Universe::with_options(pattern, running)?;
    let mut measured = Vec::new();
    for &age in &ages {
        let target =
            pattern.generation.checked_add(age).ok_or(crate::model::Error::GenerationLimit)?;
        universe
            .advance_while(target - universe.generation(), |now| go_on(now - pattern.generation))?;
        if universe.generation() < target || !go_on(age) && age > 0 {
            break;
        }
        measured.push(universe.bounds());
    }
    let travelled = |frame: usize, unit: i64| {
        let part = |distance: i64| distance * unit * frame as i64 / ages.len() as i64;
        Cell::new(part(shift.x), part(shift.y))
    };
    let followed = measured.iter().enumerate().filter_map(|(frame, bounds)| {
        let bounds = (*bounds)?;
        let by = travelled(frame, -1);
        Some(Rect::spanning(
            bounds.top_left().offset(by.x, by.y),
            bounds.bottom_right().offset(by.x, by.y),
        ))
    });
    let area = followed.reduce(Rect::union).map(|area| area.grown(1));
    let framing = Framing::new(area, options.largest_side.unwrap_or(1024), options.cell_size);

    let (width, height) = (framing.width() as u16, framing.height() as u16);
    let mut encoder =
        gif::Encoder::new(output, width, height, &options.palette()).map_err(gif_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
    universe.replace(&pattern.colony, pattern.generation)?;
    for (frame, age) in ages.iter().enumerate().take(measured.len()) {
        universe.advance(pattern.generation + age - universe.generation())?;
        let pan = travelled(frame, framing.size as i64);
        let pixels = framing
            .draw(&universe.colony(), Cell::new(pan.x >> framing.scale, pan.y >> framing.scale));
        // In hundredths of a second. A short loop is slow enough to follow.
        let delay = if ages.len() <= 8 { 20 } else { 6 };
        encoder
            .write_frame(&gif::Frame {
                delay,
                ..gif::Frame::from_indexed_pixels(width, height, pixels, None)
            })
            .map_err(gif_error)?;
    }
    encoder.into_inner().map_err(gif_error)?;
    Ok(framing.warning())
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
