//! Draws the icons of a rule table over its cells, once the cells are large enough.

use coordlife::Cell;

use super::canvas::{Canvas, pixel};
use super::style::Style;
use crate::explorer::shared::palette::Rgb;
use crate::explorer::tab::navigation::Sheet;
use crate::explorer::tab::scene::Picture;

/// The smallest icons are 7 pixels across, and a square also has a seam.
const MIN_SIZE: i64 = 8;

/// Draws over the squares of `picture`, which lie on `sheet`.
pub(super) fn draw(canvas: &mut Canvas, picture: &Picture, sheet: Sheet, style: &Style) {
    if sheet.size() < MIN_SIZE || sheet.squares.scale > 0 || !style.rule.has_icons() {
        return;
    }
    let is_pasted_over = |x: usize, y: usize| {
        picture.floating.as_ref().is_some_and(|floating| floating.row(y)[x] > 0)
    };
    // Each icon is made when its state is first seen.
    let mut squares = vec![None; style.states.len()];
    for y in 0..sheet.squares.rows {
        let states = picture.cells.states(y);
        for (x, &density) in picture.cells.row(y).iter().enumerate() {
            if density == 0 || is_pasted_over(x, y) {
                continue;
            }
            let state = states.map_or(1, |states| states[x]);
            let pixels = squares[usize::from(state)]
                .get_or_insert_with(|| square(state, sheet.size() as usize, style));
            canvas.copy(sheet.square(Cell::new(x as i64, y as i64)), pixels);
        }
    }
}

/// The pixels of an icon, with the seam of an empty square along its right and bottom edge.
fn square(state: u8, size: usize, style: &Style) -> Vec<u32> {
    let seam = if style.has_grid { style.palette.line } else { style.palette.dead };
    let mut pixels = vec![pixel(seam); size * size];
    let icon = icon(state, size - 1, style).unwrap_or_default();
    for (row, icon_row) in pixels.chunks_mut(size).zip(icon.chunks(size - 1)) {
        row[..size - 1].copy_from_slice(icon_row);
    }
    pixels
}

/// The pixels of the icon of `state`, if the rule has icons.
pub(super) fn icon(state: u8, side: usize, style: &Style) -> Option<Vec<u32>> {
    let [background, colour] = [0, state].map(|state| style.states[usize::from(state)].channels());
    let colours = style.rule.icon(state, side, background, colour)?;
    Some(colours.into_iter().map(|colour| pixel(Rgb::of_channels(colour))).collect())
}
