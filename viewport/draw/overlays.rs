//! What is drawn over and around the cells.

use coordlife::Rect;

use super::canvas::Canvas;
use super::{Lattice, Style};
use crate::explorer::scene::{Edge, Mark, Scene};

pub fn draw(canvas: &mut Canvas, scene: &Scene, lattice: Lattice, style: &Style) {
    let Style { palette, unit } = style;
    if let Some((board, edges)) = &scene.board {
        for edge in edges {
            board_edge(canvas, edge, lattice.pixels(*board), style);
        }
    }
    for &area in &scene.outlines {
        canvas.outline(lattice.pixels(area), *unit, palette.selection);
    }
    if let Some(area) = scene.selection.map(|area| lattice.pixels(area)) {
        canvas.tint(area, palette.selection, 0.2);
        canvas.outline(area, *unit, palette.selection);
    }
    if let Some((area, _)) = scene.picture.floating {
        canvas.outline(lattice.pixels(area).grown(*unit), *unit, palette.accent);
    }
    if let Some(cursor) = scene.cursor.map(|area| lattice.pixels(area)) {
        canvas.tint(cursor, palette.accent, 0.22);
        canvas.outline(cursor, *unit, palette.accent);
    }
}

fn board_edge(canvas: &mut Canvas, edge: &Edge, board: Rect, Style { palette, unit }: &Style) {
    let line = edge.line(board, 2 * unit);
    canvas.fill(line, edge.join.map_or(palette.quiet, |join| palette.seam(join.pair)));
    let (Some(join), Some(visible)) = (edge.join, line.intersection(canvas.bounds())) else {
        return;
    };
    // One arrow for the first pair and two for the second, so that colour is not the only sign.
    let (dx, dy) = join.arrow.step();
    let length = 8 * unit;
    for n in 0..=join.pair as i64 {
        let tip = visible.centre().offset(dx * n * length, dy * n * length);
        canvas.arrow(tip, join.arrow, length, palette.seam(join.pair));
    }
}

/// Arrows in the margin around `view`: the nearer the life, the larger and brighter.
pub fn marks(canvas: &mut Canvas, marks: &[Mark], view: Rect, Style { palette, unit }: &Style) {
    for mark in marks {
        let (dx, dy) = mark.side().step();
        let length = (3.0 + 3.0 * mark.nearness) as i64 * unit;
        let tip = mark.spot.on(view).offset(dx * (length + 2 * unit), dy * (length + 2 * unit));
        let colour = palette.mark(mark.nearness);
        canvas.arrow(tip, mark.side(), length, colour);
    }
}
