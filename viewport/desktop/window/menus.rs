//! The menu bar, and the menu that the explorer has open.

use egui::{
    Align, Align2, Area, Button, Context, Frame, Id, Layout, MenuBar, Order, Pos2, Rect, Response,
    RichText, ScrollArea, Sense, TopBottomPanel, Ui,
};

use crate::explorer::Explorer;
use crate::explorer::command::Command;
use crate::explorer::tab::document::Time;
use crate::explorer::ui::keymap::{self, MENUS};
use crate::explorer::ui::{Input, OpenMenu};

const WIDTH: f32 = 290.0;
/// The Back button repeats as a key does: after so many seconds, and speeding up at this rate.
const REPEAT_DELAY: f64 = 0.4;
const REPEATS_A_SECOND: f64 = 25.0;

/// Shows the bar, and returns its height.
pub fn bar(context: &Context, explorer: &Explorer, inputs: &mut Vec<Input>) -> f32 {
    let open = explorer.menu();
    let mut corner = Pos2::ZERO;
    let mut is_title_hovered = false;
    let panel = TopBottomPanel::top("menus").resizable(false).show(context, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for (index, menu) in MENUS.iter().enumerate() {
                let is_open = open.is_some_and(|open| open.menu == index);
                let title = ui.add(Button::selectable(is_open, menu.title));
                is_title_hovered |= title.contains_pointer();
                if is_open {
                    corner = title.rect.left_bottom();
                }
                if title.clicked() || (open.is_some() && !is_open && is_entered(&title)) {
                    inputs.push(Input::Menu(
                        (!is_open).then_some(OpenMenu { menu: index, row: None }),
                    ));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, explorer, inputs)
            });
        });
    });
    if let Some(open) = open {
        let area =
            Area::new(Id::new(("menu", open.menu))).order(Order::Foreground).fixed_pos(corner);
        let menu = area.show(context, |ui| {
            Frame::menu(ui.style()).show(ui, |ui| rows(ui, open, explorer, inputs))
        });
        if menu.response.clicked_elsewhere() && !is_title_hovered {
            inputs.insert(0, Input::Menu(None));
        }
    }
    panel.response.rect.bottom()
}

/// Shows a mouse's way to the menus while the bar is hidden, and returns where that is.
pub fn opener(context: &Context, inputs: &mut Vec<Input>) -> Rect {
    let area = Area::new(Id::new("opener")).anchor(Align2::RIGHT_BOTTOM, [-4.0, -4.0]);
    let button = area.fade_in(false).show(context, |ui| ui.button("Menus")).inner;
    if button.clicked() {
        inputs.push(Input::Menu(Some(OpenMenu { menu: 0, row: None })));
    }
    button.rect
}

/// Whether the pointer is moving over an item. A resting pointer must not undo a choice made by keys.
fn is_entered(response: &Response) -> bool {
    response.contains_pointer()
        && response.ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO)
}

fn rows(ui: &mut Ui, open: OpenMenu, explorer: &Explorer, inputs: &mut Vec<Input>) {
    let height = ui.ctx().content_rect().height() - 48.0;
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
            for (row, (binding, begins_group)) in open.rows().into_iter().enumerate() {
                if begins_group {
                    ui.separator();
                }
                let tick = if explorer.is_on(&binding.command) { "  ✔" } else { "" };
                let keys = RichText::new(explorer.keyboard().keys_of(binding)).monospace().weak();
                let is_chosen = open.row == Some(row);
                let response = ui.add(
                    Button::selectable(is_chosen, format!("{}{tick}", binding.label))
                        .right_text(keys),
                );
                if response.clicked() {
                    inputs.push(Input::Command(binding.command.clone()));
                } else if !is_chosen && is_entered(&response) {
                    inputs.push(Input::Menu(Some(OpenMenu { row: Some(row), ..open })));
                } else if is_chosen
                    && !ui.clip_rect().contains_rect(response.rect)
                    && !ui.ui_contains_pointer()
                {
                    response.scroll_to_me(None);
                }
            }
        });
    });
}

fn buttons(ui: &mut Ui, explorer: &Explorer, inputs: &mut Vec<Input>) {
    for (label, command) in explorer.buttons().into_iter().rev() {
        if ui.available_width() <= 60.0 {
            return;
        }
        // egui forgets a press that is held for long, unless it may be a drag.
        let is_back = matches!(command, Command::Time(Time::Back(_)));
        let sense = if is_back { Sense::click_and_drag() } else { Sense::click() };
        let button = ui.add(Button::new(label).min_size([48.0, 0.0].into()).sense(sense));
        if is_back && button.is_pointer_button_down_on() {
            // Each frame asks for one more step, once the last has been shown.
            ui.ctx().request_repaint();
            let held = ui
                .input(|input| input.time - input.pointer.press_start_time().unwrap_or(input.time));
            let repeats = (held - REPEAT_DELAY) * REPEATS_A_SECOND;
            if repeats > 0.0 && !explorer.is_busy() {
                inputs.push(Input::Command(keymap::rewind(repeats as u32)));
            }
        }
        if button.clicked() {
            inputs.push(Input::Command(command));
        }
    }
}
