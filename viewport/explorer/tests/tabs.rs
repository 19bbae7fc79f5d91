//! Several patterns at once.

use super::*;
use crate::explorer::command::{Question, Tabs};
use crate::explorer::filing::File;
use crate::explorer::tab::document::Milestone;

const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n";
const BLINKER: &str = "#N Blinker\nx = 3, y = 1\n3o!\n";

impl Sitting {
    /// The strip, with the tab in front in brackets.
    fn strip(&self) -> String {
        let name = |tab: crate::explorer::TabLabel| match tab.is_in_front {
            true => format!("[{}]", tab.name),
            false => tab.name,
        };
        Vec::from_iter(self.explorer.tab_strip().into_iter().map(name)).join(" ")
    }

    fn population(&self) -> u128 {
        self.colony().population()
    }

    /// The population of each tab, from the one in front round to the one before it.
    fn populations(&mut self) -> Vec<u128> {
        let count = self.explorer.tab_strip().len();
        let mut next = || (self.population(), self.press("Ctrl+PageDown")).0;
        (0..count).map(|_| next()).collect()
    }
}

fn two_tabs() -> Sitting {
    let patterns = [GLIDER, BLINKER].map(|text| given(text.parse().unwrap(), "")).into();
    Sitting::new(Launch { patterns, ..launch(None) })
}

#[test]
fn each_tab_has_its_own_past_undo_and_view() {
    let mut sitting = two_tabs();
    assert_eq!(sitting.strip(), "[Glider] Blinker");
    let (glider, cursor) = (sitting.press("N N Left Left Left Q").pattern(), sitting.cursor());
    assert_eq!((sitting.press("Ctrl+PageDown").generation(), sitting.population()), (0, 3));
    sitting.press("Ctrl+Z").assert_says("nothing to undo");
    assert_eq!(sitting.press("Ctrl+N Q W").strip(), "Glider Blinker [Untitled]");
    assert_eq!((sitting.press("Ctrl+PageDown").pattern(), sitting.cursor()), (glider, cursor));
    assert_eq!((sitting.press("Ctrl+Z B").generation(), sitting.population()), (1, 5));
    assert_eq!(sitting.press("Ctrl+PageUp").population(), 2);
}

#[test]
fn the_strip_shows_only_for_two_and_the_last_tab_leaves_an_empty_one() {
    let mut sitting = two_tabs();
    assert_eq!((sitting.press("Ctrl+W").strip(), sitting.population()), (String::new(), 3));
    assert_eq!((sitting.press("Ctrl+W").strip(), sitting.population()), (String::new(), 0));
    sitting.press("Ctrl+PageDown").assert_says("only one tab");
}

#[test]
fn opening_takes_a_new_tab_unless_this_one_is_untouched() {
    let mut sitting = Sitting::new(launch(None));
    sitting.wait(500).order(File::Open("glider".into()));
    assert_eq!((sitting.strip(), sitting.population()), (String::new(), 5));
    assert_eq!(sitting.order(File::Open("pulsar".into())).strip(), "Glider [Pulsar]");
    assert_eq!(
        sitting.press("Ctrl+N").order(File::Open("block".into())).strip(),
        "Glider Pulsar [Block]"
    );
    assert_eq!(
        sitting.give(Input::Text("#pattern=boat".into())).strip(),
        "Glider Pulsar Block [Boat]"
    );
}

#[test]
fn each_pattern_of_a_text_gets_a_tab_and_none_is_saved_over_the_file() {
    let post = format!("Look:\n{GLIDER}and then\n{BLINKER}");
    let mut sitting = Sitting::empty();
    assert_eq!(sitting.copy(&post).press("Ctrl+V").strip(), "[Glider] Blinker");
    assert_eq!(sitting.copy(GLIDER).press("Alt+O").strip(), "Glider Blinker [Glider]");

    let mut sitting = Sitting::empty();
    sitting.files.put("both.rle", post);
    assert_eq!(sitting.order(File::Open("both.rle".into())).strip(), "[Glider] Blinker");
    assert_eq!(sitting.press("Q Ctrl+S").dialog_title(), Some("Save"));
}

#[test]
fn the_clipboard_and_the_users_stamp_are_shared() {
    let mut sitting = two_tabs();
    sitting.host.clipboard.is_broken.store(true, Ordering::Relaxed);
    assert_eq!(sitting.press("Ctrl+C Ctrl+N Ctrl+V Enter").population(), 5);
    assert_eq!(sitting.press("Ctrl+PageUp U S Ctrl+N Shift+U").population(), 3);
}

#[test]
fn a_hidden_tab_rests_and_then_runs_on() {
    let mut sitting = two_tabs();
    let generation = sitting.press("G").wait(1000).generation();
    assert_eq!(sitting.press("Ctrl+PageDown").wait(5000).generation(), 0);
    let later = sitting.press("Ctrl+PageDown").wait(1000).generation();
    assert!((25..35).contains(&(later - generation)), "{generation} {later}");

    sitting.press("Space").hold("simulation").answer("Ctrl+G", 5000).wait(600);
    assert_eq!(sitting.press("Ctrl+PageDown").release().generation(), 0);
    assert_eq!(sitting.press("Ctrl+PageDown").generation(), 5000);
}

#[test]
fn the_result_of_a_job_waits_for_its_tab() {
    let mut sitting = two_tabs();
    sitting.hold("Taking a census").press("C Ctrl+PageDown Q Esc").release();
    assert_eq!(sitting.dialog_title(), None);
    assert_eq!(sitting.press("Ctrl+PageUp").dialog_title(), Some("Census"));
}

#[test]
fn a_save_that_ends_later_belongs_to_its_own_tab() {
    let mut sitting = two_tabs();
    sitting.hold("Saving").order(File::Write(target("a.rle"), Milestone::Present));
    sitting.press("Ctrl+PageDown").release();
    assert_eq!(sitting.strip(), "a.rle [Blinker]");
}

#[test]
fn a_tab_whose_file_another_overwrites_is_unsaved_again() {
    let mut sitting = Sitting::empty();
    sitting.press("Q W A").order(File::Write(target("a.rle"), Milestone::Present)).wait(A_WHILE);
    sitting.press("Ctrl+N Q").order(File::Write(target("a.rle"), Milestone::Present));
    assert!(sitting.explorer.tab_strip()[0].is_unsaved);
    assert_eq!(sitting.close_and_restart().press("Ctrl+R").population(), 3);
}

#[test]
fn a_closed_tab_comes_back_with_its_past() {
    let mut sitting = two_tabs();
    sitting.press("Ctrl+PageDown Left Left Left Q Ctrl+PageUp N N Left Left Left Q");
    sitting.press("Ctrl+W").assert_says("Ctrl+R brings it back");
    assert_eq!(
        (sitting.press("Ctrl+R").strip(), sitting.population()),
        ("Blinker [Glider]".into(), 6)
    );
    assert_eq!((sitting.press("B").generation(), sitting.population()), (1, 5));
    sitting.wait(A_WHILE).order(Question::Recovery).assert_says("no unsaved work");
}

#[test]
fn all_unsaved_tabs_survive_a_kill_in_order_with_the_same_one_in_front() {
    let mut sitting = Sitting::empty();
    // The work that was cleared away and the tab that was closed were not open.
    sitting.press("Shift+P J Q Ctrl+N Q W A S Z Ctrl+N Q W Ctrl+N Q W A");
    sitting.order(Tabs::Close(Some(1))).press("Ctrl+PageUp").wait(A_WHILE);
    let mut sitting = sitting.restart();
    assert_eq!(sitting.press("Ctrl+R").strip(), "Untitled [Untitled] Untitled");
    assert_eq!(sitting.populations(), [2, 3, 1]);
    assert_eq!(sitting.wait(A_WHILE).explorer.parts().unsaved_work().len(), 2);
    assert_eq!(sitting.close_and_restart().press("Ctrl+R").populations(), [2, 3, 1]);
}

#[test]
fn quitting_warns_of_a_hidden_or_closed_tab_that_cannot_be_kept() {
    for keys in ["Q Ctrl+N", "Q Ctrl+W"] {
        let mut sitting = Sitting::empty();
        sitting.files.set_room(Some(0));
        assert_eq!(
            sitting.press(keys).press("Ctrl+Q").dialog_title(),
            Some("Your work is not safe")
        );
    }
}

#[test]
fn the_tabs_share_one_memory_limit() {
    let mut launch = launch(Some(Pattern::default()));
    launch.exporter.running.max_memory = 4 << 20;
    launch.reading.max_memory = 4 << 20;
    let mut sitting = Sitting::new(launch);
    let open = |sitting: &mut Sitting| {
        sitting.order(File::Open("soup:900x900".into())).dialog_title().is_none()
    };
    let count = (0..100).take_while(|_| open(&mut sitting)).count();
    let bytes = sitting.assert_says("memory").colony().memory();
    assert!(count > 2 && count * bytes <= 4 << 20, "{count} of {bytes}");
    assert!(open(sitting.press("Esc Ctrl+W Ctrl+W")));
}
