//! Which unknowns have lately had a part in conflicts. Guessing those first fails soonest.

use crate::search::finder::periodic::lattice::Unknown;

/// Each conflict counts this much more than the one before.
const GROWTH: f32 = 1.05;

/// Scores are scaled down when a new conflict counts this much, and scores below 1 are forgotten.
const MAX_BUMP: f32 = 1e6;

#[derive(Clone)]
pub(super) struct Activity {
    scores: Vec<f32>,
    /// The unknowns whose scores are not zero.
    active: Vec<u32>,
    /// What a part in the present conflict adds to a score.
    bump: f32,
}

impl Activity {
    pub fn new(unknowns: usize) -> Self {
        Self { scores: vec![0.0; unknowns], active: Vec::new(), bump: 1.0 }
    }

    /// Counts a conflict, in which these unknowns had a part.
    pub fn count(&mut self, involved: &[u32]) {
        for &unknown in involved {
            let score = &mut self.scores[unknown as usize];
            if *score == 0.0 {
                self.active.push(unknown);
            }
            *score += self.bump;
        }
        self.bump *= GROWTH;
        if self.bump > MAX_BUMP {
            self.bump /= MAX_BUMP;
            self.active.retain(|&unknown| {
                let score = &mut self.scores[unknown as usize];
                *score = if *score < 1.0 { 0.0 } else { *score / MAX_BUMP };
                *score > 0.0
            });
        }
    }

    /// The most active unknown that has no state.
    pub fn busiest(&self, states: &[Option<bool>]) -> Option<Unknown> {
        // The bits of a positive float sort as it does, and this form needs no branch.
        let rank = |&unknown: &u32| {
            let score = u64::from(self.scores[unknown as usize].to_bits());
            (score << 32 | u64::from(unknown)) * u64::from(states[unknown as usize].is_none())
        };
        let best = self.active.iter().map(rank).max().filter(|&best| best != 0)?;
        Some(best as u32 as Unknown)
    }
}
