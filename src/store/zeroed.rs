//! Memory for large tables that are read at random.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::Zeroable;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Whether [`Draining`] gives memory back as it goes.
pub(crate) const DRAINS_IN_PLACE: bool = cfg!(target_os = "linux");

/// A fixed number of `T`s.
///
/// Large tables are mapped straight from the system. That returns them at once when they are
/// dropped, which keeps a memory limit honest, and lets them ask for huge pages, without which a
/// random look-up misses the TLB as well as the cache.
pub(crate) enum ZeroedArray<T> {
    Small(Box<[T]>),
    /// The map is of whole huge pages, which the system then aligns. It holds so many items.
    Large(MmapMut, usize),
}

pub(crate) fn zeroed_array<T: Zeroable>(len: usize) -> ZeroedArray<T> {
    let bytes = len * size_of::<T>();
    match (bytes >= HUGE_PAGE).then(|| MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))) {
        Some(Ok(map)) => {
            // It is only advice: without huge pages the table is merely slower.
            #[cfg(target_os = "linux")]
            map.advise(memmap2::Advice::HugePage).ok();
            ZeroedArray::Large(map, len)
        }
        _ => ZeroedArray::Small(bytemuck::zeroed_slice_box(len)),
    }
}

/// An array that is read once, in order, and freed as it goes. So one table can be poured into
/// another without the memory for both.
pub(crate) struct Draining<T> {
    array: ZeroedArray<T>,
    /// The items that were handed out last.
    stretch: Range<usize>,
}

impl<T: Zeroable> Draining<T> {
    pub fn next_stretch(&mut self) -> Option<&[T]> {
        const { assert!(HUGE_PAGE.is_multiple_of(size_of::<T>())) };
        let Range { start, end } = self.stretch;
        self.array.release(start * size_of::<T>(), (end - start) * size_of::<T>());
        self.stretch = end..self.array.len().min(end + HUGE_PAGE / size_of::<T>());
        Some(&self.array[self.stretch.clone()]).filter(|items| !items.is_empty())
    }
}

impl<T> ZeroedArray<T> {
    pub fn drain(self) -> Draining<T> {
        Draining { array: self, stretch: 0..0 }
    }

    #[cfg(target_os = "linux")]
    fn release(&mut self, start: usize, bytes: usize) {
        if let Self::Large(map, _) = self
            && bytes > 0
        {
            // SAFETY: the pages become zeros, which are valid `T`s, and nothing borrows them.
            unsafe { map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, bytes) }
                .ok();
        }
    }

    #[cfg(not(target_os = "linux"))]
    fn release(&mut self, _: usize, _: usize) {}
}

impl<T: Zeroable> Deref for ZeroedArray<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            // SAFETY: the map starts on a page, so it is aligned. It has room for `len` items,
            // and holds zeros or `T`s.
            Self::Large(map, len) => unsafe {
                std::slice::from_raw_parts(map.as_ptr().cast(), *len)
            },
        }
    }
}

impl<T: Zeroable> DerefMut for ZeroedArray<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            // SAFETY: as for `deref`.
            Self::Large(map, len) => unsafe {
                std::slice::from_raw_parts_mut(map.as_mut_ptr().cast(), *len)
            },
        }
    }
}

/// Starts to fetch `item` into the cache, so that several misses can overlap.
#[inline(always)]
pub(crate) fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that can be observed.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// The place in `table` for `hash`. The highest bits choose it, so that moving a table into a
/// larger one reads and writes memory in order.
#[inline(always)]
pub(crate) fn home<T>(table: &[T], hash: u32) -> usize {
    ((u64::from(hash) * table.len() as u64) >> 32) as usize
}

/// The place after `at`, where a probe goes on.
#[inline(always)]
pub(crate) fn next_place<T>(table: &[T], at: usize) -> usize {
    if at + 1 == table.len() { 0 } else { at + 1 }
}
