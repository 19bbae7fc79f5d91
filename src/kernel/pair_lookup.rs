//! Any rule at all, looked up for two neighbouring cells at once, straight from rows of cells.
//!
//! ```text
//! west  byte  byte  east     The pair is in the middle, and each of its cells has a table. Those
//! bit   bit   bit   bit      above and below the pair choose the byte in both tables. The corners
//! west  byte  byte  east     on a cell's own side choose its quarter, and its row the bit.
//! ```

use std::array::from_fn;

use super::shuffles::{Quarters, exchange, low_nibbles, shifted};
use super::vector::Vector;
use crate::model::rule::TruthTable;

/// The tables of one cell of a pair.
struct Side {
    quarters: Quarters,
    /// The bit that each middle row chooses.
    bits: [u8; 16],
}

/// The western cell and the eastern.
pub(super) struct PairLookup([Side; 2]);

impl PairLookup {
    pub fn new(table: &TruthTable) -> Self {
        Self([0, 1].map(|side| {
            // Of a row of four cells, the three that this one sees, with the west in the high bit.
            let seen = |row: usize| usize::from(((row >> side) as u8).reverse_bits() >> 5);
            // The outer cell is put at both ends, since only one of them is seen.
            let row = |inner: usize, outer: usize| seen((inner << 1) | (outer * 0b1001));
            let entry = |quarter: usize, byte: usize| {
                let (above, below) = (row(byte % 4, quarter % 2), row(byte / 4, quarter / 2));
                (0..8)
                    .map(|bit| u8::from(table.get((above << 6) | (bit << 3) | below)) << bit)
                    .sum()
            };
            Side {
                quarters: Quarters(from_fn(|quarter| from_fn(|byte| entry(quarter, byte)))),
                bits: from_fn(|middle| 1 << seen(middle)),
            }
        }))
    }

    /// The next state of the middle row. The low bit of a word is its western end.
    #[inline(always)]
    pub fn next<V: Vector>(&self, [above, here, below]: [V; 3]) -> V {
        let (even, odd) = exchange(above, below, 2, 0x3333_3333);
        let mut next = here.filled(0);
        // Unrolled by hand, so that every shift is a constant.
        macro_rules! pairs {
            ($($first:literal $bytes:expr),*) => {$(
                let byte = low_nibbles($bytes);
                let middle = low_nibbles(shifted(here, $first - 1, 0));
                for (side, Side { quarters, bits }) in self.0.iter().enumerate() {
                    let outer = if side == 0 { $first - 1 } else { $first + 2 };
                    let quarter = [shifted(above, outer, 7), shifted(below, outer, 7)];
                    let bit = middle.shuffle(*bits);
                    next = next.marked($first + side as u32, quarters.bytes(quarter, byte), bit);
                }
            )*};
        }
        pairs!(0 even, 2 odd, 4 even >> 4, 6 odd >> 4);
        next
    }
}
