//! `coordlife find`.

mod args;
mod place_file;
mod status;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use coordlife::files::Disk;
use coordlife::format::{self, Format};
use coordlife::report::{Describer, gallery};
use coordlife::save::{Exporter, FileKind, Target};
use coordlife::search::finder::Finder;
use coordlife::{Error, Pattern};

pub use self::args::Kind;
use self::args::Search;
use self::place_file::PlaceFile;
use super::options;
use super::output::{print_json, status, warn};
use super::progress::{Bar, REFRESH};
use crate::text::tell;

pub fn run(kind: &Kind) -> Result<ExitCode> {
    let (search, reading) = kind.options()?;
    let output = options::output(search.output.as_deref())?;
    let (question, rule) = kind.question(&reading, output.as_ref())?;
    let mut finder = Finder::new(&question, &rule, &search.options(reading.max_memory))?;
    if let Some(target) = &output {
        check_output(target, search.place.as_deref(), &finder)?;
    }
    let bar = Bar::with_status()?;
    let open = |path| PlaceFile::open(path, &mut finder, &bar);
    let mut place = search.place.as_deref().map(open).transpose()?;

    let outcome = find(&mut finder, search, place.as_mut(), &bar);
    let is_interrupted = bar.finish();

    // Whatever has gone wrong, what was found is kept in every way that still works.
    let saved = place.map_or(Ok(()), |mut place| place.save(&finder));
    let has_results = !finder.results().is_empty();
    let written = output.filter(|_| has_results).map_or(Ok(()), |target| write(&finder, &target));
    let printed =
        if search.json && (outcome.is_ok() || has_results) { print_json(&finder) } else { Ok(()) };
    saved.and(written).and(outcome).and(printed)?;

    if !search.json && (finder.results().len() as u64) < search.wanted() {
        tell(status::ending(&finder, is_interrupted));
        show_partial(&finder)?;
    }
    Ok(status(is_interrupted))
}

fn check_output(target: &Target, place: Option<&Path>, finder: &Finder) -> Result<()> {
    let shows_run = matches!(target.kind, FileKind::Gif | FileKind::Population);
    ensure!(
        !shows_run,
        "{} would show a run: find writes a pattern or a PNG",
        target.path.display()
    );
    let absolute = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    ensure!(
        place.and_then(absolute) != absolute(&target.path),
        "--output and --place must be two files"
    );
    Ok(target.check_holds(&Pattern { rule: finder.rule().into(), ..Pattern::default() })?)
}

/// Searches until there are enough results or no more, the time is up, or Ctrl-C is pressed.
fn find(
    finder: &mut Finder,
    search: &Search,
    mut place: Option<&mut PlaceFile>,
    bar: &Bar,
) -> Result<()> {
    let mut describer = (!search.json && search.output.is_none()).then(|| Describer::new(finder));
    let has_chores = bar.is_visible() || place.is_some();
    while (finder.results().len() as u64) < search.wanted() {
        let pause = has_chores.then(|| Instant::now() + REFRESH);
        match finder
            .next(|_| !bar.is_interrupted() && pause.is_none_or(|time| Instant::now() < time))
        {
            Ok(Some(found)) => {
                if let Some(describer) = &mut describer {
                    bar.write(&format::to_string(
                        &describer.describe(&found).pattern,
                        Format::Rle,
                    )?)?;
                }
            }
            Ok(None) => break,
            Err(Error::Cancelled) if bar.is_interrupted() || finder.has_timed_out() => break,
            Err(Error::Cancelled) => {}
            Err(error) => return Err(error).context("the search has stopped"),
        }
        bar.show(|| status::so_far(finder));
        if let Some(Err(error)) = place.as_mut().map(|place| place.save_if_due(finder)) {
            // The search may be days of work, so it goes on and tries to save again later.
            bar.tell(&format!("warning: {error:#}"));
        }
    }
    Ok(())
}

fn write(finder: &Finder, target: &Target) -> Result<()> {
    let written = Exporter::default().save_or_rescue(&Disk, &gallery(finder)?, target)?;
    written.warnings.iter().for_each(warn);
    Ok(())
}

/// Leaves the best partial result of a search that was stopped where it can be copied from.
fn show_partial(finder: &Finder) -> Result<()> {
    let is_wanted =
        finder.results().is_empty() && finder.covered() < 1.0 && io::stderr().is_terminal();
    if let Some(partial) = finder.partial().filter(|_| is_wanted) {
        tell("the best partial result was:");
        let pattern = Pattern { rule: finder.rule().into(), ..partial.clone().into() };
        format::write(&pattern, Format::Rle, io::stderr(), usize::MAX)?;
    }
    Ok(())
}
