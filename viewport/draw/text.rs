//! Text on a canvas, in the typeface that the dialogs use for keys and fields.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, point};
use coordlife::{Cell, Rect};

use super::canvas::{Canvas, rect};
use crate::explorer::shared::palette::Rgb;

/// The width of a character and the height of a line, at a unit of one pixel.
pub const GLYPH: (i64, i64) = (8, 16);
/// The font's own height, and the depth of its baseline, against that of a line.
const FONT_HEIGHT: f32 = 0.965;
const BASELINE: f32 = 0.78;
const MAX_KEPT: usize = 4096;

/// How much of each of a character's pixels is ink.
type Ink = Vec<(Cell, f32)>;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid")
});

impl Canvas<'_> {
    /// Writes `text` in a line of some `height`, and returns where more would go.
    pub fn write(&mut self, mut at: Cell, text: &str, height: i64, colour: Rgb) -> Cell {
        static KEPT: LazyLock<Mutex<HashMap<(char, i64), Ink>>> = LazyLock::new(Mutex::default);
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > MAX_KEPT {
            kept.clear();
        }
        for symbol in text.chars() {
            if self.bounds().grown(height).contains(at) {
                for &(pixel, part) in
                    kept.entry((symbol, height)).or_insert_with(|| ink(symbol, height)).iter()
                {
                    self.blend(at.offset(pixel.x, pixel.y), colour, part);
                }
            }
            at.x += height / 2;
        }
        at
    }
}

/// The pixels that `text` takes, with its middle at `centre`.
pub fn centred(text: &str, centre: Cell, height: i64) -> Rect {
    let width = text.chars().count() as i64 * (height / 2);
    rect(centre.x - width / 2, centre.y - height / 2, width, height)
}

fn ink(symbol: char, height: i64) -> Ink {
    let baseline = point(0.0, (BASELINE * height as f32).round());
    let glyph =
        FONT.glyph_id(symbol).with_scale_and_position(FONT_HEIGHT * height as f32, baseline);
    let mut ink = Vec::new();
    if let Some(outline) = FONT.outline_glyph(glyph) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            if cover > 0.0 {
                // Blending is not in linear light, which would leave thin strokes dim.
                let pixel =
                    Cell::new(corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y));
                ink.push((pixel, cover.min(1.0).powf(0.7)));
            }
        });
    }
    ink
}
