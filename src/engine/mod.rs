//! The engines, which all give the same cells, and the choice between them.

mod bitmap;
mod contest;
mod coords;
mod driver;
mod hashlife;
mod logic;
mod lookup;
mod run;
mod setup;
mod tiles;
mod vector;
mod words;

use std::fmt;
use std::str::FromStr;

pub use bitmap::Bitmap;
pub(crate) use driver::Driver;
pub(crate) use run::{Halt, Run};
pub(crate) use setup::Setup;
pub use setup::Vectors;
pub(crate) use words::Words;

use crate::error::quoted;
use crate::{Cell, Colony, Error, Rect};

/// A way to step a colony. Only speed and memory differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Moves between the others by their measured progress.
    #[default]
    Auto,
    /// The hashed set of live coordinates.
    Coords,
    /// Hashed bit-tiles, of which those that change are stepped with SIMD on all cores.
    Tiles,
    /// A hashed quadtree, for regular patterns over huge spans. It cannot run a board.
    HashLife,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Engine] = &[Self::Auto, Self::Coords, Self::Tiles, Self::HashLife];

    /// The word that it prints as and parses from.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Coords => "coords",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known =
            Self::ALL.iter().copied().find(|engine| engine.name().eq_ignore_ascii_case(text));
        known.ok_or_else(|| {
            Error::Unsupported(format!("{} is not auto, coords, tiles or hashlife", quoted(text)))
        })
    }
}

/// What an engine must do. It holds the cells, and nothing else that a caller can see.
///
/// An engine keeps within [`Setup::memory`], and leaves room there for one snapshot.
pub(crate) trait Stepper: Send + Sync {
    /// Steps until `run` is done. After a halt it holds the whole generation that `run` has
    /// reached.
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt>;

    fn set(&mut self, cell: Cell, alive: bool);

    fn snapshot(&self) -> Colony;

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect>;
}
