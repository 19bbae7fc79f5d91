//! All that the page shows besides the pixels, as JSON.

use std::ops::Range;

use serde_json::{Map, Value as Json, json};

use super::event::Size;
use super::keys::{bound_chords, spelt};
use crate::draw::canvas::rect;
use crate::explorer::command::{Clipboard, Command};
use crate::explorer::shared::palette::{Palette, Rgb};
use crate::explorer::tab::document::Time;
use crate::explorer::tab::editing::Edit;
use crate::explorer::ui::OpenMenu;
use crate::explorer::ui::dialog::{Dialog, Field, List, ListKind, Row, Value};
use crate::explorer::ui::keymap::MENUS;
use crate::explorer::{Control, Explorer, TabLabel, control};

/// The width of a character of the header, in the page's pixels.
const CHARACTER: f64 = 8.0;
/// The characters of the narrowest screen whose header is one line.
const NARROW: usize = 75;
/// The side of a preview, in pixels.
const PREVIEW: i64 = 160;
/// The lines of a long text that are sent at a time.
const MAX_LINES: usize = 500;

#[derive(Default)]
pub struct State {
    /// What the page has been sent.
    sent: Map<String, Json>,
}

impl State {
    /// The parts that differ from those of the last call.
    pub fn changes(&mut self, explorer: &Explorer, size: Size, events: u64) -> Json {
        let status = explorer.status();
        let palette = explorer.settings().palette();
        let columns = (size.width as f64 / size.density / CHARACTER) as usize;
        // A small screen that is narrow has two lines for its header.
        let header = match columns {
            _ if !size.is_small => status.header(columns),
            ..NARROW => status.small_header(columns * 3 / 2),
            _ => status.small_header(columns - 8),
        };
        let header = header.into_iter().map(|item| json!([item.label, item.value, item.topic]));
        let hint = status.hint();
        let dialog = explorer.dialog();
        let list = dialog.and_then(|dialog| dialog.list.as_ref());
        let mut parts = vec![
            ("colours", colours(&palette)),
            ("title", status.title().into()),
            ("header", header.collect()),
            ("hint", json!({ "text": hint.text, "colour": css(palette.tone(hint.tone)) })),
            ("hasBar", (explorer.settings().menu_bar || explorer.menu().is_some()).into()),
            ("buttons", buttons(explorer, size).into_iter().map(button).collect()),
            ("canStop", (size.is_small && explorer.can_stop()).into()),
            ("menu", explorer.menu().map(|open| menu(open, explorer)).into()),
            ("dialog", dialog.map(outline).into()),
            ("pictures", list.map(|list| pictures(list, &palette)).into()),
            ("rows", list.map(rows).into()),
            ("tabs", explorer.tab_strip().into_iter().map(tab).collect()),
            ("ownChords", explorer.keyboard().own_chords().map(spelt).collect()),
            ("events", events.into()),
        ];
        if self.sent.is_empty() {
            parts.push(("menus", MENUS.iter().map(|menu| menu.title).collect()));
            let chords =
                bound_chords().map(|(chord, command)| (chord, clipboard_use(command).into()));
            parts.push(("chords", Map::from_iter(chords).into()));
        }
        parts.retain(|(name, part)| self.sent.get(*name) != Some(part));
        let changes: Map<_, _> =
            parts.into_iter().map(|(name, part)| (name.to_owned(), part)).collect();
        self.sent.extend(changes.clone());
        changes.into()
    }
}

pub fn buttons(explorer: &Explorer, size: Size) -> Vec<Control> {
    if size.is_small {
        return explorer.controls();
    }
    explorer.buttons().map(|(label, command)| control(label, command)).into()
}

fn button(Control { label, command, is_on }: Control) -> Json {
    let rewinds = matches!(command, Command::Time(Time::Back(_)));
    json!({ "label": label, "isOn": is_on, "rewinds": rewinds, "clipboard": clipboard_use(&command) })
}

/// What `command` will do with the clipboard. Safari allows that only if it is begun during the gesture.
fn clipboard_use(command: &Command) -> Option<&'static str> {
    use Clipboard::{Copy, CopyApgcode, CopyLink, Fetch, Open};
    match command {
        Command::Clipboard(Copy | CopyApgcode | CopyLink) | Command::Edit(Edit::Cut) => {
            Some("copy")
        }
        Command::Clipboard(Fetch) => Some("paste"),
        Command::Clipboard(Open) => Some("open"),
        _ => None,
    }
}

fn tab(TabLabel { name, is_in_front, is_unsaved }: TabLabel) -> Json {
    json!({ "name": name, "isInFront": is_in_front, "isUnsaved": is_unsaved })
}

fn css(Rgb(colour): Rgb) -> String {
    format!("#{colour:06x}")
}

fn colours(palette: &Palette) -> Json {
    json!({
        "bezel": css(palette.bezel),
        "dead": css(palette.dead),
        "alive": css(palette.alive),
        "quiet": css(palette.quiet),
        "accent": css(palette.accent),
        "problem": css(palette.problem),
        "text": css(palette.text()),
    })
}

fn menu(open: OpenMenu, explorer: &Explorer) -> Json {
    let rows = open.rows().into_iter().map(|(binding, begins_group)| {
        json!({
            "label": binding.label,
            "keys": explorer.keyboard().keys_of(binding),
            "isOn": explorer.is_on(&binding.command),
            "beginsGroup": begins_group,
            "clipboard": clipboard_use(&binding.command),
        })
    });
    json!({ "menu": open.menu, "chosen": open.row, "rows": Vec::from_iter(rows) })
}

/// All of a dialog but its rows, which change less often, and its pictures, which may change more often.
fn outline(dialog: &Dialog) -> Json {
    let list = dialog.list.as_ref();
    let page = list.and_then(|list| {
        let Range { start, end } = list.pictured();
        Some(json!({ "columns": list.grid()?.columns, "start": start, "end": end, "count": list.rows.len() }))
    });
    let lines = dialog.paragraphs.iter().skip(dialog.scroll.unwrap_or(0)).take(MAX_LINES);
    json!({
        "title": dialog.title,
        "paragraphs": Vec::from_iter(lines),
        "isLongText": dialog.scroll.is_some(),
        "fields": Vec::from_iter(dialog.fields.iter().map(field)),
        "focus": dialog.focus,
        "chosen": list.and_then(|list| list.chosen),
        "note": list.map(List::note),
        "page": page,
        "hasPictures": list.is_some_and(List::has_pictures),
        "takesSideArrows": dialog.takes_side_arrows(),
        "secondVerb": dialog.second_verb,
        "canRemove": dialog.removal().is_some(),
        "error": dialog.error,
        "verb": dialog.verb,
        "isQuestion": dialog.is_question(),
        "isOfFiles": list.is_some_and(|list| list.kind == ListKind::Files),
        "readsAFile": dialog.reads_a_file(),
    })
}

/// Each picture on screen, as the left, the top, the side and the colour of one square after another.
fn pictures(list: &List, palette: &Palette) -> Json {
    let picture = |row: &Row| {
        let squares =
            row.preview.iter().flat_map(|it| it.within(rect(0, 0, PREVIEW, PREVIEW), palette));
        squares
            .flat_map(|(square, colour)| {
                [square.left, square.top, square.width() as i64, colour.0.into()]
            })
            .collect::<Json>()
    };
    list.rows[list.pictured()].iter().map(picture).collect()
}

fn field(Field { label, value }: &Field) -> Json {
    match value {
        Value::Text(editor) => json!({
            "label": label,
            "type": if editor.is_multiline() { "lines" } else { "text" },
            "text": editor.text(),
            "isSelected": editor.is_selected(),
        }),
        Value::Switch(is_on) => json!({ "label": label, "type": "switch", "isOn": is_on }),
        Value::Choice { options, chosen } => {
            json!({ "label": label, "type": "choice", "options": options, "chosen": chosen })
        }
    }
}

/// Of a gallery, only the page on screen is sent.
fn rows(list: &List) -> Json {
    if list.grid().is_some() {
        let page = list.rows[list.pictured()].iter();
        return page.map(|row| json!([row.label, row.detail, row.note])).collect();
    }
    list.rows.iter().map(|row| json!([row.label, row.detail])).collect()
}
