//! The caller's choices of how to run: the engine, the threads and the memory.

use std::fmt;
use std::str::FromStr;

use super::{Error, Vectors};
use crate::util::text::quoted;

/// The memory limit, in bytes, of anything that is not given one.
pub const DEFAULT_MAX_MEMORY: usize = 2 << 30;

/// How a [`Universe`](crate::Universe) uses the machine. None of it changes the cells that come out.
///
/// ```
/// use coordlife::{Engine, Options};
///
/// let options = Options { engine: Engine::Tiles, threads: Some(1), ..Options::default() };
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    /// The engine. Only [`Engine::Auto`] ever changes to another.
    pub engine: Engine,
    /// The most threads to use, or `None` for one on each core.
    pub threads: Option<usize>,
    /// The most bytes that the engine and one [`Universe::colony`](crate::Universe::colony) may take together.
    pub max_memory: usize,
    /// The vector instructions to use.
    pub vectors: Vectors,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            threads: None,
            max_memory: DEFAULT_MAX_MEMORY,
            vectors: Vectors::default(),
        }
    }
}

/// A way to step a colony. Only speed and memory differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Moves between the others by the work that each has done, so on one thread it always chooses alike.
    #[default]
    Auto,
    /// The hashed set of live coordinates.
    Coords,
    /// Hashed bit-tiles, of which those that change are stepped with SIMD on all cores.
    Tiles,
    /// A hashed quadtree, for regular patterns over huge spans. It cannot run a board, or Larger
    /// than Life.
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
