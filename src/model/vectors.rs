//! Which vector instructions the kernels use.

use fearless_simd::Level;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    level: Level,
    /// Whether the kernels that can work in 512 bits do so.
    is_wide: bool,
    /// Whether an engine may change to narrower vectors, if it measures that those are faster.
    is_provisional: bool,
}

impl Vectors {
    /// Every set that can run here, from the oldest to the newest. An engine keeps to the one that it is
    /// given. Results never depend on which is used.
    pub fn available() -> Vec<Vectors> {
        let best = Self::default();
        let sets = [
            (Some(Level::baseline()), false),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (best.level.as_sse4_2().map(Level::Sse4_2), false),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (best.level.as_avx2().map(Level::Avx2), false),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (best.level.as_avx2().map(Level::Avx2), best.is_wide),
            (Some(best.level), best.is_wide),
        ];
        let mut sets = Vec::from_iter(sets.into_iter().filter_map(|(level, is_wide)| {
            Some(Self { level: level?, is_wide, is_provisional: false })
        }));
        sets.dedup_by_key(|set| (std::mem::discriminant(&set.level), set.is_wide));
        sets
    }

    /// The instructions of the kernels that work in 256 bits.
    pub(crate) fn level(self) -> Level {
        self.level
    }

    /// Whether it has AVX-512 F, VL, BW and DQ. Unsafe code relies on this, and on the next.
    pub(crate) fn is_wide(self) -> bool {
        self.is_wide
    }

    /// Whether it is wide and has VBMI, which looks each byte up in a table of 64.
    pub(crate) fn looks_up(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.is_wide && self.level.as_avx512().is_some();
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// The set to measure this one against. Some processors slow down for wide vectors.
    pub(crate) fn rival(self) -> Option<Self> {
        let narrow = Self { is_wide: false, is_provisional: false, ..self };
        (self.is_wide && self.is_provisional).then_some(narrow)
    }
}

impl Default for Vectors {
    /// The newest set. In a long run, `tiles` measures it against AVX2 and keeps the faster.
    fn default() -> Self {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        let is_wide = level.as_avx2().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq");
        #[cfg(not(target_arch = "x86_64"))]
        let is_wide = false;
        Self { level, is_wide, is_provisional: true }
    }
}
