//! The states that undo and redo return to.

use std::collections::VecDeque;

use coordlife::Pattern;

use super::state::State;

/// All running and stepping between two edits is undone at once, under this name.
const TRAVEL: &str = "run";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retrace {
    Undo,
    Redo,
}

/// The user's own stamp is no part of a document, but a change to it is undone like an edit.
#[derive(Clone)]
pub struct StampChange {
    pub before: Pattern,
    pub after: Pattern,
}

#[derive(Clone)]
pub struct Entry {
    /// The change that lies between this state and the next, as in "Undid the paste".
    pub change: &'static str,
    pub state: State,
    pub stamp: Option<Box<StampChange>>,
}

pub struct Undo {
    past: VecDeque<Entry>,
    future: Vec<Entry>,
    /// The bytes that the past takes, and may take.
    memory: usize,
    budget: usize,
}

impl Entry {
    fn memory(&self) -> usize {
        self.state.memory() + self.stamp.as_ref().map_or(0, |stamp| stamp.before.colony.memory())
    }

    /// The entry that leads back to `present`.
    fn reversed(&self, present: &State) -> Self {
        Self { change: self.change, state: present.clone(), stamp: self.stamp.clone() }
    }
}

impl Undo {
    pub fn new(budget: usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), memory: 0, budget }
    }

    pub fn memory(&self) -> usize {
        self.memory + self.future.iter().map(Entry::memory).sum::<usize>()
    }

    /// It takes effect at the next change.
    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
    }

    /// Whether `change` is the last thing that was done, and has not been undone.
    pub fn is_latest(&self, change: &str) -> bool {
        self.future.is_empty() && self.past.back().is_some_and(|entry| entry.change == change)
    }

    pub fn before_edit(&mut self, entry: Entry) {
        self.future.clear();
        self.remember(entry);
    }

    /// Running does not clear the redo list, so the user can look ahead without losing anything.
    pub fn before_travel(&mut self, state: &State) {
        if self.past.back().is_none_or(|entry| entry.change != TRAVEL) {
            self.remember(Entry { change: TRAVEL, state: state.clone(), stamp: None });
        }
    }

    /// The state before `present`.
    pub fn undo(&mut self, present: &State) -> Option<Entry> {
        loop {
            let entry = self.past.pop_back()?;
            self.memory -= entry.memory();
            let went_nowhere = entry.change == TRAVEL && entry.state.version() == present.version();
            if !went_nowhere {
                self.future.push(entry.reversed(present));
                return Some(entry);
            }
        }
    }

    pub fn redo(&mut self, present: &State) -> Option<Entry> {
        let entry = self.future.pop()?;
        self.remember(entry.reversed(present));
        Some(entry)
    }

    /// Forgets everything, and says whether there was anything to forget.
    pub fn forget(&mut self) -> bool {
        let had_any = !self.past.is_empty() || !self.future.is_empty();
        *self = Self::new(self.budget);
        had_any
    }

    /// The last change can always be undone, however large.
    fn remember(&mut self, entry: Entry) {
        self.memory += entry.memory();
        self.past.push_back(entry);
        while self.memory > self.budget && self.past.len() > 1 {
            self.memory -= self.past.pop_front().map_or(0, |oldest| oldest.memory());
        }
    }
}
