//! `coordlife identify`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use coordlife::analysis::{Identity, identify};
use serde_json::json;

pub use super::options::Analysing as Args;
use super::progress::Progress;
use super::{print_json, status};

pub fn run(args: &Args) -> Result<ExitCode> {
    let (pattern, search) = args.open()?;
    let mut progress = Progress::start(search.generations, "generations")?;
    let identity = identify(&pattern, &search, |age| progress.report(age));
    let interrupted = progress.finish();
    match (identity?, args.json) {
        (Identity::Periodic(found), true) => print_json(&json!({
            "kind": found.kind().to_string(),
            "period": found.period,
            "dx": found.dx,
            "dy": found.dy,
            "speed": found.speed(),
            "apgcode": found.apgcode,
            "name": found.name,
        }))?,
        (Identity::Dies(age), true) => print_json(&json!({ "kind": "dies", "generation": age }))?,
        (Identity::NotPeriodic(age), true) => {
            print_json(&json!({ "kind": "not periodic", "searched": age }))?
        }
        (Identity::Periodic(found), false) if found.apgcode.is_some() => {
            writeln!(io::stdout(), "{found}\n{}", found.apgcode.as_deref().unwrap_or_default())?;
        }
        (identity, _) => writeln!(io::stdout(), "{identity}")?,
    }
    Ok(status(interrupted))
}
