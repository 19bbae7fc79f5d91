//! A rule as clauses, for a SAT solver.

use crate::model::rule::TruthTable;

/// Says that a cell `becomes` alive or dead if these cells of its 3×3 are `alive` and those are
/// `dead`, whatever the others are. Both are masks of [`TruthTable::bit`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Implicate {
    pub alive: usize,
    pub dead: usize,
    pub becomes: bool,
}

/// Every implicate of `table` from which no cell can be dropped: 330 of them in Life. With these
/// clauses, unit propagation finds all that follows from any partly known neighbourhood.
pub(super) fn prime_implicates(table: &TruthTable) -> Vec<Implicate> {
    const MAY_DIE: u8 = 1;
    const MAY_LIVE: u8 = 2;
    // A partly known neighbourhood is a number in base 3, in which the digit 2 is an unknown cell.
    let place_value: Vec<usize> = (0..=TruthTable::FULL)
        .map(|mask| (0..9).map(|bit| (mask >> bit & 1) * 3usize.pow(bit)).sum())
        .collect();
    let index = |alive: usize, unknown: usize| place_value[alive] + 2 * place_value[unknown];
    let every_case = || {
        let subsets = |of: usize| {
            std::iter::successors(Some(of), move |subset| Some(subset.checked_sub(1)? & of))
        };
        (0..=TruthTable::FULL).flat_map(move |unknown| {
            subsets(TruthTable::FULL ^ unknown).map(move |alive| (alive, unknown))
        })
    };

    let mut fates = vec![0; 3usize.pow(9)];
    for (alive, unknown) in every_case() {
        let lowest = unknown & unknown.wrapping_neg();
        fates[index(alive, unknown)] = if unknown != 0 {
            fates[index(alive, unknown ^ lowest)] | fates[index(alive | lowest, unknown ^ lowest)]
        } else if table.get(alive) {
            MAY_LIVE
        } else {
            MAY_DIE
        };
    }

    let is_certain = |alive, unknown| fates[index(alive, unknown)] != MAY_DIE | MAY_LIVE;
    let is_prime = |&(alive, unknown): &(usize, usize)| {
        let mut known = (0..9).map(|bit| 1 << bit).filter(|cell| unknown & cell == 0);
        is_certain(alive, unknown) && !known.any(|cell| is_certain(alive & !cell, unknown | cell))
    };
    let implicate = |(alive, unknown)| Implicate {
        alive,
        dead: TruthTable::FULL ^ alive ^ unknown,
        becomes: fates[index(alive, unknown)] == MAY_LIVE,
    };
    every_case().filter(is_prime).map(implicate).collect()
}
