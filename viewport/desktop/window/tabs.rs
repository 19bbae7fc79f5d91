//! The strip of tabs.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Button, Context, Frame, Id, Margin, RichText, ScrollArea, TopBottomPanel, Ui};

use super::theme::colour;
use crate::explorer::TabLabel;
use crate::explorer::command::Tabs;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::Input;

/// Shows the strip if there are any `tabs`, and returns where it ends.
pub fn strip(
    context: &Context,
    tabs: &[TabLabel],
    palette: &Palette,
    inputs: &mut Vec<Input>,
) -> Option<f32> {
    let front = tabs.iter().position(|tab| tab.is_in_front)?;
    // The strip scrolls to a tab that has come to the front. Otherwise the wheel controls it.
    let (id, state) = (Id::new("front tab"), (front, tabs.len()));
    let has_moved = context.data(|data| data.get_temp(id)) != Some(state);
    context.data_mut(|data| data.insert_temp(id, state));
    let frame = Frame::new().fill(colour(palette.bezel)).inner_margin(Margin {
        left: 12,
        right: 12,
        top: 5,
        bottom: 0,
    });
    let panel =
        TopBottomPanel::top("tabs").frame(frame).resizable(false).show_separator_line(false);
    let panel = panel.show(context, |ui| {
        ui.style_mut().always_scroll_the_only_direction = true;
        let area =
            ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        area.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let mut commands = Vec::new();
                for (place, label) in tabs.iter().enumerate() {
                    commands.extend(tab(ui, label, place, has_moved, palette));
                }
                commands
                    .extend(ui.add(Button::new(" + ").frame(false)).clicked().then_some(Tabs::New));
                inputs.extend(commands.into_iter().map(|command| Input::Command(command.into())));
            });
        });
    });
    Some(panel.response.rect.bottom())
}

fn tab(
    ui: &mut Ui,
    label: &TabLabel,
    place: usize,
    has_moved: bool,
    palette: &Palette,
) -> Option<Tabs> {
    let fill = palette.bezel.towards(palette.alive, if label.is_in_front { 0.26 } else { 0.07 });
    let ink = colour(if label.is_in_front { palette.text() } else { palette.quiet });
    let frame =
        Frame::new().fill(colour(fill)).corner_radius(3).inner_margin(Margin::symmetric(8, 2));
    let shown = frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        let mut word =
            |text: &str| ui.add(Button::new(RichText::new(text).color(ink)).frame(false));
        let name = word(&format!("{}{}", label.name, if label.is_unsaved { " •" } else { "" }));
        if word("×").clicked() || name.middle_clicked() {
            return Some(Tabs::Close(Some(place)));
        }
        name.clicked().then_some(Tabs::Show(place))
    });
    if label.is_in_front && has_moved {
        shown.response.scroll_to_me(None);
    }
    shown.inner
}
