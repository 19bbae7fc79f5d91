//! Typing pictures, and moving, timing and placing parts.

use coordlife::{Rect, catalogue};

use super::*;
use crate::explorer::shared::thumbnail::lit;
use crate::explorer::tab::editing::Choose;

const GLIDER: &str = "bo$2bo$3o!";

fn rle(text: &str) -> Colony {
    text.parse::<Pattern>().unwrap().colony
}

fn select(sitting: &mut Sitting, from: (i64, i64), to: (i64, i64)) -> &mut Sitting {
    sitting.order(Choose::Area(Some(Rect::spanning(from.into(), to.into()))))
}

#[test]
fn a_picture_is_typed_as_rows_or_as_rle_and_seen_as_it_grows() {
    let mut sitting = Sitting::empty();
    sitting
        .press(";")
        .write(".oq")
        .assert_says("q is not a cell")
        .press("Enter")
        .write("  x*")
        .press("Backspace");
    assert!(sitting.scene().picture.floating.is_some() && sitting.colony().is_empty());
    assert_eq!(sitting.write("$3o!").colony(), rle(GLIDER).translated(0, -2).unwrap());
    assert!(sitting.press("Ctrl+Z ;").write("ooo").press("Esc").colony().is_empty());

    sitting.press(";").write("200b");
    assert!(sitting.explorer.camera().view().area().contains(Cell::new(200, -2)));
}

#[test]
fn a_nudged_selection_takes_along_nothing_that_it_passes_over() {
    let mut sitting = Sitting::on("2obo!");
    select(&mut sitting, (0, 0), (1, 0)).press(&["Ctrl+Right"; 5].join(" "));
    assert_eq!(sitting.colony(), rle("3bob2o!"));
    assert!(sitting.header().contains("selection 2x1 from 5,0, 2 cells"));
    assert_eq!(sitting.press("Ctrl+Z").colony(), rle("2obo!"));
}

#[test]
fn a_drag_moves_the_selection_and_a_click_in_it_still_toggles() {
    let mut sitting = Sitting::empty();
    sitting.press("Z X").drag(Button::ShiftLeft, &[spot(0, 0), spot(2, 1)]);
    assert_eq!(
        sitting.drag(Button::Left, &[spot(1, 1), spot(5, 5), spot(11, 4)]).colony(),
        cells(&[(10, 3), (11, 3)])
    );
    assert_eq!(sitting.drag(Button::Left, &[spot(11, 3)]).colony(), cells(&[(10, 3)]));
    assert!(sitting.header().contains("pointer 11,3"));
}

#[test]
fn only_the_selection_is_advanced_and_rewound() {
    let mut sitting = Sitting::on("bo8b3o$2bo$3o!");
    let start = sitting.colony();
    let blinker = start.difference(&rle(GLIDER));
    select(&mut sitting, (0, 0), (2, 2)).press("] ] ]");
    assert_eq!(sitting.colony(), after(&GLIDER.parse().unwrap(), 3).union(&blinker));
    assert_eq!(sitting.press("[ [ [").colony(), start);
    assert_eq!(
        sitting.answer(">", 8).press("[").colony(),
        rle(GLIDER).translated(-2, -2).unwrap().union(&blinker)
    );
    assert_eq!(sitting.generation(), 0);

    Sitting::on("b2o$2o$bo!").press("Ctrl+A ] [ [").assert_says("only ships, oscillators");
}

#[test]
fn gliders_with_different_headings_are_rewound_together() {
    let mut sitting = Sitting::on("bo18bo$2bo16bo$3o16b3o!");
    let start = sitting.colony();
    assert_eq!(sitting.answer(">", 41).press("Ctrl+A [ N").colony(), start);
}

#[test]
fn a_paste_is_advanced_nudged_and_reflected_both_ways() {
    let landed = |keys: &str| Sitting::empty().copy(GLIDER).press("Ctrl+V").press(keys).colony();
    assert_eq!(landed("] ] ] ] Enter"), landed("Ctrl+Right Ctrl+Down Enter"));
    assert_eq!(landed("[ Enter N"), landed("Enter"));
    assert_eq!(landed("F _ Enter"), landed("R R Enter"));
}

#[test]
fn a_paste_lands_by_or_xor_or_replace() {
    let landed = |keys: &str| {
        Sitting::empty().press("A S").copy("obo!").press("Ctrl+V Alt+Right").press(keys).colony()
    };
    assert_eq!(landed("Enter"), cells(&[(0, -1), (1, -1), (2, -1)]));
    assert_eq!(landed("* Enter"), cells(&[(1, -1), (2, -1)]));
    assert_eq!(landed("* * Enter"), cells(&[(0, -1), (2, -1)]));
}

#[test]
fn turning_straight_after_a_stamp_turns_only_that() {
    for pause in [0, 500] {
        let mut sitting = Sitting::empty();
        let eater = sitting.press("Shift+E").colony();
        sitting
            .press("Alt+Right")
            .answer("Ctrl+L", "30,0")
            .press("G Shift+X")
            .wait(pause)
            .press("R Space");
        let ship = sitting.colony().toggled(&eater).bounds().unwrap();
        assert_eq!((ship.width(), ship.height()), (4, 5));
    }
}

#[test]
fn the_present_becomes_generation_0_and_a_step_has_any_size() {
    let mut sitting = Sitting::on(GLIDER);
    assert_eq!(sitting.press("D > Enter N N N B").generation(), 8);
    assert!(sitting.header().contains("step 4"));
    assert_eq!(sitting.press("G").wait(990).press("Space").generation(), 8 + 30 * 4);
    let cells = sitting.colony();
    assert_eq!((sitting.press("0 N <").generation(), sitting.colony()), (0, cells));
    assert_eq!(sitting.press("Ctrl+Z").generation(), 128);
}

#[test]
fn saving_after_a_run_asks_which_is_meant() {
    let mut sitting = Sitting::empty();
    let start = sitting.press("Shift+R").answer("Ctrl+S", "a.rle").press("Q").colony();
    sitting.press("N N Ctrl+S");
    assert_eq!(sitting.dialog_title(), Some("Save the start, or the present?"));
    assert_eq!(sitting.press("Right Enter").saved("a.rle").colony, start);
    assert_eq!(sitting.press("Ctrl+S Enter").saved("a.rle").generation, 2);
    assert_eq!(
        sitting.press("F12").write("b").press("Tab Right Enter").saved("b.rle").colony,
        start
    );
}

#[test]
fn a_paste_brings_its_rule_to_an_empty_plane_and_offers_it_elsewhere() {
    const SEEDS: &str = "#CXRLE Pos=-200,3\nx = 2, y = 1, rule = B2/S:T500,20\n2o!";
    let mut sitting = Sitting::empty();
    assert_eq!(sitting.copy(SEEDS).press("Ctrl+V Enter").pattern(), SEEDS.parse().unwrap());
    assert_eq!(
        sitting
            .press("J")
            .copy(GLIDER)
            .press("Ctrl+V Enter")
            .pattern()
            .rule_and_board()
            .to_string(),
        "B2/S"
    );

    let mut sitting = Sitting::on("3o!");
    sitting.copy(SEEDS).press("Ctrl+V").assert_says("rule, B2/S:T500,20");
    assert_eq!(sitting.press("Enter").pattern().rule_and_board().to_string(), "B3/S23");
    assert_eq!(sitting.press("!").pattern().rule_and_board().to_string(), "B2/S:T500,20");
}

#[test]
fn a_floating_eater_is_foreseen_on_and_off_a_gliders_lane() {
    let mut sitting = Sitting::on(GLIDER);
    let lane = sitting.press("Ctrl+A").scene().lanes.remove(0);
    let sheet = sitting.explorer.camera().sheet();
    let is_in_lane = |x, y| lane.0.iter().any(|row| row.encloses(sheet.cell(Cell::new(x, y))));
    assert_eq!(Vec::from_iter((0..30).filter(|&x| is_in_lane(x, 15))), [13, 14, 15, 16]);

    sitting.order(crate::explorer::command::Clipboard::Entry(catalogue::find("eater").unwrap()));
    for (x, fate) in [(30, "meets nothing"), (13, "is changed"), (15, "survives")] {
        sitting.order(Choose::PastePlace(Some(Cell::new(x, 15)))).scene();
        sitting.assert_says(fate);
    }
    let forecast = sitting.explorer.parts().scene.insight().forecast.clone().unwrap();
    assert_eq!(forecast.cells.0, sitting.press("Enter").answer("Ctrl+G", 128).colony());
}

#[test]
fn the_forecast_says_what_comes_out_and_shows_what_is_lost() {
    let snark = coordlife::catalogue::find("snark").unwrap();
    let mut sitting = Sitting::on("3o$2bo$bo!");
    sitting.press("H").order(crate::explorer::command::Clipboard::Entry(snark));
    let mut fates = std::collections::BTreeSet::new();
    for x in 5..45 {
        let scene = sitting.order(Choose::PastePlace(Some(Cell::new(x, -20)))).scene();
        let fate = sitting.hint().split(". ").nth(1).unwrap().to_owned();
        let doomed = scene.picture.doomed.as_ref().map_or(0, |it| lit(it).count());
        assert_eq!(doomed > 0, fate.ends_with("is changed"), "{fate}");
        fates.insert(fate);
    }
    for fate in ["meets nothing", "survives, and gives 1 × glider", "reacts, and is changed"] {
        assert!(fates.contains(&format!("Here it {fate}")), "{fates:?}");
    }
}
