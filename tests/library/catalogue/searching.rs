//! Finding entries by a name, or by any words.

use coordlife::catalogue::{self, Entry, Kind, search};

fn found(name: &str) -> Option<&'static str> {
    catalogue::find(name).map(Entry::name)
}

#[test]
fn a_name_may_be_spelt_in_many_ways() {
    for name in ["Kok's galaxy", "KOKS-GALAXY", "kok’s_galaxy", "koksgalaxy", "galaxy"] {
        assert_eq!(found(name), Some("Kok's galaxy"), "{name}");
    }
    assert_eq!(found("2c/3-wire"), Some("2c/3 wire"));
    assert_eq!(found("barge-spaceship"), Some("Barge (spaceship)"));
    assert_eq!((found("101"), found("1 2 3")), (Some("101"), Some("1-2-3")));
}

#[test]
fn coordinates_paths_and_cells_are_not_names() {
    for text in ["", "10 1", "10,1", "./glider", "glider.rle", "b!", "#R", "acorn\nacorn"] {
        assert_eq!(found(text), None, "{text}");
    }
}

#[test]
fn the_best_match_is_first() {
    for (words, best) in [
        ("p19", "Cribbage"),
        ("period 19", "Cribbage"),
        ("Period-19 oscillator", "Cribbage"),
        ("eppstein", "Weekender"),
        ("the snark", "Snark"),
        ("loafer c/7", "Loafer"),
        ("gun period 30", "Gosper glider gun"),
        ("guns", "Gosper glider gun"),
        ("fishhook", "Eater 1"),
        ("copperh", "Copperhead"),
        ("kok", "Kok's galaxy"),
        ("xq7_3nw17862z6952", "Loafer"),
        ("xq7_3nw", "Loafer"),
        ("highlife replicator", "HighLife replicator"),
        ("found by josh ball in 2013", "Loafer"),
    ] {
        assert_eq!(search(words).first().map(|entry| entry.name()), Some(best), "{words}");
    }
}

#[test]
fn a_fact_finds_all_the_entries_that_have_it() {
    let assert_finds = |words: &str, has_fact: &dyn Fn(&Entry) -> bool| {
        let found = search(words);
        let wanted = Vec::from_iter(catalogue::all().filter(|entry| has_fact(entry)));
        assert!(!wanted.is_empty() && wanted.iter().all(|entry| found.contains(entry)), "{words}");
        assert!(found.len() <= wanted.len() + wanted.len() / 2, "{words} finds too many");
    };
    assert_finds("c/4 diagonal", &|entry| entry.speed() == Some("c/4 diagonal"));
    assert_finds("2013", &|entry| entry.year() == Some(2013));
    assert_finds("highlife", &|entry| entry.rule() == "B36/S23");
    assert_finds("day & night", &|entry| entry.rule() == "B3678/S34678");
    assert_finds("still lifes", &|entry| entry.is(Kind::StillLife));
    assert_finds("reflectors", &|entry| entry.is(Kind::Reflector));
    assert_finds("ekstrom", &|entry| entry.discoverer() == Some("Simon Ekström"));
    assert_finds("", &|_| true);
}

#[test]
fn a_figure_is_not_a_part_of_a_longer_one() {
    assert!(search("p19").iter().all(|entry| entry.period() == Some(19)));
    assert!(search("c/7").iter().all(|entry| entry.name() != "Weekender"));
    assert!(search("loafer c/4").is_empty() && search("no such thing at all").is_empty());
    // Nothing is from the year 201, so the year is still being typed.
    assert_eq!(search("loafer 201")[0].name(), "Loafer");
}

#[test]
fn a_pattern_with_a_role_keeps_its_behaviour() {
    let snark = catalogue::find("snark").unwrap();
    assert_eq!((snark.kind(), snark.behaviour()), (Kind::Reflector, Some(Kind::StillLife)));
    assert!(catalogue::of_kind(Kind::StillLife).contains(&snark));
    assert_eq!(catalogue::of_kind(Kind::Reflector)[0], snark);
}

#[test]
fn an_entry_with_no_written_line_is_described_by_its_facts() {
    let dart = catalogue::find("dart").unwrap();
    assert_eq!(dart.description(), "A spaceship of 34 cells; c/3 orthogonal; period 3");
}
