//! Searches for patterns: among many random soups, or by asking the [`finder`].

pub mod finder;
mod index_set;
mod soups;
mod threads;

pub use self::soups::{
    Birth, Haul, HaulEntry, Sighting, SoupSearch, Tally, birth, linear_growth_code,
};
