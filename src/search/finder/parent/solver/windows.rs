//! What follows from a partly known window: a cell's 3×3, and what the cell becomes.

use crate::model::rule::TruthTable;

/// The places of a window. The first nine are the bits of a [`TruthTable`]'s index.
pub(super) const PLACES: usize = 10;
pub(super) const RESULT: usize = 9;

/// A window's code has a digit in base 3 for each place: 0 if unknown, 1 if alive and 2 if dead.
pub(super) const WEIGHTS: [u32; PLACES] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const CODES: u32 = 3 * WEIGHTS[RESULT];
/// Added to the code of a window about which nothing is asked.
pub(super) const IGNORED: u32 = CODES;

/// With this bit, a verdict is a least set of places that break the rule. Without it, a verdict is
/// the unknown places that can have only one state.
pub(super) const BROKEN: u16 = 1 << 15;

/// The verdict on every code. One look-up does the work of hundreds of clauses.
pub struct Verdicts(Vec<u16>);

impl Verdicts {
    pub fn new(rule: &TruthTable) -> Self {
        // For each code, the places that are known and those that are alive.
        let mut masks = vec![(0u16, 0u16)];
        for place in 0..PLACES {
            let (lower, bit) = (masks.len(), 1 << place);
            for alive_bit in [bit, 0] {
                for code in 0..lower {
                    masks.push((masks[code].0 | bit, masks[code].1 | alive_bit));
                }
            }
        }
        let places = |mask: u16| (0..PLACES).filter(move |place| mask >> place & 1 == 1);
        let all = (1 << PLACES) - 1;

        // The places that are alive, and those that are dead, in some completion that obeys the rule.
        let mut possible = vec![(0u16, 0u16); masks.len()];
        for (code, &(known, alive)) in masks.iter().enumerate().rev() {
            if known != all {
                let weight = WEIGHTS[known.trailing_ones() as usize] as usize;
                let (a, b) = (possible[code + weight], possible[code + 2 * weight]);
                possible[code] = (a.0 | b.0, a.1 | b.1);
            } else if rule.get(usize::from(alive) & TruthTable::FULL) == (alive >> RESULT == 1) {
                possible[code] = (alive, all ^ alive);
            }
        }

        let mut verdicts = vec![0u16; (IGNORED + CODES) as usize];
        for (code, (&(known, alive), &(may_live, may_die))) in
            masks.iter().zip(&possible).enumerate()
        {
            verdicts[code] = if may_live | may_die != 0 {
                (may_live ^ may_die) & !known
            } else {
                let digit = |place: usize| 2 - usize::from(alive >> place & 1);
                let without =
                    |place: usize| verdicts[code - digit(place) * WEIGHTS[place] as usize];
                let smaller = places(known).map(without).filter(|verdict| verdict & BROKEN != 0);
                smaller.min_by_key(|verdict| verdict.count_ones()).unwrap_or(BROKEN | known)
            };
        }
        Self(verdicts)
    }

    #[inline]
    pub(super) fn of(&self, code: u32) -> u16 {
        self.0[code as usize]
    }
}
