//! `coordlife patterns`.

use std::io::{self, Write};
use std::process::ExitCode;

use coordlife::catalogue;

use crate::report::stamp_key;

pub fn run() -> anyhow::Result<ExitCode> {
    let mut output = io::stdout().lock();
    for entry in catalogue::all() {
        let name = entry.name().to_lowercase().replace(' ', "-");
        writeln!(output, "{name:23} {:7}  {}", stamp_key(entry), entry.description())?;
    }
    Ok(ExitCode::SUCCESS)
}
