//! What is written when the user quits, and when the program is made to end.

use super::*;
use crate::explorer::filing::{Export, File};
use crate::explorer::tab::document::Milestone;

fn with_output(name: &str) -> Sitting {
    Sitting::new(Launch { output: Some(target(name)), ..launch(Some(Pattern::default())) })
}

#[test]
fn keys_that_are_still_waiting_are_in_the_output() {
    let mut sitting = with_output("out.rle");
    sitting.hold("Editing").press(TYPE_A_GLIDER);
    assert_eq!(sitting.close(), []);
    assert_eq!(sitting.saved("out.rle").colony.population(), 5);
    sitting.restart().press("Ctrl+R").assert_says("no unsaved work");
}

#[test]
fn the_output_lands_after_an_earlier_save() {
    let mut sitting = with_output("out.rle");
    assert!(!sitting.hold("Saving").press("Q Ctrl+S W Ctrl+Q").explorer.is_over());
    assert!(sitting.release().explorer.is_over());
    assert_eq!(sitting.saved("out.rle").colony.population(), 2);
}

#[test]
fn a_drawing_is_kept_when_only_its_ash_is_in_the_output() {
    let mut sitting = with_output("out.rle");
    let drawing = sitting.press("Shift+R").colony();
    sitting.answer("Ctrl+G", 1103);
    assert_eq!(sitting.close_and_restart().press("Ctrl+R <").colony(), drawing);
}

#[test]
fn an_export_is_stopped_and_not_waited_for() {
    let mut sitting = with_output("out.rle");
    sitting.hold("Exporting").press("Shift+R").order(File::Export(
        target("a.gif"),
        Export { generations: u64::MAX, ..Export::default() },
    ));
    assert!(sitting.press("Ctrl+Q").explorer.is_over());
    assert!(
        matches!(&sitting.close()[..], [Notice { text, tone: Tone::News }] if text.contains("export"))
    );
    assert_eq!(sitting.release().saved("out.rle").colony.population(), 5);
    assert!(coordlife::files::FileSystem::about(&*sitting.files, Path::new("a.gif")).is_none());
}

#[test]
fn quitting_warns_once_if_the_work_cannot_be_kept() {
    let mut sitting = Sitting::empty();
    sitting.press("Q").files.set_room(Some(0));
    assert_eq!(sitting.press("W Ctrl+Q").dialog_title(), Some("Your work is not safe"));
    assert_eq!(sitting.press("Esc A Ctrl+Q").dialog_title(), Some("Your work is not safe"));
    assert!(sitting.press("Ctrl+Q").explorer.is_over());
    assert!(
        matches!(&sitting.close()[..], [Notice { text, tone: Tone::Problem }] if text.contains("disk is full"))
    );
}

#[test]
fn quitting_needs_no_warning_if_the_output_has_the_work() {
    let mut sitting = with_output("out.rle");
    sitting.files.put("recovery", "not a folder");
    assert!(sitting.press("Q Ctrl+Q").explorer.is_over());
    assert_eq!(sitting.close(), []);
}

#[test]
fn the_output_does_not_stand_for_work_that_was_replaced() {
    let mut sitting = with_output("out.rle");
    sitting.files.put("recovery", "not a folder");
    assert_eq!(sitting.press("Q J W Ctrl+Q").dialog_title(), Some("Your work is not safe"));
}

#[test]
fn an_output_that_cannot_be_written_leaves_a_recovery_file() {
    let mut sitting = with_output("gone/out.rle");
    let work = sitting.press("Q W").colony();
    assert!(matches!(&sitting.close()[..], [Notice { tone: Tone::Problem, .. }]));
    assert_eq!(sitting.restart().press("Ctrl+R").colony(), work);
}

#[test]
fn a_save_that_fails_calls_off_the_quit_that_follows_it() {
    let mut sitting = Sitting::empty();
    sitting
        .hold("Saving")
        .press("Q")
        .order(File::Write(target("gone/a.rle"), Milestone::Present))
        .press("Ctrl+Q");
    assert_eq!(sitting.release().dialog_title(), Some("Nothing was written"));
    assert!(!sitting.explorer.is_over());
}

#[test]
fn a_quit_that_is_called_off_leaves_no_part_waiting_for_a_job_that_has_gone() {
    let mut sitting = Sitting::empty();
    sitting.hold("Searching soups").press("F6 Esc").wait(10);
    assert!(sitting.hold("Drawing").press("Q Shift+Right").scene().marks.is_empty());
    sitting
        .hold("Saving")
        .order(File::Write(target("gone/a.rle"), Milestone::Present))
        .press("Ctrl+Q")
        .release();
    assert!(!sitting.explorer.is_over() && !sitting.explorer.parts().searching.is_on());
    assert!(!sitting.scene().marks.is_empty());
}
