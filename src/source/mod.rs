//! Opens a pattern from anywhere: a file, a built-in name, an apgcode, a soup or a link.
//!
//! ```
//! use coordlife::files::Disk;
//! use coordlife::source;
//!
//! let acorn = source::open(&Disk, "acorn".as_ref(), &Default::default())?.pattern;
//! assert_eq!(acorn.population(), 7);
//! # Ok::<(), coordlife::Error>(())
//! ```

mod link;
mod named;
mod open;
#[cfg(not(target_family = "wasm"))]
mod rule_folders;
pub mod soup;

pub use self::link::{Link, LinkView};
pub use self::open::{all_from_text, from_text, link_at, name_of, open, open_all, read};
#[cfg(not(target_family = "wasm"))]
pub use self::rule_folders::with_installed_rules;
