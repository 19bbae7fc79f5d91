//! The commands, flags and JSON that release 2.0 added, and the files that it wrote.

use std::fs::File;

use coordlife::Automaton;
use coordlife::search::finder::{Collision, FindOptions, Finder, Question, StillLifes};
use serde_json::{Value, json};

use crate::program::{assert_has_flags, assert_includes, output};

const FINDING: &str = "--rule --rules --max-memory --count --all --timeout --threads -o --output --json --place --part";

#[test]
fn every_command_keeps_its_flags() {
    assert_has_flags("patterns", "--all --json");
    for (kind, flags) in [
        ("oscillator", "--period --size --symmetry"),
        ("ship", "--period --size --symmetry --move"),
        ("still-life", "--cells"),
        ("stable", "--seed"),
        ("parent", "--gens --margin --orphan --smallest"),
        ("collision", "--gliders --makes"),
        ("catalyst", "--with --gens"),
    ] {
        assert_has_flags(&format!("find {kind}"), &format!("{flags} {FINDING}"));
    }
}

#[test]
fn json_keeps_its_keys_and_values() {
    assert_includes(
        "run glider --rule LifeHistory --gens 4 --marks=drop",
        json!({ "rule": "B3/S23" }),
    );
    assert_includes("census block", json!({ "already_settled": true, "name": "block" }));
    let lines = output("identify glider loafer --json");
    let source = |line| serde_json::from_str::<Value>(line).unwrap()["source"].clone();
    assert_eq!(Vec::from_iter(lines.lines().map(source)), ["glider", "loafer"]);

    let promised = json!({ "outcome": "found", "complete": true, "covered": 1.0 });
    let boat = &assert_includes("find still-life --cells 5 --all", promised)["results"][0];
    assert_eq!(
        json!([boat["population"], boat["apgcode"], boat["name"]]),
        json!([5, "xs5_253", "boat"])
    );
    assert!(boat["rle"].is_string());
    assert_includes("find oscillator --period 3 --size 3x3", json!({ "outcome": "none" }));

    let loafer = &assert_includes("patterns loafer c/7", json!({}))["patterns"][0];
    let keys = ["name", "kind", "period", "speed", "population", "discoverer", "year", "rule"];
    assert_eq!(
        json!(keys.map(|key| &loafer[key])),
        json!(["Loafer", "spaceship", 7, "c/7 orthogonal", 20, "Josh Ball", 2013, "B3/S23"])
    );
}

#[test]
fn a_haul_of_generations_opens_whole() {
    let promised = json!({
        "indices": [[5, 6]],
        "longest": {"generation": 49, "index": 6},
        "objects": {"xs4_33": 4, "xs5_253": 2, "xs6_696": 1},
        "rule": "23/3/3",
        "samples": {"xs4_33": [6], "xs5_253": [5], "xs6_696": [5]},
        "symmetry": "D2_+1",
    });
    assert_includes("merge tests/fixtures/2.0/haul.txt", promised);
}

#[test]
fn a_saved_place_keeps_its_results() {
    let collision = Collision { gliders: Some(2), ..Collision::default() };
    for (name, question, promised) in [
        ("still-lifes", Question::StillLifes(StillLifes { cells: 7 }), [(7, None), (7, None)]),
        ("collisions", Question::Collision(collision), [(10, Some(8)), (10, Some(0))]),
    ] {
        let path = format!("{}/tests/fixtures/2.0/{name}.place", env!("CARGO_MANIFEST_DIR"));
        let mut finder =
            Finder::new(&question, &Automaton::default(), &FindOptions::default()).unwrap();
        finder.resume(&mut File::open(path).unwrap(), &|_| true).unwrap();
        // It may not search, so these can only be the results in the file.
        let found = [(); 2].map(|()| finder.next(|_| false).unwrap().unwrap());
        let sizes = found.map(|it| (it.colony.population(), it.leaves.map(|ash| ash.population())));
        assert_eq!(sizes, promised, "{name}");
    }
}

#[test]
fn a_link_opens_whole() {
    let link = include_str!("../fixtures/2.0/link.txt").trim();
    assert_eq!(
        output(&format!("run {link}")),
        "#CXRLE Pos=1,1 Gen=6\n#N Mine\n#C Bookmark 0 1 0\nx = 3, y = 4, rule = B36/S23\nbo$obo$obo$b2o!\n"
    );
}

#[test]
fn a_picture_opens_with_its_rule_table() {
    let promised = json!({ "rule": "Mine", "states": {"2": 2} });
    assert_includes("run tests/fixtures/2.0/table.png --gens 1", promised);
}
