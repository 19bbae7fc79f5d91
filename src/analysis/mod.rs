//! What a pattern is, and what it becomes. The marks of a History or Super rule are seen through.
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
mod find;
mod growth;
mod history;
mod identify;
mod names;
mod object_at;
mod object_cache;
mod patches;
mod periodic;
mod pieces;
mod placed;
mod populations;
mod profile;
mod quick;
mod repeat;
mod search;
mod stabiliser;
mod state_objects;
mod tally;
mod threads;

pub use census::{Census, Fate, Object, census};
pub use find::{Match, find, replace};
pub use growth::{Growth, GrowthEngine, growth};
pub use history::PopulationHistory;
pub use identify::{Identity, identify};
pub use object_at::object_at;
pub use periodic::{Kind, Periodic};
#[cfg(feature = "python")]
pub(crate) use pieces::try_pieces;
pub use pieces::{heart, nearest_cell, piece_at, pieces};
pub use profile::{Profile, profile};
pub use repeat::{Repeat, RepeatFinder, first_repeat};
pub use search::{Birth, Find, Haul, SoupSearch, birth};
pub use tally::{Sighting, Tally, tally, tally_under};

use std::borrow::Cow;

use crate::model::Options;
use crate::store::Pattern;

/// `pattern` without its marks, unless it has walls, which act on its live cells.
fn through_marks(pattern: &Pattern) -> Cow<'_, Pattern> {
    if pattern.automaton().marks().is_none() || pattern.has_walls() {
        return Cow::Borrowed(pattern);
    }
    Cow::Owned(pattern.clone().without_marks())
}

/// How far an analysis may go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Search {
    /// The most generations to run, or `None` for a number that suits the analysis.
    pub generations: Option<u64>,
    /// The threads and the memory that it may use.
    pub options: Options,
}

impl Search {
    /// This search, for at most so many [`generations`](Self::generations).
    #[must_use]
    pub fn with_generations(self, generations: u64) -> Self {
        Self { generations: Some(generations), ..self }
    }

    /// This search with other [`options`](Self::options).
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }
}
