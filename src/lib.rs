//! Conway's Game of Life, and any other two-state rule on a 3×3 neighbourhood, on a plane with
//! no edge.
//!
//! A colony is the set of its live coordinates: [`Cells`] to edit, a [`Colony`] to keep. A
//! [`Pattern`] adds what a file says about it, and a [`Universe`] runs it on whichever [`Engine`]
//! is fastest.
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

pub mod analysis;
mod block;
mod board;
pub mod catalogue;
mod cells;
mod colony;
mod engine;
mod error;
pub mod format;
mod geometry;
mod lineage;
mod memory;
mod pattern;
mod rule;
pub mod soup;
mod tree;
mod universe;

pub use board::{Board, Topology};
pub use cells::Cells;
pub use colony::{Colony, Raster};
pub use engine::{Bitmap, Engine, Vectors};
pub use error::{Error, Result};
pub use geometry::{Cell, Rect, Symmetry};
pub use pattern::Pattern;
pub use rule::Rule;
pub use universe::{DEFAULT_MAX_MEMORY, Options, Universe};
