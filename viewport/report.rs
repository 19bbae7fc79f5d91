//! A census in words, for the command line and the explorer alike.

use std::cmp::Reverse;

use coordlife::analysis::{Census, Fate, Kind, Object, Periodic};

use crate::text::counted;

/// How the census ended, in a sentence.
pub fn verdict(census: &Census) -> String {
    let generation = census.generation;
    let cells = counted(census.population, "cell");
    match census.fate {
        Fate::Settled if census.objects.is_empty() => {
            format!("Dies out at generation {generation}.")
        }
        Fate::Settled => format!(
            "Settled at generation {generation}: {cells} in {}.",
            counted(census.objects.len() as u64, "object")
        ),
        Fate::Growing => format!("It keeps growing: {cells} at generation {generation}."),
        _ => format!("Not settled by generation {generation}, when it has {cells}."),
    }
}

/// The objects of each kind together, commonest first.
pub fn by_species(census: &Census) -> Vec<Vec<&Object>> {
    let mut objects: Vec<&Object> = census.objects.iter().collect();
    objects.sort_by_key(|object| &object.periodic.apgcode);
    let mut species: Vec<Vec<&Object>> = objects
        .chunk_by(|a, b| a.periodic.apgcode == b.periodic.apgcode)
        .map(<[_]>::to_vec)
        .collect();
    species.sort_by_key(|objects| Reverse(objects.len()));
    species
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
