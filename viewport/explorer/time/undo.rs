//! The states that undo and redo return to.

use std::collections::VecDeque;
use std::sync::Arc;

use coordlife::Pattern;

use super::era::Era;

#[derive(Clone)]
pub struct State {
    pub pattern: Pattern,
    pub era: Arc<Era>,
}

impl State {
    fn memory(&self) -> usize {
        let words: usize = self.pattern.comments.iter().map(|line| line.len() + 24).sum();
        size_of::<Entry>() + size_of::<Era>() + self.pattern.colony.memory() + words
    }
}

struct Entry {
    /// The change that lies between this state and the next, as in "Undid the paste".
    change: &'static str,
    state: State,
}

pub struct Undo {
    past: VecDeque<Entry>,
    future: Vec<Entry>,
    /// The bytes that the past takes, and may take.
    memory: usize,
    budget: usize,
}

impl Undo {
    const TRAVEL: &str = "run";

    pub fn new(budget: usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), memory: 0, budget }
    }

    pub fn before_edit(&mut self, change: &'static str, state: State) {
        self.future.clear();
        self.remember(Entry { change, state });
    }

    /// All movement in time between two edits is one change. It leaves redo as it is, so that
    /// looking ahead costs nothing.
    pub fn before_travel(&mut self, state: &State) {
        if self.past.back().is_none_or(|entry| entry.change != Self::TRAVEL) {
            self.remember(Entry { change: Self::TRAVEL, state: state.clone() });
        }
    }

    /// Exchanges `present` for the state before it, and names the change.
    pub fn undo(&mut self, present: &mut State) -> Option<&'static str> {
        let Entry { change, state } = self.past.pop_back()?;
        self.memory -= state.memory();
        let went_nowhere = change == Self::TRAVEL
            && (state.era.id, state.pattern.generation)
                == (present.era.id, present.pattern.generation);
        if went_nowhere {
            return self.undo(present);
        }
        self.future.push(Entry { change, state: std::mem::replace(present, state) });
        Some(change)
    }

    pub fn redo(&mut self, present: &mut State) -> Option<&'static str> {
        let Entry { change, state } = self.future.pop()?;
        self.remember(Entry { change, state: std::mem::replace(present, state) });
        Some(change)
    }

    /// Forgets everything, and says whether there was anything to forget.
    pub fn forget(&mut self) -> bool {
        let had_any = !self.past.is_empty() || !self.future.is_empty();
        *self = Self::new(self.budget);
        had_any
    }

    /// The last change can always be undone, however large.
    fn remember(&mut self, entry: Entry) {
        self.memory += entry.state.memory();
        self.past.push_back(entry);
        while self.memory > self.budget && self.past.len() > 1 {
            self.memory -= self.past.pop_front().map_or(0, |oldest| oldest.state.memory());
        }
    }
}
