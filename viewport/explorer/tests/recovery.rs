//! Unsaved work, and its past, after the program has gone.

use proptest::prelude::*;

use super::storing::with_fixtures;
use super::*;
use crate::files::Files;

fn recovery_files(sitting: &Sitting, extension: &str) -> Vec<std::path::PathBuf> {
    let mut paths = sitting.files.list(Path::new("recovery"), usize::MAX);
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths
}

#[test]
fn unsaved_work_is_offered_once_its_program_has_gone() {
    let mut first = Sitting::empty();
    let work = first.press("Shift+A N N").wait(A_WHILE).pattern();
    Sitting::sharing(&first.files).press("Ctrl+R").assert_says("no unsaved work");

    let mut second = first.restart();
    assert_eq!(second.assert_says("Ctrl+R").press("Ctrl+R").pattern(), work);
    second.press("<").answer("Ctrl+S", "a.rle");
    second.close_and_restart().press("Ctrl+R").assert_says("no unsaved work");
}

#[test]
fn a_drawing_survives_its_run() {
    let mut sitting = Sitting::empty();
    let drawing = sitting.press("Shift+R").pattern();
    let before_the_edit = sitting.answer("Ctrl+G", 99).pattern();
    let present = sitting.press("N Y").answer("Ctrl+G", 2000).wait(A_WHILE).pattern();

    let mut sitting = sitting.restart();
    assert_eq!(sitting.press("Ctrl+R").pattern(), present);
    assert_eq!(sitting.answer("Ctrl+G", 100).press("B").pattern(), before_the_edit);
    assert_eq!(sitting.press("<").pattern(), drawing);
}

#[test]
fn a_drawing_that_has_died_out_survives_too() {
    let mut sitting = Sitting::empty();
    let drawing = sitting.press("Q W").colony();
    assert!(sitting.press("N").colony().is_empty());
    assert_eq!(sitting.close_and_restart().press("Ctrl+R <").colony(), drawing);
}

#[test]
fn the_opening_acorn_is_nobody_s_work() {
    let mut watcher = Sitting::new(launch(None));
    watcher.wait(A_WHILE);
    watcher.close_and_restart().press("Ctrl+R").assert_says("no unsaved work");
}

#[test]
fn work_that_has_just_been_cleared_away_can_be_restored() {
    let mut sitting = Sitting::empty();
    let work = sitting.hold("Backing up").press(TYPE_A_GLIDER).colony();
    assert_eq!(sitting.press("J Ctrl+R").release().colony(), work);
}

#[test]
fn a_long_run_with_edits_leaves_one_pair_of_files() {
    let mut sitting = Sitting::empty();
    for _ in 0..5 {
        sitting.press("Y G").wait(A_WHILE);
    }
    assert_eq!(recovery_files(&sitting, "mc").len(), 1);
    assert_eq!(recovery_files(&sitting, "history").len(), 1);
}

#[test]
fn wherever_the_disk_fills_up_the_present_and_its_past_agree() {
    for writes in 0..6 {
        let mut sitting = Sitting::empty();
        let drawing = sitting.press("Shift+R").colony();
        sitting.press("N N").wait(A_WHILE);
        sitting.files.set_room(Some(writes));
        sitting.press("Y N N").wait(A_WHILE).press("N").wait(A_WHILE);
        sitting.files.set_room(None);

        let mut sitting = sitting.restart();
        let present = sitting.press("Ctrl+R").assert_says("Restored").pattern();
        if present.generation > 2 {
            assert_eq!(sitting.press("B N").pattern(), present);
        }
        assert_eq!(sitting.press("<").colony(), drawing, "after {writes} writes");
    }
}

#[test]
fn a_new_name_is_kept_after_going_back_to_what_was_saved() {
    let mut sitting = Sitting::on("3o!");
    sitting.press("N").answer("Ctrl+E", "Mine").press("<");
    assert_eq!(sitting.close_and_restart().press("Ctrl+R").pattern().name, "Mine");
}

#[test]
fn a_backup_that_fails_is_tried_again() {
    let mut sitting = Sitting::empty();
    sitting.files.set_room(Some(0));
    let work = sitting.press("Q").assert_says("not safe").colony();
    sitting.files.set_room(None);
    sitting.wait(A_WHILE);
    assert_eq!(sitting.restart().press("Ctrl+R").colony(), work);
}

proptest! {
    #![proptest_config(repeatable(64))]

    #[test]
    fn a_history_that_is_cut_short_costs_only_the_past(length: prop::sample::Index) {
        let mut sitting = Sitting::empty();
        let present = sitting.press("Shift+R N N Y N").wait(A_WHILE).pattern();
        let path = recovery_files(&sitting, "history").remove(0);
        let mut text = sitting.files.text(&path).unwrap();
        text.truncate(length.index(text.len()));
        sitting.files.put(&path, text.clone());

        let mut sitting = sitting.restart();
        sitting.press("Ctrl+R").assert_says("without its history");
        prop_assert_eq!(sitting.pattern(), present);
        sitting.press("Q").wait(A_WHILE);
        prop_assert_eq!(sitting.files.text(&path), Some(text));
    }
}

/// Words that mean something in a history, or in its details.
const STORED_WORDS: &str = "0 1 4 7 64 200 -1 4611686018427387904 18446744073709551615 1e308 nan \
    era end done table $ * . #G #R B0/S8 B3/S23:T3,3 B3/S23:S4 /2/3 WireWorld LifeHistory true";

proptest! {
    #![proptest_config(repeatable(64))]

    /// Each change replaces a word or a number, or copies a line, in one of the files.
    #[test]
    fn a_mangled_past_never_costs_the_present(
        extension in prop::sample::select(&["history", "toml"][..]),
        changes in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index, bool)>(), 1..4),
    ) {
        let mut sitting = Sitting::empty();
        sitting.press("Shift+R N N Y N % N ) ) Q").answer("Ctrl+U", "WireWorld:T200,200").press("Enter");
        let present = sitting.press("N Ctrl+A").wait(A_WHILE).pattern();
        let path = recovery_files(&sitting, extension).remove(0);
        let mut text = sitting.files.text(&path).unwrap();
        for (place, choice, is_line) in changes {
            let ends: &[char] = if is_line { &['\n'] } else { &['\n', ' ', ','] };
            let mut parts = Vec::from_iter(text.split_inclusive(ends).map(str::to_owned));
            let word = *choice.get(&Vec::from_iter(STORED_WORDS.split(' ')));
            let line = choice.get(&parts).clone();
            let part = place.get_mut(&mut parts);
            *part = if is_line { line } else { part.replacen(part.trim_end_matches(ends), word, 1) };
            text = parts.concat();
        }
        sitting.files.put(&path, text);

        let mut sitting = sitting.restart();
        prop_assert_eq!(sitting.press("Ctrl+R").pattern(), present);
        for key in "B B B B B B N N N N N N < Q Ctrl+Z".split(' ') {
            sitting.press(key).scene();
        }
        prop_assert_eq!(sitting.close(), []);
    }
}

/// Every later version must pass this with the same files.
#[test]
fn the_first_format_of_history_still_opens() {
    let mut sitting = with_fixtures("history-1", &["recovery/a-0.mc", "recovery/a-0.history"]);
    let present = sitting.press("Ctrl+R").pattern();
    assert_eq!((present.generation, &*present.rule_and_board().to_string()), (8, "B36/S23"));
    assert_eq!(sitting.press("B N").pattern(), present);
    let start = sitting.answer("Ctrl+G", 0).pattern();
    assert_eq!(start, Sitting::empty().press(TYPE_A_GLIDER).pattern());
}

#[test]
fn a_picture_that_is_still_being_typed_survives_a_quit() {
    let mut sitting = Sitting::empty();
    sitting.press(";").write("3o$o");
    assert_eq!(sitting.close_and_restart().press("Ctrl+R").colony().population(), 4);
}

#[test]
fn a_stamp_that_another_explorer_stored_is_kept_when_it_is_replaced() {
    let mut first = Sitting::on("3o!");
    let mut second = Sitting::sharing(&first.files);
    let stamp = first.colony();
    first.press("U S");
    second.press("Q U S");
    assert_eq!(second.close_and_restart().press("Ctrl+R Ctrl+R").colony(), stamp);
}
