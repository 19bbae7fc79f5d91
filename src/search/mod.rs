//! Searches for patterns: among many random soups, or by asking the [`finder`].

pub mod finder;
mod soups;

pub use self::soups::{Birth, Haul, HaulEntry, Sighting, SoupSearch, Tally, birth};
