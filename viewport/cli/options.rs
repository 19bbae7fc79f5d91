//! The options that several commands share.

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use coordlife::analysis::Search;
use coordlife::files::Disk;
use coordlife::format::{BoardChoice, ImageOptions, Loaded, ReadOptions};
use coordlife::save::{Exporter, PictureOptions, Target};
use coordlife::{Engine, Error, Options, Pattern, RuleAndBoard, source};

use super::output::warn;
use crate::desktop::memory;
use crate::text::{parse_count, parse_size};

pub const PATTERN_HELP: &str = "A pattern file or a picture, - for standard input, a built-in name (acorn), an apgcode (xq4_153), soup:WxH, soup:C1/SEED or a link";

/// How to read a pattern.
#[derive(clap::Args, Default)]
pub struct Reading {
    /// The rule, such as B36/S23, HighLife, LifeHistory, /2/3 or WireWorld, in place of the pattern's own
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// A folder in which to look for rule tables (NAME.rule)
    #[arg(long, value_name = "FOLDER")]
    rules: Option<PathBuf>,
    /// KIND:WIDTHxHEIGHT, where KIND is sheet, cylinder, mobius, torus, klein, cross or sphere; or plane
    #[arg(long, value_name = "B")]
    board: Option<String>,
    /// The seed of a random soup
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    pub seed: u64,
    /// The most memory for the colony and its engine, such as 256M [default: half of what the machine allows]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
    /// The least brightness that counts as light [default: found from the picture]
    #[arg(long, value_name = "0-255", help_heading = "Pictures")]
    threshold: Option<u8>,
    /// Make the commoner of light and dark alive, not the rarer
    #[arg(long, help_heading = "Pictures")]
    invert: bool,
    /// Turn shades into densities of cells
    #[arg(long, help_heading = "Pictures")]
    dither: bool,
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions> {
        if let Some(folder) = &self.rules {
            ensure!(folder.is_dir(), "--rules: {} is not a folder", folder.display());
        }
        // A name may be a table that comes with the pattern. Any other bad rule can be refused now.
        if let Some(rule) = self.rule.as_deref().filter(|rule| rule.contains('/')) {
            rule.parse::<RuleAndBoard>()?;
        }
        Ok(source::with_installed_rules(ReadOptions {
            rule: self.rule.clone(),
            board: match self.board.as_deref() {
                None => BoardChoice::Own,
                Some("plane") => BoardChoice::Plane,
                Some(board) => BoardChoice::Board(board.parse()?),
            },
            seed: self.seed,
            max_memory: memory::limit(self.max_memory),
            image: ImageOptions {
                threshold: self.threshold,
                invert: self.invert,
                dither: self.dither,
            },
            rule_folders: Vec::from_iter(self.rules.clone()),
            ..ReadOptions::default()
        }))
    }
}

/// The options of [`Reading`] that suit a command with no pattern.
#[derive(clap::Args)]
pub struct Ruling {
    /// The rule, such as B36/S23 or HighLife [default: Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// A folder in which to look for rule tables (NAME.rule)
    #[arg(long, value_name = "FOLDER")]
    rules: Option<PathBuf>,
    /// The most memory to use, such as 256M [default: half of what the machine allows]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
}

impl Ruling {
    pub fn options(&self) -> Result<ReadOptions> {
        let (rule, rules) = (self.rule.clone(), self.rules.clone());
        Reading { rule, rules, max_memory: self.max_memory, ..Reading::default() }.options()
    }
}

/// Opens a `PATTERN` and prints its warnings. It fails if `output` would overwrite a part of the
/// file that was not read.
pub fn open(path: &Path, options: &ReadOptions, output: Option<&Target>) -> Result<Loaded> {
    let loaded = if path == Path::new("-") {
        source::read(io::stdin().lock(), options).context("standard input")
    } else {
        source::open(&Disk, path, options).map_err(Into::into)
    };
    checked(loaded.map_err(with_advice)?, path, output)
}

/// Like [`open`], for every pattern of a file that holds several.
pub fn open_all(
    path: &Path,
    options: &ReadOptions,
    output: Option<&Target>,
) -> Result<Vec<Loaded>> {
    if path == Path::new("-") {
        return Ok(vec![open(path, options, output)?]);
    }
    let all = source::open_all(&Disk, path, options).map_err(|error| with_advice(error.into()))?;
    all.into_iter().map(|loaded| checked(loaded, path, output)).collect()
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref().map(Error::root) {
        Some(Error::OffBoard { .. }) => anyhow!("{error:#}; --board plane opens it with no board"),
        _ => error,
    }
}

fn checked(loaded: Loaded, path: &Path, output: Option<&Target>) -> Result<Loaded> {
    for warning in &loaded.warnings {
        warn(format_args!("{}: {warning}", source::name_of(&Disk, path)));
    }
    if let Some(target) = output {
        target.check_spares(&Disk, path, &loaded)?;
    }
    Ok(loaded)
}

/// The file of `--output`, which is refused now if it could not be written later.
pub fn output(path: Option<&Path>) -> Result<Option<Target>> {
    Ok(path.map(|path| Target::writable(&Disk, path)).transpose()?)
}

/// How to run a pattern.
#[derive(clap::Args)]
pub struct Running {
    /// The engine. Only auto ever changes to another
    #[arg(long, value_name = "E", default_value = "auto", value_parser = engines())]
    engine: Engine,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.iter().map(|engine| engine.name()))
        .try_map(|name| name.parse::<Engine>())
}

impl Running {
    pub fn options(&self, max_memory: usize) -> Options {
        Options {
            engine: self.engine,
            threads: self.threads.map(NonZero::get),
            max_memory,
            ..Options::default()
        }
    }
}

/// What to analyse, and how far.
#[derive(clap::Args)]
pub struct Analysing {
    #[arg(help = PATTERN_HELP)]
    pub pattern: PathBuf,
    /// The most generations to search
    #[arg(long, value_name = "N", value_parser = parse_count)]
    gens: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Analysing {
    pub fn open(&self) -> Result<(Pattern, Search)> {
        let reading = self.reading.options()?;
        let options = Options {
            threads: self.threads.map(NonZero::get),
            max_memory: reading.max_memory,
            ..Options::default()
        };
        Ok((
            open(&self.pattern, &reading, None)?.pattern,
            Search { generations: self.gens, options },
        ))
    }
}

/// How to draw a PNG or a GIF.
#[derive(clap::Args)]
pub struct Drawing {
    /// The pixels across one cell of a PNG or GIF [default: up to 16, for a small pattern]
    #[arg(long, value_name = "PIXELS", help_heading = "Pictures", value_parser = clap::value_parser!(u8).range(1..))]
    cell_size: Option<u8>,
    /// The most pixels each way; a larger pattern is scaled down [default: 4096 for a PNG, 1024 for a GIF]
    #[arg(long, value_name = "PIXELS", help_heading = "Pictures", value_parser = clap::value_parser!(u16).range(8..=16384))]
    size: Option<u16>,
}

impl Drawing {
    pub fn exporter(&self, running: Options) -> Exporter {
        let picture = PictureOptions {
            cell_size: self.cell_size,
            max_side: self.size,
            ..PictureOptions::default()
        };
        Exporter { picture, running }
    }
}
