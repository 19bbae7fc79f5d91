//! What a neighbourhood that must be stable says about its unknown cells.
//!
//! A set of a neighbourhood's cells is a nine-bit mask, as in a [`TruthTable`]. A *view* is a
//! neighbourhood that is partly known: nine digits in base 3, one for each bit of the mask.

use crate::model::rule::TruthTable;
use crate::model::{Cell, TwoStateRule};

/// The digits of a view.
pub(super) const DEAD: u16 = 0;
pub(super) const ALIVE: u16 = 1;
pub(super) const UNKNOWN: u16 = 2;

/// The value of each digit of a view.
pub(super) const POWERS: [u16; 9] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];
/// The number of views. Adding it to a view makes one that allows anything, with the same digits.
pub(super) const VIEWS: u16 = 19683;

pub(crate) const CENTRE: u16 = TruthTable::CENTRE as u16;

/// Whether the centre of a neighbourhood with these cells `alive` stays as it is.
pub(crate) fn is_stable(rule: &TwoStateRule, alive: u16) -> bool {
    rule.phases()[0].get(alive.into()) == (alive & CENTRE != 0)
}

/// Where one `bit` of a neighbourhood is, from its centre.
pub(crate) fn offset(bit: usize) -> Cell {
    Cell::new(1 - bit as i64 % 3, 1 - bit as i64 / 3)
}

/// The single bits of a mask, by their numbers.
pub(crate) fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// A summary of the allowed ways to fill in the unknown cells of a view.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// How many ways there are.
    pub ways: u16,
    /// The unknown cells that are alive in some way, and those that are dead in some way.
    pub may_live: u16,
    pub may_die: u16,
    /// The fewest unknown cells that any way makes alive.
    pub need: u8,
    /// If it has a need, the bit of a cell that is alive in a way with so few.
    pub choice: u8,
}

impl Outlook {
    /// The outlook of a view that is known and allowed.
    const SETTLED: Self = Self { ways: 1, may_live: 0, may_die: 0, need: 0, choice: 0 };

    /// The outlook with the cell at `bit` unknown, from those in which it is `dead` and `alive`.
    fn either(dead: Self, alive: Self, bit: u8) -> Self {
        let is_cheaper_dead = alive.ways == 0 || (dead.ways > 0 && dead.need <= alive.need);
        Self {
            ways: dead.ways + alive.ways,
            may_live: dead.may_live | alive.may_live | u16::from(alive.ways > 0) << bit,
            may_die: dead.may_die | alive.may_die | u16::from(dead.ways > 0) << bit,
            need: if is_cheaper_dead { dead.need } else { alive.need + 1 },
            choice: if is_cheaper_dead { dead.choice } else { bit },
        }
    }
}

/// The outlook of every view.
pub(crate) struct Table {
    outlooks: Vec<Outlook>,
    /// Whether a view is impossible, or forces a cell. Most are neither, and this table is small
    /// enough to stay in the fastest cache.
    is_urgent: Box<[bool; 1 << 16]>,
}

impl Table {
    /// `is_allowed` is given the live cells of a whole neighbourhood. It must allow an empty one.
    pub fn new(is_allowed: impl Fn(u16) -> bool) -> Self {
        let mut outlooks = vec![Outlook::default(); VIEWS.into()];
        fill(&mut outlooks, 9, 0, &is_allowed);
        let mut is_urgent = Box::new([false; 1 << 16]);
        for (is_urgent, outlook) in is_urgent.iter_mut().zip(&outlooks) {
            *is_urgent = outlook.ways == 0 || outlook.may_live != outlook.may_die;
        }
        Self { outlooks, is_urgent }
    }

    #[inline]
    pub(super) fn outlook(&self, view: u16) -> &Outlook {
        self.outlooks.get(usize::from(view)).unwrap_or(&Outlook::SETTLED)
    }

    #[inline]
    pub(super) fn is_urgent(&self, view: u16) -> bool {
        self.is_urgent[usize::from(view)]
    }
}

/// Fills in the views that differ only in their lowest `digits`. The others are known, with these
/// cells `alive`.
fn fill(outlooks: &mut [Outlook], digits: u8, alive: u16, is_allowed: &dyn Fn(u16) -> bool) {
    let Some(bit) = digits.checked_sub(1) else {
        if is_allowed(alive) {
            outlooks[0] = Outlook::SETTLED;
        }
        return;
    };
    let third = outlooks.len() / 3;
    let (known, if_unknown) = outlooks.split_at_mut(2 * third);
    let (if_dead, if_alive) = known.split_at_mut(third);
    fill(if_dead, bit, alive, is_allowed);
    fill(if_alive, bit, alive | 1 << bit, is_allowed);
    for ((unknown, dead), alive) in if_unknown.iter_mut().zip(if_dead).zip(if_alive) {
        *unknown = Outlook::either(*dead, *alive, bit);
    }
}
