//! The two-state rule under a History, Super or Generations rule, for a whole tile.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x4};

use super::around::Window;
use super::layout::{Plane, WORD};
use crate::engine::{Setup, costs};
use crate::kernel::circuit::{Circuit, TripleAxis};
use crate::kernel::dispatch::with_logic;
use crate::kernel::logic::{Logic, Triple};
use crate::kernel::vector::Bits;

pub(super) struct BaseRule {
    circuit: Circuit,
    pub level: Level,
}

impl BaseRule {
    pub fn new(setup: &Setup) -> Self {
        Self {
            circuit: Circuit::compile(&setup.base_rule(), TripleAxis::Rows),
            level: setup.level(),
        }
    }

    /// A guess at the nanoseconds for a tile with so many `digits`.
    pub fn cost(&self, digits: usize) -> u64 {
        costs::PLANE * (digits as u64 + costs::of_rule(&self.circuit))
    }

    /// The cells that would be born or survive, if those of the window were alive. It is kept out of
    /// line, so that it is compiled once for all the kernels.
    #[inline(never)]
    pub fn next(&self, alive: &Window) -> Plane {
        with_logic!(self.level, &self.circuit, |simd, logic| next_plane(simd, &logic[0], alive))
    }
}

#[inline(always)]
fn next_plane<S: Simd>(simd: S, logic: &impl Logic, alive: &Window) -> Plane {
    let mut next = [0; WORD];
    for (four, next) in next.chunks_exact_mut(4).enumerate() {
        let y = 4 * four;
        let lives =
            logic.next(&line(simd, alive, y), &line(simd, alive, y + 1), &line(simd, alive, y + 2));
        lives.bitcast::<u64x4<S>>().store_slice(next);
    }
    next
}

/// Four rows of the window, from row `y`.
#[inline(always)]
fn line<S: Simd>(simd: S, window: &Window, y: usize) -> Triple<Bits<S>> {
    let [west, own, east] = &window.columns;
    Triple::new(
        u64x4::from_slice(simd, &west[y..y + 4]).bitcast(),
        u64x4::from_slice(simd, &own[y..y + 4]).bitcast(),
        u64x4::from_slice(simd, &east[y..y + 4]).bitcast(),
    )
}
