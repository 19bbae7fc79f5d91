//! The prompts and suggestions of a touch screen, which has buttons in place of keys.

use super::Status;
use super::hint::size;
use crate::explorer::command::Tool;
use crate::explorer::shared::notices::{Notice, Tone};
use crate::explorer::ui::Parts;
use crate::text::{age, counted};

impl Status<'_> {
    pub(super) fn touch_paste_prompt(&self) -> String {
        let Parts { document, navigation, editing, scene, .. } = self.parts;
        let (paste, version) = (editing.placement(navigation.camera()), document.state().version());
        if let Some(places) = paste.as_ref().and_then(|paste| paste.snapped_to(version)) {
            let (position, caption) = (places.position(), &places.current().caption);
            return format!("Place {position}: {caption}. Snap goes to the next");
        }
        if editing.is_held_back(navigation.camera()) {
            return "This rule does not have its states. Place puts it down without them".into();
        }
        let way = paste.as_ref().and_then(|paste| scene.insight().way_of(paste));
        let news = match (editing.offered(), way, &scene.insight().forecast) {
            (Some(setting), ..) => format!("Its rule is {setting}. "),
            (None, Some(way), _) => format!("It {way}. "),
            (None, None, Some(forecast)) => {
                format!("In {} it {}. ", counted(forecast.generations, "generation"), forecast.fate)
            }
            (None, None, None) => String::new(),
        };
        format!("{news}Tap or drag to move it. Mode: {}", editing.paste_mode())
    }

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
