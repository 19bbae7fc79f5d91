//! What time is doing, as the header and the buttons say it.

use std::fmt;

use crate::clock::Instant;
use crate::explorer::shared::jobs::NOTICEABLE;
use crate::explorer::tab::document::{Document, Seek};
use crate::text::grouped;

/// A seek of up to this many generations is not mentioned, unless it is slow.
const NEAR_GENERATIONS: u64 = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Paused,
    Running,
    GoingTo(Seek),
}

impl Motion {
    /// The word on the button that changes it.
    pub fn switch(self) -> &'static str {
        match self {
            Self::Paused => "Run",
            Self::Running => "Pause",
            Self::GoingTo(_) => "Stop",
        }
    }

    pub fn of(document: &Document, now: Instant) -> Self {
        let is_slow = |seek: &Seek| {
            seek.goal.abs_diff(document.generation()) > NEAR_GENERATIONS
                || now >= seek.since + NOTICEABLE
        };
        match document.playback.seeking().filter(is_slow) {
            Some(seek) => Self::GoingTo(seek),
            None if document.playback.is_running() => Self::Running,
            None => Self::Paused,
        }
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Paused => f.write_str("paused"),
            Self::Running => f.write_str("running"),
            Self::GoingTo(seek) => write!(f, "going to {}", grouped(seek.goal)),
        }
    }
}
