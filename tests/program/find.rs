//! `coordlife find`.

use coordlife::{Colony, Pattern};
use serde_json::{Value, json};

use crate::{Folder, call};

fn cells(rle: &str) -> Colony {
    rle.parse::<Pattern>().unwrap().colony
}

fn verdict(report: &Value) -> Value {
    json!([report["outcome"], report["complete"], report["results"].as_array().unwrap().len()])
}

/// Each command of the guide succeeds, and prints the names and the messages that the guide shows.
#[test]
fn the_guide_is_true() {
    let guide = include_str!("../../docs/finding.md").replace("\r\n", "\n");
    let blocks = guide.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ ").skip(1)));
    assert!(examples.len() > 10);
    let folder = Folder::new();
    for example in examples {
        let mut lines = example.lines();
        let command = lines.next().unwrap().replace('\'', "");
        let (echo, args) = command.split_once("coordlife ").unwrap();
        let input = echo.trim_start_matches("echo ").trim_end_matches("| ");
        let threads = if args.starts_with("find") { "--threads 1" } else { "" };
        let ended = folder.feed(&format!("{args} {threads}"), input);
        assert_eq!(ended.status, Some(0), "{command}: {ended:?}");
        let is_promise = |line: &&str| line.starts_with("coordlife:") || line.starts_with("#N");
        for line in lines.filter(is_promise) {
            let mut printed = ended.output.lines().chain(ended.errors.lines());
            assert!(printed.any(|printed| printed == line), "{command}: {ended:?}");
        }
    }
}

#[test]
fn the_json_tells_a_find_from_a_proof_and_from_a_stop() {
    for (options, expected) in [
        ("--cells 8", json!(["found", false, 1])),
        ("--cells 8 --count 4", json!(["found", false, 4])),
        ("--cells 8 --all", json!(["found", true, 9])),
        ("--cells 3", json!(["none", true, 0])),
        ("--cells 3 --part 1/2", json!(["stopped", false, 0])),
        ("--cells 8 --timeout 0", json!(["stopped", false, 0])),
    ] {
        assert_eq!(
            verdict(&call(&format!("find still-life {options} --json")).json()),
            expected,
            "{options}"
        );
    }
}

#[test]
fn a_part_with_no_result_does_not_say_none() {
    let ended = call("find still-life --cells 3 --part 2/2");
    assert_eq!(
        ended.errors,
        "coordlife: part 2/2 has 0 results; the other parts were not searched\n"
    );
}

#[test]
fn a_parent_is_in_the_coordinates_of_its_child() {
    let child = "#CXRLE Pos=100,-7\nx = 3, y = 3, rule = B36/S23\nb2o$2o$bo!";
    let folder = Folder::with("child.rle", child);
    for options in ["", "--margin 2", "--smallest", "--gens 2"] {
        let parent = folder.call(&format!("find parent child.rle {options}")).success();
        let run = format!("run - --gens {}", if options == "--gens 2" { 2 } else { 1 });
        assert_eq!(cells(&folder.feed(&run, &parent).success()), cells(child), "{options}");
    }
}

#[test]
fn the_box_is_the_one_that_the_header_declares() {
    for (rle, outcome) in
        [("x = 3, y = 1\n3o!", "none"), ("#CXRLE Pos=5,5\nx = 3, y = 3\n$3o!", "found")]
    {
        let report = Folder::new().feed("find parent - --margin 0 --json", rle).json();
        assert_eq!(report["outcome"], outcome);
    }
}

#[test]
fn a_ship_may_move_up_and_left() {
    let report = call("find ship --period 4 --move -1,-1 --size 4x4 --json").json();
    assert_eq!(report["results"][0]["name"], "glider");
}

#[test]
fn an_output_file_takes_the_place_of_the_printed_results() {
    let folder = Folder::new();
    assert_eq!(folder.call("find still-life --cells 7 --all -o all.mc").success(), "");
    assert_eq!(folder.call("census all.mc --json").json()["objects"].as_object().unwrap().len(), 4);
    folder.call("find still-life --cells 3 -o all.mc").success();
    assert_eq!(cells(&folder.read("all.mc")).population(), 4 * 7);
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    for (args, cause) in [
        ("still-life --cells 4 --rule B03/S23", "B0"),
        ("still-life --cells 4 --rule B3/S23:T9,9", "takes no board"),
        ("still-life --cells 4 --rule WireWorld", "4 states"),
        ("parent glider --board torus:9x9", "on a board"),
        ("parent glider --part 1/2", "cannot be split"),
        ("parent glider --gens 0", "from 1 to 64"),
        ("parent glider -o a.gif", "would show a run"),
        ("parent glider -o a.rle --place ./a.rle", "two files"),
    ] {
        call(&format!("find {args}")).assert_refused(cause);
    }
    for args in [
        "",
        "ship --period 4 --move 0,0 --size 4x4",
        "oscillator --period 2 --size 4",
        "parent glider --orphan --margin 1",
        "parent glider --count 0",
        "parent glider --count 2 --all",
        "parent glider --timeout nan",
        "parent glider --part 3/2",
    ] {
        assert_eq!(call(&format!("find {args}")).status, Some(2), "{args}");
    }
}

#[test]
fn a_file_that_is_not_this_searchs_place_is_left_alone() {
    let folder = Folder::with("notes", "my notes");
    folder.call("find still-life --cells 6 --place notes").assert_refused("not the saved place");
    assert_eq!(folder.read("notes"), "my notes");
    folder.call("find still-life --cells 6 --place p").success();
    let place = folder.read("p");
    folder.call("find still-life --cells 7 --place p").assert_refused("another search");
    assert_eq!(folder.read("p"), place);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found_and_the_same_command_goes_on() {
    use std::io::{BufRead, BufReader, Read};

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    let search = "find still-life --cells 30 --place p";
    let mut child = folder.command(&format!("{search} --all")).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let mut printed = String::new();
    output.read_line(&mut printed).unwrap();
    folder.call(search).assert_refused("another coordlife is writing it");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    output.read_to_string(&mut printed).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    let count = printed.matches('!').count();
    let further = folder.call(&format!("{search} --count {}", count + 3)).success();
    assert!(count > 0 && further.starts_with(&printed));
    assert_eq!(further.matches('!').count(), count + 3);
}
