//! One step of every tile that is awake.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;

use super::flags::{Awake, AwakeTiles, GROUP, Group, TileList};
use super::kernel::{self, Stepped, Window};
use super::links::{Links, MISSING};
use super::shares::Shares;
use super::tile::{Change, Tile};
use super::tile_map::TileMap;
use crate::engine::crew::Crew;
use crate::engine::tile_rule::TileRule;
use crate::engine::vector_trial::{VectorTrial, Verdict};
use crate::kernel::dispatch::{with_widest, with_widest_logic};
use crate::kernel::formula::Signals;
use crate::kernel::logic::Logic;
use crate::kernel::vector::{Bits, Vector};
use crate::kernel::window;
use crate::model::geometry::AROUND;
use crate::model::{Cell, Vectors};
use crate::store::block::ones;

/// The tiles that are worth a further share.
const LARGE_SHARE: usize = 2000;

/// How to take one step.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub rule: &'a TileRule,
    pub phase: usize,
    /// From 1 to 4; only 1 where the circuit is costly and there is no other way.
    pub generations: u32,
    /// About how many tiles are awake.
    pub expected: usize,
    pub crew: Crew<'a>,
}

/// What all threads read, and the flags that they all raise. A loop takes its own copy, which its stores
/// cannot change, and so keeps that in registers.
#[derive(Clone, Copy)]
struct Sweep<'a> {
    step: Step<'a>,
    vectors: Vectors,
    places: &'a [Cell],
    links: &'a [Links],
    newer: &'a [Tile],
    next: &'a Awake,
}

/// A stretch of tiles that one thread has to itself.
struct Share<'a> {
    first: usize,
    older: &'a mut [Tile],
    awake: AwakeTiles<'a>,
}

/// Room for a batch of tiles, their changes, and the tiles that those reach. Making it takes as long as stepping a tile.
struct Lists(TileList<u32>, TileList<(u32, Change)>, TileList<[u32; 8]>);

impl Default for Lists {
    fn default() -> Self {
        Self([MISSING; _], [Default::default(); _], [[MISSING; 8]; _])
    }
}

/// What a sweep keeps from one step to the next.
pub(super) struct Sweeper {
    shares: Shares,
    lists: Lists,
    trial: VectorTrial,
}

impl Default for Sweeper {
    fn default() -> Self {
        static VERDICT: Verdict = Verdict::new();
        let trial = VectorTrial::new(&VERDICT);
        Self { shares: Shares::default(), lists: Lists::default(), trial }
    }
}

/// The first `count` of some tiles, to be stepped.
struct Batch<'a> {
    tiles: &'a mut TileList<u32>,
    count: usize,
    output: Output<'a>,
}

/// Takes the stepped tiles of a share, and lists those that have changed.
struct Output<'a> {
    first: usize,
    older: &'a mut [Tile],
    changes: &'a mut TileList<(u32, Change)>,
    changed: usize,
}

impl Output<'_> {
    #[inline(always)]
    fn older(&mut self, id: u32) -> &mut Tile {
        &mut self.older[id as usize - self.first]
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, id: u32, stepped: &Stepped<S>, change: Change) {
        stepped.store(self.older(id));
        self.changes[self.changed] = (id, change);
        self.changed += usize::from(!change.is_nothing());
    }
}

#[derive(Default)]
struct Swept {
    stepped: usize,
    wanted: Vec<Cell>,
}

/// Steps the tiles, and returns how many tiles were awake.
pub(super) fn sweep(tiles: &mut TileMap, step: Step, sweeper: &mut Sweeper) -> usize {
    let Sweeper { shares, lists, trial } = sweeper;
    // Only wide vectors are worth using on several generations of a rule that is looked up.
    let is_fixed = step.rule.is_looked_up();
    let mut stepped = 0;
    let mut sweep = |vectors| {
        stepped = sweep_with(vectors, tiles, step, shares, lists);
        step.rule.step_nanos(stepped as u64, step.generations)
    };
    if is_fixed {
        sweep(step.rule.vectors);
    } else {
        trial.run(step.rule.vectors, &mut sweep);
    }
    stepped
}

fn sweep_with(
    vectors: Vectors,
    tiles: &mut TileMap,
    step: Step,
    shares: &mut Shares,
    lists: &mut Lists,
) -> usize {
    let [now, next] = &mut tiles.awake;
    let groups = now.tiles.groups().len();
    let is_shared = step.crew.size() > 1;
    next.groups_known = !is_shared && step.expected < groups / 2;
    // With this, every link leads to a tile and a flag, which the inner loops then need not check.
    assert!(tiles.links.len() <= tiles.newer.len().min(next.tiles.each().len()));
    let (places, links, newer) = (&tiles.places[..], &tiles.links[..], &tiles.newer[..]);
    let sweep = Sweep { step, vectors, places, links, newer, next };
    let swept = if is_shared {
        sweep.share(&mut tiles.older, now.tiles.groups(), shares)
    } else {
        let busy_groups = now.groups_known.then(|| now.groups.groups());
        let awake = AwakeTiles::new(0, now.tiles.groups(), busy_groups);
        sweep.run(Share { first: 0, older: &mut tiles.older, awake }, lists)
    };
    tiles.wanted = swept.wanted;
    tiles.awake.swap(0, 1);
    std::mem::swap(&mut tiles.newer, &mut tiles.older);
    swept.stepped
}

impl Sweep<'_> {
    fn share(&self, mut older: &mut [Tile], mut flags: &mut [Group], shares: &mut Shares) -> Swept {
        let crew = self.step.crew;
        // In a long step, further shares let one thread make up for another that is held up.
        let count = crew.size() * (self.step.expected / crew.size() / LARGE_SHARE).clamp(1, 4);
        let mut results = Vec::from_iter((0..count).map(|_| Swept::default()));
        let mut first = 0;
        let parts = shares.sizes(count, flags.len()).iter().map(|&size| {
            let older = older.split_off_mut(..older.len().min(size * GROUP)).unwrap_or_default();
            let flags = flags.split_off_mut(..size).unwrap_or_default();
            let share = Share { first, older, awake: AwakeTiles::new(first, flags, None) };
            first += size * GROUP;
            share
        });
        crew.share(parts.zip(&mut results), |(share, swept)| {
            *swept = self.run(share, &mut Lists::default())
        });
        let stepped = Vec::from_iter(results.iter().map(|swept| swept.stepped));
        shares.balance(&stepped);
        let wanted = results.into_iter().flat_map(|swept| swept.wanted).collect();
        Swept { stepped: stepped.iter().sum(), wanted }
    }

    fn run(&self, share: Share, lists: &mut Lists) -> Swept {
        let Step { rule, phase, generations, .. } = self.step;
        if let Some(formulas) = rule.formulas.as_ref().filter(|_| generations > 1) {
            return with_widest!(self.vectors, |nothing| {
                let mut signals = Signals::new(nothing);
                self.visit(
                    nothing.simd(),
                    share,
                    lists,
                    #[inline(always)]
                    |batch| {
                        self.step_together(
                            nothing,
                            #[inline(always)]
                            |generation, rows| {
                                let formula = &formulas[(phase + generation) % 2];
                                window::step_by_formula::<_, false>(formula, rows, &mut signals);
                            },
                            batch,
                        )
                    },
                )
            });
        }
        with_widest_logic!(self.vectors, &rule.circuit, |nothing, logic| self.visit(
            nothing.simd(),
            share,
            lists,
            #[inline(always)]
            |batch| self.step_batch(nothing, [&logic[phase], &logic[1 - phase]], batch)
        ))
    }

    /// Steps a batch of tiles, and then wakes what their changes reach. Long simple loops spare
    /// most of the branches that could not be predicted.
    #[inline(always)]
    fn visit<S: Simd>(
        &self,
        simd: S,
        mut share: Share,
        Lists(tiles, changes, reached): &mut Lists,
        mut step: impl FnMut(&mut Batch),
    ) -> Swept {
        let mut swept = Swept::default();
        while let count @ 1.. = share.awake.next(simd, tiles) {
            let output = Output { first: share.first, older: share.older, changes, changed: 0 };
            let mut batch = Batch { tiles, count, output };
            step(&mut batch);
            let changed = batch.output.changed;
            self.wake(simd, &changes[..changed], reached, &mut swept.wanted);
            swept.stepped += count;
        }
        swept
    }

    #[inline(always)]
    fn step_batch<V: Vector, L: Logic>(&self, nothing: V, logic: [&L; 2], batch: &mut Batch) {
        let simd = nothing.simd();
        if const { L::IS_COSTLY && V::PARTS == 1 } || self.step.generations == 1 {
            for &id in &batch.tiles[..batch.count] {
                let stepped = kernel::step_once(logic[0], self.gather(simd, id));
                let change = stepped.near_change_from(batch.output.older(id));
                batch.output.put(id, &stepped, change);
            }
        } else {
            self.step_together(
                nothing,
                #[inline(always)]
                |generation, rows| window::step::<_, false>(logic[generation % 2], rows),
                batch,
            );
        }
    }

    /// `step_rows` is as for [`kernel::step`].
    #[inline(always)]
    fn step_together<V: Vector>(
        &self,
        nothing: V,
        step_rows: impl FnMut(usize, &mut [V; 8]),
        batch: &mut Batch,
    ) {
        if const { V::PARTS == 2 } {
            self.step_in::<V, 2>(nothing, step_rows, batch);
        } else {
            self.step_in::<V, 1>(nothing, step_rows, batch);
        }
    }

    /// Steps as many tiles at once as a `V` holds. The last tile fills any places that are left.
    #[inline(always)]
    fn step_in<V: Vector, const PARTS: usize>(
        self,
        nothing: V,
        mut step_rows: impl FnMut(usize, &mut [V; 8]),
        Batch { tiles, count, output: kept }: &mut Batch,
    ) {
        let mut output =
            Output { first: kept.first, older: kept.older, changes: kept.changes, changed: 0 };
        let simd = nothing.simd();
        let is_odd = self.step.generations % 2 == 1;
        let last = tiles[*count - 1];
        tiles[*count..*count + 4].fill(last);
        let pairs = tiles[..count.next_multiple_of(2 * PARTS)].as_chunks::<2>().0;
        for pairs in pairs.as_chunks::<PARTS>().0 {
            let mut windows = [[Window::empty(simd); 2]; PARTS];
            for (windows, &[a, b]) in windows.iter_mut().zip(pairs) {
                *windows = [self.gather(simd, a), self.gather(simd, b)];
            }
            let stepped = kernel::step(nothing, &mut step_rows, self.step.generations, windows);
            for (&id, stepped) in pairs.as_flattened().iter().zip(stepped.as_flattened()) {
                let earlier = if is_odd { output.older(id) } else { &self.newer[id as usize] };
                let change = stepped.change_from(earlier);
                output.put(id, stepped, change);
            }
        }
        kept.changed = output.changed;
    }

    #[inline(always)]
    #[expect(unsafe_code, reason = "as for `Links::neighbours`")]
    fn gather<S: Simd>(&self, simd: S, id: u32) -> Window<S> {
        // SAFETY: `sweep_with` has checked that there is a tile for each entry of the table.
        let around = unsafe { self.links[id as usize].neighbours(self.newer) };
        Window::gather(simd, &self.newer[id as usize], around)
    }

    /// Wakes, for the next step, the tiles that have `changes` and the neighbours that see those.
    #[inline(always)]
    #[expect(unsafe_code, reason = "as for `Links::neighbours`")]
    fn wake<S: Simd>(
        self,
        simd: S,
        changes: &[(u32, Change)],
        reached: &mut [[u32; 8]],
        wanted: &mut Vec<Cell>,
    ) {
        let (flags, reached) = (self.next.tiles.each(), &mut reached[..changes.len()]);
        for (&(id, change), reached) in changes.iter().zip(&mut *reached) {
            // The tile itself stands in for the neighbours that may sleep on, which spares a branch for each.
            let mut tiles = change.reached(self.links[id as usize].id_vector(simd), id);
            let missing = tiles.simd_eq(MISSING);
            if missing.any_true() {
                want(self.places[id as usize], missing.to_bitmask(), wanted);
                tiles = missing.select(Bits::splat(simd, id), tiles);
            }
            flags[id as usize].store(1, Relaxed);
            tiles.store_slice(reached);
        }
        for tiles in &*reached {
            for &tile in tiles {
                // SAFETY: the loop above has put a tile or one of its links here, which is below the length
                // of the `LinkTable`. `sweep_with` has checked that there are that many flags.
                unsafe { flags.get_unchecked(tile as usize) }.store(1, Relaxed);
            }
        }
        if self.next.groups_known {
            for &tile in changes.iter().map(|(id, _)| id).chain(reached.as_flattened()) {
                self.next.groups.raise(tile as usize / GROUP);
            }
        }
    }
}

#[cold]
fn want(place: Cell, directions: u64, wanted: &mut Vec<Cell>) {
    let offsets = ones(directions).map(|direction| AROUND[direction as usize]);
    wanted.extend(offsets.map(|(dx, dy)| place.offset(dx, dy)));
}
