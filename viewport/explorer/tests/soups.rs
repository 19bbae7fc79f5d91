//! The search of soups in the background.

use std::cmp::Reverse;

use coordlife::search::Haul;

use super::*;
use crate::explorer::command::{FilePurpose, Question};
use crate::explorer::ui::dialog::Click;

impl Sitting {
    fn haul(&self) -> Arc<Haul> {
        self.explorer.parts().searching.haul().unwrap().clone()
    }

    fn chosen_code(&self) -> String {
        let list = self.explorer.dialog().unwrap().list.as_ref().unwrap();
        list.rows[list.chosen.unwrap()].detail.clone()
    }
}

#[test]
fn the_table_is_live_and_rarest_first_and_keeps_the_choice() {
    let mut sitting = Sitting::empty();
    sitting.press("F6").wait(20);
    let early = sitting.haul().soups();
    let chosen = sitting.press("Down Down Down").chosen_code();
    let haul = sitting.wait(30).haul();
    assert!(early > 0 && haul.soups() > early);
    assert_eq!(sitting.chosen_code(), chosen);
    let dialog = sitting.explorer.dialog().unwrap();
    assert!(dialog.paragraphs[0].starts_with(&format!("{} soups of B3/S23", haul.soups())));
    let rows = &dialog.list.as_ref().unwrap().rows;
    assert_eq!(rows.len(), haul.objects().len());
    assert!(rows.is_sorted_by_key(|row| haul.objects()[&row.detail].count));
}

#[test]
fn a_row_opens_its_soup_where_and_when_the_object_is_born() {
    let mut sitting = Sitting::on("3o!");
    sitting.press("F6").wait(20).write("xs7_2596").press("Enter Shift+F6");
    sitting.wait(100);
    let haul = sitting.haul();
    let soup = haul.soup(haul.objects()["xs7_2596"].samples[0]);
    assert!(sitting.generation() > 0);
    assert_eq!(sitting.colony(), after(&soup, sitting.generation()));
    assert_eq!(sitting.pattern().name, soup.name);
    sitting.press("D").assert_says("loaf");
}

#[test]
fn it_goes_on_behind_the_dialog_until_it_is_stopped_and_follows_the_rule() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+F6").assert_says("no search");
    sitting.press("F6 Esc").wait(20).press(TYPE_A_GLIDER).wait(10);
    let soups = sitting.haul().soups();
    assert!(soups > 0 && sitting.header().contains(&format!("soups {soups}")));
    sitting.press("Shift+F6").assert_says("Stopped").wait(50);
    assert_eq!(sitting.haul().soups(), soups);
    assert!(sitting.press("F6 Esc").wait(10).haul().soups() > soups);

    let rule = |text: &str| crate::explorer::tab::editing::Edit::Rule(text.parse().unwrap());
    let haul = sitting.order(rule("B2-a/S12")).press("F6 Esc").wait(10).haul();
    assert_eq!((haul.rule().to_string(), haul.soups()), ("B2-a/S12".into(), 16));
    sitting.order(rule("WireWorld")).press("F6").assert_says("a table of 4 states");
}

#[test]
fn objects_with_states_are_pictured_and_open_at_their_birth() {
    let mut sitting = Sitting::on("x = 1, y = 1, rule = 12/34/7\nA!");
    sitting.press("F6").wait(50);
    let rows = &sitting.explorer.dialog().unwrap().list.as_ref().unwrap().rows;
    assert!(rows.iter().any(|row| row.detail.matches('_').count() > 1));
    assert!(rows.iter().all(|row| row.preview.is_some()));
    sitting.press("Enter Shift+F6").wait(100);
    assert!(sitting.pattern().name.ends_with("/g7b34s12") && sitting.generation() > 0);
}

#[test]
fn a_search_goes_on_where_it_stopped_in_another_rule_or_another_sitting() {
    let mut sitting = Sitting::empty();
    let life = sitting.press("F6 Esc").wait(20).haul();
    sitting.answer("Ctrl+U", "B2-a/S12").press("F6 Esc").wait(10);
    let mut sitting = sitting.close_and_restart();
    assert_eq!(sitting.press("F6").haul(), life);
    let more = sitting.wait(10).haul();
    assert!(more.soups() > life.soups() && more.indices().len() == 1);
}

#[test]
fn two_explorers_search_into_files_of_their_own() {
    let mut first = Sitting::empty();
    let mut second = Sitting::sharing(&first.files);
    let hauls =
        [&mut first, &mut second].map(|it| it.press("F6").wait(20).press("Shift+F6").haul());
    for (haul, name) in hauls.iter().zip(["hauls/b3s23-C1.txt", "hauls/b3s23-C1-2.txt"]) {
        assert_eq!(first.files.text(name), Some(haul.to_string()));
    }
}

#[test]
fn a_search_takes_a_symmetry_and_its_haul_can_be_saved() {
    let mut sitting = Sitting::empty();
    sitting.order(Question::File(FilePurpose::Haul)).assert_says("no haul");
    sitting.order(Question::Symmetry).write("d8_1").press("Enter").wait(10).press("Shift+F6");
    assert!(sitting.explorer.dialog().unwrap().paragraphs[1].contains("has stopped"));
    let haul = sitting.order(Question::File(FilePurpose::Haul)).press("Enter").haul();
    assert_eq!(haul.symmetry().to_string(), "D8_1");
    assert_eq!(sitting.files.text("b3-s23-d8-1-haul.txt"), Some(haul.to_string()));
}

#[test]
fn a_click_on_the_top_row_stays_on_its_object_and_equal_counts_go_largest_first() {
    let mut sitting = Sitting::empty();
    let chosen = sitting.press("F6").wait(10).give(Input::Dialog(Click::Row(0))).chosen_code();
    assert_eq!(sitting.wait(60).chosen_code(), chosen);
    let haul = sitting.haul();
    let list = sitting.explorer.dialog().unwrap().list.as_ref().unwrap();
    assert_ne!(list.chosen, Some(0));
    let cells = |code: &str| {
        coordlife::source::from_text(code, &Default::default()).map(|it| it.pattern.population())
    };
    let order =
        |code: &str| (haul.objects()[code].count, Reverse(cells(code).unwrap_or(u128::MAX)));
    assert!(list.rows.is_sorted_by_key(|row| order(&row.detail)));
}
