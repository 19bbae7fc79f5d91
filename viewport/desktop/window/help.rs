//! The sheet of every key.

use coordlife::printable;
use egui::{FontId, Label, RichText, ScrollArea, TextStyle, Ui};

use super::theme::colour;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::keymap::{HELP_COLUMNS, menu};
use crate::explorer::ui::{Keyboard, MOUSE_HELP};

/// Every key at once, in columns.
pub fn sheet(ui: &mut Ui, keyboard: &Keyboard, height: f32, palette: &Palette) {
    let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
    area.show(ui, |ui| columns(ui, keyboard, palette));
}

fn columns(ui: &mut Ui, keyboard: &Keyboard, palette: &Palette) {
    ui.columns(HELP_COLUMNS.len(), |columns| {
        for (ui, titles) in columns.iter_mut().zip(HELP_COLUMNS) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 15.0;
            ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(13.0));
            for menu in titles.iter().filter_map(|title| menu(title)) {
                ui.add_space(5.0);
                ui.weak(menu.title.to_uppercase());
                for item in menu.items().filter(|item| !keyboard.keys_of_item(item).is_empty()) {
                    ui.horizontal(|ui| {
                        let keys = RichText::new(printable(keyboard.keys_of_item(item)))
                            .monospace()
                            .color(colour(palette.accent));
                        let width = ui.label(keys).rect.width();
                        ui.add_space((104.0 - width).max(0.0));
                        ui.add(Label::new(item.label.trim_end_matches('…')).truncate());
                    });
                }
            }
            if titles == ["Stamp"] {
                ui.add_space(8.0);
                ui.weak("MOUSE");
                for line in MOUSE_HELP {
                    ui.label(line);
                }
            }
        }
    });
}
