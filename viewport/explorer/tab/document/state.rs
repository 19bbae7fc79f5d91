//! A document at one generation: what is on screen, what undo returns to, and what a job is given.

use std::sync::Arc;

use coordlife::Pattern;

use super::era::{Era, Moment, next_id};
use crate::explorer::shared::jobs::{DocumentId, EraId, Subject};
use crate::explorer::tab::navigation::Outlook;

#[derive(Clone)]
pub struct State {
    pub document: DocumentId,
    pub(super) branch: BranchId,
    /// The era of the last edit in the history. It lies ahead if the user has gone back.
    pub(super) latest: Arc<Era>,
    /// The era of the generation on screen: `latest`, or one of its ancestors.
    pub(super) era: Arc<Era>,
    pub pattern: Pattern,
    pub(super) described: DescriptionId,
    /// Whether all of it could be made again with a key or two, as a lone stamp could.
    pub(super) is_reproducible: bool,
    /// There is none until the state has been on screen.
    pub outlook: Option<Outlook>,
}

/// An edit that sets part of the history aside begins a new branch. Each branch has its own
/// recovery file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BranchId(pub(super) u64);

/// Changes with the name, the author or the comments. Those are the same in every generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptionId(pub(super) u64);

/// Two states with the same version have the same pattern and the same history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// The latest era.
    pub history: EraId,
    pub generation: u64,
    pub described: DescriptionId,
}

impl Version {
    /// Whether the two differ at most in their generation.
    pub fn is_same_run(&self, other: &Version) -> bool {
        (self.history, self.described) == (other.history, other.described)
    }
}

impl State {
    /// A new document, with no past.
    pub fn new(pattern: Pattern) -> Self {
        Self::with_history(Era::first(&pattern), pattern)
    }

    /// A new document, whose history ends with the era `latest`.
    pub(super) fn with_history(latest: Arc<Era>, pattern: Pattern) -> Self {
        Self {
            document: DocumentId(next_id()),
            branch: BranchId(next_id()),
            era: latest.at(pattern.generation).clone(),
            latest,
            pattern,
            described: DescriptionId(next_id()),
            is_reproducible: false,
            outlook: None,
        }
    }

    pub fn subject(&self) -> Subject {
        Subject { document: self.document, era: self.era.id }
    }

    pub fn version(&self) -> Version {
        let generation = self.pattern.generation;
        Version { history: self.latest.id, generation, described: self.described }
    }

    /// The earliest generation that it can go back to.
    pub fn beginning(&self) -> u64 {
        self.era.beginning
    }

    /// Whether it holds more than its pattern: an earlier generation, or a later edit.
    pub fn has_history(&self) -> bool {
        self.pattern.generation.max(self.latest.generation) > self.beginning()
    }

    /// The generations after the start that were edited, last first.
    pub fn edits(&self) -> impl Iterator<Item = u64> {
        self.latest.ancestry().map(|era| era.generation).take_while(|&at| at > self.beginning())
    }

    /// The [`edits`](Self::edits) that lie ahead.
    pub fn later_edits(&self) -> impl Iterator<Item = u64> {
        self.edits().take_while(|&at| at > self.pattern.generation)
    }

    pub(super) fn moment(&self) -> Moment {
        let Pattern { generation, colony, .. } = &self.pattern;
        Moment { era: self.era.clone(), generation: *generation, colony: colony.clone() }
    }

    /// Moves in time. The name and the comments stay.
    pub(super) fn move_to(&mut self, moment: Moment) {
        self.pattern.colony = moment.colony;
        self.pattern.generation = moment.generation;
        self.pattern.rule = moment.era.rule_and_board.rule.clone();
        self.pattern.board = moment.era.rule_and_board.board;
        self.era = moment.era;
    }

    /// This state at its first generation.
    pub fn start(&self) -> State {
        let mut start = self.clone();
        start.move_to(self.era.start());
        start
    }

    pub(super) fn memory(&self) -> usize {
        let comments = self.pattern.comments.iter().map(|line| size_of::<String>() + line.len());
        size_of::<Self>()
            + size_of::<Era>()
            + self.pattern.colony.memory()
            + comments.sum::<usize>()
    }
}
