//! An object in its place, whose cells at any time can be predicted without running it.

use std::collections::BTreeMap;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::analysis::period::Periodic;
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::util::{Cancelled, Progress};

/// No object with a longer period is looked for.
pub(super) const MAX_PERIOD: usize = 1 << 14;

/// Every phase of one object. The first phase is at an even generation.
pub(crate) struct ObjectShape {
    pub periodic: Periodic,
    /// The cells of each phase, in reading order.
    pub phases: Vec<Vec<Cell>>,
    /// The state of each cell in `phases`. It may be empty if every state is 1.
    pub states: Vec<Vec<u8>>,
    /// The bounds of all its phases.
    pub envelope: Rect,
    /// How far from its cells it can have an effect: the reach of its rule.
    pub reach: i64,
}

impl ObjectShape {
    /// The most cells that the phases of one cycle may have in all.
    pub(super) fn max_cells(max_memory: usize) -> usize {
        /// Each cell is stored with a label for its cluster, and again for its object.
        const BYTES_PER_CELL: usize = 48;
        /// This many cells are allowed whatever the limit, since they need very little memory.
        const MIN_CELLS_ALLOWED: usize = 250_000;
        MIN_CELLS_ALLOWED.max(max_memory / BYTES_PER_CELL)
    }

    pub(super) fn moves(&self) -> bool {
        (self.periodic.dx, self.periodic.dy) != (0, 0)
    }
}

/// An object in its place.
#[derive(Clone)]
pub(crate) struct PlacedObject {
    pub shape: Arc<ObjectShape>,
    pub origin: Cell,
    /// The generations from when it was found until it is in its first phase at `origin`.
    pub delay: i64,
}

impl PlacedObject {
    /// A stand-in for the walls within `bounds`. It has no cells, but spaceships must avoid it.
    pub(super) fn wall(bounds: Rect) -> Self {
        let origin = bounds.top_left();
        let shape = ObjectShape {
            periodic: Periodic::unnamed(1, Cell::default(), false),
            phases: vec![Vec::new()],
            states: Vec::new(),
            envelope: bounds.translated(-origin.x, -origin.y),
            reach: 1,
        };
        Self { shape: Arc::new(shape), origin, delay: 0 }
    }

    /// The same object, further on by `offset` and later by `delay`.
    pub(super) fn moved(&self, offset: Cell, delay: i64) -> Self {
        let origin = self.origin.offset(offset.x, offset.y);
        Self { shape: self.shape.clone(), origin, delay: self.delay + delay }
    }

    /// Its cells `time` generations after it was found. `time` may be negative.
    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = Cell> + '_ {
        let Periodic { period, dx, dy, .. } = self.shape.periodic;
        let time = time - self.delay;
        let laps = time.div_euclid(period as i64);
        let phase = time.rem_euclid(period as i64);
        let origin = self.origin.offset(laps * dx, laps * dy);
        self.shape.phases[phase as usize].iter().map(move |cell| origin.offset(cell.x, cell.y))
    }

    /// Like `cells_at`, with the state of each cell.
    pub fn states_at(&self, time: i64) -> impl Iterator<Item = (Cell, u8)> + '_ {
        let phase = (time - self.delay).rem_euclid(self.shape.periodic.period as i64);
        let states = self.shape.states.get(phase as usize).into_iter().flatten().copied();
        self.cells_at(time).zip(states.chain(std::iter::repeat(1)))
    }

    /// A rectangle that holds it throughout the period that `time` is in.
    #[inline]
    pub(super) fn hull(&self, time: i64) -> Rect {
        let Periodic { period, dx, dy, .. } = self.shape.periodic;
        let laps = (time - self.delay).div_euclid(period as i64);
        self.shape.envelope.translated(self.origin.x + laps * dx, self.origin.y + laps * dy)
    }

    /// Whether `colony` has its cells of that `time`, and no other cell within reach of them.
    pub fn is_intact(&self, colony: &Colony, time: i64) -> bool {
        let ObjectShape { reach, ref states, .. } = *self.shape;
        let own: SmallVec<[Cell; 16]> = self.cells_at(time).collect();
        let mut found = 0;
        for cell in colony.cells_in(self.hull(time).grown(reach)) {
            if own.binary_search(&cell).is_ok() {
                found += 1;
            } else if own.iter().any(|&near| Rect::of_cell(near).grown(reach).contains(cell)) {
                return false;
            }
        }
        let has_its_state = |(cell, state)| colony.state(cell) == state;
        found == own.len() && (states.is_empty() || self.states_at(time).all(has_its_state))
    }

    pub(super) fn velocity(&self) -> (i64, i64, u64) {
        let Periodic { period, dx, dy, .. } = self.shape.periodic;
        if self.shape.moves() { (dx, dy, period) } else { (0, 0, 1) }
    }

    /// The interval that the object can affect, on an axis at right angles to `heading`.
    fn lane(&self, heading: [f64; 2], base: Cell) -> (f64, f64) {
        let [across, down] = self.motions(base);
        let ends = |motion: Motion, factor: f64| {
            let (a, b) = (motion.low * factor, motion.high * factor);
            (a.min(b), a.max(b))
        };
        let (x, y) = (ends(across, heading[1]), ends(down, -heading[0]));
        // Far from `base`, a float can be wrong by whole cells.
        let slack = 1.0 + (x.0.abs() + y.0.abs()) * 1e-12;
        (x.0 + y.0 - slack, x.1 + y.1 + slack)
    }

    /// Whether the two move differently, and may yet come near enough to share a neighbour.
    fn may_meet(&self, other: &PlacedObject) -> bool {
        self.last_touch(other, 0).is_some_and(f64::is_finite)
    }

    /// Whether the two may share a neighbour at `time` or later, even if they move alike.
    pub(super) fn may_touch(&self, other: &PlacedObject, time: i64) -> bool {
        self.last_touch(other, time).is_some()
    }

    /// The last time, from `time` on, at which the two may share a neighbour. It can be infinite.
    fn last_touch(&self, other: &PlacedObject, time: i64) -> Option<f64> {
        let mine = self.motions(self.origin);
        let theirs = other.motions(self.origin);
        // The times at which they overlap along both axes.
        let (mut from, mut until) = (time as f64, f64::INFINITY);
        for (mine, theirs) in mine.into_iter().zip(theirs) {
            let closing = mine.speed - theirs.speed;
            if closing != 0.0 {
                let one_end = (theirs.low - mine.high) / closing;
                let other_end = (theirs.high - mine.low) / closing;
                from = one_end.min(other_end).max(from);
                until = one_end.max(other_end).min(until);
            } else if mine.high < theirs.low || theirs.high < mine.low {
                return None;
            }
        }
        (from <= until).then_some(until)
    }

    /// Its motion along x and along y. Positions count from `base`, to avoid rounding far from the origin.
    fn motions(&self, base: Cell) -> [Motion; 2] {
        let Periodic { period, dx, dy, .. } = self.shape.periodic;
        let reach = self.shape.envelope.grown(self.shape.reach + dx.abs().max(dy.abs()));
        let reach = reach.translated(self.origin.x - base.x, self.origin.y - base.y);
        let motion = |low: i64, high: i64, step: i64| {
            let speed = step as f64 / period as f64;
            let ahead = speed * self.delay as f64;
            Motion { low: low as f64 - ahead, high: high as f64 - ahead, speed }
        };
        [motion(reach.left, reach.right, dx), motion(reach.top, reach.bottom, dy)]
    }
}

/// Whether any two of `objects` may yet come near enough to share a neighbour.
///
/// Objects with the same velocity never meet, so they are grouped by velocity. Seen from one group,
/// another group moves in a straight line, so each object is compared only with the objects in its lane.
pub(super) fn any_may_meet(
    objects: &[PlacedObject],
    progress: &dyn Progress,
) -> Result<bool, Cancelled> {
    let mut by_velocity: BTreeMap<_, Vec<&PlacedObject>> = BTreeMap::new();
    for object in objects {
        by_velocity.entry(object.velocity()).or_default().push(object);
    }
    let groups: Vec<Vec<&PlacedObject>> = by_velocity.into_values().collect();
    for (i, mine) in groups.iter().enumerate() {
        for theirs in &groups[..i] {
            if groups_may_meet(mine, theirs, progress)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn groups_may_meet(
    mine: &[&PlacedObject],
    theirs: &[&PlacedObject],
    progress: &dyn Progress,
) -> Result<bool, Cancelled> {
    let base = mine[0].origin;
    let speeds = |group: &[&PlacedObject]| group[0].motions(base).map(|motion| motion.speed);
    let heading = [0, 1].map(|axis| speeds(mine)[axis] - speeds(theirs)[axis]);
    if heading == [0.0; 2] {
        return Ok(false);
    }
    let mut lanes = Vec::new();
    for (side, group) in [mine, theirs].into_iter().enumerate() {
        lanes.extend(group.iter().map(|&object| (object.lane(heading, base), side, object)));
    }
    lanes.sort_unstable_by(|((a, _), ..), ((b, _), ..)| a.total_cmp(b));
    // For each side, the objects whose lanes have begun, and where those end.
    let mut open: [Vec<(f64, &PlacedObject)>; 2] = Default::default();
    for ((start, end), side, object) in lanes {
        progress.check(0)?;
        open[1 - side].retain(|&(end, _)| end >= start);
        // Where two only graze, rounding can make the answer depend on which of them is asked.
        if open[1 - side].iter().any(|(_, other)| object.may_meet(other) || other.may_meet(object))
        {
            return Ok(true);
        }
        open[side].push((end, object));
    }
    Ok(false)
}

/// The interval of one axis that an object can affect, and how fast that interval moves.
struct Motion {
    low: f64,
    high: f64,
    speed: f64,
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn object(
        ((x, y), (dx, dy, period), delay): ((i64, i64), (i64, i64, u64), i64),
    ) -> PlacedObject {
        let envelope = Rect::spanning(Cell::default(), Cell::new(3, 2));
        let periodic = Periodic::unnamed(period, Cell::new(dx, dy), false);
        let shape = Arc::new(ObjectShape {
            periodic,
            phases: Vec::new(),
            states: Vec::new(),
            envelope,
            reach: 1,
        });
        PlacedObject { shape, origin: Cell::new(x, y), delay }
    }

    #[test]
    fn streams_that_fly_apart_in_one_lane_can_be_cancelled() {
        let ship = |place: i64| object(((20 * place, 0), (place.signum(), 0, 4), 0));
        let objects = [-2, -1, 1, 2].map(ship);
        assert_eq!(any_may_meet(&objects, &|_| true), Ok(false));
        assert_eq!(any_may_meet(&objects, &|_| false), Err(Cancelled));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1982),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn lanes_find_the_meetings_that_all_pairs_do(
            objects in prop::collection::vec(((-60..60i64, -60..60i64), (-2..=2i64, -2..=2i64, 3..7u64), 0..9i64), 0..6),
        ) {
            let objects: Vec<PlacedObject> = objects.into_iter().map(object).collect();
            let any_pair = objects.iter().any(|one| objects.iter().any(|other| one.may_meet(other)));
            prop_assert_eq!(any_may_meet(&objects, &|_| true), Ok(any_pair));
        }
    }
}
