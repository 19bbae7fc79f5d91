//! Finds a short formula for a rule.
//!
//! The signals sort the 512 neighbourhoods into 102 classes, so a set of classes is one `u128`. Terms are
//! added greedily. Each is the one that mends the most classes for its cost, less those that it spoils.

use std::sync::LazyLock;

use super::signals::Signal;
use crate::model::rule::TruthTable;

/// The most tests in a term. Any class can be told from all others with so many.
const MAX_TESTS: usize = 7;
/// What a term costs besides its tests.
const TERM_COST: u32 = 2;

/// A signal, and the value that it must have.
type Test = (Signal, bool);

#[derive(Clone)]
pub(super) struct Terms {
    /// Whether the terms are added to Conway's rule, or else to nothing.
    pub starts_from_life: bool,
    pub terms: Vec<Vec<Test>>,
    /// The time that they take with their signals, counted in tests.
    pub cost: u32,
}

struct Classes {
    /// The class of each neighbourhood.
    of: Vec<u8>,
    /// The classes in which each signal is set.
    with: [u128; Signal::ALL.len()],
    all: u128,
}

static CLASSES: LazyLock<Classes> = LazyLock::new(|| {
    let mut seen = Vec::new();
    let class = |cells| {
        let signals = Signal::ALL.map(|signal| signal.of(cells));
        if !seen.contains(&signals) {
            seen.push(signals);
        }
        seen.iter().take_while(|&&earlier| earlier != signals).count() as u8
    };
    let of = (0..=TruthTable::FULL).map(class).collect();
    let with = |i: usize| seen.iter().rfold(0, |set, signals| set << 1 | u128::from(signals[i]));
    Classes { of, with: std::array::from_fn(with), all: (1 << seen.len()) - 1 }
});

/// The classes in which a cell lives, unless the rule tells two neighbourhoods of one class apart.
fn living(table: &TruthTable) -> Option<u128> {
    let classes = || CLASSES.of.iter().enumerate();
    let set = classes().fold(0, |set, (cells, class)| set | u128::from(table.get(cells)) << class);
    classes().all(|(cells, class)| table.get(cells) == (set >> class & 1 == 1)).then_some(set)
}

impl Terms {
    /// The cheapest terms that it finds for `table`, if they cost no more than `max_cost`.
    pub fn of(table: &TruthTable, mut max_cost: u32) -> Option<Self> {
        let wanted = living(table)?;
        let mut best = None;
        for (starts_from_life, start) in [(true, living(&TruthTable::LIFE)?), (false, 0)] {
            let terms = Self { starts_from_life, terms: Vec::new(), cost: 0 };
            if let Some(terms) = terms.completed(wanted ^ start, max_cost) {
                max_cost = terms.cost.saturating_sub(1);
                best = Some(terms);
            }
        }
        best
    }

    fn completed(mut self, mut wrong: u128, max_cost: u32) -> Option<Self> {
        let mut prices = Signal::ALL.map(|signal| 1 + signal.cost());
        while wrong != 0 {
            let mut search = TermSearch { wrong, prices, tests: Vec::new(), best: Term::default() };
            search.extend(CLASSES.all, 0, TERM_COST);
            let Term { tests, classes, cost, .. } = search.best;
            for &(signal, _) in &tests {
                prices[signal as usize] = 1;
            }
            self.terms.push(tests);
            self.cost += cost;
            wrong ^= classes;
            if classes == 0 || self.cost > max_cost {
                return None;
            }
        }
        Some(self)
    }
}

#[derive(Default)]
struct Term {
    tests: Vec<Test>,
    classes: u128,
    /// The classes that it mends, less those that it spoils.
    gain: u32,
    cost: u32,
}

/// A depth-first search of the terms, which leaves out any that could not beat the best.
struct TermSearch {
    wrong: u128,
    /// What testing each signal costs.
    prices: [u32; Signal::ALL.len()],
    tests: Vec<Test>,
    best: Term,
}

impl TermSearch {
    fn beats_the_best(&self, gain: u32, cost: u32) -> bool {
        gain * self.best.cost.max(1) > self.best.gain * cost
    }

    /// Tries the present tests, which hold in `classes`, with further signals from `first` on.
    fn extend(&mut self, classes: u128, first: usize, cost: u32) {
        let mended = (classes & self.wrong).count_ones();
        let spoilt = (classes & !self.wrong).count_ones();
        let gain = mended.saturating_sub(spoilt);
        // The interpreter starts each term from a signal that is set.
        let is_usable = self.tests.iter().any(|&(_, value)| value);
        if is_usable && self.beats_the_best(gain, cost) {
            self.best = Term { tests: self.tests.clone(), classes, gain, cost };
        }
        if (spoilt == 0 && is_usable) || self.tests.len() == MAX_TESTS {
            return;
        }
        for signal in Signal::ALL.into_iter().skip(first) {
            let cost = cost + self.prices[signal as usize];
            if !self.beats_the_best(mended, cost) {
                continue;
            }
            let set = CLASSES.with[signal as usize];
            for (value, fewer) in [(true, classes & set), (false, classes & !set)] {
                // A test is of use only if it spares some class that would be spoilt.
                let is_useful = (classes ^ fewer) & !self.wrong != 0 || (value && !is_usable);
                if is_useful && fewer & self.wrong != 0 {
                    self.tests.push((signal, value));
                    self.extend(fewer, signal as usize + 1, cost);
                    self.tests.pop();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signals_tell_every_hensel_letter_with_few_tests() {
        assert_eq!(CLASSES.all.count_ones(), 2 * 51);
        // The first class is empty space, which no rule that is stepped brings to life.
        for class in 1..102 {
            let nothing = Terms { starts_from_life: false, terms: Vec::new(), cost: 0 };
            let terms = nothing.completed(1 << class, u32::MAX).unwrap().terms;
            assert_eq!(terms.len(), 1);
        }
    }
}
