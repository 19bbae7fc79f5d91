//! The forest and the memo, and how they share the memory.

use super::collector::Collector;
use super::memo::Memo;
use super::memo_kind::{Lengths, MemoKind};
use super::sizes::{Sizes, Table};
use crate::engine::{Halt, Run, costs};
use crate::store::tree::{Forest, LeafCells, Root, Survivors, Tree};
use crate::store::zeroed::DRAINS_IN_PLACE;

/// Growing by less than this part of a table is not worth moving it.
const MIN_GROWTH: f64 = 0.06;

pub(super) struct Tables<L> {
    pub forest: Forest<L>,
    pub memo: Memo,
    /// How many answers the memo has gained since this count was last reset.
    pub new_answers: u64,
    lengths: Lengths,
    room: Sizes,
    /// A collection that was interrupted is finished before the next leap.
    collector: Option<Collector>,
    /// The bytes for the tables and a snapshot together.
    limit: usize,
    /// The bytes that are always left for a snapshot, and the bytes that one was last found to need.
    min_for_snapshot: usize,
    for_snapshot: usize,
}

impl<L: LeafCells> Tables<L> {
    pub fn new(forest: Forest<L>, limit: usize, snapshot_share: f64) -> Self {
        let room = Sizes::new(forest.counts(), 0).plus(1.0, Sizes::MIN);
        // Without draining in place, a table that grows is briefly in memory twice.
        let share = if DRAINS_IN_PLACE { snapshot_share } else { 0.5 };
        Self {
            for_snapshot: Tree::memory_to_copy::<L>(forest.counts()),
            forest,
            memo: Memo::with_room(room.entries()),
            new_answers: 0,
            lengths: Lengths::default(),
            room,
            collector: None,
            limit,
            min_for_snapshot: (limit as f64 * share) as usize,
        }
    }

    fn used(&self) -> Sizes {
        Sizes::new(self.forest.counts(), self.memo.len)
    }

    /// The bytes that the tables take when they are full. Edits may have filled them beyond their room.
    fn memory(&self) -> usize {
        self.room.at_least(self.used()).memory::<L>()
    }

    fn budget(&self) -> usize {
        self.limit.saturating_sub(self.for_snapshot.max(self.min_for_snapshot))
    }

    /// Whether a snapshot is sure to fit, whichever squares are the colony's.
    pub fn can_copy_all(&self) -> bool {
        self.memory() + Tree::memory_to_copy::<L>(self.forest.counts()) <= self.limit
    }

    pub fn room(&self) -> Sizes {
        self.room
    }

    pub fn is_collection_near(&self) -> bool {
        self.memory() > self.budget() / 4
    }

    /// The kind for a leap of `length`. [`tidy`](Self::tidy) must have finished before this call,
    /// and must finish again before the kind is used.
    pub fn kind(&mut self, length: u64) -> MemoKind {
        loop {
            if let Some(kind) = self.lengths.kind(length) {
                return kind;
            }
            self.lengths = Lengths::default();
            self.memo.begin_move(self.room.entries(), |kind| !kind.is_of_a_length());
        }
    }

    /// Gives more room to the table that is `full`, unless too little of the budget is left.
    pub fn grow(&mut self, full: Table) -> bool {
        self.room = self.room.at_least(self.used());
        let size = self.room.only(full);
        let bytes = size.memory::<L>();
        // Small tables are moved seldom, and large ones waste little.
        let wanted: f64 = match bytes >> 20 {
            ..2 => 3.0,
            2..16 => 1.0,
            16.. => 0.5,
        };
        // Half is kept for the other tables.
        let affordable = self.budget().saturating_sub(self.memory()) as f64 / 2.0 / bytes as f64;
        let room = self.room.plus(wanted.min(affordable), size);
        if affordable < MIN_GROWTH || room == self.room {
            return false;
        }
        self.room = room;
        if full == Table::Memo {
            self.memo.begin_move(room.entries(), |_| true);
        }
        true
    }

    /// Begins to free what is of least use.
    pub fn collect(&mut self, run: &mut Run) {
        run.statistics.collections += 1;
        let used = self.used();
        let memo = std::mem::take(&mut self.memo);
        self.collector = Some(Collector::new(memo, used, self.budget()));
    }

    /// Finishes growing or collecting, which takes long for large tables. The `roots` are kept, and
    /// may get other ids.
    pub fn tidy(&mut self, roots: &mut [Root], run: &mut Run) -> Result<(), Halt> {
        while let Some(collector) = &mut self.collector {
            if let Some(room) = collector.step(&mut self.forest, &mut self.memo, roots) {
                self.room = room;
                self.collector = None;
            }
            run.worked(costs::TIDYING)?;
        }
        while self.memo.move_some() {
            run.worked(costs::TIDYING.min(self.memo.len as u64 * costs::TIDIED_ENTRY))?;
        }
        Ok(())
    }

    /// Frees everything but `roots`, which get other ids.
    pub fn forget(&mut self, roots: &mut [Root]) {
        self.collector = None;
        self.memo = Memo::with_room(Sizes::MIN.entries());
        let survivors = self.survivors(roots);
        self.for_snapshot = Tree::memory_to_copy::<L>(survivors.counts());
        self.room = Sizes::new(survivors.counts(), 0).plus(1.0, Sizes::MIN);
        self.forest.sweep(survivors, self.room.squares()).rename(roots);
    }

    fn survivors(&self, roots: &[Root]) -> Survivors {
        let mut survivors = Survivors::default();
        survivors.mark_roots(&self.forest, roots);
        survivors
    }

    /// Sets memory aside for a snapshot of `roots`. It fails if they and their copy cannot both fit.
    pub fn reserve_snapshot(&mut self, roots: &[Root], run: &mut Run) -> Result<(), Halt> {
        if self.can_copy_all() {
            return Ok(());
        }
        let colony = self.survivors(roots).counts();
        let copy = Tree::memory_to_copy::<L>(colony);
        if Forest::<L>::memory_for(colony) + copy > self.limit {
            return Err(Halt::OutOfMemory);
        }
        self.for_snapshot = copy;
        if self.memory() + copy > self.limit {
            self.collect(run);
        }
        Ok(())
    }
}
