//! Any rule at all, looked up in its table with byte shuffles.
//!
//! ```text
//! quarter  quarter  byte     The table is four quarters of 16 bytes of 8 bits. The cells that
//! byte     byte     byte     choose a byte, and those that choose a bit, are first gathered
//! bit      bit      bit      into nibbles. A shuffle then serves one cell of every eight.
//! ```

use fearless_simd::prelude::*;

use super::logic::{Logic, Triple};
use super::vector::{Vector, lacks_byte_shuffles};
use crate::model::rule::RuleTable;

const LOW_NIBBLES: u32 = 0x0F0F_0F0F;
const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

const SELECT: i32 = 0b1100_1010;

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
    quarters: [[u8; 16]; 4],
    /// The same bytes, with the six bits of their index in the opposite order.
    mirrored: [u8; 64],
}

impl Logic for Lookup {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn next<S: Simd, V: Vector<S>>(
        &self,
        before: &Triple<V>,
        here: &Triple<V>,
        after: &Triple<V>,
    ) -> V {
        let nothing = V::splat(here.middle.token(), 0);
        let quarter = [before.middle, before.first];
        let bytes = nibbles([here.last, here.middle, here.first, before.last]);
        let bits = nibbles([after.last, after.middle, after.first, nothing]);
        if V::ByteVector::LEN == size_of_val(&self.quarters) {
            self.whole(quarter, bytes, bits)
        } else if lacks_byte_shuffles(nothing.token()) {
            self.by_imitated_shuffles(quarter, bytes, bits)
        } else {
            self.by_quarters(quarter, bytes, bits)
        }
    }

    /// A shift brings three cells of a row to the bottom of each byte, so nothing need be gathered.
    #[inline(always)]
    fn next_in_words<S: Simd, V: Vector<S>>(&self, [above, here, below]: [V; 3]) -> Option<V> {
        let low_three = V::splat(here.token(), 0x0707_0707);
        let shifted = {
            #[inline(always)]
            |row: V, from: u32, to: u32| {
                if from < to { row << (to - from) } else { row >> (from - to) }
            }
        };
        let mut next = V::splat(here.token(), 0);
        for bit in 0..8 {
            let index =
                V::gate::<SELECT>(low_three, shifted(above, bit, 1), shifted(here, bit, 4))?;
            let entry = index.look_up(&self.mirrored)?
                & shifted(below, bit, 1).look_up(&MIRRORED_POWERS)?;
            let alive = next | 0x0101_0101 << bit;
            next = V::from_bytes(
                entry.to_bytes().simd_eq(0).select(next.to_bytes(), alive.to_bytes()),
            );
        }
        Some(next)
    }
}

impl Lookup {
    pub fn new(table: &RuleTable) -> Self {
        let bytes = *table.bytes();
        let mirrored = std::array::from_fn(|i| bytes[usize::from((i as u8).reverse_bits() >> 2)]);
        Self { quarters: bytemuck::cast(bytes), mirrored }
    }

    /// For a vector that holds the whole table.
    #[inline(always)]
    fn whole<S: Simd, V: Vector<S>>(&self, [odd, late]: [V; 2], bytes: [V; 4], bits: [V; 4]) -> V {
        let nothing = V::splat(odd.token(), 0);
        let table = V::ByteVector::from_slice(odd.token(), self.quarters.as_flattened());
        let quarters = nibbles([odd, late, nothing, nothing]);
        let mut next = nothing;
        for i in 0..4 {
            let (low, high) = exchange(bytes[i], quarters[i], 4, LOW_NIBBLES);
            for (byte, bit, place) in [(low, bits[i], i), (high, bits[i] >> 4, i + 4)] {
                let byte = V::from_bytes(table.swizzle_dyn(byte.to_bytes()));
                let is_dead = (byte & shuffle(POWERS, bit & LOW_NIBBLES)).to_bytes().simd_eq(0);
                let alive = next | 0x0101_0101 << place;
                next = V::from_bytes(is_dead.select(next.to_bytes(), alive.to_bytes()));
            }
        }
        next
    }

    /// Imitating a shuffle takes so much code that inlining it in every kernel would take a
    /// quarter of the library's build. It needs no instruction that the caller had to choose.
    #[inline(never)]
    fn by_imitated_shuffles<S: Simd, V: Vector<S>>(
        &self,
        quarter: [V; 2],
        bytes: [V; 4],
        bits: [V; 4],
    ) -> V {
        self.by_quarters(quarter, bytes, bits)
    }

    #[inline(always)]
    fn by_quarters<S: Simd, V: Vector<S>>(
        &self,
        [odd, late]: [V; 2],
        bytes: [V; 4],
        bits: [V; 4],
    ) -> V {
        let mut next = V::splat(odd.token(), 0);
        // Unrolled by hand, so that every shift is a constant.
        macro_rules! cells {
            ($($bit:literal)*) => {$(
                let nibble = {
                    #[inline(always)]
                    |packed: &[V; 4]| packed[$bit % 4] >> ($bit / 4 * 4) & LOW_NIBBLES
                };
                let quarter = [odd << (7 - $bit), late << (7 - $bit)];
                next |= !self.dead(quarter, nibble(&bytes), nibble(&bits)) & 0x0101_0101 << $bit;
            )*};
        }
        cells!(0 1 2 3 4 5 6 7);
        next
    }

    /// All ones in each byte whose cell will be dead. The top bits of `quarter` choose the quarter.
    #[inline(always)]
    fn dead<S: Simd, V: Vector<S>>(&self, quarter: [V; 2], byte: V, bit: V) -> V {
        let entry = {
            #[inline(always)]
            |quarter: usize| shuffle(self.quarters[quarter], byte).to_bytes()
        };
        let (odd, late) =
            (quarter[0].to_bytes().simd_gt(0x7F), quarter[1].to_bytes().simd_gt(0x7F));
        let byte = late.select(odd.select(entry(3), entry(2)), odd.select(entry(1), entry(0)));
        let is_dead = (V::from_bytes(byte) & shuffle(POWERS, bit)).to_bytes().simd_eq(0);
        let nothing = V::splat(bit.token(), 0);
        V::from_bytes(is_dead.select((!nothing).to_bytes(), nothing.to_bytes()))
    }
}

/// The entry of `table` for each byte of `index`.
#[inline(always)]
fn shuffle<S: Simd, V: Vector<S>>(table: [u8; 16], index: V) -> V {
    let block = <V::ByteVector as SimdBase<S>>::Block::from_slice(index.token(), &table);
    V::from_bytes(V::ByteVector::block_splat(block).swizzle_dyn_within_blocks(index.to_bytes()))
}

/// Gathers four digits into nibbles: nibble `n` of result `i` is the number of bit `4n + i`.
#[inline(always)]
fn nibbles<S: Simd, V: Vector<S>>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ((a, b), (c, d)) = (exchange(a, b, 1, 0x5555_5555), exchange(c, d, 1, 0x5555_5555));
    let ((a, c), (b, d)) = (exchange(a, c, 2, 0x3333_3333), exchange(b, d, 2, 0x3333_3333));
    [a, b, c, d]
}

/// Swaps the bits of `high` in `mask` with those of `low` that lie `distance` above them.
#[inline(always)]
fn exchange<S: Simd, V: Vector<S>>(low: V, high: V, distance: u32, mask: u32) -> (V, V) {
    let mask = V::splat(low.token(), mask);
    let differing = (low >> distance ^ high) & mask;
    (
        V::gate::<SELECT>(mask, low, high << distance).unwrap_or(low ^ differing << distance),
        V::gate::<SELECT>(mask, low >> distance, high).unwrap_or(high ^ differing),
    )
}
