//! Lists of entries to browse.

use super::entry::Entry;
use super::kind::Kind;
use super::table::{STAMPS, all};

/// The [`lettered`] patterns, and then the parts that builders use most.
pub fn stamps() -> impl Iterator<Item = &'static Entry> {
    STAMPS.iter()
}

/// The nineteen patterns that Coordinate Life could stamp, with their letters, in alphabetical order.
pub fn lettered() -> impl Iterator<Item = (char, &'static Entry)> {
    stamps().filter_map(|entry| Some((entry.letter()?, entry)))
}

/// A few dozen of the best patterns, in the order to show a newcomer.
pub fn featured() -> Vec<&'static Entry> {
    let mut featured: Vec<_> = all().filter(|entry| entry.featured().is_some()).collect();
    tiny_sort::stable::sort_by_key(&mut featured, |entry| entry.featured());
    featured
}

/// The entries that [are](Entry::is) of `kind`: the best known first, and then the smallest.
pub fn of_kind(kind: Kind) -> Vec<&'static Entry> {
    let mut entries: Vec<_> = all().filter(|entry| entry.is(kind)).collect();
    tiny_sort::stable::sort_by_key(&mut entries, |entry| (entry.kind() != kind, entry.obscurity()));
    entries
}
