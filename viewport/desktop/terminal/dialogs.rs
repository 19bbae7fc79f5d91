//! The explorer's dialogs, drawn in characters.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Padding, Paragraph, Wrap};

use super::border::framed;
use super::dots::{Blocks, Dots, colour};
use super::mouse::Places;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::Input;
use crate::explorer::ui::dialog::{Click, Dialog, Field, List, ListKind, Value};
use crate::text::shortened;

const WIDTH: u16 = 76;
const MAX_ROWS: u16 = 30;
const MAX_LINES: usize = 100;
const LABEL: usize = 12;
const PREVIEW: u16 = 26;

pub fn draw(
    frame: &mut Frame,
    dialog: &Dialog,
    blocks: Blocks,
    palette: &Palette,
    places: &mut Places,
) {
    let keys = match (dialog.is_question(), dialog.fields.len()) {
        _ if dialog.scroll.is_some() => " Arrows scroll   Enter closes ".into(),
        _ if dialog.second_verb.is_some() => format!(
            " Enter: {}   Ctrl+O: {}   Esc: Cancel ",
            dialog.verb,
            dialog.second_verb.unwrap_or_default()
        ),
        (false, _) => " Enter closes ".into(),
        (true, ..=1) => format!(" Enter: {}   Esc: Cancel ", dialog.verb),
        (true, _) => format!(" Tab: next   Space: change   Enter: {}   Esc: Cancel ", dialog.verb),
    };
    let title = format!(" {} ", dialog.title).fg(colour(palette.alive)).bold();
    let block = framed(title, palette)
        .title_bottom(Line::from(keys).right_aligned())
        .padding(Padding::horizontal(1));
    let width =
        if dialog.scroll.is_some() { frame.area().width } else { WIDTH.min(frame.area().width) };
    let columns = usize::from(width.saturating_sub(4)).max(1);

    let paragraphs = dialog.paragraphs.iter().skip(dialog.scroll.unwrap_or(0)).take(MAX_LINES);
    let mut lines: Vec<Line> = paragraphs.map(|text| Line::from(&**text)).collect();
    // For each field, the range of `lines` that shows it.
    let mut fields = Vec::new();
    for (index, field) in dialog.fields.iter().enumerate() {
        let start = lines.len();
        lines.extend(field_lines(field, index == dialog.focus, columns, palette));
        fields.push(start..lines.len());
    }
    lines.extend(dialog.error.iter().map(|error| Line::from(&**error).fg(colour(palette.problem))));
    // Wrapping at words leaves part of each row empty, so allow an eighth more.
    let height = |line: &Line| {
        if line.width() <= columns { 1 } else { line.width().div_ceil(columns * 7 / 8 + 1) }
    };
    let text_height = lines.iter().map(height).sum::<usize>().min(MAX_LINES) as u16;
    let list_height = dialog.list.as_ref().map_or(0, |_| MAX_ROWS);

    let area = frame
        .area()
        .centered(Constraint::Length(width), Constraint::Length(text_height + list_height + 2));
    let [top, rest] = Layout::vertical([Constraint::Length(text_height), Constraint::Fill(1)])
        .areas(block.inner(area));
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    // Each line has the rows that were set aside for it, so that a click can be traced to its field.
    let mut y = top.y;
    for (place, line) in lines.into_iter().enumerate() {
        let rows = Rect { y, height: height(&line) as u16, ..top }.intersection(top);
        y = rows.bottom().min(top.bottom());
        if let Some(field) = fields.iter().position(|field| field.contains(&place)) {
            places.buttons.push((rows, Input::Dialog(Click::Field(field))));
        }
        frame.render_widget(Paragraph::new(line).wrap(Wrap { trim: false }), rows);
    }
    if let Some(list) = &dialog.list {
        draw_list(frame, list, rest, blocks, palette, places);
    }
}

fn field_lines<'a>(
    field: &'a Field,
    has_focus: bool,
    columns: usize,
    palette: &Palette,
) -> Vec<Line<'a>> {
    let value = Style::new().fg(colour(palette.alive));
    let focus = if has_focus { Style::new().fg(colour(palette.accent)) } else { Style::new() };
    let label = Span::styled(format!("{:LABEL$}", field.label), focus);
    match &field.value {
        Value::Switch(is_on) => {
            vec![Line::from(vec![Span::styled(if *is_on { "[x] " } else { "[ ] " }, value), label])]
        }
        Value::Choice { options, chosen } => {
            let place = format!("  {} of {}", chosen + 1, options.len());
            vec![Line::from(vec![
                label,
                Span::styled(format!("< {} >", options[*chosen]), value),
                place.into(),
            ])]
        }
        Value::Text(editor) => {
            let (before, after) =
                editor.around_caret(if editor.is_multiline() { 3 } else { 1 }, 3 * columns);
            let text = format!("{before}{}{after}", if has_focus { "│" } else { "" });
            let style = if has_focus && editor.is_selected() { value.reversed() } else { value };
            let labels =
                std::iter::once(label).chain(std::iter::repeat(Span::raw(" ".repeat(LABEL))));
            labels
                .zip(text.split('\n'))
                .map(|(label, line)| Line::from(vec![label, Span::styled(line.to_owned(), style)]))
                .collect()
        }
    }
}

fn draw_list(
    frame: &mut Frame,
    list: &List,
    area: Rect,
    blocks: Blocks,
    palette: &Palette,
    places: &mut Places,
) {
    let preview = list.chosen_row().and_then(|row| row.preview.as_ref());
    let is_gallery = matches!(list.kind, ListKind::Gallery(_));
    let note = Constraint::Length(if is_gallery { 2 } else { 1 });
    let [body, foot] = Layout::vertical([Constraint::Fill(1), note]).areas(area);
    let columns = [
        Constraint::Fill(1),
        Constraint::Length(if preview.is_some() || is_gallery { PREVIEW } else { 0 }),
    ];
    let [rows, picture] = Layout::horizontal(columns).spacing(1).areas(body);

    let height = usize::from(rows.height);
    let first = list
        .chosen
        .unwrap_or(0)
        .saturating_sub(height / 2)
        .min(list.rows.len().saturating_sub(height));
    for ((index, row), area) in list.rows.iter().enumerate().skip(first).zip(rows.rows()) {
        // A terminal does not report double clicks, so a click on the chosen row accepts it.
        let click = if list.chosen == Some(index) { Click::Accept } else { Click::Row(index) };
        places.buttons.push((area, Input::Dialog(click)));
        let style = Style::new().fg(colour(palette.alive));
        frame.render_widget(
            Line::styled(
                &*row.label,
                if list.chosen == Some(index) { style.reversed() } else { style },
            ),
            area,
        );
        frame.render_widget(
            Line::from(format!(" {}", shortened(&row.detail, 20))).right_aligned(),
            area,
        );
    }
    let more = list.rows.len().saturating_sub(first + height);
    frame.render_widget(Paragraph::new(list.note()).wrap(Wrap { trim: true }), foot);
    if more > 0 && preview.is_none() && !is_gallery {
        frame.render_widget(Line::from(format!(" {more} more below")).right_aligned(), foot);
    }
    if let Some(cells) = preview {
        Dots::paint(frame, picture, blocks, palette.dead, |dots| dots.thumbnail(cells, palette));
    }
}
