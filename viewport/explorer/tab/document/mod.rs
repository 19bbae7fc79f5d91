//! The pattern on screen, with its history, its file and whether it has unsaved changes.
//!
//! Only [`Document::apply`] and [`Document::retrace`] change the pattern, so undo and recovery see
//! every change. An edit starts a new era. To reach another generation, the [`Playback`] asks the
//! simulation.

mod change;
mod era;
mod file;
mod playback;
mod recovery;
mod saves;
mod script;
mod sharing;
mod simulation;
mod speed;
mod state;
mod time;
mod timing;
mod traces;
mod undo;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use coordlife::{Colony, Options, Pattern, Script};

pub use self::change::{Change, Origin, Original, Revision};
use self::era::{Moment, history_budget};
pub use self::file::DocumentFile;
pub use self::playback::{Playback, Seek};
pub use self::recovery::{Backup, Recovery, RecoveryFile, RecoveryFolder, Restored, TabPlace};
use self::saves::Saves;
pub use self::saves::{Save, Unsaved};
pub use self::speed::{FRAME, MAX_FRAME, MIN_FRAME, Speed};
use self::state::DescriptionId;
pub use self::state::{State, Version};
pub use self::time::Time;
pub use self::traces::Traces;
pub use self::undo::Retrace;
use self::undo::{Entry, Undo};
use super::navigation::Outlook;
use crate::explorer::shared::host::{Host, IN_BROWSER};
use crate::explorer::shared::jobs::{DocumentId, Subject};
use crate::explorer::shared::notices::Notices;

/// A generation that can be saved without going there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    Present,
    Start,
    LastEdit,
}

pub struct Document {
    host: Arc<dyn Host>,
    present: State,
    /// The last time that the first generation of an era was on screen.
    last_edit: Moment,
    undo: Undo,
    saves: Saves,
    /// The acorn that runs at the start does not count as unsaved until the user steps or runs it.
    /// Nor does a pattern that its script has started.
    is_demonstration: bool,
    is_closed: bool,
    script: Arc<Script>,
    /// What the script was read from.
    script_source: Option<(DocumentId, DescriptionId)>,
    options: Options,
    pub playback: Playback,
    pub traces: Traces,
    pub recovery: Recovery,
}

impl Document {
    /// It starts hidden: see [`show`](Self::show).
    pub fn new(
        present: State,
        origin: Origin,
        options: Options,
        folder: Option<Arc<RecoveryFolder>>,
        host: Arc<dyn Host>,
    ) -> Self {
        let playback = Playback::new(options.clone(), host.clone());
        let mut document = Self {
            undo: Undo::new(history_budget(options.max_memory)),
            saves: Saves::default(),
            is_demonstration: false,
            is_closed: false,
            script: Arc::default(),
            script_source: None,
            options,
            playback,
            traces: Traces::new(&present),
            recovery: Recovery::new(&present, folder, host.clone()),
            last_edit: present.moment(),
            present: present.clone(),
            host,
        };
        document.note_origin(&present, origin);
        document.read_script();
        document
    }

    pub fn demonstrate(&mut self) {
        self.undo.before_travel(&self.present);
        self.playback.go();
        self.is_demonstration = true;
    }

    pub fn is_demonstration(&self) -> bool {
        self.is_demonstration
    }

    pub fn state(&self) -> &State {
        &self.present
    }

    pub fn subject(&self) -> Subject {
        self.present.subject()
    }

    pub fn pattern(&self) -> &Pattern {
        &self.present.pattern
    }

    pub fn colony(&self) -> &Colony {
        &self.present.pattern.colony
    }

    pub fn generation(&self) -> u64 {
        self.present.pattern.generation
    }

    /// The earliest generation that it can go back to.
    pub fn beginning(&self) -> u64 {
        self.present.beginning()
    }

    /// The document at a `milestone`. There is none that is the same as one before it in the enum.
    pub fn at(&self, milestone: Milestone) -> Option<State> {
        let Moment { era, generation, .. } = &self.last_edit;
        match milestone {
            Milestone::Present => Some(self.present.clone()),
            Milestone::Start => {
                (self.generation() > self.beginning()).then(|| self.present.start())
            }
            Milestone::LastEdit => {
                let is_between = (self.beginning() + 1..self.generation()).contains(generation);
                (era.id == self.present.era.id && is_between).then(|| {
                    let mut state = self.present.clone();
                    state.move_to(self.last_edit.clone());
                    state
                })
            }
        }
    }

    pub fn file(&self) -> Option<&DocumentFile> {
        self.saves.file(self.present.document)
    }

    /// Whether saving the present at `path` may put a later generation in place of the start.
    pub fn would_replace_start(&self, path: &Path) -> bool {
        let may_hold_start = |path: PathBuf| {
            self.saves.generation_in(&path).is_none_or(|generation| generation <= self.beginning())
        };
        self.generation() > self.beginning()
            && self.host.files().resolve(path).is_some_and(may_hold_start)
    }

    pub fn unsaved(&self) -> Unsaved {
        self.saves.unsaved(&self.present)
    }

    /// The state that an edit starts from. The generation must not change until the edit is
    /// applied.
    pub fn original(&self) -> Original {
        let is_short = self.playback.is_memory_short();
        let budget = if is_short { 0 } else { history_budget(self.options.max_memory) };
        Original { state: self.present.clone(), options: self.options.clone(), budget }
    }

    /// Notes the view and the selection, so that undo and recovery can bring them back.
    pub fn set_outlook(&mut self, outlook: Outlook) {
        if self.present.outlook.replace(outlook) != Some(outlook) {
            self.back_up();
        }
    }

    /// Changes the present, or fails and changes nothing.
    pub fn apply(&mut self, change: Change) -> Result<()> {
        match change {
            Change::Edit(Revision { name, continues, state, stamp, .. }) => {
                let before = self.switch_to(state);
                if !(continues && self.undo.is_latest(name)) {
                    self.undo.before_edit(Entry { change: name, state: before, stamp });
                }
                self.playback.cancel();
                self.recovery.withdraw_offer();
            }
            Change::Replace { name, state, origin } => {
                change::check(&state.pattern, &self.options)?;
                self.note_origin(&state, origin);
                let before = self.jump_to(state);
                self.undo.before_edit(Entry { change: name, state: before, stamp: None });
            }
            Change::SetOff => {
                self.undo.before_travel(&self.present);
                self.is_demonstration = false;
            }
            Change::Arrive(moment) => self.present.move_to(moment),
        }
        self.note_change();
        Ok(())
    }

    /// Undoes or redoes a change. If that changed the user's own stamp, it returns the stamp to use.
    pub fn retrace(&mut self, way: Retrace, notices: &mut Notices) -> Result<Option<Pattern>> {
        let (entry, done, verb) = match way {
            Retrace::Undo => (self.undo.undo(&self.present), "Undid", "undo"),
            Retrace::Redo => (self.undo.redo(&self.present), "Redid", "redo"),
        };
        let Entry { change, state, stamp } =
            entry.with_context(|| format!("there is nothing to {verb}"))?;
        notices.say(format_args!("{done} the {change}"));
        let left = self.jump_to(state);
        let is_branch_undone = way == Retrace::Undo
            && left.document == self.present.document
            && left.branch != self.present.branch;
        if is_branch_undone {
            self.recovery.discard(left.branch);
        }
        self.note_change();
        Ok(stamp.map(|stamp| if way == Retrace::Undo { stamp.before } else { stamp.after }))
    }

    fn note_origin(&mut self, state: &State, Origin { is_saved, file, recovery }: Origin) {
        if is_saved {
            let path = file.as_ref().and_then(|file| self.host.files().resolve(&file.path));
            self.saves.add(path, Save::of(&state.start()));
        }
        if let Some(file) = file {
            self.saves.set_file(state.document, file);
        }
        if !is_saved || recovery.is_some() {
            self.recovery.adopt(state, recovery);
        }
    }

    /// Makes `state` the present, and returns the state that was.
    fn switch_to(&mut self, state: State) -> State {
        let left = std::mem::replace(&mut self.present, state);
        if left.branch != self.present.branch {
            self.recovery.note_left(&left, self.saves.unsaved(&left));
        }
        self.is_demonstration = false;
        left
    }

    /// Like `switch_to`, for a state that an edit did not lead to. It stops the run.
    fn jump_to(&mut self, state: State) -> State {
        let left = self.switch_to(state);
        self.traces.forget_fossils();
        self.playback.hold();
        self.playback.find_engine(&self.present);
        left
    }

    fn note_change(&mut self) {
        if self.generation() == self.present.era.generation {
            self.last_edit = self.present.moment();
        }
        self.traces.note(&self.present);
        self.read_script();
        self.back_up();
    }

    fn back_up(&mut self) {
        // A closed tab is only kept until a save that is under way has made its recovery file needless.
        if self.is_closed {
            if self.unsaved() == Unsaved::Nothing {
                self.recovery.discard(self.present.branch);
            }
            return;
        }
        let file = self.saves.file(self.present.document);
        if !self.is_demonstration {
            self.recovery.note(&self.present, self.saves.unsaved(&self.present), file);
        } else if IN_BROWSER && !self.playback.is_running() {
            // It is not unsaved work, but a reload should bring back what the user stopped to look at.
            self.recovery.note(&self.present, Unsaved::Nothing, file);
        }
    }

    /// Keeps a `pattern` that belongs to no document as unsaved work. `name` is used if it has none.
    pub fn keep_apart(&mut self, pattern: Pattern, name: &str) {
        self.recovery.keep_apart(pattern, name);
        self.back_up();
    }

    /// Records that another tab has written a `file`, which may have held this document.
    pub fn note_overwritten(&mut self, file: &DocumentFile) {
        self.forget_file(file);
        self.back_up();
    }

    /// Returns the file's real path.
    fn forget_file(&mut self, file: &DocumentFile) -> Option<PathBuf> {
        self.host.files().resolve(&file.path).inspect(|path| self.saves.forget(path))
    }

    /// Records that a file has been written from a `document`, which may not be the current one.
    /// There is no `save` if the file is not a whole copy of the document's pattern.
    pub fn note_written(&mut self, document: DocumentId, file: DocumentFile, save: Option<Save>) {
        let path = self.forget_file(&file);
        if let Some(save) = save {
            self.saves.add(path, save);
            self.recovery.note_saved(save);
        }
        let is_own = self.saves.file(document).is_some_and(|own| own.path == file.path);
        if save.is_some() || is_own {
            self.saves.set_file(document, file);
        }
        self.back_up();
    }
}
