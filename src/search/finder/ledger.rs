//! What the threads of a search share: which tasks are done, and what they have found.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::found::Found;
use super::space::Task;
use crate::model::{Error, Result};
use crate::search::index_set::IndexSet;
use crate::store::Colony;
use crate::util::text::{bytes, counted};

/// The tasks of one part of a space, by their index in that part.
#[derive(Default)]
pub(super) struct Tasks {
    count: u64,
    /// Every task before this one has been taken or finished.
    next: u64,
    /// Tasks that were taken and given back. One that failed is `None`, and must begin again.
    paused: BTreeMap<u64, Option<Box<dyn Task>>>,
    finished: IndexSet,
    finished_count: u64,
}

impl Tasks {
    /// Those that are already `finished` must all be below `count`.
    pub fn new(count: u64, finished: IndexSet) -> Self {
        Self { count, finished_count: finished.len(), finished, ..Self::default() }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn finished(&self) -> &IndexSet {
        &self.finished
    }

    /// The first task that is neither finished nor being worked on, with its state if it has begun.
    pub fn take(&mut self) -> Option<(u64, Option<Box<dyn Task>>)> {
        if let Some(paused) = self.paused.pop_first() {
            return Some(paused);
        }
        let ahead = self.finished.first_held_in(self.next..self.count);
        let index = ahead.filter(|run| run.start == self.next).map_or(self.next, |run| run.end);
        self.next = self.count.min(index.saturating_add(1));
        (index < self.count).then_some((index, None))
    }

    pub fn give_back(&mut self, index: u64, task: Option<Box<dyn Task>>) {
        if self.left() > 0 {
            self.paused.insert(index, task);
        }
    }

    pub fn finish(&mut self, index: u64) {
        self.finished.insert(index..index + 1);
        self.finished_count = self.count.min(self.finished_count + 1);
    }

    pub fn finish_all(&mut self) {
        self.finished.insert(0..self.count);
        self.finished_count = self.count;
        self.paused.clear();
    }

    pub fn finished_count(&self) -> u64 {
        self.finished_count
    }

    pub fn left(&self) -> u64 {
        self.count - self.finished_count
    }
}

/// The distinct results so far.
#[derive(Default)]
pub(super) struct Results {
    keys: HashSet<Colony>,
    all: Vec<Found>,
    /// How many of them the caller has been given.
    given: usize,
    /// The bytes that they take, and the most that they may.
    memory: usize,
    max_memory: usize,
}

impl Results {
    /// What a colony takes beside its blocks: two allocations, and a place in a half-empty table.
    const COLONY_OVERHEAD: usize = 96 + 2 * size_of::<Colony>();

    pub fn new(max_memory: usize) -> Self {
        Self { max_memory, ..Self::default() }
    }

    pub fn all(&self) -> &[Found] {
        &self.all
    }

    pub fn given(&self) -> &[Found] {
        &self.all[..self.given]
    }

    pub fn waiting_count(&self) -> usize {
        self.all.len() - self.given
    }

    pub fn give(&mut self) -> Option<Found> {
        let found = self.all.get(self.given)?;
        self.given += 1;
        Some(found.clone())
    }

    pub fn has(&self, key: &Colony) -> bool {
        self.keys.contains(key)
    }

    /// Adds a result, unless there is already one with its `key`.
    pub fn add(&mut self, key: Colony, found: Found) -> Result<()> {
        let blocks =
            key.memory() + found.colony.memory() + found.leaves.as_ref().map_or(0, Colony::memory);
        let memory = self.memory.saturating_add(blocks + 3 * Self::COLONY_OVERHEAD);
        if memory > self.max_memory {
            return Err(Error::TooLarge(format!(
                "after {}, the results fill their half of the memory limit, {}",
                counted(self.all.len() as u64, "find"),
                bytes(self.max_memory)
            )));
        }
        if self.keys.insert(key) {
            self.memory = memory;
            self.all.push(found);
        }
        Ok(())
    }
}
