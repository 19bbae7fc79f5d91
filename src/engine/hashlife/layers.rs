//! The part of a [`Worker`] that steps two streams of ships apart, after Goucher's StreamLife.
//!
//! ```text
//!     -->  -->    --> -->      -->       HashLife sees every way in which the two can lie side by
//!       <-- <--     <--    <--  <--      side, and no two of those ways are alike.
//! ```
//!
//! So the colony is held as two *layers*: the ships that go backward along one [`Axis`], and all the
//! rest. A square with cells in both layers is an overlay of two plain squares. If each layer of a
//! square only glides, in lanes that the other does not come near, the layers are advanced
//! separately, and the memo knows both results. Otherwise they are advanced together.
//!
//! Only that test has to be exact. Which layer a cell is in is a guess, and affects only the speed.

use smallvec::SmallVec;

use super::batch::Task;
use super::lanes::{Axis, Heading, LaneQuery, Lanes};
use super::leaf_rule::LeafRule;
use super::leap::{Leap, Stop};
use super::memo::Found;
use super::memo_kind::MemoKind;
use super::sizes::Table;
use super::worker::{MAX_AT_ONCE, Span, Worker};
use crate::store::tree::{Id, LeafCells, Quarters, SquareGrid, has_overlay, is_nothing};

type Few<T> = SmallVec<[T; MAX_AT_ONCE]>;

impl<R: LeafRule> Worker<'_, '_, R> {
    pub fn step_layered(&mut self, tasks: &[Task], span: Span, axis: Axis) -> Result<(), Stop> {
        let forest = self.leap.forest;
        let mut together = Few::new();
        self.prefetch_lanes(tasks, axis);
        self.with_batch(|worker, alone| {
            let mut places = Few::new();
            for &task in tasks {
                let layers = forest.layers(task.square);
                if worker.pass_each_other(layers, span.level, axis)? {
                    alone.squares.extend(layers);
                    places.push(task.place);
                } else {
                    together.push(task);
                }
            }
            worker.answer(alone, Span { axis: None, share: 0.0, ..span })?;
            for (place, &middles) in places.into_iter().zip(alone.answers.as_chunks().0) {
                worker.leap.memo.answer(place, worker.overlay(middles)?);
            }
            Ok(())
        })?;
        if span.level == R::Leaf::LEVEL + 1 {
            self.step_layered_leaves(&together, span, axis)
        } else {
            self.step_branches(&together, span)
        }
    }

    fn prefetch_lanes(&self, tasks: &[Task], axis: Axis) {
        let Leap { forest, memo, .. } = self.leap;
        for task in tasks.iter().filter(|task| has_overlay(task.square)) {
            let headings = [Heading::Forward, Heading::Backward];
            for (layer, heading) in forest.layers(task.square).into_iter().zip(headings) {
                let kind = MemoKind::of_lanes(LaneQuery { axis, heading, is_coarse: false });
                memo.prefetch(memo.seek(layer, kind, 0), 0);
            }
        }
    }

    /// Whether both layers glide, and can have no neighbour in common.
    fn pass_each_other(
        &mut self,
        layers: [Quarters; 2],
        level: u32,
        axis: Axis,
    ) -> Result<bool, Stop> {
        let [rest, backward] = layers;
        if is_nothing(backward) {
            return Ok(false);
        }
        for is_coarse in [false, true] {
            let query = |heading| LaneQuery { axis, heading, is_coarse };
            let taken = self.lanes(backward, level, query(Heading::Backward))?;
            if taken == Lanes::ALL {
                break;
            }
            let other = self.lanes(rest, level, query(Heading::Forward))?;
            if other == Lanes::ALL {
                break;
            } else if other.0 & taken.0 == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn lanes(&mut self, square: Quarters, level: u32, query: LaneQuery) -> Result<Lanes, Stop> {
        if is_nothing(square) {
            return Ok(Lanes::NONE);
        }
        let memo = self.leap.memo;
        let kind = MemoKind::of_lanes(query);
        let place = match self.find_or_claim(memo.seek(square, kind, 0), square, kind)? {
            Found::Answer(answer) => return Ok(Lanes(!bytemuck::cast::<Id, u32>(answer))),
            Found::Pending(place) | Found::Claimed { place, .. } => place,
        };
        let lanes = self.find_lanes(square, level, query).inspect_err(|_| memo.abandon(place))?;
        // The memo cannot hold the two highest numbers, and claiming a lane too many is safe.
        let lanes = if lanes.0 == 1 { Lanes(3) } else { lanes };
        memo.answer(place, bytemuck::cast(!lanes.0));
        Ok(lanes)
    }

    /// The nine parts overlap by far more than a period spoils, so they speak for the whole square.
    fn find_lanes(
        &mut self,
        square: Quarters,
        level: u32,
        query: LaneQuery,
    ) -> Result<Lanes, Stop> {
        let Leap { forest, memo, leaf_rule, .. } = self.leap;
        if level == R::Leaf::LEVEL + 1 {
            return Ok(leaf_rule
                .phases(forest.leaves(square))
                .map_or(Lanes::ALL, |phases| phases.lanes(query)));
        }
        let grid = forest.sixteenths(square);
        let places = (0..9).map(|i| (i % 3, i / 3));
        for (column, row) in places.clone() {
            memo.prefetch(memo.seek(grid.group(column, row), MemoKind::of_lanes(query), 0), 0);
        }
        let mut lanes = Lanes::NONE;
        for (column, row) in places {
            let part = self.lanes(grid.group(column, row), level - 1, query)?;
            lanes.0 |= query.moved(part, (column, row), level - 2).0;
            if lanes == Lanes::ALL {
                break;
            }
        }
        Ok(lanes)
    }

    /// Steps both layers as one, and sorts the result into layers afresh.
    fn step_layered_leaves(&mut self, tasks: &[Task], span: Span, axis: Axis) -> Result<(), Stop> {
        let (forest, leaf_rule) = (self.leap.forest, self.leap.leaf_rule);
        let generations = span.generations as usize;
        let mut wholes = Vec::with_capacity(tasks.len());
        for task in tasks {
            let [rest, backward] = forest.layers(task.square);
            let mut whole = forest.leaves(rest).map(|leaf| *leaf);
            for (leaf, ships) in whole.iter_mut().zip(forest.leaves(backward)) {
                *leaf = leaf.merged(ships, |a, b| a | b);
            }
            wholes.push(whole);
        }
        let squares: Few<_> = wholes.iter().map(|whole| whole.each_ref()).collect();
        let mut middles = Vec::with_capacity(tasks.len());
        self.stepped_leaves(tasks.len(), span);
        leaf_rule.step(&squares, 0, generations, &mut middles);
        for middle in &middles {
            forest.prefetch_leaf(middle);
        }
        for ((task, square), middle) in tasks.iter().zip(squares).zip(middles) {
            let ships = leaf_rule.backward_ships(square, &middle, axis, generations);
            let rest = self.leaf(&middle.merged(&ships, |cells, ships| cells & !ships))?;
            let backward = self.leaf(&middle.merged(&ships, |cells, ships| cells & ships))?;
            self.leap.memo.answer(task.place, self.overlay([rest, backward])?);
        }
        Ok(())
    }

    pub fn overlay(&mut self, layers: [Id; 2]) -> Result<Id, Stop> {
        self.writer.intern_overlay(layers).map_err(|_| Stop::Full(Table::Branches))
    }

    /// The overlay of what `make` gives for each layer of `square`.
    #[inline(never)]
    pub fn for_each_layer(
        &mut self,
        square: Quarters,
        make: impl Fn(&mut Self, Quarters) -> Result<Id, Stop>,
    ) -> Result<Id, Stop> {
        let [rest, backward] = self.leap.forest.layers(square);
        let layers = [make(self, rest)?, make(self, backward)?];
        self.overlay(layers)
    }

    #[inline(never)]
    pub fn layered_sixteenths(&mut self, square: Quarters) -> Result<SquareGrid<4>, Stop> {
        let forest = self.leap.forest;
        let [mut grid, backward] = forest.layers(square).map(|layer| forest.sixteenths(layer));
        for (id, &ships) in grid.0.as_flattened_mut().iter_mut().zip(backward.0.as_flattened()) {
            *id = self.overlay([*id, ships])?;
        }
        Ok(grid)
    }
}
