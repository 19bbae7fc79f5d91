//! Runs a [`TileMap`]: on the plane, or on a board that is mostly empty.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::board_edges::BoardEdges;
use super::flights::Flights;
use super::links::MAX_TILES;
use super::rhythm::Rhythm;
use super::sweep::{Step, Sweeper, sweep};
use super::tile_map::TileMap;
use crate::engine::crew::Crew;
use crate::engine::tile_rule::TileRule;
use crate::engine::{Halt, Run, Setup, Stepper, costs};
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::store::block::Block;

/// A call for fewer generations than this keeps the stride that it finds, if it can.
const SHORT_CALL: u64 = 32;
/// A few tiles more than half as many again must be made before the next compaction.
const COMPACTION_SLACK: usize = 128;
/// A colony that is mostly lone ships has few cells in a block, and much space for each. With fewer
/// blocks it is as quick to find them on the tiles.
const MAX_CELLS_PER_BLOCK: u128 = 6;
const MIN_AREA_PER_BLOCK: u128 = 1000;
const MIN_BLOCKS: u128 = 200;

pub(super) struct Sparse {
    tiles: TileMap,
    edges: Option<BoardEdges>,
    /// It is used only on the plane. A flight may outlast a run.
    flights: Flights,
    rhythm: Rhythm,
    sweeper: Sweeper,
    rule: Arc<TileRule>,
    setup: Setup,
    /// Generations a step. Tiles sleep by comparing steps, so a change wakes them all.
    stride: u32,
    /// How many tiles the last step found awake.
    busy: usize,
    /// The number of tiles at which to look for ones to drop.
    compact_at: usize,
}

fn max_tiles(memory: usize) -> usize {
    (memory / TileMap::TILE_MEMORY).min(MAX_TILES / 2)
}

/// Whether `colony` would fit in `memory` bytes if its blocks filled their tiles.
pub(in crate::engine) fn might_fit(colony: &Colony, memory: usize) -> bool {
    colony.block_count() <= 9 * max_tiles(memory) as u128
}

/// Whether it is worth looking for ships in `colony` before it is loaded, and there is room to.
fn may_be_ships(colony: &Colony, setup: &Setup, limit: usize) -> bool {
    let blocks = colony.block_count();
    let is_thin = colony.population() <= MAX_CELLS_PER_BLOCK * blocks
        && colony.bounds().is_some_and(|bounds| bounds.area() / MIN_AREA_PER_BLOCK >= blocks);
    let is_free = setup.board.is_none() && !setup.rule.alternates();
    is_free && is_thin && (MIN_BLOCKS..=3 * max_tiles(limit) as u128).contains(&blocks)
}

impl Sparse {
    pub fn load(colony: &Colony, setup: &Setup, limit: usize) -> Result<Self, Halt> {
        if !might_fit(colony, limit) {
            return Err(Halt::OutOfMemory);
        }
        let mut tiles = TileMap::new();
        let mut flights = Flights::new(setup);
        let sorted =
            may_be_ships(colony, setup, limit).then(|| colony.blocks(limit).ok()).flatten();
        let blocks: Box<dyn Iterator<Item = Block>> = match &sorted {
            Some(blocks) => Box::new(flights.load(blocks)),
            None => Box::new(colony.each_block()),
        };
        let room =
            max_tiles(limit).checked_sub(flights.size_in_tiles()).ok_or(Halt::OutOfMemory)?;
        for block in blocks {
            tiles.add_block(block);
            if tiles.len() > room {
                return Err(Halt::OutOfMemory);
            }
        }
        let edges = BoardEdges::new(setup);
        // No stride is 0, so the first step wakes all.
        Ok(Self {
            busy: tiles.len(),
            tiles,
            edges,
            flights,
            rhythm: Rhythm::new(setup),
            sweeper: Sweeper::default(),
            rule: setup.tile_rule(),
            setup: setup.clone(),
            stride: 0,
            compact_at: 0,
        })
    }

    fn step_nanos(&self) -> u64 {
        self.rule.step_nanos(self.busy as u64, self.stride)
    }

    /// How many threads the rest of `run` is worth.
    fn threads_for(&self, run: &Run) -> usize {
        let steps = run.remaining() / u64::from(self.stride.max(1));
        let is_long = self.step_nanos().saturating_mul(steps) >= costs::SHARED_RUN;
        if is_long { self.setup.threads_for(self.step_nanos()) } else { 1 }
    }

    fn choose_stride(&mut self, remaining: u64) {
        // A caller that takes small even steps is better served by sleep than by long strides.
        let keep = remaining < SHORT_CALL
            && self.stride > 0
            && remaining.is_multiple_of(self.stride.into());
        if keep {
            return;
        }
        let max_stride = if self.rule.is_costly() { 1 } else { self.rhythm.stride() };
        let stride = match u32::try_from(remaining) {
            Ok(few) if few < max_stride => 1 << few.ilog2(),
            _ => max_stride,
        };
        if stride != self.stride {
            self.stride = stride;
            self.tiles.wake_all();
            self.busy = self.tiles.len();
        }
    }

    fn has_room(&self) -> bool {
        self.tiles.len() + self.flights.size_in_tiles() < max_tiles(self.setup.memory)
    }

    /// Makes the tiles that the coming step needs, and now and then drops those that it does not.
    fn prepare(&mut self) -> Result<(), Halt> {
        let mut compacted = false;
        while let Some(&place) = self.tiles.wanted.last() {
            if self.has_room() {
                let id = self.tiles.tile_at(place);
                self.tiles.awake[0].wake(id);
                self.tiles.wanted.pop();
            } else if !compacted {
                self.compact();
                compacted = true;
            } else {
                return Err(Halt::OutOfMemory);
            }
        }
        if self.tiles.len() >= self.compact_at {
            self.compact();
        }
        Ok(())
    }

    fn compact(&mut self) {
        self.tiles.compact();
        self.compact_at = self.tiles.len() * 3 / 2 + COMPACTION_SLACK;
        if let Some(edges) = &mut self.edges {
            edges.forget_tiles();
        }
    }

    fn tend(&mut self, run: &mut Run) -> Result<(), Halt> {
        let generation_nanos = self.step_nanos() / u64::from(self.stride);
        self.flights.tend(&mut self.tiles, max_tiles(self.setup.memory), generation_nanos, run)
    }

    fn step(&mut self, run: &mut Run, crew: Crew) -> Result<(), Halt> {
        if self.edges.is_none()
            && self.flights.is_due(self.stride)
            && self.stride == self.rhythm.stride()
        {
            self.rhythm.review(&self.tiles, self.busy, run.phase());
        }
        self.choose_stride(run.remaining());
        if self.edges.is_none() && self.flights.is_due(self.stride) {
            self.tend(run).or_else(|halt| {
                if halt == Halt::Interrupted {
                    return Err(halt);
                }
                self.compact();
                self.tend(run)
            })?;
        }
        run.add_work(self.tiles.wanted.len() as u64 * costs::NEW_TILE);
        self.prepare()?;
        let phase = run.phase();
        let generations = self.stride;
        let edge_nanos =
            self.edges.as_mut().map_or(0, |edges| edges.step(&self.tiles, phase, generations));
        let step = Step { rule: &self.rule, phase, generations, expected: self.busy, crew };
        self.busy = sweep(&mut self.tiles, step, &mut self.sweeper);
        self.rhythm.visited(self.busy);
        let mended = self.edges.as_mut().is_some_and(|edges| edges.mend(&mut self.tiles));
        self.advanced(generations.into(), run);
        if self.busy == 0 && !mended && edge_nanos == 0 {
            // With everything asleep, every second step is the same for ever.
            let span = self.flights.span().min(run.remaining());
            self.advanced(span - span % u64::from(2 * generations), run);
        }
        let nanos =
            self.step_nanos() as f64 / costs::speed_up(crew.size(), costs::FURTHER_THREAD_OF_TILES);
        run.worked(costs::STEP + nanos as u64 + edge_nanos)
    }

    fn advanced(&mut self, generations: u64, run: &mut Run) {
        self.flights.advanced(generations);
        run.advanced(generations);
    }
}

impl Stepper for Sparse {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let setup = self.setup.clone();
        while run.remaining() > 0 {
            let threads = self.threads_for(run);
            setup.with_crew(threads, |crew| {
                loop {
                    self.step(run, crew)?;
                    // Changing the crew takes a while, so it is kept until it is far from right.
                    let is_too_large = setup.threads_for(2 * self.step_nanos()) < threads;
                    let is_too_small = self.threads_for(run) >= 2 * threads;
                    if run.remaining() == 0 || is_too_large || is_too_small {
                        return Ok(());
                    }
                }
            })?;
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        self.flights.land_at(cell, &mut self.tiles);
        if !self.tiles.has_tile_for(cell) {
            if !alive {
                return Ok(());
            }
            if !self.has_room() {
                self.compact();
            }
            if !self.has_room() {
                return Err(Halt::OutOfMemory);
            }
        }
        self.tiles.set(cell, alive);
        self.tiles.shorten_wanted();
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        let colony = self.tiles.snapshot();
        let ships: Colony = self.flights.cells().collect();
        if ships.is_empty() { colony } else { colony.union(&ships) }
    }

    fn population(&self) -> u128 {
        dispatch!(self.setup.level(), _ => self.tiles.population()) + self.flights.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.tiles
            .bounds()
            .into_iter()
            .chain(Rect::around(self.flights.cells()))
            .reduce(Rect::union)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::coords::Coords;
    use crate::engine::testing::run_between;
    use crate::model::{Options, TwoStateRule, Vectors};

    /// A field of pulsars, with gliders leaving it and one that will hit it long after it has gone to sleep.
    fn pulsars_and_gliders() -> Colony {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let mut cells = Vec::new();
        for (left, top) in (0..400).map(|i| (i % 20 * 23, i / 20 * 23)) {
            for (a, b) in
                [0, 5, 7, 12].into_iter().flat_map(|a| [2, 3, 4, 8, 9, 10].map(|b| (a, b)))
            {
                cells.extend([(left + a, top + b), (left + b, top + a)]);
            }
        }
        for (left, top) in (0..20).map(|i| (500 + 20 * i, 500)).chain([(-400, -390)]) {
            cells.extend(glider.map(|(x, y)| (left + x, top + y)));
        }
        cells.into_iter().collect()
    }

    #[test]
    fn oscillators_of_period_three_sleep_until_they_are_hit() {
        for vectors in Vectors::available() {
            let setup = Setup::new(
                TwoStateRule::LIFE.into(),
                None,
                &Options { vectors, ..Options::default() },
            );
            let colony = pulsars_and_gliders();
            let mut tiles = Sparse::load(&colony, &setup, usize::MAX).unwrap();
            let mut coords = Coords::load(&colony, &setup, usize::MAX).unwrap();
            for (from, to) in [(0, 1200), (1200, 1207), (1207, 2501)] {
                run_between(from, to, |run| tiles.advance(run));
                run_between(from, to, |run| coords.advance(run));
                assert_eq!(tiles.snapshot(), coords.snapshot());
                if to == 1200 {
                    assert!(tiles.stride == 3 && tiles.busy < 100, "{} are busy", tiles.busy);
                }
            }
        }
    }
}
