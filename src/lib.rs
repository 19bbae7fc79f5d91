//! Conway's Game of Life on a plane with no edge. An [`Automaton`] is any other rule, with up to
//! 256 states and a neighbourhood of any reach up to 500.
//!
//! A colony is the set of its live coordinates. [`Cells`] is that set, and steps by itself:
//!
//! ```
//! use coordlife::Cells;
//!
//! let mut blinker: Cells = [(-1, 0), (0, 0), (1, 0)].into_iter().collect();
//! blinker.step()?;
//! assert_eq!(blinker, [(0, -1), (0, 0), (0, 1)].into_iter().collect());
//! # Ok::<(), coordlife::Error>(())
//! ```
//!
//! A [`Colony`] is the same cells in a form to keep and share. A [`Pattern`] adds what a file says
//! about them, and a [`Universe`] runs it on whichever [`Engine`] is fastest.
//!
//! ```
//! use coordlife::{Pattern, Universe, catalogue};
//!
//! let gun = Pattern::from(catalogue::find("glider gun").unwrap().colony());
//! let mut universe = Universe::new(&gun)?;
//! universe.advance(30_000_000_000)?;
//! assert_eq!(universe.population(), 36 + 5 * 1_000_000_000);
//! # Ok::<(), coordlife::Error>(())
//! ```
//!
//! [`source`] opens a file, a name or a link, and [`save`] writes one. [`analysis`] says what a
//! pattern is and what it becomes, and [`search`] runs many soups. `docs/library.md` is a short guide.

// The layers, in order. Each uses only those above it, and none uses the names that are gathered below.
mod util;

mod model;

mod store;

mod kernel;

mod engine;

mod universe;

pub mod format;

pub mod catalogue;

pub mod files;

pub mod source;

pub mod analysis;

pub mod circuit;

pub mod search;

mod render;

pub mod save;

pub mod report;

#[cfg(feature = "python")]
mod python;

#[cfg(all(any(feature = "viewport", feature = "python"), not(target_family = "wasm")))]
pub use engine::machine_memory::machine_max_memory;
pub use engine::{Bitmap, Statistics};
pub use model::{
    Automaton, Board, Cell, Cells, CellsIter, DEFAULT_MAX_MEMORY, Engine, Error, GenerationsRule,
    MarkedRule, Marks, NamedRule, Options, RangeRule, Rect, Result, RuleAndBoard, Symmetry, Table,
    Topology, TwoStateRule, Vectors,
};
pub use source::soup;
pub use store::{Anchor, AnchorKind, Colony, Pattern, Raster, Script, Viewpoint};
pub use universe::Universe;
pub use util::Progress;
pub use util::text::{counted, grouped, printable};

/// Runs the examples in the guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;
