//! The library of patterns, as a gallery.

use coordlife::catalogue::{self, Entry, Kind};

use super::film::Subject;
use super::lists::{row, search};
use super::{Dialog, Field, Grid, ListKind, Row, Value};
use crate::explorer::command::Clipboard;
use crate::explorer::filing::File;
use crate::explorer::shared::touch::{is_touch, key_or};
use crate::report::credit;

/// The shelves that come before those of the kinds.
const SHELVES: [&str; 2] = ["The best", "All"];
const TEXT: &str =
    "Type any words, such as p19, c/4 diagonal or eppstein. Tab goes to the next kind.";

pub fn library(grid: Grid) -> Dialog {
    let options = SHELVES.into_iter().chain(Kind::ALL.map(Kind::heading)).collect();
    let shelves = Field { label: "Kind", value: Value::Choice { options, chosen: 0 } };
    let rows = |fields: &[Field]| {
        entries(fields[0].text().trim(), fields[1].chosen()).into_iter().map(entry_row).collect()
    };
    let dialog =
        Dialog::listing_by("Library", key_or(TEXT, ""), vec![search("Search"), shelves], rows);
    Dialog { verb: "Place", second_verb: Some("Open"), ..dialog.of_kind(ListKind::Gallery(grid)) }
}

fn entries(words: &str, shelf: usize) -> Vec<&'static Entry> {
    let kind = shelf.checked_sub(SHELVES.len()).map(|index| Kind::ALL[index]);
    match kind {
        _ if !words.is_empty() => {
            let mut found = catalogue::search(words);
            found.retain(|entry| kind.is_none_or(|kind| entry.is(kind)));
            found
        }
        Some(kind) => catalogue::of_kind(kind),
        None if shelf == 0 => catalogue::featured(),
        None => Vec::from_iter(catalogue::all()),
    }
}

fn entry_row(entry: &'static Entry) -> Row {
    let period = entry.period().filter(|&period| period > 1).map(|period| format!("p{period}"));
    let speed = entry.speed().and_then(|speed| speed.split(' ').next()).map(str::to_owned);
    let detail = speed
        .or(period)
        .map_or(entry.kind().to_string(), |pace| format!("{pace} {}", entry.kind()));
    let found = credit(entry).unwrap_or_default();
    let rule = if entry.is_life() { String::new() } else { format!("Rule {}", entry.rule()) };
    let key = entry.letter().filter(|_| !is_touch());
    let key = key.map(|letter| format!("Shift+{letter} stamps it")).unwrap_or_default();
    let facts = [found, entry.description(), rule, key].into_iter().filter(|fact| !fact.is_empty());
    Row {
        note: Vec::from_iter(facts).join(". "),
        film: Some(Subject::Entry(entry)),
        second: Some(File::OpenEntry(entry).into()),
        ..row(entry.name(), detail, Clipboard::Entry(entry))
    }
}
