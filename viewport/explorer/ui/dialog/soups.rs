//! The table of a search of soups, which changes while it is open.

use std::cmp::Reverse;
use std::sync::Arc;

use coordlife::Pattern;
use coordlife::search::{Haul, HaulEntry};
use coordlife::soup::SoupSymmetry;

use super::lists::{row, search, searchable};
use super::{Dialog, Field, ListKind, Row};
use crate::explorer::shared::soups::Soups;
use crate::explorer::shared::thumbnail::Thumbnail;
use crate::explorer::shared::touch::is_touch;
use crate::report::label_in;
use crate::text::{counted, grouped};

/// A long search finds thousands of kinds, and the rows are made anew several times a second.
const MAX_ROWS: usize = 200;

impl Dialog {
    pub(in crate::explorer) fn soups(haul: Arc<Haul>) -> Dialog {
        let dialog = Dialog::listing("Search of soups", "", search("Search"), |_| Vec::new());
        let mut dialog = Dialog { verb: "Show its birth", ..dialog.of_kind(ListKind::Soups) };
        dialog.show_haul(haul, true);
        dialog
    }

    pub(super) fn symmetries(current: Option<SoupSymmetry>) -> Dialog {
        let rows = SoupSymmetry::ALL.iter().map(|&symmetry| Row {
            preview: Some(Thumbnail::of(&symmetry.soup("sample").into())),
            ..row(symmetry, "", Soups::Search(Some(symmetry)))
        });
        let text = "Each symmetry has its own haul, which goes on where it stopped.";
        let dialog = searchable("Search with a symmetry", text, rows.collect());
        let chosen = SoupSymmetry::ALL.iter().position(|&symmetry| Some(symmetry) == current);
        Dialog { verb: "Search", ..dialog.choosing(chosen) }
    }

    /// If this is that table, brings it up to date. An object that the user has chosen stays chosen.
    pub(in crate::explorer) fn show_haul(&mut self, haul: Arc<Haul>, is_searching: bool) {
        let Some(list) = self.list.as_mut().filter(|list| list.kind == ListKind::Soups) else {
            return;
        };
        self.paragraphs = vec![
            format!(
                "{} of {} in {}, from the root {}. The rarest objects come first.",
                counted(haul.soups(), "soup"),
                haul.rule(),
                haul.symmetry(),
                haul.root()
            ),
            match (is_searching, is_touch()) {
                (true, false) => "The search continues while you explore. F6 shows this list, and Shift+F6 stops the search.",
                (true, true) => "The search continues while you explore. The Find menu stops it.",
                (false, false) => "The search has stopped. F6 resumes it.",
                (false, true) => "The search has stopped. Search soups resumes it.",
            }
            .into(),
        ];
        let kept = list.chosen_row().filter(|_| list.has_user_chosen).map(|row| row.detail.clone());
        let source =
            Box::new(move |fields: &[Field]| rows(&haul, fields[0].text(), kept.as_deref()));
        list.replace(source, &self.fields, |old, new| old.detail == new.detail);
    }
}

/// The rarest objects that match `query`, and the `chosen` one however common it has become.
fn rows(haul: &Arc<Haul>, query: &str, chosen: Option<&str>) -> Vec<Row> {
    let query = query.to_lowercase();
    let is_wanted = |&(code, _): &(&str, &HaulEntry)| {
        let holds = |word| format!("{code} {}", label_in(haul, code)).to_lowercase().contains(word);
        query.split_whitespace().all(holds)
    };
    let row = |(code, find): (&str, &HaulEntry)| {
        let name = format!("{} × {}", grouped(find.count), label_in(haul, code));
        Row {
            note: find
                .samples
                .first()
                .map(|index| format!("First in soup {index}"))
                .unwrap_or_default(),
            preview: object(haul, code).map(|object| Thumbnail::of(&object)),
            ..row(name, code, Soups::Open(haul.clone(), code.to_owned()))
        }
    };
    let mut objects = haul.commonest_first();
    objects.retain(is_wanted);
    objects.sort_by_cached_key(|(code, find)| (find.count, Reverse(size(haul, code))));
    let shown = objects
        .into_iter()
        .enumerate()
        .filter(|&(place, (code, _))| place < MAX_ROWS || Some(code) == chosen);
    shown.map(|(_, object)| row(object)).collect()
}

fn object(haul: &Haul, code: &str) -> Option<Pattern> {
    // Only a code with several states needs its rule.
    let rule = if haul.rule().states() > 2 { haul.rule_code() } else { String::new() };
    Some(coordlife::source::from_text(&format!("{code}/{rule}"), &Default::default()).ok()?.pattern)
}

/// An object's cells. One that has no apgcode is too large for one, or grows.
fn size(haul: &Haul, code: &str) -> u128 {
    // Most objects are still lifes, whose codes begin with their sizes.
    let stated = code.strip_prefix("xs").and_then(|rest| rest.split('_').next()?.parse().ok());
    stated.unwrap_or_else(|| object(haul, code).map_or(u128::MAX, |object| object.population()))
}
