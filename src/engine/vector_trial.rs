//! Finds out whether a kernel is faster in 512 bits or in 256, by timing both on its real work.
//!
//! A processor's name does not tell: some lower their clock for wide vectors, by an amount that depends
//! on the model. So once a kernel has done enough work, the two sets take turns at it. The verdict
//! holds for the rest of the process.

use std::sync::OnceLock;

use super::costs;
use crate::model::Vectors;
use crate::util::clock::Instant;

/// Which stints are narrow. A clock takes a while to recover, so each set has two in a row.
const IS_NARROW: [bool; 8] = [false, true, true, false, false, true, true, false];
/// A lower clock cannot explain a loss of this size, so the trial ends at once.
const CLEAR_LOSS: f64 = 1.25;

/// Whether narrow vectors have won, for one kernel.
pub(super) type Verdict = OnceLock<bool>;

pub(super) struct VectorTrial {
    verdict: &'static Verdict,
    /// The guessed nanoseconds of work that must still be done before it begins.
    until_start: u64,
    stint: usize,
    /// The guessed nanoseconds and the measured seconds of the present stint.
    work: u64,
    time: f64,
    /// The least time for a piece of work in any stint, wide and narrow.
    best: [f64; 2],
}

impl VectorTrial {
    pub fn new(verdict: &'static Verdict) -> Self {
        let until_start = costs::BEFORE_VECTOR_TRIAL;
        Self { verdict, until_start, stint: 0, work: 0, time: 0.0, best: [f64::INFINITY; 2] }
    }

    /// Runs `step` with `vectors` or their rival. It returns the guessed nanoseconds of its work.
    pub fn run(&mut self, vectors: Vectors, step: &mut dyn FnMut(Vectors) -> u64) {
        let Some(rival) = vectors.rival() else {
            step(vectors);
            return;
        };
        let set = |is_narrow: bool| if is_narrow { rival } else { vectors };
        if let Some(&is_narrow) = self.verdict.get() {
            step(set(is_narrow));
        } else if self.until_start > 0 {
            self.until_start = self.until_start.saturating_sub(step(vectors));
        } else {
            let start = Instant::now();
            let work = step(set(IS_NARROW[self.stint]));
            self.record(work, start.elapsed().as_secs_f64());
        }
    }

    fn record(&mut self, work: u64, time: f64) {
        self.work += work;
        self.time += time;
        if self.work < costs::VECTOR_STINT {
            return;
        }
        let best = &mut self.best[usize::from(IS_NARROW[self.stint])];
        *best = best.min(std::mem::take(&mut self.time) / std::mem::take(&mut self.work) as f64);
        self.stint += 1;
        let [wide, narrow] = self.best;
        if self.stint == IS_NARROW.len() || (narrow.is_finite() && narrow > CLEAR_LOSS * wide) {
            log::debug!("vectors of 256 bits take {:.2} times as long as of 512", narrow / wide);
            self.verdict.get_or_init(|| narrow < wide);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict and the number of stints, if a stint takes the `time` for its number and its set.
    fn outcome(time: impl Fn(usize, bool) -> f64) -> (bool, usize) {
        let mut trial = VectorTrial::new(Box::leak(Box::default()));
        while trial.verdict.get().is_none() {
            trial.record(costs::VECTOR_STINT / 2, time(trial.stint, IS_NARROW[trial.stint]));
        }
        (trial.verdict.get() == Some(&true), trial.stint)
    }

    #[test]
    fn the_faster_set_wins() {
        assert_eq!(outcome(|_, is_narrow| if is_narrow { 0.9 } else { 1.0 }), (true, 8));
        assert_eq!(outcome(|_, is_narrow| if is_narrow { 1.1 } else { 1.0 }), (false, 8));
    }

    #[test]
    fn a_clear_loser_gets_one_stint() {
        assert_eq!(outcome(|_, is_narrow| if is_narrow { 1.6 } else { 1.0 }), (false, 2));
    }

    #[test]
    fn one_slow_stint_does_not_lose_the_trial() {
        let time =
            |stint, is_narrow| if stint == 0 { 9.0 } else { [1.0, 1.1][usize::from(is_narrow)] };
        assert!(!outcome(time).0);
    }
}
