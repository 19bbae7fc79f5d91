//! The small soup that runs beside the chosen row of the Rule dialog.
//!
//! A job works out a short run on a torus, and the dialog plays the run in a loop. So a slow rule
//! never holds up typing, and a soup that dies out comes back.

use std::time::Duration;

use anyhow::Result;
use coordlife::soup::soup;
use coordlife::{Automaton, Colony, Engine, Options, Pattern, Progress, Universe};

use crate::clock::Instant;
use crate::explorer::shared::jobs::{Job, JobKind};
use crate::explorer::shared::thumbnail::Thumbnail;

const FRAME: Duration = Duration::from_millis(80);
const MAX_FRAMES: u64 = 150;
/// The torus's cells times the frames. A wide rule needs a large torus, and so has fewer frames.
const MAX_WORK: u64 = 4_000_000;

#[derive(Default)]
pub struct SampleSoup {
    /// The rule that was last asked for.
    spelling: String,
    frames: Vec<Pattern>,
    /// The number of frames shown so far, and when the next is due.
    shown: usize,
    due: Option<Instant>,
}

impl SampleSoup {
    /// The job that runs a soup under the rule with this `spelling`, unless that was the last asked
    /// for. A table that is not built in cannot be parsed, so its `rule` must be given.
    pub fn job(&mut self, spelling: &str, rule: Option<&Automaton>) -> Option<Job<Vec<Pattern>>> {
        if self.spelling == spelling {
            return None;
        }
        *self = Self { spelling: spelling.to_owned(), ..Self::default() };
        let (spelling, rule) = (spelling.to_owned(), rule.cloned());
        Some(Job::new(JobKind::Preview, "Running a sample", move |worker| {
            run(rule.map_or_else(|| spelling.parse(), Ok)?, worker.progress())
        }))
    }

    pub fn play(&mut self, frames: Vec<Pattern>, now: Instant) {
        self.due = (!frames.is_empty()).then_some(now);
        self.frames = frames;
    }

    /// When the next frame is due.
    pub fn deadline(&self) -> Option<Instant> {
        self.due
    }

    /// The next frame, if it is due.
    pub fn next_frame(&mut self, now: Instant) -> Option<Thumbnail> {
        self.due.filter(|&due| now >= due)?;
        let frame = &self.frames[self.shown % self.frames.len()];
        self.shown += 1;
        self.due = Some(now + FRAME);
        Some(Thumbnail::of_board(frame))
    }
}

/// The first generations of a soup that starts in the middle of a torus.
fn run(rule: Automaton, progress: &dyn Progress) -> Result<Vec<Pattern>> {
    let reach = u64::from(rule.reach());
    let side = (16 * reach).clamp(40, 200).max(4 * reach);
    let mut colony = soup(side / 2, side / 2, 1)?;
    if let Some(corner) = colony.bounds().map(|bounds| bounds.top_left()) {
        let margin = side as i64 / 4;
        colony = colony.translated(-margin - corner.x, -margin - corner.y)?;
    }
    // In most tables, cells in state 1 alone do nothing.
    if let Automaton::Table(_) = rule {
        let states = (1..rule.states()).map(|state| state as u8).cycle();
        colony = Colony::from_states(colony.cells().zip(states));
    }
    let board = Some(format!("T{side}").parse()?);
    let start = Pattern { rule, board, ..Pattern::from(colony) };
    let options = Options { engine: Engine::Tiles, threads: Some(1), ..Options::default() };
    let mut universe = Universe::with_options(&start, &options)?;
    let mut frames = vec![start.clone()];
    for generation in 1..(MAX_WORK / side.pow(2)).min(MAX_FRAMES) {
        if !progress.report(generation) {
            break;
        }
        universe.run(1, |generation| progress.report(generation))?;
        frames.push(start.with_colony(universe.colony()));
    }
    Ok(frames)
}
