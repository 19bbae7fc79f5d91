//! Rules of many states.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::explorer::shared::palette::Palette;
use crate::explorer::tab::scene::Panel;

const TABLE: &str = "@RULE East\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n@NAMES\n2 tail\u{1b}[2J\n";

fn counts(sitting: &Sitting) -> Vec<(u8, u128)> {
    sitting.colony().state_counts().into_iter().collect()
}

#[test]
fn a_state_is_chosen_by_key_or_from_the_strip_and_drawn() {
    let mut sitting = Sitting::empty();
    assert!(sitting.scene().strip.is_none());
    sitting.press(")").assert_says("only one state");
    sitting.answer("Ctrl+U", "WireWorld").press("Q ( W");
    assert_eq!(sitting.scene().strip.unwrap().caption, "3: wire");
    sitting.order(Command::Point(Panel::States, Spot { x: 0.5, y: 0.5 })).assert_says("2: tail");
    sitting.drag(Button::Left, &[spot(5, 5), spot(8, 5)]);
    assert_eq!(counts(&sitting), [(1, 1), (2, 4), (3, 1)]);
    assert_eq!(counts(sitting.press("Q")), [(2, 5), (3, 1)]);
    assert_eq!(counts(sitting.press("Q")), [(2, 4), (3, 1)]);
    let picture = sitting.scene().picture;
    let shown = (0..picture.cells.height()).flat_map(|y| picture.cells.states(y).unwrap());
    assert_eq!(shown.map(|&state| u32::from(state)).sum::<u32>(), 2 * 4 + 3);
}

#[test]
fn one_key_adds_marks_and_takes_them_away() {
    let mut sitting = Sitting::empty();
    let life = sitting.press("Shift+W").pattern();
    assert_eq!(
        sitting.press("%").answer("Ctrl+G", 40).pattern().rule_and_board().to_string(),
        "LifeHistory"
    );
    assert!(sitting.colony().population() > 40 && sitting.header().contains("pop 5 "));
    sitting.press("D").assert_says("glider");
    let marked = sitting.press("%").pattern();
    assert_eq!(marked.rule_and_board().to_string(), "LifeSuper");
    assert_eq!(
        sitting.press("%").assert_says("whose state this rule does not have").colony(),
        after(&life, 40)
    );
    assert_eq!(sitting.press("Ctrl+Z").pattern(), marked);
}

#[test]
fn the_output_file_keeps_marks() {
    let mut sitting = Sitting::new(Launch { output: Some(target("out.mc")), ..launch(None) });
    let marked = sitting.press("Shift+W %").answer("Ctrl+G", 40).pattern();
    assert_eq!(marked.colony.state_counts().len(), 2);
    sitting.close();
    let saved = sitting.saved("out.mc");
    assert_eq!(saved.rule_and_board().to_string(), "LifeHistory");
    assert_eq!(saved.colony, marked.colony);
}

#[test]
fn states_are_copied_turned_and_pasted() {
    let mut sitting = Sitting::on("x = 3, y = 1, rule = WireWorld\nABC!");
    sitting.press("Ctrl+A Ctrl+C Esc Shift+Down Ctrl+V R Enter");
    let pasted =
        sitting.colony().outside(coordlife::Rect::spanning(Cell::new(0, 0), Cell::new(2, 0)));
    let corner = pasted.bounds().unwrap().top_left();
    assert_eq!([0, 1, 2].map(|y| pasted.state(corner.offset(0, y))), [1, 2, 3]);
}

#[test]
fn ships_with_states_and_different_headings_are_rewound_together() {
    let mut sitting = Sitting::on("x = 12, y = 2, rule = /2/3\n2A8.2B$2B8.2A!");
    let start = sitting.colony();
    assert_eq!(sitting.press("Ctrl+A [ N").colony(), start);
}

#[test]
fn a_marked_paste_brings_only_its_live_cells_to_plain_life() {
    let mut sitting = Sitting::on("2o$2o!");
    sitting.copy("x = 4, y = 1, rule = LifeHistory\nABCD!").press("Shift+Down Ctrl+V Enter");
    assert_eq!(counts(&sitting), [(1, 6)]);
}

#[test]
fn a_table_and_its_past_are_recovered() {
    let mut sitting = Sitting::empty();
    let start = sitting
        .copy(&format!("x = 2, y = 1, rule = East\nAB!\n{TABLE}"))
        .press("Ctrl+V Enter")
        .pattern();
    sitting.press(")").assert_says(r"2: tail\u{1b}[2J");
    let edited = sitting.press("N N Q W A S Z X ( Z").pattern();
    sitting.press("N Q N").answer("Ctrl+U", "/2/3");
    let present = sitting.press("N").wait(A_WHILE).pattern();

    let mut sitting = sitting.restart();
    assert_eq!(sitting.press("Ctrl+R").pattern(), present);
    assert_eq!(sitting.answer("Ctrl+G", 2).pattern(), edited);
    assert_eq!(sitting.answer("Ctrl+G", 0).pattern(), start);
}

#[test]
fn the_users_pattern_keeps_its_states() {
    let mut sitting = Sitting::on("x = 3, y = 1, rule = 345/2/4\nABC!");
    sitting.press("U S");
    let mut sitting = sitting.close_and_restart();
    assert_eq!(
        counts(sitting.answer("Ctrl+U", "WireWorld").press("Shift+U")),
        [(1, 1), (2, 1), (3, 1)]
    );
}

#[test]
fn identify_obeys_walls() {
    let mut sitting = Sitting::on("x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    sitting.press("Ctrl+A D").assert_says("dies after 2 generations");
}

const CIRCUIT: &str = "x = 4, y = 1, rule = WireWorld\nBA2C!";

#[test]
fn a_paste_that_would_lose_its_states_waits_for_its_rule_or_a_second_enter() {
    let floated = || {
        let mut sitting = Sitting::on("o!");
        sitting
            .copy(CIRCUIT)
            .press("Shift+Down Ctrl+V Enter")
            .assert_says("! switches to WireWorld");
        assert_eq!(counts(&sitting), [(1, 1)]);
        sitting
    };
    assert_eq!(counts(floated().press("!")), [(1, 2), (2, 1), (3, 2)]);
    assert_eq!(counts(floated().press("Enter")), [(1, 5)]);
    assert_eq!(counts(floated().press("Enter R !")), [(1, 2), (2, 1), (3, 2)]);
}

#[test]
fn a_change_of_rule_asks_before_it_loses_states() {
    let mut sitting = Sitting::on(CIRCUIT);
    let circuit = sitting.pattern();
    assert_eq!(sitting.answer("Ctrl+U", "B3/S23").dialog_title(), Some("Lose states?"));
    assert_eq!(sitting.press("Esc").pattern(), circuit);
    assert_eq!(counts(sitting.answer("Ctrl+U", "B3/S23").press("Enter")), [(1, 4)]);

    let mut sitting = Sitting::on("x = 3, y = 1, rule = LifeSuper\nA.F!");
    assert_eq!(sitting.press("%").dialog_title(), Some("Lose states?"));
}

#[test]
fn the_users_pattern_keeps_its_rule() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+W %").answer("Ctrl+G", 40).press("U S");
    let mut sitting = sitting.close_and_restart();
    assert_eq!(counts(sitting.press("Shift+U")), [(1, 5)]);

    sitting.press("J").copy(CIRCUIT).press("Ctrl+V Enter U S").answer("Ctrl+U", "B3/S23");
    assert!(sitting.press("Shift+U").assert_says("does not have its states").colony().is_empty());
    assert_eq!(counts(sitting.press("!")), [(1, 1), (2, 1), (3, 2)]);
}

#[test]
fn a_paste_and_a_card_show_each_state_in_its_colour() {
    let palette = Palette::of(Default::default());
    let mut sitting = Sitting::on("o!");
    let picture = sitting.copy(CIRCUIT).press("Shift+Down Ctrl+V").scene().picture;
    let (_, states) = palette.under(&picture.floating_rule);
    let squares = crate::explorer::shared::thumbnail::lit(picture.floating.as_ref().unwrap());
    let colours = squares.map(|(at, _)| picture.floating_colour(at, &palette, &states).unwrap().0);
    assert_eq!(BTreeSet::from_iter(colours).len(), 3);

    let card = Sitting::on("x = 2, y = 2, rule = /2/3\n2A$2B!").press("D").scene().card.unwrap();
    let area = coordlife::Rect::of_cell(Cell::default()).grown(50);
    assert_eq!(
        BTreeSet::from_iter(card.picture.within(area, &palette).map(|(_, it)| it.0)).len(),
        2
    );
}

proptest! {
    #![proptest_config(repeatable(64))]

    /// Every question is answered with no, and no paste is put down twice in one place.
    #[test]
    fn no_wire_becomes_a_head_unasked(script in prop::collection::vec(select(&[
        "Shift+Down Ctrl+V Enter",
        "Ctrl+V Shift+Right R Enter",
        "!",
        "Esc",
        "Ctrl+Z",
        "Ctrl+U B 3 / S 2 3 Enter Esc",
        "Ctrl+A U S Esc",
        "Esc Esc Shift+Up Shift+U",
    ][..]), 0..12)) {
        let mut sitting = Sitting::on("o!");
        sitting.copy("x = 9, y = 1, rule = WireWorld\n9C!");
        for keys in script {
            let heads = sitting.press(keys).colony().in_state(1);
            prop_assert!(heads.cells().all(|cell| !heads.contains(cell.offset(1, 0)) && !heads.contains(cell.offset(0, 1))));
        }
    }
}
