//! Parts a settled colony into objects that repeat and never affect each other.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Periodic;
use crate::kernel::sorted_rows::SortedRows;
use crate::model::components::{Components, places_in};
use crate::model::{Cell, Options, Rect, Rule};

/// One object, in every phase, from an even generation on.
pub(super) struct ObjectShape {
    pub periodic: Periodic,
    phases: Vec<Vec<Cell>>,
    /// The bounds of all its phases.
    envelope: Rect,
}

/// An object in its place.
#[derive(Clone)]
pub(super) struct PlacedObject {
    pub shape: Arc<ObjectShape>,
    origin: Cell,
    /// The generations from when it was found until it is in its first phase at `origin`.
    delay: i64,
}

impl PlacedObject {
    /// Its cells `time` generations after it was found, or before.
    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = Cell> + '_ {
        let Periodic { period, dx, dy, .. } = self.shape.periodic;
        let time = time - self.delay;
        let laps = time.div_euclid(period as i64);
        let phase = time.rem_euclid(period as i64);
        let origin = self.origin.offset(laps * dx, laps * dy);
        self.shape.phases[phase as usize].iter().map(move |cell| origin.offset(cell.x, cell.y))
    }

    pub fn moves(&self) -> bool {
        (self.shape.periodic.dx, self.shape.periodic.dy) != (0, 0)
    }

    /// Whether the two move differently, and may yet come near enough to share a neighbour.
    pub fn may_meet(&self, other: &PlacedObject) -> bool {
        let course = |object: &PlacedObject| {
            let ObjectShape { periodic, envelope, .. } = &*object.shape;
            let Rect { left, top, right, bottom } =
                envelope.grown(1 + periodic.dx.abs().max(periodic.dy.abs()));
            let speed = |cells: i64| cells as f64 / periodic.period as f64;
            // Relative to one of the two, so that nothing is rounded away far from the origin.
            let (x, y) = (object.origin.x - self.origin.x, object.origin.y - self.origin.y);
            let axis = |low: i64, high: i64, speed: f64| {
                let ahead = speed * object.delay as f64;
                (low as f64 - ahead, high as f64 - ahead, speed)
            };
            [
                axis(x + left, x + right, speed(periodic.dx)),
                axis(y + top, y + bottom, speed(periodic.dy)),
            ]
        };
        let (mine, theirs) = (course(self), course(other));
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for ((low, high, speed), (other_low, other_high, other_speed)) in
            mine.into_iter().zip(theirs)
        {
            let closing = speed - other_speed;
            if closing != 0.0 {
                let (a, b) = ((other_low - high) / closing, (other_high - low) / closing);
                (from, until) = (a.min(b).max(from), a.max(b).min(until));
            } else if high < other_low || other_high < low {
                return false;
            }
        }
        until.is_finite() && from <= until
    }
}

/// Studies clusters of cells under one rule, and remembers those that it has seen.
pub(super) struct ObjectCache {
    rule: Rule,
    rows: SortedRows,
    known: HashMap<Vec<Cell>, Vec<Arc<ObjectShape>>>,
}

impl ObjectCache {
    const MOST_KNOWN: usize = 50_000;

    pub fn new(rule: Rule, options: &Options) -> Self {
        Self { rule, rows: SortedRows::new(&rule, None, options.vectors), known: HashMap::new() }
    }

    /// The generation after `cells`, which are `time` after an even one. Both are in reading order.
    fn step(&mut self, cells: &[Cell], time: usize) -> Vec<Cell> {
        self.rows.load(cells.iter().copied());
        self.rows.step(time % 2);
        self.rows.unload().1.collect()
    }

    /// The objects in `cells`, if all repeat within `longest` generations. Cells are studied
    /// together if they come near each other within `watch` generations, an even number.
    pub fn separate(
        &mut self,
        cells: &[Cell],
        watch: usize,
        longest: usize,
    ) -> Option<Vec<PlacedObject>> {
        let mut components = Components::new(cells.to_vec(), 2);
        for time in 0..watch {
            components.follow(self.step(&components.cells, time));
        }
        if self.known.len() > Self::MOST_KNOWN {
            self.known.clear();
        }
        let mut objects = Vec::new();
        // A spark that is about to die shows whose it is only by having been born.
        for (_, mut cluster) in components.sets.part(&components.cells, &components.labels) {
            let origin = cluster[0];
            for cell in cluster.iter_mut() {
                *cell = cell.offset(-origin.x, -origin.y);
            }
            if !self.known.contains_key(&cluster) {
                let phases = self.cycle(cluster.clone(), longest)?;
                let parts =
                    self.split(&phases).into_iter().map(|part| self.describe(part, phases.len()));
                let shape = parts.collect::<Option<_>>()?;
                self.known.insert(cluster.clone(), shape);
            }
            objects.extend(self.known[&cluster].iter().map(|shape| PlacedObject {
                shape: shape.clone(),
                origin,
                delay: watch as i64,
            }));
        }
        Some(objects)
    }

    /// Every phase from `first` up to and including its return.
    fn cycle(&mut self, first: Vec<Cell>, longest: usize) -> Option<Vec<Vec<Cell>>> {
        let mut phases = vec![first];
        for time in 0..longest {
            let next = self.step(&phases[time], time);
            let (from, to) = (phases[0][0], *next.first()?);
            let moved = phases[0].iter().map(|cell| cell.offset(to.x - from.x, to.y - from.y));
            let is_back =
                moved.eq(next.iter().copied()) && (time % 2 == 1 || !self.rule.alternates());
            // What has stopped changing, or has grown out of all proportion, will not be back.
            if !is_back
                && (next == phases[time] && !self.rule.alternates()
                    || next.len() > 1000 + 20 * phases[0].len())
            {
                return None;
            }
            phases.push(next);
            if is_back {
                return Some(phases);
            }
        }
        None
    }

    fn describe(&mut self, first: Vec<Cell>, longest: usize) -> Option<Arc<ObjectShape>> {
        let mut phases = self.cycle(first, longest)?;
        let (from, to) = (phases[0][0], phases.pop()?[0]);
        let even = phases.iter().step_by(if self.rule.alternates() { 2 } else { 1 }).cloned();
        let periodic = Periodic::unnamed(phases.len() as u64, to.offset(-from.x, -from.y))
            .named(&self.rule, even);
        Some(Arc::new(ObjectShape {
            periodic,
            envelope: Rect::around(phases.iter().flatten().copied())?,
            phases,
        }))
    }

    /// The first phase of a cycle, cut into the smallest parts that each run the same alone.
    ///
    /// It starts from islands of touching cells. Wherever a part alone would do something else, it
    /// takes in whatever was around that cell.
    fn split(&mut self, phases: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
        let mut components = Components::new(phases[0].clone(), 1);
        let mut labels = vec![components.labels.clone()];
        for phase in &phases[1..] {
            components.follow(phase.clone());
            labels.push(components.labels.clone());
        }
        let sets = &mut components.sets;
        for (&last, first) in labels[labels.len() - 1].iter().zip(0..) {
            sets.merge(last, first);
        }
        'search: loop {
            for (time, now) in phases[..phases.len() - 1].iter().enumerate() {
                let later = sets.part(&phases[time + 1], &labels[time + 1]);
                for ((set, part), (_, together)) in
                    sets.part(now, &labels[time]).into_iter().zip(later)
                {
                    let alone = self.step(&part, time);
                    let is_in_one = |cell: &&Cell| {
                        alone.binary_search(cell).is_ok() != together.binary_search(cell).is_ok()
                    };
                    let Some(&cell) = alone.iter().chain(&together).find(is_in_one) else {
                        continue;
                    };
                    let mut around = places_in(now, Rect::of_cell(cell).grown(1));
                    if around.any(|place| sets.merge(set, labels[time][place])) {
                        continue 'search;
                    }
                }
            }
            return components.families(&phases[0]);
        }
    }
}
