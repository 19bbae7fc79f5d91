//! `coordlife batch`.

use crate::{Ended, Folder};

const GLIDER: &str = "9 9 0  2 4  3 4  4 4  4 3  3 2  0";
const BLINKER: &str = "4 3  4 4  4 5  0";

fn batch(flags: &str, input: &str) -> Ended {
    Folder::new().feed(&format!("batch {flags}"), input)
}

fn numbers(flags: &str, input: &str) -> String {
    batch(flags, input).success().trim_end().replace('\n', " ")
}

#[test]
fn a_glider_runs_until_it_would_overflow() {
    assert_eq!(numbers("", GLIDER), "8 8 8 7 7 8 7 6 6 8 16");
}

#[test]
fn spelled_digits_give_roman_numerals() {
    let job = "ONE OH\nNINER\nONE TWO\nTWO\nTWO\nZERO\n";
    assert_eq!(batch("--roman", job).success(), "   \nXII\n");
}

#[test]
fn the_grid_is_drawn() {
    assert_eq!(
        numbers("--grid", "5 6 1  2 3  3 3  4 3  0"),
        "...... ...... .OOO.. ...... ...... 1"
    );
}

#[test]
fn the_grid_grows_instead_of_overflowing() {
    let ended = batch("--grow", &GLIDER.replacen(" 0 ", " 40 ", 1));
    assert!(ended.errors.contains("grew to 15 by 15"), "{ended:?}");
    assert!(ended.success().starts_with("14\n14\n14\n13\n"));
}

#[test]
fn a_colony_that_repeats_is_stopped_or_skipped_through() {
    let ended = batch("", &format!("7 7 0 {BLINKER}"));
    assert!(ended.errors.contains("step 2 is the same as step 0"), "{ended:?}");
    let odd = "1000000000000001";
    assert_eq!(numbers("", &format!("7 7 {odd} {BLINKER}")), format!("5 4 4 4 3 4 {odd}"));
}

#[test]
fn bad_jobs_are_refused_with_their_line() {
    batch("", "7 7 1\n4 4\n7 4\n0").assert_refused("line 3");
    batch("", "7 7 1\n4 4\n4 5\n").assert_refused("final zero");
    batch("", "7 7\nSEVENTY\n").assert_refused("line 2");
}
