//! HashLife: the colony is a tree of shared squares, and the future of each is worked out once.

mod kernel;
mod leap;
mod memo;

use leap::{Batch, Leap};
use memo::Memo;

use super::{Halt, Run, Setup, Stepper};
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
            let power = match (phase, self.setup.rule.alternates()) {
                (1, _) => 0,
                // The odd generation is left for last, so that the leaps start from even ones.
                (_, true) if run.remaining() > 1 => {
                    (run.remaining() & !1).trailing_zeros().min(self.reach)
                }
                _ => run.remaining().trailing_zeros().min(self.reach),
            };
            match self.leap(power, phase, run) {
                Ok(()) => {
                    self.collected = false;
                    self.reach = (self.reach.max(power + 1)).min(62);
                    run.advanced(1 << power);
                    run.worked(500)?;
                }
                Err(Halt::OutOfMemory) => {
                    let had_all_memory = self.collected;
                    self.collect();
                    match power.checked_sub(1) {
                        _ if !had_all_memory => self.reach = power,
                        Some(shorter) => self.reach = shorter.saturating_sub(1),
                        None => return Err(Halt::OutOfMemory),
                    }
                }
                Err(Halt::Interrupted) => return Err(Halt::Interrupted),
            }
        }
        Ok(())
    }

    fn set(&mut self, cell: Cell, alive: bool) {
        let dot = self.forest.filled(Rect::of_cell(cell));
        self.root = self.forest.merged(
            self.root,
            dot,
            if alive { |all, dot| all | dot } else { |all, dot| all & !dot },
        );
        self.collected = false;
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
