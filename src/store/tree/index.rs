//! Finds a stored square by its hash.

use super::Id;
use crate::store::zeroed::{ZeroedArray, home, prefetch, zeroed_array};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Slot {
    /// The high half of the hash. It spares most looks at the square, and all when growing.
    tag: u32,
    id: Id,
}

/// An open-addressed table.
pub(super) struct Index {
    slots: ZeroedArray<Slot>,
    used: usize,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: zeroed_array(256), used: 0 }
    }
}

impl Index {
    /// The id with this hash that `matches`, or else `fresh`, which is then recorded.
    #[inline]
    pub fn find_or_insert(&mut self, hash: u64, fresh: Id, matches: impl Fn(Id) -> bool) -> Id {
        let tag = (hash >> 32) as u32;
        let slot = Self::probe(&mut self.slots, tag, matches);
        if !slot.id.is_empty() {
            return slot.id;
        }
        *slot = Slot { tag, id: fresh };
        self.used += 1;
        if self.used > self.slots.len() / 2 {
            self.grow();
        }
        fresh
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots[home(&self.slots, (hash >> 32) as u32)]);
    }

    #[inline]
    fn probe(slots: &mut [Slot], tag: u32, matches: impl Fn(Id) -> bool) -> &mut Slot {
        let mut at = home(slots, tag);
        while !(slots[at].id.is_empty() || (slots[at].tag == tag && matches(slots[at].id))) {
            at = (at + 1) & (slots.len() - 1);
        }
        &mut slots[at]
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger = zeroed_array(2 * self.slots.len());
        for &slot in self.slots.iter().filter(|slot| !slot.id.is_empty()) {
            *Self::probe(&mut larger, slot.tag, |_| false) = slot;
        }
        self.slots = larger;
    }

    /// The bytes in use, and if the table is about to grow, those of its successor.
    pub fn memory(&self) -> usize {
        let tables = if self.used > self.slots.len() / 32 * 15 { 3 } else { 1 };
        tables * size_of_val(&self.slots[..])
    }
}
