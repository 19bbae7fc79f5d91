//! Finds an entry by its name or its apgcode.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::entry::Entry;
use super::kind::Kind;
use super::table::{OTHERS, STAMPS, all};

/// No name has more bytes than this.
const MAX_NAME_LENGTH: usize = 100;
const MAX_SUGGESTIONS: usize = 3;
/// Fewer letters are the start of too many names.
const MIN_START_LENGTH: usize = 4;

static BY_NAME: LazyLock<HashMap<String, &'static Entry>> = LazyLock::new(|| {
    OTHERS.iter().flat_map(|entry| entry.names().map(move |name| (key(name), entry))).collect()
});

static BY_APGCODE: LazyLock<HashMap<&'static str, Vec<&'static Entry>>> = LazyLock::new(|| {
    let mut index: HashMap<_, Vec<_>> = HashMap::with_capacity(OTHERS.len());
    // A seed has the code of the puffer that it becomes.
    for entry in OTHERS.iter().filter(|entry| entry.kind() != Kind::Seed) {
        if let Some(apgcode) = entry.apgcode() {
            index.entry(apgcode).or_default().push(entry);
        }
    }
    index
});

/// The entry with this name or other name. Case, spaces, hyphens and apostrophes do not matter.
///
/// ```
/// let entry = coordlife::catalogue::find("koks-galaxy").unwrap();
/// assert_eq!((entry.name(), entry.period()), ("Kok's galaxy", Some(8)));
/// ```
pub fn find(name: &str) -> Option<&'static Entry> {
    // The text of a pattern is no reason to unpack the table.
    if name.len() > MAX_NAME_LENGTH || name.contains('\n') || name.ends_with('!') {
        return None;
    }
    let wanted = key(name);
    let stamp = STAMPS.iter().find(|entry| entry.names().any(|name| key(name) == wanted));
    stamp.or_else(|| BY_NAME.get(&wanted).copied())
}

/// The entries of any rule that have this apgcode. The stamps come first, and the others are not
/// unpacked until the iterator reaches them.
pub(crate) fn with_apgcode(apgcode: &str) -> impl Iterator<Item = &'static Entry> {
    let others = [apgcode].into_iter().filter_map(|apgcode| BY_APGCODE.get(apgcode));
    let stamps = STAMPS.iter().filter(move |entry| entry.apgcode() == Some(apgcode));
    stamps.chain(others.flatten().copied())
}

/// The few names that `name` is the nearest misspelling of, or else the start of.
pub(crate) fn near_names(name: &str) -> Vec<&'static str> {
    if name.len() > MAX_NAME_LENGTH {
        return Vec::new();
    }
    let wanted = key(name);
    let max_edits = (wanted.len() / 4).min(3);
    let distance = |name| {
        let key = key(name);
        let misspelt = Some(edits(wanted.as_bytes(), key.as_bytes())).filter(|&n| n <= max_edits);
        let is_start = wanted.len() >= MIN_START_LENGTH && key.starts_with(&wanted);
        Some((misspelt.or(is_start.then_some(max_edits + 1))?, name))
    };
    let mut near =
        Vec::from_iter(all().filter_map(|entry| entry.names().filter_map(distance).min()));
    tiny_sort::stable::sort_by_key(&mut near, |&(edits, _)| edits);
    let nearest = near.chunk_by(|a, b| a.0 == b.0).next().unwrap_or_default();
    nearest.iter().take(MAX_SUGGESTIONS).map(|&(_, name)| name).collect()
}

/// A name without its case, its accents, and the marks that are awkward to type. A gap between two
/// digits is kept, so that the coordinates `10 1` do not name the oscillator `101`.
pub(super) fn key(name: &str) -> String {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let mut key = String::with_capacity(name.len());
    for word in name.split([' ', '-', '_', '\'', '’', '(', ')', ',', '^']) {
        if key.ends_with(is_digit) && word.starts_with(is_digit) {
            key.push('-');
        }
        key.extend(plain(word));
    }
    key
}

/// `text` in small letters, without the accents that the library's names have.
pub(super) fn plain(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase).map(|symbol| match symbol {
        'ä' | 'á' | 'à' => 'a',
        'ç' => 'c',
        'é' | 'è' => 'e',
        'ö' | 'ó' => 'o',
        'ü' => 'u',
        _ => symbol,
    })
}

/// How many letters must be added, removed, changed or swapped with a neighbour to turn `a` into `b`.
fn edits(a: &[u8], b: &[u8]) -> usize {
    // Each row has the edits from a prefix of `a` to every prefix of `b`.
    let mut row: Vec<usize> = (0..=b.len()).collect();
    let (mut last, mut before_last) = (row.clone(), row.clone());
    for i in 0..a.len() {
        (before_last, last, row) = (last, row, before_last);
        row[0] = i + 1;
        for j in 0..b.len() {
            row[j + 1] = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && (a[i - 1], a[i]) == (b[j], b[j - 1]) {
                row[j + 1] = row[j + 1].min(before_last[j - 1] + 1);
            }
        }
    }
    row[b.len()]
}
