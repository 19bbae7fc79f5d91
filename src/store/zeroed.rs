//! Memory for large tables that are read at random.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A fixed number of `T`s.
///
/// Large tables are mapped straight from the system. That returns them at once when they are
/// dropped, which keeps a memory limit honest, and lets them ask for huge pages, without which a
/// random look-up misses the TLB as well as the cache.
pub(crate) enum ZeroedArray<T> {
    Small(Box<[T]>),
    Large(MmapMut, PhantomData<T>),
}

pub(crate) fn zeroed_array<T: Pod>(len: usize) -> ZeroedArray<T> {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = len * size_of::<T>();
    match (bytes >= HUGE_PAGE).then(|| MmapMut::map_anon(bytes)) {
        Some(Ok(map)) => {
            // It is only advice: without huge pages the table is merely slower.
            #[cfg(target_os = "linux")]
            map.advise(memmap2::Advice::HugePage).ok();
            ZeroedArray::Large(map, PhantomData)
        }
        _ => ZeroedArray::Small(bytemuck::zeroed_slice_box(len)),
    }
}

impl<T: Pod> Deref for ZeroedArray<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            Self::Large(map, _) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> DerefMut for ZeroedArray<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            Self::Large(map, _) => bytemuck::cast_slice_mut(map),
        }
    }
}

/// Starts to fetch `item` into the cache, so that several misses can overlap.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that can be observed.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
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
