//! The commands, flags and JSON of release 1.0, and the picture that it exported.

use serde_json::json;

use crate::program::{assert_has_flags, assert_includes, output};

const READING: &str = "--rule --board --seed --max-memory --threshold --invert --dither";
const RUNNING: &str = "-o --output --engine --threads --cell-size --size";
const ANALYSING: &str = "--gens --json --threads";

#[test]
fn every_command_keeps_its_flags() {
    let commands = [
        ("", vec![READING, RUNNING, "--terminal --half-blocks --renderer -V --version"]),
        ("run", vec![READING, RUNNING, "--gens --json"]),
        ("identify", vec![READING, ANALYSING]),
        ("census", vec![READING, ANALYSING, "--count"]),
        ("batch", vec!["--roman --grid --grow"]),
        ("pop", vec![READING, "--low-memory --renderer"]),
        ("patterns", vec!["-h"]),
        ("completions", vec!["-h"]),
        ("man", vec!["-h"]),
    ];
    for (command, flags) in commands {
        assert_has_flags(command, &flags.join(" "));
    }
}

#[test]
fn json_keeps_its_keys_and_values() {
    let run = assert_includes(
        "run acorn --gens 100 --engine tiles",
        json!({
            "generation": 100, "population": 76, "rule": "B3/S23", "engine": "tiles",
            "bounds": { "left": -33, "top": -16, "right": 14, "bottom": 12 },
        }),
    );
    assert!(run["seconds"].is_f64());
    assert_includes("run diehard --gens 130", json!({ "population": 0, "bounds": null }));
    assert_includes(
        "identify glider",
        json!({
            "kind": "spaceship", "period": 4, "dx": 1, "dy": 1,
            "speed": "c/4 diagonal", "apgcode": "xq4_153", "name": "glider",
        }),
    );
    assert_includes("identify diehard", json!({ "kind": "dies", "generation": 130 }));
    assert_includes("identify acorn --gens 10", json!({ "kind": "not periodic", "searched": 10 }));
    assert_includes(
        "census glider",
        json!({
            "fate": "settled", "generation": 0, "population": 5,
            "objects": { "xq4_153": 1 }, "names": { "xq4_153": "glider" },
        }),
    );
    assert_includes(
        "census soup:6x6 --count 3 --seed 5",
        json!({
            "soups": 3, "first_seed": 5, "growing": [], "unsettled": [],
            "longest": { "generation": 55, "seed": 6 },
            "objects": { "xp2_7": 1, "xs4_33": 3, "xs6_696": 2 },
            "names": { "xp2_7": "blinker", "xs4_33": "block", "xs6_696": "beehive" },
            "rare": { "xp2_7": 7 },
        }),
    );
}

#[test]
fn a_seed_keeps_its_soup() {
    assert!(output("run soup:8x4 --seed 7").ends_with("obo3bo$b3o2b2o$2obobobo$b6o!\n"));
}

#[test]
fn an_exported_picture_opens_whole() {
    assert_eq!(
        output("run tests/fixtures/1.0/glider.png"),
        "#CXRLE Pos=2,2 Gen=8\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
    );
}
