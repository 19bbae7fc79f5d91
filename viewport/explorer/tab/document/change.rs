//! Every way in which the document can change, and how a job prepares an edit.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use coordlife::{Colony, Options, Pattern, Rect, Universe};

use super::era::{Era, Moment, next_id};
use super::file::DocumentFile;
use super::recovery::RecoveryFile;
use super::state::{BranchId, DescriptionId, State, Version};
use super::undo::StampChange;
use crate::explorer::shared::touch::undo;
use crate::text::counted;

// Each value is short-lived, so its size does not matter.
#[allow(clippy::large_enum_variant)]
pub enum Change {
    Edit(Revision),
    /// Another document replaces this one. `name` completes a message such as "Undid the clearing".
    Replace {
        name: &'static str,
        state: State,
        origin: Origin,
    },
    /// The user starts to run, step or seek.
    SetOff,
    /// The simulation has reached another generation.
    Arrive(Moment),
}

/// The present, after an edit.
pub struct Revision {
    /// As in "Undid the paste".
    pub(super) name: &'static str,
    /// Whether it is undone together with the edit before, if that has the same name.
    pub(super) continues: bool,
    pub(super) state: State,
    pub(super) stamp: Option<Box<StampChange>>,
    /// What the user must be told, such as what the edit has set aside.
    pub notice: Option<String>,
}

impl Revision {
    pub fn continuing(self, continues: bool) -> Self {
        Self { continues, ..self }
    }

    /// This edit, which is a built-in stamp on a blank plane if `is_lone_stamp`.
    pub fn reproducible(mut self, is_lone_stamp: bool) -> Self {
        self.state.is_reproducible = is_lone_stamp;
        self
    }

    /// This edit, which also changes the user's own stamp.
    pub fn changing_stamp(self, before: Pattern, after: Pattern) -> Self {
        Self { stamp: Some(Box::new(StampChange { before, after })), ..self }
    }
}

/// Where a new document comes from.
#[derive(Default)]
pub struct Origin {
    /// Whether it can be opened again, so that there is nothing to lose yet.
    pub is_saved: bool,
    pub file: Option<DocumentFile>,
    /// The recovery file that it was read from, if this program may overwrite that file.
    pub recovery: Option<RecoveryFile>,
}

impl Origin {
    pub fn opened(file: Option<DocumentFile>) -> Self {
        Self { is_saved: true, file, recovery: None }
    }
}

/// A copy of the present, from which a job makes a [`Revision`].
#[derive(Clone)]
pub struct Original {
    pub(super) state: State,
    pub(super) options: Options,
    /// The bytes that the edits along the run may take.
    pub(super) budget: usize,
}

impl Original {
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn pattern(&self) -> &Pattern {
        &self.state.pattern
    }

    pub fn colony(&self) -> &Colony {
        &self.state.pattern.colony
    }

    pub fn version(&self) -> Version {
        self.state.version()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn max_memory(&self) -> usize {
        self.options.max_memory
    }

    /// The cells that can be alive.
    pub fn ground(&self) -> Rect {
        let board = self.pattern().board;
        board.and_then(|board| board.area().intersection(Rect::PLANE)).unwrap_or(Rect::PLANE)
    }

    /// An entry for the undo list that leaves the document as it is.
    pub fn unchanged(&self, name: &'static str) -> Revision {
        Revision { name, continues: false, state: self.state.clone(), stamp: None, notice: None }
    }

    /// The edit that replaces the current pattern with `pattern`, or `None` if they are equal.
    pub fn revised(&self, name: &'static str, pattern: Pattern) -> Result<Option<Revision>> {
        let present = self.pattern();
        // A change of words alone starts no era, and so leaves the later edits in place.
        if (&pattern.colony, pattern.rule_and_board())
            == (&present.colony, present.rule_and_board())
        {
            return Ok((pattern != *present).then(|| self.described(name, pattern)));
        }
        let era = self.state.era.edited(self.colony(), &pattern);
        let is_too_large = era.weight > self.budget;
        let era = if is_too_large { Era::first(&pattern) } else { era };
        let later = self.state.later_edits().count() as u64;
        let set_aside = if is_too_large && self.state.has_history() {
            Some(
                "Memory is short, so the history starts here. Older unsaved work has the rest"
                    .into(),
            )
        } else {
            (later > 0).then(|| later_edits_set_aside(later))
        };
        let mut revision = self.in_era(name, era, pattern)?;
        if set_aside.is_some() {
            revision.state.branch = BranchId(next_id());
        }
        Ok(Some(Revision { notice: set_aside, ..revision }))
    }

    pub fn with_colony(&self, name: &'static str, colony: Colony) -> Result<Option<Revision>> {
        self.revised(name, self.pattern().with_colony(colony))
    }

    /// The edit that begins the history again with `start`.
    pub fn reset(&self, start: Pattern) -> Result<Revision> {
        let first = self.state.era.start();
        let edits = self.state.latest.ancestry().take_while(|era| era.id != first.era.id);
        let drawn = edits.filter(|era| !era.flipped.is_empty()).count() as u64;
        let is_start_changed = start.colony != first.colony;
        let mut revision = self.in_era("reset", Era::first(&start), start)?;
        // Someone who tries one rule after another leaves nothing behind that needs a file.
        if drawn > 0 || is_start_changed {
            revision.state.branch = BranchId(next_id());
        }
        Ok(Revision { notice: (drawn > 0).then(|| later_edits_set_aside(drawn)), ..revision })
    }

    fn described(&self, name: &'static str, pattern: Pattern) -> Revision {
        let mut revision = self.unchanged(name).reproducible(false);
        if description(&pattern) != description(self.pattern()) {
            revision.state.described = DescriptionId(next_id());
        }
        revision.state.pattern = pattern;
        revision
    }

    fn in_era(&self, name: &'static str, era: Arc<Era>, pattern: Pattern) -> Result<Revision> {
        check(&pattern, &self.options).with_context(|| format!("the {name} was refused"))?;
        let mut revision = self.described(name, pattern);
        revision.state.latest = era.clone();
        revision.state.era = era;
        Ok(revision)
    }
}

fn later_edits_set_aside(count: u64) -> String {
    let them = if count == 1 { "it" } else { "them" };
    format!(
        "Set aside {}. {} or Older unsaved work brings {them} back",
        counted(count, "later edit"),
        undo()
    )
}

fn description(pattern: &Pattern) -> (&str, &str, &[String]) {
    (&pattern.name, &pattern.author, &pattern.comments)
}

/// Refuses a pattern that could not run.
pub(super) fn check(pattern: &Pattern, options: &Options) -> Result<()> {
    Universe::check(pattern, options)?;
    ensure!(
        pattern.colony.memory() <= options.max_memory / 2,
        "the colony would not fit in --max-memory"
    );
    Ok(())
}
