//! Vectors of cells, and the few things done to them for which x86 has a much better way than the
//! compiler finds.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16, u64x2};

/// 256 cells, which is what most kernels work in.
pub(crate) type Bits<S> = u32x8<S>;

/// Whether the processor's vectors hold two [`Bits`].
pub(crate) const fn is_wide<S: Simd>() -> bool {
    S::u32s::LEN == 2 * Bits::<S>::LEN
}

/// Whether this is x86 before SSE4.2, which has no instruction that looks bytes up in a table.
#[inline(always)]
pub(crate) fn lacks_byte_shuffles<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if simd.level().as_sse4_2().is_none() {
        return true;
    }
    let _ = simd;
    false
}

/// One or two [`Bits`] side by side.
pub(crate) trait Vector<S: Simd>: SimdInt<S, Element = u32> {
    fn from_parts(part: impl Fn(usize) -> Bits<S>) -> Self;

    fn part(self, index: usize) -> Bits<S>;

    /// The function whose value is bit `4a + 2b + c` of `TABLE`, if that is a single instruction.
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self>;

    /// The entry of `table` for the low six bits of each byte, if that is a single instruction.
    #[inline(always)]
    fn look_up(self, _table: &[u8; 64]) -> Option<Self> {
        None
    }

    /// Transposes the first four words of each vector as a 4×4 matrix, likewise the next four, and so on.
    fn transpose(rows: [Self; 4]) -> [Self; 4];
}

impl<S: Simd> Vector<S> for Bits<S> {
    #[inline(always)]
    fn from_parts(part: impl Fn(usize) -> Bits<S>) -> Self {
        part(0)
    }

    #[inline(always)]
    fn part(self, _: usize) -> Bits<S> {
        self
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = a.token().level().as_avx512() {
            return Some(
                x86::gate_256::<TABLE>(avx512, a.into(), b.into(), c.into()).simd_into(a.token()),
            );
        }
        let _ = (a, b, c);
        None
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let simd = a.token();
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            let [a, b, c, d] = x86::transpose_256(avx2, [a.into(), b.into(), c.into(), d.into()]);
            return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
        }
        let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
        let (low, high) =
            (transpose_128([a.0, b.0, c.0, d.0]), transpose_128([a.1, b.1, c.1, d.1]));
        let mut rows = [Self::splat(simd, 0); 4];
        for (row, (low, high)) in rows.iter_mut().zip(low.into_iter().zip(high)) {
            *row = low.combine(high);
        }
        rows
    }
}

impl<S: Simd> Vector<S> for u32x16<S> {
    #[inline(always)]
    fn from_parts(part: impl Fn(usize) -> Bits<S>) -> Self {
        part(0).combine(part(1))
    }

    #[inline(always)]
    fn part(self, index: usize) -> Bits<S> {
        if index == 0 { self.split().0 } else { self.split().1 }
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = a.token().level().as_avx512() {
            return Some(
                x86::gate_512::<TABLE>(avx512, a.into(), b.into(), c.into()).simd_into(a.token()),
            );
        }
        let _ = (a, b, c);
        None
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Option<Self> {
        let simd = self.token();
        let table = fearless_simd::u8x64::load_array_ref(simd, table);
        Some(x86::look_up_512(simd.level().as_avx512()?, table.into(), self.into()).simd_into(simd))
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        #[cfg(target_arch = "x86_64")]
        if let (simd, Some(avx512)) = (a.token(), a.token().level().as_avx512()) {
            let [a, b, c, d] = x86::transpose_512(avx512, [a.into(), b.into(), c.into(), d.into()]);
            return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
        }
        let [low, high] = [0, 1].map(|i| Bits::transpose([a, b, c, d].map(|row| row.part(i))));
        std::array::from_fn(|row| low[row].combine(high[row]))
    }
}

#[inline(always)]
fn transpose_128<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> [u32x4<S>; 4] {
    let (ab, cd) = (a.interleave(b), c.interleave(d));
    let first = ab.0.bitcast::<u64x2<S>>().interleave(cd.0.bitcast::<u64x2<S>>());
    let last = ab.1.bitcast::<u64x2<S>>().interleave(cd.1.bitcast::<u64x2<S>>());
    [first.0.bitcast(), first.1.bitcast(), last.0.bitcast(), last.1.bitcast()]
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::kernel;

    kernel!(
        #[inline(always)]
        pub fn gate_256<const TABLE: i32>(
            avx512: Avx512,
            a: __m256i,
            b: __m256i,
            c: __m256i,
        ) -> __m256i {
            _mm256_ternarylogic_epi32::<TABLE>(a, b, c)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn gate_512<const TABLE: i32>(
            avx512: Avx512,
            a: __m512i,
            b: __m512i,
            c: __m512i,
        ) -> __m512i {
            _mm512_ternarylogic_epi32::<TABLE>(a, b, c)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn look_up_512(avx512: Avx512, table: __m512i, indices: __m512i) -> __m512i {
            _mm512_permutexvar_epi8(indices, table)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn transpose_256(avx2: Avx2, rows: [__m256i; 4]) -> [__m256i; 4] {
            let [a, b, c, d] = rows;
            let (e, f) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let (g, h) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
            let (low, high) = (_mm256_unpacklo_epi64, _mm256_unpackhi_epi64);
            [low(e, f), high(e, f), low(g, h), high(g, h)]
        }
    );

    kernel!(
        #[inline(always)]
        pub fn transpose_512(avx512: Avx512, rows: [__m512i; 4]) -> [__m512i; 4] {
            let [a, b, c, d] = rows;
            let (e, f) = (_mm512_unpacklo_epi32(a, b), _mm512_unpacklo_epi32(c, d));
            let (g, h) = (_mm512_unpackhi_epi32(a, b), _mm512_unpackhi_epi32(c, d));
            let (low, high) = (_mm512_unpacklo_epi64, _mm512_unpackhi_epi64);
            [low(e, f), high(e, f), low(g, h), high(g, h)]
        }
    );
}
