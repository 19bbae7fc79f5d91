//! Work in the background that is slow, ends out of order, or dies.

use coordlife::soup::soup;

use super::*;
use crate::explorer::filing::File;
use crate::explorer::tab::document::Milestone;

#[test]
fn saves_land_in_order() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+G").answer("Ctrl+S", "a.rle");
    sitting.hold("Saving").press("Ctrl+S Ctrl+A Delete Q Ctrl+S").release();
    assert_eq!(sitting.saved("a.rle").colony.population(), 1);
}

#[test]
fn a_file_is_opened_only_once_it_has_been_saved() {
    let mut sitting = Sitting::empty();
    sitting.files.put("a.rle", "3o!");
    let work = sitting
        .hold("Saving")
        .press("Shift+A")
        .order(File::Write(target("a.rle"), Milestone::Present))
        .colony();
    assert_eq!(sitting.order(File::Open("a.rle".into())).release().colony(), work);
}

#[test]
fn a_save_does_not_adopt_the_next_pattern() {
    let mut sitting = Sitting::empty();
    let gun = sitting.hold("Saving").press("Shift+G").answer("Ctrl+S", "a.rle").colony();
    sitting.press("J").release().press("Q Ctrl+S");
    assert_eq!(sitting.dialog_title(), Some("Save"));
    assert_eq!(sitting.saved("a.rle").colony, gun);

    // The file still belongs to the pattern that was saved in it.
    sitting.press("Esc Ctrl+Z Ctrl+Z N Ctrl+S Enter");
    assert_eq!(sitting.saved("a.rle").generation, 1);
}

#[test]
fn an_edit_during_a_save_is_still_unsaved() {
    let mut sitting = Sitting::empty();
    sitting.hold("Saving").press("Q").answer("Ctrl+S", "a.rle");
    let work = sitting.press("W").release().colony();
    assert_eq!(sitting.close_and_restart().press("Ctrl+R").colony(), work);
}

#[test]
fn a_census_ends_with_its_pattern() {
    for change in ["J", "Y", "Ctrl+Z"] {
        let mut sitting = Sitting::empty();
        sitting.hold("Taking a census").press("Shift+R C").press(change).release();
        assert_eq!(sitting.dialog_title(), None, "{change}");
    }
    let mut sitting = Sitting::empty();
    sitting.hold("Taking a census").press("Shift+R C N").release();
    assert_eq!(sitting.dialog_title(), Some("Census"));
}

#[test]
fn a_forecast_ends_with_its_paste() {
    let mut sitting = Sitting::empty();
    sitting.hold("Drawing").copy("3o!").press("Ctrl+V").scene();
    sitting.press("Esc").scene();
    assert!(sitting.release().explorer.parts().scene.insight().forecast.is_none());
}

#[test]
fn keys_typed_during_an_edit_act_in_order() {
    let keys = format!("{TYPE_A_GLIDER} Ctrl+A Ctrl+C Esc Shift+Right Ctrl+V R Enter N Q Ctrl+Z X");
    let mut sitting = Sitting::empty();
    assert!(sitting.hold("Editing").press(&keys).colony().is_empty());
    assert_eq!(sitting.release().pattern(), Sitting::empty().press(&keys).pattern());
}

#[test]
fn the_view_moves_during_a_slow_edit_and_escape_stops_it() {
    for (keys, task) in [
        ("R", "Editing"),
        ("Ctrl+F Enter", "Editing"),
        ("Ctrl+X", "Editing"),
        ("Ctrl+C", "Copying"),
    ] {
        let mut sitting = Sitting::empty();
        let start = sitting.press("Shift+G Ctrl+A").pattern();
        assert_eq!(sitting.hold(task).press(keys).press("Right").cursor(), (2, 0));
        sitting.wait(300).assert_says("Esc stops").press("Q Esc").release();
        assert_eq!((sitting.pattern(), sitting.clipboard()), (start, None), "{keys}");
    }
}

#[test]
fn a_run_waits_for_an_edit_and_then_goes_on() {
    let mut sitting = Sitting::on("3o!");
    let generation = sitting.press("G").wait(100).hold("Editing").press("Y").generation();
    assert_eq!(sitting.wait(100).generation(), generation);
    assert!(sitting.release().wait(100).generation() > generation);
}

#[test]
fn the_marks_and_a_large_picture_are_left_to_jobs() {
    let mut sitting = Sitting::new(launch(Some(soup(6000, 6000, 1).unwrap().into())));
    assert_eq!(sitting.hold("Drawing").lit(), 0);
    assert!(sitting.release().lit() > 1000);

    sitting.hold("Drawing").press("L");
    assert!(sitting.lit() > 1000 && sitting.scene().picture.camera.zoom() == 0.0);
    assert!(sitting.scene().marks.is_empty());
    assert!(!sitting.release().scene().marks.is_empty());
}

#[test]
fn a_simulation_that_dies_is_reported_and_replaced() {
    let mut sitting = Sitting::on("3o!");
    let start = sitting.hold("simulation").press("G").pattern();
    sitting.host.kill("simulation");
    assert!(!sitting.release().assert_says("simulation failed").explorer.is_running());
    assert_eq!(sitting.press("N").colony(), after(&start, 1));
}

#[test]
fn a_job_that_dies_is_reported_and_holds_up_no_other() {
    let mut sitting = Sitting::on("3o!");
    sitting.hold("Saving").answer("F12", "a.rle").answer("F12", "b.rle");
    sitting.host.kill("Saving");
    assert_eq!(sitting.release().dialog_title(), Some("Nothing was written"));
    assert_eq!(sitting.saved("b.rle").colony.population(), 3);
}
