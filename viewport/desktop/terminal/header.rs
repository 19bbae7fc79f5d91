//! The lines above the view: the header, and the strip of tabs.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::dots::colour;
use super::mouse::Places;
use crate::explorer::TabLabel;
use crate::explorer::command::{Command, Tabs};
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::{GAP, Status};

const MENU: &str = " Menu ";

/// Draws `line` at the left of `rest`, takes its place off `rest`, and returns that place.
fn write(frame: &mut Frame, rest: &mut Rect, line: Line) -> Rect {
    let area = Rect { width: rest.width.min(line.width() as u16), ..*rest };
    frame.render_widget(line, area);
    (rest.x, rest.width) = (area.right(), rest.width - area.width);
    area
}

pub fn draw(frame: &mut Frame, status: &Status, row: Rect, palette: &Palette, places: &mut Places) {
    let mut rest = Rect { width: row.width.saturating_sub(MENU.len() as u16 + 1), ..row };
    for item in status.header(rest.width.into()) {
        let words = [item.label.fg(colour(palette.quiet)), item.value.fg(colour(palette.alive))];
        places.topics.push((write(frame, &mut rest, Line::from_iter(words)), item.topic));
        write(frame, &mut rest, " ".repeat(GAP).into());
    }
    let mut end =
        Rect { x: row.right().saturating_sub(MENU.len() as u16), ..row }.intersection(row);
    let button = write(frame, &mut end, MENU.fg(colour(palette.quiet)).reversed().into());
    places.bar.push((button, Command::Menu(0)));
}

/// Tabs are left out at the left until the one in front fits.
pub fn tabs(
    frame: &mut Frame,
    tabs: &[TabLabel],
    row: Rect,
    palette: &Palette,
    places: &mut Places,
) {
    const CLOSE: &str = "× ";
    let name = |tab: &TabLabel| format!(" {}{} ", tab.name, if tab.is_unsaved { " •" } else { "" });
    let width = |tab| Span::from(name(tab) + CLOSE).width() + 1;
    let Some(front) = tabs.iter().position(|tab| tab.is_in_front) else { return };
    let fits =
        |&first: &usize| tabs[first..=front].iter().map(width).sum::<usize>() <= row.width.into();
    let mut rest = row;
    for (place, tab) in tabs.iter().enumerate().skip((0..front).find(fits).unwrap_or(front)) {
        let style = if tab.is_in_front {
            Style::new().fg(colour(palette.alive)).reversed()
        } else {
            Style::new().fg(colour(palette.quiet))
        };
        let area = write(frame, &mut rest, Line::styled(name(tab), style));
        places.bar.push((area, Tabs::Show(place).into()));
        let area = write(frame, &mut rest, Line::styled(CLOSE, style));
        places.bar.push((area, Tabs::Close(Some(place)).into()));
        write(frame, &mut rest, " ".into());
    }
}
