//! An isotropic rule as a short formula, which is found when the rule is loaded and then interpreted.
//!
//! A formula is the XOR of a few terms, and a term is the AND of a few tests of [`Signal`]s. The terms are
//! added to Conway's rule if that takes fewer. LeapLife, `B2n3/S23-q`, can be written:
//!
//! ```text
//! Conway's rule  ^  dead & 2 neighbours & CornerLine  ^  live & 3 neighbours & CornerLine & OddSides
//! ```
//!
//! Each signal and each test is applied to eight vectors at once, which spreads the cost of interpreting it.

mod minimise;
mod signals;

use self::minimise::Terms;
use self::signals::Signal;
use super::logic::{Triple, count_neighbours};
use super::vector::Vector;
use crate::model::rule::TruthTable;

/// The AND of some signals, and of the opposites of others.
#[derive(Clone)]
struct Term {
    first: Signal,
    set: Vec<Signal>,
    clear: Vec<Signal>,
}

/// Repeats `$body` for each of eight rows. A loop would not be unrolled, and its vectors would leave the registers.
macro_rules! for_each_row {
    ($y:ident => $body:expr) => {
        for_each_row!($y => $body; 0 1 2 3 4 5 6 7)
    };
    ($y:ident => $body:expr; $($row:literal)*) => {{$(
        let $y = $row;
        $body;
    )*}};
}

#[derive(Clone)]
pub(crate) struct Formula {
    /// All ones if the terms are added to Conway's rule.
    life: u32,
    /// The signals that the terms test, besides those that are always worked out.
    signals: Vec<Signal>,
    terms: Vec<Term>,
    cost: u32,
}

/// Eight rows of each signal.
pub(crate) struct Signals<V>([[V; 8]; Signal::ALL.len()]);

impl<V: Vector> Signals<V> {
    /// Making it takes as long as a step, so it is kept for many.
    #[inline(always)]
    pub fn new(nothing: V) -> Self {
        Self([[nothing; 8]; _])
    }
}

impl Formula {
    /// The formula of `table`, if the table is isotropic and one is found within `max_cost`.
    pub fn new(table: &TruthTable, max_cost: u32) -> Option<Self> {
        let Terms { starts_from_life, terms, cost } = Terms::of(table, max_cost)?;
        let tests = terms.iter().flatten();
        let is_needed = |&signal: &Signal| {
            !signal.is_counted() && tests.clone().any(|&(tested, _)| tested == signal)
        };
        let term = |tests: &Vec<(Signal, bool)>| {
            let with = |value| tests.iter().filter(move |test| test.1 == value).map(|test| test.0);
            let first = with(true).next().expect("every term has a signal that is set");
            Term { first, set: with(true).skip(1).collect(), clear: with(false).collect() }
        };
        Some(Self {
            life: if starts_from_life { u32::MAX } else { 0 },
            signals: Signal::ALL.into_iter().filter(is_needed).collect(),
            terms: terms.iter().map(term).collect(),
            cost,
        })
    }

    /// The time that it takes beyond that of Conway's rule, counted in tests.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The next state of the middle eight of ten `rows`. `sides` gives a row's neighbours.
    #[inline(always)]
    pub fn step<V: Vector>(
        &self,
        rows: &[V; 10],
        sides: impl Fn(V) -> [V; 2] + Copy,
        Signals(signals): &mut Signals<V>,
    ) -> [V; 8] {
        for &signal in &self.signals {
            // Otherwise the compiler works out every signal before the loop, wanted or not.
            signal.work_out(std::hint::black_box(rows), sides, &mut signals[signal as usize]);
        }
        let mut next = self.count(rows, sides, signals);
        for Term { first, set, clear } in &self.terms {
            // In this order each test is one instruction, which reads its signal from memory.
            let mut passed = [rows[0].filled(0); 8];
            for &signal in clear {
                for_each_row!(y => passed[y] = passed[y] | signals[signal as usize][y]);
            }
            for_each_row!(y => passed[y] = !passed[y] & signals[*first as usize][y]);
            for &signal in set {
                for_each_row!(y => passed[y] = passed[y] & signals[signal as usize][y]);
            }
            for_each_row!(y => next[y] = next[y] ^ passed[y]);
        }
        next
    }

    /// Works out the signals that every formula has, and returns what the terms are added to.
    #[inline(always)]
    fn count<V: Vector>(
        &self,
        rows: &[V; 10],
        sides: impl Fn(V) -> [V; 2],
        [cell, ones, twos, fours, ..]: &mut [[V; 8]; Signal::ALL.len()],
    ) -> [V; 8] {
        let line = {
            #[inline(always)]
            |y: usize| {
                let [west, east] = sides(rows[y]);
                Triple::new(west, rows[y], east)
            }
        };
        let mut start = [rows[0].filled(self.life); 8];
        let mut lines = [line(0), line(0), line(1)];
        for_each_row!(y => {
            lines = [lines[1], lines[2], line(y + 2)];
            let [above, here, below] = &lines;
            cell[y] = here.middle;
            [ones[y], twos[y], fours[y], _] = count_neighbours(above, here, below);
            start[y] = start[y] & twos[y] & (ones[y] | cell[y]) & !fours[y];
        });
        start
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::vector::{Words, no_bits};
    use crate::model::{Symmetry, TwoStateRule, Vectors};

    fn table_of(rule: &str) -> TruthTable {
        rule.parse::<TwoStateRule>().unwrap().phases()[0]
    }

    fn lives(formula: &Formula, cells: usize) -> bool {
        dispatch!(Vectors::available()[0].level(), simd => {
            let nothing = no_bits(simd);
            let mut rows = [nothing; 10];
            // The west is the high bit of a table's row, and the low bit of a word.
            for (row, shift) in rows.iter_mut().zip([6, 3, 0]) {
                *row = nothing.filled((cells as u32 >> shift & 7).reverse_bits() >> 29);
            }
            formula.step(&rows, |row| [row << 1, row >> 1], &mut Signals::new(nothing))[0][0] & 2 != 0
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_isotropic_rule_has_a_formula_that_equals_its_table(bits in prop::collection::vec(any::<bool>(), 512)) {
            let any = TruthTable::from_fn(|cells| cells != 0 && bits[cells]);
            let turned = Symmetry::ALL.map(|symmetry| TruthTable::from_fn(|cells| cells % 3 > 0 && any.get(cells)).turned(symmetry));
            let table = TruthTable::from_fn(|cells| turned.iter().any(|table| table.get(cells)));
            let formula = Formula::new(&table, u32::MAX).unwrap();
            prop_assert!((0..512).all(|cells| lives(&formula, cells) == table.get(cells)));
        }
    }

    #[test]
    fn a_rule_near_life_has_a_term_for_each_difference() {
        for (rule, terms) in [("B36/S23", 1), ("B2n3/S23-q", 2), ("B3/S2-i34q", 2)] {
            let formula = Formula::new(&table_of(rule), u32::MAX).unwrap();
            assert!(formula.terms.len() <= terms, "{rule}");
        }
    }

    #[test]
    fn there_is_none_for_a_lopsided_rule_or_beyond_the_cost() {
        assert!(Formula::new(&table_of("B2/S34H"), u32::MAX).is_none());
        assert!(Formula::new(&table_of("B3-jknr4ity5ijk6i8/S23-a4city6c7c"), 20).is_none());
    }
}
