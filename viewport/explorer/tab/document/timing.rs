//! The speed of a run and its ends, as a pattern's script sets them.

use super::speed::Speed;

#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub speed: Option<Speed>,
    pub stop_at: Option<u64>,
    /// The generation at which a run goes back to the start.
    pub loop_at: Option<u64>,
}

impl Timing {
    /// The next generation that a run must not leap over.
    pub(super) fn end_after(self, generation: u64) -> u64 {
        let ends = self.stop_at.into_iter().chain(self.loop_at);
        ends.filter(|&end| end > generation).min().unwrap_or(u64::MAX)
    }
}
