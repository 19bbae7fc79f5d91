//! What a pattern is, and what it becomes.
//!
//! An answer does not depend on how the rule is spelt. Under a History or Super rule, walls are
//! obeyed and all other marks are ignored.
//!
//! ```
//! use coordlife::{Pattern, analysis};
//!
//! let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
//! let census = analysis::census(&r_pentomino, &Default::default(), |_| true)?;
//! assert_eq!(census.generation, 1103);
//! assert_eq!(census.objects.iter().filter(|object| object.periodic.name == Some("glider")).count(), 6);
//! # Ok::<(), coordlife::Error>(())
//! ```

mod census;
mod growth;
mod history;
mod input;
pub(crate) mod names;
mod period;
mod recognise;
mod shape;

pub use census::{Census, Fate, census};
pub(crate) use census::{Ending, ObjectShape, PlacedObject, QuickCensus, Stabiliser};
pub use growth::{Growth, GrowthEngine, growth};
pub use history::PopulationHistory;
pub use input::Search;
pub(crate) use input::simplified;
pub use period::{Identity, Kind, Periodic, Profile, Repeat, RepeatFinder, identify, profile};
pub use recognise::{name_after_census, recognise};
pub use shape::{
    Match, Object, find_copies, main_bounds, nearest_cell, object_at, part_at, piece_at, pieces,
    replace_copies,
};
