//! The library of named patterns.
//!
//! The names, cells, discoverers and years of the Life patterns come from LifeWiki and from Stephen
//! Silver's Life Lexicon. The data is `patterns.tsv`, which is built in packed, and unpacked when it
//! is first needed.
//!
//! ```
//! use coordlife::catalogue::{self, Kind};
//!
//! let loafer = catalogue::find("loafer").unwrap();
//! assert_eq!((loafer.kind(), loafer.speed()), (Kind::Spaceship, Some("c/7 orthogonal")));
//! assert_eq!(loafer.pattern().author, "Josh Ball");
//! assert_eq!(catalogue::search("gun period 30")[0].name(), "Gosper glider gun");
//! ```

mod entry;
mod kind;
mod lookup;
mod query;
mod shelves;
mod table;

pub use self::entry::Entry;
pub use self::kind::Kind;
pub use self::lookup::find;
pub(crate) use self::lookup::{near_names, with_apgcode};
pub use self::query::search;
pub use self::shelves::{featured, lettered, of_kind, stamps};
pub use self::table::all;
