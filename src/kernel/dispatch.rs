//! Runs a kernel with the vector instructions and the logic that were chosen at run time.
//!
//! A kernel is compiled once for each choice, which is much of the build. So SSE4.2 gets its own copy
//! only for rules that are looked up, which need its shuffles.

/// Runs `$body` with `$token` as `$simd`, and with the instructions that it proves.
#[cfg(target_arch = "x86_64")]
macro_rules! with_token {
    ($token:expr, |$simd:ident| $body:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    }};
}
#[cfg(target_arch = "x86_64")]
pub(crate) use with_token;

/// Runs `$body` with the instructions of `$level` as `$simd`. On x86-64 those are AVX2 or SSE2, unless
/// the level has one of the others that are listed.
macro_rules! with_level {
    ($level:expr, [$($other:ident)*], |$simd:ident| $body:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = match (level, level.as_avx2()) {
            $((fearless_simd::Level::$other(token), _) => {
                $crate::kernel::dispatch::with_token!(token, |$simd| $body)
            })*
            (_, Some(avx2)) => $crate::kernel::dispatch::with_token!(avx2, |$simd| $body),
            (_, None) => {
                let sse2 = level.as_sse2().expect("every x86-64 processor has SSE2");
                $crate::kernel::dispatch::with_token!(sse2, |$simd| $body)
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}
pub(crate) use with_level;

/// Runs `$body` with the instructions of `$level` as `$simd`, and the two phases of `$circuit` as `$logic`.
macro_rules! with_logic {
    ($level:expr, $circuit:expr, |$simd:ident, $logic:ident| $body:expr) => {{
        use $crate::kernel::circuit::Circuit;
        use $crate::kernel::dispatch::with_level;
        match $circuit {
            Circuit::Conway($logic) => with_level!($level, [Avx512], |$simd| $body),
            Circuit::Counting($logic) => with_level!($level, [Avx512], |$simd| $body),
            Circuit::Hexagonal($logic) => with_level!($level, [], |$simd| $body),
            Circuit::Lookup($logic) => with_level!($level, [Avx512 Sse4_2], |$simd| $body),
        }
    }};
}
pub(crate) use with_logic;

/// Runs `$body` with an empty vector, the widest of `$vectors`, as `$nothing`. The list is as for `with_level`.
macro_rules! with_widest {
    ($vectors:expr, $([$other:ident],)? |$nothing:ident| $body:expr) => {
        match $vectors {
            #[cfg(target_arch = "x86_64")]
            vectors if vectors.is_wide() => {
                $crate::kernel::wide::Wide::<false>::run(vectors, #[inline(always)] |$nothing| $body)
            }
            vectors => $crate::kernel::dispatch::with_level!(vectors.level(), [$($other)?], |simd| {
                let $nothing = $crate::kernel::vector::no_bits(simd);
                $body
            }),
        }
    };
}
pub(crate) use with_widest;

/// The same, with the two phases of `$circuit` as `$logic`.
macro_rules! with_widest_logic {
    ($vectors:expr, $circuit:expr, |$nothing:ident, $logic:ident| $body:expr) => {{
        use $crate::kernel::circuit::Circuit;
        use $crate::kernel::dispatch::with_widest;
        match ($circuit, $vectors) {
            (Circuit::Conway($logic), vectors) => with_widest!(vectors, |$nothing| $body),
            (Circuit::Counting($logic), vectors) => with_widest!(vectors, |$nothing| $body),
            (Circuit::Hexagonal($logic), vectors) => with_widest!(vectors, |$nothing| $body),
            #[cfg(target_arch = "x86_64")]
            (Circuit::Lookup($logic), vectors) if vectors.looks_up() => {
                $crate::kernel::wide::Wide::<true>::run(
                    vectors,
                    #[inline(always)]
                    |$nothing| $body,
                )
            }
            (Circuit::Lookup($logic), vectors) => with_widest!(vectors, [Sse4_2], |$nothing| $body),
        }
    }};
}
pub(crate) use with_widest_logic;
