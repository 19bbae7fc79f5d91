//! The overview map and the population graph, in the bottom corners of the view.

use coordlife::{Cell, Rect};

use super::canvas::{Canvas, GLYPH, rect};
use super::{Lattice, Shades, Style, squares};
use crate::explorer::scene::{Graph, Overview};

/// Draws an empty panel around `area`, with lines of text above it.
fn panel(canvas: &mut Canvas, area: Rect, captions: &[&str], Style { palette, unit }: &Style) {
    let line = (GLYPH.1 + 2) * unit;
    let top = area.top - line * captions.len() as i64;
    let whole = Rect { top, ..area }.grown(6 * unit);
    canvas.fill(whole, palette.bezel);
    canvas.outline(whole, *unit, palette.line);
    canvas.fill(area, palette.dead);
    for (n, caption) in (0..).zip(captions) {
        canvas.within(whole).write(
            Cell::new(area.left, top + n * line),
            caption,
            *unit,
            palette.quiet,
        );
    }
}

pub fn overview(canvas: &mut Canvas, overview: &Overview, style: &Style) {
    let Style { palette, unit } = style;
    let view = canvas.bounds();
    let inner = Overview::SIDE as i64 * unit;
    let side = (inner as f64 / Overview::INNER) as i64;
    let area = rect(view.right - side - 14 * unit, view.bottom - side - 14 * unit, side, side);
    panel(canvas, area, &[&overview.caption], style);

    let canvas = &mut canvas.within(area);
    let lattice = Lattice { area: area.grown((inner - side) / 2), size: *unit };
    let shades = Shades::new(palette);
    squares(canvas, lattice, |y, row| shades.colour(overview.heart.row(y), row), None);
    canvas.outline(lattice.area, *unit, palette.line);
    for at in overview.outliers.iter().map(|&spot| spot.on(area)) {
        canvas.fill(Rect::of_cell(at).grown(*unit), palette.alive);
    }
    let [first, last] = overview.view.map(|spot| spot.on(area));
    canvas.outline(Rect::spanning(first, last).grown(*unit), *unit, palette.accent);
}

pub fn graph(canvas: &mut Canvas, graph: &Graph, style: &Style) {
    let Style { palette, unit } = style;
    let view = canvas.bounds();
    let (width, height) = (320 * unit, 100 * unit);
    let area = rect(view.left + 15 * unit, view.bottom - height - 14 * unit, width, height);
    panel(canvas, area, &[&graph.title, &graph.span], style);

    let strokes = graph.strokes(Rect { top: area.top + 4 * unit, ..area });
    let shadow = palette.dead.towards(palette.alive, 0.15);
    for &stroke in &strokes {
        canvas.fill(Rect { bottom: area.bottom, ..stroke }, shadow);
    }
    for &stroke in &strokes {
        canvas.fill(Rect { top: stroke.top + 1 - unit, ..stroke }, palette.alive);
    }
}
