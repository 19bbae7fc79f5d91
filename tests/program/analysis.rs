//! `coordlife identify` and `coordlife census`.

use serde_json::{Value, json};

use crate::{Folder, call};

#[test]
fn identify_names_a_ship_and_admits_defeat() {
    let glider = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "apgcode": "xq4_153", "name": "glider",
        "min_population": 5, "max_population": 5, "mod": 2, "heat": 4.0,
    });
    assert_eq!(call("identify glider --json").json(), glider);
    assert_eq!(
        call("identify diehard --json").json(),
        json!({ "kind": "dies", "generation": 130, "name": "diehard" })
    );
    let unknown =
        json!({ "kind": "not periodic", "searched": 100, "growth": null, "name": "acorn" });
    assert_eq!(call("identify acorn --gens 100 --json").json(), unknown);
    let rake = json!({ "kind": "rake", "period": 20, "speed": "c/2 orthogonal" });
    assert_eq!(call("identify space-rake --gens 4000 --json").json()["growth"], rake);
    assert_eq!(call("identify blinker --json").json()["volatility"], 0.8);
}

#[test]
fn a_bad_pattern_among_many_hides_none_of_the_others() {
    let folder = Folder::with("bad.rle", "x = 3, y = 1\n3o$?!");
    let ended = folder.call("identify block bad.rle missing.rle diehard --json");
    assert_eq!((ended.status, ended.errors.lines().count()), (Some(1), 2), "{ended:?}");
    let lines = ended.output.lines().map(|line| serde_json::from_str(line).unwrap());
    let [block, bad, missing, diehard]: [Value; 4] = Vec::from_iter(lines).try_into().unwrap();
    assert_eq!((&block["source"], &block["apgcode"]), (&json!("block"), &json!("xs4_33")));
    assert_eq!((&bad["source"], &bad["kind"]), (&json!("bad.rle"), &Value::Null));
    assert!(missing["error"].as_str().unwrap().contains("no such file"));
    assert_eq!(diehard["name"], "diehard");

    assert_eq!(
        call("identify xs4_33 die-hard").success(),
        "xs4_33\n  block: still life\n  xs4_33\n  cells 4\n\
         die-hard\n  diehard: dies after 130 generations\n"
    );
}

#[test]
fn a_census_names_a_pattern_of_several_objects_as_a_whole() {
    assert!(call("census honey-farm").success().ends_with("The whole pattern: honey farm\n"));
    assert_eq!(call("census xs4_33").success().lines().count(), 2);
    assert_eq!(call("census xs4_33 --json").json()["name"], "block");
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
    assert!(call("census glider-gun").success().starts_with("Still growing at generation"));
}

#[test]
fn the_seeds_of_a_tally_lead_back_to_their_soups() {
    let tally = call("census soup:16x16 --seed 500 --count 100 --json").json();
    let soup = |seed| call(&format!("census soup:16x16 --seed {seed} --json")).json();
    assert_eq!(soup(&tally["longest"]["seed"])["generation"], tally["longest"]["generation"]);
    let (rare, seed) = tally["rare"].as_object().unwrap().iter().next().unwrap();
    assert_eq!(soup(seed)["objects"][rare], 1);
}

#[test]
fn a_soup_that_does_not_fit_is_named_and_spoils_no_other() {
    let tally = |memory| {
        call(&format!("census soup:64x64 --count 400 --threads 1 --max-memory {memory} --json"))
            .json()
    };
    let (short, ample) = (tally("64K"), tally("1G"));
    assert_eq!((&short["soups"], &ample["too_large"]), (&json!(400), &json!([])));
    assert!(
        (1..400).contains(&short["too_large"].as_array().unwrap().len()),
        "{}",
        short["too_large"]
    );
    assert!(short["objects"]["xs4_33"].as_u64() < ample["objects"]["xs4_33"].as_u64());
}

#[test]
fn a_field_too_large_to_code_or_to_part_says_so() {
    let blocks = format!("[M2]\n{}\n", "**..**$**..**$$$".repeat(2));
    let squares: String = (1..=8).map(|n| format!("{} {n} {n} {n} {n}\n", n + 3)).collect();
    let folder = Folder::with("field.mc", blocks + &squares);
    folder.call("census field.mc --max-memory 24M").assert_refused("memory limit");
    let identity = folder.call("identify field.mc --json").json();
    assert_eq!((&identity["kind"], &identity["apgcode"]), (&json!("still life"), &json!(null)));
}

#[test]
fn objects_that_fall_apart_are_counted_whole_in_a_large_colony() {
    // A field of 10,000 blocks, and beyond it a pentadecathlon, a ship with a spark and a shuttle.
    let mut cells = Vec::new();
    for (x, y) in (0..10_000).map(|n| (n % 100 * 5, n / 100 * 5)) {
        cells.extend([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
    }
    for (name, y) in
        [("pentadecathlon", -200), ("xq4_6frc", -400), ("xp30_w33z8kqrqk8zzzx33", -600)]
    {
        let object: coordlife::Pattern = call(&format!("run {name}")).success().parse().unwrap();
        cells.extend(object.colony.cells().map(|cell| (cell.x + y, cell.y + y)));
    }
    let list: String = cells.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    let census = Folder::with("large.life", list).call("census large.life --json").json();
    let counts: Vec<_> = census["objects"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(code, count)| (&code[..4], count.as_u64().unwrap()))
        .collect();
    assert_eq!(counts, [("xp15", 1), ("xp30", 1), ("xq4_", 1), ("xs4_", 10_000)]);
}

#[test]
fn what_happened_before_a_pattern_was_saved_is_not_dated() {
    let saved = |arguments| Folder::with("late.rle", call(&format!("run {arguments}")).success());
    let ash = saved("acorn --gens 6012");
    assert!(ash.call("census late.rle").success().starts_with("Already settled: 633 cells"));
    let census = ash.call("census late.rle --json").json();
    assert_eq!((&census["already_settled"], &census["generation"]), (&json!(true), &json!(6012)));
    let census = saved("acorn --gens 5205").call("census late.rle --json").json();
    assert_eq!((&census["already_settled"], &census["generation"]), (&json!(false), &json!(5206)));

    let dying = saved("diehard --gens 100");
    assert_eq!(dying.call("census late.rle").success(), "Dies out at generation 130.\n");
    assert_eq!(dying.call("identify late.rle").success(), "dies after 30 generations\n");
    assert_eq!(dying.call("identify late.rle --json").json()["generation"], 130);

    let dead = saved("diehard --gens 200");
    assert_eq!(dead.call("census late.rle").success(), "Already empty: nothing is alive.\n");
    assert_eq!(dead.call("identify late.rle").success(), "already empty\n");
    assert_eq!(dead.call("identify late.rle --json").json()["already_empty"], true);
}

#[test]
fn a_generations_code_opens_with_its_rule_given_in_any_way() {
    let code = "xp7_174_2_0_2";
    let address = format!("https://catagolue.hatsya.com/object/{code}/g7b34s12");
    let spellings = ["/g7b34s12", "/12/34/7", "/B34/S12/C7", " --rule 12/34/7"];
    for name in spellings.map(|rule| format!("{code}{rule}")).into_iter().chain([address]) {
        assert_eq!(call(&format!("identify {name} --json")).json()["apgcode"], code);
    }
    let in_file = Folder::with("code.txt", code).call("identify code.txt --rule g7b34s12 --json");
    assert_eq!(in_file.json()["apgcode"], code);
    for name in ["xq1_03_3//2/3", "xq1_03_3 --rule BriansBrain"] {
        assert_eq!(call(&format!("identify {name} --json")).json()["apgcode"], "xq1_03_3");
    }
    call(&format!("run {code}")).assert_refused("needs its Generations rule");
    call(&format!("run {code} --rule WireWorld")).assert_refused("needs its Generations rule");
    call(&format!("run {code}/g4b34s12")).assert_refused("a state that 12/34/4 lacks");
    call("run xp2_3_3/g4b34s12").assert_refused("a state that 12/34/4 lacks");
}
