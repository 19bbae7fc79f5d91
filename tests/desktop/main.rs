//! The real program under real window managers and in a real terminal.
//!
//! These tests are ignored, since a bare machine lacks the tools. `.ci/run` installs them, and runs
//! `cargo test --test desktop -- --ignored --test-threads 1`. `COORDLIFE` names another binary to test.

#![cfg(target_os = "linux")]

mod cells;
#[allow(dead_code, reason = "only open edges are needed here")]
#[path = "../library/dense.rs"]
mod dense;
mod pop;
mod screen;
mod terminal;
mod wayland;
mod window;

use std::fmt::Debug;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

fn binary() -> String {
    std::env::var("COORDLIFE").unwrap_or(env!("CARGO_BIN_EXE_coordlife").into())
}

/// Looks again and again until it sees something that is `wanted`, and returns that.
#[track_caller]
fn wait_for<T: Debug>(mut look: impl FnMut() -> T, wanted: impl Fn(&T) -> bool) -> T {
    let patience = Instant::now() + Duration::from_secs(60);
    loop {
        let seen = look();
        if wanted(&seen) {
            return seen;
        }
        assert!(
            Instant::now() < patience,
            "gave up waiting; last saw {:.3000}",
            format!("{seen:?}")
        );
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// What a helper program prints.
fn output(command: &mut Command) -> Vec<u8> {
    command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")).stdout
}

/// A child that does not outlive its test.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }

    fn signal(&self, name: &str) {
        output(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]));
    }

    #[track_caller]
    fn status(&mut self) -> ExitStatus {
        wait_for(|| self.0.try_wait().unwrap(), Option::is_some).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
