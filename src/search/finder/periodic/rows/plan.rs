//! The order in which the rows of all the generations are chosen.
//!
//! Row `y` of generation `t` has the level `y * period + t * rise`, and rows are chosen by level. So
//! when a row is chosen, the two above it are known, and so is what the three must become:
//!
//! ```text
//!            t-2    t-1     t     t+1
//!   y-2                     #                 #  known
//!   y-1       #      #      #  ->  #          ?  being chosen
//!   y         #  ->  #  ->  ?                 .  must be possible
//!   y+1       .  ->  .
//!   y+2       .
//! ```
//!
//! The plan counts from the ship's first live row, and not from the box. A ship that goes straight
//! up is a ship in any phase, so it is searched once, and not once for each phase that could be
//! generation 0. Each [`Placement`] is one way in which it may yet lie in the box.

use hashbrown::HashMap;

use crate::search::finder::periodic::question::OscillatorOrShip;
use crate::search::finder::periodic::view::View;

/// The live cells of a row, in the layout of `narrow.rs` or of `wide.rs`.
pub(super) type Row = u64;

/// A bit for each of the plan's placements.
pub(super) type Placements = u64;

/// The longest period that has a plan. Each generation needs its own tables.
const MAX_PERIOD: i64 = 64;

/// The index of a row that is always empty, and stands for every row before the first.
const EMPTY: usize = 0;

/// The generation and the row of the box that the plan counts from.
#[derive(Clone, Copy)]
struct Placement {
    generation: i64,
    y: i64,
}

/// A row to be chosen, with the indices of the rows that bear on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub generation: usize,
    pub y: i64,
    /// The two rows above it, upper first.
    pub above: [usize; 2],
    /// What the nearer of those becomes.
    pub result: usize,
    /// The row above it and its own row, one, two and three generations earlier.
    pub past: [[usize; 2]; 3],
    /// How many of `past` have been chosen before it.
    pub known_past: usize,
    /// The placements that put it inside the box.
    pub fits: Placements,
    /// The same for the row below it, a generation earlier.
    pub lower_fits: Placements,
}

/// Two rows that are equal, but for a shift to the right, if the ship repeats too soon.
pub(super) struct Twins {
    pub earlier: usize,
    pub later: usize,
    pub shift: i64,
}

pub(super) struct Plan {
    pub view: View,
    pub period: usize,
    pub slots: Vec<Slot>,
    /// For each shorter period that is possible, the rows that show it.
    pub twins: Vec<Vec<Twins>>,
    placements: Vec<Placement>,
}

impl Plan {
    /// Returns `None` if the ship rises at the speed of light, or its period is too long.
    pub fn new(question: &OscillatorOrShip, view: View) -> Option<Self> {
        let (period, rise) = (i64::from(question.period), view.rise as i64);
        let level = |generation: i64, y: i64| y * period + generation * rise;
        // A ship may as well touch the top, which bounds the level of its first live row.
        let top_level = level(period - 1, 0);
        let phases = if view.drift == 0 { period } else { 1 };
        let placements = (0..phases).flat_map(|generation| {
            let rows = (0..).take_while(move |&y| level(generation, y) <= top_level);
            rows.map(move |y| Placement { generation, y })
        });
        let placements: Vec<_> = placements.take(Placements::BITS as usize + 1).collect();
        if rise == period || period > MAX_PERIOD || placements.len() > Placements::BITS as usize {
            return None;
        }

        // Two empty rows follow the box, or one mirrored row follows its upper half.
        let last_y =
            if view.mirrors_ends { view.height.div_ceil(2) } else { view.height + 1 } as i64;
        let levels = 0..=level(period - 1, last_y);
        let mut rows: Vec<_> = (0..period)
            .flat_map(|t| (-rise..=last_y + rise).map(move |y| (t, y)))
            .filter(|&(t, y)| levels.contains(&level(t, y)))
            .collect();
        // If the ship does not rise, a level holds a row of every generation. Each level starts a
        // generation earlier than the one before, which checks the row that was chosen last.
        tiny_sort::stable::sort_by_key(&mut rows, |&(t, y)| {
            (level(t, y), if rise == 0 { (t + y) % period } else { t })
        });
        let indices: HashMap<(i64, i64), usize> = rows.iter().copied().zip(EMPTY + 1..).collect();
        let mut plan =
            Self { view, period: period as usize, slots: vec![], twins: vec![], placements };
        let index = |t, y| indices.get(&plan.wrapped(t, y)).copied().unwrap_or(EMPTY);

        let slot = |&(t, y): &(i64, i64)| {
            let past = [1, 2, 3].map(|ago| [index(t - ago, y - 1), index(t - ago, y)]);
            Slot {
                generation: t as usize,
                y,
                above: [index(t, y - 2), index(t, y - 1)],
                result: index(t + 1, y - 1),
                past,
                known_past: past.iter().take_while(|[_, own]| *own < index(t, y)).count(),
                fits: plan.fitting(t, y),
                lower_fits: plan.fitting(t - 1, y + 1),
            }
        };
        let twins = |prime: i64| {
            let rows = rows.iter().filter(|&&(t, _)| t >= period / prime);
            let pair = |&(t, y): &(i64, i64)| Twins {
                earlier: index(t - period / prime, y + rise / prime),
                later: index(t, y),
                shift: view.drift / prime,
            };
            rows.map(pair).collect()
        };
        (plan.slots, plan.twins) = (
            std::iter::once(Slot::default()).chain(rows.iter().map(slot)).collect(),
            question.common_primes().into_iter().map(|prime| twins(prime.into())).collect(),
        );
        Some(plan)
    }

    /// The generation within the period, and the row in it, that are the same as these.
    fn wrapped(&self, generation: i64, y: i64) -> (i64, i64) {
        let period = self.period as i64;
        (generation.rem_euclid(period), y + generation.div_euclid(period) * self.view.rise as i64)
    }

    fn fitting(&self, generation: i64, y: i64) -> Placements {
        let fits = |placement: &Placement| {
            let (_, y) = self.wrapped(generation + placement.generation, y + placement.y);
            self.view.mirrors_ends || (0..self.view.height as i64).contains(&y)
        };
        self.placements.iter().rev().fold(0, |bits, next| bits << 1 | u64::from(fits(next)))
    }

    pub fn every_placement(&self) -> Placements {
        Placements::MAX >> (Placements::BITS as usize - self.placements.len())
    }

    /// Whether the ship does not rise, and the first `depth` rows end with a row of every generation.
    pub fn follows_whole_level(&self, depth: usize) -> bool {
        self.view.rise == 0 && depth > self.period && self.slots[depth].y != self.slots[depth - 1].y
    }

    /// The depth at which no more rows are chosen.
    pub fn end(&self) -> usize {
        self.slots.len() - if self.view.mirrors_ends { self.period } else { 0 }
    }

    /// The slots that can hold the first live row.
    pub fn starts(&self) -> impl Iterator<Item = usize> + use<> {
        (EMPTY + 1..).take(if self.view.drift == 0 { 1 } else { self.period })
    }

    /// How far right a row of the period must be moved to stand for `generation`.
    pub fn drift_at(&self, generation: i64) -> i64 {
        generation.div_euclid(self.period as i64) * self.view.drift
    }

    /// The row of the box that a slot is in generation 0, if any, under the first of `placements`.
    pub fn drawn_at(&self, slot: &Slot, placements: Placements) -> Option<i64> {
        let Placement { generation, y } = self.placements[placements.trailing_zeros() as usize];
        let (generation, y) = self.wrapped(slot.generation as i64 + generation, slot.y + y);
        (generation == 0).then_some(y)
    }

    /// The slots repeat after this many.
    pub fn cycle(&self) -> usize {
        if self.view.rise == 0 { self.period * self.period } else { self.period }
    }

    /// What can follow some rows depends only on this many of the last.
    pub fn memory(&self) -> usize {
        2 * self.period + if self.view.rise == 0 { 2 } else { 0 }
    }

    /// From this slot on, no placement puts a row above the box.
    pub fn past_top(&self) -> usize {
        (self.view.rise + 1) * self.period + 1
    }
}
