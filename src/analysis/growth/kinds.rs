//! The ways in which a pattern can grow.

use std::fmt;

use crate::analysis::period::Periodic;
use crate::catalogue::Kind;
use crate::model::Cell;

/// The part of a gun, a puffer or a rake that makes all the other cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GrowthEngine {
    /// Its period, and how far it moves in one. It has no apgcode and no name.
    pub motion: Periodic,
    /// A place at its front, at the pattern's own generation.
    pub front: Cell,
}

/// A way to grow for ever.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Growth {
    /// It stands still, and sends out ships.
    Gun(GrowthEngine),
    /// It moves, and leaves only ships.
    Rake(GrowthEngine),
    /// It moves, and leaves something other than ships, such as ash or a wick.
    Puffer(GrowthEngine),
    /// Its population grows with the square of the time.
    Quadratic,
}

impl Growth {
    /// `gun`, `rake`, `puffer` or `quadratic`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Gun(_) => "gun",
            Self::Rake(_) => "rake",
            Self::Puffer(_) => "puffer",
            Self::Quadratic => "quadratic",
        }
    }

    /// The engine, or the largest engine if there are several.
    pub fn engine(&self) -> Option<&GrowthEngine> {
        match self {
            Self::Gun(engine) | Self::Rake(engine) | Self::Puffer(engine) => Some(engine),
            Self::Quadratic => None,
        }
    }
}

impl From<&Growth> for Kind {
    fn from(growth: &Growth) -> Self {
        match growth {
            Growth::Gun(_) => Self::Gun,
            Growth::Rake(_) => Self::Rake,
            Growth::Puffer(_) => Self::Puffer,
            Growth::Quadratic => Self::Quadratic,
        }
    }
}

impl fmt::Display for Growth {
    /// A line such as `rake, period 20, c/2 orthogonal`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(GrowthEngine { motion, .. }) = self.engine() else {
            return write!(f, "quadratic growth");
        };
        write!(f, "{}, period {}", self.kind(), motion.period)?;
        match motion.speed() {
            Some(speed) => write!(f, ", {speed}"),
            None => Ok(()),
        }
    }
}
