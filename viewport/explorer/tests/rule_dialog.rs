//! The Rule dialog: its names, and the soup beside them.

use super::Sitting;
use crate::draw::canvas::rect;
use crate::explorer::shared::palette::Palette;
use crate::explorer::ui::Input;

impl Sitting {
    fn search_rules(&mut self, text: &str) -> Vec<String> {
        self.press("Esc Ctrl+U").give(Input::Text(text.into()));
        let list = self.explorer.dialog().unwrap().list.as_ref().unwrap();
        list.rows.iter().map(|row| row.label.clone()).collect()
    }

    /// The squares of the chosen row's picture.
    fn sample(&self) -> Vec<coordlife::Rect> {
        let list = self.explorer.dialog().unwrap().list.as_ref().unwrap();
        let Some(picture) = &list.chosen_row().unwrap().preview else { return Vec::new() };
        let palette = Palette::of(self.explorer.settings().colours);
        picture.within(rect(0, 0, 160, 160), &palette).map(|(square, _)| square).collect()
    }
}

#[test]
fn rules_are_found_by_name_by_spelling_and_by_family() {
    let mut sitting = Sitting::on("x = 3, y = 1, rule = B3/S23:T20,20\n3o!");
    assert!(sitting.search_rules("").len() > 580);
    assert_eq!(sitting.search_rules("flakes")[..2], ["Flakes", "Flowflakes"]);
    assert_eq!(sitting.search_rules("23/36")[0], "HighLife");
    assert_eq!(sitting.search_rules("B378/S1")[0], "As typed");
    assert_eq!(
        sitting.search_rules("generations fire"),
        ["Fireballs", "Fireworks", "Prairie on fire"]
    );
    assert_eq!(sitting.search_rules("fade"), ["Faders", "The rule table of this name"]);
    assert_eq!(sitting.press("Enter").pattern().rule_and_board().to_string(), "2/2/25:T20,20");
}

#[test]
fn a_soup_of_the_chosen_rule_runs_and_starts_again() {
    let mut sitting = Sitting::on("3o!");
    let first = sitting.press("Ctrl+U").sample();
    assert!(first.len() > 100);
    let life = sitting.wait(800).sample();
    assert_ne!(life, first);
    assert!((0..240).any(|_| sitting.wait(80).sample() == first));

    assert_eq!(sitting.press("Down").sample(), first);
    assert_ne!(sitting.wait(800).sample(), life);
    sitting.search_rules("B/S");
    assert_eq!(sitting.wait(80).sample(), []);
    assert_eq!(sitting.press("Esc").colony().population(), 3);
}

#[test]
fn a_slow_soup_does_not_hold_up_the_dialog() {
    let mut sitting = Sitting::on("3o!");
    sitting.hold("Running a sample").search_rules("Bosco");
    assert_eq!(sitting.sample(), []);
    assert_eq!(sitting.press("Enter").pattern().rule.reach(), 5);
    assert_eq!(sitting.release().dialog_title(), None);
}
