//! `tiles` for a rule of many states or a wide reach.
//!
//! A tile holds a *plane* of bits for each binary digit of the states. It is kept for the last two
//! generations, and sleeps while it and its surroundings are as they were two generations before.
//! So still lifes, blinkers and old marks cost nothing.

mod aligned;
mod around;
mod base_rule;
mod cell_by_cell;
mod drafts;
mod edges;
mod generations;
mod kernel;
mod layout;
mod map;
mod marked;
mod outlines;
mod range;
mod running_sums;
mod snapshot;
mod sweep;
mod taps;
mod thresholds;
mod weighted;

use self::drafts::Draft;
use self::kernel::Kernel;
use self::layout::Layout;
use self::map::{PlaneMap, TileId};
use self::sweep::Sweep;
use super::{Halt, Run, Setup, Stepper, costs};
use crate::model::Automaton;
use crate::model::rule::Transition;
use crate::model::{Cell, Rect};
use crate::store::Colony;

pub(super) struct Planes {
    map: PlaneMap,
    /// One for each phase of the rule. They cost the same.
    kernels: Vec<Box<dyn Kernel>>,
    setup: Setup,
    /// The generations since it was loaded. No tile can sleep before there are two to compare.
    age: u64,
    /// The tiles that this generation has still to step. A run can be interrupted between any two.
    waiting: Vec<TileId>,
    /// The last of those tiles, if the kernel is slow and has begun them.
    drafts: Vec<Draft>,
    /// The cells near the board's edge that it has changed so far.
    changed_at_edge: Vec<Cell>,
}

impl Planes {
    pub fn load(colony: &Colony, setup: &Setup, limit: usize) -> Result<Self, Halt> {
        let automaton = &setup.rule;
        let layout = Layout::of(automaton);
        let kernels: Vec<Box<dyn Kernel>> = match (automaton, Transition::of(automaton)) {
            (Automaton::Range(rule), _) => range::kernels(rule, layout, setup.level()),
            (Automaton::Generations(rule), _) => {
                vec![Box::new(generations::Generations::new(rule.states, setup))]
            }
            (Automaton::Marked(_), Some(transition)) => {
                vec![Box::new(marked::Marked::new(transition, colony, setup))]
            }
            (_, Some(transition)) => vec![Box::new(cell_by_cell::CellByCell(transition))],
            (_, None) => unreachable!("a two-state rule has an engine of its own"),
        };
        let mut map = PlaneMap::new(layout, setup.board);
        map.load(colony, limit)?;
        let waiting = Vec::new();
        Ok(Self {
            map,
            kernels,
            setup: setup.clone(),
            age: 0,
            waiting,
            drafts: Vec::new(),
            changed_at_edge: Vec::new(),
        })
    }

    /// Finds the tiles that the next generation must step, unless it has been begun.
    fn begin_generation(&mut self) -> Result<(), Halt> {
        if self.waiting.is_empty() {
            let scratch = self.kernels[0].memory() * self.setup.threads();
            self.map.make_wanted_tiles(self.setup.memory.saturating_sub(scratch))?;
            self.waiting = self.map.take_awake(self.age < 2);
        }
        Ok(())
    }

    fn tile_cost(&self) -> u64 {
        self.kernels[0].cost()
    }

    fn is_worth_sharing(&self) -> bool {
        self.waiting.len() as u64 * self.tile_cost() >= costs::SHARED_STEP
    }

    /// Finishes the generation that has been begun, and begins the next if there is to be one.
    fn step(&mut self, run: &mut Run, is_shared: bool) -> Result<(), Halt> {
        if self.waiting.is_empty() && self.age >= 2 {
            // Everything repeats after two generations.
            run.advanced(run.remaining() - run.remaining() % 2);
            if run.remaining() == 0 {
                return Ok(());
            }
        }
        let threads = if is_shared { rayon::current_num_threads() } else { 1 };
        let speed_up = costs::speed_up(threads, costs::FURTHER_THREAD_OF_TILES);
        let tile_nanos = (self.tile_cost() as f64 / speed_up) as u64;
        let max_batch = threads * (costs::PLANES_BATCH / self.tile_cost()).max(1) as usize;
        while self.waiting.len() > max_batch {
            self.step_tiles(max_batch, threads, run)?;
            run.worked(max_batch as u64 * tile_nanos)?;
        }
        let last = self.waiting.len();
        self.step_tiles(last, threads, run)?;
        self.map.end_generation(&self.changed_at_edge);
        self.changed_at_edge.clear();
        self.age += 1;
        run.advanced(1);
        run.worked(costs::STEP + last as u64 * tile_nanos)?;
        if run.remaining() > 0 { self.begin_generation() } else { Ok(()) }
    }

    /// Steps the last `count` of the tiles that are waiting.
    fn step_tiles(&mut self, count: usize, threads: usize, run: &mut Run) -> Result<(), Halt> {
        let left = self.waiting.len() - count;
        let kernel = &*self.kernels[run.phase() % self.kernels.len()];
        if kernel.cost() > costs::BAND {
            let (ids, present) = (&self.waiting[left..], &self.map.present);
            drafts::complete(&mut self.drafts, ids, present, kernel, run)?;
        }
        let sweep = Sweep {
            drafts: &self.drafts,
            present: &self.map.present,
            kernel,
            level: self.setup.level(),
            has_past: self.age >= 2,
        };
        // Two shares a thread even out the load, and leave most tiles in the cache that they were in.
        let shares = if threads > 1 { 2 * threads } else { 1 };
        let swept = sweep.run(&self.waiting[left..], &mut self.map.older, 0, shares);
        run.add_work(
            (swept.nanos as f64 / costs::speed_up(threads, costs::FURTHER_THREAD_OF_TILES)) as u64,
        );
        self.waiting.truncate(left);
        self.drafts.clear();
        self.changed_at_edge.extend(swept.at_edge);
        for (id, changed) in swept.changed {
            self.map.wake(id, Some(changed));
        }
        Ok(())
    }
}

impl Stepper for Planes {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let setup = self.setup.clone();
        if run.remaining() > 0 {
            self.begin_generation()?;
        }
        while run.remaining() > 0 {
            match self.is_worth_sharing().then(|| setup.pool()).flatten() {
                // The whole loop moves into the pool, where the threads stay hot between steps.
                Some(pool) => pool.install(|| {
                    while run.remaining() > 0 && self.is_worth_sharing() {
                        self.step(run, true)?;
                    }
                    Ok(())
                })?,
                None => self.step(run, false)?,
            }
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        let colony = self.snapshot().with_cell(cell, alive.into());
        *self = Self::load(&colony, &self.setup, self.setup.memory)?;
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        self.map.present.snapshot()
    }

    fn population(&self) -> u128 {
        let has_marks = self.setup.rule.marks().is_some();
        self.map.present.count(if has_marks { 1 } else { self.map.present.layout.digits })
    }

    fn bounds(&self) -> Option<Rect> {
        self.map.present.bounds()
    }
}
