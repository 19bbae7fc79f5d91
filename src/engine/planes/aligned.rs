//! Memory for planes.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

const WORDS_A_LINE: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; WORDS_A_LINE]);

/// Words that start on a cache line, since a vector that lies across two is slower to load and store.
#[derive(Default)]
pub(super) struct AlignedWords(Box<[CacheLine]>);

impl AlignedWords {
    /// `len` must fill whole lines, as every plane does.
    pub fn zeroed(len: usize) -> Self {
        assert!(len.is_multiple_of(WORDS_A_LINE));
        Self(bytemuck::zeroed_slice_box(len / WORDS_A_LINE))
    }
}

impl Deref for AlignedWords {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for AlignedWords {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
