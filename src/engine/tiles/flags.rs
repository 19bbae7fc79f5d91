//! Which tiles are awake: a byte each, which any thread may set with a plain store.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::kernel::vector::Bits;
use crate::store::block::ones;

/// The number of flags that are read at once.
pub(super) const GROUP: usize = 64;

pub(super) type Group = [AtomicU8; GROUP];

/// For each byte, the places of its ones.
static ONES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0_usize;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        // A later one overwrites the place of a zero.
        table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u32;
        entry += 1;
    }
    table
};

fn lowered() -> Group {
    [const { AtomicU8::new(0) }; GROUP]
}

#[derive(Default)]
pub(super) struct Flags(Vec<Group>);

impl Flags {
    /// Makes room for at least `count` flags.
    pub fn cover(&mut self, count: usize) {
        self.0.resize_with(count.div_ceil(GROUP).max(self.0.len()), lowered);
    }

    #[inline(always)]
    pub fn each(&self) -> &[AtomicU8] {
        self.0.as_flattened()
    }

    pub fn raise(&self, index: usize) {
        self.each()[index].store(1, Relaxed);
    }

    #[inline]
    pub fn is_raised(&self, index: usize) -> bool {
        self.each()[index].load(Relaxed) != 0
    }

    #[inline(always)]
    pub fn raised(&self, below: usize) -> impl Iterator<Item = usize> {
        // Eight flags are one word, and most words are 0.
        let eights = self.each().as_chunks::<8>().0.iter().take(below.div_ceil(8));
        eights.enumerate().flat_map(|(eight, flags)| {
            let word = u64::from_le_bytes(flags.each_ref().map(|flag| flag.load(Relaxed)));
            ones(word).map(move |bit| 8 * eight + bit as usize / 8)
        })
    }

    pub fn groups(&mut self) -> &mut [Group] {
        &mut self.0
    }
}

/// Lowers the flags of `group`, and returns a bit for each that was raised.
#[inline(always)]
fn take<S: Simd>(simd: S, group: &mut Group) -> u64 {
    let mut bytes = [0; GROUP];
    for (byte, flag) in bytes.iter_mut().zip(&mut *group) {
        *byte = std::mem::take(flag.get_mut());
    }
    !u8x64::load_array(simd, bytes).simd_eq(0).to_bitmask()
}

/// The tiles to be stepped in one step.
#[derive(Default)]
pub(super) struct Awake {
    pub tiles: Flags,
    /// A flag for each group of tiles with one awake, so that a few busy tiles among millions
    /// are found quickly. It is only kept up while they are few.
    pub groups: Flags,
    pub groups_known: bool,
}

impl Awake {
    pub fn cover(&mut self, count: usize) {
        self.tiles.cover(count);
        self.groups.cover(count.div_ceil(GROUP));
    }

    pub fn wake(&self, tile: usize) {
        self.tiles.raise(tile);
        self.groups.raise(tile / GROUP);
    }
}

/// Lowers a stretch of flags, and lists those that were raised, a batch at a time.
pub(super) struct AwakeTiles<'a> {
    /// The number of the first flag.
    first: usize,
    flags: &'a mut [Group],
    /// The flags of the groups themselves, where they are known.
    busy_groups: Option<&'a mut [Group]>,
    /// The groups to look at next: bit `i` is the group `GROUP * (stretches - 1) + i`.
    busy: u64,
    stretches: usize,
}

/// Room for a batch: a whole group may follow one that almost filled it.
pub(super) type TileList<T> = [T; 2 * GROUP + 8];

impl<'a> AwakeTiles<'a> {
    pub fn new(first: usize, flags: &'a mut [Group], busy_groups: Option<&'a mut [Group]>) -> Self {
        Self { first, flags, busy_groups, busy: 0, stretches: 0 }
    }

    /// Fills the start of `batch`, and returns how much. It is 0 only at the end.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, batch: &mut TileList<u32>) -> usize {
        let mut count = 0;
        while count < GROUP {
            if self.busy == 0 {
                let left = self.flags.len().saturating_sub(self.stretches * GROUP);
                if left == 0 {
                    break;
                }
                self.busy = match &mut self.busy_groups {
                    Some(groups) => take(simd, &mut groups[self.stretches]),
                    None => u64::MAX >> GROUP.saturating_sub(left),
                };
                self.stretches += 1;
                continue;
            }
            let group = (self.stretches - 1) * GROUP + self.busy.trailing_zeros() as usize;
            self.busy &= self.busy - 1;
            let raised = take(simd, &mut self.flags[group]);
            // Eight numbers are written for each byte, needed or not, so that there is no branch to predict.
            for (first, byte) in (self.first + group * GROUP..).step_by(8).zip(raised.to_le_bytes())
            {
                let numbers = Bits::load_array_ref(simd, &ONES[usize::from(byte)]) + first as u32;
                numbers.store_slice(&mut batch[count..count + 8]);
                count += byte.count_ones() as usize;
            }
        }
        count
    }
}
