//! Changing cells with keys, the mouse, the clipboard and dialogs.

use coordlife::{Rect, catalogue};

use super::*;

#[test]
fn cells_are_typed_at_the_far_corner_of_the_plane_and_seen_from_anywhere() {
    let mut sitting = Sitting::empty();
    sitting.answer("Ctrl+L", Rect::PLANE.bottom_right()).press("Shift+Right Shift+Down X");
    assert_eq!(sitting.colony(), Colony::from_iter([Rect::PLANE.bottom_right()]));
    sitting.answer("Ctrl+L", Rect::PLANE.top_left()).press(&["O"; 70].join(" "));
    assert_eq!(sitting.lit(), 1);
}

#[test]
fn each_letter_stamps_its_pattern() {
    for (letter, entry) in catalogue::lettered() {
        let mut sitting = Sitting::empty();
        sitting.press(&format!("Shift+{letter}"));
        let corner = sitting.colony().bounds().unwrap().top_left();
        assert_eq!(sitting.colony(), entry.colony().translated(corner.x, corner.y).unwrap());
        assert_eq!(sitting.lit() as u128, entry.colony().population());
    }
}

#[test]
fn four_turns_or_two_reflections_change_nothing() {
    for keys in ["Shift+G", "Shift+A Ctrl+A", "Shift+X V Shift+Left Down V"] {
        let mut sitting = Sitting::empty();
        let start = sitting.press(keys).colony();
        assert_eq!(sitting.press("F F").colony(), start);
        assert_ne!(sitting.press("R").colony(), start);
        assert_eq!(sitting.press("R R R").colony(), start, "{keys}");
    }
}

#[test]
fn a_turn_with_nothing_selected_says_what_it_changed() {
    let mut sitting = Sitting::on("bo$2bo$3o!");
    let start = sitting.colony();
    assert_ne!(sitting.press("F").assert_says("the cells on screen. Ctrl+Z").colony(), start);
    assert_eq!(sitting.press("Ctrl+Z").colony(), start);
}

#[test]
fn a_drag_draws_with_no_gaps_and_is_undone_as_one() {
    let mut sitting = Sitting::empty();
    sitting.drag(Button::Left, &[spot(-20, -5), spot(20, 8)]);
    assert_eq!(sitting.colony().population(), 41);
    assert_eq!(coordlife::analysis::pieces(&sitting.colony(), 1, |_| true).unwrap().len(), 1);
    assert!(sitting.press("Ctrl+Z").colony().is_empty());
}

#[test]
fn the_wheel_zooms_about_the_pointer() {
    let mut sitting = Sitting::empty();
    let place = spot(30, -20);
    for notches in [1, 1, -4] {
        sitting.give(Input::Pointer(Pointer::Wheel(place, notches)));
        assert!(sitting.explorer.camera().view().cells_at(place).contains(Cell::new(30, -20)));
    }
    assert_eq!(sitting.explorer.camera().zoom(), 2.0);
}

#[test]
fn a_selection_is_cut_and_pasted_turned() {
    let mut sitting = Sitting::empty();
    sitting.press("Z X Right Z Left Up Up Q Down Down");
    sitting.drag(Button::ShiftLeft, &[spot(-3, -3), spot(3, 3)]);
    assert_eq!(sitting.press("Ctrl+X").colony(), cells(&[(0, -8)]));
    assert_eq!(sitting.clipboard().as_deref(), Some("x = 3, y = 1, rule = B3/S23\n3o!\n"));
    assert_eq!(sitting.press("Ctrl+V R Right").colony().population(), 1);
    assert_eq!(sitting.press("Enter").colony(), cells(&[(0, -8), (2, -2), (2, -1), (2, 0)]));

    sitting.copy("Dear reader,");
    sitting.press("Ctrl+V").assert_says("cannot paste");
}

#[test]
fn copied_is_said_only_once_it_is_true() {
    let mut sitting = Sitting::on("3o!");
    sitting.host.clipboard.is_broken.store(true, Ordering::Relaxed);
    sitting
        .press("Ctrl+C")
        .assert_says("only for pasting within coordlife: the clipboard is broken");
    assert_eq!(sitting.press("J Ctrl+V Enter").colony().population(), 3);

    sitting.host.clipboard.is_broken.store(false, Ordering::Relaxed);
    assert!(!sitting.hold("Copying").press("Ctrl+C").hint().contains("Copied"));
    sitting.release().assert_says("Copied 3 cells");
}

#[test]
fn the_user_pattern_is_stored_written_read_and_stamped() {
    let mut sitting = Sitting::empty();
    assert!(sitting.press("Shift+A U S").colony().is_empty());
    sitting.answer("U W", "mine.rle").press("U C Shift+U").assert_says("no stamp");
    sitting.answer("U R", "mine.rle").press("Shift+U");
    assert_eq!(sitting.colony(), Sitting::empty().press("Shift+A").colony());
}

#[test]
fn a_board_asks_before_it_drops_cells() {
    let mut sitting = Sitting::empty();
    let start = sitting.press("Q Shift+Right Q").pattern();
    assert_eq!(sitting.press("Ctrl+T Right Right Right Enter Esc").pattern(), start);
    sitting.press("Ctrl+T Right Right Right Enter Enter");
    assert_eq!(
        (sitting.pattern().rule_and_board().to_string(), sitting.colony()),
        ("B3/S23:M40,30".into(), cells(&[(0, -2)]))
    );
    sitting.press("Shift+Right Q").assert_says("board");
    assert_eq!(sitting.press("Ctrl+Z").pattern(), start);
}

#[test]
fn a_rule_is_chosen_by_name_or_typed_and_a_wrong_one_is_explained() {
    let mut sitting = Sitting::empty();
    assert_eq!(sitting.answer("Ctrl+U", "highl").pattern().rule_and_board().to_string(), "B36/S23");
    assert_eq!(
        sitting.answer("Ctrl+U", "b2-a/s12").pattern().rule_and_board().to_string(),
        "B2-a/S12"
    );
    let error = sitting.answer("Ctrl+U", "B9/S").explorer.dialog().unwrap().error.clone();
    assert!(error.unwrap().contains("B9/S"));
}

#[test]
fn cancel_changes_nothing() {
    for key in ["Alt+C", "Ctrl+U", "Ctrl+T", "Ctrl+F", "Ctrl+E", "Ctrl+G", "Ctrl+L", "Ctrl+K", ","]
    {
        let mut sitting = Sitting::on("3o!");
        let state = |sitting: &Sitting| {
            (sitting.pattern(), sitting.explorer.settings().clone(), sitting.cursor())
        };
        let before = state(&sitting);
        assert!(sitting.press(key).press("Space 7 Tab Right").explorer.dialog().is_some());
        assert_eq!(state(sitting.press("Esc")), before, "{key}");
    }
}

#[test]
fn fossils_mark_every_cell_that_has_lived() {
    let mut sitting = Sitting::on("3o!");
    sitting.press(", Tab Space Enter N N");
    let cross = cells(&[(1, -1), (0, 0), (1, 0), (2, 0), (1, 1)]);
    assert_eq!(sitting.explorer.parts().document.traces.fossil_cells(), Some(&cross));
    assert_eq!(
        sitting.press("J").explorer.parts().document.traces.fossil_cells(),
        Some(&Colony::default())
    );
}
