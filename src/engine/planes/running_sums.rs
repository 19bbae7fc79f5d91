//! Larger than Life, by running sums.
//!
//! Summing the cells along a direction, and differencing the neighbourhood along it, leaves every
//! count as it was. But a differenced neighbourhood is 0 except where its outline turns:
//!
//! ```text
//! 1 1 1                  1 . . -1      A square, differenced across and down, is four *taps* at any
//! 1 1 1    becomes       . . .  .      reach. So is a diamond a few, along the two diagonals. The
//! 1 1 1                  . . .  .      directions that leave the fewest are chosen for each rule.
//!                       -1 . .  1
//! ```
//!
//! A tile and its margin are one flat list of numbers, so a direction is a distance in that list. Sums
//! wrap, which does no harm if a count fits, so the numbers are as narrow as the neighbourhood allows.

use std::num::Wrapping;
use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::around::{Around, MIDDLE, Query};
use super::layout::{Layout, Plane, WORD};
use super::{Kernel, generations};
use crate::engine::costs;
use crate::model::automaton::RangeRule;

/// Rows of zeros before the first, since each difference moves a tap up to a row back.
const PADDING: usize = 4;
/// The numbers that are added at once. A row is a whole number of these.
const LANES: usize = 32;

trait Number: bytemuck::Pod + Ord + Add<Output = Self> + Sub<Output = Self> + Send + Sync {}
impl<T: bytemuck::Pod + Ord + Add<Output = T> + Sub<Output = T> + Send + Sync> Number for T {}

pub(super) fn kernel(rule: &RangeRule, layout: Layout, level: Level) -> Box<dyn Kernel> {
    // A cell counts itself here.
    match rule.neighbours().count() + 1 {
        ..=0xFF => Box::new(RunningSums::new(rule, layout, level, |n| Wrapping(n as u8))),
        0x100..=0xFFFF => Box::new(RunningSums::new(rule, layout, level, |n| Wrapping(n as u16))),
        _ => Box::new(RunningSums::new(rule, layout, level, Wrapping)),
    }
}

/// The flat list.
#[derive(Clone, Copy)]
struct Grid {
    layout: Layout,
    /// The columns on each side of the tile's own.
    margin: usize,
    stride: usize,
    len: usize,
}

impl Grid {
    fn new(layout: Layout) -> Self {
        let margin = layout.reach.next_multiple_of(LANES / 2);
        let stride = layout.side + 2 * margin;
        Self { layout, margin, stride, len: stride * (PADDING + layout.side + 2 * layout.reach) }
    }

    /// The place of a cell, counted from the tile's corner.
    fn place(self, x: i64, y: i64) -> usize {
        let row = y + (PADDING + self.layout.reach) as i64;
        (row * self.stride as i64 + self.margin as i64 + x) as usize
    }
}

/// A way to count.
struct Plan {
    sums_across: bool,
    /// The distances of the other directions.
    distances: Vec<usize>,
    /// The places of the taps of the tile's first cell.
    added: Vec<usize>,
    subtracted: Vec<usize>,
}

impl Plan {
    fn best(rule: &RangeRule, grid: Grid) -> Self {
        let reach = i64::from(rule.reach);
        let mut weights = vec![0i8; grid.place(reach, reach) + 1];
        weights[grid.place(0, 0)] = 1;
        for cell in rule.neighbours() {
            weights[grid.place(cell.x, cell.y)] = 1;
        }
        let directions = [1, grid.stride, grid.stride + 1, grid.stride - 1];
        let distances = |choice: usize| {
            (0..4).filter(move |bit| choice >> bit & 1 == 1).map(move |bit| directions[bit])
        };
        let differenced = |choice: usize| {
            let mut taps = weights.clone();
            for distance in distances(choice) {
                for place in 0..taps.len() - distance {
                    taps[place] -= taps[place + distance];
                }
            }
            taps
        };
        let cost = |&choice: &usize| {
            let taps: u32 =
                differenced(choice).iter().map(|tap| u32::from(tap.unsigned_abs())).sum();
            taps + costs::SUM_IN_TAPS * (choice >> 1).count_ones()
        };
        let choice = (0..16).min_by_key(cost).unwrap_or(0);
        let taps = differenced(choice);
        let places = |sign: i8| {
            let times = move |(place, &tap): (usize, &i8)| {
                std::iter::repeat_n(place, (sign * tap).max(0) as usize)
            };
            taps.iter().enumerate().flat_map(times).collect()
        };
        Self {
            sums_across: choice & 1 == 1,
            distances: distances(choice & !1).collect(),
            added: places(1),
            subtracted: places(-1),
        }
    }
}

struct RunningSums<T> {
    grid: Grid,
    plan: Plan,
    level: Level,
    states: u16,
    /// For each eight cells, their numbers, and what they add to those that follow.
    eights: Vec<([T; 8], T)>,
    /// The least count of each range, and how many more it allows.
    births: Vec<(T, T)>,
    survivals: Vec<(T, T)>,
}

impl<T: Number> RunningSums<T> {
    fn new(rule: &RangeRule, layout: Layout, level: Level, number: fn(u32) -> T) -> Self {
        let grid = Grid::new(layout);
        let plan = Plan::best(rule, grid);
        let eight = |bits: u32| match plan.sums_across {
            true => {
                let sums = std::array::from_fn(|x| number((bits << (31 - x)).count_ones()));
                (sums, sums[7])
            }
            false => (std::array::from_fn(|x| number(bits >> x & 1)), number(0)),
        };
        let ranges = |counts: &[std::ops::RangeInclusive<u32>], own: u32| {
            let range = |range: &std::ops::RangeInclusive<u32>| {
                (number(range.start() + own), number(range.end() - range.start()))
            };
            counts.iter().map(range).collect()
        };
        Self {
            grid,
            level,
            states: rule.states,
            eights: (0..256).map(eight).collect(),
            births: ranges(&rule.births, 0),
            survivals: ranges(&rule.survivals, 1),
            plan,
        }
    }

    /// Fills `sums` from the cells in state 1.
    #[inline(always)]
    fn sum(&self, around: &Around, sums: &mut [T]) {
        let Grid { layout, margin, stride, .. } = self.grid;
        let alive = Query::state(1, layout);
        let eights: &[_; 256] = self.eights[..].try_into().expect("there is one for each byte");
        // The row of each of three tiles side by side.
        let mut bits = [0u8; 3 * Layout::LARGEST_SIDE / 8];
        let mut total = T::zeroed();
        for (line, row) in sums[PADDING * stride..].chunks_exact_mut(stride).enumerate() {
            // Counted from the top of the tiles above.
            let y = line + layout.side - layout.reach;
            let tiles = 3 * (y >> layout.side.ilog2());
            let first = (y & (layout.side - 1)) * layout.row();
            for (tile, words) in bits.chunks_exact_mut(layout.side / 8).take(3).enumerate() {
                for (word, bytes) in words.as_chunks_mut().0.iter_mut().enumerate() {
                    *bytes = around.words::<1>(tiles + tile, first + word, alive)[0].to_le_bytes();
                }
            }
            let bytes = &bits[(layout.side - margin) / 8..];
            for (numbers, &byte) in row.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
                let (own, gain) = eights[usize::from(byte)];
                for x in 0..8 {
                    numbers[x] = own[x] + total;
                }
                total = total + gain;
            }
        }
        for &distance in &self.plan.distances {
            for start in (PADDING * stride..sums.len()).step_by(LANES) {
                let (before, after) = sums.split_at_mut(start);
                let earlier = &before[start - distance..][..LANES];
                for (sum, &earlier) in after[..LANES].iter_mut().zip(earlier) {
                    *sum = *sum + earlier;
                }
            }
        }
    }

    /// The counts of a word of cells, which is `offset` places after the tile's first cell.
    #[inline(always)]
    fn count(&self, sums: &[T], offset: usize) -> [T; WORD] {
        let mut counts = [T::zeroed(); WORD];
        for &tap in &self.plan.added {
            for (count, &sum) in counts.iter_mut().zip(&sums[offset + tap..][..WORD]) {
                *count = *count + sum;
            }
        }
        for &tap in &self.plan.subtracted {
            for (count, &sum) in counts.iter_mut().zip(&sums[offset + tap..][..WORD]) {
                *count = *count - sum;
            }
        }
        counts
    }

    #[inline(always)]
    fn step_in<S: Simd>(&self, simd: S, around: &Around, next: &mut [u64], sums: &mut [T]) {
        let Grid { layout, stride, .. } = self.grid;
        self.sum(around, sums);
        for first in (0..layout.plane()).step_by(WORD) {
            let mut lives: Plane = around.words(MIDDLE, first, Query::state(1, layout));
            for (word, lives) in (first..).zip(&mut lives) {
                let offset =
                    (word >> layout.row().ilog2()) * stride + (word & (layout.row() - 1)) * WORD;
                let counts = self.count(sums, offset);
                *lives = *lives & within(simd, &counts, &self.survivals)
                    | !*lives & within(simd, &counts, &self.births);
            }
            generations::age(around, first, &lives, self.states, next);
        }
    }
}

/// A bit for each of `counts` that is in one of `ranges`.
#[inline(always)]
fn within<S: Simd, T: Number>(simd: S, counts: &[T; WORD], ranges: &[(T, T)]) -> u64 {
    let mut bits = 0;
    for &(least, more) in ranges {
        let mut is_outside = [0u8; WORD];
        for (is_outside, &count) in is_outside.iter_mut().zip(counts) {
            *is_outside = if count - least <= more { 0 } else { u8::MAX };
        }
        for (half, flags) in is_outside.chunks_exact(32).enumerate() {
            bits |= u64::from(u8x32::from_slice(simd, flags).simd_eq(0).to_bitmask() as u32)
                << (32 * half);
        }
    }
    bits
}

impl<T: Number> Kernel for RunningSums<T> {
    fn step(&self, around: &Around, next: &mut [u64], scratch: &mut Vec<u32>) {
        // The padding is never written, and so stays 0.
        scratch.resize(self.memory() / size_of::<u32>(), 0);
        let sums = bytemuck::cast_slice_mut(scratch);
        dispatch!(self.level, simd => self.step_in(simd, around, next, sums));
    }

    fn cost(&self) -> u64 {
        let taps = self.plan.added.len() + self.plan.subtracted.len();
        let vectors = self.grid.layout.side.pow(2) * size_of::<T>() / LANES;
        (vectors * (taps + costs::TAPS_FOR_THE_REST)) as u64 / costs::TAPS_A_NANOSECOND
    }

    fn memory(&self) -> usize {
        self.grid.len * size_of::<T>()
    }
}
