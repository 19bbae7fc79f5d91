//! Pictures as patterns: one cell a pixel.

use std::io::{Cursor, Read};

use hashbrown::HashMap;
use image::{
    DynamicImage, GenericImageView, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits,
};

use super::threshold::{MID_GREY, to_colony};
use crate::format::build::{PatternBuilder, Placement};
use crate::format::options::ImageOptions;
use crate::format::text::Line;
use crate::model::{Cell, Error, Result};

use crate::util::text::bytes;

/// The keyword of the PNG text chunk in which an exported picture says how to read it back.
/// Its text is lines of `key=value`: `alive` (`light` or `dark`), `position`, `generation`, `rule`,
/// and `cell`, the pixels across one cell. Under a rule of many states, `colours` has that of each.
pub(crate) const PNG_KEYWORD: &str = "coordlife";
/// The keyword of the chunk that holds the pattern's rule table.
pub(crate) const PNG_TABLE_KEYWORD: &str = "coordlife table";

pub(crate) fn is_one(start: &[u8]) -> bool {
    match image::guess_format(start) {
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif) => true,
        // These two signatures are plain letters, with which a title could start.
        Ok(ImageFormat::Bmp) => start.contains(&0),
        Ok(ImageFormat::Pnm) => start.get(2).is_some_and(u8::is_ascii_whitespace),
        _ => false,
    }
}

pub(crate) fn read(input: &mut dyn Read, builder: &mut PatternBuilder) -> Result<()> {
    let limit = builder.max_memory;
    let mut file = Vec::new();
    if input.take(limit as u64 / 2).read_to_end(&mut file)? >= limit / 2 {
        return Err(Error::Memory { limit });
    }
    let (note, table) = png_notes(&file)?;
    let note = Line { number: 1, text: note };
    builder.rules.files.add(table)?;
    let picture = decode(&file, limit)?;
    let mut light_lives = None;
    let mut cell_size = 1;
    let mut colours = None;
    for (key, value) in note.text.lines().filter_map(|line| line.split_once('=')) {
        match (key, value.parse()) {
            ("position", Ok(corner)) => builder.placement = Placement::At(corner),
            ("alive", _) => light_lives = Some(value == "light"),
            ("cell", _) => cell_size = value.parse().unwrap_or(1).max(1),
            ("colours", _) => colours = Some(value),
            ("generation", _) => builder.generation(value, &note)?,
            ("rule", _) => builder.rule(value, &note)?,
            _ => {}
        }
    }
    let (width, height) = (picture.width() / cell_size, picture.height() / cell_size);
    if let Placement::Loose = builder.placement {
        builder.placement = Placement::Framed { width: width.into(), height: height.into() };
    }
    builder.frame = Some((width, height));
    if let Some(colours) = colours {
        return read_states(&picture, cell_size, colours, &note, builder);
    }
    let grey = one_pixel_a_cell(to_grey(picture, builder.options.image), cell_size);
    let mut options = builder.options.image;
    options.threshold = options.threshold.or(light_lives.map(|_| MID_GREY));
    let width = grey.width() as usize;
    builder.pattern.colony = to_colony(grey.into_raw(), width, options, light_lives);
    Ok(())
}

/// Each cell of an exported `picture` has one of `colours`, which are in the order of the states.
fn read_states(
    picture: &DynamicImage,
    cell_size: u32,
    colours: &str,
    note: &Line,
    builder: &mut PatternBuilder,
) -> Result<()> {
    let parse = |(hex, state)| Some((u32::from_str_radix(hex, 16).ok()?, state));
    let states: HashMap<u32, u64> = colours.split(',').zip(0..).filter_map(parse).collect();
    for y in 0..picture.height() / cell_size {
        for x in 0..picture.width() / cell_size {
            let [r, g, b, _] = picture.get_pixel(x * cell_size, y * cell_size).0;
            let Some(&state) = states.get(&u32::from_be_bytes([0, r, g, b])) else {
                let problem = format!(
                    "cannot read the picture: the colour of cell {x},{y} is that of no state"
                );
                return Err(Error::Unsupported(problem));
            };
            let state = builder.rules.state(state, note)?;
            if state != 0 {
                builder.add_run(Cell::new(x.into(), y.into()), 1, state)?;
            }
        }
    }
    Ok(())
}

fn decode(file: &[u8], limit: usize) -> Result<DynamicImage> {
    let damaged = |error: image::ImageError| {
        Error::Unsupported(format!("cannot read the picture: {}", error.to_string().escape_debug()))
    };
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(limit as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    // The decoded pixels, a turned or grey copy of them, and the cells.
    let needed = 2 * u128::from(decoder.total_bytes()) + 2 * u128::from(width) * u128::from(height);
    if needed > (limit - file.len()) as u128 {
        let limit = bytes(limit);
        return Err(Error::TooLarge(format!(
            "a picture of {width}x{height} pixels does not fit in the memory limit of {limit}"
        )));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn to_grey(mut picture: DynamicImage, options: ImageOptions) -> GrayImage {
    if let DynamicImage::ImageLuma16(deep) = &mut picture
        && options.threshold.is_none()
        && !options.dither
    {
        brighten(deep);
    }
    if !picture.color().has_alpha() {
        return picture.into_luma8();
    }
    // What is transparent is shown against whichever of black and white the rest is further from.
    let picture = picture.into_luma_alpha8();
    let lean: i64 = picture
        .pixels()
        .map(|pixel| (i64::from(pixel[0]) - i64::from(MID_GREY)) * i64::from(pixel[1]))
        .sum();
    let backdrop = if lean > 0 { 0 } else { 255 };
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [grey, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        [((grey * alpha + backdrop * (255 - alpha)) / 255) as u8].into()
    })
}

/// A mask of 16 bits may use only 0 and 1, which would both be black in 8.
fn brighten(samples: &mut [u16]) {
    let brightest = samples.iter().copied().max().unwrap_or(0);
    let factor = u16::MAX.checked_div(brightest).unwrap_or(1);
    for sample in samples {
        *sample *= factor;
    }
}

fn one_pixel_a_cell(grey: GrayImage, size: u32) -> GrayImage {
    if size == 1 {
        return grey;
    }
    GrayImage::from_fn(grey.width() / size, grey.height() / size, |x, y| grey[(x * size, y * size)])
}

/// The text chunk and the rule table of a PNG that this crate wrote. For other pictures both are empty.
fn png_notes(file: &[u8]) -> Result<(String, String)> {
    let Ok(mut reader) = png::Decoder::new(Cursor::new(file)).read_info() else {
        return Ok(Default::default());
    };
    // The decoder would panic on a palette of the wrong length.
    if reader
        .info()
        .palette
        .as_ref()
        .is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256)
    {
        return Err(Error::Unsupported("cannot read the picture: its palette is damaged".into()));
    }
    // An editor that saves it again may move the text after the pixels, and pack it.
    reader.finish().ok();
    Ok([PNG_KEYWORD, PNG_TABLE_KEYWORD]
        .map(|keyword| png_text(reader.info(), keyword).unwrap_or_default())
        .into())
}

fn png_text(info: &png::Info, keyword: &str) -> Option<String> {
    if let Some(plain) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword)
    {
        return Some(plain.text.clone());
    } else if let Some(mut text) =
        info.utf8_text.iter().find(|chunk| chunk.keyword == keyword).cloned()
    {
        return text.decompress_text().and_then(|()| text.get_text()).ok();
    }
    let mut packed =
        info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword)?.clone();
    packed.decompress_text().and_then(|()| packed.get_text()).ok()
}
