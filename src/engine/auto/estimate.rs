//! What a colony would take, in nanoseconds, on the engine that does not hold it.

use super::machine::Machine;
use crate::engine::costs::{self, Guesses};
use crate::engine::tiles::Activity;
use crate::engine::{Headway, Run, Setup, Statistics};
use crate::model::{Cell, Engine};
use crate::store::Colony;
use crate::store::colony::Form;
use crate::store::tree::{Leaf, LeafCells};

/// A probe runs this many generations to let the tiles fall asleep and the ships fly, and then as many to count.
const PROBE_GENERATIONS: u64 = 1024;
/// With fewer, it says nothing.
const MIN_GENERATIONS: u64 = 100;
/// The part of the memory limit that a probe may add.
const MEMORY_DIVISOR: usize = 16;

/// A generation on tiles, to judge by the colony's looks. That takes no more than about `budget` nanoseconds, but can be
/// wrong by several times. It allows nothing for threads: they help tiles little with a thin machine, and
/// a shared leap reports its progress late.
pub(super) fn by_looks(colony: &Colony, setup: &Setup, phase: usize, budget: f64) -> f64 {
    let nanos = match Guesses::of(&setup.rule).block_on_tiles {
        Some(block) => colony.block_count() as f64 * block as f64,
        None => Activity::of(colony, setup, phase, budget).nanos,
    };
    nanos + 1.0
}

/// The same, by running a copy of the colony at its `generation` on tiles, if that can be done in about `budget` nanoseconds.
pub(super) fn by_probe(
    colony: &Colony,
    generation: u64,
    budget: f64,
    setup: &Setup,
    machine: &impl Machine,
) -> Option<f64> {
    let listed = if setup.has_two_states() { 0 } else { colony.population() };
    if colony.block_count() as f64 * costs::PROBED_BLOCK as f64
        + listed as f64 * costs::LISTED_MOVE as f64
        > budget
    {
        return None;
    }
    let mut setup = setup.clone();
    setup.memory /= MEMORY_DIVISOR;
    let mut tiles = machine.load(Engine::Tiles, colony, &setup, setup.memory).ok()?;
    let mut stretch = |first: u64| {
        let mut statistics = Statistics::default();
        let mut has_time = |now: Headway| (now.nanos as f64) < budget / 2.0;
        // The engine is told of a longer run, so that it prepares as it would for one.
        let mut run =
            Run::new(first, first + 1000 * PROBE_GENERATIONS, None, &mut statistics, &mut has_time);
        // A halt only makes the stretch shorter.
        run.part(PROBE_GENERATIONS, |_| true, |part| tiles.advance(part)).ok();
        (run.generation() - first, run.headway().nanos)
    };
    let (settled, _) = stretch(generation % 2);
    let (generations, nanos) = stretch(generation % 2 + settled);
    (generations >= MIN_GENERATIONS).then(|| nanos as f64 / generations as f64)
}

/// Whether `credit` pays for the branches of the colony's tree, if no two are alike. An object that lies
/// apart needs one for every doubling of the gap around it.
pub(super) fn can_afford_tree(colony: &Colony, credit: f64) -> bool {
    let Form::Blocks(blocks) = colony.form() else { return true };
    let halved = |cell: Cell, times: u32| Cell::new(cell.x >> times, cell.y >> times);
    let mut squares = Vec::from_iter(blocks.iter().map(|block| halved(block.corner, Leaf::LEVEL)));
    let mut cost = 0.0;
    // The four squares around the origin never merge.
    while squares.len() > 4 && cost < credit {
        squares.iter_mut().for_each(|square| *square = halved(*square, 1));
        squares.sort();
        squares.dedup();
        cost += squares.len() as f64 * costs::TRIED_BRANCH as f64;
    }
    cost < credit
}
