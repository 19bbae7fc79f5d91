//! What is drawn over and around the cells.

use coordlife::{Cell, Rect};

use super::canvas::Canvas;
use super::cells::MIN_SEAMED;
use super::style::Style;
use super::text;
use crate::explorer::tab::navigation::{Camera, Region, Sheet};
use crate::explorer::tab::scene::{Cursor, CursorLook, Edge, Mark, Scene};
use crate::explorer::ui::Labels;

/// Every tenth grid line is bold.
const BOLD_EVERY: i64 = 10;
/// The keys are written in cells of at least this many pixels.
const MIN_LETTERED: i64 = 9;

/// Draws on a `canvas` that is clipped to the view, which begins at `corner`.
pub fn draw(canvas: &mut Canvas, scene: &Scene, corner: Cell, keys: Labels, style: &Style) {
    let Style { palette, unit, .. } = style;
    let placed = |region: &Region| region.moved(corner);
    let camera = &scene.picture.camera;
    if scene.cursor.look == CursorLook::Typing {
        // Show the grid of 2×3 blocks. The cursor is one such block.
        lines(
            canvas,
            &camera.sheet().placed_at(corner),
            camera.cursor_area().top_left(),
            (2, 3),
            0.3,
            style,
        );
    } else if style.has_grid {
        lines(
            canvas,
            &camera.sheet().placed_at(corner),
            Cell::default(),
            (BOLD_EVERY, BOLD_EVERY),
            0.45,
            style,
        );
    }
    for lane in &scene.lanes {
        canvas.tint_region(&placed(lane), palette.selection, 0.13);
    }
    if let Some((region, edges)) = &scene.board {
        board(canvas, &placed(region), edges, style);
    }
    for region in &scene.outlines {
        canvas.outline_region(&placed(region), *unit, palette.selection);
    }
    if let Some(region) = scene.selection.as_ref().map(placed) {
        canvas.tint_region(&region, palette.selection, 0.2);
        canvas.outline_region(&region, *unit, palette.selection);
    }
    for ghost in &scene.ghosts {
        canvas.tint_region(&placed(&ghost.region), ghost.colour(palette), 0.6);
    }
    if let Some((region, clears)) = &scene.paste {
        canvas.tint_region(&placed(region), palette.accent, if *clears { 0.25 } else { 0.0 });
        canvas.outline_region(&placed(region), *unit, palette.accent);
    }
    for (centre, lines) in &scene.labels {
        label(canvas, centre.offset(corner.x, corner.y), lines, style);
    }
    cursor(canvas, &scene.cursor, corner, style);
    if scene.cursor.look == CursorLook::Typing {
        letters(canvas, scene, camera, corner, keys, style);
    }
}

/// Brightens one seam in every `across` columns and `down` rows, counting from `first`.
fn lines(
    canvas: &mut Canvas,
    sheet: &Sheet,
    first: Cell,
    (across, down): (i64, i64),
    part: f32,
    style: &Style,
) {
    let squares = sheet.squares;
    if sheet.size() < MIN_SEAMED || squares.is_skewed {
        return;
    }
    let all = canvas.bounds();
    let places = |from: i64, start: i64, every: i64, count: usize| {
        ((from - start).rem_euclid(every)..count as i64).step_by(every as usize)
    };
    for column in places(first.x, squares.first.x, across, squares.columns) {
        let x = sheet.square(Cell::new(column, 0)).left - 1;
        canvas.tint(Rect { left: x, right: x, ..all }, style.palette.quiet, part);
    }
    for row in places(first.y, squares.first.y, down, squares.rows) {
        let y = sheet.square(Cell::new(0, row)).top - 1;
        canvas.tint(Rect { top: y, bottom: y, ..all }, style.palette.quiet, part);
    }
}

fn cursor(canvas: &mut Canvas, cursor: &Cursor, corner: Cell, Style { palette, unit, .. }: &Style) {
    let mut region = cursor.region.moved(corner);
    // When cells are tiny, the cursor is drawn larger so that it can still be found.
    if let Some(whole) =
        region.0.iter().copied().reduce(Rect::union).filter(|whole| whole.longer_side() < 8)
    {
        region = Region(vec![whole.grown(3 * unit)]);
    }
    if cursor.look == CursorLook::Dim {
        canvas.outline_region(&region, *unit, palette.dead.towards(palette.accent, 0.5));
    } else {
        canvas.tint_region(&region, palette.accent, 0.22);
        canvas.outline_region(&region, *unit, palette.accent);
    }
}

/// Writes in each of the cursor's cells the key that toggles it.
fn letters(
    canvas: &mut Canvas,
    scene: &Scene,
    camera: &Camera,
    corner: Cell,
    keys: Labels,
    style: &Style,
) {
    let resting = Sheet::new(camera.view(), Cell::default()).placed_at(corner);
    if resting.size() < MIN_LETTERED {
        return;
    }
    let height = (resting.size() + 2).min(3 * style.line);
    for (place, key) in (0..).zip(keys.0) {
        let cell = camera.cursor_area().top_left().offset(place % 2, place / 2);
        let square = camera.sheet().squares.locate(Rect::of_cell(cell));
        let cells = &scene.picture.cells;
        let is_alive = (square.top as usize) < cells.height()
            && cells.row(square.top as usize).get(square.left as usize) > Some(&0);
        let letter = key.to_uppercase().to_string();
        let at = text::centred(&letter, resting.cell(cell).centre(), height).top_left();
        canvas.write(
            at,
            &letter,
            height,
            if is_alive { style.palette.dead } else { style.palette.accent },
        );
    }
}

fn label(canvas: &mut Canvas, centre: Cell, lines: &[String], Style { palette, line, .. }: &Style) {
    for (n, words) in (0..).zip(lines) {
        let area = text::centred(
            words,
            centre.offset(0, n * line - (lines.len() as i64 - 1) * line / 2),
            *line,
        );
        canvas.tint(area.grown(1), palette.dead, 0.7);
        canvas.write(area.top_left(), words, *line, palette.accent);
    }
}

fn board(canvas: &mut Canvas, board: &Region, edges: &[Edge], Style { palette, unit, .. }: &Style) {
    let all = canvas.bounds();
    let top = board.0.first().map_or(all.bottom + 1, |row| row.top);
    let bottom = board.0.last().map_or(all.bottom, |row| row.bottom);
    canvas.fill_around(Rect { top, bottom, ..all }, palette.bezel);
    for &row in &board.0 {
        canvas
            .within(Rect { top: row.top, bottom: row.bottom, ..all })
            .fill_around(row, palette.bezel);
    }
    for edge in edges {
        let lines = board.side(edge.side, 2 * unit);
        for &line in &lines {
            canvas.fill(line, edge.join.map_or(palette.quiet, |join| palette.seam(join.pair)));
        }
        let visible = lines.iter().filter_map(|line| line.intersection(all)).reduce(Rect::union);
        let (Some(join), Some(visible)) = (edge.join, visible) else { continue };
        // One arrow for the first pair and two for the second, so that colour is not the only sign.
        let (dx, dy) = join.arrow.step();
        let length = 8 * unit;
        for n in 0..=join.pair as i64 {
            let tip = visible.centre().offset(dx * n * length, dy * n * length);
            canvas.arrow(tip, join.arrow, (length, length - 1), palette.seam(join.pair));
        }
    }
}

/// Draws the arrows around `frame`. Nearer life has a longer arrow, and more life a wider one.
/// Returns where each can be pointed at.
pub fn marks(
    canvas: &mut Canvas,
    marks: &[Mark],
    frame: Rect,
    Style { palette, unit, .. }: &Style,
) -> Vec<Rect> {
    let draw = |mark: &Mark| {
        let (dx, dy) = mark.side().step();
        let length = (4.0 + 5.0 * mark.nearness).round() as i64 * unit;
        let breadth = (3.0 + 9.0 * mark.weight).round() as i64 * unit;
        let tip = mark.spot.on(frame).offset(dx * (length + 2 * unit), dy * (length + 2 * unit));
        canvas.arrow(tip, mark.side(), (length, breadth), palette.mark(mark.nearness));
        Rect::of_cell(mark.spot.on(frame).offset(dx * 6 * unit, dy * 6 * unit)).grown(7 * unit)
    };
    marks.iter().map(draw).collect()
}
