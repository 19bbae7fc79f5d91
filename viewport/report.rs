//! The results of the analyses in words, for both the command line and the explorer.

use coordlife::analysis::{Census, Fate, Kind, Periodic};
use coordlife::catalogue::Entry;
use coordlife::search::Haul;

use crate::text::counted;

/// The keys that stamp a built-in pattern, if any do.
pub fn stamp_key(entry: &Entry) -> String {
    entry.letter().map_or_else(String::new, |letter| format!("Shift+{letter}"))
}

/// Who found a pattern and when, as far as that is known, such as `Josh Ball, 2013`.
pub fn credit(entry: &Entry) -> Option<String> {
    let year = entry.year().map(|year| year.to_string());
    let known = Vec::from_iter(entry.discoverer().into_iter().chain(year.as_deref()));
    (!known.is_empty()).then(|| known.join(", "))
}

/// How the census ended, in a sentence.
pub fn verdict(census: &Census) -> String {
    let generation = census.generation;
    let cells = counted(census.population, "cell");
    let objects = counted(census.objects.len() as u64, "object");
    match census.fate {
        Fate::Settled => match (census.already_settled, census.objects.is_empty()) {
            (true, true) => "Already empty: nothing is alive.".into(),
            (true, false) => format!("Already settled: {cells} in {objects}."),
            (false, true) => format!("Dies out at generation {generation}."),
            (false, false) => format!("Settled at generation {generation}: {cells} in {objects}."),
        },
        Fate::Growing => format!("Still growing at generation {generation}, when it has {cells}."),
        Fate::Unsettled => format!("Not settled by generation {generation}, when it has {cells}."),
    }
}

/// What to say of the `name` of a whole pattern. Its census lists a lone object under that name.
pub fn whole_name(census: &Census, name: Option<&str>) -> Option<String> {
    let name = name.filter(|_| !census.already_settled || census.objects.len() > 1)?;
    Some(format!("The whole pattern: {name}"))
}

/// An object's name, or else what kind of thing it is.
pub fn label(periodic: &Periodic) -> String {
    match (periodic.name, periodic.kind()) {
        (Some(name), _) => name.to_owned(),
        (None, Kind::Oscillator) => format!("period-{} oscillator", periodic.period),
        (None, kind) => {
            periodic.speed().map_or(kind.to_string(), |speed| format!("{speed} {kind}"))
        }
    }
}

/// What a `code` of `haul` stands for.
pub fn label_in(haul: &Haul, code: &str) -> String {
    let prefix = code.strip_prefix("ov_").or(code.strip_prefix('x')).unwrap_or(code);
    let prefix = prefix.split('_').next().unwrap_or_default();
    let (kind, number) =
        prefix.split_at(prefix.find(|c: char| c.is_ascii_digit()).unwrap_or(prefix.len()));
    match (haul.name_of(code), kind) {
        (Some(name), _) => name.to_owned(),
        (_, "s") => format!("{number}-cell still life"),
        (_, "p") => format!("period-{number} oscillator"),
        (_, "q") => format!("period-{number} spaceship"),
        (_, "yl") => format!("linear growth of period {number}"),
        (_, "zz") => "irregular growth".into(),
        (_, "methuselah") => "long-lived soup".into(),
        (_, "messless") => "soup that dies late".into(),
        (_, "megasized") => "soup with a large final population".into(),
        _ => "not settled".into(),
    }
}
