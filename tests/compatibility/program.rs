//! Runs the program, and compares what it says with what was promised.

use std::process::Command;

use serde_json::Value;

pub fn output(args: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_coordlife"));
    command.args(args.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    let ended = command.output().unwrap();
    assert!(ended.status.success(), "{args}: {ended:?}");
    String::from_utf8(ended.stdout).unwrap()
}

/// A later release may add keys.
#[track_caller]
pub fn assert_includes(args: &str, promised: Value) -> Value {
    let found: Value = serde_json::from_str(&output(&format!("{args} --json"))).unwrap();
    for (key, value) in promised.as_object().unwrap() {
        assert_eq!(found.get(key), Some(value), "{key} of `coordlife {args}`");
    }
    found
}

#[track_caller]
pub fn assert_has_flags(command: &str, flags: &str) {
    let help = output(&format!("{command} --help"));
    let words: Vec<&str> = help.split([' ', ',', '[', '\n']).collect();
    for flag in flags.split(' ') {
        assert!(words.contains(&flag), "`coordlife {command}` has lost {flag}");
    }
}
