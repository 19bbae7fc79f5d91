//! Larger than Life, by running sums and the [taps](super::taps) that go with them.

use std::ops::Range;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::around::{Around, MIDDLE, Query};
use super::generations;
use super::kernel::Kernel;
use super::layout::{Layout, Plane, WORD};
use super::outlines::Runs;
use super::taps::{Grid, LANES, PADDING, Plan};
use super::thresholds::{Number, Thresholds};
use crate::engine::costs;
use crate::kernel::dispatch::with_level;
use crate::model::rule::{Conditions, RangeRule};

/// With fewer taps, looking for [`Runs`] would cost more than it could save.
const MIN_TAPS_FOR_RUNS: usize = 64;

pub(super) struct RunningSums<T> {
    grid: Grid,
    plan: Plan,
    /// The runs of the neighbourhood, if they may be cheaper than its taps.
    neighbourhood: Option<Runs>,
    number: fn(u32) -> T,
    level: Level,
    states: u16,
    /// For each eight cells, their numbers, and what they add to those that follow.
    eights: Vec<([T; 8], T)>,
    thresholds: Thresholds<T>,
}

impl<T: Number> RunningSums<T> {
    pub fn new(
        rule: &RangeRule,
        phase: &Conditions,
        layout: Layout,
        level: Level,
        number: fn(u32) -> T,
    ) -> Self {
        let grid = Grid::new(layout);
        let plan = Plan::best(rule, grid);
        let eight = |bits: u32| match plan.sums_across {
            true => {
                let sums = std::array::from_fn(|x| number((bits << (31 - x)).count_ones()));
                (sums, sums[7])
            }
            false => (std::array::from_fn(|x| number(bits >> x & 1)), number(0)),
        };
        let taps = plan.added.len() + plan.subtracted.len();
        Self {
            grid,
            neighbourhood: (taps >= MIN_TAPS_FOR_RUNS).then(|| Runs::of_neighbourhood(rule)),
            number,
            level,
            states: rule.states,
            eights: (0..256).map(eight).collect(),
            thresholds: Thresholds::new(phase, 1, number),
            plan,
        }
    }

    /// Fills `sums` from the cells in state 1, as far as the counts of some `rows` of the tile need.
    #[inline(always)]
    fn sum(&self, around: &Around, rows: Range<usize>, sums: &mut [T]) {
        let Grid { layout, margin, stride, .. } = self.grid;
        let sums = &mut sums[rows.start * stride..(PADDING + rows.end + 2 * layout.reach) * stride];
        sums[..PADDING * stride].fill(T::zeroed());
        let eights: &[_; 256] = self.eights[..].try_into().expect("there is one for each byte");
        let mut words = [0; 3 * Layout::MAX_SIDE / WORD];
        let mut total = T::zeroed();
        for (line, row) in (rows.start..).zip(sums[PADDING * stride..].chunks_exact_mut(stride)) {
            around.read_line(line, 1, &mut words);
            let bytes = &bytemuck::bytes_of(&words)[(layout.side - margin) / 8..];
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
                // Added in place, they would be left to scalar code where vectors are wider than this.
                let lanes = |first: usize| -> [T; LANES] {
                    *sums[first..].first_chunk().expect("a row is whole lanes")
                };
                let (earlier, mut own) = (lanes(start - distance), lanes(start));
                for lane in 0..LANES {
                    own[lane] = own[lane] + earlier[lane];
                }
                sums[start..][..LANES].copy_from_slice(&own);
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

    /// The runs of cells in state 1 that some `rows` of the tile can see, from a reach above the first,
    /// and the cost of counting them. Columns start at the tile to the west. Returns `None` if taps are cheaper.
    fn runs_seen(&self, around: &Around, rows: &Range<usize>) -> Option<(Runs, u64)> {
        let Layout { side, reach, .. } = self.grid.layout;
        let run_cost = self.neighbourhood.as_ref()?.count() as u64 * costs::PAIR_OF_RUNS;
        let max_runs = self.cost() * rows.len() as u64 / side as u64 / run_cost;
        let seen = (side - reach) / WORD..(2 * side + reach).div_ceil(WORD);
        let mut words = [0; 3 * Layout::MAX_SIDE / WORD];
        let mut runs = Runs::default();
        for line in rows.start..rows.end + 2 * reach {
            around.read_line(line, 1, &mut words);
            runs.add_row(words[seen.clone()].iter().copied().map(u64::from_le), seen.start * WORD);
            if runs.count() as u64 > max_runs {
                return None;
            }
        }
        let cost = runs.count() as u64 * run_cost;
        Some((runs, cost))
    }

    /// Steps the rows from `first_row`, which is a multiple of 64, for about `nanos`. Returns the row reached.
    #[inline(always)]
    fn step_in<S: Simd>(
        &self,
        simd: S,
        around: &Around,
        (first_row, nanos): (usize, u64),
        next: &mut [u64],
        scratch: &mut Vec<u32>,
    ) -> usize {
        let Grid { layout, stride, .. } = self.grid;
        let near = rows_near_life(around);
        let mut rows = near.start.max(first_row)..near.end;
        let runs = if rows.is_empty() { None } else { self.runs_seen(around, &rows) };
        let cost = match &runs {
            Some((_, cost)) => *cost,
            None => self.cost() * rows.len() as u64 / layout.side as u64,
        };
        let mut end = layout.side;
        if cost > nanos {
            let affordable = (rows.len() as u64 * nanos / cost) as usize;
            end = ((rows.start + affordable) / WORD).max(rows.start / WORD + 1) * WORD;
            rows.end = rows.end.min(end);
        }
        let mut row_counts = Vec::new();
        if runs.is_some() {
            row_counts.resize(3 * layout.side + 2 * layout.reach + 2, 0);
        } else if !rows.is_empty() {
            scratch.resize(self.memory() / size_of::<u32>(), 0);
            self.sum(around, rows.clone(), bytemuck::cast_slice_mut(scratch));
        }
        let sums: &[T] = bytemuck::cast_slice(scratch);
        for first in (first_row * layout.row()..end * layout.row()).step_by(WORD) {
            let mut lives: Plane = around.words(MIDDLE, first, Query::state(1, layout));
            for (word, lives) in (first..).zip(&mut lives) {
                let (x, y) = ((word & (layout.row() - 1)) * WORD, word >> layout.row().ilog2());
                if !rows.contains(&y) {
                    continue;
                }
                let counts = match (&runs, &self.neighbourhood) {
                    (Some((runs, _)), Some(neighbourhood)) => {
                        if x == 0 {
                            runs.count_through(neighbourhood, y - rows.start, &mut row_counts);
                        }
                        let counts = &row_counts[layout.side + layout.reach + x..][..WORD];
                        std::array::from_fn(|i| (self.number)(counts[i] as u32))
                    }
                    _ => self.count(sums, y * stride + x),
                };
                *lives = self.thresholds.lives(simd, *lives, &counts);
            }
            generations::age(around, first, &lives, self.states, next);
        }
        end
    }

    fn step_for(
        &self,
        around: &Around,
        part: (usize, u64),
        next: &mut [u64],
        scratch: &mut Vec<u32>,
    ) -> usize {
        with_level!(self.level, [Avx512], |simd| self.step_in(simd, around, part, next, scratch))
    }
}

/// The rows of the middle tile outside which no cell has a neighbour in state 1.
#[inline(always)]
fn rows_near_life(around: &Around) -> Range<usize> {
    let Layout { side, reach, .. } = around.layout;
    let mut words = [0; 3 * Layout::MAX_SIDE / WORD];
    let mut has_life = |&line: &usize| {
        around.read_line(line, 1, &mut words);
        let seen = &bytemuck::bytes_of(&words)[(side - reach) / 8..(2 * side + reach).div_ceil(8)];
        seen.iter().fold(0, |any, byte| any | byte) != 0
    };
    let Some(first) = (0..side + 2 * reach).find(&mut has_life) else { return 0..0 };
    let last = (first..side + 2 * reach).rfind(&mut has_life).unwrap_or(first);
    first.saturating_sub(2 * reach)..side.min(last + 1)
}

impl<T: Number> Kernel for RunningSums<T> {
    fn step(&self, around: &Around, next: &mut [u64], scratch: &mut Vec<u32>) {
        self.step_for(around, (0, u64::MAX), next, scratch);
    }

    fn step_band(
        &self,
        around: &Around,
        first_row: usize,
        next: &mut [u64],
        scratch: &mut Vec<u32>,
    ) -> usize {
        self.step_for(around, (first_row, costs::BAND), next, scratch)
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
