//! The parts from which a rule's table is looked up.

use super::vector::{CHOOSE, Vector};

pub(super) const LOW_NIBBLES: u32 = 0x0F0F_0F0F;

/// A table of 512 bits, in the four pieces that a shuffle can hold.
pub(super) struct Quarters(pub [[u8; 16]; 4]);

impl Quarters {
    /// A byte of the table for each byte of the vectors. The top bits of `odd` and `late` choose the
    /// quarter, and `index` is the place within it.
    #[inline(always)]
    pub fn bytes<V: Vector>(&self, [odd, late]: [V; 2], index: V) -> V {
        let [a, b, c, d] = self.0;
        let early_half = odd.by_top_bit(index.shuffle(b), index.shuffle(a));
        late.by_top_bit(odd.by_top_bit(index.shuffle(d), index.shuffle(c)), early_half)
    }
}

#[inline(always)]
pub(super) fn low_nibbles<V: Vector>(bytes: V) -> V {
    bytes & bytes.filled(LOW_NIBBLES)
}

/// Swaps the bits of `high` in `mask` with those of `low` that lie `distance` above them.
#[inline(always)]
pub(super) fn exchange<V: Vector>(low: V, high: V, distance: u32, mask: u32) -> (V, V) {
    let mask = low.filled(mask);
    let differing = (low >> distance ^ high) & mask;
    // Without gates of three inputs, the two results share most of their work.
    (
        V::gate::<CHOOSE>(mask, low, high << distance).unwrap_or(low ^ differing << distance),
        V::gate::<CHOOSE>(mask, low >> distance, high).unwrap_or(high ^ differing),
    )
}

/// `row`, shifted so that bit `from` is at `to`.
#[inline(always)]
pub(super) fn shifted<V: Vector>(row: V, from: i32, to: i32) -> V {
    if from < to { row << to.abs_diff(from) } else { row >> to.abs_diff(from) }
}
