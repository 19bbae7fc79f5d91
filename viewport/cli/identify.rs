//! `coordlife identify`, of one pattern or of many.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use coordlife::analysis::Search;
use coordlife::files::Disk;
use coordlife::format::ReadOptions;
use coordlife::report::{Description, ToJson};
use coordlife::{Options, Progress, printable, source};
use serde_json::{Value, json};

use super::options::{PATTERN_HELP, Reading, open};
use super::output::{print_json, status};
use super::progress::Bar;
use crate::text::parse_count;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PATTERN", required = true, help = PATTERN_HELP)]
    patterns: Vec<PathBuf>,
    /// The most generations to search
    #[arg(long, value_name = "N", value_parser = parse_count)]
    gens: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let reading = args.reading.options()?;
    let threads = args.threads.map(NonZero::get);
    let options = Options { threads, max_memory: reading.max_memory, ..Options::default() };
    let search = Search { generations: args.gens, options };
    match &args.patterns[..] {
        [path] => one(path, &reading, &search, args.json),
        paths => many(paths, &reading, &search, args.json),
    }
}

fn one(path: &Path, reading: &ReadOptions, search: &Search, json: bool) -> Result<ExitCode> {
    let pattern = open(path, reading, None)?.pattern;
    let progress = Bar::start(search.generations, "generations")?;
    let description = Description::of(&pattern, search, &progress);
    let interrupted = progress.finish();
    if json {
        print_json(&description?)?;
    } else {
        writeln!(io::stdout(), "{}", lines(&description?).join("\n"))?;
    }
    Ok(status(interrupted))
}

/// A pattern that is refused does not stop the others, but it makes the exit status 1.
fn many(paths: &[PathBuf], reading: &ReadOptions, search: &Search, json: bool) -> Result<ExitCode> {
    let progress = Bar::start(Some(paths.len() as u64), "patterns")?;
    let mut is_any_refused = false;
    for (path, done) in paths.iter().zip(0..) {
        let name = source::name_of(&Disk, path);
        let description = open(path, reading, None).and_then(|loaded| {
            Description::of(&loaded.pattern, search, &|_| progress.report(done))
                .context(name.clone())
        });
        if !progress.report(done) {
            break;
        }
        if let Err(error) = &description {
            progress.tell(&format!("{error:#}"));
            is_any_refused = true;
        }
        if json {
            let mut object: Value = match &description {
                Ok(description) => serde_json::from_str(&description.to_json())?,
                Err(error) => json!({ "error": format!("{error:#}") }),
            };
            object["source"] = name.into();
            progress.print(&object.to_string());
        } else if let Ok(description) = &description {
            progress.print(&format!("{}\n  {}", printable(name), lines(description).join("\n  ")));
        }
    }
    let interrupted = progress.finish();
    Ok(if is_any_refused && !interrupted { ExitCode::FAILURE } else { status(interrupted) })
}

fn lines(description: &Description) -> Vec<String> {
    // The line of a pattern that repeats already starts with any name that its apgcode has.
    let mut lines = vec![match description.entry {
        Some(entry) => format!("{}: {}", entry.common_name(), description.identity),
        None => description.identity.to_string(),
    }];
    lines.extend(description.apgcode().map(str::to_owned));
    lines.extend(description.growth.iter().map(|growth| format!("It grows: {growth}")));
    let figures: Vec<String> =
        description.figures().iter().map(|(name, value)| format!("{name} {value}")).collect();
    if !figures.is_empty() {
        lines.push(figures.join("; "));
    }
    lines
}
