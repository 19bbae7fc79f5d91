//! A buffer of pixels, and the few figures that are drawn on it. All drawing is clipped.

use coordlife::{Cell, Rect};

use crate::explorer::shared::palette::Rgb;
use crate::explorer::tab::navigation::{Direction, Region};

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

    /// Fills the whole canvas except `hole`.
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

    #[inline]
    pub fn blend(&mut self, at: Cell, colour: Rgb, part: f32) {
        if self.clip.contains(at) {
            let old = &mut self.pixels[at.y as usize * self.width + at.x as usize];
            *old = pixel(Rgb(*old).towards(colour, part));
        }
    }

    pub fn tint_region(&mut self, region: &Region, colour: Rgb, part: f32) {
        for &area in &region.0 {
            self.tint(area, colour, part);
        }
    }

    pub fn outline_region(&mut self, region: &Region, thickness: i64, colour: Rgb) {
        for line in region.outline(thickness) {
            self.fill(line, colour);
        }
    }

    /// Copies `line` to each of `rows` rows, from `corner` down.
    pub fn repeat(&mut self, corner: Cell, line: &[u32], rows: i64) {
        let hidden = ((self.clip.left - corner.x).max(0) as usize).min(line.len());
        for row in self.rows(rect(corner.x, corner.y, line.len() as i64, rows)) {
            row.copy_from_slice(&line[hidden..][..row.len()]);
        }
    }

    /// Copies `pixels`, which are the rows of `area`.
    pub fn copy(&mut self, area: Rect, pixels: &[u32]) {
        let hidden = |edge: i64, start: i64| (edge - start).max(0) as usize;
        let (left, top) = (hidden(self.clip.left, area.left), hidden(self.clip.top, area.top));
        for (row, line) in self.rows(area).zip(pixels.chunks(area.width() as usize).skip(top)) {
            row.copy_from_slice(&line[left..][..row.len()]);
        }
    }

    /// A triangle that is `length` from its base to its `tip`. Its base is twice `breadth` wide.
    pub fn arrow(
        &mut self,
        tip: Cell,
        direction: Direction,
        (length, breadth): (i64, i64),
        colour: Rgb,
    ) {
        let (dx, dy) = direction.step();
        for back in 0..length {
            let middle = tip.offset(-dx * back, -dy * back);
            let side = back * breadth / (length - 1).max(1);
            self.fill(
                Rect::spanning(
                    middle.offset(dy * side, dx * side),
                    middle.offset(-dy * side, -dx * side),
                ),
                colour,
            );
        }
    }
}
