//! What the view shows, and what is said of speed and of waiting.

use coordlife::Rect;

use super::*;
use crate::explorer::tab::document::{Speed, Time};
use crate::explorer::tab::editing::Edit;
use crate::explorer::tab::scene::{CursorLook, Panel};

#[test]
fn zooming_out_shrinks_cells_to_a_pixel_before_it_merges_them() {
    let mut sitting = Sitting::on("bo$2bo$3o!");
    let frame = sitting.explorer.camera().frame();
    for (size, scale) in [(6, 0), (3, 0), (2, 0), (1, 0), (1, 1), (1, 2)] {
        let view = sitting.press("O").explorer.camera().view();
        assert_eq!(
            (view.pitch.span(1), view.scale, sitting.explorer.camera().frame()),
            (size, scale, frame)
        );
        assert_eq!(sitting.lit() == 5, scale == 0);
    }
    assert!(sitting.press("L").header().contains("view 96x48"));
    assert!(sitting.press("O O O J").header().contains("view 96x48"));
}

#[test]
fn fitting_fills_the_view() {
    for height in [10, 49, 79, 100, 190] {
        let mut sitting = Sitting::on(&format!("o{}$o!", height - 1));
        let view = sitting.press("Home").explorer.camera().view();
        assert_eq!(sitting.lit(), 2);
        assert!(view.rows * 2 < height * 3, "{height} of {} rows", view.rows);
    }
}

#[test]
fn marks_tell_near_from_far_and_much_from_little() {
    let mut sitting = Sitting::empty();
    sitting.answer("Ctrl+L", "-60,0").press("Q").answer("Ctrl+L", "9000,0").press("Ctrl+F Enter");
    let marks = sitting.answer("Ctrl+L", "0,0").scene().marks;
    let [near, far] = [Direction::Left, Direction::Right]
        .map(|side| marks.iter().find(|mark| mark.side() == side).unwrap());
    assert!(
        near.nearness > 0.9 && far.nearness < 0.1 && near.weight < 0.1 && far.weight > 0.8,
        "{marks:?}"
    );
}

#[test]
fn a_click_on_the_map_or_the_graph_goes_there() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+R M E").answer("Ctrl+G", 1000).scene();
    for (x, generation) in [(0.25, 250), (0.9, 900)] {
        assert_eq!(
            sitting.order(Command::Point(Panel::Graph, Spot { x, y: 0.5 })).generation(),
            generation
        );
    }
    sitting.answer("Ctrl+L", "-1e12,0").press("Z").answer("Ctrl+L", "0,0").scene();
    sitting.order(Command::Point(Panel::Overview, Spot { x: 0.01, y: 0.5 }));
    assert_eq!(sitting.cursor(), (-1_000_000_000_000, 0));
}

#[test]
fn the_view_glides_after_the_cursor() {
    let mut sitting = Sitting::on("o!");
    let place =
        |sitting: &mut Sitting| sitting.explorer.camera().sheet().cell(Cell::default()).left;
    let start = place(&mut sitting);
    sitting.press("Right");
    let way = [0, 30, 30, 100].map(|time| start - place(sitting.wait(time)));
    assert!(way.is_sorted_by(|a, b| a < b) && (way[0], way[3]) == (0, 24), "{way:?}");
}

#[test]
fn a_glide_under_way_can_become_one_across_the_plane() {
    let mut sitting = Sitting::empty();
    sitting.press(";").answer("Ctrl+L", "-4e18,0").press("Right").write("o");
    assert!(sitting.explorer.camera().view().area().contains(Cell::new(1, -2)));
}

#[test]
fn the_keys_are_shown_while_cells_are_typed() {
    let mut sitting = Sitting::empty();
    assert_eq!(sitting.wait(600).scene().cursor.look, CursorLook::Dim);
    assert_eq!(
        sitting.press("Q").wait(3000).press("Right").wait(3000).scene().cursor.look,
        CursorLook::Typing
    );
    assert_eq!(sitting.press("N").scene().cursor.look, CursorLook::Lit);
}

#[test]
fn hexagonal_rows_are_offset_and_a_click_finds_its_cell() {
    let mut sitting = Sitting::on("x = 1, y = 1, rule = B2/S34H\no!");
    let sheet = sitting.explorer.camera().sheet();
    let [north_west, north, cell] =
        [(-1, -1), (0, -1), (0, 0)].map(|cell| sheet.cell(cell.into()).left);
    assert_eq!((cell - north_west, north - cell), (6, 6));
    let view = Rect::spanning(Cell::default(), Cell::new(1151, 575));
    for cell in [Cell::new(-30, -20), Cell::new(55, 19)] {
        let pixels = sheet.cell(cell);
        for pixel in [pixels.top_left(), pixels.bottom_right()] {
            assert_eq!(
                sitting.explorer.camera().view().cells_at(Spot::of(pixel, view)),
                Rect::of_cell(cell)
            );
        }
    }
    assert_eq!(sitting.lit(), 1);
}

#[test]
fn a_slow_rewind_says_so_and_stops() {
    let mut sitting = Sitting::on("b2o$2o$bo!");
    sitting.answer("Ctrl+G", 500).hold("simulation").press("B").wait(600);
    sitting.assert_says("Going back to generation 499... 0%  Esc stops");
    assert_eq!(sitting.press("Esc").release().generation(), 500);
}

#[test]
fn the_header_admits_a_speed_that_is_not_reached() {
    let mut sitting = Sitting::on("3o!");
    assert!(sitting.press("G").wait(2500).header().contains("30/s  "));
    for _ in 0..5 {
        sitting.hold("simulation").wait(500).release();
    }
    assert!(sitting.header().contains("30/s, actual "), "{}", sitting.header());
}

#[test]
fn flat_out_leaps() {
    let mut sitting = Sitting::empty();
    sitting.press("Shift+G").order(Time::Speed(Speed::FlatOut)).press("G").wait(300);
    assert!(sitting.generation() > 10_000_000);
}

#[test]
fn a_viewer_scripts_labels_are_drawn_at_their_cells() {
    let script = r#"#C [[ TITLE "no label" LABEL 4 0 8 FIXED "in\nhere" ]]"#;
    let mut sitting = Sitting::on(&format!("{script}\n#C LABEL 1 1 1 \"outside\"\n3o!"));
    let place = sitting.explorer.camera().sheet().cell(Cell::new(4, 0)).centre();
    assert_eq!(sitting.scene().labels, [(place, vec!["in".to_owned(), "here".to_owned()])]);
    assert_eq!(sitting.press("O O O O O").scene().labels, []);
}

#[test]
fn labels_follow_the_comments_through_undo() {
    let mut sitting = Sitting::on("3o!");
    let comments = vec![r#"[[ LABEL 1 0 8 "here" ]]"#.to_owned()];
    sitting.order(Edit::Describe { name: String::new(), author: String::new(), comments });
    assert_eq!(sitting.scene().labels.len(), 1);
    assert_eq!(sitting.press("Ctrl+Z").scene().labels, []);
}
