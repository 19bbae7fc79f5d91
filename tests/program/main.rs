//! The command line, tested as a script would use it.

mod analysis;
mod batch;
mod files_in_the_wild;
mod find;
mod patterns;
mod run;
#[cfg(unix)]
mod saving;
mod search;
mod states;

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A folder to run the program in.
struct Folder(TempDir);

/// How a call ended.
#[derive(Debug)]
struct Ended {
    status: Option<i32>,
    output: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        std::fs::write(folder.0.path().join(name), bytes).unwrap();
        folder
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coordlife"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn call(&self, args: &str) -> Ended {
        self.feed(args, "")
    }

    fn feed(&self, args: &str, input: &str) -> Ended {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap().into()
    }
}

fn call(args: &str) -> Ended {
    Folder::new().call(args)
}

impl From<std::process::Output> for Ended {
    fn from(ended: std::process::Output) -> Self {
        let [output, errors] =
            [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: ended.status.code(), output, errors }
    }
}

impl Ended {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.output
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// A refusal is one line that names its cause, and no output.
    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert_eq!(
            (self.status, &*self.output, self.errors.lines().count()),
            (Some(1), "", 1),
            "{self:?}"
        );
        assert!(self.errors.contains(cause), "{self:?}");
    }
}
