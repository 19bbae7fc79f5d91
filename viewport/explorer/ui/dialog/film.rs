//! A short run of a pattern, which a dialog plays in a loop as a live picture.

use std::sync::Arc;

use anyhow::Result;
use coordlife::catalogue::{Entry, Kind};
use coordlife::circuit::{Part, Way};
use coordlife::soup::soup;
use coordlife::{Automaton, Cell, Colony, Engine, Options, Pattern, Progress, Rect, Universe};

use crate::explorer::shared::thumbnail::Thumbnail;

const MAX_FRAMES: u64 = 240;
/// A film ends early once its frames take this many bytes.
const MAX_BYTES: usize = 1 << 20;
/// The cells of a soup's torus times its frames. A wide rule needs a large torus, and so has fewer frames.
const MAX_SOUP_WORK: u64 = 4_000_000;
/// A pattern that has settled is shown for this long before the film starts again.
const SETTLED_FRAMES: u64 = 12;
/// What leaves a pattern is followed for at least this many cells.
const MIN_MARGIN: i64 = 14;

/// What a film is of.
#[derive(Clone)]
pub enum Subject {
    /// A soup under the rule with this spelling. A table that is not built in must be given too.
    Soup(String, Option<Automaton>),
    Entry(&'static Entry),
    Pattern(Arc<Pattern>),
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Soup(own, _), Self::Soup(other, _)) => own == other,
            (Self::Entry(own), Self::Entry(other)) => std::ptr::eq(*own, *other),
            (Self::Pattern(own), Self::Pattern(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct Film {
    frames: Vec<Pattern>,
    /// The cells that every frame shows, so that the picture stays in place.
    area: Option<Rect>,
}

impl Film {
    pub fn of(subject: Subject, progress: &dyn Progress) -> Result<Self> {
        match subject {
            Subject::Soup(spelling, rule) => {
                let (start, frames) = sample_soup(rule.map_or_else(|| spelling.parse(), Ok)?)?;
                Self::run(start, frames, 0, progress)
            }
            Subject::Entry(entry) if entry.is(Kind::Puffer) || entry.is(Kind::Rake) => {
                Self::run(entry.pattern(), MAX_FRAMES / 3, MAX_FRAMES as i64, progress)
            }
            Subject::Entry(entry)
                if matches!(entry.kind(), Kind::Reflector | Kind::Eater | Kind::Conduit) =>
            {
                let (start, frames) = at_work(entry.pattern(), progress)?;
                Self::run(start, frames, MIN_MARGIN / 2, progress)
            }
            Subject::Entry(entry) => Self::run(entry.pattern(), MAX_FRAMES, MIN_MARGIN, progress),
            Subject::Pattern(start) => {
                Self::run((*start).clone(), MAX_FRAMES, MIN_MARGIN, progress)
            }
        }
    }

    /// The picture for the `count`th beat of the loop.
    pub fn frame(&self, count: usize) -> Option<Thumbnail> {
        let frame = self.frames.get(count % self.frames.len().max(1))?;
        Some(Thumbnail::framed(frame, self.area))
    }

    pub fn is_still(&self) -> bool {
        self.frames.len() <= 1
    }

    /// Shows the board if there is one, and otherwise up to `margin` cells around the start.
    fn run(
        start: Pattern,
        mut max_frames: u64,
        margin: i64,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let Some(bounds) = start.colony.bounds() else { return Ok(Self::default()) };
        let engine = if start.board.is_some() { Engine::Tiles } else { Engine::Auto };
        let options = Options { engine, threads: Some(1), ..Options::default() };
        let mut universe = Universe::with_options(&start, &options)?;
        let mut colonies = vec![start.colony.clone()];
        let (mut bytes, mut shift) = (0, None);
        while (colonies.len() as u64) < max_frames && bytes < MAX_BYTES && shift.is_none() {
            universe.run(1, progress)?;
            let colony = universe.colony();
            bytes += colony.memory();
            if colonies.iter().rev().nth(1) == Some(&colony) {
                max_frames = max_frames.min(colonies.len() as u64 + SETTLED_FRAMES);
            }
            shift = shift_between(&start.colony, &colony).filter(|_| start.board.is_none());
            colonies.extend(shift.is_none().then_some(colony));
        }
        // A spaceship is followed, so that its loop has no jump.
        let period = colonies.len() as i64;
        for (age, colony) in (0..).zip(&mut colonies) {
            let Cell { x, y } = shift.unwrap_or_default();
            *colony = colony.translated(-x * age / period, -y * age / period)?;
        }
        let reach = bounds.grown(margin.max(bounds.longer_side() as i64 / 4));
        let all = colonies.iter().filter_map(Colony::bounds).fold(bounds, Rect::union);
        let area = start.board.map(|board| board.area()).or(all.intersection(reach));
        let frames = colonies.into_iter().map(|colony| start.with_colony(colony)).collect();
        Ok(Self { frames, area })
    }
}

/// How far `later` has moved, if it is the same cells as `first`.
fn shift_between(first: &Colony, later: &Colony) -> Option<Cell> {
    let (from, to) = (first.bounds()?.top_left(), later.bounds()?.top_left());
    let shift = Cell::new(to.x - from.x, to.y - from.y);
    let is_same = first.population() == later.population()
        && first.translated(shift.x, shift.y).is_ok_and(|moved| moved == *later);
    is_same.then_some(shift)
}

/// A reflector, an eater or a conduit with a signal about to enter it, and the frames that this needs.
fn at_work(drawing: Pattern, progress: &dyn Progress) -> Result<(Pattern, u64)> {
    const AFTERWARDS: u64 = 32;
    let Some(part) = Part::of(&drawing, progress)? else { return Ok((drawing, MAX_FRAMES)) };
    let Way { input, finish, .. } = &part.ways[0];
    let mut body = Universe::new(&drawing.with_colony(part.body.clone()))?;
    body.run(input.generation, progress)?;
    let frames = (finish.saturating_sub(input.generation) + AFTERWARDS).min(2 * MAX_FRAMES);
    Ok((drawing.with_colony(body.colony().union(&input.cells)), frames))
}

/// A soup in the middle of a torus, and how many frames of it to show.
fn sample_soup(rule: Automaton) -> Result<(Pattern, u64)> {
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
    let frames = (MAX_SOUP_WORK / side.pow(2)).min(MAX_FRAMES);
    Ok((Pattern { rule, board, ..Pattern::from(colony) }, frames))
}
