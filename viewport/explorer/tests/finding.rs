//! Following, finding and naming things.

use super::*;

#[test]
fn auto_pan_and_follow_both_keep_a_glider_in_place() {
    for keys in ["P Right Down 4 Enter", "T"] {
        let mut sitting = Sitting::empty();
        let (x, y) = sitting.press(TYPE_A_GLIDER).press(keys).cursor();
        assert_eq!(
            sitting.answer("Ctrl+G", "4e9").cursor(),
            (x + 1_000_000_000, y + 1_000_000_000)
        );
        assert_eq!(sitting.lit(), 5);
        assert_eq!(sitting.press("<").cursor(), (x, y));
    }
}

#[test]
fn an_oblique_ship_is_followed() {
    let mut sitting = Sitting::on("x = 7, y = 4, rule = B013568/S01\nbo4bo$b2ob3o$2o3bo$2bobo!");
    let (x, y) = sitting.press("T").assert_says("oblique").cursor();
    assert_eq!(sitting.answer("Ctrl+G", 84).cursor(), (x + 3, y + 4));
    assert_eq!(sitting.answer("Ctrl+G", 16_800).cursor(), (x + 700, y + 800));
}

#[test]
fn following_picks_the_object_under_the_cursor() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+P Shift+Down Shift+X T").assert_says("Following the lightweight");
    let (x, y) = sitting.cursor();
    assert_eq!(sitting.answer("Ctrl+G", 1000).cursor(), (x - 500, y));
}

#[test]
fn fitting_zooms_out_as_the_colony_grows() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+R End").answer("Ctrl+G", 1103);
    assert!(sitting.explorer.camera().view().area().encloses(sitting.colony().bounds().unwrap()));
    assert_eq!(sitting.explorer.camera().zoom(), 4);
}

#[test]
fn the_rim_and_the_map_point_to_far_life() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+G").answer("Ctrl+L", "-1e9,0").press("Q").answer("Ctrl+L", "0,0");
    let scene = sitting.press("M").scene();
    assert_eq!(Vec::from_iter(scene.marks.iter().map(|mark| mark.side())), [Direction::Left]);
    let map = scene.overview.unwrap();
    assert_eq!(map.caption, "128 cells wide");
    assert!(matches!(map.outliers[..], [spot] if spot.x < 0.1));
}

#[test]
fn tab_visits_each_object_and_backspace_returns() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+E Shift+Right Down Shift+P Shift+Down Shift+W");
    let start = sitting.cursor();
    for name in ["eater", "pentadecathlon", "glider"] {
        sitting.press("Tab D").assert_says(name);
    }
    assert_eq!(sitting.press("#").clipboard().as_deref(), Some("xq4_153"));
    assert_eq!(sitting.press("Backspace Backspace Backspace").cursor(), start);
    assert_eq!(sitting.press("Ctrl+D Shift+Up Shift+Up ' Enter").cursor(), start);
}

#[test]
fn activity_is_found_among_things_that_repeat() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+P .").assert_says("nothing is changing");
    sitting.answer("Ctrl+L", "5000,0").press("Shift+R").answer("Ctrl+L", "0,0").press(".");
    assert_eq!(sitting.lit(), 5);
}

#[test]
fn a_row_of_the_census_leads_to_its_objects() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+R").answer("C", "xq4_153");
    assert_eq!(sitting.generation(), 1103);
    for _ in 0..6 {
        sitting.press("Tab D").assert_says("glider");
    }
}

#[test]
fn the_graph_has_the_whole_run() {
    let graph = Sitting::empty().press("Shift+R E").answer("Ctrl+G", 1103).scene().graph.unwrap();
    assert_eq!((&*graph.title, &*graph.span), ("pop to 319", "gen 0 to 1,103"));
}
