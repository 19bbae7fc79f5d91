//! What is marked is what moves, and it can go over the edge of a board.

use coordlife::Rect;

use super::*;
use crate::explorer::tab::editing::Edit;
use crate::explorer::tab::navigation::Look;

const GLIDER: &str = "bo$2bo$3o!";

impl Sitting {
    fn selection(&self) -> Option<Rect> {
        self.explorer.parts().editing.selected(self.explorer.camera())
    }

    fn paste_bounds(&self) -> Option<Rect> {
        self.explorer.parts().editing.placement(self.explorer.camera())?.bounds()
    }

    fn point(&mut self, spot: Spot) -> &mut Self {
        self.give(Input::Pointer(Pointer::Move(spot)))
    }
}

#[test]
fn each_drag_is_undone_by_itself_and_the_box_goes_back_with_the_cells() {
    let mut sitting = Sitting::empty();
    let start = sitting.press("Q W A S Ctrl+A").colony();
    let first = sitting.drag(Button::Left, &[spot(0, -1), spot(3, -1), spot(9, 2)]).colony();
    sitting.drag(Button::Left, &[spot(9, 2), spot(12, 2), spot(15, 5)]);
    for cells in [first, start] {
        assert_eq!(sitting.press("Ctrl+Z").colony(), cells);
        assert_eq!(sitting.selection(), cells.bounds());
    }
}

#[test]
fn the_box_moves_to_a_paste_that_has_landed() {
    let mut sitting = Sitting::on(GLIDER);
    let original = sitting.colony();
    let both = sitting.press("Ctrl+A Ctrl+C Shift+Right Ctrl+V Enter").colony();
    assert_eq!(sitting.selection(), both.difference(&original).bounds());
    let turned = sitting.press("R").colony();
    assert_ne!(turned, both);
    assert_eq!(turned.outside(sitting.selection().unwrap()), original);
}

#[test]
fn a_paste_goes_back_to_where_it_was_aimed_when_the_pointer_leaves_for_a_menu() {
    let mut sitting = Sitting::empty();
    sitting.copy(GLIDER).press("Ctrl+V").point(spot(5, 5)).point(spot(10, 10)).wait(500);
    let aimed = sitting.paste_bounds();
    assert_ne!(sitting.point(spot(8, 0)).wait(20).point(spot(4, -20)).paste_bounds(), aimed);
    assert_eq!(sitting.wait(20).point(spot(0, -40)).paste_bounds(), aimed);
}

#[test]
fn a_paste_and_a_nudge_go_over_a_joined_edge() {
    for board in ["T20,20", "T20+3,20", "K20,20*", "K20*,20", "C20,20", "S20"] {
        let mut sitting = Sitting::on(&format!("x = 0, y = 0, rule = B3/S23:{board}\n!"));
        sitting.order(Look::Cell(Cell::new(9, 0))).copy(GLIDER).press("Ctrl+V Enter");
        assert_eq!(sitting.colony().population(), 5, "{board}");
        assert_eq!(after(&sitting.pattern(), 4).population(), 5, "{board}");
        for _ in 0..6 {
            let pattern = sitting.press("Ctrl+Right").pattern();
            assert_eq!((pattern.population(), after(&pattern, 4).population()), (5, 5), "{board}");
        }
    }
    let mut sitting = Sitting::on("x = 0, y = 0, rule = B3/S23:P20,20\n!");
    sitting.order(Look::Cell(Cell::new(9, 0))).press("Shift+W").assert_says("off the board");
}

#[test]
fn a_new_board_goes_round_the_view() {
    let mut sitting = Sitting::empty();
    sitting.order(Look::Cell(Cell::new(700, -300))).press("Shift+W Ctrl+D");
    let pattern = sitting.order(Edit::Board("torus:40x30".parse().ok())).pattern();
    assert_eq!((pattern.population(), sitting.lit()), (5, 5));
    assert_eq!(pattern.anchors()[0].cell, Cell::default());
    assert!(
        sitting.press("J").assert_says("on the board that you chose").pattern().board.is_some()
    );
}

#[test]
fn a_board_that_came_with_a_file_goes_with_it() {
    let mut sitting = Sitting::on("x = 3, y = 1, rule = B3/S23:T20,20\n3o!");
    assert_eq!(sitting.press("J").assert_says("on the plane").pattern().board, None);
}

#[test]
fn the_rule_dialog_takes_a_board_and_stays_open_on_a_wrong_name() {
    let mut sitting = Sitting::on("3o!");
    let setting = sitting.answer("Ctrl+U", "B36/S23:T20,20").pattern().rule_and_board();
    assert_eq!(setting.to_string(), "B36/S23:T20,20");
    let dialog = sitting.answer("Ctrl+U", "foo").explorer.dialog().unwrap();
    assert!(dialog.error.as_ref().unwrap().contains("foo"));
}

#[test]
fn identify_and_its_code_are_of_what_is_in_hand() {
    let mut sitting = Sitting::empty();
    assert_eq!(sitting.copy(GLIDER).press("Ctrl+V D").scene().card.unwrap().title, "glider");
    sitting.press("Enter D Ctrl+Z Shift+X #");
    assert_eq!(sitting.clipboard().unwrap(), "xq4_6frc");
    let snark = coordlife::catalogue::find("snark").unwrap();
    sitting
        .press("J")
        .order(crate::explorer::command::Clipboard::Entry(snark))
        .press("Enter D")
        .assert_says("Snark: ");
}

#[test]
fn changes_to_the_users_pattern_are_explained_and_undone() {
    let mut sitting = Sitting::on(GLIDER);
    sitting.press("U S").assert_says("off the plane").press("U C Shift+U").assert_says("no stamp");
    assert_eq!(sitting.press("Ctrl+Z Shift+U").colony().population(), 5);
    assert_eq!(sitting.close_and_restart().press("Shift+U").colony().population(), 5);
}
