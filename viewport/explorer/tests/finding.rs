//! Following, finding and naming things.

use super::*;
use crate::explorer::tab::editing::Choose;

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
    assert_eq!(sitting.explorer.camera().view().pitch.span(1), 1);
}

#[test]
fn the_rim_and_the_map_point_to_far_life() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+G").answer("Ctrl+L", "-1e9,0").press("Q").answer("Ctrl+L", "0,0");
    let scene = sitting.press("M").scene();
    assert_eq!(Vec::from_iter(scene.marks.iter().map(|mark| mark.side())), [Direction::Left]);
    let map = scene.overview.unwrap();
    assert_eq!(map.caption, "128 cells wide");
    assert!(matches!(map.outliers[..], [(spot, _)] if spot.x < 0.1));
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

#[test]
fn following_keeps_to_the_engine_of_a_rake() {
    let mut sitting = Sitting::empty();
    sitting.answer("Ctrl+K", "space rake").press("Enter").answer("Ctrl+G", 600);
    sitting.press("T").assert_says("Following the rake's engine").answer("Ctrl+G", 10_600);
    let front = sitting.colony().bounds().unwrap().right;
    assert!((front - 10..=front + 2).contains(&sitting.cursor().0), "{:?}", sitting.cursor());
}

#[test]
fn identifying_shows_a_card_and_looks_about_when_nothing_is_at_the_cursor() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+G Shift+Left D").assert_says("The whole pattern: gun, period 30");
    sitting.press("Shift+Left").answer("Ctrl+K", "pulsar").press("Enter Shift+Up D");
    let card = sitting.assert_says("The nearest object: pulsar").scene().card.unwrap();
    assert!(card.figures.contains(&("rotor".into(), "64".into())));
    let area = coordlife::Rect::spanning(Cell::default(), Cell::new(99, 99));
    let palette = crate::explorer::shared::palette::Palette::of(Default::default());
    assert_eq!(
        card.picture.within(area, &palette).filter(|&(_, colour)| colour == palette.accent).count(),
        64
    );
    assert!(sitting.press("Esc").scene().card.is_none());
}

#[test]
fn copies_of_the_selection_are_toured_and_replaced() {
    let mut sitting = Sitting::on("bo20b2o$2bo18bobo$3o20bo10$40b2o$40b2o!");
    let glider = coordlife::Rect::spanning(Cell::new(0, 0), Cell::new(2, 2));
    sitting.order(Choose::Area(Some(glider))).press("F3").assert_says("Found 2 objects");
    assert_eq!(sitting.scene().outlines.len(), 2);
    sitting.press("F4").assert_says("paste the replacement");
    sitting.answer("Ctrl+K", "tub").order(Choose::PastePlace(Some(Cell::new(1, 1)))).press("F4");
    sitting.assert_says("Replaced 2 objects").press("C");
    let rows = &sitting.explorer.dialog().unwrap().list.as_ref().unwrap().rows;
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row.label)), ["2 × tub", "1 × block"]);
}
