//! The commands, flags, JSON and links that release 1.1 added, and the files that it wrote.

use serde_json::json;

use crate::program::{assert_has_flags, assert_includes, output};

#[test]
fn every_command_keeps_its_flags() {
    let commands = [
        ("", "--rules"),
        ("run", "--rules --marks"),
        ("identify", "--rules"),
        ("census", "--rules"),
        ("pop", "--rules"),
        (
            "search",
            "--rule --symmetry --root --first --count --threads -o --output --json --max-memory",
        ),
        ("merge", "-o --output --json"),
    ];
    for (command, flags) in commands {
        assert_has_flags(command, flags);
    }
}

#[test]
fn json_keeps_its_keys_and_values() {
    assert_includes("run glider --rule /2/3 --gens 1", json!({ "states": {"1": 5, "2": 5} }));
    assert_includes(
        "identify xp2_7",
        json!({
            "min_population": 3, "max_population": 3, "mod": 1, "heat": 4.0,
            "rotor": 4, "stator": 1, "volatility": 0.8,
        }),
    );
    assert_includes(
        "identify glider-gun",
        json!({ "growth": { "kind": "gun", "period": 30, "speed": null } }),
    );
    assert_includes("census soup:6x6 --count 1", json!({ "too_large": [] }));
}

#[test]
fn a_search_keeps_its_json_and_its_haul_opens_whole() {
    let promised = json!({
        "indices": [[5, 6]],
        "longest": {"generation": 644, "index": 5},
        "names": {"xs4_33": "block", "xs5_253": "boat", "xs6_696": "beehive", "xs8_6996": "pond"},
        "notable": {},
        "objects": {"xp2_7": 2, "xs4_33": 18, "xs5_253": 2, "xs6_696": 2, "xs8_6996": 2},
        "root": "k_abc_",
        "rule": "B36/S23",
        "samples": {"xp2_7": [5], "xs4_33": [5, 6], "xs5_253": [6], "xs6_696": [5], "xs8_6996": [5]},
        "soups": 2,
        "symmetry": "C2_4",
    });
    assert_includes(
        "search --rule b36s23 --symmetry C2_4 --root k_abc_ --first 5 --count 2",
        promised.clone(),
    );
    assert_includes("merge tests/fixtures/1.1/haul.txt", promised);
}

#[test]
fn links_open_whole() {
    let link = include_str!("../fixtures/1.1/link.txt").trim();
    assert_eq!(
        output(&format!("run {link}")),
        "#CXRLE Pos=-1,-1 Gen=2\n#N Mine\n#C one\nx = 4, y = 4, rule = B36/S23\n2bo$b2o$ob2o$b2o!\n"
    );
    assert_includes("run #rle=bo%242bo%243o!", json!({ "population": 5 }));
    assert_includes(
        "run https://example.org/#pattern=acorn&at=1,2&zoom=1",
        json!({ "population": 7 }),
    );
}

#[test]
fn a_picture_with_states_opens_whole() {
    assert_eq!(
        output("run tests/fixtures/1.1/wire.png"),
        "#CXRLE Pos=-3,4 Gen=7\nx = 4, y = 1, rule = WireWorld\nBA2C!\n"
    );
}
