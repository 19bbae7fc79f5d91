//! Unknowns, and the constraints that tie them together.

use super::deductions::{Code, Kind, PLACES, WEIGHTS};
use crate::search::finder::periodic::lattice::{OUTSIDE, Transition, Unknown};

/// The unknowns at the places of a constraint. A spare place holds [`OUTSIDE`].
pub(super) type Places = [u32; PLACES];

/// The constraints that an answer must meet.
pub(super) struct Network {
    pub places: Vec<Places>,
    /// Each constraint's code while nothing is known.
    pub blank_codes: Vec<Code>,
    /// For each unknown, the constraints that it is in, with the total weight of its places there.
    pub uses: Vec<Vec<(u32, Code)>>,
}

impl Network {
    pub fn new(unknowns: usize, transitions: impl Iterator<Item = Transition>) -> Self {
        let places = |Transition { before, after }| -> Places {
            std::array::from_fn(|place| *before.get(place).unwrap_or(&after) as u32)
        };
        let mut all: Vec<Places> = transitions.map(places).collect();
        // A cell that repeats sooner than the period has the same transitions again.
        all.sort_unstable();
        all.dedup();
        let uses = (0..unknowns).map(|_| Vec::with_capacity(PLACES)).collect();
        let mut network = Self { places: Vec::new(), blank_codes: Vec::new(), uses };
        for places in all {
            network.constrain(Kind::Rule, &places);
        }
        network
    }

    /// A new unknown that is alive exactly if `a` and `b` differ.
    pub fn differ(&mut self, a: Unknown, b: Unknown) -> Unknown {
        self.gate(Kind::Differ, a, b)
    }

    /// An unknown that is alive exactly if some of `inputs` is.
    pub fn any(&mut self, inputs: &[Unknown]) -> Unknown {
        match *inputs {
            [] => OUTSIDE,
            [only] => only,
            _ => {
                let (left, right) = inputs.split_at(inputs.len() / 2);
                let (left, right) = (self.any(left), self.any(right));
                self.gate(Kind::Either, left, right)
            }
        }
    }

    fn gate(&mut self, kind: Kind, a: Unknown, b: Unknown) -> Unknown {
        let output = self.uses.len();
        self.uses.push(Vec::new());
        self.constrain(kind, &[a as u32, b as u32, output as u32]);
        output
    }

    fn constrain(&mut self, kind: Kind, unknowns: &[u32]) {
        let constraint = self.places.len() as u32;
        let mut places = [OUTSIDE as u32; PLACES];
        places[..unknowns.len()].copy_from_slice(unknowns);
        self.places.push(places);
        self.blank_codes.push(kind as Code);
        for (&unknown, weight) in unknowns.iter().zip(WEIGHTS) {
            let uses = &mut self.uses[unknown as usize];
            match uses.last_mut() {
                Some((last, total)) if *last == constraint => *total += weight,
                _ => uses.push((constraint, weight)),
            }
        }
    }
}
