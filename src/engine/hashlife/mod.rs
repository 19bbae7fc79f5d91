//! HashLife: the colony is a tree of shared squares, and the future of each is worked out once.

mod ground;
mod kernel;
mod leap;
mod many_states;
mod memo;

use ground::{Ground, TwoStates};
use leap::{Batch, Leap};
use many_states::ManyStates;
use memo::Memo;

use super::{Halt, Run, Setup, Stepper, costs};
use crate::model::automaton::Transition;
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::store::tree::{Forest, Root};

pub(super) fn load(colony: &Colony, setup: &Setup, limit: usize) -> Result<Box<dyn Stepper>, Halt> {
    Ok(match Transition::of(&setup.automaton) {
        None => Box::new(HashLife::load(TwoStates::new(setup), colony, setup, limit)?),
        Some(transition) => {
            let ground = ManyStates { automaton: setup.automaton.clone(), transition };
            Box::new(HashLife::load(ground, colony, setup, limit)?)
        }
    })
}

struct HashLife<G: Ground> {
    forest: Forest<G::Leaf>,
    root: Root,
    memo: Memo,
    batches: Vec<Batch>,
    ground: G,
    setup: Setup,
    /// The longest leap to try next, as a power of two. It climbs by one a leap, so a run that is
    /// stopped has something to show, and falls when a leap does not fit in memory.
    reach: u32,
    /// Whether the forest holds only the colony, so that collecting cannot help.
    collected: bool,
}

impl<G: Ground> HashLife<G> {
    const FIRST_REACH: u32 = 4;
    const LONGEST_REACH: u32 = 62;

    fn load(ground: G, colony: &Colony, setup: &Setup, limit: usize) -> Result<Self, Halt> {
        let mut life = Self {
            forest: Forest::default(),
            root: Root::EMPTY,
            memo: Memo::default(),
            batches: Vec::new(),
            ground,
            setup: setup.clone(),
            reach: Self::FIRST_REACH,
            collected: true,
        };
        life.root = G::build(colony, &mut life.forest, limit / 2).map_err(|_| Halt::OutOfMemory)?;
        Ok(life)
    }

    /// The other half is for the copy that a snapshot or a collection makes.
    fn working_memory(&self) -> usize {
        self.setup.memory / 2
    }

    /// The length of the next leap, as a power of two.
    fn next_power(&self, run: &Run) -> u32 {
        let mut remaining = run.remaining();
        if self.setup.rule().alternates() {
            // Long leaps start from even generations, so an odd one is stepped first, or left for last.
            if run.phase() == 1 || remaining == 1 {
                return 0;
            }
            remaining -= remaining % 2;
        }
        remaining.trailing_zeros().min(self.reach)
    }

    fn is_full(&self) -> bool {
        self.forest.check(self.working_memory().saturating_sub(self.memo.memory())).is_err()
    }

    fn leap(&mut self, power: u32, phase: usize, run: &mut Run) -> Result<(), Halt> {
        // The result is the middle half, so the colony needs room to grow within that.
        let root = self.forest.widened(self.root, self.root.level.max(power + 1) + 2);
        let square = self.forest.quarters(root.id);
        let memory = self.working_memory();
        let Self { forest, memo, ground, batches, .. } = self;
        let id = Leap { forest, memo, ground, power, phase, memory, run }
            .middle(square, root.level, batches)?;
        self.root = self.forest.narrowed(Root { id, level: root.level - 1 });
        Ok(())
    }

    /// Frees everything but the colony.
    fn collect(&mut self) {
        self.memo = Memo::default();
        self.root = self.forest.keep_only(self.root);
        self.collected = true;
    }
}

impl<G: Ground> Stepper for HashLife<G> {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        while run.remaining() > 0 {
            let phase = if self.setup.rule().alternates() { run.phase() } else { 0 };
            let power = self.next_power(run);
            match self.leap(power, phase, run) {
                Ok(()) => {
                    self.collected = false;
                    self.reach = self.reach.max(power + 1).min(Self::LONGEST_REACH);
                    run.advanced(1 << power);
                    run.worked(costs::LEAP)?;
                }
                Err(Halt::OutOfMemory) => {
                    let had_all_memory = self.collected;
                    self.collect();
                    run.statistics.collections += 1;
                    if !had_all_memory {
                        self.reach = power;
                    } else if power > 0 {
                        self.reach = power.saturating_sub(2);
                    } else {
                        return Err(Halt::OutOfMemory);
                    }
                }
                Err(Halt::Interrupted) => return Err(Halt::Interrupted),
            }
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        if self.is_full() && !self.collected {
            self.collect();
        }
        if alive && self.is_full() {
            return Err(Halt::OutOfMemory);
        }
        self.root = self
            .ground
            .set(&mut self.forest, self.root, cell, alive)
            .map_err(|_| Halt::OutOfMemory)?;
        self.collected = false;
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        self.ground.snapshot(&self.forest, self.root)
    }

    fn population(&self) -> u128 {
        self.forest.count_cells(self.root, |leaf| self.ground.population(leaf))
    }

    fn bounds(&self) -> Option<Rect> {
        self.ground.bounds(&self.forest, self.root)
    }
}
