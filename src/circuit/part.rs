//! Works out what a part does.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use super::body::Body;
use super::probes::{Probe, Prober};
use super::sandbox::{Bitboard, Runner, Signal, Signals};
use super::trial::{Passage, Patience, Trial};
use super::way::{Port, Way};
use crate::model::{Cell, Rect, Result, TwoStateRule};
use crate::store::{Colony, Pattern};
use crate::util::Progress;

/// A larger pattern is a circuit, and not a part.
const MAX_SIDE: u64 = 256;
const MAX_POPULATION: u128 = 2000;
/// The work after which no more guesses are tried, and the same once a sample has worked.
const MAX_WORK: u64 = 40_000_000;
const MAX_WORK_AFTER_SAMPLE: u64 = 3_000_000;
/// Collections of conduits draw their inputs and outputs in this state of History.
const MARKED_DEAD: u8 = 4;
/// Above this period, a guess is not watched for active objects, which takes most of the time.
const MAX_WATCHED_PERIOD: i64 = 8;

/// A reflector, an eater or a conduit: a still life or an oscillator that takes a signal and survives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its cells, without any sample signal or ghost of an output.
    pub body: Colony,
    /// The period of the body, which is 1 for a stable part.
    pub period: u64,
    /// The rule that it works under.
    pub rule: TwoStateRule,
    /// What it does, best way first. There is at least one. Side effects are left out, such as a
    /// glider that is eaten by the back of a reflector.
    pub ways: Vec<Way>,
}

impl Part {
    /// Finds what `pattern` does by sending signals at it, or gives `None` if it is no part.
    ///
    /// The signals that are drawn with it are tried first. Then come gliders and the three standard
    /// spaceships, on every lane and with every timing, and for a stable part Herschels and their
    /// like in every place. The work is bounded, so a large part with a long period may be known only by its sample.
    /// A part must be whole after each single signal, and be at most 256 cells each way.
    ///
    /// `progress` is told a count of the work done.
    pub fn of(pattern: &Pattern, progress: impl Progress) -> Result<Option<Part>> {
        Self::examine(pattern, &progress)
    }

    fn examine(pattern: &Pattern, progress: &dyn Progress) -> Result<Option<Part>> {
        let is_small = |bounds: &Rect| bounds.longer_side() <= MAX_SIDE;
        let Some(rule) = pattern.rule.two_state().ok().filter(|rule| !rule.has_b0()) else {
            return Ok(None);
        };
        let Some(centre) = pattern.colony.bounds().filter(is_small).map(Rect::centre) else {
            return Ok(None);
        };
        let cells = pattern.live_cells();
        // Its signals need room too.
        if cells.population() > MAX_POPULATION || !Rect::PLANE.grown(-4096).contains(centre) {
            return Ok(None);
        }
        let centred = |colony: &Colony| Bitboard::from_colony(colony, centre);
        let mut runner = Runner::new(&rule);
        let signals = Signals::new(&mut runner);
        let Some((body, mut samples)) =
            Body::of(&centred(&cells), &signals, &mut runner, progress)?
        else {
            return Ok(None);
        };
        if pattern.rule.marks().is_some() {
            let marks = centred(&pattern.colony.in_state(MARKED_DEAD));
            samples.extend(signals.active_objects(
                &marks,
                &marks,
                body.bounds.grown(MAX_SIDE as i64),
            ));
        }
        let mut test = Test { body: &body, signals: &signals, runner, progress, found: Vec::new() };
        test.run(&samples)?;
        let ways: Vec<Way> = test.best().iter().map(|it| it.way(&signals, centre)).collect();
        let (period, body) = (body.period() as u64, body.at(0).colony_at(centre));
        Ok((!ways.is_empty()).then_some(Part { body, period, rule, ways }))
    }
}

impl fmt::Display for Part {
    /// Its best way.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.ways.first().map_or(Ok(()), |way| way.fmt(f))
    }
}

/// A passage, with what ranks it.
struct Success {
    passage: Passage,
    is_drawn: bool,
    cells_used: u32,
}

impl Success {
    fn has_outputs(&self) -> bool {
        !self.passage.outputs.is_empty()
    }

    fn way(&self, signals: &Signals, centre: Cell) -> Way {
        let Passage { probe, outputs, duration } = &self.passage;
        let port = |signal, when| Port::of_output(signal, probe.phase + when, signals, centre);
        let mut outputs = outputs.clone();
        tiny_sort::stable::sort_by_key(&mut outputs, |&(signal, _)| {
            (signals.is_ship(signal), signals.of(signal).name)
        });
        Way {
            input: Port::of(probe.signal, probe.phase, signals, centre),
            outputs: outputs.into_iter().map(|(signal, when)| port(signal, when)).collect(),
            finish: (probe.phase + duration) as u64,
            is_drawn: self.is_drawn,
        }
    }
}

/// Sends signals at one body.
struct Test<'a> {
    body: &'a Body,
    signals: &'a Signals,
    runner: Runner,
    progress: &'a dyn Progress,
    found: Vec<Success>,
}

impl Test<'_> {
    fn run(&mut self, samples: &[Signal]) -> Result<()> {
        let prober = Prober::new(self.body, self.signals);
        for probe in samples.iter().filter_map(|&sample| prober.sample(sample)) {
            if self.runner.work < MAX_WORK {
                self.send(probe, Patience::SAMPLE, true)?;
            }
        }
        let limit =
            if self.found.is_empty() { MAX_WORK } else { self.runner.work + MAX_WORK_AFTER_SAMPLE };
        let (ships, active_objects): (Vec<usize>, Vec<usize>) = (0..self.signals.species.len())
            .partition(|&index| self.signals.species[index].shift.is_some());
        let (gliders, others): (Vec<usize>, Vec<usize>) =
            ships.into_iter().partition(|&index| self.signals.species[index].is_glider());
        self.send_ships(&prober, &gliders, limit)?;
        // An eater often eats other ships too.
        if !self.found.iter().any(|it| it.has_outputs() && self.explains_body(it)) {
            self.send_ships(&prober, &others, limit)?;
        }
        let may_be_conduit = self.body.period() == 1 && self.body.pieces.len() > 1;
        if may_be_conduit && !self.found.iter().any(|it| self.explains_body(it)) {
            self.send_active_objects(&prober, &active_objects, limit)?;
        }
        Ok(())
    }

    fn send_ships(&mut self, prober: &Prober, species: &[usize], limit: u64) -> Result<()> {
        let mut patience = Patience::GUESS;
        if self.body.period() > MAX_WATCHED_PERIOD {
            patience.active_outputs = 0;
        }
        for probe in species.iter().flat_map(|&species| prober.ships(species)) {
            if self.runner.work > limit {
                break;
            }
            self.send(probe, patience, false)?;
        }
        Ok(())
    }

    /// It stops at the first that passes through the whole body.
    fn send_active_objects(
        &mut self,
        prober: &Prober,
        species: &[usize],
        limit: u64,
    ) -> Result<()> {
        let cells = self.body.envelope.population();
        for &species in species {
            for probe in prober.active_objects(species, &mut self.runner) {
                let is_done =
                    self.found.last().is_some_and(|it| it.has_outputs() && it.cells_used == cells);
                if is_done || self.runner.work > limit {
                    return Ok(());
                }
                self.send(probe, Patience::ACTIVE_GUESS, false)?;
            }
        }
        Ok(())
    }

    fn send(&mut self, probe: Probe, patience: Patience, is_drawn: bool) -> Result<()> {
        if self.found.iter().any(|known| known.passage.probe == probe) {
            return Ok(());
        }
        let trial = Trial {
            body: self.body,
            signals: self.signals,
            probe,
            work_limit: MAX_WORK,
            progress: self.progress,
        };
        let Some(passage) = trial.run(patience, &mut self.runner)? else { return Ok(()) };
        let success =
            Success { cells_used: trial.cells_used(&passage, &mut self.runner), passage, is_drawn };
        // An active object does much by itself, so a piece or two of any body can seem to be a conduit.
        if self.signals.is_ship(probe.signal) || self.explains_body(&success) {
            self.found.push(success);
        }
        Ok(())
    }

    fn explains_body(&self, success: &Success) -> bool {
        success.is_drawn || 3 * success.cells_used > 2 * self.body.envelope.population()
    }

    /// The ways that the part is meant for, best first.
    fn best(&mut self) -> Vec<&Success> {
        tiny_sort::stable::sort_by_key(&mut self.found, |it| {
            let input = self.signals.of(it.passage.probe.signal);
            let back = Cell::new(-input.direction.x, -input.direction.y);
            let is_onward =
                |&(output, _): &(Signal, i64)| self.signals.of(output).direction != back;
            let is_usual = it.is_drawn || input.is_glider();
            let goes_on = it.passage.outputs.iter().any(is_onward);
            let merit = (it.is_drawn, it.has_outputs(), is_usual, it.cells_used, goes_on);
            (Reverse(merit), it.passage.duration)
        });
        // Nearly every large body has a hook somewhere that eats a glider.
        let half = self.body.envelope.population() / 2;
        let best = self
            .found
            .first()
            .filter(|it| it.is_drawn || it.has_outputs() || it.cells_used >= half);
        let product = |it: &Success| {
            let names = it.passage.outputs.iter().map(|&(output, _)| self.signals.of(output).name);
            names.collect::<BTreeSet<_>>()
        };
        let is_like_best = |it: &&Success| {
            best.is_some_and(|best| {
                product(it) == product(best) && 2 * it.cells_used >= best.cells_used
            })
        };
        self.found.iter().filter(is_like_best).collect()
    }
}
