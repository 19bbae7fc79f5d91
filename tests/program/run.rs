//! `coordlife run`, and what every command shares: exit statuses, pipes and signals.

use std::io::Read;

use serde_json::json;

use crate::{Ended, Folder, call};

#[test]
fn json_reports_the_result() {
    let mut report = call("run r-pentomino --gens 1,103 --engine tiles --json").json();
    assert!(report["seconds"].take().as_f64() > Some(0.0));
    let bounds = json!({ "left": -240, "top": -258, "right": 260, "bottom": 266 });
    let expected = json!({
        "generation": 1103, "population": 116, "rule": "B3/S23", "engine": "tiles",
        "bounds": bounds, "seconds": null,
    });
    assert_eq!(report, expected);
    assert!(call("run diehard --gens 130 --json").json()["bounds"].is_null());
}

#[test]
fn a_run_goes_on_from_any_file_that_it_wrote() {
    let expected = call("run acorn --gens 500 --json").json();
    for name in ["a.rle", "a.mc", "a.life", "a.csv", "a.lif", "a.rle.gz", "a.mc.gz", "a.png"] {
        let folder = Folder::new();
        assert_eq!(folder.call(&format!("run acorn --gens 200 --output {name}")).success(), "");
        let report = folder.call(&format!("run {name} --gens 300 --json")).json();
        assert_eq!(report["population"], expected["population"], "{name}");
        assert_eq!(report["bounds"], expected["bounds"], "{name}");
    }
}

#[test]
fn standard_input_and_apgcodes_are_patterns() {
    let glider = call("run xq4_153 --gens 4").success();
    let report = Folder::new().feed("run - --gens 4 --json", &glider).json();
    assert_eq!((&report["generation"], &report["population"]), (&json!(8), &json!(5)));
}

#[test]
fn a_link_opens_as_an_argument_in_a_file_and_on_standard_input() {
    let link = "https://example.org/life/#rle=bo%242bo%243o!&at=1,1";
    let folder = Folder::with("link.txt", format!("{link}\r\n"));
    let glider = folder.call(&format!("run {link}")).success();
    assert!(glider.ends_with("bo$2bo$3o!\n"), "{glider}");
    assert_eq!(folder.call("run link.txt").success(), glider);
    assert_eq!(folder.feed("run -", link).success(), glider);
}

#[test]
fn a_warning_does_not_repeat_a_link() {
    let ended = call("run #rle=x=3,y=1,rule=LifeHistory%0AACA! --rule Life");
    assert!(ended.errors.starts_with("coordlife: warning: the link: "), "{ended:?}");
}

#[test]
fn a_file_that_is_longer_than_any_link_is_read_whole() {
    let folder = Folder::with("long.rle", "o$".repeat(100_000) + "o!");
    assert_eq!(folder.call("run long.rle --json").json()["population"], 100_001);
}

#[test]
fn what_a_format_cannot_hold_is_warned_of() {
    let ended = call("run acorn --gens 10 --rule B36/S23 --output a.cells");
    assert!(ended.status == Some(0) && ended.errors.contains("warning"), "{ended:?}");
}

#[test]
fn the_population_history_has_every_generation() {
    let folder = Folder::new();
    folder.call("run r-pentomino --gens 3 --output r.population.csv").success();
    assert_eq!(folder.read("r.population.csv"), "generation,population\n0,5\n1,6\n2,7\n3,9\n");
}

#[test]
fn a_refusal_leaves_the_output_as_it_was() {
    let folder = Folder::with("kept.rle", "3o!");
    folder.call("run missing.rle --output kept.rle").assert_refused("missing.rle");
    folder.call("run acorn --rule B9 --output kept.rle").assert_refused("B9");
    folder.call("run acorn --output kept.doc").assert_refused("kept.doc");
    folder.call("run acorn --output no/such.rle").assert_refused("no/such.rle");
    folder.call("run acorn --board torus:40x30 --engine hashlife").assert_refused("board");
    assert_eq!(folder.read("kept.rle"), "3o!");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_wrong_call_has_status_two() {
    for args in ["run", "run acorn --gens -1", "run acorn --engine steam", "run acorn --threads 0"]
    {
        let ended = call(args);
        assert_eq!((ended.status, &*ended.output), (Some(2), ""), "{args}");
    }
}

#[test]
fn a_colony_that_outgrows_its_memory_is_saved() {
    let folder = Folder::new();
    folder.call("run acorn --rule B2/S --gens 1e6 --max-memory 1M -o a.mc").assert_refused("a.mc");
    let saved = folder.call("run a.mc --json").json();
    let again =
        call(&format!("run acorn --rule B2/S --gens {} --json", saved["generation"])).json();
    assert!(saved["generation"].as_u64() > Some(100));
    assert_eq!(saved["population"], again["population"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    let mut child = folder.command("run soup:2000x2000").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let ended = Ended::from(child.wait_with_output().unwrap());
    assert_eq!((ended.status, &*ended.errors), (Some(0), ""));
}

#[test]
fn escape_codes_in_a_message_stay_text() {
    let ended = Folder::new().feed("run -", "x = 1, y = 1, rule = \x1b[2J\no!");
    ended.assert_refused(r"\u{1b}[2J");
}

#[test]
fn escape_codes_in_a_bad_argument_stay_text() {
    let ended = call("run glider --gens \x1b]2;taken\x07\u{202E}");
    assert_eq!(ended.status, Some(2));
    assert!(!ended.errors.contains(['\x1b', '\x07', '\u{202E}']), "{ended:?}");
}

#[test]
fn a_history_that_outgrows_its_memory_keeps_its_rows() {
    let folder = Folder::new();
    folder
        .call("run acorn --rule B2/S --gens 1e5 --max-memory 1M -o a.population.csv")
        .assert_refused("rows so far");
    let rows = folder.read("a.population.csv");
    assert!(rows.starts_with("generation,population\n0,7\n") && rows.lines().count() > 100);
}

/// A folder with `full.mc`, a square of 2^30 live cells.
fn with_a_full_square() -> Folder {
    let full = format!("[M2]\n{}\n", "********$".repeat(8));
    let squares: String = (1..=12).map(|n| format!("{} {n} {n} {n} {n}\n", n + 3)).collect();
    Folder::with("full.mc", full + &squares)
}

#[test]
fn a_list_of_absurd_length_is_refused_with_a_format_that_would_serve() {
    with_a_full_square().call("run full.mc -o a.csv").assert_refused("2^28 rows");
}

#[test]
fn each_colony_that_is_too_large_for_its_format_is_rescued_under_a_new_name() {
    let folder = with_a_full_square();
    for rescue in ["a.csv.mc", "a.csv.1.mc", "a.csv.2.mc"] {
        folder.call("run full.mc -o a.csv").assert_refused(&format!("saved in {rescue}"));
        assert_eq!(folder.call(&format!("run {rescue} --json")).json()["population"], 1 << 30);
    }
}

#[cfg(target_os = "linux")]
mod signals {
    use std::os::unix::process::CommandExt;
    use std::process::Child;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Whether a line of `/proc/PID/status` has a signal.
    fn has(child: &Child, line: &str, signal: Signal) -> bool {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mask = status.lines().find_map(|text| text.strip_prefix(line)).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
    }

    /// Starts an endless run with this action for a hang-up, and waits until it catches signals.
    #[expect(unsafe_code, reason = "no safe call sets a child's signal action")]
    fn start(folder: &Folder, on_hang_up: libc::sighandler_t) -> Child {
        let mut command = folder.command("run glider --gens 1e15 --engine coords -o a.rle");
        // SAFETY: `signal` is safe to call between a fork and an exec.
        unsafe {
            command.pre_exec(move || {
                libc::signal(libc::SIGHUP, on_hang_up);
                Ok(())
            })
        };
        let child = command.spawn().unwrap();
        while !has(&child, "SigCgt:", Signal::XCPU) {
            std::thread::yield_now();
        }
        child
    }

    #[test]
    fn ctrl_c_or_a_hang_up_writes_the_generation_reached() {
        for signal in [Signal::INT, Signal::HUP] {
            let folder = Folder::new();
            let child = start(&folder, libc::SIG_DFL);
            kill_process(Pid::from_child(&child), signal).unwrap();
            let ended = Ended::from(child.wait_with_output().unwrap());
            let saved = folder.call("run a.rle --json").json();
            assert_eq!((ended.status, &saved["population"]), (Some(130), &json!(5)));
            assert!(
                ended.errors.contains(&format!("generation {}", saved["generation"])),
                "{ended:?}"
            );
        }
    }

    #[test]
    fn under_nohup_a_hang_up_stays_ignored() {
        let folder = Folder::new();
        let mut child = start(&folder, libc::SIG_IGN);
        let is_ignored = has(&child, "SigIgn:", Signal::HUP);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(is_ignored);
    }
}

#[test]
fn auto_gives_its_reasons_only_when_asked() {
    let folder = Folder::new();
    let errors = |filter: &str| {
        let mut command = folder.command("run glider-gun --gens 1e9 --json");
        Ended::from(command.env("RUST_LOG", filter).output().unwrap()).errors
    };
    let reasons = errors("coordlife=debug");
    assert!(reasons.contains("36 cells start on coords: it is small"), "{reasons}");
    assert!(reasons.contains("to hashlife, on trial for"), "{reasons}");
    assert_eq!(errors("off"), "");
}

#[test]
fn the_program_describes_itself() {
    assert_eq!(
        call("--version").success().trim(),
        concat!("coordlife ", env!("CARGO_PKG_VERSION"))
    );
    assert!(call("man").success().contains("COORDLIFE CENSUS"));
    assert!(call("completions bash").success().contains("--max-memory"));
    let listed = call("patterns").success();
    assert_eq!(listed.lines().count(), coordlife::catalogue::stamps().count());
    for name in listed.lines().filter_map(|line| line.split(' ').next()) {
        assert!(call(&format!("run {name} --json")).json()["population"].as_u64() > Some(0));
    }
}
