//! A buffer of pixels, and the few shapes that are drawn on it. Everything is clipped.

use coordlife::{Cell, Rect};
use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::draw::palette::Rgb;
use crate::explorer::navigation::Direction;

/// The pixels of a character at the smallest size: tall and narrow, as the Nascom's were.
pub const GLYPH: (i64, i64) = (8, 16);

/// The rectangle with a top-left corner and a size.
pub fn rect(left: i64, top: i64, width: i64, height: i64) -> Rect {
    Rect { left, top, right: left + width - 1, bottom: top + height - 1 }
}

/// A colour as a pixel: `0xAARRGGBB`, opaque.
#[inline]
pub fn pixel(colour: Rgb) -> u32 {
    0xFF00_0000 | colour.0
}

pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: usize,
    clip: Rect,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize) -> Self {
        let clip = rect(0, 0, width as i64, (pixels.len() / width.max(1)) as i64);
        Self { pixels, width, clip }
    }

    pub fn bounds(&self) -> Rect {
        self.clip
    }

    /// The same canvas, on which only `area` can be drawn.
    pub fn within(&mut self, area: Rect) -> Canvas<'_> {
        let clip = self.clip.intersection(area).unwrap_or(rect(0, 0, 0, 0));
        Canvas { pixels: self.pixels, width: self.width, clip }
    }

    fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let Rect { left, top, right, bottom } =
            self.clip.intersection(area).unwrap_or(rect(0, 0, 0, 0));
        let rows = self.pixels[top as usize * self.width..].chunks_exact_mut(self.width.max(1));
        rows.take((bottom + 1 - top) as usize)
            .map(move |row| &mut row[left as usize..=right as usize])
    }

    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        for row in self.rows(area) {
            row.fill(pixel(colour));
        }
    }

    /// Fills all but `hole`.
    pub fn fill_around(&mut self, hole: Rect, colour: Rgb) {
        self.frame(self.clip, hole, colour);
    }

    fn frame(&mut self, outer: Rect, inner: Rect, colour: Rgb) {
        self.fill(Rect { bottom: inner.top - 1, ..outer }, colour);
        self.fill(Rect { top: inner.bottom + 1, ..outer }, colour);
        self.fill(Rect { left: outer.left, right: inner.left - 1, ..inner }, colour);
        self.fill(Rect { left: inner.right + 1, right: outer.right, ..inner }, colour);
    }

    /// A line around the outside of `area`.
    pub fn outline(&mut self, area: Rect, thickness: i64, colour: Rgb) {
        self.frame(area.grown(thickness), area, colour);
    }

    pub fn tint(&mut self, area: Rect, colour: Rgb, part: f32) {
        for old in self.rows(area).flatten() {
            *old = pixel(Rgb(*old).towards(colour, part));
        }
    }

    /// Puts `line` on so many rows, from `corner` down.
    pub fn repeat(&mut self, corner: Cell, line: &[u32], rows: i64) {
        let hidden = (self.clip.left - corner.x).max(0) as usize;
        for row in self.rows(rect(corner.x, corner.y, line.len() as i64, rows)) {
            row.copy_from_slice(&line[hidden..][..row.len()]);
        }
    }

    /// A triangle that is `length` from its base to its `tip`.
    pub fn arrow(&mut self, tip: Cell, direction: Direction, length: i64, colour: Rgb) {
        let (dx, dy) = direction.step();
        for back in 0..length {
            let middle = tip.offset(-dx * back, -dy * back);
            let ends = (middle.offset(dy * back, dx * back), middle.offset(-dy * back, -dx * back));
            self.fill(Rect::spanning(ends.0, ends.1), colour);
        }
    }

    /// Writes `text` at `size` times the smallest, and returns where more would go.
    pub fn write(&mut self, mut at: Cell, text: &str, size: i64, colour: Rgb) -> Cell {
        for symbol in text.chars() {
            if at.x > self.clip.right {
                break;
            }
            for (y, row) in (0..).zip(glyph(symbol)) {
                for x in (0..8).filter(|x| row >> x & 1 == 1) {
                    self.fill(rect(at.x + x * size, at.y + 2 * y * size, size, 2 * size), colour);
                }
            }
            at.x += GLYPH.0 * size;
        }
        at
    }
}

fn glyph(symbol: char) -> [u8; 8] {
    const ELLIPSIS: [u8; 8] = [0, 0, 0, 0, 0, 0xDB, 0xDB, 0];
    const UNKNOWN: [u8; 8] = [0x7F, 0x41, 0x41, 0x41, 0x41, 0x41, 0x7F, 0];
    let known = BASIC_FONTS
        .get(symbol)
        .or_else(|| LATIN_FONTS.get(symbol))
        .or_else(|| GREEK_FONTS.get(symbol));
    known.unwrap_or(if symbol == '…' { ELLIPSIS } else { UNKNOWN })
}
