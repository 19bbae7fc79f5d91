//! A dialog's rows as a page of pictures.

use egui::{
    Align, Align2, Button, FontId, Label, Layout, Rect, RichText, Sense, Stroke, StrokeKind, Ui,
    Vec2, vec2,
};

use super::theme::colour;
use crate::draw::canvas::rect;
use crate::explorer::shared::palette::Palette;
use crate::explorer::shared::thumbnail::Thumbnail;
use crate::explorer::ui::dialog::{Click, Dialog, Grid, List, Row};
use crate::text::grouped;

const GAP: f32 = 8.0;
/// The height of the two lines under a picture.
const CAPTION: f32 = 34.0;
const MIN_PICTURE: f32 = 24.0;
/// The points of a scroll that turn a page.
const SCROLL: f32 = 40.0;

/// Shows the page in at most `height` points. A click on a picture does the dialog's second verb.
pub fn show(
    ui: &mut Ui,
    dialog: &Dialog,
    list: &List,
    grid: Grid,
    height: f32,
    palette: &Palette,
) -> Vec<Click> {
    let width = (ui.available_width() + GAP) / grid.columns as f32 - GAP;
    let picture = (height / grid.rows as f32 - CAPTION - GAP).min(width).max(MIN_PICTURE);
    let pitch = vec2(width + GAP, picture + CAPTION + GAP).floor();
    let (page, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), pitch.y * grid.rows as f32 - GAP),
        Sense::hover(),
    );
    let mut clicks = Vec::new();
    let mut pointed = None;
    for (place, index) in list.pictured().enumerate() {
        let corner =
            page.min + pitch * vec2((place % grid.columns) as f32, (place / grid.columns) as f32);
        let area = Rect::from_min_size(corner, pitch - Vec2::splat(GAP));
        let (row, is_chosen) = (&list.rows[index], list.chosen == Some(index));
        let response = ui.interact(area, ui.id().with(("tile", place)), Sense::click());
        let is_pointed = response.contains_pointer();
        tile(ui, row, area, is_chosen || is_pointed, palette);
        let mut click = response.clicked().then_some(Click::Second);
        if is_pointed {
            pointed = Some(&*row.note);
            let button = Rect::from_min_size(area.right_top() + vec2(-58.0, 4.0), vec2(54.0, 22.0));
            click = ui
                .place(button, Button::new(dialog.verb))
                .clicked()
                .then_some(Click::Accept)
                .or(click);
        }
        clicks.extend(click.into_iter().flat_map(|click| [Click::Row(index), click]));
    }
    ui.add(Label::new(pointed.unwrap_or(list.note())).truncate());
    clicks.extend(turned_by_wheel(ui));
    clicks
}

fn tile(ui: &Ui, row: &Row, area: Rect, is_lit: bool, palette: &Palette) {
    let frame = area.with_max_y(area.max.y - CAPTION);
    picture(ui, row.preview.as_ref(), frame, palette);
    let border = colour(if is_lit { palette.accent } else { palette.line });
    ui.painter().rect_stroke(frame, 3, Stroke::new(1.0, border), StrokeKind::Inside);
    let words = ui.painter_at(area);
    for (text, down, size, ink) in
        [(&row.label, 3.0, 14.0, palette.text()), (&row.detail, 19.0, 12.0, palette.quiet)]
    {
        let at = frame.left_bottom() + vec2(1.0, down);
        words.text(at, Align2::LEFT_TOP, text, FontId::proportional(size), colour(ink));
    }
}

pub fn picture(ui: &Ui, cells: Option<&Thumbnail>, area: Rect, palette: &Palette) {
    ui.painter().rect_filled(
        area,
        3,
        colour(cells.map_or(palette.dead, |cells| cells.paper(palette))),
    );
    let inside = area.shrink(4.0);
    let room = rect(0, 0, (inside.width() as i64).max(1), (inside.height() as i64).max(1));
    // One mesh with no soft edges is far quicker to draw than so many shapes.
    let mut mesh = egui::Mesh::default();
    for (square, ink) in cells.into_iter().flat_map(|cells| cells.within(room, palette)) {
        let corner = inside.min.round() + vec2(square.left as f32, square.top as f32);
        mesh.add_colored_rect(
            Rect::from_min_size(corner, Vec2::splat(square.width() as f32)),
            colour(ink),
        );
    }
    ui.painter().add(mesh);
}

fn turned_by_wheel(ui: &Ui) -> Option<Click> {
    let (id, more) = (ui.id().with("scrolled"), ui.input(|input| input.raw_scroll_delta.y));
    let scrolled = ui.data(|data| data.get_temp(id)).unwrap_or(0.0) + more;
    let is_turned = scrolled.abs() >= SCROLL;
    ui.data_mut(|data| data.insert_temp(id, if is_turned { 0.0 } else { scrolled }));
    is_turned.then_some(Click::Page(if scrolled < 0.0 { 1 } else { -1 }))
}

/// The buttons that turn the pages, at the left of the dialog's own.
pub fn pager(ui: &mut Ui, list: &List) -> Option<Click> {
    let page = list.pictured();
    let row = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let mut turn = |label, is_possible, pages| {
            let button = Button::new(label).min_size(vec2(76.0, 26.0));
            ui.add_enabled(is_possible, button).clicked().then_some(Click::Page(pages))
        };
        let click =
            turn("Previous", page.start > 0, -1).or(turn("More", page.end < list.rows.len(), 1));
        if !page.is_empty() {
            let count = grouped(list.rows.len() as u64);
            ui.label(
                RichText::new(format!("{} to {} of {count}", page.start + 1, page.end)).weak(),
            );
        }
        click
    });
    row.inner
}
