//! The present, and every way to leave it.

use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use coordlife::{Colony, Engine, Error, Options, Pattern, Rect};

use super::era::{Era, Moment};
use super::replay::{Detail, Report, Request};
use super::simulation::Simulation;
use super::speed::Metronome;
use super::undo::{State, Undo};
use super::{Populations, Speed, history_budget};
use crate::explorer::Waker;
use crate::text::grouped;

/// On a longer way to a generation, nothing is noted of those between.
const LONGEST_DETAILED: u64 = 1 << 17;
/// More bytes of fossils than this would slow the drawing.
const MOST_FOSSILS: usize = 8 << 20;

/// What the simulation thread has been asked for.
#[derive(Clone, Copy)]
enum Purpose {
    /// A generation that the user named.
    Seek(u64),
    /// The next stretch of a run.
    Run,
}

pub struct Timeline {
    present: State,
    /// Counts the changes of the present.
    revision: u64,
    engine: Engine,
    simulation: Simulation,
    purpose: Option<Purpose>,
    speed: Speed,
    /// There is none while it is held.
    metronome: Option<Metronome>,
    undo: Undo,
    budget: usize,
    cramped: bool,
    populations: Populations,
    fossils: Option<Colony>,
}

impl Timeline {
    pub fn new(pattern: Pattern, options: Options, wake: Waker) -> Result<Self> {
        let budget = history_budget(options.max_memory);
        let mut timeline = Self {
            present: State { era: Era::first(&pattern), pattern },
            revision: 0,
            engine: options.engine,
            simulation: Simulation::start(options, wake)?,
            purpose: None,
            speed: Speed::default(),
            metronome: None,
            undo: Undo::new(budget),
            budget,
            cramped: false,
            populations: Populations::default(),
            fossils: None,
        };
        timeline.changed();
        timeline.warm_up();
        Ok(timeline)
    }

    /// Going nowhere finds out which engine takes the colony.
    fn warm_up(&mut self) {
        self.ask(Purpose::Run, self.generation(), Some(1.0), false);
    }

    pub fn pattern(&self) -> &Pattern {
        &self.present.pattern
    }

    pub fn colony(&self) -> &Colony {
        &self.present.pattern.colony
    }

    pub fn generation(&self) -> u64 {
        self.present.pattern.generation
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn populations(&self) -> &Populations {
        &self.populations
    }

    pub fn fossils(&self) -> Option<&Colony> {
        self.fossils.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.metronome.is_some()
    }

    /// The generation that it is on its way to.
    pub fn destination(&self) -> Option<u64> {
        match self.purpose {
            Some(Purpose::Seek(generation)) => Some(generation),
            _ => None,
        }
    }

    /// Whether the simulation thread owes an answer.
    pub fn is_waiting(&self) -> bool {
        self.purpose.is_some()
    }

    /// The earliest generation that it can go back to.
    pub fn beginning(&self) -> u64 {
        self.present.era.at(0).generation
    }

    /// When [`tick`](Self::tick) next has something to do, other than take an answer.
    pub fn deadline(&self) -> Option<Instant> {
        self.metronome.as_ref().filter(|_| !self.is_waiting()).map(Metronome::next_beat)
    }

    pub fn keep_fossils(&mut self, keep: bool) {
        self.fossils = keep.then(|| self.fossils.take().unwrap_or_default());
    }

    /// Forgets the fossils that are far from `view`, if there are too many.
    pub fn trim_fossils(&mut self, view: Rect) {
        if let Some(fossils) = self.fossils.as_mut().filter(|all| all.memory() > MOST_FOSSILS) {
            let near = fossils.inside(view.grown(1024));
            *fossils = if near.memory() > MOST_FOSSILS / 2 { Colony::default() } else { near };
        }
    }

    pub fn go(&mut self, now: Instant) {
        if !self.is_running() {
            self.undo.before_travel(&self.present);
            self.cancel();
            self.metronome = Some(Metronome::new(now));
        }
    }

    /// Stops at the generation on screen.
    pub fn hold(&mut self) {
        self.cancel();
        self.metronome = None;
    }

    pub fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.speed = speed;
        if self.is_running() {
            self.cancel();
            self.metronome = Some(Metronome::new(now));
        }
    }

    /// Holds, and sets off for `generation`.
    pub fn seek(&mut self, generation: u64) -> Result<()> {
        self.hold();
        if generation < self.beginning() {
            bail!("the history begins at generation {}", grouped(self.beginning()));
        }
        self.undo.before_travel(&self.present);
        let distance = generation.abs_diff(self.generation());
        let detailed = generation > self.generation() && distance <= LONGEST_DETAILED;
        self.ask(Purpose::Seek(generation), generation, (distance == 1).then_some(1.0), detailed);
        Ok(())
    }

    /// Changes the present generation. With no `change` named, it is part of the edit before.
    pub fn edit(&mut self, change: Option<&'static str>, pattern: Pattern) {
        let budget = if self.cramped { 0 } else { self.budget };
        let era = self.present.era.edited(self.colony(), &pattern, budget);
        let before = std::mem::replace(&mut self.present, State { pattern, era });
        if let Some(change) = change {
            self.undo.before_edit(change, before);
        }
        self.cancel();
        self.changed();
    }

    /// Holds, and begins a new history.
    pub fn start_over(&mut self, change: &'static str, pattern: Pattern) {
        let state = State { era: Era::first(&pattern), pattern };
        self.undo.before_edit(change, std::mem::replace(&mut self.present, state));
        self.populations = Populations::default();
        self.jumped();
    }

    /// Undoes the last change, and names it.
    pub fn undo(&mut self) -> Option<&'static str> {
        self.undo.undo(&mut self.present).inspect(|_| self.jumped())
    }

    pub fn redo(&mut self) -> Option<&'static str> {
        self.undo.redo(&mut self.present).inspect(|_| self.jumped())
    }

    fn jumped(&mut self) {
        if self.populations.samples().first().is_some_and(|&(first, _)| first != self.beginning()) {
            self.populations = Populations::default();
        }
        self.fossils = self.fossils.as_ref().map(|_| Colony::default());
        self.hold();
        self.changed();
        self.warm_up();
    }

    /// Takes the newest answer, and asks for the generations that are due. An error is news for
    /// the user: the present is still whole.
    pub fn tick(&mut self, now: Instant) -> Result<()> {
        let news = self.simulation.take_report().map_or(Ok(()), |report| self.receive(report));
        let metronome = self.metronome.as_mut().filter(|_| self.purpose.is_none());
        if let Some(generations) = metronome.and_then(|metronome| metronome.beat(self.speed, now)) {
            if self.generation() == u64::MAX {
                self.hold();
                bail!(Error::GenerationLimit);
            }
            let leaps = matches!(self.speed, Speed::Power(_) | Speed::Accelerating);
            let goal = self.generation().saturating_add(generations);
            self.ask(Purpose::Run, goal, self.speed.pace(), !leaps || generations <= 1024);
        }
        news
    }

    fn ask(&mut self, purpose: Purpose, goal: u64, pace: Option<f64>, detailed: bool) {
        let detail = match self.fossils {
            _ if !detailed => Detail::None,
            None => Detail::Populations,
            Some(_) => Detail::Fossils,
        };
        let (era, colony) = (self.present.era.clone(), self.colony().clone());
        let present = Moment { era, generation: self.generation(), colony };
        self.simulation.ask(Request { present, goal, pace, detail });
        self.purpose = Some(purpose);
    }

    fn cancel(&mut self) {
        self.simulation.cancel();
        self.purpose = None;
    }

    fn receive(&mut self, report: Report) -> Result<()> {
        let Report { moment, engine, passed, ending, cramped } = report;
        (self.engine, self.cramped) = (engine, cramped);
        // On the way back, the generations that are replayed are not shown.
        let arrived = matches!(ending, Some(Ok(()))) && moment.generation != self.generation();
        if arrived || moment.generation > self.generation() {
            for (generation, population) in passed.populations {
                self.populations.record(generation, population);
            }
            if let Some(fossils) = self.fossils.as_mut().filter(|_| !passed.lived.is_empty()) {
                *fossils = fossils.union(&passed.lived);
            }
            let pattern = &mut self.present.pattern;
            (pattern.generation, pattern.colony) = (moment.generation, moment.colony);
            (pattern.rule, pattern.board) = (moment.era.rule, moment.era.board);
            self.present.era = moment.era;
            self.changed();
        }
        let forgot = cramped && self.undo.forget();
        match ending {
            Some(Err(error)) => {
                self.hold();
                return Err(anyhow!("held at generation {}: {error}", grouped(self.generation())));
            }
            Some(Ok(())) => self.purpose = None,
            None => {}
        }
        if forgot {
            Err(anyhow!("memory is short, so what could be undone is forgotten"))
        } else {
            Ok(())
        }
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.populations.record(self.generation(), self.colony().population());
    }
}
