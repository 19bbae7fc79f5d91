//! HashLife: the colony is a tree of shared squares, and the future of each is worked out once.

mod kernel;
mod leap;
mod memo;

use leap::{Batch, Leap};
use memo::Memo;

use super::{Halt, Run, Setup, Stepper, costs};
use crate::kernel::logic::{Circuit, Orientation};
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::store::tree::{Forest, Root, Tree};

pub(super) struct HashLife {
    forest: Forest,
    root: Root,
    memo: Memo,
    batches: Vec<Batch>,
    circuit: Circuit,
    setup: Setup,
    /// The longest leap to try next, as a power of two. It climbs by one a leap, so a run that is
    /// stopped has something to show, and falls when a leap does not fit in memory.
    reach: u32,
    /// Whether the forest holds only the colony, so that collecting cannot help.
    collected: bool,
}

impl HashLife {
    const FIRST_REACH: u32 = 4;
    const LONGEST_REACH: u32 = 62;

    pub fn load(colony: &Colony, setup: &Setup, limit: usize) -> Result<Self, Halt> {
        let mut life = Self {
            forest: Forest::default(),
            root: Root::EMPTY,
            memo: Memo::default(),
            batches: Vec::new(),
            circuit: Circuit::compile(&setup.rule, Orientation::Columns),
            setup: setup.clone(),
            reach: Self::FIRST_REACH,
            collected: true,
        };
        life.root = colony.build_in(&mut life.forest, limit / 2).map_err(|_| Halt::OutOfMemory)?;
        Ok(life)
    }

    /// The other half is for the copy that a snapshot or a collection makes.
    fn working_memory(&self) -> usize {
        self.setup.memory / 2
    }

    /// The length of the next leap, as a power of two.
    fn next_power(&self, run: &Run) -> u32 {
        let mut remaining = run.remaining();
        if self.setup.rule.alternates() {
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
        let vectors = self.setup.level();
        let Self { forest, memo, circuit, batches, .. } = self;
        let id = Leap { forest, memo, circuit, vectors, power, phase, memory, run }
            .middle(square, root.level, batches)?;
        self.root = self.forest.narrowed(Root { id, level: root.level - 1 });
        Ok(())
    }

    /// Frees everything but the colony.
    fn collect(&mut self) {
        self.memo = Memo::default();
        let tree = Tree::copy(&self.forest, self.root);
        self.forest = Forest::default();
        self.root = self.forest.import(&tree);
        self.collected = true;
    }
}

impl Stepper for HashLife {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        while run.remaining() > 0 {
            let phase = if self.setup.rule.alternates() { run.phase() } else { 0 };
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
        let dot = self.forest.filled(Rect::of_cell(cell));
        let merge = if alive { |all, dot| all | dot } else { |all: u64, dot: u64| all & !dot };
        self.root = self.forest.merged(self.root, dot, merge);
        self.collected = false;
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        Colony::from_root(&self.forest, self.root)
    }

    fn population(&self) -> u128 {
        self.forest.count_cells(self.root)
    }

    fn bounds(&self) -> Option<Rect> {
        self.forest.bounds(self.root)
    }
}
