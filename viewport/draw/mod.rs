//! Draws the explorer's state as a frame of pixels, for the window and the browser.

pub mod canvas;
mod cells;
mod icons;
mod layout;
mod overlays;
mod panels;
mod style;
mod text;

use coordlife::Cell;

use self::canvas::Canvas;
pub use self::cells::{Lattice, Shades, squares};
pub use self::layout::Layout;
pub use self::panels::PanelPlace;
use self::style::Style;
use crate::explorer::Explorer;
use crate::explorer::command::Command;
use crate::explorer::shared::palette::Palette;
use crate::explorer::tab::scene::Scene;
use crate::explorer::ui::{Button, GAP, Input, Pointer, Status};
use crate::text::shortened;

/// Returns where the panels are, for the mouse.
pub fn frame(
    canvas: &mut Canvas,
    scene: &Scene,
    explorer: &Explorer,
    layout: &Layout,
) -> Vec<PanelPlace> {
    let settings = explorer.settings();
    let own = Palette::of(settings.colours);
    let (palette, states) = own.scripted(&scene.picture.rule, &scene.script);
    let style = Style {
        palette,
        states,
        rule: scene.picture.rule.clone(),
        unit: layout.unit,
        line: layout.line(),
        has_grid: scene.script.grid.unwrap_or(settings.grid_lines),
    };
    let frame = layout.frame(&scene.picture.camera);
    let view = layout.view(&scene.picture.camera);
    canvas.fill_around(frame, palette.bezel);
    canvas.outline(frame, style.unit, own.line);
    overlays::marks(canvas, &scene.marks, frame, &style);
    words(canvas, &explorer.status(), layout, &own);

    let canvas = &mut canvas.within(frame);
    canvas.fill_around(view, palette.dead);
    cells::draw(&mut canvas.within(view), &scene.picture, view.top_left(), &style);
    overlays::draw(&mut canvas.within(view), scene, view.top_left(), explorer.labels(), &style);
    panels::draw(canvas, scene, &Style { palette: own, ..style })
}

/// What `pointer` does at `pixel`, where a click may be on one of the `panels`.
pub fn input_at(pointer: Pointer, pixel: Cell, panels: &[PanelPlace]) -> Input {
    let panel = panels.iter().rev().find_map(|place| Some((place.panel, place.spot(pixel)?)));
    match (pointer, panel) {
        (
            Pointer::Press(_, Button::Left | Button::ShiftLeft | Button::Tap),
            Some((panel, spot)),
        ) => Input::Command(Command::Point(panel, spot)),
        _ => Input::Pointer(pointer),
    }
}

fn words(canvas: &mut Canvas, status: &Status, layout: &Layout, palette: &Palette) {
    let line = layout.line();
    let Some([header, hint_line]) = layout.words else { return };
    let mut at = header.top_left();
    for item in status.header(layout.columns()) {
        at = canvas.write(at, item.label, line, palette.quiet);
        at = canvas.write(at, &(item.value + &" ".repeat(GAP)), line, palette.alive);
    }
    let hint = status.hint();
    canvas.write(
        hint_line.top_left(),
        &shortened(&hint.text, layout.columns()),
        line,
        palette.tone(hint.tone),
    );
}
