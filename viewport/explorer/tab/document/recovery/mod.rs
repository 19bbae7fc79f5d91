//! Decides when to back up unsaved work to a recovery file, and when to remove that file.

mod details;
mod folder;
mod history;

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use coordlife::Pattern;
use coordlife::format::ReadOptions;

pub use self::details::TabPlace;
use self::details::{Details, Worth};
pub use self::folder::{RecoveryFile, RecoveryFolder, Restored};
use super::file::DocumentFile;
use super::saves::{Save, Unsaved};
use super::state::{BranchId, State, Version};
use crate::clock::Instant;
use crate::explorer::shared::host::{Host, IN_BROWSER};
use crate::explorer::shared::jobs::{Job, JobKind};
use coordlife::save::Exporter;

/// The pause after a backup is `INTERVAL`, or `REST_RATIO` times the backup's duration if longer.
const INTERVAL: Duration = Duration::from_secs(2);
const REST_RATIO: u32 = 5;
const OFFER_TIME: Duration = Duration::from_secs(60);

pub struct Recovery {
    host: Arc<dyn Host>,
    folder: Option<Arc<RecoveryFolder>>,
    /// The branch on screen.
    present: BranchId,
    /// Where its tab is, unless that has been closed.
    pub(super) tab: Option<TabPlace>,
    /// The file that each branch has now.
    files: HashMap<BranchId, RecoveryFile>,
    /// What is still to be done, at most once for each branch, and what is being done.
    waiting: VecDeque<Chore>,
    under_way: Option<(Chore, Instant)>,
    /// What was last written for each branch, or is on its way.
    kept: HashMap<BranchId, (Version, Details)>,
    due: Instant,
    /// The earliest time that `due` may be moved to.
    earliest: Instant,
    /// While the program is ending, there is no pause, and each chore is tried only once.
    is_hurried: bool,
    failed: Vec<Chore>,
    /// Why the last backup failed, if it did.
    failure: Option<String>,
    /// The date of the newest unsaved work of an earlier program, and until when it is offered.
    offer: Option<(SystemTime, Instant)>,
}

#[derive(Clone)]
enum Chore {
    Keep(Box<(State, Details)>, Unsaved),
    Remove(BranchId),
}

impl Chore {
    fn branch(&self) -> BranchId {
        match self {
            Self::Keep(kept, _) => kept.0.branch,
            Self::Remove(branch) => *branch,
        }
    }
}

/// The file that a branch has after a backup.
pub struct Backup(Option<RecoveryFile>);

impl Recovery {
    pub(super) fn new(
        present: &State,
        folder: Option<Arc<RecoveryFolder>>,
        host: Arc<dyn Host>,
    ) -> Self {
        Self {
            folder,
            present: present.branch,
            tab: None,
            files: HashMap::new(),
            waiting: VecDeque::new(),
            under_way: None,
            kept: HashMap::new(),
            due: host.now(),
            earliest: host.now(),
            is_hurried: false,
            failed: Vec::new(),
            failure: None,
            offer: None,
            host,
        }
    }

    /// Offers the unsaved work of an earlier program, if there is any.
    pub fn make_offer(&mut self) {
        let newest = self.unsaved_work().next();
        self.offer = newest.map(|file| (file.date, self.host.now() + OFFER_TIME));
    }

    /// The date of the work that Ctrl+R would restore, for a while or until there is new work.
    pub fn offer(&self) -> Option<SystemTime> {
        let (date, ends) = self.offer?;
        (self.host.now() < ends).then_some(date)
    }

    pub(super) fn withdraw_offer(&mut self) {
        self.offer = None;
    }

    /// The files that could be restored in place of the present document, newest first.
    pub fn others(&self) -> Vec<RecoveryFile> {
        let mut files = self.folder.as_ref().map_or_else(Vec::new, |folder| folder.list());
        files.retain(|file| Some(&*file.path) != self.present_file());
        files
    }

    /// Those of the [`others`](Self::others) that hold something which is not saved.
    pub fn unsaved_work(&self) -> impl Iterator<Item = RecoveryFile> {
        let files = self.host.files();
        self.others().into_iter().filter(move |file| file.details(files).worth != Worth::Saved)
    }

    /// Deletes one of the [`others`](Self::others), because the user has asked for that.
    pub fn delete(&mut self, file: RecoveryFile) -> Job<()> {
        self.disown(&file);
        Job::new(JobKind::Store, "Deleting", move |worker| {
            folder::remove(worker.files(), &file.path);
            Ok(())
        })
    }

    /// Reads `files`, which share the memory limit. One that fails does not stop the others.
    pub fn restore(
        files: Vec<RecoveryFile>,
        mut reading: ReadOptions,
    ) -> Job<Vec<Result<Restored>>> {
        Job::new(JobKind::Open, "Restoring", move |worker| {
            let wanted = files.into_iter().take_while(|_| !worker.is_abandoned());
            let read = wanted.map(|file| {
                let restored = folder::read(worker.files(), file, &reading)?;
                reading.max_memory = reading.max_memory.saturating_sub(restored.state.memory());
                Ok(restored)
            });
            Ok(read.collect())
        })
    }

    /// A restored `state` takes its file over.
    pub(super) fn adopt(&mut self, state: &State, file: Option<RecoveryFile>) {
        self.withdraw_offer();
        if let Some(file) = file {
            self.disown(&file);
            self.files.insert(state.branch, file);
        }
    }

    /// `file` may be that of a branch which undo could bring back. That branch will need another.
    pub fn disown(&mut self, file: &RecoveryFile) {
        for (earlier, _) in self.files.extract_if(|_, own| own.path == file.path) {
            self.kept.remove(&earlier);
        }
    }

    /// Called with the current state after every change.
    pub(super) fn note(&mut self, state: &State, unsaved: Unsaved, file: Option<&DocumentFile>) {
        if std::mem::replace(&mut self.present, state.branch) != state.branch {
            // The file is written anew, so that the work on screen is the first to be restored.
            self.outdate(state.branch);
        }
        let is_blank = state.pattern.colony.is_empty() && !state.has_history();
        let worth = if unsaved == Unsaved::Nothing || is_blank {
            Worth::Saved
        } else if unsaved == Unsaved::Run || state.is_reproducible {
            Worth::Reproducible
        } else {
            Worth::Drawn
        };
        // A reload must bring back whatever was on screen, so a page keeps even what is saved.
        if worth == Worth::Saved && !IN_BROWSER {
            // If the cells of a blank plane were erased, their last file stays.
            if unsaved == Unsaved::Nothing {
                self.discard(state.branch);
            }
            return;
        }
        let details = Details { worth, file: file.cloned(), outlook: state.outlook, tab: self.tab };
        let kept = (state.version(), details.clone());
        if self.kept.insert(state.branch, kept.clone()) != Some(kept) {
            self.plan(Chore::Keep(Box::new((state.clone(), details)), unsaved));
        }
    }

    pub(super) fn keep_apart(&mut self, mut pattern: Pattern, name: &str) {
        if pattern.colony.is_empty() {
            return;
        }
        if pattern.name.is_empty() {
            pattern.name = name.into();
        }
        self.plan(Chore::Keep(Box::new((State::new(pattern), Details::default())), Unsaved::Edits));
        // The work on screen is written after it, so as to stay the first that is restored.
        self.outdate(self.present);
        self.skip_pause();
    }

    /// Work that has left the screen should be ready to restore at once.
    fn skip_pause(&mut self) {
        if self.failure.is_none() {
            self.due = self.host.now();
        }
    }

    fn outdate(&mut self, branch: BranchId) {
        self.kept.remove(&branch);
        self.files.entry(branch).and_modify(|file| file.version = None);
    }

    /// A branch has left the screen. It keeps its file only if it has something that no other file has.
    pub(super) fn note_left(&mut self, state: &State, unsaved: Unsaved) {
        if matches!(unsaved, Unsaved::Nothing | Unsaved::Run) {
            self.discard(state.branch);
        } else if let Some((version, details)) = self.kept.get_mut(&state.branch)
            && details.tab.take().is_some()
            && *version == state.version()
        {
            let kept = Box::new((state.clone(), details.clone()));
            self.plan(Chore::Keep(kept, unsaved));
        }
        self.skip_pause();
    }

    /// The tab has been closed. Its file is written anew, so as to be the first that is restored.
    pub(super) fn note_closed(&mut self, state: &State, unsaved: Unsaved) {
        self.files.entry(state.branch).and_modify(|file| file.version = None);
        self.note_left(state, unsaved);
        self.tab = None;
    }

    /// Whether there is nothing left to write or to remove.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.under_way.is_none() && self.failed.is_empty()
    }

    /// Whether it has work left that it expects to manage.
    pub fn is_catching_up(&self) -> bool {
        self.failure.is_none() && !self.is_idle()
    }

    /// A save may end after its document has left the screen.
    pub(super) fn note_saved(&mut self, save: Save) {
        let is_saved = |(&branch, (version, _)): (&BranchId, &(Version, Details))| {
            (branch != self.present && save.has_history && *version == save.version)
                .then_some(branch)
        };
        if let Some(branch) = self.kept.iter().find_map(is_saved) {
            self.discard(branch);
        }
    }

    pub(super) fn discard(&mut self, branch: BranchId) {
        let mut chores = self.waiting.iter().chain(self.under_way.iter().map(|(chore, _)| chore));
        let last = chores.find(|chore| chore.branch() == branch);
        let has_file =
            last.map_or(self.files.contains_key(&branch), |last| matches!(last, Chore::Keep(..)));
        if self.kept.remove(&branch).is_some() || has_file {
            self.plan(Chore::Remove(branch));
        }
    }

    fn plan(&mut self, chore: Chore) {
        self.waiting.retain(|other| other.branch() != chore.branch());
        self.failed.retain(|other| other.branch() != chore.branch());
        self.waiting.push_back(chore);
    }

    pub fn present_file(&self) -> Option<&Path> {
        self.files.get(&self.present).map(|file| &*file.path)
    }

    #[cfg(target_family = "wasm")]
    pub fn hasten(&mut self) {
        self.due = self.due.min(self.earliest);
    }

    pub fn set_hurried(&mut self, is_hurried: bool) {
        self.is_hurried = is_hurried;
        self.waiting.extend(self.failed.drain(..));
        self.due = self.host.now();
    }

    /// When [`job_due`](Self::job_due) will have one.
    pub fn deadline(&self) -> Option<Instant> {
        (self.under_way.is_none() && !self.waiting.is_empty()).then_some(self.due)
    }

    /// Why some edits are in no file, if any are. Those on screen do not count if they `are_saved`.
    pub fn why_edits_are_unkept(&self, are_saved: bool) -> Option<&str> {
        let undone = self.waiting.iter().chain(&self.failed);
        let mut undone = undone.filter(|chore| !(are_saved && chore.branch() == self.present));
        let has_edits =
            undone.any(|chore| matches!(chore, Chore::Keep(_, Unsaved::Edits | Unsaved::Past)));
        has_edits.then(|| self.failure.as_deref().unwrap_or("a recovery file could not be written"))
    }

    /// Whether [`others`](Self::others) is about to change.
    pub fn is_keeping_others(&self) -> bool {
        let mut chores = self.waiting.iter().chain(self.under_way.iter().map(|(chore, _)| chore));
        self.failure.is_none() && chores.any(|chore| chore.branch() != self.present)
    }

    pub fn job_due(&mut self, exporter: &Exporter) -> Option<Job<Backup>> {
        let now = self.host.now();
        if now < self.deadline()? {
            return None;
        }
        let chore = self.waiting.pop_front()?;
        self.under_way = Some((chore.clone(), now));
        let old = self.files.get(&chore.branch()).cloned();
        let folder = self.folder.clone();
        let exporter = exporter.clone();
        Some(Job::new(JobKind::Backup, "Backing up", move |worker| match chore {
            Chore::Keep(kept, _) => {
                let (state, details) = *kept;
                let folder = folder.context("there is no home folder")?;
                Ok(Backup(Some(folder.write(&state, &details, old, &exporter)?)))
            }
            Chore::Remove(_) => {
                if let Some(old) = old {
                    folder::remove(worker.files(), &old.path);
                }
                Ok(Backup(None))
            }
        }))
    }

    /// A failed backup is retried. Only the first of a series of failures is returned.
    pub fn finish(&mut self, outcome: Result<Backup>) -> Result<()> {
        let Some((chore, started)) = self.under_way.take() else { return Ok(()) };
        let now = self.host.now();
        let branch = chore.branch();
        let has_others = self.waiting.iter().any(|other| other.branch() != self.present);
        let rests = !self.is_hurried && (outcome.is_err() || !has_others);
        self.due = if rests { now + INTERVAL.max(REST_RATIO * (now - started)) } else { now };
        self.earliest = if outcome.is_ok() { now + REST_RATIO * (now - started) } else { self.due };
        let was_failing = self.failure.is_some();
        self.failure = outcome.as_ref().err().map(|error| format!("{error:#}"));
        match outcome {
            Ok(Backup(Some(file))) => _ = self.files.insert(branch, file),
            Ok(Backup(None)) => _ = self.files.remove(&branch),
            Err(error) => {
                let is_outdated = self.waiting.iter().any(|other| other.branch() == branch);
                match (is_outdated, self.is_hurried) {
                    (true, _) => {}
                    (false, true) => self.failed.push(chore),
                    (false, false) => self.waiting.push_back(chore),
                }
                if !was_failing {
                    return Err(
                        error.context("unsaved work is not safe, because its backup failed")
                    );
                }
            }
        }
        Ok(())
    }
}
