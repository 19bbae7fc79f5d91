//! A small screen has no corner to spare, so its panels get room of their own beside the view.

use coordlife::Rect;

/// In units: the strip of states, and the most that the other panel takes.
const STRIP_HEIGHT: i64 = 36;
const PANEL_HEIGHT: i64 = 168;
const PANEL_WIDTH: i64 = 332;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dock {
    pub strip: Option<Rect>,
    /// For the map, the graph or the card.
    pub panel: Option<Rect>,
}

impl Dock {
    /// Takes room from `area` for the strip and the panel, if there are such.
    pub fn cut_from(area: &mut Rect, unit: i64, has_strip: bool, has_panel: bool) -> Self {
        let mut dock = Self::default();
        if has_strip {
            let bottom = area.top + (STRIP_HEIGHT * unit).min(area.height() as i64 / 4);
            dock.strip = Some(Rect { bottom, ..*area });
            area.top = (bottom + 1).min(area.bottom);
        }
        let (width, height) = (area.width() as i64, area.height() as i64);
        if has_panel && 4 * height > 3 * width {
            let top = area.bottom - (PANEL_HEIGHT * unit).min(height * 9 / 20);
            dock.panel = Some(Rect { top, ..*area });
            area.bottom = (top - 1).max(area.top);
        } else if has_panel {
            let left = area.right - (PANEL_WIDTH * unit).min(width / 2);
            dock.panel = Some(Rect { left, ..*area });
            area.right = (left - 1).max(area.left);
        }
        dock
    }
}
