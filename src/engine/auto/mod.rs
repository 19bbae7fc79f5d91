//! Holds the engine in use, and under `auto` moves the colony from one to another.

use std::time::Instant;

use smallvec::SmallVec;

use super::contest::Contest;
use super::coords::Coords;
use super::hashlife::HashLife;
use super::{Halt, Run, Setup, Stepper, tiles};
use crate::model::Engine;
use crate::store::Colony;
use crate::store::colony::Form;

/// The seconds that `coords` is taken to spend on a cell in a call, and in each generation.
const COORDS_PER_CALL: f64 = 60e-9;
const COORDS_PER_GENERATION: f64 = 8e-9;
/// With no pace to keep, `coords` hands over once it would have spent what a handover costs.
const COORDS_PATIENCE: f64 = 50e-6;
/// With a pace, it hands over when it would be busy for this part of the time.
const COORDS_DUTY: f64 = 0.25;
/// A larger colony starts elsewhere, and comes to `coords` only when there is a pace to keep.
const COORDS_LARGEST_START: u128 = 4000;

pub(crate) struct Driver {
    choice: Engine,
    engine: Engine,
    stepper: Box<dyn Stepper>,
    setup: Setup,
    contest: Contest,
    /// The generations a second that the caller wants, if not as many as possible.
    pace: Option<f64>,
    /// The seconds spent on `coords`, and the measured seconds there for a cell and a generation.
    coords_time: f64,
    coords_cost: f64,
}

/// Puts `colony` in `engine`, unless that takes more than `limit` bytes.
fn load(
    engine: Engine,
    colony: &Colony,
    setup: &Setup,
    limit: usize,
) -> Result<Box<dyn Stepper>, Halt> {
    match engine {
        Engine::Auto | Engine::Coords => Ok(Box::new(Coords::load(colony, setup, limit)?)),
        Engine::Tiles => tiles::load(colony, setup, limit),
        Engine::HashLife => Ok(Box::new(HashLife::load(colony, setup, limit)?)),
    }
}

/// The engines that `auto` may use for `colony`, best first.
fn candidates(colony: &Colony, setup: &Setup) -> SmallVec<[Engine; 3]> {
    // A tree that is much smaller than its blocks repeats itself, which is what HashLife needs.
    let repeats = matches!(colony.form(), Form::Tree(_))
        && colony.block_count() > colony.memory() as u128 / 4;
    let order = match colony.population() {
        _ if repeats && colony.population() > 1000 => {
            [Engine::HashLife, Engine::Tiles, Engine::Coords]
        }
        ..=COORDS_LARGEST_START => [Engine::Coords, Engine::Tiles, Engine::HashLife],
        _ => [Engine::Tiles, Engine::HashLife, Engine::Coords],
    };
    order
        .into_iter()
        .filter(|&engine| engine != Engine::HashLife || setup.board.is_none())
        .collect()
}

impl Driver {
    pub fn new(choice: Engine, colony: &Colony, setup: Setup) -> Result<Self, Halt> {
        let engines =
            if choice == Engine::Auto { candidates(colony, &setup) } else { [choice][..].into() };
        let mut loaded = engines
            .into_iter()
            .filter_map(|engine| Some((engine, load(engine, colony, &setup, setup.memory).ok()?)));
        let (engine, stepper) = loaded.next().ok_or(Halt::OutOfMemory)?;
        let contest = Contest::new(colony);
        Ok(Self {
            choice,
            engine,
            stepper,
            setup,
            contest,
            pace: None,
            coords_time: 0.0,
            coords_cost: COORDS_PER_CALL,
        })
    }

    /// A driver like this one, for another colony or another choice of engine.
    pub fn renewed(&self, choice: Engine, colony: &Colony) -> Result<Self, Halt> {
        Ok(Self { pace: self.pace, ..Self::new(choice, colony, self.setup.clone())? })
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
        &*self.stepper
    }

    pub fn stepper_mut(&mut self) -> &mut dyn Stepper {
        &mut *self.stepper
    }

    pub fn set_pace(&mut self, pace: Option<f64>) {
        self.pace = pace;
    }

    pub fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.choice != Engine::Auto {
            return self.stepper.advance(run);
        }
        // The engines that have run out of memory during this call.
        let mut spent = SmallVec::<[Engine; 3]>::new();
        if self.engine == Engine::Tiles
            && self.pace.is_some()
            && self.coords_keeps_pace(self.stepper.population(), 0.25)
        {
            self.switch(Engine::Coords, None);
        }
        while run.remaining() > 0 {
            let result = match self.engine {
                _ if !spent.is_empty() => self.stepper.advance(run),
                Engine::Auto | Engine::Coords => self.run_coords(run),
                Engine::Tiles => self.run_tiles(run),
                Engine::HashLife => self.run_hashlife(run),
            };
            if result != Err(Halt::OutOfMemory) {
                result?;
                continue;
            }
            spent.push(self.engine);
            let colony = self.stepper.snapshot();
            let mut others = candidates(&colony, &self.setup)
                .into_iter()
                .filter(|engine| !spent.contains(engine));
            if !others.any(|engine| self.switch(engine, Some(&colony))) {
                return Err(Halt::OutOfMemory);
            }
        }
        Ok(())
    }

    /// Moves the colony to `engine`, if it fits there.
    fn switch(&mut self, engine: Engine, colony: Option<&Colony>) -> bool {
        let colony = colony.cloned().unwrap_or_else(|| self.stepper.snapshot());
        // The old engine goes first, since the memory limit has no room for both.
        self.stepper = Box::new(Coords::empty(&self.setup));
        match load(engine, &colony, &self.setup, self.setup.memory) {
            Ok(stepper) => (self.engine, self.stepper) = (engine, stepper),
            Err(_) => {
                self.stepper = load(self.engine, &colony, &self.setup, usize::MAX)
                    .expect("it was there before");
            }
        }
        self.engine == engine
    }

    /// Whether `coords` would keep the pace within the given part of its allowance.
    fn coords_keeps_pace(&self, population: u128, part: f64) -> bool {
        // However slow the pace, a single step should feel immediate.
        let duty = |pace: f64| population as f64 * self.coords_cost * pace.max(10.0);
        self.pace.is_some_and(|pace| duty(pace) < part * COORDS_DUTY)
    }

    fn run_coords(&mut self, run: &mut Run) -> Result<(), Halt> {
        let population = self.stepper.population();
        let expected = (population + 1) as f64
            * (COORDS_PER_CALL + COORDS_PER_GENERATION * run.remaining() as f64);
        let keeps_up = self.coords_keeps_pace(population, 1.0) && expected < 0.05;
        if !keeps_up && self.coords_time + expected > COORDS_PATIENCE {
            let colony = self.stepper.snapshot();
            self.contest = Contest::new(&colony);
            return if self.switch(Engine::Tiles, Some(&colony)) {
                Ok(())
            } else {
                self.stepper.advance(run)
            };
        }
        // The colony may grow out of all expectation, so it is looked at again soon.
        let start = Instant::now();
        let first = run.generation();
        let result = run.part(64, |_| true, |part| self.stepper.advance(part));
        let time = start.elapsed().as_secs_f64();
        let cost = time / ((run.generation() - first).max(1) as f64 * population.max(100) as f64);
        // One slow call may only mean that the thread was kept waiting.
        self.coords_cost += (cost.min(2.0 * self.coords_cost) - self.coords_cost) / 4.0;
        self.coords_time += time;
        result
    }

    fn run_tiles(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.setup.board.is_some() {
            return self.stepper.advance(run);
        }
        if self.contest.until_review() == 0
            && self.contest.review(self.stepper.population(), run.remaining())
        {
            self.switch(Engine::HashLife, None);
            return Ok(());
        }
        let start = Instant::now();
        let first = run.generation();
        let result =
            run.part(self.contest.until_review(), |_| true, |part| self.stepper.advance(part));
        self.contest.ran_on_tiles(run.generation() - first, start.elapsed().as_secs_f64());
        result
    }

    fn run_hashlife(&mut self, run: &mut Run) -> Result<(), Halt> {
        self.contest.ensure_trial(run.remaining());
        let mut last = (Instant::now(), run.generation());
        let mut has_credit = |generation: u64| {
            let (then, reached) = std::mem::replace(&mut last, (Instant::now(), generation));
            self.contest.ran_on_hashlife(generation - reached, (last.0 - then).as_secs_f64())
        };
        let result = run.part(u64::MAX, &mut has_credit, |part| self.stepper.advance(part));
        if !has_credit(run.generation()) && result != Err(Halt::OutOfMemory) {
            let colony = self.stepper.snapshot();
            if self.contest.appeal(&colony) {
                return result;
            } else if tiles::might_fit(&colony, self.setup.memory)
                && self.switch(Engine::Tiles, Some(&colony))
            {
                self.contest.close_trial(colony.population());
            } else {
                self.contest.prolong_trial();
            }
        }
        result
    }
}
