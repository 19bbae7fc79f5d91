//! Runs a placed part on a stream, to see whether it really works.

use super::sandbox::{Bitboard, Runner, Signal, Signals};
use crate::model::Result;
use crate::util::Progress;

/// The most signals that are let in. After the first few, those that come much later are not waited for.
const MAX_SIGNALS: usize = 8;
const MIN_SIGNALS: usize = 3;
const MAX_SPAN: i64 = 600;

/// A part in one place, and the signals that will come to it.
pub(super) struct Rehearsal<'a> {
    pub signals: &'a Signals,
    /// The body at generation 0.
    pub body: Bitboard,
    pub period: i64,
    pub input: Signal,
    /// Each output, and the generations from the input to it.
    pub outputs: Vec<(Signal, i64)>,
    /// The generations from an input until the body is whole.
    pub duration: i64,
    /// When each signal is at the input, earliest first. There is at least one.
    pub arrivals: Vec<i64>,
    /// Signals after this generation are not known.
    pub horizon: i64,
}

impl Rehearsal<'_> {
    /// Whether the part keeps up with the stream when nothing else is there.
    pub fn works_alone(&self, runner: &mut Runner, progress: &dyn Progress) -> Result<bool> {
        if !self.signals.is_ship(self.input) {
            return Ok(true);
        }
        let start = self.arrivals[0];
        let ships = self.admitted().iter().map(|arrival| self.input.after(start - arrival));
        let body = runner.after(&self.body, (start % self.period) as u32);
        self.run(body.union(&self.signals.board(ships)), start, runner, progress)
    }

    pub fn works_in(
        &self,
        scene: &Bitboard,
        runner: &mut Runner,
        progress: &dyn Progress,
    ) -> Result<bool> {
        self.run(scene.union(&self.body), 0, runner, progress)
    }

    /// The arrivals that are let in. The others are taken away at the input, so that the body can
    /// be seen to be whole at the end.
    fn admitted(&self) -> &[i64] {
        let is_admitted = |&(index, &arrival): &(usize, &i64)| {
            arrival + self.duration <= self.horizon
                && (index < MIN_SIGNALS || arrival - self.arrivals[0] <= MAX_SPAN)
        };
        let count =
            self.arrivals.iter().take(MAX_SIGNALS).enumerate().take_while(is_admitted).count();
        &self.arrivals[..count.max(1)]
    }

    fn run(
        &self,
        mut board: Bitboard,
        start: i64,
        runner: &mut Runner,
        progress: &dyn Progress,
    ) -> Result<bool> {
        let admitted = self.admitted();
        let end = admitted[admitted.len() - 1] + self.duration;
        let input = self.signals.board([self.input]);
        let body_at = |generation: i64, runner: &mut Runner| {
            runner.after(&self.body, (generation % self.period) as u32)
        };
        // A conduit's Herschel throws a glider back, and the conduit before it usually eats that.
        let is_needed =
            |output: Signal| self.signals.is_ship(self.input) || !self.signals.is_ship(output);
        for generation in start..=end {
            progress.check(runner.work)?;
            if generation == admitted[0] && !board.encloses(&body_at(generation, runner)) {
                return Ok(false);
            }
            match self.arrivals.binary_search(&generation) {
                Ok(index) if index >= admitted.len() => board = board.difference(&input),
                Ok(_) if self.signals.is_ship(self.input) && !board.encloses(&input) => {
                    return Ok(false);
                }
                _ => {}
            }
            for &(output, delay) in &self.outputs {
                if !admitted.contains(&(generation - delay)) || !is_needed(output) {
                    continue;
                }
                let cells = self.signals.board([output]);
                if !board.has_alone(&cells) {
                    return Ok(false);
                } else if !self.signals.is_ship(output) {
                    // The next part will take it.
                    board = board.difference(&cells);
                }
            }
            if generation < end {
                runner.step(&mut board);
            }
        }
        Ok(board.has_alone(&body_at(end, runner)))
    }
}
