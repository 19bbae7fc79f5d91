//! The seven questions, and the options that they share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use coordlife::files::Disk;
use coordlife::format::{ReadOptions, find_rule};
use coordlife::save::Target;
use coordlife::search::finder::{
    BoxSymmetry, Catalyst, Collision, FindOptions, OscillatorOrShip, Parent, Question, SearchPart,
    Stable, StillLifes,
};
use coordlife::{Automaton, source};

use crate::cli::options::{self, PATTERN_HELP, Reading, Ruling};
use crate::text::parse_count;

#[derive(clap::Subcommand)]
pub enum Kind {
    /// An oscillator whose generations all lie in a box
    Oscillator {
        #[command(flatten)]
        shape: Shape,
        #[command(flatten)]
        ruling: Ruling,
        #[command(flatten)]
        search: Search,
    },
    /// A spaceship whose generations in one period all lie in a box
    Ship {
        #[command(flatten)]
        shape: Shape,
        /// How far it moves in a period, to the right and down
        #[arg(long = "move", value_name = "DX,DY", allow_hyphen_values = true, value_parser = parse_move)]
        shift: (i32, i32),
        #[command(flatten)]
        ruling: Ruling,
        #[command(flatten)]
        search: Search,
    },
    /// A still life of so many cells that cannot be split into stable parts
    StillLife {
        /// Its population
        #[arg(long, value_name = "N")]
        cells: u32,
        #[command(flatten)]
        ruling: Ruling,
        #[command(flatten)]
        search: Search,
    },
    /// A still life that holds all the live cells of a pattern
    ///
    /// In a History pattern, state 4 marks a cell that must stay dead.
    Stable {
        #[arg(help = PATTERN_HELP)]
        pattern: PathBuf,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        search: Search,
    },
    /// A pattern that becomes this one
    Parent {
        #[arg(help = PATTERN_HELP)]
        pattern: PathBuf,
        /// How many generations back
        #[arg(long, value_name = "N", default_value = "1")]
        gens: u32,
        /// Search all that lies within so many cells of the pattern's box [default: find a small parent close to it]
        #[arg(long, value_name = "M")]
        margin: Option<u32>,
        /// Ask nothing outside the pattern's box, so that no result proves a Garden of Eden
        #[arg(long, conflicts_with = "margin")]
        orphan: bool,
        /// Go on to the fewest cells
        #[arg(long)]
        smallest: bool,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        search: Search,
    },
    /// A collision of gliders that could have come from far away
    Collision {
        /// How many gliders [default: 2, and then 3]
        #[arg(long, value_name = "2|3")]
        gliders: Option<u32>,
        /// Keep only the collisions that leave just this object
        #[arg(long, value_name = "PATTERN")]
        makes: Option<PathBuf>,
        #[command(flatten)]
        ruling: Ruling,
        #[command(flatten)]
        search: Search,
    },
    /// A place where a still life takes part in a pattern's reaction, and is then whole again
    Catalyst {
        #[arg(help = PATTERN_HELP)]
        pattern: PathBuf,
        /// A still life to try; give it again for more [default: a few common ones]
        #[arg(long, value_name = "PATTERN")]
        with: Vec<PathBuf>,
        /// The last generation at which the still life may first be touched
        #[arg(long, value_name = "N")]
        gens: Option<u32>,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        search: Search,
    },
}

#[derive(clap::Args)]
pub struct Shape {
    /// Its least period
    #[arg(long, value_name = "P")]
    period: u32,
    /// The width and the height of the box
    #[arg(long, value_name = "WxH", value_parser = parse_box)]
    size: (u32, u32),
    #[arg(long, value_name = "S", default_value = "C1", help = symmetry_help())]
    symmetry: BoxSymmetry,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The search")]
pub struct Search {
    /// Stop after so many results
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_positive)]
    count: u64,
    /// Give every result
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Stop after so long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Write this file instead of printing RLE, in the format of its extension. Several results stand in rows
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print one JSON object at the end
    #[arg(long)]
    pub json: bool,
    /// Save the search's place in this file as it goes. If the file is there, the search goes on from it
    #[arg(long, value_name = "FILE")]
    pub place: Option<PathBuf>,
    /// Search only part I of N, counted from 1, to share the work among machines
    #[arg(long, value_name = "I/N")]
    part: Option<SearchPart>,
}

impl Search {
    pub fn wanted(&self) -> u64 {
        if self.all { u64::MAX } else { self.count }
    }

    pub fn options(&self, max_memory: usize) -> FindOptions {
        FindOptions {
            threads: self.threads.map(NonZero::get),
            max_memory,
            part: self.part.unwrap_or(SearchPart::WHOLE),
            timeout: self.timeout,
        }
    }
}

impl Kind {
    pub fn options(&self) -> Result<(&Search, ReadOptions)> {
        Ok(match self {
            Self::Oscillator { search, ruling, .. }
            | Self::Ship { search, ruling, .. }
            | Self::StillLife { search, ruling, .. }
            | Self::Collision { search, ruling, .. } => (search, ruling.options()?),
            Self::Stable { search, reading, .. }
            | Self::Parent { search, reading, .. }
            | Self::Catalyst { search, reading, .. } => (search, reading.options()?),
        })
    }

    /// Opens any patterns. The rule is that of the options, or else the main pattern's own.
    pub fn question(
        &self,
        reading: &ReadOptions,
        output: Option<&Target>,
    ) -> Result<(Question, Automaton)> {
        let open = |path: &Path| options::open(path, reading, output);
        let name = |path: &Path| source::name_of(&Disk, path);
        Ok(match self {
            Self::Oscillator { shape, .. } => (shape.question((0, 0)), rule(reading)?),
            Self::Ship { shape, shift, .. } => (shape.question(*shift), rule(reading)?),
            &Self::StillLife { cells, .. } => {
                (Question::StillLifes(StillLifes { cells }), rule(reading)?)
            }
            Self::Stable { pattern: path, .. } => {
                let drawing = open(path)?.pattern;
                (Question::Stable(Stable::of(&drawing).with_context(|| name(path))?), drawing.rule)
            }
            &Self::Parent { pattern: ref path, gens, margin, orphan, smallest, .. } => {
                let loaded = open(path)?;
                let usual = Parent::of(&loaded.pattern).with_context(|| name(path))?;
                let parent = Parent {
                    area: loaded.header_box.or(loaded.frame),
                    generations: gens,
                    margin,
                    orphan,
                    smallest,
                    ..usual
                };
                (Question::Parent(parent), loaded.pattern.rule)
            }
            &Self::Collision { gliders, makes: None, .. } => {
                (Question::Collision(Collision { gliders, ..Collision::default() }), rule(reading)?)
            }
            &Self::Collision { gliders, makes: Some(ref path), .. } => {
                let object = open(path)?.pattern;
                let usual = Collision::making(&object).with_context(|| name(path))?;
                (Question::Collision(Collision { gliders, ..usual }), object.rule)
            }
            Self::Catalyst { pattern: path, with, gens, .. } => {
                let reaction = open(path)?.pattern;
                let with =
                    with.iter().map(|path| Ok(open(path)?.pattern)).collect::<Result<Vec<_>>>()?;
                let catalyst = Catalyst { generations: *gens, ..Catalyst::of(&reaction, &with)? };
                (Question::Catalyst(catalyst), reaction.rule)
            }
        })
    }
}

impl Shape {
    fn question(&self, shift: (i32, i32)) -> Question {
        let &Self { period, size, symmetry } = self;
        Question::OscillatorOrShip(OscillatorOrShip {
            size,
            period,
            shift,
            symmetry,
            ..OscillatorOrShip::default()
        })
    }
}

fn rule(reading: &ReadOptions) -> Result<Automaton> {
    let Some(text) = &reading.rule else { return Ok(Automaton::default()) };
    ensure!(!text.contains(':'), "the finder works on the open plane, so its rule takes no board");
    Ok(find_rule(text, reading)?)
}

fn symmetry_help() -> String {
    let names = BoxSymmetry::ALL.map(|symmetry| match (symmetry.name(), symmetry.plain_name()) {
        (name, plain) if name == plain => name.to_owned(),
        (name, plain) => format!("{name} or {plain}"),
    });
    format!("The symmetry of every generation, about the centre of the box: {}", names.join(", "))
}

fn parse_box(text: &str) -> Result<(u32, u32), &'static str> {
    parse_pair(text, &['x', 'X', '×']).ok_or("expected a width and a height, such as 16x5")
}

fn parse_move(text: &str) -> Result<(i32, i32), &'static str> {
    match parse_pair(text, &[',']) {
        None => Err("expected the cells to the right and down, such as 0,-1"),
        Some((0, 0)) => Err("a ship must move; `find oscillator` finds what stays in place"),
        Some(shift) => Ok(shift),
    }
}

fn parse_pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

fn parse_positive(text: &str) -> Result<u64, String> {
    Some(parse_count(text)?)
        .filter(|&count| count > 0)
        .ok_or_else(|| "it must be at least 1".into())
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 60 or 0.5")
}
