//! An object in its place, which can be foretold without being stepped.

use std::sync::Arc;

use super::Periodic;
use crate::model::{Cell, Rect};

/// One object, in every phase, from an even generation on.
pub(super) struct ObjectShape {
    pub periodic: Periodic,
    pub phases: Vec<Vec<Cell>>,
    /// The bounds of all its phases.
    pub envelope: Rect,
}

/// An object in its place.
#[derive(Clone)]
pub(super) struct PlacedObject {
    pub shape: Arc<ObjectShape>,
    pub origin: Cell,
    /// The generations from when it was found until it is in its first phase at `origin`.
    pub delay: i64,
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
        let mine = self.motions(self.origin);
        let theirs = other.motions(self.origin);
        // The times at which they overlap along both axes.
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (mine, theirs) in mine.into_iter().zip(theirs) {
            let closing = mine.speed - theirs.speed;
            if closing != 0.0 {
                let one_end = (theirs.low - mine.high) / closing;
                let other_end = (theirs.high - mine.low) / closing;
                from = one_end.min(other_end).max(from);
                until = one_end.max(other_end).min(until);
            } else if mine.high < theirs.low || theirs.high < mine.low {
                return false;
            }
        }
        until.is_finite() && from <= until
    }

    /// Across and down. They count from `base`, so that nothing is rounded away far from the origin.
    fn motions(&self, base: Cell) -> [Motion; 2] {
        let Periodic { period, dx, dy, .. } = self.shape.periodic;
        let reach = self.shape.envelope.grown(1 + dx.abs().max(dy.abs()));
        let reach = reach.translated(self.origin.x - base.x, self.origin.y - base.y);
        let motion = |low: i64, high: i64, step: i64| {
            let speed = step as f64 / period as f64;
            let ahead = speed * self.delay as f64;
            Motion { low: low as f64 - ahead, high: high as f64 - ahead, speed }
        };
        [motion(reach.left, reach.right, dx), motion(reach.top, reach.bottom, dy)]
    }
}

/// The stretch of one axis that an object can affect, and how fast that moves.
struct Motion {
    low: f64,
    high: f64,
    speed: f64,
}
