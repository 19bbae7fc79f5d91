//! One step of every tile that is awake.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Level;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::flags::{self, Awake, GROUP, Group};
use super::grid::{Grid, Links, MISSING};
use super::kernel::{self, Tile};
use crate::Cell;
use crate::block::ones;
use crate::engine::logic::{Bits, Circuit, Logic, with_logic};
use crate::geometry::AROUND;

/// How to take one step.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub level: Level,
    pub circuit: &'a Circuit,
    pub phase: usize,
    pub generations: u32,
    /// About how many tiles are awake.
    pub expected: usize,
    /// Whether to share the work within the current thread pool.
    pub shared: bool,
}

/// What all threads read, and the flags that they all raise.
struct Sweep<'a> {
    step: Step<'a>,
    places: &'a [Cell],
    links: &'a [Links],
    newer: &'a [Tile],
    next: &'a Awake,
}

/// A stretch of tiles that one thread has to itself.
struct Share<'a> {
    first: usize,
    older: &'a mut [Tile],
    flags: &'a mut [Group],
    /// The flags of the groups in `flags`, where they are known.
    busy_groups: Option<&'a mut [Group]>,
}

#[derive(Default)]
struct Tally {
    stepped: usize,
    wanted: Vec<Cell>,
}

/// Steps the grid, and returns how many tiles were awake.
pub(super) fn sweep(grid: &mut Grid, step: Step) -> usize {
    let [now, next] = &mut grid.awake;
    let groups = now.tiles.groups().len();
    next.groups_known = !step.shared && step.expected < groups / 2;
    let sweep = Sweep { step, places: &grid.places, links: &grid.links, newer: &grid.newer, next };
    let tally = if step.shared {
        // Several shares a thread even out the load.
        let size = groups.div_ceil(4 * rayon::current_num_threads());
        let shares =
            grid.older.par_chunks_mut(size * GROUP).zip(now.tiles.groups().par_chunks_mut(size));
        let tallies = shares.enumerate().map(|(i, (older, flags))| {
            sweep.run(Share { first: i * size * GROUP, older, flags, busy_groups: None })
        });
        tallies.reduce(Tally::default, |mut all, mut more| {
            all.wanted.append(&mut more.wanted);
            Tally { stepped: all.stepped + more.stepped, ..all }
        })
    } else {
        let busy_groups = now.groups_known.then(|| now.groups.groups());
        sweep.run(Share {
            first: 0,
            older: &mut grid.older,
            flags: now.tiles.groups(),
            busy_groups,
        })
    };
    grid.wanted = tally.wanted;
    grid.awake.swap(0, 1);
    std::mem::swap(&mut grid.newer, &mut grid.older);
    tally.stepped
}

impl Sweep<'_> {
    fn run(&self, share: Share) -> Tally {
        with_logic!(self.step.level, self.step.circuit, |simd, logic| self
            .visit(simd, logic, share))
    }

    #[inline(always)]
    fn visit<S: Simd, L: Logic>(&self, simd: S, logic: &[L; 2], mut share: Share) -> Tally {
        let logic = [&logic[self.step.phase], &logic[1 - self.step.phase]];
        let mut tally = Tally::default();
        for (stretch, groups) in share.flags.chunks_mut(GROUP).enumerate() {
            let busy = match &mut share.busy_groups {
                Some(busy) => flags::take(simd, &mut busy[stretch]),
                None => u64::MAX >> (GROUP - groups.len()),
            };
            for group in ones(busy) {
                let first = (stretch * GROUP + group as usize) * GROUP;
                let awake = flags::take(simd, &mut groups[group as usize]);
                tally.stepped += awake.count_ones() as usize;
                for bit in ones(awake) {
                    let offset = first + bit as usize;
                    self.step_tile(
                        simd,
                        logic,
                        share.first + offset,
                        &mut share.older[offset],
                        &mut tally.wanted,
                    );
                }
            }
        }
        tally
    }

    #[inline(always)]
    fn step_tile<S: Simd, L: Logic>(
        &self,
        simd: S,
        logic: [&L; 2],
        id: usize,
        older: &mut Tile,
        wanted: &mut Vec<Cell>,
    ) {
        let links = &self.links[id].0;
        let mut around = [&self.newer[id]; 8];
        for (tile, &link) in around.iter_mut().zip(links) {
            *tile = &self.newer[link as usize];
        }
        let change =
            kernel::step(simd, logic, self.step.generations, &self.newer[id], around, older);
        if change.is_nothing() {
            return;
        }
        // The tile itself stands in for the neighbours that may sleep on, which spares a
        // branch for each.
        let mut reached = change.reached(Bits::load_array_ref(simd, links), id as u32);
        let missing = reached.simd_eq(MISSING);
        if missing.any_true() {
            self.want(id, missing.to_bitmask(), wanted);
            reached = missing.select(Bits::splat(simd, id as u32), reached);
        }
        let flags = self.next.tiles.each();
        flags[id].store(1, Relaxed);
        for tile in reached.to_array() {
            flags[tile as usize].store(1, Relaxed);
        }
        if self.next.groups_known {
            self.next.groups.raise(id / GROUP);
            reached
                .to_array()
                .into_iter()
                .for_each(|tile| self.next.groups.raise(tile as usize / GROUP));
        }
    }

    #[cold]
    fn want(&self, id: usize, directions: u64, wanted: &mut Vec<Cell>) {
        let offsets = ones(directions).map(|direction| AROUND[direction as usize]);
        wanted.extend(offsets.map(|(dx, dy)| self.places[id].offset(dx, dy)));
    }
}
