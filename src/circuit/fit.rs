//! A place where a part works, or the reason why there is none.

use std::fmt;

use super::way::Way;
use crate::model::Symmetry;
use crate::store::Colony;

/// A place where a part works.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The cells to add to the scene as it is now.
    pub body: Colony,
    /// How the part's body has been turned.
    pub symmetry: Symmetry,
    /// The generations that the part's body has been run for.
    pub phase: u64,
    /// What it does there to the first signal. The generations count from the scene as it is now.
    pub way: Way,
    /// The ships of the stream that are in its way, and must be erased. Only a
    /// [`cramped`](Fits::cramped) place has any.
    pub displaced: Colony,
}

/// The answer of [`fits`](super::fits).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fits {
    /// Those on the nearest stream come first, and on each stream the part's own orientation.
    pub places: Vec<Fit>,
    /// Why there is no place, if there is none.
    pub obstacle: Option<Obstacle>,
    /// If the obstacle is [`NoGap`](Obstacle::NoGap): the places where the part works once the ships
    /// in its way are erased. Not even an eater fits between the gliders of a period 30 stream.
    pub cramped: Vec<Fit>,
}

/// Why a part fits nowhere. It prints as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    /// The scene has another rule than the part.
    OtherRule,
    /// No signal that the part takes comes near. It has the name of the part's best input.
    NoStream(&'static str),
    /// The signals come too close together.
    TooDense,
    /// The signals do not come at multiples of the part's period, which is given.
    OutOfStep(u64),
    /// The part or its reaction would hit something else.
    NoRoom,
    /// The part would work, but does not fit between the ships that are there now.
    NoGap,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherRule => write!(f, "the part is made for another rule"),
            Self::NoStream(signal) => write!(f, "no {signal} comes near here"),
            Self::TooDense => write!(f, "the stream is too dense for this part"),
            Self::OutOfStep(period) => {
                write!(f, "the stream is out of step with this part's period of {period}")
            }
            Self::NoRoom => write!(f, "there is no room for this part here"),
            Self::NoGap => write!(f, "the stream has no gap that is wide enough for this part"),
        }
    }
}
