//! `coordlife patterns`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use coordlife::catalogue::{self, Entry};

use super::output::print_json;
use crate::report::{credit, stamp_key};
use crate::text::tell;

/// A longer name pushes the rest of its own line aside, and not every line.
const MAX_NAME_WIDTH: usize = 36;

#[derive(clap::Args)]
pub struct Args {
    /// Part of a name, a kind, a period (p19), a speed (c/4), a discoverer, a year, a rule or an apgcode
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// List the whole library
    #[arg(long, conflicts_with = "words")]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let words = args.words.join(" ");
    let wants_stamps = args.words.is_empty() && !args.all;
    let entries: Vec<&Entry> = if wants_stamps {
        catalogue::stamps().collect()
    } else if args.all {
        catalogue::all().collect()
    } else {
        catalogue::search(&words)
    };
    if args.json {
        print_json(&entries)?;
    } else if wants_stamps {
        print_stamps(&entries)?;
    } else if entries.is_empty() {
        tell(format_args!("no pattern in the library matches \"{words}\""));
    } else {
        print_matches(&entries)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_stamps(stamps: &[&Entry]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    for entry in stamps {
        let name = as_argument(entry.stamp_name());
        writeln!(output, "{name:23} {:7}  {}", stamp_key(entry), entry.description())?;
    }
    Ok(())
}

fn print_matches(entries: &[&Entry]) -> io::Result<()> {
    let names = Vec::from_iter(entries.iter().map(|entry| as_argument(entry.name())));
    let width = names.iter().map(String::len).max().unwrap_or_default().min(MAX_NAME_WIDTH);
    let mut output = io::stdout().lock();
    for (name, entry) in names.iter().zip(entries) {
        write!(output, "{name:width$}  {}", entry.description())?;
        if !entry.is_life() {
            write!(output, "; rule {}", entry.rule())?;
        }
        match credit(entry) {
            Some(credit) => writeln!(output, " ({credit})")?,
            None => writeln!(output)?,
        }
    }
    Ok(())
}

/// A spelling of `name` that is one word for a shell.
fn as_argument(name: &str) -> String {
    name.to_lowercase().replace(' ', "-").replace(['\'', '(', ')'], "")
}
