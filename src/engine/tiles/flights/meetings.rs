//! When ships may first meet each other, however far ahead that is.
//!
//! Seen from the ships of one velocity, those of another all go one way, each in its own *lane*. So both
//! are sorted by lane and then along it, and each ship needs to look only at the next few that lie ahead.

use super::ship::{Ship, Velocity};
use crate::engine::costs;

/// Two boxes that are this far apart by their velocities may really be near enough to share a neighbour.
const SLACK: i64 = 4;
/// A ship that has passed this many in one lane is taken to meet the next.
const MAX_PASSED: usize = 32;

/// How one velocity is seen from another: so many cells along each axis in so many generations.
#[derive(Clone, Copy)]
struct Closing {
    step: [i64; 2],
    generations: i64,
}

impl Closing {
    fn new(a: Velocity, b: Velocity) -> Self {
        let step = [(a.step.x, b.step.x), (a.step.y, b.step.y)]
            .map(|(own, other)| own * b.generations - other * a.generations);
        Self { step, generations: a.generations * b.generations }
    }

    /// No more than the generations from `now` until `a` may touch `b`, if it ever may.
    fn time_to_meet(self, a: &Ship, b: &Ship, now: u64) -> Option<u64> {
        let (a, b) = (a.hull(now), b.hull(now));
        let gap = |from: i64, to: i64| i128::from(to) - i128::from(from);
        let gaps = [
            (gap(a.right, b.left), gap(a.left, b.right)),
            (gap(a.bottom, b.top), gap(a.top, b.bottom)),
        ];
        let (mut first, mut last) = (0, i128::MAX);
        for ((near, far), step) in gaps.into_iter().zip(self.step) {
            let (near, far) = (near - i128::from(SLACK), far + i128::from(SLACK));
            let time = |gap: i128| gap * i128::from(self.generations) / i128::from(step);
            if step != 0 {
                let (one, other) = (time(near), time(far));
                (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
            } else if near >= 0 || far <= 0 {
                return None;
            }
        }
        (first <= last).then(|| first.try_into().unwrap_or(u64::MAX))
    }
}

/// A ship's lane, how far along that it is, and its index.
#[derive(Clone, Copy)]
struct Place {
    lane: i64,
    along: i64,
    index: usize,
}

/// For each of `ships` that may meet one of `others` within `horizon` generations from `now`, tells `meet`
/// its index and the generations until then. Each list has one velocity, and the two may be the same list.
/// Returns a guess at the nanoseconds that it took.
pub(super) fn first_meetings(
    [ships, others]: [&[Ship]; 2],
    now: u64,
    horizon: u64,
    meet: &mut dyn FnMut(usize, u64),
) -> u64 {
    let closing = Closing::new(ships[0].velocity(), others[0].velocity());
    let size = ships.iter().chain(others).map(Ship::longer_side).max().unwrap_or(0) + SLACK + 1;
    let way = if closing.step == [0, 0] { [1, 0] } else { closing.step };
    let axis = usize::from(way[1].abs() > way[0].abs());
    // Ships that can meet are in the same lane, or in the next.
    let scale = (((way[0].abs() + way[1].abs()) * size) as u64).next_power_of_two().ilog2();
    let sorted = |ships: &[Ship]| {
        let mut places = Vec::from_iter(ships.iter().enumerate().map(|(index, ship)| {
            let corner = ship.hull(now).top_left();
            let across = i128::from(way[1]) * i128::from(corner.x)
                - i128::from(way[0]) * i128::from(corner.y);
            Place {
                lane: (across >> scale) as i64,
                along: [corner.x, corner.y][axis] * way[axis].signum(),
                index,
            }
        }));
        places.sort_unstable_by_key(|place| (place.lane, place.along));
        places
    };
    let is_one_list = std::ptr::eq(ships, others);
    let places = sorted(ships);
    let other_places = if is_one_list { &places } else { &sorted(others) };

    let (speed, generations) =
        (i128::from(closing.step[axis].abs()), i128::from(closing.generations));
    let mut cursors = [0; 3];
    let mut pairs = 0;
    for place in &places {
        let mut first = horizon.saturating_add(1);
        for (lane, cursor) in (place.lane - 1..).zip(&mut cursors) {
            let behind = (lane, place.along - size);
            *cursor += other_places[*cursor..]
                .iter()
                .take_while(|other| (other.lane, other.along) < behind)
                .count();
            for (passed, other) in
                other_places[*cursor..].iter().take_while(|other| other.lane == lane).enumerate()
            {
                let gap = (i128::from(other.along) - i128::from(place.along + size)) * generations;
                if gap > speed * i128::from(first) {
                    break;
                } else if passed == MAX_PASSED {
                    first = (gap.max(0) / speed.max(1)) as u64;
                    break;
                } else if !is_one_list || other.index != place.index {
                    let time = closing.time_to_meet(&ships[place.index], &others[other.index], now);
                    first = first.min(time.unwrap_or(u64::MAX));
                    pairs += 1;
                }
            }
        }
        if first <= horizon {
            meet(place.index, first);
        }
    }
    (ships.len() + others.len()) as u64 * costs::SORTED_SHIP + pairs * costs::SEARCHED_PAIR
}

/// Every pair of numbers below `count`, and each number with itself.
pub(super) fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |a| (a..count).map(move |b| [a, b]))
}
