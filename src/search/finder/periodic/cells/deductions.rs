//! What follows from knowing some of the cells of a constraint, as one table.
//!
//! A constraint ties up to ten unknowns, each at its own place. What is known of them is a
//! [`Code`] with a base-3 digit for each place: 0 for dead, 1 for alive and 2 for not yet known.

use crate::model::rule::TruthTable;

/// A constraint's kind and what is known of its places. It is an index into [`Deductions`].
pub(super) type Code = u16;

/// The most places in a constraint: a neighbourhood and its result.
pub(super) const PLACES: usize = 10;

const EVERY_PLACE: u32 = (1 << PLACES) - 1;

/// How much a code falls when the place turns out to be alive. It falls twice as much for dead.
pub(super) const WEIGHTS: [Code; PLACES] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];

/// The kinds of constraint. Each is the code of such a constraint while nothing is known.
#[derive(Clone, Copy)]
#[repr(u16)]
pub(super) enum Kind {
    /// The last place is what the rule makes of the first nine.
    Rule = 59_048,
    /// The third place is alive if the first two differ.
    Differ = 59_048 + 27,
    /// The third place is alive if either of the first two is.
    Either = 59_048 + 2 * 27,
}

/// What follows from one code. It has ten bits for the places that must be dead, and then ten for
/// those that must be alive. A conflict has the top bit, and ten bits for the places to blame.
#[derive(Clone, Copy)]
pub(super) struct Deduction(u32);

impl Deduction {
    const CONFLICT: u32 = 1 << 31;

    /// Whether there is a conflict or a forced place.
    pub fn is_news(self) -> bool {
        self.0 != 0
    }

    pub fn is_conflict(self) -> bool {
        self.0 & Self::CONFLICT != 0
    }

    /// The places that were not known and now are, each with its state.
    pub fn forced(self) -> impl Iterator<Item = (usize, bool)> {
        set_bits(self.0).map(|bit| if bit < PLACES { (bit, false) } else { (bit - PLACES, true) })
    }

    /// Whether `place` is one of a few that are enough to cause this conflict.
    pub fn blames(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }
}

/// The [`Deduction`] for every code.
pub(super) struct Deductions(Box<[Deduction; 1 << Code::BITS]>);

impl Deductions {
    pub fn new(rule: &TruthTable) -> Self {
        let mut options = Vec::with_capacity(1 << Code::BITS);
        list_options(PLACES, 0, &|alive| rule.get(alive % 512) == (alive >= 512), &mut options);
        list_options(3, 0, &|alive| matches!(alive, 0b000 | 0b011 | 0b101 | 0b110), &mut options);
        list_options(3, 0, &|alive| matches!(alive, 0b000 | 0b101 | 0b110 | 0b111), &mut options);

        // Forgetting a place makes a code greater, so each conflict can borrow a smaller one's blame.
        let mut table = vec![Deduction(0); 1 << Code::BITS].into_boxed_slice();
        for (code, &options) in options.iter().enumerate().rev() {
            let (possible, unknown) = (options % (1 << (2 * PLACES)), options >> (2 * PLACES));
            table[code] = if possible != 0 {
                Deduction(!possible & (unknown | unknown << PLACES))
            } else {
                let places = if code <= Kind::Rule as usize { EVERY_PLACE } else { 0b111 };
                let known = places & !unknown;
                let without = |place: usize| {
                    let weight = usize::from(WEIGHTS[place]);
                    table[code + (2 - code / weight % 3) * weight]
                };
                let smaller = set_bits(known).map(without).find(|other| other.is_conflict());
                smaller.unwrap_or(Deduction(Deduction::CONFLICT | known))
            };
        }
        Self(table.try_into().ok().expect("every code has an entry"))
    }

    pub fn get(&self, code: Code) -> Deduction {
        self.0[usize::from(code)]
    }
}

/// Lists the codes of the lowest `places` in order, while the higher places in `alive` are alive.
/// An entry has ten bits each for the places that can be alive, can be dead, and are not known.
fn list_options(places: usize, alive: usize, allows: &dyn Fn(usize) -> bool, list: &mut Vec<u32>) {
    let Some(top) = places.checked_sub(1) else {
        let states = alive as u32 | (alive as u32 ^ EVERY_PLACE) << PLACES;
        return list.push(if allows(alive) { states } else { 0 });
    };
    let (start, count) = (list.len(), usize::from(WEIGHTS[top]));
    list_options(top, alive, allows, list);
    list_options(top, alive | 1 << top, allows, list);
    for if_dead in start..start + count {
        list.push(list[if_dead] | list[if_dead + count] | 1 << (2 * PLACES + top));
    }
}

/// The indices of the bits that are set, lowest first.
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
