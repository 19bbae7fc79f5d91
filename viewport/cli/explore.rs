//! `coordlife` with no command: the explorer.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use coordlife::format::{Loaded, ReadOptions};
use coordlife::save::Target;
use coordlife::{Engine, Pattern, Universe};

use super::options::{self, Drawing, PATTERN_HELP, Reading, Running};
use super::output::status;
use crate::desktop::interrupt::Interrupt;
use crate::desktop::renderer::Renderer;
use crate::explorer::{GivenPattern, Launch};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PATTERN", help = format!("{PATTERN_HELP}. Each pattern gets a tab"))]
    patterns: Vec<PathBuf>,
    /// Save the colony in this file on exit, in the format of its extension
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Explore in this terminal (the default when there is no display)
    #[arg(long)]
    terminal: bool,
    /// In a terminal, draw with half blocks, for a font that has no sextants
    #[arg(long)]
    half_blocks: bool,
    /// Whether the GPU or the CPU draws the window
    #[arg(long, value_enum, default_value_t)]
    renderer: Renderer,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    drawing: Drawing,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let reading = args.reading.options()?;
    let exporter = args.drawing.exporter(args.running.options(reading.max_memory));
    let output = options::output(args.output.as_deref())?;
    let patterns = open_all(&args.patterns, &reading, output.as_ref())?;
    // If the engine that was asked for cannot run a pattern, say so before a window opens.
    if exporter.running.engine != Engine::Auto {
        let check = |pattern: &Pattern| {
            Universe::with_options(pattern, &exporter.running).map(drop).context("cannot explore")
        };
        if patterns.is_empty() {
            check(&options::open("acorn".as_ref(), &reading, None)?.pattern)?;
        }
        patterns.iter().try_for_each(|given| check(&given.pattern))?;
    }
    let seed = RandomState::new().hash_one(0);
    let launch = Launch { patterns, reading, exporter, output, seed };

    let interrupt = Interrupt::catch()?;
    let is_work_saved = explore(launch, args, &interrupt)?;
    Ok(if is_work_saved { status(interrupt.is_requested()) } else { ExitCode::FAILURE })
}

/// Every pattern of every source. They share the memory limit.
fn open_all(
    sources: &[PathBuf],
    reading: &ReadOptions,
    output: Option<&Target>,
) -> Result<Vec<GivenPattern>> {
    let mut reading = reading.clone();
    let mut patterns = Vec::new();
    for source in sources {
        for Loaded { pattern, is_complete, .. } in options::open_all(source, &reading, output)? {
            reading.max_memory = reading.max_memory.saturating_sub(pattern.colony.memory());
            patterns.push(GivenPattern { pattern, source: source.clone(), is_whole: is_complete });
        }
    }
    Ok(patterns)
}

/// Runs the explorer in a window or in this terminal. Returns whether the work was saved.
fn explore(launch: Launch, args: &Args, interrupt: &Interrupt) -> Result<bool> {
    #[cfg(feature = "window")]
    {
        use crate::desktop::window::{self, display};
        let can_use_terminal = cfg!(feature = "terminal") && io::stdout().is_terminal();
        if !args.terminal && (display::is_present() || !can_use_terminal) {
            return window::run(launch, args.renderer, interrupt.clone());
        }
    }
    #[cfg(feature = "terminal")]
    return crate::desktop::terminal::run(launch, args.half_blocks, interrupt);
    #[cfg(not(feature = "terminal"))]
    anyhow::bail!(
        "cannot explore: coordlife was built without the `{}` feature",
        if args.terminal { "terminal" } else { "window" }
    )
}
