//! What is known of the unknowns so far, and why.

use super::deductions::{Code, Deductions, WEIGHTS};
use super::network::Network;
use crate::search::finder::periodic::lattice::Unknown;

/// Why an unknown has its state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// It depends on no guess.
    Given,
    Guess,
    /// The other state would be this conflict.
    Forced(Conflict),
    /// The other state failed, because of these guesses in the search's list of culprits.
    OtherFailed {
        start: u32,
        count: u8,
    },
    /// The other state is finished with, and any earlier guess may have played a part.
    OtherDone,
}

/// A constraint that cannot be met, and its code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Conflict(pub u32, pub Code);

/// States that have been guessed or deduced. They can be taken back, newest first.
#[derive(Clone)]
pub(super) struct Knowledge {
    pub states: Vec<Option<bool>>,
    pub causes: Vec<Cause>,
    /// The unknowns that have states, oldest first.
    pub trail: Vec<u32>,
    /// How many of the trail are counted in the codes.
    counted: usize,
    codes: Vec<Code>,
}

impl Knowledge {
    pub fn new(network: &Network) -> Self {
        let unknowns = network.uses.len();
        Self {
            states: vec![None; unknowns],
            causes: vec![Cause::Given; unknowns],
            trail: Vec::new(),
            counted: 0,
            codes: network.blank_codes.clone(),
        }
    }

    pub fn learn(&mut self, unknown: Unknown, alive: bool, cause: Cause) {
        self.states[unknown] = Some(alive);
        self.causes[unknown] = cause;
        self.trail.push(unknown as u32);
    }

    /// Learns all that the constraints force, forward and back in time.
    pub fn deduce(&mut self, network: &Network, table: &Deductions) -> Result<(), Conflict> {
        while let Some(&unknown) = self.trail.get(self.counted) {
            self.counted += 1;
            let fall = self.fall(unknown);
            let mut conflict = None;
            for &(constraint, weight) in &network.uses[unknown as usize] {
                let code = self.codes[constraint as usize] - fall * weight;
                self.codes[constraint as usize] = code;
                let deduction = table.get(code);
                if !deduction.is_news() {
                    continue;
                }
                if deduction.is_conflict() {
                    conflict = Some(Conflict(constraint, code));
                    continue;
                }
                for (place, alive) in deduction.forced() {
                    // If it has the other state already, the conflict shows when that is counted.
                    let forced = network.places[constraint as usize][place] as usize;
                    if self.states[forced].is_none() {
                        let denied = Conflict(constraint, code - fall_for(!alive) * WEIGHTS[place]);
                        self.learn(forced, alive, Cause::Forced(denied));
                    }
                }
            }
            conflict.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Forgets all but the oldest `length` of the trail.
    pub fn forget(&mut self, length: usize, network: &Network) {
        for &unknown in &self.trail[length..self.counted.max(length)] {
            let fall = self.fall(unknown);
            for &(constraint, weight) in &network.uses[unknown as usize] {
                self.codes[constraint as usize] += fall * weight;
            }
        }
        for unknown in self.trail.drain(length..) {
            self.states[unknown as usize] = None;
        }
        self.counted = self.counted.min(length);
    }

    fn fall(&self, unknown: u32) -> Code {
        fall_for(self.states[unknown as usize] == Some(true))
    }
}

/// How far the digit of a known place is below that of one that is not known.
fn fall_for(alive: bool) -> Code {
    if alive { 1 } else { 2 }
}
