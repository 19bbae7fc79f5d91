//! Weighted and Gaussian neighbourhoods. Each cell becomes a number, the weight of its state, and
//! the counts are sums of shifted multiples of those numbers.
//!
//! A tile is done in bands of 64 rows. A band and its margin are one flat list of numbers, so an
//! offset is a distance in that list. A Gaussian is summed across and then down, which takes
//! 2(2r + 1) terms a cell instead of (2r + 1)².

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::around::{Around, MIDDLE, Query};
use super::generations;
use super::kernel::Kernel;
use super::layout::{Layout, Plane, WORD};
use super::thresholds::{Number, Thresholds};
use crate::engine::costs;
use crate::kernel::dispatch::with_level;
use crate::model::rule::{Conditions, RangeRule};

/// The rows of a band.
const BAND: usize = WORD;
/// The bytes that are added at once.
const VECTOR: usize = 32;

/// A distance in the list, and the weight of the number that is there.
type Term<T> = (usize, T);

pub(super) struct Weighted<T> {
    layout: Layout,
    level: Level,
    states: u16,
    /// The columns on each side of the tile's own: the reach, rounded up to whole bytes.
    margin: usize,
    stride: usize,
    /// The states that weigh anything, with the numbers of each eight cells in that state.
    numbers: Vec<(u8, Vec<[T; 8]>)>,
    /// The terms of a first sum along the rows, if there is one.
    across: Vec<Term<T>>,
    terms: Vec<Term<T>>,
    thresholds: Thresholds<T>,
}

impl<T: Number> Weighted<T> {
    pub fn new(
        rule: &RangeRule,
        phase: &Conditions,
        layout: Layout,
        level: Level,
        number: fn(u32) -> T,
    ) -> Self {
        let margin = layout.reach.next_multiple_of(8);
        let stride = layout.side + 2 * margin;
        let term = |x: i64, y: i64, weight: i32| {
            let row = (y + layout.reach as i64) as usize;
            (row * stride + (x + margin as i64) as usize, number(weight as u32))
        };
        let reach = layout.reach as i64;
        let (across, terms) = match rule.factors() {
            // The first sum moves each row left by the margin.
            Some(factors) => (-reach..)
                .zip(factors)
                .map(|(at, factor)| (term(at, -reach, factor), term(-(margin as i64), at, factor)))
                .unzip(),
            None => {
                let terms = rule.weights().map(|(at, weight)| term(at.x, at.y, weight));
                (Vec::new(), terms.collect())
            }
        };
        let states = (0..rule.states).map(|state| state as u8);
        let numbers = states.filter(|&state| rule.state_weight(state) != 0).map(|state| {
            let weight = rule.state_weight(state) as u32;
            let eight = |bits: u32| std::array::from_fn(|x| number((bits >> x & 1) * weight));
            (state, (0..256).map(eight).collect())
        });
        Self {
            layout,
            level,
            states: rule.states,
            margin,
            stride,
            numbers: numbers.collect(),
            across,
            terms,
            thresholds: Thresholds::new(phase, 0, number),
        }
    }

    /// Gives each cell of a band and its margin the weight of its state.
    #[inline(always)]
    fn weigh(&self, around: &Around, first_row: usize, list: &mut [T]) {
        list.fill(T::zeroed());
        let mut words = [0; 3 * Layout::MAX_SIDE / WORD];
        for (line, row) in (first_row..).zip(list.chunks_exact_mut(self.stride)) {
            for (state, eights) in &self.numbers {
                around.read_line(line, *state, &mut words);
                let bytes = &bytemuck::bytes_of(&words)[(self.layout.side - self.margin) / 8..];
                for (numbers, &byte) in row.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
                    let eight = eights[usize::from(byte)];
                    *numbers = std::array::from_fn(|x| numbers[x] + eight[x]);
                }
            }
        }
    }

    #[inline(always)]
    fn step_in<S: Simd>(
        &self,
        simd: S,
        around: &Around,
        first_row: usize,
        next: &mut [u64],
        list: &mut [T],
    ) {
        let Self { layout, stride, .. } = *self;
        self.weigh(around, first_row, list);
        if !self.across.is_empty() {
            for row in (0..list.len()).step_by(stride) {
                for start in (row..row + layout.side).step_by(WORD) {
                    let sums = sum(&list[start..], &self.across);
                    list[start..][..WORD].copy_from_slice(&sums);
                }
            }
        }
        let words = first_row * layout.row()..(first_row + BAND) * layout.row();
        for first in words.step_by(WORD) {
            let mut lives: Plane = around.words(MIDDLE, first, Query::state(1, layout));
            for (word, lives) in (first..).zip(&mut lives) {
                let (x, y) = (word % layout.row() * WORD, word / layout.row() - first_row);
                let counts = sum(&list[y * stride + x..], &self.terms);
                *lives = self.thresholds.lives(simd, *lives, &counts);
            }
            generations::age(around, first, &lives, self.states, next);
        }
    }
}

/// The sum of the `terms` for each of the first 64 places of `list`.
#[inline(always)]
fn sum<T: Number>(list: &[T], terms: &[Term<T>]) -> [T; WORD] {
    let mut sums = [T::zeroed(); WORD];
    for &(distance, weight) in terms {
        for (sum, &number) in sums.iter_mut().zip(&list[distance..][..WORD]) {
            *sum = *sum + number * weight;
        }
    }
    sums
}

impl<T: Number> Kernel for Weighted<T> {
    fn step(&self, around: &Around, next: &mut [u64], scratch: &mut Vec<u32>) {
        for first_row in (0..self.layout.side).step_by(BAND) {
            self.step_band(around, first_row, next, scratch);
        }
    }

    fn step_band(
        &self,
        around: &Around,
        first_row: usize,
        next: &mut [u64],
        scratch: &mut Vec<u32>,
    ) -> usize {
        scratch.resize(self.memory() / size_of::<u32>(), 0);
        let list = bytemuck::cast_slice_mut(scratch);
        with_level!(self.level, [Avx512], |simd| self.step_in(simd, around, first_row, next, list));
        first_row + BAND
    }

    fn cost(&self) -> u64 {
        // A term is a multiplication as well as an addition.
        let taps = 2 * (self.across.len() + self.terms.len())
            + costs::TAPS_FOR_THE_REST * (1 + self.numbers.len());
        (self.layout.side.pow(2) * size_of::<T>() / VECTOR * taps) as u64 / costs::TAPS_A_NANOSECOND
    }

    fn memory(&self) -> usize {
        (BAND + 2 * self.layout.reach) * self.stride * size_of::<T>()
    }
}
