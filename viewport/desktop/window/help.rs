//! The sheet of every key.

use coordlife::printable;
use egui::{Label, RichText, Ui};

use super::theme::colour;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::keymap::{HELP_COLUMNS, menu};
use crate::explorer::ui::{Labels, MOUSE_HELP};

/// Every key at once, in columns.
pub fn sheet(ui: &mut Ui, labels: Labels, palette: &Palette) {
    ui.columns(HELP_COLUMNS.len(), |columns| {
        for (ui, titles) in columns.iter_mut().zip(HELP_COLUMNS) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 17.0;
            for menu in titles.iter().filter_map(|title| menu(title)) {
                ui.add_space(8.0);
                ui.weak(menu.title.to_uppercase());
                for item in menu.items().filter(|item| !item.shown_keys(labels).is_empty()) {
                    ui.horizontal(|ui| {
                        let keys = RichText::new(printable(item.shown_keys(labels)))
                            .monospace()
                            .color(colour(palette.accent));
                        let width = ui.label(keys).rect.width();
                        ui.add_space((96.0 - width).max(0.0));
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
