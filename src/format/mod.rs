//! Pattern files: reading any of them by its content, and writing each format.
//!
//! ```
//! use coordlife::format::{self, Format, ReadOptions};
//!
//! let glider = format::read(".O\n..O\nOOO\n".as_bytes(), &ReadOptions::default())?.pattern;
//! let rle = format::to_string(&glider, Format::Rle)?;
//! assert!(rle.ends_with("bo$2bo$3o!\n"));
//! # Ok::<(), coordlife::Error>(())
//! ```

// Text is cut into lines (`text`), `detect` finds the pattern and its format in those lines, that
// format's `codec` reads them, and `build` collects the cells and the rule. Last, `pastes` adds the
// cells of a viewer's script.
mod build;
pub(crate) mod codec;
mod detect;
mod golly;
mod kind;
mod options;
mod outcome;
mod pastes;
mod read;
mod several;
mod text;
mod write;

pub use self::build::find_rule;
pub(crate) use self::build::is_old_rule_file;
pub use self::codec::batch::{BatchJob, read_batch};
pub use self::codec::threshold::colony_from_grey;
pub(crate) use self::detect::unpack_text;
pub use self::kind::Format;
pub use self::options::{BoardChoice, ImageOptions, ReadOptions};
pub use self::outcome::{Loaded, Written};
pub use self::read::read;
pub(crate) use self::read::{apply_options, read_old_rule_file, read_stored};
pub(crate) use self::several::read_all;
pub(crate) use self::text::read_text;
pub(crate) use self::write::{check_format_holds, write_gzipped};
pub use self::write::{to_string, write};
