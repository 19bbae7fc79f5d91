//! Any rule at all, looked up in its table with byte shuffles.
//!
//! ```text
//! quarter  quarter  byte     The table is four quarters of 16 bytes of 8 bits. The cells that
//! byte     byte     byte     choose a byte, and those that choose a bit, are first gathered
//! bit      bit      bit      into nibbles. A shuffle then serves one cell of every eight.
//! ```

use super::logic::{Logic, Triple};
use super::pair_lookup::PairLookup;
use super::shuffles::{LOW_NIBBLES, Quarters, exchange, low_nibbles, shifted};
use super::vector::{Vector, lacks_byte_shuffles};
use crate::model::rule::TruthTable;

const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// For the low three bits of each index, the bit of a table's byte that they choose when mirrored.
const MIRRORED_POWERS: [u8; 64] = {
    let mut powers = [0; 64];
    let mut i = 0;
    while i < 64 {
        powers[i] = 1 << ((i as u8).reverse_bits() >> 5);
        i += 1;
    }
    powers
};

pub(crate) struct Lookup {
    quarters: Quarters,
    /// The same bytes, with the six bits of their index in the opposite order.
    mirrored: [u8; 64],
    pairs: Box<PairLookup>,
}

impl Logic for Lookup {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn next<V: Vector>(&self, before: &Triple<V>, here: &Triple<V>, after: &Triple<V>) -> V {
        let nothing = here.middle.filled(0);
        let quarter = [before.middle, before.first];
        let bytes = nibbles([here.last, here.middle, here.first, before.last]);
        let bits = nibbles([after.last, after.middle, after.first, nothing]);
        if V::LOOKS_UP {
            self.whole(quarter, bytes, bits).expect("the vector looks up")
        } else if lacks_byte_shuffles(nothing.simd()) {
            self.cell_by_cell(quarter, bytes, bits)
        } else {
            self.by_quarters(quarter, bytes, bits)
        }
    }

    #[inline(always)]
    fn next_in_words<V: Vector>(&self, rows: [V; 3]) -> Option<V> {
        if V::LOOKS_UP {
            self.whole_from_rows(rows)
        } else if lacks_byte_shuffles(rows[0].simd()) {
            None
        } else {
            Some(self.pairs.next(rows))
        }
    }
}

impl Lookup {
    pub fn new(table: &TruthTable) -> Self {
        let bytes = *table.bytes();
        let mirrored = std::array::from_fn(|i| bytes[usize::from((i as u8).reverse_bits() >> 2)]);
        let pairs = Box::new(PairLookup::new(table));
        Self { quarters: Quarters(bytemuck::cast(bytes)), mirrored, pairs }
    }

    /// For a vector that holds the whole table.
    #[inline(always)]
    fn whole<V: Vector>(&self, [odd, late]: [V; 2], bytes: [V; 4], bits: [V; 4]) -> Option<V> {
        let nothing = odd.filled(0);
        let quarters = nibbles([odd, late, nothing, nothing]);
        let mut next = nothing;
        for i in 0..4 {
            let (low, high) = exchange(bytes[i], quarters[i], 4, LOW_NIBBLES);
            for (byte, bit, place) in [(low, bits[i], i), (high, bits[i] >> 4, i + 4)] {
                let byte = byte.look_up(bytemuck::cast_ref(&self.quarters.0))?;
                next = next.marked(place as u32, byte, low_nibbles(bit).shuffle(POWERS));
            }
        }
        Some(next)
    }

    /// A shift brings three cells of a row to the bottom of each byte, so nothing need be gathered.
    #[inline(always)]
    fn whole_from_rows<V: Vector>(&self, [above, here, below]: [V; 3]) -> Option<V> {
        let low_three = here.filled(0x0707_0707);
        let mut next = here.filled(0);
        for bit in 0..8 {
            let index = low_three.choose(shifted(above, bit, 1), shifted(here, bit, 4));
            let chosen = shifted(below, bit, 1).look_up(&MIRRORED_POWERS)?;
            next = next.marked(bit as u32, index.look_up(&self.mirrored)?, chosen);
        }
        Some(next)
    }

    /// For a processor with no shuffles. Imitating them is no faster, and is slow to compile.
    #[inline(never)]
    fn cell_by_cell<V: Vector>(&self, quarter: [V; 2], bytes: [V; 4], bits: [V; 4]) -> V {
        let words = |vector: V| {
            let mut words = [0; 16];
            vector.store_in(&mut words);
            words.map(|word| word as usize)
        };
        let ([odd, late], bytes, bits) = (quarter.map(words), bytes.map(words), bits.map(words));
        let mut next = [0; 16];
        for (word, next) in next[..V::WORDS].iter_mut().enumerate() {
            for cell in 0..32 {
                let nibble = |packed: &[[usize; 16]; 4]| packed[cell % 4][word] >> (cell & !3) & 15;
                let quarter = (odd[word] >> cell & 1) + 2 * (late[word] >> cell & 1);
                let byte = self.quarters.0[quarter][nibble(&bytes)];
                *next |= (u32::from(byte) >> nibble(&bits) & 1) << cell;
            }
        }
        quarter[0].loaded(&next)
    }

    #[inline(always)]
    fn by_quarters<V: Vector>(&self, [odd, late]: [V; 2], bytes: [V; 4], bits: [V; 4]) -> V {
        let mut next = odd.filled(0);
        // Unrolled by hand, so that every shift is a constant.
        macro_rules! cells {
            ($($bit:literal)*) => {$(
                let nibble = {
                    #[inline(always)]
                    |packed: &[V; 4]| low_nibbles(packed[$bit % 4] >> ($bit / 4 * 4))
                };
                let quarter = [odd << (7 - $bit), late << (7 - $bit)];
                let byte = self.quarters.bytes(quarter, nibble(&bytes));
                next = next.marked($bit, byte, nibble(&bits).shuffle(POWERS));
            )*};
        }
        cells!(0 1 2 3 4 5 6 7);
        next
    }
}

/// Gathers four digits into nibbles: nibble `n` of result `i` is the number of bit `4n + i`.
#[inline(always)]
fn nibbles<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ((a, b), (c, d)) = (exchange(a, b, 1, 0x5555_5555), exchange(c, d, 1, 0x5555_5555));
    let ((a, c), (b, d)) = (exchange(a, c, 2, 0x3333_3333), exchange(b, d, 2, 0x3333_3333));
    [a, b, c, d]
}
