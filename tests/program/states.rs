//! `--marks`, and where rule tables are found.

use serde_json::json;

use crate::{Folder, call};

const EAST: &str = "@RULE East\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n";

#[test]
fn marks_are_dropped_unless_they_are_asked_for() {
    let folder = Folder::with("a.rle", "x = 3, y = 1, rule = LifeHistory\nACA!");
    let plain = folder.call("run a.rle --gens 1 --json");
    assert!(plain.errors.contains("marks are dropped"));
    let plain = plain.json();
    assert_eq!((&plain["rule"], plain.get("states")), (&json!("B3/S23"), None));
    for flags in ["--marks", "--rule LifeSuper"] {
        let marked = folder.call(&format!("run a.rle --gens 1 --json {flags}")).json();
        assert_eq!(
            (&marked["population"], &marked["states"]),
            (&json!(3), &json!({"1": 2, "2": 2, "3": 1}))
        );
    }
}

#[test]
fn walls_act_even_where_marks_are_dropped() {
    let folder = Folder::with("a.rle", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    let ended = folder.call("run a.rle --gens 1");
    assert!(ended.errors.contains("walls"));
    assert!(ended.success().ends_with("x = 1, y = 2, rule = B3/S23\no$o!\n"));
}

#[test]
fn a_table_is_found_beside_its_pattern_or_in_a_folder_and_goes_with_the_result() {
    let folder = Folder::with("East.rule", format!("\u{FEFF}{}", EAST.replace('\n', "\r\n")));
    let pattern = "x = 2, y = 1, rule = East\nAB!";
    std::fs::write(folder.0.path().join("a.rle"), pattern).unwrap();
    let beside = folder.call("run a.rle --gens 5").success();
    assert!(beside.starts_with("#CXRLE Pos=5,0"));
    assert_eq!(folder.feed("run - --gens 5 --rules .", pattern).success(), beside);
    assert_eq!(Folder::new().feed("run - --gens 5 --json", &beside).json()["bounds"]["left"], 10);
    folder.feed("run -", pattern).assert_refused("East.rule in");
    folder.call("run a.rle --rules nowhere").assert_refused("not a folder");
}

#[test]
fn a_rules_name_is_never_a_path() {
    let folder = Folder::with("East.rule", EAST);
    std::fs::create_dir(folder.0.path().join("in")).unwrap();
    std::fs::write(folder.0.path().join("in/a.rle"), "x = 1, y = 1, rule = ../East\nA!").unwrap();
    folder.call("run in/a.rle").assert_refused("cannot run the rule");
}

#[test]
fn a_tally_runs_the_rule_that_it_is_given() {
    let objects = |rule| {
        call(&format!("census soup:8x8 --count 5 --json --rule {rule}")).json()["objects"].clone()
    };
    assert_eq!(objects("LifeHistory"), objects("Life"));
    assert_ne!(objects("23/3/5"), objects("Life"));
    call("census soup:8x8 --count 5 --rule WireWorld").assert_refused("WireWorld");
}
