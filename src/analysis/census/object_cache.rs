//! Separates a settled two-state colony into objects that repeat and never affect each other.
//!
//! Every list of cells here is in reading order.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::births::Births;
use super::islands::Phases;
use super::neighbours::split_neighbours;
use super::placed::{ObjectShape, PlacedObject};
use super::split::split;
use crate::analysis::period::Periodic;
use crate::kernel::sorted_rows::SortedRows;
use crate::model::components::Components;
use crate::model::geometry::shift_between;
use crate::model::{Cell, Error, Options, Rect, TwoStateRule};
use crate::store::Colony;
use crate::util::{Cancelled, Progress, stoppable};

const MAX_KNOWN: usize = 50_000;
/// A cluster is given up once it has grown by this factor, plus this many cells.
pub(super) const MAX_GROWTH: usize = 20;
pub(super) const GROWTH_ALLOWANCE: usize = 1000;
/// A cluster's surroundings are the squares around it, whose side is two to this power.
const DISTRICT_BITS: u32 = 5;

/// `None` means that some cluster does not repeat within the period allowed.
type IfPeriodic<T> = Result<Option<T>, Cancelled>;

/// Studies clusters of cells under one rule, and remembers those that it has seen.
pub(super) struct ObjectCache {
    rule: TwoStateRule,
    births: Births,
    rows: SortedRows,
    /// The objects of each cluster, whose first cell is at (0, 0).
    known: HashMap<Vec<Cell>, Vec<PlacedObject>>,
    max_memory: usize,
    /// The most cells that a cycle may have, over all its phases.
    max_cells: usize,
    /// Set when a cluster repeats but has more than `max_cells`. The caller clears it.
    pub(super) lacked_memory: bool,
}

impl ObjectCache {
    pub fn new(rule: TwoStateRule, options: &Options) -> Self {
        Self {
            rule,
            rows: SortedRows::new(&rule, None, options.vectors),
            births: Births::on_3x3(&rule),
            known: HashMap::new(),
            max_memory: options.max_memory,
            max_cells: ObjectShape::max_cells(options.max_memory),
            lacked_memory: false,
        }
    }

    /// The generation after `cells`. `time` counts from an even generation.
    fn step(&mut self, cells: &[Cell], time: usize) -> Vec<Cell> {
        self.rows.load(cells.iter().copied());
        self.rows.step(time % 2);
        self.rows.unload().1.collect()
    }

    /// The objects in `cells`. Cells are studied together if they come near each other within `watch`
    /// generations, which must be an even number.
    pub(super) fn separate(
        &mut self,
        cells: &[Cell],
        watch: usize,
        max_period: usize,
        progress: &dyn Progress,
    ) -> IfPeriodic<Vec<PlacedObject>> {
        let mut components = Components::new(cells.to_vec(), 2, progress)?;
        for time in 0..watch {
            progress.check(0)?;
            components.follow(self.step(&components.cells, time), progress)?;
        }
        if self.known.len() > MAX_KNOWN {
            self.forget();
        }
        let mut objects = Vec::new();
        // The last generation is used, because only a spark's birth shows which object it belongs to.
        for (_, cluster) in
            components.sets.group(&components.cells, &components.labels, progress)?
        {
            let Some(found) = self.objects_of(&cluster, watch, max_period, progress)? else {
                return Ok(None);
            };
            objects.extend(found);
        }
        Ok(Some(objects))
    }

    /// Like `separate`, but watches only the surroundings of the clusters that do not repeat by
    /// themselves. That is far faster in a large colony, but can miss an object with distant parts.
    pub(super) fn separate_locally(
        &mut self,
        cells: &[Cell],
        watch: usize,
        max_period: usize,
        progress: &dyn Progress,
    ) -> IfPeriodic<Vec<PlacedObject>> {
        let district = |cell: Cell| Cell::new(cell.x >> DISTRICT_BITS, cell.y >> DISTRICT_BITS);
        let clusters = Components::new(cells.to_vec(), 2, progress)?.groups(cells, progress)?;
        let mut to_watch = HashSet::new();
        for cluster in &clusters {
            if self.objects_of(cluster, 0, max_period, progress)?.is_none() {
                for &cell in cluster {
                    to_watch.extend((0..9).map(|n| district(cell).offset(n % 3 - 1, n / 3 - 1)));
                }
            }
        }
        let mut objects = Vec::new();
        let mut watched = Vec::new();
        for cluster in clusters {
            if cluster.iter().any(|&cell| to_watch.contains(&district(cell))) {
                watched.extend(cluster);
            } else {
                let found = self.objects_of(&cluster, 0, max_period, progress)?;
                objects.extend(found.into_iter().flatten());
            }
        }
        stoppable::sort(&mut watched, progress)?;
        let rest = self.separate(&watched, watch, max_period, progress)?;
        Ok(rest.map(|rest| objects.into_iter().chain(rest).collect()))
    }

    /// The objects of one `cluster`, whose cells are given as they will be `delay` generations from now.
    pub fn objects_of(
        &mut self,
        cluster: &[Cell],
        delay: usize,
        max_period: usize,
        progress: &dyn Progress,
    ) -> IfPeriodic<impl Iterator<Item = PlacedObject>> {
        progress.check(0)?;
        let (origin, cluster) = from_first_cell(cluster);
        if !self.known.contains_key(&cluster) {
            let Some(objects) = self.split(cluster.clone(), max_period, progress)? else {
                return Ok(None);
            };
            self.known.insert(cluster.clone(), objects);
        }
        Ok(Some(self.known[&cluster].iter().map(move |object| object.moved(origin, delay as i64))))
    }

    /// See [`split_neighbours`].
    pub fn split_neighbours(
        &mut self,
        objects: &[PlacedObject],
        progress: &dyn Progress,
    ) -> Result<Option<Vec<PlacedObject>>, Error> {
        let limit = self.max_memory;
        split_neighbours(objects, limit, progress, |cells, period| {
            let cells = Vec::from_iter(cells.iter().map(|&(cell, _)| cell));
            let found = self.objects_of(&cells, 0, period, progress)?.map(Vec::from_iter);
            if std::mem::take(&mut self.lacked_memory) && found.is_none() {
                return Err(Error::Memory { limit });
            }
            Ok(found)
        })
    }

    /// The objects, without their places, of a `cluster` that is known to repeat within `period`.
    /// The cache remembers the objects, but not the cluster.
    pub(super) fn shapes_in(
        &mut self,
        cluster: Vec<Cell>,
        period: usize,
    ) -> Option<Vec<Arc<ObjectShape>>> {
        let objects = self.split(cluster, period, &|_| true).ok()??;
        Some(objects.into_iter().map(|object| object.shape).collect())
    }

    pub(super) fn forget(&mut self) {
        self.known.clear();
    }

    /// Every phase from `first` up to and including its return.
    fn cycle(
        &mut self,
        first: Vec<Cell>,
        max_period: usize,
        progress: &dyn Progress,
    ) -> IfPeriodic<Vec<Vec<Cell>>> {
        let mut cells = first.len();
        let mut phases = vec![first];
        for time in 0..max_period {
            progress.check(0)?;
            let now = &phases[phases.len() - 1];
            let next = self.step(now, time);
            let is_in_phase = time % 2 == 1 || !self.rule.alternates();
            let is_back = is_in_phase && shift_between(&phases[0], &next).is_some();
            let has_stopped = next.is_empty() || (next == *now && !self.rule.alternates());
            let is_overgrown = next.len() > GROWTH_ALLOWANCE + MAX_GROWTH * phases[0].len();
            if !is_back && (has_stopped || is_overgrown) {
                break;
            }
            cells = cells.saturating_add(next.len());
            let fits = cells <= self.max_cells;
            if !fits {
                // Keep running, because the lack of memory matters only if the cluster repeats.
                phases.truncate(1);
            }
            phases.push(next);
            if is_back {
                self.lacked_memory |= !fits;
                return Ok(fits.then_some(phases));
            }
        }
        Ok(None)
    }

    /// Names the object whose `cycle` has these `phases`.
    fn describe(&self, mut phases: Vec<Vec<Cell>>) -> Option<Arc<ObjectShape>> {
        let last = phases.pop()?;
        let shift = shift_between(&phases[0], &last)?;
        let even = phases.iter().step_by(if self.rule.alternates() { 2 } else { 1 }).cloned();
        let periodic = Periodic::unnamed(phases.len() as u64, shift, self.rule.is_hexagonal())
            .named(&self.rule, even);
        Some(Arc::new(ObjectShape {
            periodic,
            envelope: Rect::around(phases.iter().flatten().copied())?,
            phases,
            states: Vec::new(),
            reach: 1,
        }))
    }

    /// The objects of `cluster`, if it repeats within `max_period`.
    fn split(
        &mut self,
        cluster: Vec<Cell>,
        max_period: usize,
        progress: &dyn Progress,
    ) -> IfPeriodic<Vec<PlacedObject>> {
        let Some(mut cells) = self.cycle(cluster, max_period, progress)? else { return Ok(None) };
        let Some(shift) = cells.pop().and_then(|last| shift_between(&cells[0], &last)) else {
            return Ok(None);
        };
        let phases = Phases { cells: &cells, states: &[], shift };
        let births = self.births.clone();
        split(&phases, &births, &Colony::default(), progress, |part, period| {
            let part = Vec::from_iter(part.iter().map(|&place| cells[0][place]));
            self.object(&part, period, progress)
        })
    }

    /// The object of these `cells`, which cannot be split any further.
    fn object(
        &mut self,
        cells: &[Cell],
        max_period: usize,
        progress: &dyn Progress,
    ) -> IfPeriodic<PlacedObject> {
        let (origin, cells) = from_first_cell(cells);
        if let Some([object]) = self.known.get(&cells).map(Vec::as_slice) {
            return Ok(Some(object.moved(origin, 0)));
        }
        let cycle = self.cycle(cells.clone(), max_period, progress)?;
        let Some(shape) = cycle.and_then(|cycle| self.describe(cycle)) else { return Ok(None) };
        let object = PlacedObject { shape, origin: Cell::default(), delay: 0 };
        self.known.insert(cells, vec![object.clone()]);
        Ok(Some(PlacedObject { origin, ..object }))
    }
}

/// The first of `cells`, and all of them moved so that it is at (0, 0).
pub(super) fn from_first_cell(cells: &[Cell]) -> (Cell, Vec<Cell>) {
    let origin = cells[0];
    (origin, cells.iter().map(|cell| cell.offset(-origin.x, -origin.y)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_lacking_only_for_a_cluster_that_repeats() {
        let blinker = [(0, 0), (1, 0), (2, 0)].map(Cell::from);
        let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].map(Cell::from);
        let study = |cluster: &[Cell], max_cells| {
            let mut cache = ObjectCache::new(TwoStateRule::LIFE, &Options::default());
            cache.max_cells = max_cells;
            let repeats = cache.objects_of(cluster, 0, 20, &|_| true).unwrap().is_some();
            (repeats, cache.lacked_memory)
        };
        assert_eq!(study(&blinker, 9), (true, false));
        assert_eq!(study(&blinker, 5), (false, true));
        assert_eq!(study(&r_pentomino, 5), (false, false));
    }
}
