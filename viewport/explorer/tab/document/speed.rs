//! How fast time runs, and when the next generations are due.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clock::Instant;
use crate::text::grouped;

pub const FRAME: Duration = Duration::from_micros(16_600);
/// The least time between two frames, which leaves room for the clock to be late.
pub const MIN_FRAME: Duration = Duration::from_millis(15);
/// After a longer stall than this, nothing that moves by the clock tries to catch up.
pub const MAX_FRAME: Duration = Duration::from_millis(100);
/// An accelerating run doubles its stride after this many frames.
const FRAMES_A_DOUBLING: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Speed {
    /// One generation in so many seconds.
    Every(u32),
    /// So many generations a second.
    Rate(u32),
    /// As fast as the engines go.
    FlatOut,
    /// Two to this power generations a frame.
    Power(u32),
    Accelerating,
}

impl Default for Speed {
    fn default() -> Self {
        Self::Rate(30)
    }
}

impl Speed {
    /// Every speed, slowest first.
    pub fn ladder() -> impl Iterator<Item = Speed> {
        let slow = [100, 50, 20, 10, 5, 2].map(Self::Every);
        let paced = [1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, 3000, 10_000].map(Self::Rate);
        let leaping = (16..=32).step_by(2).chain([36, 40, 44, 48]).map(Self::Power);
        slow.into_iter().chain(paced).chain(leaping).chain([Self::Accelerating, Self::FlatOut])
    }

    /// Its place on the ladder. A script's speed may lie between two rungs, and then counts as the faster.
    pub fn rung(self) -> usize {
        let is_reached =
            |rung: Self| rung == self || self.pace().is_some_and(|own| rung.asked() > own);
        Self::ladder().position(is_reached).unwrap_or(0)
    }

    /// The speed so many `rungs` up the ladder, or its end.
    pub fn shifted(self, rungs: isize) -> Speed {
        let is_between = !Self::ladder().any(|speed| speed == self);
        let rung = self.rung() - usize::from(is_between && rungs > 0);
        Self::ladder().nth(rung.saturating_add_signed(rungs)).unwrap_or(Self::FlatOut)
    }

    /// The generations a second, for a speed that goes by the clock.
    pub fn pace(self) -> Option<f64> {
        match self {
            Self::Every(seconds) => Some(1.0 / f64::from(seconds)),
            Self::Rate(rate) => Some(rate.into()),
            _ => None,
        }
    }

    /// The generations a second that it asks for, or more than there can be.
    pub fn asked(self) -> f64 {
        match self {
            Self::Power(power) => f64::from(power).exp2() / FRAME.as_secs_f64(),
            _ => self.pace().unwrap_or(f64::INFINITY),
        }
    }
}

/// The generations a second that a run really makes.
#[derive(Default)]
pub struct Speedometer {
    /// When the present stretch began, and at which generation.
    start: Option<(Instant, u64)>,
    /// That of the last whole stretch.
    pub rate: Option<f64>,
}

impl Speedometer {
    pub fn note(&mut self, generation: u64, now: Instant) {
        const STRETCH: Duration = Duration::from_secs(1);
        let (since, first) = *self.start.get_or_insert((now, generation));
        if now >= since + STRETCH && generation > first {
            self.rate = Some((generation - first) as f64 / (now - since).as_secs_f64());
            self.start = Some((now, generation));
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Every(seconds) => write!(f, "every {seconds} s"),
            Self::Rate(rate) => write!(f, "{}/s", grouped(rate)),
            Self::FlatOut => write!(f, "flat out"),
            Self::Power(power) => write!(f, "2^{power} a frame"),
            Self::Accelerating => write!(f, "accelerating"),
        }
    }
}

impl From<Speed> for String {
    fn from(speed: Speed) -> String {
        speed.to_string()
    }
}

impl TryFrom<String> for Speed {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let known = Self::ladder().find(|speed| speed.to_string() == text);
        known.ok_or_else(|| {
            format!("{text:?} is not a speed: use one from the Speed dialog, such as \"30/s\"")
        })
    }
}

/// The clock of a run.
pub struct Metronome {
    /// When the next generation is due.
    due: Instant,
    /// When it last gave out any.
    last: Option<Instant>,
    beats: u64,
}

impl Metronome {
    pub fn new(now: Instant) -> Self {
        Self { due: now, last: None, beats: 0 }
    }

    /// When there is next something to do: no more than once a frame.
    pub fn next_beat(&self) -> Instant {
        self.last.map_or(self.due, |last| self.due.max(last + MIN_FRAME))
    }

    /// The generations to run now, if any.
    pub fn beat(&mut self, speed: Speed, now: Instant) -> Option<u64> {
        if now < self.next_beat() {
            return None;
        }
        self.last = Some(now);
        self.beats += 1;
        let Some(pace) = speed.pace() else {
            self.due = now + FRAME;
            return Some(match speed {
                Speed::Power(power) => 1 << power,
                Speed::Accelerating => 1 << (self.beats / FRAMES_A_DOUBLING).min(63),
                _ => u64::MAX,
            });
        };
        // A colony too heavy for its speed just runs slower, and builds up no debt.
        let late = (now - self.due).min(MAX_FRAME);
        let generations = 1 + (late.as_secs_f64() * pace) as u64;
        self.due = now + Duration::from_secs_f64(generations as f64 / pace) - late;
        Some(generations)
    }
}
