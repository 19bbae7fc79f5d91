//! The open menu, with the titles of the others in place of the header.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::border::framed;
use super::dots::colour;
use super::mouse::Places;
use crate::explorer::Explorer;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::keymap::MENUS;
use crate::explorer::ui::{Input, OpenMenu};

const WIDTH: u16 = 42;

pub fn draw(
    frame: &mut Frame,
    open: OpenMenu,
    explorer: &Explorer,
    palette: &Palette,
    places: &mut Places,
) {
    let screen = frame.area();
    let plain = Style::new().fg(colour(palette.alive)).bg(colour(palette.bezel));
    let style = |is_chosen: bool| if is_chosen { plain.reversed() } else { plain };
    let bar = Rect { height: 1, ..screen }.intersection(screen);
    frame.render_widget(Clear, bar);
    frame.render_widget(Line::styled("", plain), bar);
    let mut x = 0;
    let mut left = 0;
    for (index, menu) in MENUS.iter().enumerate() {
        let area = Rect { x, width: menu.title.len() as u16 + 2, ..bar }.intersection(bar);
        frame.render_widget(
            Line::styled(format!(" {} ", menu.title), style(index == open.menu)),
            area,
        );
        places.buttons.push((area, Input::Menu(Some(OpenMenu::new(index)))));
        if index == open.menu {
            left = x.min(screen.width.saturating_sub(WIDTH));
        }
        x = area.right();
    }

    let rows = open.rows();
    let area = Rect::new(left, 1, WIDTH, rows.len() as u16 + 2).intersection(screen);
    let block = framed("", palette);
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    let first = (open.row.unwrap_or(0) + 1).saturating_sub(inside.height.into());
    for ((row, (binding, _)), area) in rows.into_iter().enumerate().skip(first).zip(inside.rows()) {
        let tick = if explorer.is_on(&binding.command) { " *" } else { "" };
        frame.render_widget(
            Line::styled(format!("{}{tick}", binding.label), style(open.row == Some(row))),
            area,
        );
        frame.render_widget(Line::from(explorer.keyboard().keys_of(binding)).right_aligned(), area);
        places.buttons.push((area, Input::Command(binding.command.clone())));
    }
}
