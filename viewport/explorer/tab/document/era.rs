//! A document's history, as a chain of eras. Each edit starts a new era.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use coordlife::{Colony, Pattern, RuleAndBoard};

use crate::explorer::shared::jobs::EraId;

/// The generations from one edit to the next. An era and its ancestors are enough to replay any
/// generation, so every other record of the past is only a cache.
pub struct Era {
    pub id: EraId,
    /// Its first generation.
    pub generation: u64,
    /// The first generation of its earliest ancestor.
    pub beginning: u64,
    pub rule_and_board: RuleAndBoard,
    /// The cells that the edit changed. In an era with no parent, these are all the cells.
    pub flipped: Colony,
    parent: Option<Arc<Era>>,
    /// The bytes that this era and its ancestors take.
    pub weight: usize,
}

/// One generation of one era.
#[derive(Clone)]
pub struct Moment {
    pub era: Arc<Era>,
    pub generation: u64,
    pub colony: Colony,
}

impl Moment {
    /// The pattern that an engine needs in order to run from this moment.
    pub fn pattern(&self) -> Pattern {
        Pattern {
            colony: self.colony.clone(),
            generation: self.generation,
            ..self.era.rule_and_board.clone().into()
        }
    }
}

impl Era {
    /// An era with no past.
    pub fn first(pattern: &Pattern) -> Arc<Era> {
        Self::new(None, pattern.colony.clone(), pattern)
    }

    /// An era that takes its rule, its board and its first generation from `pattern`.
    pub fn new(parent: Option<Arc<Era>>, flipped: Colony, pattern: &Pattern) -> Arc<Era> {
        let inherited = parent.as_ref().map_or(0, |parent| parent.weight);
        Arc::new(Era {
            id: EraId(next_id()),
            beginning: parent.as_ref().map_or(pattern.generation, |parent| parent.beginning),
            generation: pattern.generation,
            rule_and_board: pattern.rule_and_board(),
            weight: inherited + 2 * size_of::<Era>() + flipped.memory(),
            flipped,
            parent,
        })
    }

    /// The era that an edit in this one starts.
    pub fn edited(self: &Arc<Self>, before: &Colony, after: &Pattern) -> Arc<Era> {
        let flipped = || before.toggled(&after.colony);
        if after.generation > self.generation {
            Self::new(Some(self.clone()), flipped(), after)
        } else if let Some(parent) = &self.parent {
            // Edits in the same generation are merged into one era.
            Self::new(Some(parent.clone()), self.flipped.toggled(&flipped()), after)
        } else {
            Self::first(after)
        }
    }

    /// The first generation of the history.
    pub fn start(self: &Arc<Self>) -> Moment {
        let era = self.at(0).clone();
        Moment { generation: era.generation, colony: era.flipped.clone(), era }
    }

    /// The first generation in which the histories that end with two eras may differ, if they do.
    pub fn fork(&self, other: &Era) -> Option<u64> {
        let (mut newer, mut older) = (self, other);
        let mut fork = None;
        while newer.id != older.id {
            // An era is always made after its parent.
            if newer.id < older.id {
                (newer, older) = (older, newer);
            }
            fork = Some(newer.generation.min(fork.unwrap_or(u64::MAX)));
            let Some(parent) = &newer.parent else { return Some(0) };
            newer = parent;
        }
        fork
    }

    /// This era and its ancestors, newest first.
    pub fn ancestry(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Era>> {
        std::iter::successors(Some(self), |era| era.parent.as_ref())
    }

    /// The era that `generation` belongs to, or the earliest.
    pub fn at(self: &Arc<Self>, generation: u64) -> &Arc<Era> {
        let holds = |era: &&Arc<Era>| era.generation <= generation || era.parent.is_none();
        self.ancestry().find(holds).unwrap_or(self)
    }
}

impl Drop for Era {
    /// Drops the ancestors in a loop, because recursion through a long history overflows the stack.
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut era) = next.and_then(Arc::into_inner) {
            next = era.parent.take();
        }
    }
}

/// A number that is higher than every earlier one.
pub fn next_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

/// The bytes that each of the three kinds of history may take: checkpoints, edits and undo.
pub fn history_budget(max_memory: usize) -> usize {
    const MAX_BYTES: usize = 512 << 20;
    (max_memory / 10).min(MAX_BYTES)
}
