//! The explorer's dialogs, drawn with egui.

use egui::text::LayoutJob;
use egui::{
    Align, Button, Color32, Context, FontId, Frame, Id, Label, Layout, Modal, RichText, ScrollArea,
    Sense, Stroke, TextFormat, Ui, Vec2, vec2,
};

use super::gallery;
use super::help::sheet;
use super::theme::colour;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::dialog::{Click, Dialog, Editor, Field, List, ListKind, Value};
use crate::explorer::ui::{Input, Keyboard};

const WIDTH: f32 = 540.0;
const TEXT_WIDTH: f32 = 860.0;
const GALLERY_WIDTH: f32 = 1080.0;
const ROW: f32 = 22.0;
const PREVIEW: f32 = 200.0;
/// More options than this are shown as words in a row.
const MAX_RADIOS: usize = 15;
/// The smallest window in which all the keys are shown at once.
const SHEET: Vec2 = vec2(1000.0, 640.0);

pub fn show(
    context: &Context,
    dialog: &Dialog,
    keyboard: &Keyboard,
    palette: &Palette,
    inputs: &mut Vec<Input>,
) {
    let screen = context.content_rect().size();
    let is_commands = dialog.list.as_ref().is_some_and(|list| list.kind == ListKind::Commands);
    let is_sheet =
        is_commands && dialog.is_untouched() && screen.x >= SHEET.x && screen.y >= SHEET.y;
    let grid = dialog.list.as_ref().and_then(List::grid);
    let modal = Modal::new(Id::new((&dialog.title, is_sheet)))
        .backdrop_color(Color32::from_black_alpha(90));
    let mut clicks = Vec::new();
    modal.frame(Frame::popup(&context.style()).inner_margin(14)).show(context, |ui| {
        ui.set_width(if is_sheet {
            screen.x.min(1180.0) - 60.0
        } else {
            let width = if dialog.scroll.is_some() { TEXT_WIDTH } else { WIDTH };
            let width = if grid.is_some() { GALLERY_WIDTH } else { width };
            width.min(screen.x - 40.0).max(40.0)
        });
        ui.spacing_mut().item_spacing.y = 7.0;
        ui.horizontal(|ui| {
            ui.heading(RichText::new(&dialog.title).color(colour(palette.alive)));
            if is_sheet {
                ui.weak("   Type to find a command, and press Enter to do it. Esc closes this.");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    clicks.extend(ui.button("Close").clicked().then_some(Click::Cancel))
                });
            }
        });
        if is_sheet {
            return sheet(ui, keyboard, screen.y - 100.0, palette);
        }
        match dialog.scroll {
            Some(first) => {
                clicks.extend(long_text(ui, &dialog.paragraphs, first, screen.y - 170.0))
            }
            None => {
                for text in &dialog.paragraphs {
                    ui.label(text);
                }
            }
        }
        for (index, field) in dialog.fields.iter().enumerate() {
            clicks.extend(show_field(ui, field, index, index == dialog.focus, palette));
        }
        if let (Some(list), Some(grid)) = (&dialog.list, grid) {
            let height = screen.y - ui.min_rect().height() - 130.0;
            clicks.extend(gallery::show(ui, dialog, list, grid, height, palette));
        } else if let Some(list) = &dialog.list {
            show_list(
                ui,
                list,
                (screen.y - 330.0).clamp(2.0 * ROW, 14.0 * ROW),
                palette,
                &mut clicks,
            );
        }
        if let Some(error) = &dialog.error {
            ui.colored_label(colour(palette.problem), error);
        }
        clicks.extend(buttons(ui, dialog));
    });
    inputs.extend(clicks.into_iter().map(Input::Dialog));
}

/// Shows `lines` from the `first` on, and returns the scrolling that the wheel asks for.
fn long_text(ui: &mut Ui, lines: &[String], first: usize, height: f32) -> Option<Click> {
    const LINE: f32 = 16.0;
    const MAX_LINES: usize = 200;
    let text = lines[first..lines.len().min(first + MAX_LINES)].join("\n");
    let galley = ui.painter().layout(
        text,
        FontId::monospace(13.0),
        ui.visuals().text_color(),
        ui.available_width(),
    );
    let is_cut = first > 0 || galley.size().y > height;
    let size = vec2(ui.available_width(), if is_cut { height.max(LINE) } else { galley.size().y });
    let (area, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter_at(area).galley(area.min, galley, Color32::PLACEHOLDER);
    if is_cut {
        ui.weak(format!(
            "From line {} of {}. The arrows and the wheel scroll.",
            first + 1,
            lines.len()
        ));
    }
    let turned = ui.input(|input| input.raw_scroll_delta.y);
    (is_cut && turned != 0.0)
        .then(|| Click::Scroll(-((turned / LINE).abs().ceil().copysign(turned) as isize)))
}

fn buttons(ui: &mut Ui, dialog: &Dialog) -> Option<Click> {
    ui.add_space(4.0);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW),
        Layout::right_to_left(Align::Center),
        |ui| {
            let mut is_clicked = |label, is_default| {
                ui.add(Button::new(label).selected(is_default).min_size(vec2(76.0, 26.0))).clicked()
            };
            let accept = is_clicked(dialog.verb, true).then_some(Click::Accept);
            let second = dialog.second_verb.is_some_and(|verb| is_clicked(verb, false));
            let cancel = dialog.is_question() && is_clicked("Cancel", false);
            let gallery = dialog.list.as_ref().filter(|list| list.grid().is_some());
            let turn = gallery.and_then(|list| gallery::pager(ui, list));
            accept.or(second.then_some(Click::Second)).or(cancel.then_some(Click::Cancel)).or(turn)
        },
    );
    row.inner
}

fn show_field(
    ui: &mut Ui,
    field: &Field,
    index: usize,
    has_focus: bool,
    palette: &Palette,
) -> Option<Click> {
    let label = RichText::new(field.label).color(if has_focus {
        colour(palette.accent)
    } else {
        ui.visuals().text_color()
    });
    let labelled = |ui: &mut Ui| {
        let size = vec2(88.0, ROW + 4.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(label.clone());
        });
    };
    match &field.value {
        Value::Switch(is_on) => {
            ui.checkbox(&mut { *is_on }, label).clicked().then_some(Click::Field(index))
        }
        Value::Text(editor) => {
            let row = ui.horizontal_top(|ui| {
                labelled(ui);
                ui.vertical(|ui| text_box(ui, editor, has_focus, palette)).inner
            });
            row.inner.then_some(Click::Field(index))
        }
        Value::Choice { options, chosen } if options.len() > MAX_RADIOS => {
            let mut click = None;
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                for (option, name) in options.iter().enumerate() {
                    if ui.add(Button::selectable(option == *chosen, *name)).clicked() {
                        click = Some(Click::Option { field: index, option });
                    }
                }
            });
            click
        }
        Value::Choice { options, chosen } => {
            let mut click = None;
            ui.horizontal_top(|ui| {
                labelled(ui);
                egui::Grid::new(index).min_row_height(ROW + 4.0).spacing([14.0, 0.0]).show(
                    ui,
                    |ui| {
                        for (option, name) in options.iter().enumerate() {
                            click = click.or(ui
                                .radio(option == *chosen, *name)
                                .clicked()
                                .then_some(Click::Option { field: index, option }));
                            if option % 3 == 2 {
                                ui.end_row();
                            }
                        }
                    },
                );
            });
            click
        }
    }
}

/// Shows the text around the caret, and says whether it was clicked.
fn text_box(ui: &mut Ui, editor: &Editor, has_focus: bool, palette: &Palette) -> bool {
    let (before, after) = editor.around_caret(if editor.is_multiline() { 5 } else { 1 }, 400);
    let background = if has_focus && editor.is_selected() {
        ui.visuals().selection.bg_fill
    } else {
        Color32::TRANSPARENT
    };
    let format = TextFormat {
        background,
        ..TextFormat::simple(FontId::monospace(14.0), ui.visuals().text_color())
    };
    let mut job = LayoutJob::single_section(format!("{before}{after}"), format);
    job.wrap.max_width = ui.available_width() - 12.0;
    job.wrap.break_anywhere = true;
    let galley = ui.painter().layout_job(job);
    let height = galley.size().y.max(if editor.is_multiline() { 90.0 } else { 16.0 }) + 10.0;
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let border = Stroke::new(1.0, colour(if has_focus { palette.accent } else { palette.line }));
    ui.painter().rect(area, 3, colour(palette.dead), border, egui::StrokeKind::Inside);
    let origin = area.min + vec2(6.0, 5.0);
    if has_focus {
        let caret = galley
            .pos_from_cursor(egui::text::CCursor::new(before.chars().count()))
            .translate(origin.to_vec2());
        ui.painter().vline(caret.left() + 1.0, caret.top()..=caret.top() + 16.0, border);
    }
    ui.painter().galley(origin, galley, Color32::PLACEHOLDER);
    response.clicked()
}

fn show_list(ui: &mut Ui, list: &List, height: f32, palette: &Palette, clicks: &mut Vec<Click>) {
    let preview = list.chosen_row().and_then(|row| row.preview.as_ref());
    let has_previews = list.has_pictures();
    let width = ui.available_width() - if has_previews { PREVIEW.min(height) + 8.0 } else { 0.0 };
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(
            vec2(width.max(1.0), height),
            Layout::top_down_justified(Align::LEFT),
            |ui| {
                ui.set_min_height(height);
                show_rows(ui, list, height, clicks);
            },
        );
        if has_previews {
            let (area, _) =
                ui.allocate_exact_size(Vec2::splat(PREVIEW.min(height)), Sense::hover());
            gallery::picture(ui, preview, area, palette);
        }
    });
    ui.add(Label::new(RichText::new(list.note()).weak()).truncate());
}

fn show_rows(ui: &mut Ui, list: &List, height: f32, clicks: &mut Vec<Click>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area = ScrollArea::vertical().max_height(height).auto_shrink(false);
    // Scroll to a row that was chosen with the keys. Otherwise the mouse controls the scrolling.
    let id = ui.id().with("chosen");
    let state = (list.chosen, list.rows.len());
    if ui.data(|data| data.get_temp(id)) != Some(state) {
        area = area.vertical_scroll_offset(
            ((list.chosen.unwrap_or(0) as f32 + 0.5) * ROW - height / 2.0).max(0.0),
        );
    }
    let mut shown = state;
    area.show_rows(ui, ROW, list.rows.len(), |ui, visible| {
        for (index, row) in list.rows.iter().enumerate().take(visible.end).skip(visible.start) {
            let button = Button::selectable(list.chosen == Some(index), &row.label).truncate();
            let response = ui.add_sized(
                [ui.available_width(), ROW],
                button.right_text(RichText::new(crate::text::shortened(&row.detail, 24)).weak()),
            );
            if response.clicked() {
                shown.0 = Some(index);
                clicks.push(Click::Row(index));
                clicks.extend(response.double_clicked().then_some(Click::Accept));
            }
        }
    });
    if !ui.is_sizing_pass() {
        ui.data_mut(|data| data.insert_temp(id, shown));
    }
}
