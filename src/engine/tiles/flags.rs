//! Which tiles are awake: a byte each, which any thread may set with a plain store.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// The number of flags that are read at once.
pub(super) const GROUP: usize = 64;

pub(super) type Group = [AtomicU8; GROUP];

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

    pub fn is_raised(&self, index: usize) -> bool {
        self.each()[index].load(Relaxed) != 0
    }

    pub fn groups(&mut self) -> &mut [Group] {
        &mut self.0
    }
}

/// Lowers the flags of `group`, and returns a bit for each that was raised.
#[inline(always)]
pub(super) fn take<S: Simd>(simd: S, group: &mut Group) -> u64 {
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
