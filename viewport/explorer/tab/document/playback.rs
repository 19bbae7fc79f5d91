//! Whether the pattern is running, how fast, and what the simulation has been asked for.

use std::sync::Arc;

use anyhow::{Result, bail};
use coordlife::{Engine, Error, Options};

use super::simulation::{Detail, Fossils, Report, Request, Simulation};
use super::speed::{Metronome, Speed, Speedometer};
use super::state::State;
use super::timing::Timing;
use crate::clock::Instant;
use crate::explorer::shared::host::Host;

/// A longer seek or leap does not record the populations and fossils of the generations between.
const MAX_DETAILED_SEEK: u64 = 1 << 17;
const MAX_DETAILED_LEAP: u64 = 1024;
/// Nor does a seek record them for a larger colony, which runs far faster in long strides.
const MAX_CELLS_DETAILED: u128 = 300_000;
/// At full speed, each request doubles the length of the run, and is at least this long.
const MIN_FLAT_OUT: u64 = 1 << 16;
/// A run is keeping up if it reaches this fraction of the requested speed.
const KEEPING_UP: f64 = 0.8;
/// The generations a second of a user who steps by hand.
const STEPPING_PACE: f64 = 1.0;

#[derive(Clone, Copy)]
enum Purpose {
    /// A generation that the user named.
    Seek(Seek),
    /// The next stretch of a run.
    Run,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Seek {
    pub goal: u64,
    pub since: Instant,
    /// How much of the way there has been run.
    pub percent: u8,
}

pub struct Playback {
    host: Arc<dyn Host>,
    simulation: Simulation,
    /// Why the simulation was asked to run, until it has finished.
    purpose: Option<Purpose>,
    /// The user's own choice, which a script's speed hides but does not change.
    pub usual_speed: Speed,
    pub(super) timing: Timing,
    /// The generations in one step. It also multiplies a speed that is given per second.
    pub(super) step: u64,
    speedometer: Speedometer,
    /// `None` while the run is paused.
    metronome: Option<Metronome>,
    engine: Engine,
    is_memory_short: bool,
    /// The generation that it was on its way to when its tab was hidden.
    interrupted_goal: Option<u64>,
}

impl Playback {
    pub(super) fn new(options: Options, host: Arc<dyn Host>) -> Self {
        Self {
            engine: options.engine,
            simulation: Simulation::new(options, host.clone()),
            host,
            purpose: None,
            usual_speed: Speed::default(),
            timing: Timing::default(),
            step: 1,
            speedometer: Speedometer::default(),
            metronome: None,
            is_memory_short: false,
            interrupted_goal: None,
        }
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    pub fn speed(&self) -> Speed {
        self.timing.speed.unwrap_or(self.usual_speed)
    }

    pub fn timing(&self) -> Timing {
        self.timing
    }

    pub fn step(&self) -> u64 {
        self.step
    }

    /// The actual generations a second, if the run is slower than requested.
    pub fn shortfall(&self) -> Option<f64> {
        let step = if self.speed().pace().is_some() { self.step } else { 1 };
        self.speedometer.rate.filter(|&rate| rate < KEEPING_UP * self.speed().asked() * step as f64)
    }

    pub fn is_running(&self) -> bool {
        self.metronome.is_some()
    }

    pub(super) fn is_memory_short(&self) -> bool {
        self.is_memory_short
    }

    /// The generation that it is on its way to.
    pub fn destination(&self) -> Option<u64> {
        self.seeking().map(|seek| seek.goal)
    }

    pub fn seeking(&self) -> Option<Seek> {
        match self.purpose {
            Some(Purpose::Seek(seek)) => Some(seek),
            _ => None,
        }
    }

    /// When the next generations are due, or `None` while the last request is unfinished.
    pub fn deadline(&self) -> Option<Instant> {
        if self.purpose.is_some() {
            return None;
        }
        self.metronome.as_ref().map(Metronome::next_beat)
    }

    /// If it is on its way to a generation, the run starts from there.
    pub(super) fn go(&mut self) {
        if !self.is_running() {
            if self.seeking().is_none() {
                self.cancel();
            }
            self.metronome = Some(Metronome::new(self.host.now()));
        }
    }

    /// Stops at the generation on screen.
    pub fn hold(&mut self) {
        self.cancel();
        self.metronome = None;
        self.speedometer = Speedometer::default();
    }

    /// Cancels the current request. A run continues at the metronome's next beat.
    pub fn cancel(&mut self) {
        self.simulation.cancel();
        self.purpose = None;
    }

    /// Stops working, and frees the engine.
    pub(super) fn rest(&mut self) {
        self.interrupted_goal = self.destination();
        self.cancel();
        self.simulation.rest();
    }

    /// Goes on from [`rest`](Self::rest).
    pub(super) fn wake(&mut self, present: &State, fossils: Option<&Fossils>) {
        let was_running = self.is_running();
        self.hold();
        match self.interrupted_goal.take() {
            Some(goal) => self.seek(present, goal, fossils),
            None => self.find_engine(present),
        }
        if was_running {
            self.go();
        }
    }

    pub(super) fn checkpoint_memory(&self) -> usize {
        self.simulation.checkpoint_memory()
    }

    pub(super) fn forget_checkpoints(&mut self) {
        self.simulation.forget();
    }

    pub(super) fn set_max_memory(&mut self, max_memory: usize) {
        self.simulation.set_max_memory(max_memory);
    }

    pub fn set_speed(&mut self, speed: Speed) {
        (self.usual_speed, self.timing.speed) = (speed, None);
        if self.is_running() && self.seeking().is_none() {
            self.hold();
            self.go();
        }
    }

    /// Asks for the present generation, only to learn which engine takes the colony.
    pub(super) fn find_engine(&mut self, present: &State) {
        self.ask(
            Purpose::Run,
            present,
            present.pattern.generation,
            Some(STEPPING_PACE),
            Detail::None,
        );
    }

    /// Stops any run, and asks the simulation for generation `goal`.
    pub(super) fn seek(&mut self, present: &State, goal: u64, fossils: Option<&Fossils>) {
        self.hold();
        let generation = present.pattern.generation;
        let is_light =
            fossils.is_some() || present.pattern.colony.population() <= MAX_CELLS_DETAILED;
        let is_detailed = is_light && goal > generation && goal - generation <= MAX_DETAILED_SEEK;
        let pace = (goal.abs_diff(generation) == 1).then_some(STEPPING_PACE);
        let seek = Seek { goal, since: self.host.now(), percent: 0 };
        self.ask(Purpose::Seek(seek), present, goal, pace, detail(is_detailed, fossils));
    }

    /// Goes back to the start, and keeps the beat of the run.
    pub(super) fn start_again(&mut self, present: &State) {
        let goal = present.beginning();
        let seek = Seek { goal, since: self.host.now(), percent: 0 };
        self.speedometer = Speedometer::default();
        self.ask(Purpose::Seek(seek), present, goal, None, Detail::None);
    }

    pub(super) fn ask_if_due(&mut self, present: &State, fossils: Option<&Fossils>) -> Result<()> {
        let speed = self.speed();
        let (None, Some(metronome)) = (self.purpose, &mut self.metronome) else { return Ok(()) };
        let Some(generations) = metronome.beat(speed, self.host.now()) else { return Ok(()) };
        if present.pattern.generation == u64::MAX {
            self.hold();
            bail!(Error::GenerationLimit);
        }
        let generation = present.pattern.generation;
        let (generations, is_detailed) = match speed {
            Speed::FlatOut => {
                ((generation - present.beginning()).max(MIN_FLAT_OUT), fossils.is_some())
            }
            Speed::Power(_) | Speed::Accelerating => {
                (generations, generations <= MAX_DETAILED_LEAP)
            }
            Speed::Every(_) | Speed::Rate(_) => {
                let generations = generations.saturating_mul(self.step);
                (generations, generations <= MAX_DETAILED_LEAP)
            }
        };
        let goal = generation.saturating_add(generations).min(self.timing.end_after(generation));
        let pace = speed.pace().map(|pace| pace * self.step as f64);
        self.ask(Purpose::Run, present, goal, pace, detail(is_detailed, fossils));
        Ok(())
    }

    fn ask(
        &mut self,
        purpose: Purpose,
        present: &State,
        goal: u64,
        pace: Option<f64>,
        detail: Detail,
    ) {
        self.purpose = Some(purpose);
        let is_destination = matches!(purpose, Purpose::Seek(_));
        self.simulation.ask(Request {
            present: present.moment(),
            latest: present.latest.clone(),
            goal,
            is_destination,
            pace,
            detail,
        });
    }

    /// Takes the newest report. If the report is of an error, the run stops.
    pub(super) fn take_report(&mut self) -> Option<Report> {
        let report = self.simulation.take_report()?;
        self.engine = report.engine;
        self.is_memory_short = report.is_memory_short;
        if let Some(Purpose::Seek(seek)) = &mut self.purpose {
            seek.percent = report.percent;
        } else if self.is_running() {
            self.speedometer.note(report.moment.generation, self.host.now());
        }
        match report.ending {
            Some(Ok(())) => self.purpose = None,
            Some(Err(_)) => self.hold(),
            None => {}
        }
        Some(report)
    }
}

fn detail(is_wanted: bool, fossils: Option<&Fossils>) -> Detail {
    if !is_wanted {
        return Detail::None;
    }
    fossils.cloned().map_or(Detail::Populations, Detail::Fossils)
}
