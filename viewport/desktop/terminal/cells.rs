//! The view as dots.

use coordlife::{Cell, Raster, Rect};

use super::dots::{BOLD, Dots, FAINT};
use crate::explorer::shared::palette::{Palette, Rgb, brightness};
use crate::explorer::shared::thumbnail::{lit, state_at};
use crate::explorer::tab::navigation::{Direction, Region};
use crate::explorer::tab::scene::{CursorLook, Scene};

pub fn dots(scene: &Scene, palette: &Palette) -> Dots {
    let picture = &scene.picture;
    let (palette, colours) = &palette.scripted(&picture.rule, &scene.script);
    let sheet = picture.camera.sheet();
    let mut dots = Dots::new(picture.camera.frame(), palette.dead);
    let squares =
        |raster: &Option<Raster>| Vec::from_iter(raster.iter().flat_map(lit).map(|(at, _)| at));
    if scene.cursor.look == CursorLook::Typing {
        characters(&mut dots, scene, palette);
    }
    if let Some(ages) = &picture.ages {
        for (y, x) in
            (0..sheet.squares.rows).flat_map(|y| (0..ages.row(y).len()).map(move |x| (y, x)))
        {
            let trail = palette.trail(ages.row(y)[x]);
            if trail != palette.dead && picture.cells.row(y)[x] == 0 {
                dots.tint(sheet.square(Cell::new(x as i64, y as i64)), trail, 1.0);
            }
        }
    }
    for at in squares(&picture.fossils) {
        dots.tint(sheet.square(at), palette.fossil, 1.0);
    }
    for at in squares(&picture.forecast) {
        dots.ink(sheet.square(at), FAINT, palette.foreseen());
    }
    for (at, density) in lit(&picture.cells) {
        let state = state_at(&picture.cells, at);
        let age = picture.ages.as_ref().map(|ages| ages.row(at.y as usize)[at.x as usize]);
        let full = age.map_or(colours[usize::from(state)], |age| palette.aged(age));
        let colour = palette.dead.towards(full, brightness(density));
        if !picture.rule.is_alive(state) {
            dots.tint(sheet.square(at), colour, 1.0);
        } else {
            // A character shows only one colour of dot. Low states win, since in most rules they move.
            let rank = if colours.len() > 2 { BOLD - u32::from(state) } else { density.into() };
            dots.ink(sheet.square(at), rank, colour);
        }
    }
    if let Some((board, edges)) = &scene.board {
        for edge in edges {
            let lines = board.side(edge.side, 1);
            let shade = |part| {
                edge.join.map_or(palette.line, |join| {
                    palette.dead.towards(palette.seam(join.pair), part)
                })
            };
            for &line in &lines {
                dots.ink(line, FAINT, shade(0.7));
            }
            let visible = lines
                .iter()
                .filter_map(|line| line.intersection(dots.bounds()))
                .reduce(Rect::union);
            if let (Some(join), Some(visible)) = (edge.join, visible) {
                arrow(&mut dots, visible.centre(), join.arrow, edge.side, shade(1.0));
            }
        }
    }
    for lane in &scene.lanes {
        tint(&mut dots, lane, palette.selection, 0.22);
    }
    for region in scene.selection.iter().chain(&scene.outlines) {
        tint(&mut dots, region, palette.selection, 0.4);
    }
    for ghost in &scene.ghosts {
        ghost.region.0.iter().for_each(|&square| dots.ink(square, FAINT, ghost.colour(palette)));
    }
    if let Some((region, true)) = &scene.paste {
        tint(&mut dots, region, palette.accent, 0.25);
    }
    let (_, paste_states) = palette.under(&picture.floating_rule);
    for at in squares(&picture.floating) {
        if let Some(colour) = picture.floating_colour(at, palette, &paste_states) {
            dots.ink(sheet.square(at), BOLD + u32::from(colour != palette.accent), colour);
        }
    }
    let strength = if scene.cursor.look == CursorLook::Dim { 0.3 } else { 0.5 };
    tint(&mut dots, &scene.cursor.region, palette.accent, strength);
    dots
}

fn tint(dots: &mut Dots, region: &Region, colour: Rgb, part: f32) {
    for &area in &region.0 {
        dots.tint(area, colour, part);
    }
}

/// Shades every other block of 2×3 cells, as on a chessboard.
fn characters(dots: &mut Dots, scene: &Scene, palette: &Palette) {
    let camera = &scene.picture.camera;
    let view = camera.view();
    if view.scale > 0 {
        return;
    }
    let (across, down) = (view.columns as i64 / 4 + 1, view.rows as i64 / 6 + 1);
    for y in -down..=down {
        for x in (-across..=across).filter(|x| (x + y) % 2 != 0) {
            tint(
                dots,
                &camera.sheet().region(camera.cursor_area().translated(2 * x, 3 * y)),
                palette.line,
                0.6,
            );
        }
    }
}

/// Draws half an arrowhead on the `outside` of an edge, where it cannot be mistaken for cells.
fn arrow(dots: &mut Dots, tip: Cell, direction: Direction, outside: Direction, colour: Rgb) {
    let (dx, dy) = direction.step();
    let (ox, oy) = outside.step();
    for back in 0..4 {
        let base = tip.offset(-dx * back, -dy * back);
        dots.ink(Rect::spanning(base, base.offset(ox * back, oy * back)), FAINT, colour);
    }
}
