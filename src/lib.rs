//! Conway's Game of Life, and any other two-state rule on a 3×3 neighbourhood, on a plane with
//! no edge. An [`Automaton`] adds the rules that have more states or a wider reach.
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

// The layers. Each uses only those before it, and none uses the names that are gathered below.
mod model;

mod store;

mod kernel;

mod engine;

mod universe;

mod formats;

mod sources;

pub mod analysis;

mod render;

#[cfg(feature = "python")]
mod python;

pub use engine::{Bitmap, Statistics};
/// For this package's own program. It is no part of the library's interface.
#[cfg(feature = "viewport")]
#[doc(hidden)]
pub use model::clock::Instant;
pub use model::{
    Automaton, Board, Cell, Cells, CellsIter, DEFAULT_MAX_MEMORY, Engine, Error, Marks, Options,
    Rect, Result, Rule, Symmetry, Topology, Vectors, printable,
};
pub use sources::{catalogue, soup};
pub use store::{Colony, Pattern, Raster};
pub use universe::{RunEnd, Universe};

/// Pattern files: reading any of them by its content, and writing each.
///
/// ```
/// use coordlife::format::{self, Format, ReadOptions};
///
/// let glider = format::read(".O\n..O\nOOO\n".as_bytes(), &ReadOptions::default())?.pattern;
/// let rle = format::to_string(&glider, Format::Rle)?;
/// assert!(rle.ends_with("bo$2bo$3o!\n"));
/// # Ok::<(), coordlife::Error>(())
/// ```
pub mod format {
    pub use crate::formats::{
        BatchJob, Format, ImageOptions, Loaded, ReadOptions, automaton, colony_from_grey,
        golly_warning, read, read_batch, to_string, write, write_gzipped,
    };
    pub use crate::render::{PictureOptions, write_gif, write_png};
    pub use crate::sources::named;
}
