//! Draws the explorer's state as a frame of pixels, for the window and the browser.

pub mod canvas;
mod cells;
mod dock;
mod icons;
mod layout;
mod overlays;
mod panels;
mod style;
mod text;

use coordlife::{Cell, Rect};

use self::canvas::Canvas;
pub use self::cells::{Lattice, Shades, squares};
pub use self::layout::Layout;
use self::panels::PanelPlace;
use self::style::Style;
use crate::explorer::Explorer;
use crate::explorer::command::Command;
use crate::explorer::shared::palette::Palette;
use crate::explorer::tab::scene::Scene;
use crate::explorer::ui::{Button, GAP, Input, Pointer, Status, Topic};
use crate::text::shortened;

/// Where a frame has drawn what the mouse can point at.
#[derive(Default)]
pub struct Places {
    pub panels: Vec<PanelPlace>,
    topics: Vec<(Rect, Topic)>,
}

impl Places {
    pub fn topic_at(&self, pixel: Cell) -> Option<Topic> {
        self.topics.iter().find(|(area, _)| area.contains(pixel)).map(|&(_, topic)| topic)
    }

    /// What `pointer` does at `pixel`, where a click may be on a panel or on the header.
    pub fn input(&self, pointer: Pointer, pixel: Cell) -> Input {
        let is_click =
            matches!(pointer, Pointer::Press(_, Button::Left | Button::ShiftLeft | Button::Tap));
        let mut panels = self.panels.iter().rev();
        let on_panel =
            panels.find_map(|place| Some(Command::Point(place.panel, place.spot(pixel)?)));
        let command = on_panel.or_else(|| self.topic_at(pixel)?.command());
        command.filter(|_| is_click).map_or(Input::Pointer(pointer), Input::Command)
    }
}

pub fn frame(canvas: &mut Canvas, scene: &Scene, explorer: &Explorer, layout: &Layout) -> Places {
    let settings = explorer.settings();
    let own = settings.palette();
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
    let marks = overlays::marks(canvas, &scene.marks, frame, &style);
    let mut topics = words(canvas, &explorer.status(), layout, &own);
    topics.extend(marks.into_iter().map(|area| (area, Topic::Mark)));

    let framed = &mut canvas.within(frame);
    framed.fill_around(view, palette.dead);
    cells::draw(&mut framed.within(view), &scene.picture, view.top_left(), &style);
    overlays::draw(&mut framed.within(view), scene, view.top_left(), explorer.labels(), &style);
    let style = Style { palette: own, ..style };
    let panels = match layout.dock {
        Some(dock) => panels::draw_in_dock(canvas, scene, dock, &style),
        None => panels::draw_in_corners(framed, scene, &style),
    };
    Places { panels, topics }
}

/// Draws the header and the hint line, and returns where each item of the header is.
fn words(
    canvas: &mut Canvas,
    status: &Status,
    layout: &Layout,
    palette: &Palette,
) -> Vec<(Rect, Topic)> {
    let line = layout.line();
    let mut topics = Vec::new();
    let Some([header, hint_line]) = layout.words else { return topics };
    let mut at = header.top_left();
    for item in status.header(layout.columns()) {
        let left = at.x;
        at = canvas.write(at, item.label, line, palette.quiet);
        at = canvas.write(at, &item.value, line, palette.alive);
        topics.push((Rect { left, right: at.x, ..header }, item.topic));
        at = canvas.write(at, &" ".repeat(GAP), line, palette.alive);
    }
    let hint = status.hint();
    canvas.write(
        hint_line.top_left(),
        &shortened(&hint.text, layout.columns()),
        line,
        palette.tone(hint.tone),
    );
    topics
}
