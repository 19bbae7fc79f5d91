//! Splits a cluster that repeats into as many objects as can each run alone.
//!
//! An island that would cause a birth at a junction needs another island there, and sometimes any of
//! several would do. The choice must not depend on the cluster's phase, position or orientation, or
//! on what else is in the cluster. So every way with the fewest merges is found, and the
//! objects themselves decide between them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::births::Births;
use super::islands::{Islands, Junction, Phases};
use super::placed::PlacedObject;
use crate::analysis::period::Kind;
use crate::model::components::Sets;
use crate::store::Colony;
use crate::util::{Cancelled, Progress};

/// Islands that are linked by junctions stay one object if they need more merges by choice than this.
/// Each merge can make the search three times as long.
const MAX_CHOICES: usize = 8;

/// Some of a cluster's cells, as their indices in its first phase.
type Part = Vec<usize>;
/// An owner, and the owner that takes it over.
type Merge = (u32, u32);

/// The objects of a cluster. `describe` is given a part and a number of generations within which the
/// part repeats. If it returns `None`, so does this.
pub(super) fn split<E: From<Cancelled>>(
    phases: &Phases,
    births: &Births,
    walls: &Colony,
    progress: &dyn Progress,
    mut describe: impl FnMut(&[usize], usize) -> Result<Option<PlacedObject>, E>,
) -> Result<Option<Vec<PlacedObject>>, E> {
    let Islands { mut sets, mut junctions, laps } = Islands::of(phases, births, walls, progress)?;
    merge_without_choice(&mut sets, &mut junctions, births, progress)?;
    let period = phases.cells.len().saturating_mul(laps);
    let mut objects = Vec::new();
    for group in linked_groups(&mut sets, junctions, phases.cells[0].len()) {
        let mut ways = Vec::new();
        for parts in group.finest_splits(births, progress)? {
            let mut way = Vec::new();
            for part in parts {
                let Some(object) = describe(&part, period)? else { return Ok(None) };
                way.push(object);
            }
            ways.push(way);
        }
        objects.extend(ways.into_iter().min_by(|a, b| rank(a).cmp(&rank(b))).into_iter().flatten());
    }
    Ok(Some(objects))
}

/// The way to split that leaves the most cells in still lifes is preferred, and then the way that has
/// the simplest object. Of the simple rules, this one agrees best with apgsearch, whose choice is arbitrary.
fn rank(objects: &[PlacedObject]) -> (Reverse<usize>, Vec<(usize, &str)>) {
    let shapes = || objects.iter().map(|object| &object.shape);
    let still_lifes = shapes().filter(|shape| shape.periodic.kind() == Kind::StillLife);
    let codes = shapes().filter_map(|shape| shape.periodic.apgcode.as_deref());
    let mut codes = Vec::from_iter(codes.map(|code| (code.len(), code)));
    tiny_sort::stable::sort(&mut codes);
    (Reverse(still_lifes.map(|shape| shape.phases[0].len()).sum()), codes)
}

/// Merges each set that needs a neighbour at a junction where it has only one. The junctions that are
/// left are owned by the new sets.
fn merge_without_choice(
    sets: &mut Sets,
    junctions: &mut Vec<Junction>,
    births: &Births,
    progress: &dyn Progress,
) -> Result<(), Cancelled> {
    let mut has_merged = true;
    while std::mem::take(&mut has_merged) {
        progress.check(0)?;
        junctions.retain_mut(|junction| {
            *junction = junction.owned_by(|owner| sets.find(owner));
            if junction.owners().len() == 2 && junction.dependants(births).next().is_some() {
                junction.owners().reduce(|one, other| {
                    has_merged |= sets.merge(one, other);
                    other
                });
            }
            junction.is_possible(births)
        });
    }
    Ok(())
}

/// Sets of islands that are linked by junctions. What is chosen here affects no other group.
#[derive(Default)]
struct Group {
    /// The index of each cell, and its owner.
    cells: Vec<(usize, u32)>,
    junctions: Vec<Junction>,
}

fn linked_groups(
    sets: &mut Sets,
    junctions: Vec<Junction>,
    cells: usize,
) -> impl Iterator<Item = Group> + use<> {
    let mut links = Sets::new(cells);
    for junction in &junctions {
        for (one, other) in junction.owners().zip(junction.owners().skip(1)) {
            links.merge(one, other);
        }
    }
    let mut groups: BTreeMap<u32, Group> = BTreeMap::new();
    for cell in 0..cells {
        let owner = sets.find(cell as u32);
        groups.entry(links.find(owner)).or_default().cells.push((cell, owner));
    }
    for junction in junctions {
        let owner = junction.owners().next().unwrap_or_default();
        groups.entry(links.find(owner)).or_default().junctions.push(junction);
    }
    groups.into_values()
}

fn owner_after(merges: &[Merge], owner: u32) -> u32 {
    merges.iter().fold(owner, |owner, &(old, new)| if owner == old { new } else { owner })
}

impl Group {
    /// Every way to split the group into the most parts that each run alone.
    fn finest_splits(
        &self,
        births: &Births,
        progress: &dyn Progress,
    ) -> Result<BTreeSet<Vec<Part>>, Cancelled> {
        let mut splits = BTreeSet::new();
        for choices in 0..=MAX_CHOICES {
            self.search(&mut Vec::new(), choices, &mut splits, births, progress)?;
            if !splits.is_empty() {
                return Ok(splits);
            }
        }
        Ok([vec![self.cells.iter().map(|&(cell, _)| cell).collect()]].into())
    }

    /// Adds the `splits` that follow from `merges` and at most so many more `choices`.
    fn search(
        &self,
        merges: &mut Vec<Merge>,
        choices: usize,
        splits: &mut BTreeSet<Vec<Part>>,
        births: &Births,
        progress: &dyn Progress,
    ) -> Result<(), Cancelled> {
        progress.check(0)?;
        let mut dependants = BTreeMap::new();
        for junction in &self.junctions {
            let junction = junction.owned_by(|owner| owner_after(merges, owner));
            for owner in junction.dependants(births) {
                dependants.entry(owner).or_insert_with(|| junction.clone());
            }
            // A merge satisfies at most two of them.
            if dependants.len() > 2 * choices {
                return Ok(());
            }
        }
        let Some((dependant, junction)) = dependants.pop_first() else {
            splits.insert(self.parts(merges));
            return Ok(());
        };
        for helper in junction.owners().filter(|&owner| owner != dependant) {
            merges.push((dependant, helper));
            self.search(merges, choices - 1, splits, births, progress)?;
            merges.pop();
        }
        Ok(())
    }

    fn parts(&self, merges: &[Merge]) -> Vec<Part> {
        let mut parts: BTreeMap<u32, Part> = BTreeMap::new();
        for &(cell, owner) in &self.cells {
            parts.entry(owner_after(merges, owner)).or_default().push(cell);
        }
        let mut parts = Vec::from_iter(parts.into_values());
        tiny_sort::stable::sort(&mut parts);
        parts
    }
}
