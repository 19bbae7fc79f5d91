//! Finds the next rows of a narrow strip in tables of whole rows.
//!
//! A row has at most six free cells, so a set of rows is one word. That makes it cheap to look three
//! generations back, and ask whether a row's ancestors can have rows below them.

use std::sync::Arc;

use super::plan::{Placements, Plan, Row, Slot};
use super::strip::{RowRule, Strip};

/// Bit `n` stands for the row `n`. Bit `x` of a row is its cell in column `x`.
pub(super) type RowSet = u64;

/// How the rows of one generation give those of the next.
struct Tables {
    width: usize,
    below: Vec<RowSet>,
    results: Vec<RowSet>,
    results_below: Vec<RowSet>,
}

impl Tables {
    /// The next generation's strip is `drift` columns further right.
    fn new(strip: Strip, rule: &RowRule, drift: i64) -> Self {
        let (width, count) = (strip.free_width(), 1 << strip.free_width());
        let from_column_minus_two = |row: usize| -> usize {
            let cell = |x| strip.source(x).map_or(0, |source| row >> source & 1);
            (0..width as i64 + 2).map(|x| cell(x) << (x + 2)).sum()
        };
        let rows: Vec<usize> = (0..count).map(from_column_minus_two).collect();
        let checked = (1 << (strip.last_checked() + 2)) - 1;
        let rotation = (1 + drift).rem_euclid(Row::BITS.into()) as u32;
        let mut below = vec![0; count * count * count];
        let mut results = vec![0; count * count];
        for (pair, results) in results.iter_mut().enumerate() {
            let (upper, middle) = (rows[pair / count], rows[pair % count]);
            for (number, lower) in rows.iter().enumerate() {
                let three_from = |x: usize| rule.step(upper >> x, middle >> x, lower >> x) << x;
                let from_column_minus_one =
                    (three_from(0) | three_from(3) | three_from(6)) & checked;
                let result = (from_column_minus_one as Row).rotate_right(rotation);
                if result < count as Row {
                    below[pair * count + result as usize] |= 1 << number;
                    *results |= 1 << result;
                }
            }
        }
        let results_below = (below.iter().enumerate())
            .map(|(index, &lowers)| {
                let middle = index / count % count;
                union(lowers, |lower| results[middle * count + lower as usize])
            })
            .collect();
        Self { width, below, results, results_below }
    }

    /// The rows that can be below two rows, if the second is to become `result`.
    fn below(&self, pair: [Row; 2], result: Row) -> RowSet {
        self.below[self.index(pair) << self.width | result as usize]
    }

    /// All that the second of two rows can become.
    fn results(&self, pair: [Row; 2]) -> RowSet {
        self.results[self.index(pair)]
    }

    /// All that the row below two rows can become, if the second is to become `result`.
    fn results_below(&self, pair: [Row; 2], result: Row) -> RowSet {
        self.results_below[self.index(pair) << self.width | result as usize]
    }

    fn index(&self, [upper, middle]: [Row; 2]) -> usize {
        (upper << self.width | middle) as usize
    }
}

/// For each generation, its own tables and those of the three before it.
pub(super) struct Narrow(Vec<[Arc<Tables>; 4]>);

impl Narrow {
    pub const MAX_WIDTH: usize = RowSet::BITS.ilog2() as usize;

    pub fn new(plan: &Plan, strip: Strip, rule: &RowRule) -> Self {
        let usual = Arc::new(Tables::new(strip, rule, 0));
        let last = match plan.view.drift {
            0 => usual.clone(),
            drift => Arc::new(Tables::new(strip, rule, drift)),
        };
        let period = plan.period as i64;
        let tables = |t: i64| if (t + 1) % period == 0 { last.clone() } else { usual.clone() };
        Self((0..period).map(|t| [0, 1, 2, 3].map(|ago| tables(t - ago))).collect())
    }

    /// Those of `among` that `slot` can hold.
    pub fn allowed(&self, among: RowSet, slot: &Slot, rows: &[Row], viable: Placements) -> RowSet {
        let [own, past @ ..] = &self.0[slot.generation];
        let pair = |indices: [usize; 2]| indices.map(|index| rows[index]);
        let room = |fits: Placements| if fits & viable == 0 { 1 } else { RowSet::MAX };
        let candidates = among & own.below(pair(slot.above), rows[slot.result]) & room(slot.fits);
        if slot.known_past == 0 {
            return candidates;
        }

        // The rows below the parent, first those that some candidate needs and then those that can be.
        let parents = pair(slot.past[0]);
        let candidates = candidates & past[0].results(parents);
        let needs = |row: Row| past[0].below(parents, row);
        let mut lowers = union(candidates, needs) & room(slot.lower_fits);
        if slot.known_past >= 2 {
            lowers &= past[1].results_below(pair(slot.past[1]), parents[1]);
        }
        if slot.known_past >= 3 && lowers != 0 {
            let [older, oldest] = [1, 2].map(|ago| (&*past[ago], pair(slot.past[ago])));
            lowers = with_ancestors(lowers, parents[1], older, oldest);
        }
        let hopeful = if lowers == 0 { 0 } else { candidates };
        union(hopeful, |row| RowSet::from(needs(row) & lowers != 0) << row)
    }
}

/// Those of `wanted` that can be below `parent`, judging by the two generations before it. For that,
/// the `older` one needs two more rows, and the `oldest` three.
fn with_ancestors(
    wanted: RowSet,
    parent: Row,
    (older, older_rows): (&Tables, [Row; 2]),
    (oldest, oldest_rows): (&Tables, [Row; 2]),
) -> RowSet {
    let oldest_lowers = oldest.below(oldest_rows, older_rows[1]);
    let mut unproved = wanted;
    for lower in members(older.below(older_rows, parent)) {
        let hopeful = unproved & older.results([older_rows[1], lower]);
        if hopeful == 0 {
            continue;
        }
        let lowest = union(oldest_lowers, |row| oldest.results_below([oldest_rows[1], row], lower));
        let is_proved = |row: Row| older.below([older_rows[1], lower], row) & lowest != 0;
        unproved &= !union(hopeful, |row| RowSet::from(is_proved(row)) << row);
    }
    wanted & !unproved
}

/// The rows of a set, greatest first.
pub(super) fn members(mut set: RowSet) -> impl Iterator<Item = Row> {
    std::iter::from_fn(move || {
        let greatest = set.checked_ilog2()?;
        set ^= 1 << greatest;
        Some(greatest.into())
    })
}

/// All the rows that `each` gives for the rows of `set`.
fn union(set: RowSet, each: impl Fn(Row) -> RowSet) -> RowSet {
    members(set).fold(0, |all, row| all | each(row))
}
