//! Unpacks the table of patterns when it is first needed.
//!
//! `patterns.tsv.gz` is `patterns.tsv`, gzipped. The stamps are its first rows, so opening a stamp
//! unpacks only those few kilobytes.

use std::io::{BufRead, BufReader, Read};
use std::sync::LazyLock;

use flate2::bufread::GzDecoder;

use super::entry::Entry;

const PACKED: &[u8] = include_bytes!("patterns.tsv.gz");
const UNDAMAGED: &str = "the table is gzipped text";

/// The stamps, in the order of the table.
pub(super) static STAMPS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = BufReader::new(GzDecoder::new(PACKED)).lines();
    let rows = lines.map(|line| line.expect(UNDAMAGED)).filter(|line| is_row(line));
    rows.map(|row| Entry::from_row(row.leak())).take_while(Entry::is_stamp).collect()
});

/// All the other entries.
pub(super) static OTHERS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    // A gzip file ends with the length of its text.
    let length = PACKED.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
    let mut text = String::with_capacity(length as usize);
    GzDecoder::new(PACKED).read_to_string(&mut text).expect(UNDAMAGED);
    let rows = text.leak().lines().filter(|line| is_row(line));
    rows.skip(STAMPS.len()).map(Entry::from_row).collect()
});

fn is_row(line: &str) -> bool {
    !line.starts_with('#')
}

/// Every entry: the stamps, and then the others in alphabetical order. The others are not unpacked
/// until the iterator reaches them.
pub fn all() -> impl Iterator<Item = &'static Entry> {
    STAMPS.iter().chain([&OTHERS].into_iter().flat_map(|others| others.iter()))
}
