//! Finds the next rows of a narrow strip in tables of whole rows.
//!
//! A row has at most six free cells, so a set of rows is one word. That makes it cheap to look three
//! generations back, and ask whether a row's ancestors can have rows below them.

use super::plan::{Placements, Row, Slot};
use super::strip::{RowRule, Strip};

/// Bit `n` stands for the row `n`.
type RowSet = u64;

/// Bit `x` of a row is its cell in column `x`.
pub(super) struct Narrow {
    width: usize,
    /// For two rows and what the second becomes, the rows that can be below them.
    below: Vec<RowSet>,
    /// For two rows, all that the second can become.
    results: Vec<RowSet>,
    /// For two rows and what the second becomes, all that the row below them can become.
    results_below: Vec<RowSet>,
}

impl Narrow {
    pub const MAX_WIDTH: usize = RowSet::BITS.ilog2() as usize;

    pub fn new(strip: Strip, rule: &RowRule) -> Self {
        let (width, count) = (strip.free_width(), 1 << strip.free_width());
        // Each row from column -2, with its mirror image.
        let spelt_out = |row: usize| -> usize {
            let cell = |x| strip.source(x).map_or(0, |source| row >> source & 1);
            (0..width as i64 + 2).map(|x| cell(x) << (x + 2)).sum()
        };
        let rows: Vec<usize> = (0..count).map(spelt_out).collect();
        let checked = (1 << (strip.last_checked() + 2)) - 1;
        let mut below = vec![0; count * count * count];
        let mut results = vec![0; count * count];
        for (pair, results) in results.iter_mut().enumerate() {
            let (upper, middle) = (rows[pair / count], rows[pair % count]);
            for (number, lower) in rows.iter().enumerate() {
                let three_from = |x: usize| rule.step(upper >> x, middle >> x, lower >> x) << x;
                let result = (three_from(0) | three_from(3) | three_from(6)) & checked;
                if result % 2 == 0 && result / 2 < count {
                    below[pair * count + result / 2] |= 1 << number;
                    *results |= 1 << (result / 2);
                }
            }
        }
        let results_below = (below.iter().enumerate())
            .map(|(index, &lowers)| {
                let middle = index / count % count;
                members(lowers).fold(0, |all, lower| all | results[middle * count + lower as usize])
            })
            .collect();
        Self { width, below, results, results_below }
    }

    fn pair_index(&self, [upper, middle]: [Row; 2]) -> usize {
        (upper << self.width | middle) as usize
    }

    fn index(&self, pair: [Row; 2], result: Row) -> usize {
        self.pair_index(pair) << self.width | result as usize
    }

    /// Adds the rows that `slot` can hold to `found`, greatest first.
    pub fn list(&self, slot: &Slot, rows: &[Row], viable: Placements, found: &mut Vec<Row>) {
        let pair = |indices: [usize; 2]| indices.map(|index| rows[index]);
        let (parents, grandparents) = (pair(slot.past[0]), pair(slot.past[1]));
        let room = |fits: Placements| if fits & viable == 0 { 1 } else { RowSet::MAX };
        let candidates = self.below[self.index(pair(slot.above), rows[slot.result])]
            & self.results[self.pair_index(parents)]
            & room(slot.fits);
        let lowers =
            self.results_below[self.index(grandparents, parents[1])] & room(slot.lower_fits);
        let needs = |row: Row| self.below[self.index(parents, row)];
        let wanted = lowers & members(candidates).fold(0, |all, row| all | needs(row));
        if wanted != 0 {
            let lowers = self.with_ancestors(wanted, parents[1], grandparents, pair(slot.past[2]));
            found.extend(members(candidates).filter(|&row| needs(row) & lowers != 0));
        }
    }

    /// Those of `wanted` that can be below `parent`, judging by the rows of the two generations before
    /// it. The `older` one needs two more rows for that, and the `oldest` three.
    fn with_ancestors(
        &self,
        wanted: RowSet,
        parent: Row,
        older: [Row; 2],
        oldest: [Row; 2],
    ) -> RowSet {
        let oldest_lowers = self.below[self.index(oldest, older[1])];
        let mut unproved = wanted;
        for lower in members(self.below[self.index(older, parent)]) {
            let hopeful = unproved & self.results[self.pair_index([older[1], lower])];
            if hopeful == 0 {
                continue;
            }
            let lowest = members(oldest_lowers).fold(0, |all, oldest_lower| {
                all | self.results_below[self.index([oldest[1], oldest_lower], lower)]
            });
            for row in members(hopeful) {
                let is_proved = self.below[self.index([older[1], lower], row)] & lowest != 0;
                unproved &= !(u64::from(is_proved) << row);
            }
        }
        wanted & !unproved
    }
}

/// The rows of a set, greatest first.
fn members(mut set: RowSet) -> impl Iterator<Item = Row> {
    std::iter::from_fn(move || {
        let greatest = set.checked_ilog2()?;
        set ^= 1 << greatest;
        Some(greatest.into())
    })
}
