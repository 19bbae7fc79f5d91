//! The parts from which a rule's table is looked up.

use fearless_simd::prelude::*;

use super::vector::Vector;

pub(super) const LOW_NIBBLES: u32 = 0x0F0F_0F0F;
/// The gate that gives its second input where its first is set, and else its third.
pub(super) const SELECT: i32 = 0b1100_1010;

/// A table of 512 bits, in the four pieces that a shuffle can hold.
pub(super) struct Quarters(pub [[u8; 16]; 4]);

impl Quarters {
    /// All ones in each byte whose entry is 0. The top bits of `quarter` choose the quarter, `byte`
    /// is the index within it, and `bit` has just the entry's bit set.
    #[inline(always)]
    pub fn dead<S: Simd, V: Vector<S>>(&self, quarter: [V; 2], byte: V, bit: V) -> V {
        let entry = {
            #[inline(always)]
            |quarter: usize| shuffle(self.0[quarter], byte).to_bytes()
        };
        let (odd, late) =
            (quarter[0].to_bytes().simd_gt(0x7F), quarter[1].to_bytes().simd_gt(0x7F));
        let byte = late.select(odd.select(entry(3), entry(2)), odd.select(entry(1), entry(0)));
        let is_dead = (V::from_bytes(byte) & bit).to_bytes().simd_eq(0);
        let nothing = V::splat(bit.token(), 0);
        V::from_bytes(is_dead.select((!nothing).to_bytes(), nothing.to_bytes()))
    }
}

/// The entry of `table` for each byte of `index`.
#[inline(always)]
pub(super) fn shuffle<S: Simd, V: Vector<S>>(table: [u8; 16], index: V) -> V {
    let block = <V::ByteVector as SimdBase<S>>::Block::from_slice(index.token(), &table);
    V::from_bytes(V::ByteVector::block_splat(block).swizzle_dyn_within_blocks(index.to_bytes()))
}

/// Swaps the bits of `high` in `mask` with those of `low` that lie `distance` above them.
#[inline(always)]
pub(super) fn exchange<S: Simd, V: Vector<S>>(low: V, high: V, distance: u32, mask: u32) -> (V, V) {
    let mask = V::splat(low.token(), mask);
    let differing = (low >> distance ^ high) & mask;
    (
        V::gate::<SELECT>(mask, low, high << distance).unwrap_or(low ^ differing << distance),
        V::gate::<SELECT>(mask, low >> distance, high).unwrap_or(high ^ differing),
    )
}

/// `row`, shifted so that bit `from` is at `to`.
#[inline(always)]
pub(super) fn shifted<S: Simd, V: Vector<S>>(row: V, from: i32, to: i32) -> V {
    if from < to { row << to.abs_diff(from) } else { row >> to.abs_diff(from) }
}
