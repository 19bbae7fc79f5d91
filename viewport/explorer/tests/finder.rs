//! The finder's questions, asked in the explorer.

use coordlife::Rect;

use super::*;
use crate::explorer::command::Question;
use crate::explorer::finder::{Find, Request};
use crate::explorer::tab::editing::Choose;

/// With one thread, the answers come in the same order every time.
fn on(text: &str) -> Sitting {
    let mut launch = launch(Some(text.parse().unwrap()));
    launch.exporter.running.threads = Some(1);
    Sitting::new(launch)
}

impl Sitting {
    fn until_searched(&mut self) -> &mut Self {
        while self.explorer.parts().finds.unwrap().is_on() {
            self.wait(10);
        }
        self
    }

    fn answers(&self) -> Vec<&str> {
        self.explorer.parts().finds.unwrap().answers.iter().map(|answer| &*answer.label).collect()
    }
}

#[test]
fn a_drawing_is_completed_in_one_way_after_another_and_one_undo_takes_it_back() {
    let mut sitting = on("2o$o!");
    let drawing = sitting.colony();
    let mut seen = Vec::new();
    for _ in 0..4 {
        let still = sitting.press("F5").assert_says("A still life of").pattern();
        assert!(after(&still, 1) == still.colony && drawing.difference(&still.colony).is_empty());
        assert!(!seen.contains(&still.colony));
        seen.push(still.colony);
    }
    assert_eq!((seen[0].population(), sitting.press("Ctrl+Z").colony()), (4, drawing));
    on("3o$3o$3o!").press("F5").assert_says("no still life");
    on("x = 0, y = 0\n!").press("F5").assert_says("draw some cells");
}

#[test]
fn a_completion_heeds_red_marks_and_the_cells_outside_the_selection() {
    let mut sitting = on("x = 2, y = 2, rule = LifeHistory\n2A$AD!");
    let corner = sitting.colony().bounds().unwrap().bottom_right();
    assert_eq!(
        (sitting.press("F5").pattern().population(), sitting.colony().state(corner)),
        (5, 4)
    );

    let mut sitting = on("3o3b2o$6b2o!");
    let Rect { left, top, .. } = sitting.colony().bounds().unwrap();
    sitting.order(Choose::Area(Some(Rect { left, top, right: left + 2, bottom: top }))).press("F5");
    assert!(sitting.colony().population() > 7 && after(&sitting.pattern(), 1) == sitting.colony());
}

#[test]
fn time_goes_back_past_the_start() {
    let mut sitting = on("b2o$2o$bo!");
    let child = sitting.colony();
    let parents = [(); 2].map(|()| sitting.press("Ctrl+B").pattern());
    assert!(parents[0] != parents[1] && parents.iter().all(|parent| after(parent, 1) == child));
    assert_eq!(after(&sitting.press("Enter Ctrl+B").pattern(), 2), child);
    on("x = 3, y = 1, rule = B3/S23:T9,9\n3o!").press("Ctrl+B").assert_says("on a board");
    on("x = 3, y = 1, rule = /2/3\n3A!").press("Ctrl+B").assert_says("states");
}

#[test]
fn an_oscillator_is_found_in_the_selection_with_what_is_drawn_there() {
    let mut sitting = on("2o$o!");
    let drawing = sitting.colony();
    let corner = drawing.bounds().unwrap().top_left();
    let area = Rect::spanning(corner, corner.offset(3, 3));
    sitting.order(Choose::Area(Some(area))).order(Question::Oscillator).write("2").press("Enter");
    assert!(sitting.until_searched().answers().contains(&"beacon"));
    assert_eq!(sitting.dialog_title(), Some("Finds"));
    let beacon =
        sitting.write("beacon").press("Enter").assert_says("Place").press("Enter").pattern();
    assert!(
        area.encloses(beacon.colony.bounds().unwrap())
            && drawing.difference(&beacon.colony).is_empty()
    );
    assert!(after(&beacon, 2) == beacon.colony && after(&beacon, 1) != beacon.colony);
    assert!(sitting.press("F7 Ctrl+O").explorer.tab_strip()[1].is_unsaved);
}

#[test]
fn none_is_said_only_when_everything_was_covered() {
    let ask = |sitting: &mut Sitting, period: &str, size: &str| {
        sitting
            .order(Question::Oscillator)
            .write(period)
            .press("Tab Tab Ctrl+A")
            .write(size)
            .press("Enter");
    };
    let mut sitting = on("x = 0, y = 0\n!");
    ask(&mut sitting, "3", "4x4");
    sitting.until_searched().assert_says("There are no period-3 oscillators in 4x4").press("Esc");
    ask(&mut sitting, "19", "20x20");
    assert!(sitting.wait(30).header().contains("finding "));
    assert_eq!(sitting.press("Shift+Left Q").colony().population(), 1);
    sitting.press("Esc").assert_says("Stopped looking").press("Esc");
    ask(&mut sitting, "0", "4x4");
    sitting.assert_says("period");
}

#[test]
fn catalysts_are_grouped_by_what_they_leave_and_are_stepped_through() {
    let mut sitting = on("bo$2bo$3o!");
    let glider = sitting.colony();
    sitting.order(Question::Catalysts).write("8").press("Tab Right Right Enter").until_searched();
    assert_eq!(sitting.answers()[0], "leaves nothing");
    let eater = sitting
        .press("Enter Tab")
        .assert_says("Place 2 of")
        .press("Enter")
        .colony()
        .difference(&glider);
    assert_eq!(after(&sitting.pattern(), 60), eater);
}

#[test]
fn the_object_under_the_cursor_is_made_from_gliders() {
    let mut sitting = on("2o$2o!");
    sitting.order(Find::Start(Request::Synthesis));
    while sitting.dialog_title().is_none() {
        sitting.wait(10);
    }
    let collision = sitting.press("Ctrl+O Esc").pattern();
    assert_eq!((collision.population(), after(&collision, 200).population()), (10, 4));
    assert!(!sitting.answers().is_empty() && !sitting.explorer.parts().finds.unwrap().is_on());
}

#[test]
fn the_answers_of_a_long_search_outlast_the_program() {
    let mut sitting = on("x = 0, y = 0\n!");
    sitting.hold("Finding").order(Find::Start(Request::StillLifes { cells: 6 })).wait(11_000);
    assert_eq!(sitting.release().until_searched().answers().len(), 5);
    assert_eq!(sitting.close_and_restart().press("Ctrl+R").colony().population(), 30);
}
