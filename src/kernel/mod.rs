//! A rule as bit-sliced logic on vectors, which is what makes the engines fast.

pub(crate) mod circuit;
pub(crate) mod dispatch;
pub(crate) mod formula;
pub(crate) mod logic;
mod lookup;
mod pair_lookup;
mod shuffles;
pub(crate) mod sorted_rows;
pub(crate) mod vector;
#[cfg(target_arch = "x86_64")]
pub(crate) mod wide;
pub(crate) mod window;
