//! The border around the view, a panel, a menu or a dialog.

use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::dots::colour;
use crate::explorer::shared::palette::Palette;

/// A border with a title. It resets the style of the characters beneath it.
pub fn framed<'a>(title: impl Into<Line<'a>>, palette: &Palette) -> Block<'a> {
    let style = Style::reset().fg(colour(palette.quiet)).bg(colour(palette.bezel));
    Block::bordered().border_type(BorderType::Rounded).style(style).title(title)
}
