//! A pattern's script sets how that pattern is shown, and nothing else.

use super::*;
use crate::explorer::filing::File;
use crate::explorer::settings::Configure;
use crate::explorer::shared::palette::{Palette, Rgb};
use crate::explorer::tab::document::{Speed, Time};

fn glider(script: &str) -> String {
    format!("#C [[ {script} ]]\nx = 3, y = 3\nbo$2bo$3o!")
}

fn centre(sitting: &Sitting) -> Cell {
    sitting.explorer.camera().centre()
}

#[test]
fn the_view_starts_where_the_script_says_and_outlasts_a_resize() {
    let mut sitting = Sitting::on(&glider("ZOOM 24 X 10 Y -5"));
    for room in [ROOM, Room { width: 1920, height: 1000, ..ROOM }] {
        sitting.explorer.set_room(room);
        assert_eq!(centre(&sitting), Cell::new(11, -4));
        assert!((23..=24).contains(&sitting.explorer.camera().view().rows));
    }
}

#[test]
fn a_run_starts_by_itself_and_stops_once() {
    let mut sitting = Sitting::on(&glider("AUTOSTART GPS 10 STEP 3 STOP 20"));
    assert_eq!(sitting.wait(450).generation(), 15);
    assert_eq!(sitting.wait(1000).assert_says("stops at generation 20").generation(), 20);
    assert!(sitting.press("Space").wait(300).generation() > 20);
}

#[test]
fn a_loop_takes_a_tracking_view_back_with_it_until_esc() {
    let mut sitting = Sitting::on(&glider("AUTOSTART GPS 50 TRACK 1/4 1/4 LOOP 8"));
    let start = centre(&sitting);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..60 {
        let generation = sitting.wait(10).generation();
        seen.insert(generation);
        assert_eq!(centre(&sitting), start.offset(generation as i64 / 4, generation as i64 / 4));
    }
    assert!(seen.into_iter().eq(0..8));
    assert!(sitting.press("Esc").wait(500).generation() > 8);
}

#[test]
fn autofit_keeps_a_growing_pattern_in_view() {
    let mut sitting = Sitting::on("#C [[ AUTOFIT ZOOM 60 ]]\nb2o$2o$bo!");
    sitting.order(Time::To(1000));
    assert!(sitting.explorer.camera().view().shows(sitting.colony().bounds().unwrap()));
}

#[test]
fn points_of_interest_are_listed_with_the_bookmarks() {
    let mut sitting = Sitting::on(&glider("Z 12 POI X 50 \"east\" POI Y 50 \"south\""));
    sitting.assert_says("points of interest").answer("'", "south").assert_says("south");
    assert_eq!(centre(&sitting), Cell::new(1, 51));
}

#[test]
fn speed_grid_and_colours_hold_for_one_document_and_are_never_saved() {
    let mut sitting = Sitting::empty();
    let script = "GPS 7 STEP 2 GRID COLOR BACKGROUND White COLOR ALIVE 0 0 255";
    sitting.files.put("a.rle", glider(script));
    sitting.order(File::Open("a.rle".into()));
    let looks = |sitting: &mut Sitting| {
        let scene = sitting.scene();
        let own = Palette::of(Default::default());
        let speed = sitting.explorer.parts().document.playback.speed();
        (speed, scene.script.grid, own.scripted(&scene.picture.rule, &scene.script).0.alive)
    };
    let scripted = (Speed::Rate(7), Some(true), Rgb(0x0000FF));
    assert_eq!(looks(&mut sitting), scripted);
    sitting.order(Configure::Save);
    assert_eq!(*Sitting::sharing(&sitting.files).explorer.settings(), Default::default());
    let usual = (Speed::default(), None, Palette::of(Default::default()).alive);
    assert_eq!(looks(sitting.press("J")), usual);
    assert_eq!(looks(sitting.press("Ctrl+Z")), scripted);
    assert_eq!(looks(sitting.press("+ Ctrl+D")).0, Speed::Rate(10));
}

#[test]
fn a_bad_value_gets_a_notice_and_the_pattern_opens() {
    let mut sitting = Sitting::on(&glider("ZOOM 1e99 AUTOSTART"));
    assert!(sitting.assert_says("ZOOM 1e99").explorer.is_running());
}
