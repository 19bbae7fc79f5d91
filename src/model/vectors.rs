//! Which vector instructions the kernels use.

use fearless_simd::Level;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Level);

impl Vectors {
    /// Every set that can run here, slowest first. Results never depend on which is used.
    pub fn available() -> Vec<Vectors> {
        let best = Level::new();
        let mut levels = vec![Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
                .into_iter()
                .flatten(),
        );
        levels.push(best);
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels.into_iter().map(Vectors).collect()
    }

    pub(crate) fn level(self) -> Level {
        self.0
    }
}

impl Default for Vectors {
    /// The fastest set.
    fn default() -> Self {
        Self(Level::new())
    }
}
