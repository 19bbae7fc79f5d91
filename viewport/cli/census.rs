//! `coordlife census`, of one pattern or of many soups.

use std::cmp::Reverse;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use coordlife::analysis::{Periodic, Search, census, name_after_census};
use coordlife::report::{by_species, is_rare};
use coordlife::search::{Sighting, Tally};
use coordlife::{Pattern, Progress, soup};

use super::options::Analysing;
use super::output::{print_json, status, unless_cancelled};
use super::progress::Bar;
use crate::report::{label, verdict, whole_name};
use crate::text::{counted, grouped, parse_count};

/// The most seeds that are listed for one fate. The JSON lists them all.
const MAX_SEEDS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    analysing: Analysing,
    /// With soup:WxH, tally this many soups, with seeds counting up from --seed
    #[arg(long, value_name = "N", value_parser = parse_count)]
    count: Option<u64>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (pattern, search) = args.analysing.open()?;
    match args.count {
        None => one(&pattern, &search, args.analysing.json),
        Some(count) => many(&args.analysing, &pattern, &search, count),
    }
}

fn one(pattern: &Pattern, search: &Search, json: bool) -> Result<ExitCode> {
    let progress = Bar::start(search.generations, "generations")?;
    let outcome = census(pattern, search, |age| progress.report(age)).and_then(|census| {
        let name = name_after_census(pattern, &census, search, |age| progress.report(age))?;
        Ok((census, name))
    });
    let interrupted = progress.finish();
    let (census, name) = outcome?;
    if json {
        print_json(&(&census, name))?;
    } else {
        let mut output = io::stdout().lock();
        writeln!(output, "{}", verdict(&census))?;
        for objects in by_species(&census) {
            writeln!(
                output,
                "{:>9}  {:30} {}",
                grouped(objects.len() as u64),
                label(&objects[0].periodic),
                apgcode(&objects[0].periodic)
            )?;
        }
        if let Some(line) = whole_name(&census, name) {
            writeln!(output, "{line}")?;
        }
    }
    Ok(status(interrupted))
}

fn many(args: &Analysing, pattern: &Pattern, search: &Search, count: u64) -> Result<ExitCode> {
    let size = args.pattern.to_str().and_then(|name| name.strip_prefix("soup:"));
    let size = soup::parse_size(size.context("--count needs a random soup, such as soup:16x16")?)?;
    ensure!(pattern.board.is_none(), "a census needs the plane, not a board");
    let first = args.reading.seed;
    let seeds =
        first..first.checked_add(count).context("the seeds would pass their limit of 2^64 - 1")?;
    let progress = Bar::start(Some(count), "soups")?;
    let mut tally = Tally::default();
    let outcome = tally.run(&pattern.rule, size, seeds, search, |done| progress.report(done));
    let interrupted = progress.finish();
    unless_cancelled(outcome)?;
    if args.json {
        print_json(&(&tally, first))?;
        return Ok(status(interrupted));
    }

    let mut sightings: Vec<&Sighting> = tally.objects.values().collect();
    tiny_sort::stable::sort_by_key(&mut sightings, |seen| Reverse(seen.count));
    let mut output = io::stdout().lock();
    writeln!(
        output,
        "{} from seed {first}; the next unused seed is {}.",
        counted(tally.soups, "soup"),
        first + tally.soups
    )?;
    if let Some((generation, seed)) = tally.longest {
        writeln!(output, "Longest-lived: seed {seed}, settled at generation {generation}.")?;
    }
    for (seeds, fate) in [
        (&tally.growing, "Still growing"),
        (&tally.unsettled, "Not settled"),
        (&tally.too_large, "Too large for the memory"),
    ] {
        if !seeds.is_empty() {
            let some: Vec<String> =
                seeds.iter().take(MAX_SEEDS_SHOWN).map(u64::to_string).collect();
            let more = if seeds.len() > some.len() { " …" } else { "" };
            writeln!(
                output,
                "{fate}: {}, from seed {}{more}",
                counted(seeds.len() as u64, "soup"),
                some.join(", ")
            )?;
        }
    }
    for seen in sightings {
        let seed = if is_rare(seen.count, tally.soups) {
            format!("  seed {}", seen.seed)
        } else {
            String::new()
        };
        writeln!(
            output,
            "{:>12}  {:30} {}{seed}",
            grouped(seen.count),
            label(&seen.periodic),
            apgcode(&seen.periodic)
        )?;
    }
    Ok(status(interrupted))
}

fn apgcode(periodic: &Periodic) -> &str {
    periodic.apgcode.as_deref().unwrap_or_default()
}
