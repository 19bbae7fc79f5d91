//! HashLife: the colony is a tree of shared squares, and the future of each is worked out once.

mod batch;
mod bucket;
mod collector;
mod kernel;
mod lanes;
mod layers;
mod leaf_rule;
mod leap;
mod many_states;
mod memo;
mod memo_kind;
mod schedule;
mod scratch;
mod sizes;
mod stream_policy;
mod tables;
#[cfg(test)]
mod tests;
mod worker;

use leaf_rule::{LeafRule, TwoStates};
use leap::{Leap, Order, Sharing, Stop};
use many_states::ManyStates;
use memo_kind::MemoKind;
use schedule::LeapSchedule;
use scratch::Scratch;
use stream_policy::StreamPolicy;
use tables::Tables;
use worker::{Span, Worker};

use super::{Halt, Run, Setup, Stepper, costs};
use crate::model::rule::Transition;
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::store::tree::{Forest, Root};

/// A leap that needs more collections than this is given up for shorter ones.
const MAX_COLLECTIONS: u32 = 4;

pub(super) fn load(colony: &Colony, setup: &Setup, limit: usize) -> Result<Box<dyn Stepper>, Halt> {
    Ok(match Transition::of(&setup.rule) {
        None => Box::new(HashLife::load(TwoStates::new(setup), colony, setup, limit)?),
        Some(transition) => {
            let leaf_rule = ManyStates { automaton: setup.rule.clone(), transition };
            Box::new(HashLife::load(leaf_rule, colony, setup, limit)?)
        }
    })
}

struct HashLife<R: LeafRule> {
    tables: Tables<R::Leaf>,
    /// The colony is the union of these. The second is empty unless the colony is held in [`layers`].
    layers: [Root; 2],
    streams: StreamPolicy,
    scratches: Vec<Scratch<R::Leaf>>,
    leaf_rule: R,
    setup: Setup,
    schedule: LeapSchedule,
    /// Whether the forest holds only the colony, so that forgetting cannot help.
    is_bare: bool,
    /// Whether a leap of this run has been large enough for threads.
    is_large: bool,
    /// The effort spent on a leap that was interrupted. Without it, a caller that runs in short
    /// slices would never learn that a leap cannot fit.
    interrupted: Option<Effort>,
}

/// What has been done so far for one leap.
struct Effort {
    generations: u64,
    collections: u32,
    began_bare: bool,
    /// About what part of the leap is done.
    done: f64,
}

impl<R: LeafRule> HashLife<R> {
    fn load(leaf_rule: R, colony: &Colony, setup: &Setup, limit: usize) -> Result<Self, Halt> {
        let mut forest = Forest::default();
        let root = R::build(colony, &mut forest, limit / 2).map_err(|_| Halt::OutOfMemory)?;
        Ok(Self {
            schedule: LeapSchedule::new(forest.counts()),
            tables: Tables::new(forest, setup.memory, R::SNAPSHOT_SHARE),
            layers: [root, Root::EMPTY],
            streams: StreamPolicy::default(),
            scratches: Vec::new(),
            leaf_rule,
            setup: setup.clone(),
            is_bare: true,
            is_large: false,
            interrupted: None,
        })
    }

    fn leap(&mut self, effort: &mut Effort, phase: usize, run: &mut Run) -> Result<(), Halt> {
        let generations = effort.generations;
        self.is_bare = false;
        self.tables.tidy(&mut self.layers, run)?;
        let kind = if phase == 1 { MemoKind::FROM_ODD } else { self.tables.kind(generations) };
        let order = Order { generations, phase, kind, axis: self.streams.axis() };
        let layers = loop {
            self.tables.tidy(&mut self.layers, run)?;
            match self.attempt(order, &mut effort.done, run) {
                Ok(layers) => break layers,
                Err(Stop::Interrupted) => return Err(Halt::Interrupted),
                Err(Stop::WorthSharing) => self.is_large = true,
                Err(Stop::Full(table)) if self.tables.grow(table) => {}
                Err(Stop::Full(_)) => {
                    self.tables.collect(run);
                    effort.collections += 1;
                    if effort.collections > MAX_COLLECTIONS {
                        return Err(Halt::OutOfMemory);
                    }
                }
            }
        };
        self.tables.reserve_snapshot(&layers, run)?;
        self.layers = layers;
        Ok(())
    }

    /// Tries to make a leap, and returns the layers after it.
    ///
    /// The tables cannot grow while threads share them. So when one is full the attempt ends, room is
    /// made, and the leap is attempted again. That costs little, since the finished work is in the memo.
    fn attempt(&mut self, order: Order, done: &mut f64, run: &mut Run) -> Result<[Root; 2], Stop> {
        let Self { tables, leaf_rule, scratches, setup, .. } = self;
        let sharing = if run.is_alone {
            Sharing::Never
        } else if self.is_large {
            setup.pool().map_or(Sharing::Never, Sharing::In)
        } else {
            Sharing::NotYet
        };
        let is_shared = matches!(sharing, Sharing::In(_));
        // The result is the middle half, so the colony needs room to grow within that.
        let widest = self.layers[0].level.max(self.layers[1].level);
        let level = widest.max(order.generations.next_power_of_two().ilog2() + 1) + 2;
        let layers = self.layers.map(|root| tables.forest.widened(root, level).id);

        let room = tables.room();
        let memo = tables.memo.share(tables.is_collection_near(), !is_shared);
        // SAFETY: workers read only the ids in `layers`, those that they intern, and those that they
        // find in the forest or the memo. `Tables` renames the layers and the memo whenever it sweeps
        // the forest. A square's level says whether its quarters are leaves. New ids pass between
        // threads only through the memo, the index and rayon, which all release and acquire.
        #[expect(unsafe_code, reason = "the shared forest does not check that an id is published")]
        let forest = unsafe { tables.forest.share(room.squares()) };
        let mut is_interrupted = false;
        let (done_before, threads) = (*done, if is_shared { setup.threads() } else { 1 });
        let mut on_work = |nanos, of_the_rest: f64| {
            *done = done_before + (1.0 - done_before) * of_the_rest;
            run.note_leap(order.generations, *done);
            let nanos =
                (nanos as f64 / costs::speed_up(threads, costs::FURTHER_THREAD_OF_HASHLIFE)) as u64;
            is_interrupted = is_interrupted || run.worked(nanos).is_err();
            !is_interrupted
        };
        let leap = Leap::new(&forest, memo, leaf_rule, order, sharing, scratches, &mut on_work);
        let span = Span { level, generations: order.generations, axis: order.axis, share: 1.0 };
        let work = || Worker::run(&leap, |worker| worker.middle(layers, span));
        let middles = match sharing {
            Sharing::In(pool) => pool.install(work),
            Sharing::Never | Sharing::NotYet => work(),
        };
        let (new_entries, nanos) = leap.finish();
        run.add_work(nanos);
        drop(forest);
        tables.memo.len += new_entries;
        tables.new_answers += new_entries as u64;

        // Whatever else went wrong at the same time, the caller must learn of an interruption.
        let middles = if is_interrupted { Err(Stop::Interrupted) } else { middles }?;
        Ok(middles.map(|id| tables.forest.narrowed(Root { id, level: level - 1 })))
    }

    fn review_streams(&mut self, generations: u64, run: &mut Run) {
        if self.streams.axis().is_some() {
            run.statistics.stream_generations += generations;
        }
        let has_ships = !self.layers[1].id.is_empty();
        self.streams.record_leap(generations, has_ships, &mut self.tables, &self.leaf_rule);
        if self.streams.axis().is_none() {
            self.join_layers();
        }
    }

    fn join_layers(&mut self) {
        let [rest, ships] = self.layers;
        if !ships.id.is_empty() {
            self.layers = [self.tables.forest.merged(rest, ships, |a, b| a | b), Root::EMPTY];
        }
    }

    fn forget(&mut self) {
        self.tables.forget(&mut self.layers);
        self.is_bare = true;
    }
}

impl<R: LeafRule> Stepper for HashLife<R> {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        self.is_large = self.setup.threads() == 1;
        while run.remaining() > 0 {
            let phase = if self.setup.rule.alternates() { run.phase() } else { 0 };
            // Longer leaps start from even generations.
            let generations = if phase == 1 { 1 } else { self.schedule.next(run.remaining()) };
            let resumed =
                self.interrupted.take().filter(|effort| effort.generations == generations);
            let mut effort = resumed.unwrap_or(Effort {
                generations,
                collections: 0,
                began_bare: self.is_bare,
                done: 0.0,
            });
            match self.leap(&mut effort, phase, run) {
                Ok(()) => {
                    if effort.collections <= 1 {
                        self.schedule.succeeded(generations);
                    }
                    self.review_streams(generations, run);
                    run.advanced(generations);
                    run.worked(costs::LEAP)?;
                }
                Err(Halt::OutOfMemory) if generations > 1 => {
                    log::debug!("hashlife has no room for a leap of {generations} generations");
                    self.schedule.failed(generations);
                }
                Err(Halt::OutOfMemory) => {
                    self.forget();
                    if effort.began_bare {
                        return Err(Halt::OutOfMemory);
                    }
                }
                Err(Halt::Interrupted) => {
                    self.interrupted = Some(effort);
                    return Err(Halt::Interrupted);
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        if !self.tables.can_copy_all() && !self.is_bare {
            self.forget();
        }
        if alive && !self.tables.can_copy_all() {
            return Err(Halt::OutOfMemory);
        }
        self.interrupted = None;
        self.join_layers();
        let root = self.leaf_rule.set(&mut self.tables.forest, self.layers[0], cell, alive);
        self.layers[0] = root.map_err(|_| Halt::OutOfMemory)?;
        self.is_bare = false;
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        let [rest, ships] = self.layers;
        let colony = self.leaf_rule.snapshot(&self.tables.forest, rest);
        if ships.id.is_empty() {
            return colony;
        }
        colony.union(&self.leaf_rule.snapshot(&self.tables.forest, ships))
    }

    fn population(&self) -> u128 {
        let count =
            |root| self.tables.forest.count_cells(root, |leaf| self.leaf_rule.population(leaf));
        self.layers.into_iter().map(count).sum()
    }

    fn bounds(&self) -> Option<Rect> {
        let occupied = self.layers.into_iter().filter(|root| !root.id.is_empty());
        occupied
            .filter_map(|root| self.leaf_rule.bounds(&self.tables.forest, root))
            .reduce(Rect::union)
    }
}
