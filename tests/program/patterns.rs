//! `coordlife patterns`, and the library's names as patterns.

use serde_json::json;

use crate::{Folder, call};

#[test]
fn a_search_gives_the_facts_of_each_match() {
    let loafer = json!({
        "name": "Loafer", "other_names": [], "kind": "spaceship", "period": 7,
        "speed": "c/7 orthogonal", "population": 20, "discoverer": "Josh Ball", "year": 2013,
        "rule": "B3/S23", "apgcode": "xq7_3nw17862z6952",
        "description": "Twenty cells that push a loaf along at c/7",
    });
    assert_eq!(call("patterns c/7 spaceship --json").json()["patterns"][0], loafer);
    assert_eq!(
        call("patterns loafer c/7").success(),
        "loafer  Twenty cells that push a loaf along at c/7 (Josh Ball, 2013)\n"
    );
}

#[test]
fn no_match_is_said_but_is_no_failure() {
    let ended = call("patterns xyzzy");
    assert!(ended.errors.contains("no pattern in the library matches \"xyzzy\""));
    assert_eq!(ended.success(), "");
    assert_eq!(call("patterns xyzzy --json").json(), json!({ "patterns": [] }));
}

#[test]
fn every_listed_name_is_the_entry_of_its_line() {
    let listed = call("patterns --all").success();
    assert_eq!(listed.lines().count(), coordlife::catalogue::all().count());
    for (line, entry) in listed.lines().zip(coordlife::catalogue::all()) {
        assert_eq!(line.split(' ').next().and_then(coordlife::catalogue::find), Some(entry));
    }
}

#[test]
fn a_name_brings_its_rule_and_its_author_unless_a_file_has_that_name() {
    let replicator = call("run HIGHLIFE-replicator").success();
    assert!(replicator.contains("rule = B36/S23") && replicator.contains("#O Nathan Thompson"));
    assert_eq!(call("run 101 --json").json()["population"], 64);
    assert_eq!(Folder::with("101", "3o!").call("run 101 --json").json()["population"], 3);
}

#[test]
fn a_misspelt_name_is_told_the_near_ones() {
    call("run coperhaed").assert_refused("Did you mean \"copperhead\"?");
    call("run gosper").assert_refused("Did you mean \"Gosper glider gun\"");
    assert!(!call("run glider.rle").errors.contains("Did you mean"));
}
