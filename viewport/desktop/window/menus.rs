//! The menu bar.

use egui::{Align, Button, Context, Layout, MenuBar, RichText, ScrollArea, TopBottomPanel, Ui};

use crate::explorer::Explorer;
use crate::explorer::command::Command;
use crate::explorer::document::Time;
use crate::explorer::navigation::Look;
use crate::explorer::ui::Input;
use crate::explorer::ui::keymap::{Binding, MENUS, Menu};

/// Shows the bar, and returns its height.
pub fn bar(context: &Context, explorer: &Explorer, inputs: &mut Vec<Input>) -> f32 {
    let panel = TopBottomPanel::top("menus").resizable(false).show(context, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for menu in MENUS.iter() {
                ui.menu_button(menu.title, |ui| {
                    let height = ui.ctx().content_rect().height() - 48.0;
                    ScrollArea::vertical()
                        .min_scrolled_height(height)
                        .max_height(height)
                        .show(ui, |ui| entries(ui, menu, explorer, inputs));
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, explorer, inputs)
            });
        });
    });
    panel.response.rect.bottom()
}

fn entries(ui: &mut Ui, menu: &Menu, explorer: &Explorer, inputs: &mut Vec<Input>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (n, group) in menu.groups.iter().enumerate() {
        if n > 0 {
            ui.separator();
        }
        for item in group {
            match &item.bindings[..] {
                [only] => entry(ui, only, explorer, inputs),
                family => {
                    _ = ui.menu_button(&item.label, |ui| {
                        for one in family {
                            entry(ui, one, explorer, inputs);
                        }
                    })
                }
            }
        }
    }
}

fn entry(ui: &mut Ui, binding: &Binding, explorer: &Explorer, inputs: &mut Vec<Input>) {
    let keys = binding.shown_keys(explorer.labels());
    let tick = if explorer.is_on(&binding.command) { "  ✔" } else { "" };
    let button = Button::new(format!("{}{tick}", binding.label))
        .right_text(RichText::new(format!("    {keys}")).weak());
    if ui.add(button).clicked() {
        inputs.push(Input::Command(binding.command.clone()));
    }
}

/// The commands that a newcomer wants first, from right to left.
fn buttons(ui: &mut Ui, explorer: &Explorer, inputs: &mut Vec<Input>) {
    let buttons: [(&str, Command); 6] = [
        ("Fit", Look::Fit.into()),
        ("Faster", Time::Faster.into()),
        ("Slower", Time::Slower.into()),
        ("Step", Time::Step.into()),
        (if explorer.is_running() { "Hold" } else { "Run" }, Time::HoldOrGo.into()),
        ("Back", Time::Back(1).into()),
    ];
    for (label, command) in buttons {
        if ui.available_width() > 60.0
            && ui.add(Button::new(label).min_size([48.0, 0.0].into())).clicked()
        {
            inputs.push(Input::Command(command));
        }
    }
}
