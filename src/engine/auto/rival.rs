//! A trial of HashLife on a spare thread, while tiles go on.
//!
//! Both do the same guessed amount of work in each round, so the outcome does not depend on how the threads
//! are scheduled. HashLife takes over once it has drawn level.

use rayon::ThreadPool;

use super::trial::Trial;
use crate::engine::{Halt, Headway, Run, Statistics, Stepper, costs};

pub(super) struct Rival {
    pub stepper: Box<dyn Stepper>,
    pub generation: u64,
    /// The accounts that it starts with if it wins.
    pub trial: Trial,
    /// The guessed nanoseconds that it may still take.
    pub time_left: f64,
}

impl Rival {
    /// Runs one round against `tiles`, which make no more than so many `generations` of `run`.
    pub fn race(
        &mut self,
        tiles: &mut dyn Stepper,
        generations: u64,
        run: &mut Run,
        pool: &ThreadPool,
    ) -> Result<(), Halt> {
        let (target, end) =
            (run.generation() + run.remaining(), run.headway().nanos + costs::ROUND);
        let on_tiles = || run.part(generations, |now| now.nanos < end, |part| tiles.advance(part));
        pool.join(on_tiles, || self.run_round(target)).0
    }

    fn run_round(&mut self, target: u64) {
        let mut statistics = Statistics::default();
        let mut has_time = |now: Headway| now.nanos < costs::ROUND;
        let mut run = Run::new(self.generation, target, None, &mut statistics, &mut has_time);
        run.is_alone = true;
        let is_full = self.stepper.advance(&mut run) == Err(Halt::OutOfMemory);
        self.generation = run.generation();
        self.time_left = if is_full { 0.0 } else { self.time_left - costs::ROUND as f64 };
    }
}
