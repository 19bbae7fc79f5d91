//! What the explorer says about an object, on the plane and across the edges of a board.

use coordlife::{Board, Cell, Colony, Pattern};

use super::{Sitting, after, launch};

const JOINED: [&str; 7] =
    ["T40,30", "T40+7,30", "T40,30-4", "K40,30*", "K40*+1,30", "C40,30", "S40"];

/// `cells` on a `board`, moved to (`x`, `y`) and folded onto it.
fn on_board(board: &str, cells: &str, x: i64, y: i64) -> Pattern {
    let board: Board = board.parse().unwrap();
    let flat = cells.parse::<Pattern>().unwrap().colony.translated(x, y).unwrap();
    let colony: Colony = flat.cells().map(|cell| board.fold(cell).unwrap()).collect();
    Pattern { board: Some(board), ..colony.into() }
}

/// Its lane misses the corners of a sphere or a cross-surface, where it would meet itself.
fn glider_across(board: &str) -> Pattern {
    on_board(board, "bo$2bo$3o!", 18, -2)
}

fn sitting_at(pattern: &Pattern, cell: Cell) -> Sitting {
    let mut sitting = Sitting::new(launch(Some(pattern.clone())));
    sitting.answer("Ctrl+L", cell);
    sitting
}

#[test]
fn a_glider_across_an_edge_is_a_glider_from_either_side_from_afar_and_when_selected() {
    for board in JOINED {
        let pattern = glider_across(board);
        for cell in pattern.colony.cells() {
            let card = sitting_at(&pattern, cell).press("D").assert_says("glider").scene().card;
            assert!(card.unwrap().figures.contains(&("cells".into(), "5".into())), "{board}");
        }
        let mut sitting = sitting_at(&pattern, Cell::default());
        sitting.press("D").assert_says("The whole pattern: glider");
        sitting.press("Esc Ctrl+A D").assert_says("glider: spaceship");
    }
}

#[test]
fn a_glider_is_followed_across_every_kind_of_edge() {
    for board in JOINED {
        let pattern = glider_across(board);
        for start in [pattern.colony.cells().next().unwrap(), Cell::default()] {
            let mut sitting = sitting_at(&pattern, start);
            sitting.press("T").assert_says("Following the glider");
            for generation in (1..60).map(|step| 13 * step).chain([3, 20_000]) {
                let (x, y) = sitting.answer("Ctrl+G", generation).cursor();
                assert!(sitting.explorer.parts().navigation.is_following(), "{board} {generation}");
                let near = coordlife::Rect::of_cell(Cell::new(x, y)).grown(4);
                let is_near = |spot: Cell| {
                    pattern
                        .board
                        .unwrap()
                        .fold(spot)
                        .is_some_and(|at| sitting.colony().contains(at))
                };
                let mut spots = (0..81).map(|n| near.top_left().offset(n % 9, n / 9));
                assert!(spots.any(is_near), "{board} {generation}");
                assert!(pattern.board.unwrap().area().grown(1).contains(Cell::new(x, y)));
            }
        }
    }
}

#[test]
fn following_ends_at_an_open_edge() {
    let mut sitting = sitting_at(&on_board("P40,30", "bo$2bo$3o!", 0, 0), Cell::new(1, 1));
    sitting.press("T").assert_says("Following the glider");
    sitting.answer("Ctrl+G", 400).assert_says("the object has gone");
}

#[test]
fn what_needs_its_board_is_not_named_as_on_the_plane() {
    // These stripes go right round the torus. Cut open, they would fall apart.
    let ring = on_board("T6,8", "6o2$6o2$6o2$6o!", -3, -4);
    assert_eq!(after(&ring, 1), ring.colony);
    for keys in ["D", "Ctrl+A D"] {
        let card = sitting_at(&ring, Cell::default()).press(keys).scene().card.unwrap();
        assert_eq!((card.title.as_str(), card.apgcode.as_deref()), ("still life", None));
    }
    // The edge of the sheet takes a cell from the blinker.
    let doomed = on_board("P40,30", "3o!", 0, -15);
    sitting_at(&doomed, Cell::new(1, -15)).press("D").assert_says("dies after 2 generations");
}

#[test]
fn a_gun_across_an_edge_is_a_gun() {
    let gun = coordlife::catalogue::find("glider gun").unwrap().colony();
    let board: Board = "T50,50".parse().unwrap();
    let colony: Colony = gun.cells().map(|cell| board.fold(cell.offset(5, 0)).unwrap()).collect();
    let pattern = Pattern { board: Some(board), ..colony.into() };
    sitting_at(&pattern, Cell::default()).press("Ctrl+A D").assert_says("gun, period 30");
}

#[test]
fn a_census_does_not_say_when_something_settled_if_that_was_before_it_began() {
    let census = super::Command::Study(crate::explorer::tab::study::Study::Census);
    let mut sitting = Sitting::on("3o$bo!");
    sitting.order(census.clone()).assert_says("Settled at generation 9:").press("Esc");
    sitting.answer("Ctrl+G", 50).order(census.clone()).assert_says("Already settled: 12 cells");
    Sitting::on("2o!").answer("Ctrl+G", 5).order(census).assert_says("Already empty");
}

#[test]
fn a_census_names_the_whole_pattern() {
    Sitting::on("b2o$2o$bo!").press("Ctrl+A C").assert_says("The whole pattern: R-pentomino");
}
