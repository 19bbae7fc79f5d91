//! `coordlife patterns`.

use std::io::{self, Write};
use std::process::ExitCode;

use coordlife::catalogue::ENTRIES;

pub fn run() -> anyhow::Result<ExitCode> {
    let mut output = io::stdout().lock();
    for entry in ENTRIES {
        let name = entry.name().to_lowercase().replace(' ', "-");
        writeln!(output, "{name:23} Shift+{}  {}", entry.letter(), entry.description())?;
    }
    Ok(ExitCode::SUCCESS)
}
