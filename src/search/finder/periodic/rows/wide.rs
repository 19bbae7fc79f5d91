//! Finds the next rows of a wide strip, a column at a time.
//!
//! The new row is sought together with the lower row that its parent needs in order to become it.
//! A window is three columns of both rows, which is six cells, so a set of windows is one word. A
//! pass to the right keeps the windows that obey the rule and overlap one on their left. A pass
//! back reads off the rows, and never meets a dead end.

use std::hint::select_unpredictable;
use std::sync::Arc;

use hashbrown::HashMap;

use super::plan::{Placements, Plan, Row, Slot};
use super::strip::{RowRule, Strip};

/// A set of windows. A window's number has a base-4 digit for each column: 1 for the new row's cell
/// and 2 for the lower row's. Column `x` always has digit `x % 3`, so no bits move between columns.
type Windows = u64;

/// The windows in which the new row is empty, and those in which the lower row is.
const NEW_IS_EMPTY: Windows = 0x0000_0505_0000_0505;
const LOWER_IS_EMPTY: Windows = 0x0000_0000_0033_0033;

/// For each digit, the windows in which it is 0.
const DIGIT_IS_ZERO: [Windows; 3] = [0x1111_1111_1111_1111, 0x000f_000f_000f_000f, 0xffff];

/// The bits from one column of a row to the next. Three rows fit between each other's bits, and
/// then a few neighbouring bits are an index into a table.
pub(super) const STRIDE: u32 = 3;

/// The columns that a row has bits for.
const MAX_COLUMNS: usize = (Row::BITS / STRIDE) as usize;

/// The bits of two rows in three columns, and of the result in the middle one.
const THREE_COLUMNS: Row = 0b1101_1111;

/// The bits of two rows in five columns, and of the result in the middle three.
const FIVE_COLUMNS: Row = 0b11_0111_1111_1111;

/// For five columns of the grandparent's rows, the three cells that the lower row can have.
type Lookahead = [u8; FIVE_COLUMNS as usize + 1];

/// The tables for the columns that have the same digit.
struct Tables {
    /// For the rows above and their result, the windows whose new row gives that result.
    obeying: [Windows; 256],
    /// For the parent's rows, the windows whose lower row gives the new one.
    following: [Windows; 256],
    /// For a set from a [`Lookahead`], the windows whose lower row is in the set.
    with_lower: [Windows; 256],
}

struct Column {
    tables: Arc<Tables>,
    lookahead: Arc<Lookahead>,
    /// The windows that keep inside the strip, and to its mirror.
    legal: Windows,
    /// The windows in which this column's cell of the new row is dead.
    dead: Windows,
    /// That cell's bit in a row, with its mirror image.
    cell: Row,
    /// The digits of the columns to the left and the right, which leave the window in turn.
    left: Digit,
    right: Digit,
}

#[derive(Clone, Copy)]
struct Digit {
    step: u32,
    is_zero: Windows,
    every_value: Windows,
}

impl Digit {
    fn of(x: i64) -> Self {
        let digit = x.rem_euclid(3) as usize;
        let step = 1 << (2 * digit);
        let every_value = (0..4).map(|value| 1 << (value * step)).sum();
        Self { step, is_zero: DIGIT_IS_ZERO[digit], every_value }
    }

    /// The windows that differ from one of `windows` in this digit at most.
    fn freed(self, windows: Windows) -> Windows {
        let halved = windows | windows >> (2 * self.step);
        ((halved | halved >> self.step) & self.is_zero) * self.every_value
    }
}

/// The columns of one generation's rows.
struct Pass {
    columns: Vec<Column>,
    /// The bit at which the first column's [`Lookahead`] index starts.
    first_bit: u32,
    /// How far to rotate the rows of the next generation, and of the two before, to line them up.
    result_shift: u32,
    past_shifts: [u32; 2],
}

pub(super) struct Wide {
    /// The bit of column 0.
    pub origin: u32,
    passes: Vec<Pass>,
}

impl Wide {
    /// The most free cells in a row. Many more would give too many rows to list.
    pub fn max_width(drift: i64) -> usize {
        (MAX_COLUMNS - 3).saturating_sub(2 * drift.unsigned_abs() as usize).min(14)
    }

    pub fn new(plan: &Plan, strip: Strip, rule: &RowRule) -> Self {
        let bit = |x: i64| (x + 3 + plan.view.drift.abs()) as u32 * STRIDE;
        let tables = [0, 1, 2].map(|x| Arc::new(Tables::new(x, rule)));
        let mut lookaheads: HashMap<Vec<usize>, Arc<Lookahead>> = HashMap::new();
        let mut pass = |generation: i64| {
            let drifts = [1, -1, -2].map(|later| plan.drift_at(generation + later));
            let [result, parent, grandparent] = drifts;
            let mut column = |x: i64| {
                let pieces = (0..32).filter(|&cells| strip.allows(x - 2 - grandparent, 5, cells));
                let lookahead = (lookaheads.entry(pieces.collect()))
                    .or_insert_with_key(|pieces| lookahead(pieces, rule));
                let [new, lower] = [0, parent].map(|drift| {
                    std::array::from_fn::<_, 8, _>(|cells| strip.allows(x - 1 - drift, 3, cells))
                });
                let images = (0..strip.free_width() as i64 + 2)
                    .filter(|&image| strip.source(image).is_some_and(|source| source as i64 == x));
                Column {
                    tables: tables[x.rem_euclid(3) as usize].clone(),
                    lookahead: lookahead.clone(),
                    legal: windows(x, |cells, below| new[cells] && lower[below]),
                    dead: windows(x, |cells, _| cells & 2 == 0),
                    cell: images.map(|image| 1 << bit(image)).sum(),
                    left: Digit::of(x - 1),
                    right: Digit::of(x + 1),
                }
            };
            let first = result.min(parent).min(0) - 1;
            let last = result.max(parent).max(0) + strip.last_checked();
            let [result_shift, past_shifts @ ..] = drifts.map(rotation);
            let columns = (first..=last).map(&mut column).collect();
            Pass { columns, first_bit: bit(first - 2), result_shift, past_shifts }
        };
        Self { origin: bit(0), passes: (0..plan.period as i64).map(&mut pass).collect() }
    }

    /// Adds the rows that `slot` can hold to `found`, greatest first.
    pub fn list(&self, slot: &Slot, rows: &[Row], viable: Placements, found: &mut Vec<Row>) {
        let mut reached = [0; MAX_COLUMNS];
        if self.reach(slot, rows, viable, |_| Windows::MAX, &mut reached) {
            read_back(&self.passes[slot.generation].columns, &reached, found);
        }
    }

    /// Whether `slot` can hold `row`.
    pub fn allows(&self, row: Row, slot: &Slot, rows: &[Row], viable: Placements) -> bool {
        let with_cell = |column: &Column| column.dead ^ all_if(row & column.cell != 0);
        self.reach(slot, rows, viable, with_cell, &mut [0; MAX_COLUMNS])
    }

    /// The pass to the right, through `wanted` windows. Returns whether it `reached` every column.
    fn reach(
        &self,
        slot: &Slot,
        rows: &[Row],
        viable: Placements,
        wanted: impl Fn(&Column) -> Windows,
        reached: &mut [Windows; MAX_COLUMNS],
    ) -> bool {
        let pass = &self.passes[slot.generation];
        let woven = |[upper, middle]: [usize; 2]| rows[upper] << 1 | rows[middle] << 2;
        let [parents, grandparents] =
            [0, 1].map(|ago| woven(slot.past[ago]).rotate_left(pass.past_shifts[ago]));
        let own = woven(slot.above) | rows[slot.result].rotate_left(pass.result_shift);
        let grandparents = grandparents | rows[slot.past[0][1]].rotate_left(pass.past_shifts[0]);
        let mut own = own >> (pass.first_bit + STRIDE + 1);
        let mut parents = parents >> (pass.first_bit + STRIDE + 1);
        let mut grandparents = grandparents >> (pass.first_bit + 1);

        let (no_parents, no_grandparents) =
            (all_if(slot.known_past < 1), all_if(slot.known_past < 2));
        let room = (NEW_IS_EMPTY | all_if(slot.fits & viable != 0))
            & (LOWER_IS_EMPTY | all_if(slot.lower_fits & viable != 0));
        let mut overlapping = Windows::MAX;
        for (column, reached) in pass.columns.iter().zip(reached) {
            let tables = &*column.tables;
            let lowers = column.lookahead[(grandparents & FIVE_COLUMNS) as usize];
            let allowed = (column.legal & room & wanted(column))
                & tables.obeying[(own & THREE_COLUMNS) as usize]
                & (tables.following[(parents & THREE_COLUMNS) as usize] | no_parents)
                & (tables.with_lower[usize::from(lowers)] | no_grandparents);
            *reached = overlapping & allowed;
            if *reached == 0 {
                return false;
            }
            overlapping = column.left.freed(*reached);
            (own, parents, grandparents) =
                (own >> STRIDE, parents >> STRIDE, grandparents >> STRIDE);
        }
        true
    }
}

fn all_if(condition: bool) -> Windows {
    if condition { Windows::MAX } else { 0 }
}

/// Lists the new rows that run through the windows `reached` in each column.
fn read_back(columns: &[Column], reached: &[Windows; MAX_COLUMNS], found: &mut Vec<Row>) {
    // Where a cell can be either, it is first taken to be alive, and the other way waits here.
    let mut forks = [(0, 0, 0); MAX_COLUMNS];
    let mut waiting = 0;
    let (mut end, mut overlapping, mut row) = (columns.len(), Windows::MAX, 0);
    loop {
        for (index, column) in columns[..end].iter().enumerate().skip(1).rev() {
            let windows = overlapping & reached[index];
            let (dead, alive) = (windows & column.dead, windows & !column.dead);
            forks[waiting] = (index as u8, dead, row);
            waiting += usize::from((dead != 0) & (alive != 0));
            row |= select_unpredictable(alive != 0, column.cell, 0);
            overlapping = column.right.freed(select_unpredictable(alive != 0, alive, dead));
        }
        found.push(row);
        let Some(newest) = waiting.checked_sub(1) else { return };
        let (index, dead, right_part) = forks[newest];
        (waiting, end, row) = (newest, usize::from(index), right_part);
        overlapping = columns[end].right.freed(dead);
    }
}

/// How far to rotate a row to move it `columns` to the right.
fn rotation(columns: i64) -> u32 {
    (columns * i64::from(STRIDE)).rem_euclid(Row::BITS.into()) as u32
}

/// The windows around column `x` whose three cells of the new and the lower row pass a test.
fn windows(x: i64, passes: impl Fn(usize, usize) -> bool) -> Windows {
    let digits = [x - 1, x, x + 1].map(|x| 2 * x.rem_euclid(3));
    let cells = |window: usize| (0..3).map(|i| (window >> digits[i] & 1) << i).sum();
    (0..64).map(|window| Windows::from(passes(cells(window), cells(window >> 1))) << window).sum()
}

/// Some cells of a row, a stride apart.
fn spread(cells: usize) -> usize {
    (0..5).map(|x| (cells >> x & 1) << (x * STRIDE)).sum()
}

/// The index of two rows, and of the result in all but their outer columns.
fn index(upper: usize, middle: usize, result: usize) -> usize {
    spread(upper) | spread(middle) << 1 | spread(result) << 2
}

impl Tables {
    fn new(x: i64, rule: &RowRule) -> Self {
        let mut tables = Self { obeying: [0; 256], following: [0; 256], with_lower: [0; 256] };
        let alive = windows(x, |new, _| new & 2 != 0);
        for cells in 0..8 {
            let as_new = windows(x, |new, _| new == cells);
            let as_lower = windows(x, |_, lower| lower == cells);
            for (upper, middle) in (0..64).map(|pair| (pair / 8, pair % 8)) {
                let result = rule.step(upper, middle, cells) & 1;
                tables.obeying[index(upper, middle, result)] |= as_new;
                tables.following[index(upper, middle, 0)] |=
                    as_lower & if result == 1 { alive } else { !alive };
            }
            for set in (0..256).filter(|set| set >> cells & 1 == 1) {
                tables.with_lower[set] |= as_lower;
            }
        }
        tables
    }
}

/// The table for five columns in which a row must be one of `pieces`.
fn lookahead(pieces: &[usize], rule: &RowRule) -> Arc<Lookahead> {
    let mut table = [0; _];
    for &middle in pieces {
        for &lower in pieces {
            let results = pieces.iter().map(|&lowest| 1 << rule.step(middle, lower, lowest));
            let results = results.fold(0, |all, result| all | result);
            for &upper in pieces {
                table[index(upper, middle, rule.step(upper, middle, lower))] |= results;
            }
        }
    }
    Arc::new(table)
}
