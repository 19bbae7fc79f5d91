//! Sends one signal at a body, and sees whether the body recovers and what comes out.
//!
//! A ship is an output once it has flown clear. An active object would go on to wreck the part, so
//! each one that appears is noted. If the run fails, it is tried again from there without that object.

use super::body::Body;
use super::probes::Probe;
use super::sandbox::{Bitboard, Runner, Signal, Signals};
use crate::model::{Cell, Result};
use crate::util::Progress;

/// The generations from one look at the body to the next.
const INTERVAL: i64 = 4;
/// An output may have to clear up some sparks first, so it is noted again after so many generations.
const FORK_INTERVAL: i64 = 6;
const MAX_FORKS: usize = 256;
/// About the most cells that an active object has while it is looked for.
const MAX_OBJECT_CELLS: u32 = 24;

/// When to give up on a reaction.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    generations: i64,
    /// The most generations on end for which the body's frame may lack a cell.
    damage: i64,
    /// The most other cells that it may lack for longer. A reaction often makes a block anew.
    missing: u32,
    /// How far from the body the reaction may spread.
    spread: i64,
    /// The most cells that are not the body's.
    population: u32,
    /// The most cells that may be left beside an active output.
    leftover: u32,
    /// The most outputs that may be active objects.
    pub active_outputs: u32,
}

impl Patience {
    /// For a signal that was drawn with the part, and so is very likely to work.
    pub const SAMPLE: Self = Self {
        generations: 2400,
        damage: 240,
        missing: 64,
        spread: 128,
        population: 800,
        leftover: 200,
        active_outputs: 2,
    };
    /// For one of thousands of guesses.
    pub const GUESS: Self = Self {
        generations: 800,
        damage: 32,
        missing: 10,
        spread: 40,
        population: 200,
        leftover: 20,
        active_outputs: 1,
    };
    /// For a guess at an active object, which makes a mess wherever it is.
    pub const ACTIVE_GUESS: Self = Self {
        generations: 320,
        damage: 24,
        missing: 7,
        spread: 24,
        population: 120,
        ..Self::GUESS
    };
    /// For what is left of a reaction when an output has been taken out.
    const REST: i64 = 200;
}

/// A signal that the body survives. Generations count from the probe.
#[derive(Clone, Debug)]
pub(super) struct Passage {
    pub probe: Probe,
    /// Each output, and its generation.
    pub outputs: Vec<(Signal, i64)>,
    /// When nothing but the body is left.
    pub duration: i64,
}

/// A reaction at one generation.
#[derive(Clone)]
struct Moment {
    board: Bitboard,
    generation: i64,
    outputs: Vec<(Signal, i64)>,
}

pub(super) struct Trial<'a> {
    pub body: &'a Body,
    pub signals: &'a Signals,
    pub probe: Probe,
    /// The runner's work at which to give up.
    pub work_limit: u64,
    pub progress: &'a dyn Progress,
}

impl Trial<'_> {
    pub fn run(&self, patience: Patience, runner: &mut Runner) -> Result<Option<Passage>> {
        let start = Moment { board: self.start(), generation: 0, outputs: Vec::new() };
        let Some(Moment { generation, outputs, .. }) = self.finish(start, patience, runner)? else {
            return Ok(None);
        };
        let has_missed =
            matches!(outputs[..], [(only, when)] if only == self.probe.signal.after(when));
        Ok((!has_missed).then_some(Passage { probe: self.probe, outputs, duration: generation }))
    }

    /// The number of the body's cells that are in pieces which the reaction comes near.
    pub fn cells_used(&self, passage: &Passage, runner: &mut Runner) -> u32 {
        let mut board = self.start();
        let mut visited = Bitboard::default();
        for generation in 0..passage.duration {
            let leaving = passage.outputs.iter().filter(|&&(_, when)| when == generation);
            board = board.difference(&self.signals.board(leaving.map(|&(signal, _)| signal)));
            visited = visited.union(&board.difference(self.body_at(generation)));
            runner.step(&mut board);
        }
        let visited = visited.grown();
        let used = self.body.pieces.iter().filter(|piece| piece.common(&visited) > 0);
        used.map(Bitboard::population).sum()
    }

    fn start(&self) -> Bitboard {
        self.body_at(0).union(&self.signals.board([self.probe.signal]))
    }

    fn body_at(&self, generation: i64) -> &Bitboard {
        self.body.at(self.probe.phase + generation)
    }

    /// Runs until only the body is left, if that ever happens.
    fn finish(
        &self,
        mut now: Moment,
        patience: Patience,
        runner: &mut Runner,
    ) -> Result<Option<Moment>> {
        self.progress.check(runner.work)?;
        let mut forks = Vec::new();
        let (frame, end) = (self.body.frame.population(), now.generation + patience.generations);
        let mut last_whole = now.generation;
        // Debris that has settled repeats after this many generations, as the body does.
        let repeat = self.body.period() * INTERVAL * if self.body.period() < 3 { 3 } else { 1 };
        let mut earlier = Bitboard::default();
        while now.generation < end && now.generation - last_whole <= patience.damage {
            let body = self.body_at(now.generation);
            let (population, kept) = (now.board.population(), now.board.common(body));
            let is_whole = now.board.common(&self.body.frame) == frame
                && (self.body.period() > 1 || body.population() - kept <= patience.missing);
            if is_whole {
                last_whole = now.generation;
            }
            let is_due = now.generation % INTERVAL == 0;
            // A guess is followed up only while it has done no harm.
            let may_fork = (patience.active_outputs > 1
                || (patience.active_outputs > 0 && is_whole))
                && population - kept <= patience.leftover + MAX_OBJECT_CELLS;
            if is_due || may_fork {
                let extra = now.board.difference(body);
                let has_spread = |area| !self.body.bounds.grown(patience.spread).encloses(area);
                if population - kept > patience.population || extra.bounds().is_some_and(has_spread)
                {
                    break;
                }
                if may_fork {
                    runner.work += 2 * u64::from(extra.population());
                    self.fork(&now, &extra, patience.leftover, &mut forks);
                }
                if is_due {
                    self.let_ships_go(&mut now, &extra);
                }
            }
            if now.board == *body {
                return Ok(Some(now));
            } else if now.generation % repeat == 0 {
                if now.board == earlier {
                    break;
                }
                earlier = now.board.clone();
            }
            runner.step(&mut now.board);
            now.generation += 1;
        }
        // The latest object is tried first, since an earlier one is only a stage on the way to a later one.
        tiny_sort::stable::sort_by_key(&mut forks, |fork| {
            fork.outputs.last().map(|&(object, when)| object.age - when)
        });
        let active_outputs = patience.active_outputs.saturating_sub(1);
        let patience = Patience { generations: Patience::REST, active_outputs, ..patience };
        for fork in forks {
            if runner.work < self.work_limit
                && let Some(end) = self.finish(fork, patience, runner)?
            {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    /// Adds what would be left without each active object among the `extra` cells.
    fn fork(&self, now: &Moment, extra: &Bitboard, leftover: u32, forks: &mut Vec<Moment>) {
        let Some(area) = extra.bounds().filter(|_| forks.len() < MAX_FORKS) else { return };
        for object in self.signals.active_objects(&now.board, extra, area) {
            // An object that would be older than the run is the input.
            let is_new = object.age < now.generation;
            let is_clean =
                extra.population() <= leftover + self.signals.cells(object).count() as u32;
            let is_noted = |fork: &Moment| {
                let same = |&(it, when): &(Signal, i64)| {
                    it.after(now.generation - when) == object
                        && now.generation - when < FORK_INTERVAL
                };
                fork.outputs.last().is_some_and(same)
            };
            if is_new && is_clean && !forks.iter().any(is_noted) {
                let mut fork = now.clone();
                fork.board = fork.board.difference(&self.signals.board([object]));
                fork.outputs.push((object, now.generation));
                forks.push(fork);
            }
        }
    }

    /// Takes out the ships that have flown clear of the body and of the reaction.
    fn let_ships_go(&self, now: &mut Moment, extra: &Bitboard) {
        let Some(area) = extra.bounds().filter(|&area| !self.body.bounds.grown(4).encloses(area))
        else {
            return;
        };
        let mut ships = self.signals.ships(&now.board, extra, area);
        ships.retain(|&ship| self.signals.has_left(ship, self.body.bounds, Cell::default()));
        if ships.is_empty() {
            return;
        }
        let rest = now.board.difference(&self.signals.board(ships.iter().copied()));
        let area = rest.bounds().map_or(self.body.bounds, |rest| rest.union(self.body.bounds));
        ships.retain(|&ship| self.signals.has_left(ship, area, Cell::default()));
        now.board = now.board.difference(&self.signals.board(ships.iter().copied()));
        now.outputs.extend(ships.into_iter().map(|ship| (ship, now.generation)));
    }
}
