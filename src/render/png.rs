//! A still picture, which carries what it takes to read it back.

use std::io::{self, Write};

use super::PictureOptions;
use super::framing::Framing;
use crate::formats::image::PNG_KEYWORD;
use crate::model::{Cell, Result};
use crate::store::Pattern;

const DEFAULT_SIDE: u16 = 4096;

/// Writes a PNG, and returns a warning if it had to be scaled down. Otherwise it reads back as
/// the same cells, in the same place, at the same generation and under the same rule.
pub fn write_png(
    pattern: &Pattern,
    output: impl Write,
    options: &PictureOptions,
) -> Result<Option<String>> {
    let framing = Framing::new(
        pattern.colony.bounds(),
        options.largest_side.unwrap_or(DEFAULT_SIDE),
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
