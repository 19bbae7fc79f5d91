//! The suggestions of a touch screen, which has buttons in place of keys.

use super::Status;
use super::hint::size;
use crate::explorer::command::Tool;
use crate::explorer::shared::notices::{Notice, Tone};
use crate::explorer::ui::Parts;
use crate::text::age;

impl Status<'_> {
    pub(super) fn touch_suggestion(&self) -> Notice {
        let Parts { document, navigation, editing, host, finds, .. } = self.parts;
        if let Some(search) = finds.filter(|search| search.is_on()) {
            return Notice::new(search.progress(), Tone::News);
        }
        if let Some(area) = editing.selected(navigation.camera()) {
            let text = format!("Selected {}. The Edit and Build menus change it", size(area));
            return Notice::new(text, Tone::Hint);
        }
        if let Some(date) = document.recovery.offer() {
            let text =
                format!("The File menu restores unsaved work from {}", age(date, host.date()));
            return Notice::new(text, Tone::News);
        }
        let gestures = match self.ui.mouse.tool {
            Tool::Pan => "Drag to pan, pinch to zoom, and tap to change a cell",
            Tool::Select => "Drag to select. Two fingers pan and zoom",
            Tool::Draw => "Drag or tap to draw. Two fingers pan and zoom",
        };
        Notice::new(
            Vec::from_iter(self.welcome().into_iter().chain([gestures])).join(" "),
            Tone::Hint,
        )
    }
}
