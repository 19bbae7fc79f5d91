//! From the explorer's state to a frame of pixels.

pub mod canvas;
mod cells;
mod layout;
mod overlays;
pub mod palette;
mod panels;

use self::canvas::{Canvas, GLYPH};
pub use self::cells::{Shades, squares};
pub use self::layout::{Lattice, Layout};
use crate::draw::palette::Palette;
use crate::explorer::Explorer;
use crate::explorer::scene::Scene;
use crate::explorer::ui::{GAP, Status};

/// What every part of a frame is drawn with.
struct Style {
    palette: Palette,
    /// The size of text, and the width of a line.
    unit: i64,
}

pub fn frame(canvas: &mut Canvas, scene: &Scene, explorer: &Explorer, layout: &Layout) {
    let settings = explorer.settings();
    let style = Style { palette: Palette::of(settings.colours), unit: layout.unit };
    let lattice = layout.lattice(&scene.picture.camera);
    canvas.fill_around(lattice.area, style.palette.bezel);
    canvas.outline(lattice.area, style.unit, style.palette.line);
    overlays::marks(canvas, &scene.marks, lattice.area, &style);
    words(canvas, &explorer.status(), layout, &style);

    let canvas = &mut canvas.within(lattice.area);
    cells::draw(canvas, scene, lattice, &style.palette, settings.grid_lines);
    overlays::draw(canvas, scene, lattice, &style);
    if let Some(overview) = &scene.overview {
        panels::overview(canvas, overview, &style);
    }
    if let Some(graph) = &scene.graph {
        panels::graph(canvas, graph, &style);
    }
}

fn words(canvas: &mut Canvas, status: &Status, layout: &Layout, Style { palette, unit }: &Style) {
    let mut at = layout.header.top_left();
    for item in status.header(layout.columns()) {
        at = canvas.write(at, item.label, *unit, palette.quiet);
        at = canvas
            .write(at, &item.value, *unit, palette.alive)
            .offset(GAP as i64 * GLYPH.0 * unit, 0);
    }
    let hint = status.hint();
    canvas.write(
        layout.hint.top_left(),
        &crate::text::shortened(&hint.text, layout.columns()),
        *unit,
        palette.tone(hint.tone),
    );
}
