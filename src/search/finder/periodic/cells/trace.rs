//! Traces a conflict back through the deductions that led to it.

use std::hint::select_unpredictable;

use super::deductions::Deductions;
use super::knowledge::{Cause, Conflict, Knowledge};
use super::network::Network;
use crate::search::finder::periodic::lattice::{OUTSIDE, Unknown};

/// The unknowns that had a part in one conflict, but for those that are given.
pub(super) struct Trace {
    /// They are the first `length`. There is always room for one more.
    list: Vec<u32>,
    length: usize,
    /// Whether each unknown is in the list, or is given.
    is_seen: Vec<bool>,
}

impl Trace {
    pub fn new(given: &Knowledge) -> Self {
        let is_seen: Vec<bool> = given.states.iter().map(Option::is_some).collect();
        Self { list: vec![0; is_seen.len()], length: 0, is_seen }
    }

    pub fn unknowns(&self) -> &[u32] {
        &self.list[..self.length]
    }

    pub fn has(&self, unknown: Unknown) -> bool {
        self.is_seen[unknown]
    }

    /// Traces `conflict`, and says whether it found every guess that had a part. `culprits` holds the
    /// lists to which [`Cause::OtherFailed`] points.
    pub fn follow(
        &mut self,
        conflict: Conflict,
        causes: &[Cause],
        culprits: &[u32],
        network: &Network,
        table: &Deductions,
    ) -> bool {
        let (list, is_seen) = (&mut self.list[..], &mut self.is_seen[..]);
        for &unknown in &list[..self.length] {
            is_seen[unknown as usize] = false;
        }
        let (mut length, mut followed) = (0, 0);
        let (mut cause, mut is_complete) = (Cause::Forced(conflict), true);
        loop {
            // No processor could predict which unknowns are new, so this has no branch.
            let mut add = |unknown: u32| {
                list[length] = unknown;
                length += usize::from(!std::mem::replace(&mut is_seen[unknown as usize], true));
            };
            match cause {
                Cause::Forced(Conflict(constraint, code)) => {
                    let blame = table.get(code);
                    for (place, &unknown) in network.places[constraint as usize].iter().enumerate()
                    {
                        add(select_unpredictable(blame.blames(place), unknown, OUTSIDE as u32));
                    }
                }
                Cause::OtherFailed { start, count } => {
                    culprits[start as usize..][..count.into()].iter().copied().for_each(add);
                }
                Cause::OtherDone => is_complete = false,
                Cause::Given | Cause::Guess => {}
            }
            if followed == length {
                self.length = length;
                return is_complete;
            }
            cause = causes[list[followed] as usize];
            followed += 1;
        }
    }
}
