//! Groups and ranks the objects that a census or a search has found.

use std::cmp::Reverse;

use crate::analysis::{Census, Object};

/// The objects of a census, grouped by apgcode, with the commonest first. Objects that need a wall
/// have no apgcode, and are grouped by period.
pub fn by_species(census: &Census) -> Vec<Vec<&Object>> {
    let mut objects: Vec<&Object> = census.objects.iter().collect();
    objects.sort_by_key(|object| (&object.periodic.apgcode, object.periodic.period));
    let mut species: Vec<Vec<&Object>> = objects
        .chunk_by(|a, b| {
            a.periodic.apgcode == b.periodic.apgcode && a.periodic.period == b.periodic.period
        })
        .map(<[_]>::to_vec)
        .collect();
    tiny_sort::stable::sort_by_key(&mut species, |objects| Reverse(objects.len()));
    species
}

/// Whether an object that was found `count` times is rare: once in all, or at most once in a hundred soups.
pub fn is_rare(count: u64, soups: u64) -> bool {
    count <= (soups / 100).max(1)
}
