//! Files as editors, forums and spreadsheets leave them. Each opens as it was meant, or is refused.

use coordlife::{Cell, Colony, Pattern};

use crate::{Ended, Folder};

/// Saves `bytes` under the first word of `args`, and runs that.
fn run(args: &str, bytes: impl AsRef<[u8]>) -> Ended {
    Folder::with(args.split(' ').next().unwrap(), bytes).call(&format!("run {args}"))
}

fn utf16(text: &str) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn colony(pairs: &str) -> Colony {
    let cell = |(x, y): (&str, &str)| Cell::new(x.parse().unwrap(), y.parse().unwrap());
    pairs.split(' ').filter_map(|pair| pair.split_once(',')).map(cell).collect()
}

macro_rules! opens {
    ($($name:ident: $args:expr, $bytes:expr => $cells:expr;)*) => {$(
        #[test]
        fn $name() {
            let result: Pattern = run($args, $bytes).success().parse().unwrap();
            assert_eq!(result.colony, colony($cells));
        }
    )*};
}

macro_rules! is_refused {
    ($($name:ident: $args:expr, $bytes:expr => $cause:expr;)*) => {$(
        #[test]
        fn $name() {
            run($args, $bytes).assert_refused($cause);
        }
    )*};
}

opens! {
    fenced_in_markdown: "post.txt", "```text\n.O\nOO\n```\n" => "1,0 0,1 1,1";
    rle_plain: "a.rle", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" => "1,0 2,1 0,2 1,2 2,2";
    rle_from_notepad: "a.rle", "\u{FEFF}#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$\r\n3o!\r\n" =>
        "1,0 2,1 0,2 1,2 2,2";
    rle_utf16: "a.rle", utf16("x = 3, y = 1\r\n3o!\r\n") => "0,0 1,0 2,0";
    rle_latin1_comment: "a.rle", b"#C p\xE9riode 2\nx = 3, y = 1\n3o!\n" => "0,0 1,0 2,0";
    rle_carriage_returns_only: "a.rle", "#C old Mac\rx = 3, y = 1\r3o!\r" => "0,0 1,0 2,0";
    rle_header_without_spaces: "a.rle", "x=3,y=1,rule=b3/s23\n3o!" => "0,0 1,0 2,0";
    rle_header_in_capitals: "a.rle", "X = 3, Y = 1, RULE = B3 / S23\n3o!\n" => "0,0 1,0 2,0";
    rle_pasted_from_a_forum: "a.rle", "\n\n    x = 3, y = 3, rule = B3/S23\n    bo$2bo$\n\n    3o! \nA glider, as promised.\n" =>
        "1,0 2,1 0,2 1,2 2,2";
    rle_without_header: "clipboard.txt", "bo$2bo$3o!" => "1,0 2,1 0,2 1,2 2,2";
    rle_without_final_mark: "a.rle", "x = 3, y = 1\n3o\n" => "0,0 1,0 2,0";
    rle_counted_row_ends: "a.rle", "x = 1, y = 4\no3$o!\n" => "0,0 0,3";
    rle_line_break_within_a_count: "a.rle", "x = 13, y = 1\n1\n2bo!\n" => "12,0";
    rle_header_too_small: "a.rle", "x = 1, y = 1\n3o$o!\n" => "0,0 1,0 2,0 0,1";
    rle_header_far_too_large: "a.rle", "x = 999999999999, y = 999999999999\n2o!\n" => "0,0 1,0";
    rle_marker_letters_are_alive: "a.rle", "x = 5, y = 1\nxbybz!\n" => "0,0 2,0 4,0";
    rle_history_odd_states_are_alive: "a.rle", "x = 6, y = 1, rule = LifeHistory\nAB.CDE!\n" =>
        "0,0 3,0 5,0";
    rle_position_past_32_bits: "a.rle", "#CXRLE Pos=-5000000000,7000000000 Gen=12\nx = 2, y = 1\n2o!\n" =>
        "-5000000000,7000000000 -4999999999,7000000000";
    rle_empty_pattern: "a.rle --gens 5", "x = 0, y = 0, rule = B3/S23\n!\n" => "";
    rle_glider_travels: "a.rle --gens 1500", "x = 3, y = 3\nbo$2bo$3o!\n" =>
        "376,375 377,376 375,377 376,377 377,377";
    rule_with_no_survival: "a.rle --gens 1", "x = 2, y = 1, rule = B2/S\n2o!\n" =>
        "0,-1 1,-1 0,1 1,1";
    rule_survival_first: "a.rle --gens 1", "x = 3, y = 1, rule = 23/3\n3o!\n" => "1,-1 1,0 1,1";
    rule_option_overrides_file: "a.rle --gens 1 --rule b2s", "x = 2, y = 1, rule = B3/S23\n2o!\n" =>
        "0,-1 1,-1 0,1 1,1";
    cells_without_name: "glider.cells", ".O\n..O\nOOO\n" => "1,0 2,1 0,2 1,2 2,2";
    cells_empty_line_is_a_row: "two.cells", "!Name: two\r\n!\r\nO  \r\n\r\n..O\r\n" => "0,0 2,2";
    cells_with_stars: "stars.txt", ".*.\n..*\n***\n" => "1,0 2,1 0,2 1,2 2,2";
    life_105_blocks: "blocks.lif", "#Life 1.05\n#D two blocks\n#N\n#P -1 -1\n**\n#P 10 4\n.*\n*\n" =>
        "-1,-1 0,-1 11,4 10,5";
    life_106_keeps_coordinates: "list.lif", "#Life 1.06\n0 -1\n  +1\t0\n\n-100 250\n0 -1\n" =>
        "0,-1 1,0 -100,250";
    coordinates_from_a_spreadsheet: "cells.csv", "\u{FEFF}x;y\r\n3;-4\r\n5;6\r\n;\r\n" =>
        "3,-4 5,6";
    macrocell: "glider.mc", "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n" =>
        "1,1 2,2 0,3 1,3 2,3";
    content_beats_extension: "really-rle.cells", "x = 3, y = 1\n3o!\n" => "0,0 1,0 2,0";
    torus_wraps: "a.rle --gens 1", "#CXRLE Pos=-2,-2\nx = 1, y = 3, rule = B3/S23:T5,5\no$o$o!\n" =>
        "-2,-1 -1,-1 2,-1";
    sheet_does_not: "a.rle --gens 1 --board sheet:5x5", "#CXRLE Pos=-2,-2\nx = 1, y = 3, rule = B3/S23\no$o$o!\n" =>
        "-2,-1 -1,-1";
    mobius_by_name: "a.rle --gens 1 --board mobius:6x6", "#CXRLE Pos=-3,-3\nx = 1, y = 3, rule = B3/S23\no$o$o!\n" =>
        "-3,-2 -2,-2 2,1";
    unplaced_pattern_is_centred_on_a_board: "a.rle", "x = 3, y = 1, rule = B3/S23:T8,8\n3o!\n" =>
        "-1,0 0,0 1,0";
    centred_by_the_header: "a.rle", "x = 8, y = 8, rule = B3/S23:T8,8\n3o!\n" =>
        "-4,-4 -3,-4 -2,-4";
    endless_tube: "a.rle --gens 1", "#CXRLE Pos=100,-2\nx = 3, y = 1, rule = B3/S23:T0,5\n3o!\n" =>
        "101,-2 101,-1 101,2";
}

is_refused! {
    failed_formula: "cells.csv", "x,y\n1,2\n#REF!,3\n" => "line 3";
    failed_formula_in_german: "cells.csv", "1;2\n#NV;#NV\n" => "line 2";
    stray_symbol: "a.rle", "x = 3, y = 2\n3o$\no%o!\n" => "line 3";
    prose: "letter.txt", "Dear reader,\nthe pattern is attached.\n" => "format";
    web_page: "a.rle", "<!DOCTYPE html>\n<html><body>404 Not Found</body></html>\n" => "web page";
    empty_file: "a.rle", "" => "empty";
    bad_rule: "a.rle", "x = 1, y = 1, rule = B9/S23\no!\n" => "B9/S23";
    many_state_rule: "a.rle", "x = 2, y = 1, rule = WireWorld\nAB!\n" => "WireWorld";
    endless_count: "a.rle", "x = 1, y = 1\n99999999999999999999999999o!\n" => "limit";
    more_cells_than_memory: "a.rle --gens 1 --engine coords --max-memory 256M", "x = 1, y = 1\n900000000000o!\n" =>
        "memory";
    growth_past_memory: "a.rle --gens 100000 --engine coords --max-memory 2M", "x = 2, y = 2, rule = B2/S012345678\n2o$2o!\n" =>
        "memory";
    leaving_the_plane: "a.rle --gens 200", "#CXRLE Pos=4611686018427387890,0\nx = 3, y = 3\nbo$2bo$3o!\n" =>
        "edge";
    half_a_coordinate: "list.lif", "#Life 1.06\n0 1\n7\n" => "line 3";
    macrocell_that_refers_forward: "loop.mc", "[M2]\n4 1 1 1 1\n" => "line 2";
    cells_off_the_board: "a.rle", "#CXRLE Pos=50,50\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!\n" =>
        "board";
}
