//! Holds the engine in use, and under `auto` moves the colony from one to another.

mod contest;
mod coords_policy;
mod estimate;
mod machine;
mod policy;
mod rival;
mod start;
#[cfg(test)]
mod tests;
mod trial;

use self::coords_policy::CoordsPolicy;
use self::machine::{Machine, RealMachine};
use self::policy::AutoPolicy;
use self::rival::Rival;
use self::start::{Engines, Start};
use self::trial::Trial;
use super::costs::Guesses;
use super::{Halt, Run, Setup, Statistics, Stepper};
use crate::model::{Cell, Engine};
use crate::store::Colony;

/// A colony may grow out of all expectation, so `coords` is reviewed after this many generations.
const COORDS_STRETCH: u64 = 64;
/// A caller that asks for so many generations at a time is expected to go on for as long as it has.
const LONG_CALL: u64 = 256;

pub(crate) struct Driver<M = RealMachine> {
    /// What the caller asked for, and what holds the colony now.
    choice: Engine,
    engine: Engine,
    /// It is missing only while the colony is being moved.
    stepper: Option<Box<dyn Stepper>>,
    setup: Setup,
    machine: M,
    policy: AutoPolicy,
    coords_policy: CoordsPolicy,
    /// The engines that ran out of memory in a run that was interrupted. If it went back to them,
    /// a run made of short calls could spend each call on moving the colony.
    full: Engines,
    /// HashLife's accounts while it holds the colony, and HashLife itself while it races tiles.
    trial: Option<Trial>,
    rival: Option<Rival>,
    /// The generations of all calls, and how many more are expected after the present one.
    age: u64,
    expected: u64,
}

impl Driver {
    pub fn new(choice: Engine, colony: &Colony, setup: Setup) -> Result<Self, Halt> {
        Self::on(RealMachine::default(), choice, colony, setup)
    }
}

impl<M: Machine> Driver<M> {
    fn on(machine: M, choice: Engine, colony: &Colony, setup: Setup) -> Result<Self, Halt> {
        let start = (choice == Engine::Auto).then(|| Start::of(colony, &setup));
        let policy = AutoPolicy::new(colony.population(), Guesses::of(&setup.rule));
        let mut reason = start.as_ref().map_or("it was asked for", |start| start.reason);
        for &engine in start.as_ref().map_or(&[choice][..], |start| &start.engines) {
            if let Ok(stepper) = machine.load(engine, colony, &setup, setup.memory) {
                log::debug!("{} cells start on {engine}: {reason}", colony.population());
                let coords_policy = CoordsPolicy::default();
                let stepper = Some(stepper);
                let full = Engines::new();
                return Ok(Self {
                    choice,
                    engine,
                    stepper,
                    policy,
                    setup,
                    machine,
                    coords_policy,
                    full,
                    trial: None,
                    rival: None,
                    age: 0,
                    expected: 0,
                });
            }
            reason = "the better engines have no room for them";
        }
        Err(Halt::OutOfMemory)
    }

    pub fn choice(&self) -> Engine {
        self.choice
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn stepper(&self) -> &dyn Stepper {
        self.stepper.as_deref().expect("an engine holds the colony")
    }

    fn stepper_mut(&mut self) -> &mut dyn Stepper {
        self.stepper.as_deref_mut().expect("an engine holds the colony")
    }

    pub fn set(
        &mut self,
        cell: Cell,
        alive: bool,
        statistics: &mut Statistics,
    ) -> Result<(), Halt> {
        self.full.clear();
        self.rival = None;
        let mut full = Engines::new();
        while self.stepper_mut().set(cell, alive).is_err() {
            self.leave_full_engine(&mut full, statistics)?;
        }
        Ok(())
    }

    pub fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.choice != Engine::Auto {
            return self.stepper_mut().advance(run);
        }
        let is_long = run.pace.is_none() && run.remaining() >= LONG_CALL;
        self.expected = if is_long { self.age.saturating_sub(run.remaining()) } else { 0 };
        let first = run.generation();
        let result = self.advance_on_any(run);
        self.age += run.generation() - first;
        result
    }

    fn advance_on_any(&mut self, run: &mut Run) -> Result<(), Halt> {
        let mut full = std::mem::take(&mut self.full);
        if self.engine == Engine::Tiles
            && full.is_empty()
            && self.setup.has_two_states()
            && let Some(pace) = run.pace
            && self.coords_policy.should_return(self.stepper().population(), pace)
        {
            log::debug!(
                "generation {}: to coords, which can keep {pace} a second",
                run.generation()
            );
            self.switch(Engine::Coords, &self.stepper().snapshot(), run.statistics);
        }
        while run.remaining() > 0 {
            // Once memory is short, the engine that fits is kept, however slow.
            let result = if full.is_empty() {
                self.run_stretch(run)
            } else {
                self.stepper_mut().advance(run)
            };
            match result {
                Err(Halt::OutOfMemory) => self.leave_full_engine(&mut full, run.statistics)?,
                Err(halt) => {
                    self.full = full;
                    return Err(halt);
                }
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// Runs the present engine until its policy wants a review, or moves to another engine.
    fn run_stretch(&mut self, run: &mut Run) -> Result<(), Halt> {
        match self.engine {
            Engine::Auto | Engine::Coords => self.run_coords(run),
            Engine::Tiles => self.run_tiles(run),
            Engine::HashLife => self.run_hashlife(run),
        }
    }

    /// Adds this engine to those that are `full`, and moves to one that is not.
    fn leave_full_engine(
        &mut self,
        full: &mut Engines,
        statistics: &mut Statistics,
    ) -> Result<(), Halt> {
        if self.choice != Engine::Auto {
            return Err(Halt::OutOfMemory);
        }
        full.push(self.engine);
        let colony = self.stepper().snapshot();
        log::debug!("{} is out of memory", self.engine);
        for engine in Start::of(&colony, &self.setup).engines {
            if !full.contains(&engine) && self.switch(engine, &colony, statistics) {
                return Ok(());
            }
        }
        Err(Halt::OutOfMemory)
    }

    /// Moves `colony`, which is the present one, to `engine`. Says whether it fitted there.
    fn switch(&mut self, engine: Engine, colony: &Colony, statistics: &mut Statistics) -> bool {
        // The old engine goes first, since the memory limit has no room for both.
        (self.stepper, self.rival) = (None, None);
        self.stepper = self.machine.load(engine, colony, &self.setup, self.setup.memory).ok();
        if self.stepper.is_none() {
            log::debug!("{engine} has no room for the colony");
            self.stepper = self.machine.load(self.engine, colony, &self.setup, usize::MAX).ok();
            return false;
        }
        (self.engine, self.trial) = (engine, None);
        statistics.switches += 1;
        true
    }

    fn run_coords(&mut self, run: &mut Run) -> Result<(), Halt> {
        let population = self.stepper().population();
        if self.coords_policy.should_stay(population, run.remaining(), run.pace) {
            let (before, start) = (run.headway(), self.machine.now());
            let result =
                run.part(COORDS_STRETCH, |_| true, |part| self.stepper_mut().advance(part));
            self.coords_policy.ran(population, [before, run.headway()], self.machine.now() - start);
            return result;
        }
        let colony = self.stepper().snapshot();
        log::debug!("generation {}: to tiles, as coords would be too slow", run.generation());
        self.policy = AutoPolicy::new(population, Guesses::of(&self.setup.rule));
        if self.switch(Engine::Tiles, &colony, run.statistics) {
            return Ok(());
        }
        self.stepper_mut().advance(run)
    }
}
