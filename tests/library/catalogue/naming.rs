//! The analyses name what the library knows.

use coordlife::analysis::{Search, census, name_after_census};
use coordlife::catalogue::{self, Kind};
use coordlife::report::Description;
use coordlife::search::Haul;
use coordlife::{Cell, Colony, Pattern, Symmetry};

use crate::{after, pattern};

fn within(generations: u64) -> Search {
    Search { generations: Some(generations), ..Search::default() }
}

fn name_of(pattern: &Pattern) -> Option<&'static str> {
    Description::of(pattern, &within(2000), &|_| true).unwrap().name()
}

/// The entry of `name`, so many `generations` later, turned and moved.
fn disguised(name: &str, generations: u64) -> Pattern {
    let own = catalogue::find(name).unwrap().pattern();
    let later = after(&own, generations).colony();
    own.part(later.transformed(Symmetry::Clockwise, Cell::new(-1000, 77)).unwrap())
}

#[test]
fn a_pattern_that_repeats_is_named_in_any_phase() {
    for name in ["Snark", "Kok's galaxy", "weekender", "honey farm", "bomber", "Star Wars photon"] {
        assert_eq!(name_of(&disguised(name, 5)), Some(name));
    }
    for name in ["half-bakery", "very long ship", "block on cover", "cis-queen bee shuttle"] {
        assert_eq!(name_of(&disguised(name, 5)), Some(name));
    }
}

#[test]
fn only_a_still_life_keeps_its_name_under_another_rule() {
    let under = |rule: &str, name| Pattern { rule: rule.parse().unwrap(), ..disguised(name, 0) };
    assert_eq!(name_of(&under("HighLife", "loaf")), Some("loaf"));
    assert_eq!(name_of(&under("HighLife", "glider")), None);
    assert_eq!(name_of(&under("HighLife", "diehard")), None);
    assert_eq!(name_of(&under("LifeHistory", "diehard")), Some("diehard"));
}

#[test]
fn a_pattern_that_does_not_repeat_is_named_by_its_shape() {
    for name in ["acorn", "diehard", "Fx77", "HighLife replicator", "WireWorld XOR gate"] {
        assert_eq!(name_of(&disguised(name, 0)), Some(name));
    }
    assert_eq!(name_of(&disguised("diehard", 40)), None);
    let agar = catalogue::find("houndstooth agar").unwrap().pattern();
    assert_eq!(name_of(&agar), Some("houndstooth agar"));
}

#[test]
fn a_puffer_or_a_rake_is_named_in_a_later_generation() {
    for name in ["space rake", "blinker puffer 1"] {
        assert_eq!(name_of(&disguised(name, 101)), Some(name));
    }
}

#[test]
fn a_gun_is_named_whichever_of_its_gliders_are_left() {
    for name in ["Gosper glider gun", "Simkin glider gun", "bi-gun"] {
        assert_eq!(name_of(&disguised(name, 1013)), Some(name));
    }
    let gun = after(&catalogue::find("gun").unwrap().pattern(), 1013).colony();
    let pieces = coordlife::analysis::pieces(&gun, 2, |_| true).unwrap();
    let is_kept = |piece: &&Colony| !(12..200).contains(&piece.bounds().unwrap().top);
    let thinned: Colony = pieces.iter().filter(is_kept).flat_map(Colony::cells).collect();
    assert!(thinned.population() + 100 < gun.population());
    assert_eq!(name_of(&thinned.into()), Some("Gosper glider gun"));
}

#[test]
fn a_gun_with_anything_else_has_no_name() {
    let gun = catalogue::find("gun").unwrap().colony();
    let block = pattern("2o$2o!").colony;
    for (other, dy) in [(&block, -5), (&block, -500), (&gun, -100)] {
        let both = gun.union(&other.translated(0, dy).unwrap());
        assert_eq!(name_of(&both.into()), None, "{dy}");
    }
}

#[test]
#[ignore = "it takes a minute: run it after a change to the table or to the naming of guns"]
fn every_gun_is_named_in_another_phase() {
    let guns = catalogue::all().filter(|entry| entry.behaviour() == Some(Kind::Gun));
    let unnamed = guns.filter(|gun| {
        let later = disguised(gun.name(), 77);
        let named = [2000, 16_000].into_iter().find_map(|generations| {
            Description::of(&later, &within(generations), &|_| true).unwrap().entry
        });
        named.is_none_or(|entry| entry.period() != gun.period())
    });
    assert_eq!(Vec::from_iter(unnamed.map(|gun| gun.name())), [""; 0]);
}

#[test]
fn a_census_also_names_the_whole() {
    let whole = |pattern: &Pattern| {
        let census = census(pattern, &Search::default(), |_| true).unwrap();
        name_after_census(pattern, &census, &Search::default(), |_| true).unwrap()
    };
    for (name, generations) in [("traffic light", 1), ("R-pentomino", 0), ("Gosper glider gun", 47)]
    {
        assert_eq!(whole(&disguised(name, generations)), Some(name));
    }
    assert_eq!(whole(&disguised("R-pentomino", 2000)), None);
}

#[test]
fn a_haul_names_what_grows() {
    let haul = Haul::new(&Default::default(), "C1".parse().unwrap(), "k_").unwrap();
    for (code, name) in [
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
        ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
    ] {
        assert_eq!(haul.name_of(code), Some(name));
    }
}
