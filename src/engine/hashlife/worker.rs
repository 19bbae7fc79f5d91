//! Gosper's recursion: the middle of a square, some generations later.
//!
//! HashLife spends its time waiting for memory. So the recursion works on many squares of a level
//! at once, and each stage asks for all that it will need before it waits for any of it.

use smallvec::SmallVec;

use super::batch::{Batch, Task};
use super::lanes::Axis;
use super::leaf_rule::LeafRule;
use super::leap::{Leap, Sharing, Stop};
use super::memo::{Found, Sought};
use super::memo_kind::MemoKind;
use super::scratch::Scratch;
use super::sizes::Table;
use crate::engine::costs;
use crate::store::tree::{
    ForestWriter, Id, LeafCells, Quarters, SquareGrid, has_overlay, is_nothing,
};

/// The largest number of squares that are worked out together.
pub(super) const MAX_AT_ONCE: usize = 32;

/// The size of some squares, and how far they are to be advanced: by at most a quarter of their
/// width, since nothing from outside can reach the middle sooner.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub level: u32,
    pub generations: u64,
    /// The axis of the streams, if the squares are in two layers.
    pub axis: Option<Axis>,
    /// The part of the whole leap that they are taken to be, or 0 if they are counted with others. A leap
    /// is cut into parts only across space: what its second half costs cannot be told from its first.
    pub share: f32,
}

/// A leap's progress is counted in parts no smaller than this.
const MIN_SHARE: f32 = 1.0 / 4096.0;

impl Span {
    /// Splits the generations in two for squares half as wide: as many as those can take, then the rest.
    fn halves(self) -> [Span; 2] {
        let level = self.level - 1;
        let first = self.generations.min(1u64.checked_shl(level - 2).unwrap_or(u64::MAX));
        [first, self.generations - first].map(|generations| Span { level, generations, ..self })
    }
}

/// One thread's part in a leap.
pub(super) struct Worker<'l, 'a, R: LeafRule> {
    pub leap: &'l Leap<'a, R>,
    pub writer: ForestWriter<'a, R::Leaf>,
    scratch: Scratch<R::Leaf>,
    /// The guessed cost of a square that it works out.
    square_nanos: u64,
}

impl<'l, 'a, R: LeafRule> Worker<'l, 'a, R> {
    /// Gives `work` a worker of `leap`. If `work` stops, all the other workers are stopped too.
    pub fn run<T>(
        leap: &'l Leap<'a, R>,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let (writer, scratch) = leap.lend();
        let mut worker =
            Self { leap, writer, scratch, square_nanos: costs::new_square(leap.memo.len) };
        let result = work(&mut worker);
        leap.take_back(worker.writer, worker.scratch);
        result.map_err(|reason| leap.stop(reason))
    }

    /// Advances a branch that is given as two `layers`, and returns the two layers of its middle.
    pub fn middle(&mut self, layers: [Id; 2], span: Span) -> Result<[Id; 2], Stop> {
        let forest = self.leap.forest;
        let [mut square, backward] = layers.map(|id| forest.quarters(id));
        for (id, ships) in square.iter_mut().zip(backward) {
            *id = self.overlay([*id, ships])?;
        }
        self.with_batch(|worker, batch| {
            batch.squares.push(square);
            worker.answer(batch, span)?;
            Ok(forest.layers([batch.answers[0]; 4]).map(|layer| layer[0]))
        })
    }

    fn kind(&self, span: Span) -> MemoKind {
        let kind = if span.generations.is_power_of_two() && self.leap.order.phase == 0 {
            MemoKind::after_power(span.generations.ilog2())
        } else {
            self.leap.order.kind
        };
        if span.axis.is_some() { kind.layered() } else { kind }
    }

    #[inline]
    pub fn with_batch<T>(&mut self, work: impl FnOnce(&mut Self, &mut Batch) -> T) -> T {
        let mut batch = self.scratch.batches.pop().unwrap_or_default();
        batch.squares.clear();
        let result = work(self, &mut batch);
        self.scratch.batches.push(batch);
        result
    }

    /// Answers the squares of `batch`, from the memo where it can.
    pub fn answer(&mut self, batch: &mut Batch, span: Span) -> Result<(), Stop> {
        let (memo, kind) = (self.leap.memo, self.kind(span));
        let open = memo.probe(&batch.squares, kind, &mut batch.answers, &mut batch.open);
        batch.tasks.clear();
        if open == 0 {
            return Ok(());
        }
        if let Err(reason) =
            self.claim(batch, open, span).and_then(|()| self.work_out(&batch.tasks, span))
        {
            for task in &batch.tasks {
                memo.abandon(task.place);
            }
            return Err(reason);
        }
        if !batch.take_answers(memo) {
            // Other threads are still working on some squares. Working on them too is no slower than
            // waiting, and helps those threads, since each finds the other's results in the memo.
            batch.take_over(memo);
            self.work_out(&batch.tasks, Span { share: 0.0, ..span })?;
            batch.take_answers(memo);
        }
        Ok(())
    }

    /// Makes a task of each open square that no thread is working on. Neighbours overlap, so most
    /// squares come more than once.
    fn claim(&mut self, batch: &mut Batch, open: usize, span: Span) -> Result<(), Stop> {
        let (forest, memo, kind) = (self.leap.forest, self.leap.memo, self.kind(span));
        for &sought in &batch.open[..open] {
            memo.prefetch_overflow(sought);
        }
        batch.waiting.clear();
        for &sought in &batch.open[..open] {
            let square = batch.squares[sought.number as usize];
            match self.find_or_claim(sought, square, kind)? {
                Found::Answer(answer) => batch.answers[sought.number as usize] = answer,
                Found::Pending(place) => batch.waiting.push((sought.number, place)),
                Found::Claimed { place, .. } => {
                    forest.prefetch(square, span.level - 1);
                    batch.waiting.push((sought.number, place));
                    batch.tasks.push(Task { square, place });
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn find_or_claim(
        &mut self,
        sought: Sought,
        square: Quarters,
        kind: MemoKind,
    ) -> Result<Found, Stop> {
        if self.scratch.allowance == 0 {
            self.scratch.allowance = self.leap.report(std::mem::take(&mut self.scratch.nanos))?;
        }
        let found = self.leap.memo.find_or_claim(sought, square, kind);
        if let Found::Claimed { is_new: true, .. } = found {
            self.scratch.allowance -= 1;
        }
        Ok(found)
    }

    /// Puts the middle of each square in the memo.
    fn work_out(&mut self, mut tasks: &[Task], span: Span) -> Result<(), Stop> {
        let each = span.share / tasks.len() as f32;
        let is_deep = span.level == R::Leaf::LEVEL + 1 || span.halves()[1].generations > 0;
        // Progress is counted when a batch ends, so large shares are taken in small batches.
        let is_large = is_deep && each > MIN_SHARE && tasks.len() > MAX_AT_ONCE / 2;
        let at_once = if is_large { MAX_AT_ONCE / 8 } else { MAX_AT_ONCE };
        while !tasks.is_empty() {
            if self.is_worth_sharing(tasks.len(), span) {
                return self.share(tasks, Span { share: each, ..span });
            }
            let some;
            (some, tasks) = tasks.split_at(tasks.len().min(at_once));
            let work_before = self.scratch.work;
            let share = each * some.len() as f32;
            let is_counted_here = is_deep || share < MIN_SHARE;
            let span = Span { share: if is_counted_here { 0.0 } else { share }, ..span };
            if let Some(axis) = span.axis {
                self.step_layered(some, span, axis)?;
            } else if span.level == R::Leaf::LEVEL + 1 {
                self.step_leaves(some, span)?;
            } else {
                self.step_branches(some, span)?;
            }
            if is_counted_here {
                self.leap.note_done(share);
            }
            self.scratch.nanos +=
                some.len() as u64 * self.square_nanos * if span.axis.is_some() { 2 } else { 1 };
            self.scratch.work += some.len() as u64;
            let work = (self.scratch.work - work_before) as f32 / some.len() as f32;
            let usual = &mut self.scratch.work_for_a_square[span.level as usize];
            *usual += (work - *usual) / 4.0;
        }
        Ok(())
    }

    /// Small batches wait longer for memory. So work is split only if other threads have already taken
    /// all that this thread has offered.
    fn is_worth_sharing(&self, squares: usize, span: Span) -> bool {
        let Sharing::In(pool) = self.leap.sharing else { return false };
        let work = squares as f32 * self.scratch.work_for_a_square[span.level as usize];
        squares > 1
            && work * costs::NEW_SQUARE as f32 > costs::SHARED_SQUARES as f32
            && pool.current_thread_has_pending_tasks() == Some(false)
    }

    /// Offers the later half of `tasks` to other threads. The share of `span` is that of one task.
    fn share(&mut self, tasks: &[Task], span: Span) -> Result<(), Stop> {
        let (own_tasks, other_tasks) = tasks.split_at(tasks.len() / 2);
        let span_of = |tasks: &[Task]| Span { share: span.share * tasks.len() as f32, ..span };
        let (leap, work_for_a_square) = (self.leap, *self.scratch.work_for_a_square);
        let (own, other) = rayon::join(
            || self.work_out(own_tasks, span_of(own_tasks)).map_err(|reason| leap.stop(reason)),
            || {
                Worker::run(leap, |helper| {
                    helper.scratch.work = 0;
                    *helper.scratch.work_for_a_square = work_for_a_square;
                    helper.work_out(other_tasks, span_of(other_tasks))?;
                    Ok(helper.scratch.work)
                })
            },
        );
        self.scratch.work += other?;
        own
    }

    /// Books the cost of so many `squares` of four leaves.
    pub fn stepped_leaves(&mut self, squares: usize, span: Span) {
        self.scratch.nanos += squares as u64 * self.leap.leaf_rule.cost(span.generations);
    }

    fn step_leaves(&mut self, tasks: &[Task], span: Span) -> Result<(), Stop> {
        let Leap { forest, memo, leaf_rule, order, .. } = self.leap;
        self.stepped_leaves(tasks.len(), span);
        let leaves = &mut self.scratch.leaves;
        let squares: SmallVec<[_; MAX_AT_ONCE]> =
            tasks.iter().map(|task| forest.leaves(task.square)).collect();
        #[cfg(test)]
        crate::engine::attendance::note_work();
        leaves.clear();
        leaf_rule.step(&squares, order.phase, span.generations as usize, leaves);
        for leaf in leaves.iter() {
            forest.prefetch_leaf(leaf);
        }
        for leaf in leaves.iter() {
            forest.prefetch_likely_leaf(leaf);
        }
        for (task, leaf) in tasks.iter().zip(leaves.iter()) {
            let middle = self.writer.intern_leaf(leaf).map_err(|_| Stop::Full(Table::Leaves))?;
            memo.answer(task.place, middle);
        }
        Ok(())
    }

    /// Nine overlapping quarter-size squares make the first half of the leap. Their middles form
    /// four more, which make the second half, unless the first was the whole leap.
    pub fn step_branches(&mut self, tasks: &[Task], span: Span) -> Result<(), Stop> {
        let [first, second] = span.halves();
        self.with_batch(|worker, lower| {
            for task in tasks {
                lower.squares.extend_from_slice(&worker.sixteenths(task.square)?.groups::<9>());
            }
            worker.answer(lower, first)?;
            if lower.tasks.is_empty() {
                worker.leap.note_done(span.share);
            }
            lower.regroup();
            if second.generations > 0 {
                worker.answer(lower, second)?;
            } else {
                worker.unchanged_middles(lower, second.level)?;
            }
            worker.join(tasks, lower.answers.as_chunks().0)
        })
    }

    #[inline(always)]
    fn sixteenths(&mut self, square: Quarters) -> Result<SquareGrid<4>, Stop> {
        if has_overlay(square) {
            return self.layered_sixteenths(square);
        }
        Ok(self.leap.forest.sixteenths(square))
    }

    /// Answers each task with the branch that has those `quarters`.
    fn join(&mut self, tasks: &[Task], quarters: &[Quarters]) -> Result<(), Stop> {
        let Leap { forest, memo, .. } = self.leap;
        for &quarters in quarters {
            forest.prefetch_branch(quarters);
        }
        for &quarters in quarters {
            forest.prefetch_likely_branch(quarters);
        }
        for (task, &quarters) in tasks.iter().zip(quarters) {
            let middle = if has_overlay(quarters) {
                self.for_each_layer(quarters, Self::branch)?
            } else {
                self.branch(quarters)?
            };
            memo.answer(task.place, middle);
        }
        Ok(())
    }

    /// Answers each square of `batch`, which is of `level`, with its middle as it is now.
    fn unchanged_middles(&mut self, batch: &mut Batch, level: u32) -> Result<(), Stop> {
        let forest = self.leap.forest;
        for &square in &batch.squares {
            forest.prefetch(square, level - 1);
        }
        let is_of_leaves = level == R::Leaf::LEVEL + 1;
        if !is_of_leaves {
            for &square in &batch.squares {
                forest.prefetch_branch(forest.sixteenths(square).group(1, 1));
            }
        }
        let middle = |worker: &mut Self, square| {
            if is_nothing(square) {
                Ok(Id::EMPTY)
            } else if is_of_leaves {
                worker.leaf(&R::Leaf::middle(forest.leaves(square)))
            } else {
                worker.branch(forest.sixteenths(square).group(1, 1))
            }
        };
        batch.answers.clear();
        for &square in &batch.squares {
            batch.answers.push(if has_overlay(square) {
                self.for_each_layer(square, middle)?
            } else {
                middle(self, square)?
            });
        }
        Ok(())
    }

    #[inline]
    pub fn leaf(&mut self, leaf: &R::Leaf) -> Result<Id, Stop> {
        self.writer.intern_leaf(leaf).map_err(|_| Stop::Full(Table::Leaves))
    }

    #[inline(always)]
    fn branch(&mut self, quarters: Quarters) -> Result<Id, Stop> {
        self.writer.intern_branch(quarters).map_err(|_| Stop::Full(Table::Branches))
    }
}
