//! Where things go in a window.

use coordlife::Rect;

use super::canvas::rect;
use super::dock::Dock;
use super::text::GLYPH;
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::navigation::{Camera, Room};

/// In units: a dot of a small screen, and one that a finger can hit.
const SMALL_DOT: i64 = 12;
const TOUCHED_DOT: i64 = 16;

/// Every length is in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The scale of text and margins, which is also the thickness of a line.
    pub unit: i64,
    /// The header and the hint line, unless the host shows those itself.
    pub words: Option<[Rect; 2]>,
    /// Where a small screen has its panels.
    pub dock: Option<Dock>,
    /// What is left for the view.
    space: Rect,
}

impl Layout {
    /// The layout of a window with `inset` pixels of menu at its top, and `density` pixels a point.
    pub fn new((width, height): (usize, usize), inset: i64, density: f64) -> Self {
        let (width, height) = (width as i64, height as i64);
        let unit = (density.round() as i64).max(width / 900).min(width / 480).max(1);
        let margin = 12 * unit;
        let line = GLYPH.1 * unit;
        let row = |top: i64| rect(margin, top, (width - 2 * margin).max(1), line);
        let header = row(inset + margin / 2);
        let hint = row(height - line - margin / 3);
        let space = Rect {
            top: header.bottom + margin,
            bottom: (hint.top - margin).max(header.bottom + margin),
            ..header
        };
        Self { unit, words: Some([header, hint]), dock: None, space }
    }

    /// A layout with only the view and the marks around it. A small screen says whether it has the
    /// strip of states and another panel to `dock`.
    #[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code))]
    pub fn without_words(size: (usize, usize), density: f64, dock: Option<(bool, bool)>) -> Self {
        let unit = (density.round() as i64).max(1);
        let mut area = rect(0, 0, size.0 as i64, size.1 as i64);
        let dock = dock.map(|(strip, panel)| Dock::cut_from(&mut area, unit, strip, panel));
        let margin = 10 * unit;
        let [width, height] =
            [area.width(), area.height()].map(|side| (side as i64 - 2 * margin).max(1));
        Self {
            unit,
            words: None,
            dock,
            space: rect(area.left + margin, area.top + margin, width, height),
        }
    }

    /// The height of a line of text.
    pub fn line(&self) -> i64 {
        GLYPH.1 * self.unit
    }

    /// The characters in a line.
    pub fn columns(&self) -> usize {
        (self.space.width() as i64 / (GLYPH.0 * self.unit)) as usize
    }

    pub fn room(&self) -> Room {
        Room {
            width: self.space.width() as usize,
            height: self.space.height() as usize,
            is_fine: true,
            small_dot: self.dock.map(|_| (key_or(SMALL_DOT, TOUCHED_DOT) * self.unit) as usize),
        }
    }

    pub fn frame(&self, camera: &Camera) -> Rect {
        centred(camera.frame(), self.space)
    }

    /// The pixels that the view's squares cover. The gap to the frame is less than one square.
    pub fn view(&self, camera: &Camera) -> Rect {
        centred(camera.view().pixels(), self.frame(camera))
    }
}

fn centred((width, height): (usize, usize), around: Rect) -> Rect {
    let (width, height) = (width as i64, height as i64);
    let corner = around
        .top_left()
        .offset((around.width() as i64 - width) / 2, (around.height() as i64 - height) / 2);
    rect(corner.x, corner.y, width, height)
}
