//! A document knows its file, and its labels, bookmarks and view belong to it.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::explorer::command::{FilePurpose, Question};
use crate::explorer::tab::navigation::Look;
use crate::explorer::ui::dialog::Value;
use crate::files::Files;

const LABELLED: &str = "#N Pair\n#O Nobody\n#C Two blocks.\n#C [[ LABEL 0 0 8 \"left\" ]]\n\
    x = 12, y = 2\n2o8b2o$2o8b2o!\n";

fn opened(name: &str, text: &str) -> Sitting {
    let mut sitting = Sitting::empty();
    sitting.files.put(name, text);
    sitting.answer("Ctrl+O", name);
    sitting
}

impl Sitting {
    fn title(&self) -> String {
        self.explorer.status().title()
    }

    fn suggested_name(&mut self, purpose: FilePurpose) -> String {
        self.order(Question::File(purpose));
        let Value::Text(editor) = &self.explorer.dialog().unwrap().fields[0].value else {
            panic!()
        };
        let name = editor.text().to_owned();
        self.press("Esc");
        name
    }
}

#[test]
fn save_writes_the_opened_file_and_the_title_shows_unsaved_changes() {
    let mut sitting = opened("mine.rle", "2o$2o!");
    assert!(sitting.press("N B").title().ends_with(" - mine.rle"));
    assert!(sitting.press("Shift+Left Q").title().ends_with(" - mine.rle (unsaved)"));
    assert!(sitting.press("Ctrl+S").title().ends_with(" - mine.rle"));
    assert_eq!(sitting.saved("mine.rle").population(), 5);
    assert_eq!(sitting.suggested_name(FilePurpose::Gif), "mine.gif");
    sitting.close_and_restart().press("Ctrl+R").assert_says("no unsaved work");
}

#[test]
fn save_asks_only_before_a_later_generation_replaces_the_start() {
    let mut sitting = opened("mine.rle", "bo$2bo$3o!");
    let start = sitting.colony();
    sitting.press("N N Shift+Left Q W A S Ctrl+S");
    assert_eq!(sitting.dialog_title(), Some("Save the start, or the present?"));
    assert_eq!(sitting.press("Enter").saved("mine.rle").generation, 2);
    assert_eq!(sitting.press("N Ctrl+S").saved("mine.rle").generation, 3);
    assert_eq!(sitting.close_and_restart().press("Ctrl+R").answer("Ctrl+G", 0).colony(), start);
}

#[test]
fn the_start_and_the_last_edit_can_be_saved_from_a_later_generation() {
    let mut sitting = opened("mine.rle", "3o!");
    sitting.press("N Shift+Left Q W A S N N");
    assert_eq!(sitting.press("Ctrl+S Right Enter").saved("mine.rle").generation, 0);
    assert!(sitting.title().ends_with("(unsaved)"));
    let last_edit = sitting.press("Ctrl+S Left Enter").saved("mine.rle");
    assert_eq!((last_edit.generation, last_edit.population()), (1, 7));
    assert!(!sitting.title().ends_with("(unsaved)"));
}

#[test]
fn a_file_that_something_else_has_changed_is_not_replaced_unasked() {
    let mut sitting = opened("mine.rle", "2o$2o!");
    sitting.files.put("mine.rle", "3o!");
    assert_eq!(sitting.press("Q Ctrl+S").dialog_title(), Some("Replace the file?"));
    assert_eq!(sitting.press("Esc").saved("mine.rle").population(), 3);
    assert_eq!(sitting.press("Ctrl+S Enter").saved("mine.rle").colony, sitting.colony());
}

#[test]
fn a_file_that_was_not_read_whole_only_lends_its_name() {
    let mut sitting = opened("cut.rle", "x = 2, y = 9\n2o$2o");
    assert_eq!(sitting.press("Ctrl+S").dialog_title(), Some("Save"));
    assert_eq!(sitting.press("Enter").dialog_title(), Some("Replace the file?"));
}

#[test]
fn a_name_with_a_dot_gets_its_extension() {
    let mut sitting = Sitting::on("3o!");
    assert_eq!(sitting.answer("F12", "gun v1.2").saved("gun v1.2.rle").population(), 3);
    assert_eq!(sitting.suggested_name(FilePurpose::Png), "gun v1.2.png");
}

#[test]
fn restored_work_has_its_file_its_view_its_selection_and_its_bookmarks() {
    let mut sitting = opened("mine.rle", "2o$2o!");
    let bookmarked = sitting.press("Shift+Left Q Ctrl+D").cursor();
    sitting.press("Ctrl+A H O Up").wait(A_WHILE);
    let header = sitting.header();
    let mut sitting = sitting.restart();
    sitting.order(Question::Recovery);
    assert_eq!(sitting.explorer.dialog().unwrap().list.as_ref().unwrap().rows[0].label, "mine.rle");
    assert_eq!(sitting.press("Enter").header(), header);
    assert_eq!(sitting.press("' Enter").cursor(), bookmarked);
    assert_eq!(sitting.press("Ctrl+S").saved("mine.rle").population(), 5);
}

#[test]
fn a_bookmark_belongs_to_its_document_and_is_removed_from_its_list() {
    let mut sitting = Sitting::on("3o!");
    sitting.order(Look::Cell(Cell::new(70, 80))).press("Ctrl+D").answer("Ctrl+S", "a.rle");
    sitting.press("J '").assert_says("no bookmarks");
    assert_eq!(sitting.answer("Ctrl+O", "a.rle").press("' Enter").cursor(), (70, 80));
    sitting.press("O Left ' Ctrl+D").assert_says("Removed").press("'").assert_says("no bookmarks");
}

#[test]
fn copying_everything_and_pasting_on_an_empty_plane_keeps_the_words() {
    let mut sitting = Sitting::on(LABELLED);
    let pasted = sitting.press("Ctrl+A Ctrl+C J Shift+Up Ctrl+V Enter").pattern();
    assert_eq!(
        (&*pasted.name, &*pasted.author, &*pasted.comments[0]),
        ("Pair", "Nobody", "Two blocks.")
    );
    assert_eq!(pasted.anchors()[0].cell, pasted.colony.bounds().unwrap().top_left());
}

#[test]
fn only_what_can_be_made_again_is_pruned_and_the_rest_is_deleted_on_request() {
    let mut sitting = Sitting::empty();
    for _ in 0..205 {
        sitting.press("Q J Shift+W N J");
    }
    let mut sitting = sitting.close_and_restart();
    let files = sitting.files.clone();
    let count = |population: u128| {
        let paths = files.list(Path::new("recovery"), usize::MAX).into_iter();
        let texts =
            paths.filter(|path| path.extension().unwrap() == "mc").map(|path| files.text(path));
        texts
            .filter(|text| {
                text.as_ref().unwrap().parse::<Pattern>().unwrap().population() == population
            })
            .count()
    };
    sitting.press("Q W").wait(A_WHILE);
    assert_eq!((count(1), count(5)), (205, 200));
    sitting.order(Question::Recovery).press("Down Ctrl+D Enter");
    assert_eq!((count(1), count(5)), (204, 200));
}

proptest! {
    #![proptest_config(repeatable(64))]

    #[test]
    fn a_label_stays_on_its_cell(script in prop::collection::vec(select(&[
        "N",
        "R",
        "Ctrl+A F Esc",
        "Ctrl+A Ctrl+Down Ctrl+Left Esc",
        "Ctrl+A Ctrl+X Down Ctrl+V R Enter Esc",
        "Ctrl+C Shift+Down Ctrl+V _ Enter Ctrl+Right",
        "Ctrl+A U S Esc Right Shift+U R",
        "Ctrl+Z",
        "Ctrl+Y",
    ][..]), 0..8)) {
        let mut sitting = Sitting::on(LABELLED);
        for keys in script {
            sitting.press(keys);
        }
        let saved = sitting.press("Esc").answer("F12", "a.cells").saved("a.cells");
        let anchors = saved.anchors();
        prop_assert!(anchors.iter().all(|anchor| saved.colony.contains(anchor.cell)));
        prop_assert!(saved.colony.is_empty() || !anchors.is_empty());
    }
}
