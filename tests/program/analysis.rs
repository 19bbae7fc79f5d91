//! `coordlife identify` and `coordlife census`.

use serde_json::json;

use crate::call;

#[test]
fn identify_names_a_ship_and_admits_defeat() {
    let glider = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "apgcode": "xq4_153", "name": "glider",
    });
    assert_eq!(call("identify glider --json").json(), glider);
    assert_eq!(
        call("identify diehard --json").json(),
        json!({ "kind": "dies", "generation": 130 })
    );
    let unknown = json!({ "kind": "not periodic", "searched": 100 });
    assert_eq!(call("identify acorn --gens 100 --json").json(), unknown);
}

#[test]
fn a_census_counts_objects_by_code_and_name() {
    let census = call("census r-pentomino --json").json();
    assert_eq!(census["generation"], 1103);
    assert_eq!(
        (&census["objects"]["xs4_33"], &census["objects"]["xq4_153"]),
        (&json!(8), &json!(6))
    );
    assert_eq!(census["names"]["xs4_33"], "block");
    assert!(call("census glider-gun").success().starts_with("It keeps growing"));
}

#[test]
fn the_seeds_of_a_tally_lead_back_to_their_soups() {
    let tally = call("census soup:16x16 --seed 500 --count 100 --json").json();
    let soup = |seed| call(&format!("census soup:16x16 --seed {seed} --json")).json();
    assert_eq!(soup(&tally["longest"]["seed"])["generation"], tally["longest"]["generation"]);
    let (rare, seed) = tally["rare"].as_object().unwrap().iter().next().unwrap();
    assert_eq!(soup(seed)["objects"][rare], 1);
}
