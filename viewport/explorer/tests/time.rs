//! Going back is looking: the later edits stay until a new edit or a reset sets them aside.

use super::*;
use crate::explorer::tab::navigation::Look;

const BLOCK: &str = "Q W A S";

/// A glider, with a block drawn beside it at generation 4 and a change of rule at 6. It is at 8.
fn edited_run() -> Sitting {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+W N N N N").order(Look::Cell(Cell::new(-20, 0))).press(BLOCK);
    sitting.press("N N").answer("Ctrl+U", "B36/S23").press("N N");
    sitting
}

fn rule(sitting: &Sitting) -> String {
    sitting.pattern().rule_and_board().to_string()
}

#[test]
fn going_on_replays_the_edits_and_the_changes_of_rule() {
    let mut sitting = edited_run();
    let present = sitting.pattern();
    sitting.answer("Ctrl+G", 3).assert_says("replays your edit at generation 4");
    assert_eq!((sitting.colony().population(), rule(&sitting)), (5, "B3/S23".into()));
    assert_eq!(sitting.press("N").colony().population(), 9);
    assert_eq!(sitting.answer("Ctrl+G", 0).answer("Ctrl+G", 8).pattern(), present);
    sitting.answer("Ctrl+G", 0).press("G").wait(1000);
    assert_eq!((sitting.colony().population(), rule(&sitting)), (9, "B36/S23".into()));
}

#[test]
fn the_future_survives_a_quit_and_is_marked_on_the_graph() {
    let mut sitting = edited_run();
    let present = sitting.pattern();
    assert_eq!(sitting.answer("Ctrl+G", 1).press("E").scene().graph.unwrap().edits, [0.75, 0.5]);
    let mut sitting = sitting.close_and_restart();
    assert_eq!(sitting.press("Ctrl+R").generation(), 1);
    assert_eq!(sitting.answer("Ctrl+G", 8).pattern(), present);
}

#[test]
fn an_edit_in_the_past_sets_the_future_aside_for_undo_and_recovery() {
    let mut sitting = edited_run();
    let present = sitting.pattern();
    sitting.answer("Ctrl+G", 2).press("Shift+Up Q W").assert_says("Set aside 2 later edits");
    assert_eq!(rule(sitting.answer("Ctrl+G", 8)), "B3/S23");
    assert_eq!(sitting.press("Ctrl+Z Ctrl+Z Ctrl+Z").answer("Ctrl+G", 8).pattern(), present);

    let branched = sitting.answer("Ctrl+G", 2).press("Q").pattern();
    let mut sitting = sitting.close_and_restart();
    assert_eq!(sitting.press("Ctrl+R").pattern(), branched);
    assert_eq!(sitting.press("Ctrl+R").answer("Ctrl+G", 8).pattern(), present);
}

#[test]
fn a_name_or_a_bookmark_in_the_past_leaves_the_future_alone() {
    let mut sitting = edited_run();
    let present = sitting.colony();
    sitting.answer("Ctrl+G", 2).press("Ctrl+D").answer("Ctrl+E", "Mine");
    assert_eq!(sitting.answer("Ctrl+G", 8).colony(), present);
}

#[test]
fn a_reset_gives_the_start_under_the_present_rule_and_says_what_it_set_aside() {
    let mut sitting = edited_run();
    let present = sitting.pattern();
    sitting.press("<").assert_says("under B36/S23. Set aside 1 later edit");
    assert_eq!((sitting.generation(), rule(&sitting)), (0, "B36/S23".into()));
    assert_eq!(sitting.answer("Ctrl+G", 8).colony().population(), 5);
    assert_eq!(sitting.press("Ctrl+Z Ctrl+Z").pattern(), present);

    sitting.press("<");
    assert_eq!(sitting.close_and_restart().press("Ctrl+R Ctrl+R").pattern(), present);
}

#[test]
fn a_reset_puts_a_far_start_on_the_present_board() {
    let mut sitting = Sitting::on("#CXRLE Pos=500,500\n3o!");
    sitting.press("N").answer("Ctrl+U", "B3/S23:T20,20").press("<");
    assert_eq!((sitting.colony().population(), rule(&sitting)), (3, "B3/S23:T20,20".into()));
    assert_eq!(sitting.lit(), 3);
}

#[test]
fn a_reset_and_an_undone_opening_bring_the_pattern_into_view() {
    let mut sitting = Sitting::empty();
    sitting.files.put("empty.rle", "x = 0, y = 0\n!");
    sitting.answer("Ctrl+O", "empty.rle");
    sitting.press("Shift+G").answer("Ctrl+G", 100_000).press("Home <");
    assert_eq!(sitting.lit(), 36);
    let view = *sitting.press("Left Ctrl+A").explorer.camera();
    sitting.files.put("far.rle", "#CXRLE Pos=9000,9000\no5000bo!");
    sitting.press("PageDown Ctrl+Z");
    assert_eq!((sitting.cursor(), sitting.lit()), ((view.cursor().x, view.cursor().y), 36));
    sitting.assert_says("Undid");
    assert!(sitting.header().contains("selection 36x9"));
}

#[test]
fn a_stamp_is_turned_where_the_run_has_taken_it() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+G G Shift+Up Shift+W").wait(300);
    let before = sitting.pattern();
    let glider = sitting.explorer.camera().view().area();
    sitting.explorer.input(Input::Key(stroke("R")));
    let turned = sitting.settle().pattern();
    assert!(before.generation > 0 && turned.generation == before.generation);
    assert_ne!(turned.colony, before.colony);
    assert_eq!(turned.colony.outside(glider), before.colony.outside(glider));
    assert_eq!(turned.colony.population(), before.colony.population());
}

#[test]
fn a_stamp_that_has_met_other_cells_is_not_turned() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+R G Shift+W").wait(1000).press("R").assert_says("met other cells");
}

#[test]
fn the_header_says_where_it_is_going_and_run_does_not_abandon_the_way() {
    let mut sitting = Sitting::on("3o!");
    sitting.hold("simulation").answer("Ctrl+G", 5000).wait(600);
    assert!(sitting.header().contains("going to 5,000"));
    assert_eq!(sitting.explorer.buttons()[4].0, "Stop");
    assert!(sitting.press("G").release().wait(100).generation() > 5000);
}

#[test]
fn a_history_that_outgrows_its_memory_is_kept_for_recovery() {
    let mut launch = launch(Some(Pattern::default()));
    launch.exporter.running.max_memory = 200_000;
    let mut sitting = Sitting::new(launch);
    let drawing = sitting.press(BLOCK).colony();
    for _ in 0..500 {
        if sitting.press("N Shift+Right").press(BLOCK).hint().contains("Memory is short") {
            let mut sitting = sitting.close_and_restart();
            return assert_eq!(
                sitting.press("Ctrl+R Ctrl+R").answer("Ctrl+G", 0).colony(),
                drawing
            );
        }
    }
    panic!("the history never grew too large");
}
