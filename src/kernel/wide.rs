//! Vectors of 512 bits, on every processor that has AVX-512.
//!
//! `fearless_simd` takes Skylake and Cascade Lake for AVX2, because they lack the later extensions. The
//! kernels want only one of those, for rules that are looked up. So they have this type instead.

#![expect(unsafe_code, reason = "fearless_simd has no token for early AVX-512")]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::Avx2;
use fearless_simd::prelude::*;

use super::vector::{Bits, Vector, Words};
use crate::model::Vectors;

/// Only [`run`](Self::run) makes the first one. So having one proves that the processor has AVX-512
/// F, VL, BW and DQ, and VBMI too if `VBMI` is set.
#[derive(Clone, Copy)]
pub(crate) struct Wide<const VBMI: bool>(__m512i, Avx2);

impl<const VBMI: bool> Wide<VBMI> {
    /// Gives `kernel` an empty vector. The kernel gets the instructions only if it is inlined.
    ///
    /// # Panics
    /// If `vectors` lack the instructions.
    #[inline(always)]
    pub fn run<T>(vectors: Vectors, kernel: impl FnOnce(Self) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave")]
        #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq")]
        fn early<T>(kernel: impl FnOnce(__m512i) -> T) -> T {
            kernel(_mm512_setzero_si512())
        }
        #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave")]
        #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi")]
        fn with_vbmi<T>(kernel: impl FnOnce(__m512i) -> T) -> T {
            kernel(_mm512_setzero_si512())
        }
        assert!(vectors.is_wide() && (vectors.looks_up() || !VBMI));
        let avx2 = vectors.level().as_avx2().expect("AVX-512 comes with AVX2");
        let kernel = {
            #[inline(always)]
            |nothing| kernel(Self(nothing, avx2))
        };
        // SAFETY: `avx2` proves the first list of features. `Vectors` is wide only if the four of AVX-512
        // were detected, and looks up only if VBMI was.
        unsafe { if VBMI { with_vbmi(kernel) } else { early(kernel) } }
    }
}

/// The `Wide` that some instructions make.
macro_rules! wide {
    ($proof:ident, $instructions:expr) => {
        // SAFETY: the proof is a `Wide`, and these instructions touch no memory.
        Self(unsafe { $instructions }, $proof.1)
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $other:ident: $type:ty, |$own:ident| $instructions:expr) => {
        impl<const VBMI: bool> $name<$type> for Wide<VBMI> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                let $own = self.0;
                wide!(self, $instructions)
            }
        }
    };
}

operator!(BitAnd, bitand, b: Self, |a| _mm512_and_si512(a, b.0));
operator!(BitOr, bitor, b: Self, |a| _mm512_or_si512(a, b.0));
operator!(BitXor, bitxor, b: Self, |a| _mm512_xor_si512(a, b.0));
operator!(Shl, shl, bits: u32, |a| _mm512_sllv_epi32(a, _mm512_set1_epi32(bits as i32)));
operator!(Shr, shr, bits: u32, |a| _mm512_srlv_epi32(a, _mm512_set1_epi32(bits as i32)));

impl<const VBMI: bool> Not for Wide<VBMI> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.filled(u32::MAX)
    }
}

impl<const VBMI: bool> Words for Wide<VBMI> {
    #[inline(always)]
    fn filled(self, word: u32) -> Self {
        wide!(self, _mm512_set1_epi32(word as i32))
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        Some(wide!(a, _mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0)))
    }
}

impl<const VBMI: bool> Vector for Wide<VBMI> {
    type Simd = Avx2;

    const PARTS: usize = 2;
    const LOOKS_UP: bool = VBMI;

    #[inline(always)]
    fn simd(self) -> Avx2 {
        self.1
    }

    #[inline(always)]
    fn loaded(self, words: &[u32]) -> Self {
        // SAFETY: `self` proves the instruction, which reads 16 words at any alignment.
        Self(unsafe { _mm512_loadu_si512(words[..16].as_ptr().cast()) }, self.1)
    }

    #[inline(always)]
    fn store_in(self, words: &mut [u32]) {
        // SAFETY: `self` proves the instruction, which writes 16 words at any alignment.
        unsafe { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn joined(self, part: impl Fn(usize) -> Bits<Avx2>) -> Self {
        let (low, high) = (part(0).into(), part(1).into());
        wide!(self, _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Bits<Avx2> {
        // SAFETY: `self` proves the instructions.
        let parts =
            unsafe { [_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0)] };
        parts[index].simd_into(self.1)
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let e = wide!(a, _mm512_unpacklo_epi32(a.0, b.0));
        let f = wide!(a, _mm512_unpacklo_epi32(c.0, d.0));
        let g = wide!(a, _mm512_unpackhi_epi32(a.0, b.0));
        let h = wide!(a, _mm512_unpackhi_epi32(c.0, d.0));
        [
            wide!(a, _mm512_unpacklo_epi64(e.0, f.0)),
            wide!(a, _mm512_unpackhi_epi64(e.0, f.0)),
            wide!(a, _mm512_unpacklo_epi64(g.0, h.0)),
            wide!(a, _mm512_unpackhi_epi64(g.0, h.0)),
        ]
    }

    #[inline(always)]
    fn rotated_in_fours(self) -> [Self; 2] {
        [
            wide!(self, _mm512_shuffle_epi32::<_MM_PERM_ADCB>(self.0)),
            wide!(self, _mm512_shuffle_epi32::<_MM_PERM_CBAD>(self.0)),
        ]
    }

    #[inline(always)]
    fn previous_words(self, before: Self) -> Self {
        wide!(self, _mm512_alignr_epi32::<15>(self.0, before.0))
    }

    #[inline(always)]
    fn next_words(self, after: Self) -> Self {
        wide!(self, _mm512_alignr_epi32::<1>(after.0, self.0))
    }

    #[inline(always)]
    fn shifted_longs(self) -> [Self; 2] {
        [wide!(self, _mm512_slli_epi64::<1>(self.0)), wide!(self, _mm512_srli_epi64::<1>(self.0))]
    }

    #[inline(always)]
    fn rotated_longs(self) -> [Self; 2] {
        [
            wide!(self, _mm512_alignr_epi64::<1>(self.0, self.0)),
            wide!(self, _mm512_alignr_epi64::<7>(self.0, self.0)),
        ]
    }

    #[inline(always)]
    fn shuffle(self, table: [u8; 16]) -> Self {
        let table: __m128i = bytemuck::cast(table);
        wide!(self, _mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), self.0))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Option<Self> {
        if !VBMI {
            return None;
        }
        let table = self.loaded(&bytemuck::cast::<_, [u32; 16]>(*table));
        Some(wide!(self, _mm512_permutexvar_epi8(self.0, table.0)))
    }

    #[inline(always)]
    fn by_top_bit(self, set: Self, clear: Self) -> Self {
        wide!(self, _mm512_mask_blend_epi8(_mm512_movepi8_mask(self.0), clear.0, set.0))
    }

    #[inline(always)]
    fn marked(self, bit: u32, a: Self, b: Self) -> Self {
        let (own, mark) = (self.0, self.filled(0x0101_0101 << bit).0);
        wide!(self, _mm512_mask_add_epi8(own, _mm512_test_epi8_mask(a.0, b.0), own, mark))
    }
}
