//! The dialogs that are searchable lists.

use anyhow::{Result, ensure};
use coordlife::{Viewpoint, printable};

use super::{Dialog, Editor, Effect, Field, List, ListKind, Row, Value};
use crate::explorer::command::{Command, Question};
use crate::explorer::filing::File;
use crate::explorer::shared::host::{Host, IN_BROWSER, is_embedded};
use crate::explorer::shared::jobs::Subject;
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::document::{RecoveryFile, Speed, Time};
use crate::explorer::tab::editing::Edit;
use crate::explorer::tab::navigation::{Look, Place};
use crate::explorer::tab::study::Species;
use crate::explorer::ui::Keyboard;
use crate::explorer::ui::keymap::{HELP_COLUMNS, menu};
use crate::text::{age, grouped, shortened};

impl Dialog {
    pub(super) fn listing(
        title: &str,
        text: &str,
        field: Field,
        source: impl Fn(&str) -> Vec<Row> + 'static,
    ) -> Dialog {
        Self::listing_by(title, text, vec![field], move |fields| source(fields[0].text()))
    }

    pub(super) fn listing_by(
        title: &str,
        text: &str,
        fields: Vec<Field>,
        source: impl Fn(&[Field]) -> Vec<Row> + 'static,
    ) -> Dialog {
        let list = Some(List::new(Box::new(source)));
        let mut dialog = Dialog { fields, list, ..Dialog::message(title, text) };
        dialog.refresh();
        dialog
    }

    pub(super) fn of_kind(mut self, kind: ListKind) -> Self {
        if let Some(list) = &mut self.list {
            list.kind = kind;
        }
        self.refresh();
        self
    }

    pub(super) fn choosing(mut self, row: Option<usize>) -> Self {
        if let Some(list) = &mut self.list {
            list.chosen = row.or(list.chosen);
        }
        self
    }

    pub(in crate::explorer) fn census(
        subject: Subject,
        verdict: &str,
        species: Vec<Species>,
    ) -> Dialog {
        let rows = species.into_iter().map(|Species { tour, apgcode, description, sample }| {
            let name = format!("{} × {}", grouped(tour.objects.len() as u64), tour.name);
            let row = row(name, apgcode, Command::Visit(subject, tour));
            Row { note: description, preview: Some(sample), ..row }
        });
        Dialog { verb: "Go there", ..searchable("Census", verdict, rows.collect()) }
    }
}

pub(super) fn row(
    label: impl std::fmt::Display,
    detail: impl std::fmt::Display,
    command: impl Into<Command>,
) -> Row {
    Row::new(label, detail, Effect::Do(command.into()))
}

pub(super) fn search(label: &'static str) -> Field {
    Field { label, value: Value::Text(Editor::default()) }
}

/// The rows that hold every word of `query`, with those whose labels have it first.
pub(super) fn matching(rows: &[Row], query: &str) -> Vec<Row> {
    let query = query.trim().to_lowercase();
    let holds = |row: &&Row| {
        let words = [&row.label, &row.detail, &row.note, row.synonyms].join(" ").to_lowercase();
        query.split_whitespace().all(|word| words.contains(word))
    };
    let mut found: Vec<Row> = rows.iter().filter(holds).cloned().collect();
    found.sort_by_cached_key(|row| {
        let label = row.label.to_lowercase();
        (!label.starts_with(&query), !label.contains(&query))
    });
    found
}

pub(super) fn searchable(title: &str, text: &str, rows: Vec<Row>) -> Dialog {
    Dialog::listing(title, text, search("Search"), move |query| matching(&rows, query))
}

pub fn commands(keyboard: &Keyboard) -> Dialog {
    let menus = HELP_COLUMNS.into_iter().flatten().filter_map(|title| menu(title));
    let bindings = menus.flat_map(|menu| menu.bindings().map(|binding| (menu.title, binding)));
    let rows = bindings.map(|(menu, binding)| {
        let keys = keyboard.keys_of(binding);
        Row {
            note: format!("In the {menu} menu"),
            synonyms: binding.synonyms,
            ..row(&binding.label, keys, binding.command.clone())
        }
    });
    Dialog {
        verb: "Do it",
        ..searchable(key_or("Every key and command", "Every command"), "", rows.collect())
            .of_kind(ListKind::Commands)
    }
}

pub fn speeds(current: Speed) -> Dialog {
    let rows = Speed::ladder().map(|speed| row(speed, "", Time::Speed(speed))).collect();
    searchable(
        "Speed",
        key_or(
            "Speeds are in generations. Outside this list, + and - change the speed.",
            "Speeds are in generations.",
        ),
        rows,
    )
    .choosing(Some(current.rung()))
}

/// The user's bookmarks, and then a script's `points` of interest.
pub fn bookmarks(places: &[Place], points: &[Viewpoint]) -> Result<Dialog> {
    ensure!(
        !places.is_empty() || !points.is_empty(),
        "there are no bookmarks yet: {} makes one",
        key_or("Ctrl+D", "Bookmark this place")
    );
    let rows = places.iter().zip(1..).map(|(&place, number)| Row {
        removal: Some(Edit::Bookmark(Some(place.cursor)).into()),
        ..row(number, place.cursor, Look::Place(place))
    });
    let rows = rows.chain(points.iter().zip(1..).map(|(point, number)| {
        let text = shortened(&printable(&point.text), 200);
        row(format!("Point of interest {number}"), text, Look::Viewpoint(point.clone()))
    }));
    Ok(Dialog {
        verb: "Go there",
        ..searchable("Bookmarks", key_or("Ctrl+D removes the chosen bookmark.", ""), rows.collect())
    })
}

pub fn recovery_files(files: &[RecoveryFile], host: &dyn Host) -> Result<Dialog> {
    ensure!(!files.is_empty(), "there is no unsaved work to restore");
    let rows = files.iter().map(|file| {
        let name = file.name(host.files()).unwrap_or("Untitled".into());
        let row = row(name, age(file.date, host.date()), File::Restore(file.clone()));
        Row {
            note: format!("{} bytes", grouped(file.bytes)),
            unread: Some(file.path.clone()),
            removal: Some(Question::Delete(file.clone()).into()),
            ..row
        }
    });
    let text = if is_embedded() {
        "What you drew stays here only until you leave this page."
    } else if IN_BROWSER {
        key_or(
            "What you drew stays here until you delete it with Ctrl+D.",
            "What you drew stays here until you remove it.",
        )
    } else {
        "What you drew stays here until you save it, or delete it with Ctrl+D."
    };
    Ok(Dialog { verb: "Restore", ..searchable("Unsaved work", text, rows.collect()) })
}
