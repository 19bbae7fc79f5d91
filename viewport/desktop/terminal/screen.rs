//! The explorer's state as a screen of characters.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph, Wrap};

use super::border::framed;
use super::dots::{Blocks, colour};
use super::mouse::Places;
use super::{cells, dialogs, menus, panels};
use crate::draw::canvas::rect;
use crate::explorer::Explorer;
use crate::explorer::shared::palette::{Palette, Rgb};
use crate::explorer::tab::navigation::Room;
use crate::explorer::tab::scene::{CursorLook, Mark, Scene, Strip};
use crate::explorer::ui::GAP;

const HINT_LINES: u16 = 2;

pub fn room(size: Size, blocks: Blocks) -> Room {
    let columns = size.width.saturating_sub(2);
    let rows = size.height.saturating_sub(3 + HINT_LINES);
    let (across, down) = blocks.dots();
    Room { width: usize::from(columns) * across, height: usize::from(rows) * down, is_fine: false }
}

pub fn draw(frame: &mut Frame, scene: &Scene, explorer: &Explorer, blocks: Blocks) -> Places {
    let mut places = Places::default();
    let palette = Palette::of(explorer.settings().colours);
    let camera = &scene.picture.camera;
    let status = explorer.status();
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(HINT_LINES)];
    let [header, middle, foot] = Layout::vertical(rows).areas(frame.area());
    frame.render_widget(Block::new().bg(colour(palette.bezel)), frame.area());
    let items = status.header(header.width.into()).into_iter().flat_map(|item| {
        [
            item.label.fg(colour(palette.quiet)),
            (item.value + &" ".repeat(GAP)).fg(colour(palette.alive)),
        ]
    });
    frame.render_widget(Line::from_iter(items), header);
    let hint = status.hint();
    frame.render_widget(
        Paragraph::new(hint.text).fg(colour(palette.tone(hint.tone))).wrap(Wrap { trim: true }),
        foot,
    );

    let (width, height) = camera.frame();
    let (across, down) = blocks.dots();
    let [columns, rows] =
        [width.div_ceil(across), height.div_ceil(down)].map(|count| count as u16 + 2);
    let beside = if panels::are_shown(scene) {
        panels::WIDTH.min(middle.width.saturating_sub(columns))
    } else {
        0
    };
    let rim = Rect { width: middle.width - beside, ..middle }
        .centered(Constraint::Length(columns), Constraint::Length(rows));
    let keys =
        if scene.cursor.look == CursorLook::Typing { cell_keys(explorer) } else { String::new() };
    frame.render_widget(framed(keys, &palette), rim);
    let corner = Position::new(rim.x + 1, rim.y + 1);
    cells::dots(scene, &palette).render(blocks, corner, frame.buffer_mut());
    let view = camera.view();
    let [width, height] = [view.columns, view.rows].map(|count| (count * view.size) as i64);
    let dots =
        rect(i64::from(corner.x) * across as i64, i64::from(corner.y) * down as i64, width, height);
    places.view = Some((dots, blocks.dots()));
    labels(frame, scene, framed("", &palette).inner(rim), blocks, &palette);
    for mark in &scene.marks {
        draw_mark(frame, mark, rim, &palette);
    }

    if let Some(strip) = &scene.strip {
        let colours = palette.scripted(&scene.picture.rule, &scene.script).1;
        places.strip = Some(draw_strip(frame, strip, rim, &colours));
    }

    let column =
        Rect { x: middle.right().saturating_sub(panels::WIDTH), width: panels::WIDTH, ..middle };
    panels::draw(frame, scene, column.intersection(middle), blocks, &palette, &mut places);
    if let Some(menu) = explorer.menu() {
        menus::draw(frame, menu, explorer, &palette, &mut places);
    }
    if let Some(dialog) = explorer.dialog() {
        dialogs::draw(frame, dialog, blocks, &palette, &mut places);
    }
    places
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
/// arrow is solid if there are many.
fn draw_mark(frame: &mut Frame, mark: &Mark, rim: Rect, palette: &Palette) {
    let along = |part: f64, size: u16| (part * f64::from(size.saturating_sub(1))).round() as u16;
    let place = (rim.x + along(mark.spot.x, rim.width), rim.y + along(mark.spot.y, rim.height));
    let arrows =
        if mark.weight > 0.4 { ['◄', '►', '▲', '▼'] } else { ['<', '>', '^', 'v'] };
    if let Some(character) = frame.buffer_mut().cell_mut(place) {
        character
            .set_char(arrows[mark.side() as usize])
            .set_fg(colour(palette.mark(mark.nearness)));
    }
}
