//! The explorer's state as a screen of characters.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Wrap};

use super::border::framed;
use super::dots::{Blocks, colour};
use super::mouse::Places;
use super::{cells, dialogs, header, menus, panels};
use crate::draw::canvas::rect;
use crate::explorer::Explorer;
use crate::explorer::shared::palette::{Palette, Rgb};
use crate::explorer::tab::navigation::Room;
use crate::explorer::tab::scene::{CursorLook, Mark, Scene, Strip};
use crate::explorer::ui::{Status, Topic};

/// A hint that is longer than one line covers the line above.
const MAX_HINT_LINES: u16 = 2;

/// All but the header, the hint line and any tabs. The view has a border only if there is room for one.
pub fn room(size: Size, blocks: Blocks, has_tabs: bool) -> Room {
    let rows = size.height.saturating_sub(2 + u16::from(has_tabs));
    let (across, down) = blocks.dots();
    Room {
        width: usize::from(size.width) * across,
        height: usize::from(rows) * down,
        is_fine: false,
        small_dot: None,
    }
}

pub fn draw(frame: &mut Frame, scene: &Scene, explorer: &Explorer, blocks: Blocks) -> Places {
    let mut places = Places::default();
    let palette = explorer.settings().palette();
    let camera = &scene.picture.camera;
    let (status, tabs) = (explorer.status(), explorer.tab_strip());
    let [line, strip] = [1, u16::from(!tabs.is_empty())].map(Constraint::Length);
    let [top, strip, middle, _] =
        Layout::vertical([line, strip, Constraint::Fill(1), line]).areas(frame.area());
    frame.render_widget(Block::new().bg(colour(palette.bezel)), frame.area());

    let (width, height) = camera.frame();
    let (across, down) = blocks.dots();
    let [columns, rows] = [width.div_ceil(across), height.div_ceil(down)].map(|count| count as u16);
    let border = u16::from(columns + 2 <= middle.width && rows + 2 <= middle.height);
    let [columns, rows] = [columns, rows].map(|count| count + 2 * border);
    let beside = if panels::are_shown(scene) {
        panels::WIDTH.min(middle.width.saturating_sub(columns))
    } else {
        0
    };
    let rim = Rect { width: middle.width - beside, ..middle }
        .centered(Constraint::Length(columns), Constraint::Length(rows));
    let inside = rim.inner(Margin::new(border, border));
    if border > 0 {
        frame.render_widget(framed("", &palette), rim);
    }
    cells::dots(scene, &palette).render(blocks, inside.as_position(), frame.buffer_mut());
    if scene.cursor.look == CursorLook::Typing {
        let keys = Line::from(cell_keys(explorer).fg(colour(palette.quiet)));
        frame.render_widget(keys, rim.inner(Margin::new(1, 0)));
    }
    let (width, height) = camera.view().pixels();
    let (left, top_dot) = (usize::from(inside.x) * across, usize::from(inside.y) * down);
    let dots = rect(left as i64, top_dot as i64, width as i64, height as i64);
    places.view = Some((dots, blocks.dots()));
    labels(frame, scene, inside, blocks, &palette);
    for mark in &scene.marks {
        places.topics.push((draw_mark(frame, mark, rim, &palette), Topic::Mark));
    }
    header::draw(frame, &status, top, &palette, &mut places);
    header::tabs(frame, &tabs, strip, &palette, &mut places);

    if let Some(strip) = &scene.strip {
        let colours = palette.scripted(&scene.picture.rule, &scene.script).1;
        places.strip = Some(draw_strip(frame, strip, rim, &colours));
    }

    let column =
        Rect { x: middle.right().saturating_sub(panels::WIDTH), width: panels::WIDTH, ..middle };
    panels::draw(frame, scene, column.intersection(middle), blocks, &palette, &mut places);
    draw_hint(frame, &status, &palette);
    if let Some(menu) = explorer.menu() {
        menus::draw(frame, menu, explorer, &palette, &mut places);
    }
    if let Some(dialog) = explorer.dialog() {
        dialogs::draw(frame, dialog, blocks, &palette, &mut places);
    }
    places
}

fn draw_hint(frame: &mut Frame, status: &Status, palette: &Palette) {
    let (screen, hint) = (frame.area(), status.hint());
    let is_long = Line::from(&*hint.text).width() > screen.width.into();
    let height = if is_long { MAX_HINT_LINES } else { 1 };
    let foot = Rect { y: screen.bottom().saturating_sub(height), ..screen }.intersection(screen);
    let text =
        Paragraph::new(hint.text).fg(colour(palette.tone(hint.tone))).bg(colour(palette.bezel));
    frame.render_widget(Clear, foot);
    frame.render_widget(text.wrap(Wrap { trim: true }), foot);
}

/// Draws the states on the bottom of the `rim`, and returns where they are.
fn draw_strip(frame: &mut Frame, strip: &Strip, rim: Rect, colours: &[Rgb]) -> Rect {
    let swatch = |state: u8| {
        let symbol = if state == strip.chosen { "█" } else { "▄" };
        symbol.fg(colour(colours.get(usize::from(state)).copied().unwrap_or(colours[0])))
    };
    let line = Line::from_iter(
        strip.states.clone().map(swatch).chain([format!(" {} ", strip.caption).into()]),
    );
    let row = Rect::new(rim.x + 1, rim.bottom().saturating_sub(1), rim.width.saturating_sub(2), 1);
    frame.render_widget(line, row);
    Rect { width: strip.states.len() as u16, ..row }
}

/// Lists the cell keys for the border, because a cursor of one character has no room to show them.
fn cell_keys(explorer: &Explorer) -> String {
    let [q, w, a, s, z, x] = explorer.labels().0.map(|key| key.to_ascii_uppercase());
    format!(" top {q} {w}, middle {a} {s}, bottom {z} {x} ")
}

fn labels(frame: &mut Frame, scene: &Scene, view: Rect, blocks: Blocks, palette: &Palette) {
    let (across, down) = blocks.dots();
    for (centre, lines) in &scene.labels {
        for (n, line) in (0..).zip(lines) {
            let line = Line::from(line.as_str().fg(colour(palette.accent)));
            let x = (centre.x.div_euclid(across as i64) - line.width() as i64 / 2).max(0);
            let y = centre.y.div_euclid(down as i64) + n - lines.len() as i64 / 2;
            if centre.x >= 0 && x < view.width.into() && (0..view.height.into()).contains(&y) {
                let area = Rect::new(view.x + x as u16, view.y + y as u16, line.width() as u16, 1);
                frame.render_widget(line, area.intersection(view));
            }
        }
    }
}

/// Draws an arrow towards cells that are out of view. The colour shows how near they are, and the
/// arrow is solid if there are many. Returns its place.
fn draw_mark(frame: &mut Frame, mark: &Mark, rim: Rect, palette: &Palette) -> Rect {
    let along = |part: f64, size: u16| (part * f64::from(size.saturating_sub(1))).round() as u16;
    let place = (rim.x + along(mark.spot.x, rim.width), rim.y + along(mark.spot.y, rim.height));
    let arrows =
        if mark.weight > 0.4 { ['◄', '►', '▲', '▼'] } else { ['<', '>', '^', 'v'] };
    if let Some(character) = frame.buffer_mut().cell_mut(place) {
        character
            .set_char(arrows[mark.side() as usize])
            .set_fg(colour(palette.mark(mark.nearness)));
    }
    Rect::new(place.0, place.1, 1, 1)
}
