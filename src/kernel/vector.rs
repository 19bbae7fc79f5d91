//! Vectors of cells, and the few things that the kernels do to them.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x4, u32x8, u64x2, u64x4};

/// 256 cells, which is what most kernels work in.
pub(crate) type Bits<S> = u32x8<S>;

/// The gate that gives its second input where its first is set, and else its third.
pub(super) const CHOOSE: i32 = 0b1100_1010;

/// Rows of 32 cells: one word, or a vector of words.
pub(crate) trait Words:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// `word` in every place. Having a vector is the proof that the processor can make another.
    fn filled(self, word: u32) -> Self;

    /// The function whose value is bit `4a + 2b + c` of `TABLE`, if that is a single instruction.
    #[inline(always)]
    fn gate<const TABLE: i32>(_a: Self, _b: Self, _c: Self) -> Option<Self> {
        None
    }

    /// The bits of `set` where this has ones, and of `clear` elsewhere.
    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        Self::gate::<CHOOSE>(self, set, clear).unwrap_or(clear ^ (set ^ clear) & self)
    }
}

impl Words for u32 {
    fn filled(self, word: u32) -> Self {
        word
    }
}

/// One or two [`Bits`] side by side.
pub(crate) trait Vector: Words {
    /// The instructions for a part.
    type Simd: Simd;

    const PARTS: usize;
    const WORDS: usize = 8 * Self::PARTS;
    /// Whether [`look_up`](Self::look_up) gives an answer.
    const LOOKS_UP: bool = false;

    fn simd(self) -> Self::Simd;

    /// The first of `words`.
    fn loaded(self, words: &[u32]) -> Self;

    /// Overwrites the first of `words`.
    fn store_in(self, words: &mut [u32]);

    fn joined(self, part: impl Fn(usize) -> Bits<Self::Simd>) -> Self;

    fn part(self, index: usize) -> Bits<Self::Simd>;

    /// Transposes the first four words of each vector as a 4×4 matrix, likewise the next four, and so on.
    fn transpose(rows: [Self; 4]) -> [Self; 4];

    /// Each word moved to the place before, and to the place after, round its group of four.
    fn rotated_in_fours(self) -> [Self; 2];

    /// The word before each word, if `before` comes just before this vector.
    fn previous_words(self, before: Self) -> Self;

    /// The word after each word, if `after` comes just after this vector.
    fn next_words(self, after: Self) -> Self;

    /// Each long, which is a pair of words, shifted up by a bit and down by a bit.
    fn shifted_longs(self) -> [Self; 2];

    /// Each long moved to the place before, and to the place after, round the whole vector.
    fn rotated_longs(self) -> [Self; 2];

    /// The entry of `table` for each byte, which must be below 16.
    fn shuffle(self, table: [u8; 16]) -> Self;

    /// The entry of `table` for the low six bits of each byte, if that is a single instruction.
    #[inline(always)]
    fn look_up(self, _table: &[u8; 64]) -> Option<Self> {
        None
    }

    /// The byte of `set` for each byte whose top bit is set, and else the byte of `clear`.
    fn by_top_bit(self, set: Self, clear: Self) -> Self;

    /// Sets `bit`, which must be clear, in each byte for which the bytes of `a` and `b` share a bit.
    fn marked(self, bit: u32, a: Self, b: Self) -> Self;
}

#[inline(always)]
pub(crate) fn no_bits<S: Simd>(simd: S) -> Bits<S> {
    Bits::splat(simd, 0)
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

impl<S: Simd> Words for Bits<S> {
    #[inline(always)]
    fn filled(self, word: u32) -> Self {
        Self::splat(self.token(), word)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        let avx512 = a.token().level().as_avx512()?;
        Some(x86::gate::<TABLE>(avx512, a.into(), b.into(), c.into()).simd_into(a.token()))
    }
}

impl<S: Simd> Vector for Bits<S> {
    type Simd = S;

    const PARTS: usize = 1;

    #[inline(always)]
    fn simd(self) -> S {
        self.token()
    }

    #[inline(always)]
    fn loaded(self, words: &[u32]) -> Self {
        Self::from_slice(self.token(), &words[..8])
    }

    #[inline(always)]
    fn store_in(self, words: &mut [u32]) {
        self.store_slice(&mut words[..8]);
    }

    #[inline(always)]
    fn joined(self, part: impl Fn(usize) -> Self) -> Self {
        part(0)
    }

    #[inline(always)]
    fn part(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let simd = a.token();
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            let [a, b, c, d] = x86::transpose(avx2, [a.into(), b.into(), c.into(), d.into()]);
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

    #[inline(always)]
    fn rotated_in_fours(self) -> [Self; 2] {
        [self.slide_within_blocks::<1>(self), self.slide_within_blocks::<3>(self)]
    }

    #[inline(always)]
    fn previous_words(self, before: Self) -> Self {
        before.slide::<7>(self)
    }

    #[inline(always)]
    fn next_words(self, after: Self) -> Self {
        self.slide::<1>(after)
    }

    #[inline(always)]
    fn shifted_longs(self) -> [Self; 2] {
        let longs: u64x4<S> = self.bitcast();
        [(longs << 1).bitcast(), (longs >> 1).bitcast()]
    }

    #[inline(always)]
    fn rotated_longs(self) -> [Self; 2] {
        [self.slide::<2>(self), self.slide::<6>(self)]
    }

    #[inline(always)]
    fn shuffle(self, table: [u8; 16]) -> Self {
        let table = u8x32::block_splat(u8x16::from_slice(self.token(), &table));
        Self::from_bytes(table.swizzle_dyn_within_blocks(self.to_bytes()))
    }

    #[inline(always)]
    fn by_top_bit(self, set: Self, clear: Self) -> Self {
        Self::from_bytes(self.to_bytes().simd_gt(0x7F).select(set.to_bytes(), clear.to_bytes()))
    }

    #[inline(always)]
    fn marked(self, bit: u32, a: Self, b: Self) -> Self {
        let (nothing, mark) = (self.filled(0), self.filled(0x0101_0101 << bit));
        let is_unmarked = (a & b).to_bytes().simd_eq(0);
        self | !Self::from_bytes(is_unmarked.select((!nothing).to_bytes(), nothing.to_bytes()))
            & mark
    }
}

#[inline(always)]
fn transpose_128<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> [u32x4<S>; 4] {
    let (ab, cd) = (a.interleave(b), c.interleave(d));
    let first = ab.0.bitcast::<u64x2<S>>().interleave(cd.0.bitcast::<u64x2<S>>());
    let last = ab.1.bitcast::<u64x2<S>>().interleave(cd.1.bitcast::<u64x2<S>>());
    [first.0.bitcast(), first.1.bitcast(), last.0.bitcast(), last.1.bitcast()]
}

/// Here x86 has a much better way than the compiler finds.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::kernel;

    kernel!(
        #[inline(always)]
        pub fn gate<const TABLE: i32>(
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
        pub fn transpose(avx2: Avx2, rows: [__m256i; 4]) -> [__m256i; 4] {
            let [a, b, c, d] = rows;
            let (e, f) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let (g, h) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
            let (low, high) = (_mm256_unpacklo_epi64, _mm256_unpackhi_epi64);
            [low(e, f), high(e, f), low(g, h), high(g, h)]
        }
    );
}
