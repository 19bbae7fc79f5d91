//! The recovery files on disk.
//!
//! `OWNER-N.mc` is an ordinary macrocell file of the current generation. If the document has a
//! history, `OWNER-N.history` holds its first generation and its edits. The history is written
//! first and is never changed. After an edit, both files are written under a new `N`, so the two
//! files of a pair match no matter when the program dies.
//!
//! `OWNER-N.toml` has the document's [`Details`]. It is small, so that a move of the view is cheap
//! to store. It is written before the other two, so drawn work is never taken for less.
//!
//! All the tabs of a program have the same owner. A running program holds a lock on `OWNER.lock`, so that other programs leave its files alone.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use coordlife::format::ReadOptions;

use super::details::{Details, Worth};
use super::history;
use crate::explorer::shared::host::Host;
use crate::explorer::tab::document::state::{State, Version};
use crate::files::{Files, Lock};
use coordlife::files::TEMPORARY_PREFIX;
use coordlife::save::Exporter;

/// Of the files that could be made again, the oldest beyond this many are deleted.
const MAX_REPRODUCIBLE: usize = 200;
const MAX_DETAILS_BYTES: u64 = 1 << 16;
/// A stray file of this age is not part of a write that is still going on.
const SCRAP_AGE: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecoveryFile {
    /// The path of the macrocell file.
    pub path: PathBuf,
    pub date: SystemTime,
    pub bytes: u64,
    /// What it holds, if this program wrote it.
    pub(super) version: Option<Version>,
}

impl RecoveryFile {
    /// A file with no details, or with damaged ones, is taken for drawn work.
    pub(super) fn details(&self, files: &dyn Files) -> Details {
        let bytes = files.read_small(&details_path(&self.path), MAX_DETAILS_BYTES);
        bytes.ok().and_then(|bytes| toml::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Those of `files` that were open in tabs of the program that wrote this file, from the left.
    pub fn open_tabs(&self, files: &[RecoveryFile], system: &dyn Files) -> Vec<RecoveryFile> {
        let siblings = files.iter().filter(|file| owner_of(&file.path) == owner_of(&self.path));
        let mut tabs = Vec::from_iter(
            siblings.filter_map(|file| Some((file.details(system).tab?.position, file.clone()))),
        );
        tiny_sort::stable::sort_by_key(&mut tabs, |&(position, _)| position);
        tabs.into_iter().map(|(_, file)| file).collect()
    }

    /// The name of its document's file, or else of its pattern, if that has one.
    pub fn name(&self, files: &dyn Files) -> Option<String> {
        if let Some(file) = self.details(files).file {
            return Some(file.name());
        }
        const HEAD: u64 = 1024;
        let mut head = Vec::new();
        files.read(&self.path).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
        String::from_utf8_lossy(&head)
            .lines()
            .find_map(|line| line.strip_prefix("#N ").map(str::to_owned))
    }
}

pub struct Restored {
    pub state: State,
    pub details: Details,
    /// The file, or why only part of it could be read. Such a file must not be overwritten.
    pub file: Result<RecoveryFile>,
}

impl Restored {
    pub fn was_in_front(&self) -> bool {
        self.details.tab.is_some_and(|place| place.is_in_front)
    }

    /// Whether it was only kept so that a web page could be reloaded.
    pub fn is_saved(&self) -> bool {
        self.details.worth == Worth::Saved
    }
}

pub struct RecoveryFolder {
    host: Arc<dyn Host>,
    path: PathBuf,
    owner: String,
    next_number: AtomicU64,
    /// The lock is taken at the first write.
    lock: OnceLock<Lock>,
}

fn owner_of(path: &Path) -> &str {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    name.split(['-', '.']).next().unwrap_or_default()
}

fn history_path(path: &Path) -> PathBuf {
    path.with_extension("history")
}

fn details_path(path: &Path) -> PathBuf {
    path.with_extension("toml")
}

pub fn read(files: &dyn Files, file: RecoveryFile, reading: &ReadOptions) -> Result<Restored> {
    let pattern = files.open_unattended(&file.path, reading)?.pattern;
    let details = file.details(files);
    let path = history_path(&file.path);
    let read_history = || history::read(files.read(&path)?, &pattern, reading.max_memory);
    let (mut state, file) = match files.exists(&path).then(read_history) {
        None => (State::new(pattern), Ok(file)),
        Some(Ok(latest)) => (State::with_history(latest, pattern), Ok(file)),
        Some(Err(error)) => (State::new(pattern), Err(error)),
    };
    state.outlook = details.outlook;
    state.is_reproducible = details.worth == Worth::Reproducible;
    Ok(Restored { state, details, file })
}

/// A file that cannot be removed is only offered again, which does no harm.
pub fn remove(files: &dyn Files, path: &Path) {
    for path in [path.to_owned(), history_path(path), details_path(path)] {
        files.remove(&path).ok();
    }
}

impl RecoveryFolder {
    /// `owner` tells this program's files from those of others. With no home there is no folder.
    pub fn new(owner: u64, host: Arc<dyn Host>) -> Option<Arc<Self>> {
        Some(Arc::new(Self {
            path: host.folders()?.data.join("recovery"),
            host,
            owner: format!("{owner:016x}"),
            next_number: AtomicU64::new(0),
            lock: OnceLock::new(),
        }))
    }

    /// Writes `state` in place of the `old` file of its branch.
    pub fn write(
        &self,
        state: &State,
        details: &Details,
        old: Option<RecoveryFile>,
        exporter: &Exporter,
    ) -> Result<RecoveryFile> {
        let files = self.host.files();
        self.claim()?;
        let version = state.version();
        let has_same_history = |old: &RecoveryFile| {
            old.version.is_some_and(|old| old.history == version.history)
                && (!state.has_history() || files.exists(&history_path(&old.path)))
        };
        if let Some(old) = old.clone().filter(has_same_history) {
            write_details(files, &old.path, details)?;
            if old.version != Some(version) || !files.exists(&old.path) {
                exporter.save_macrocell(files, &state.pattern, &old.path)?;
            }
            return Ok(RecoveryFile { version: Some(version), ..old });
        }
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        let path = self.path.join(format!("{}-{number}.mc", self.owner));
        let write_all = || -> Result<()> {
            write_details(files, &path, details)?;
            if state.has_history() {
                coordlife::files::write(files, &history_path(&path), |file| {
                    history::write(&state.latest, file, exporter.running.max_memory)
                })?;
            }
            Ok(exporter.save_macrocell(files, &state.pattern, &path)?)
        };
        write_all().inspect_err(|_| remove(files, &path))?;
        if let Some(old) = old {
            remove(files, &old.path);
        }
        Ok(RecoveryFile { path, date: self.host.date(), bytes: 0, version: Some(version) })
    }

    /// The files that no other living program is writing, newest first.
    pub fn list(&self) -> Vec<RecoveryFile> {
        let files = self.host.files();
        let mut found = Vec::new();
        for path in self.unguarded_paths() {
            if path.extension().is_some_and(|extension| extension == "mc")
                && let Some(about) = files.about(&path)
            {
                let history = files.about(&history_path(&path)).map_or(0, |about| about.bytes);
                let bytes = about.bytes + history;
                found.push(RecoveryFile { path, date: about.modified, bytes, version: None });
            }
        }
        // Two files can have the same date. Then the one with the higher number is the newer.
        found.sort_by_cached_key(|RecoveryFile { date, path, .. }| {
            Reverse((*date, path.as_os_str().len(), path.clone()))
        });
        found
    }

    fn lock_path(&self, owner: &str) -> PathBuf {
        self.path.join(format!("{owner}.lock"))
    }

    fn unguarded_paths(&self) -> Vec<PathBuf> {
        let files = self.host.files();
        let mut paths = files.list(&self.path, usize::MAX);
        let mut is_locked = HashMap::new();
        paths.retain(|path| {
            let owner = owner_of(path);
            let ask = || owner != self.owner && files.is_locked(&self.lock_path(owner));
            !*is_locked.entry(owner.to_owned()).or_insert_with(ask)
        });
        paths
    }

    fn claim(&self) -> Result<()> {
        let files = self.host.files();
        files.create_folder(&self.path)?;
        if self.lock.get().is_none() {
            self.tidy_up();
            self.lock.set(files.lock(&self.lock_path(&self.owner))?).ok();
        }
        Ok(())
    }

    fn tidy_up(&self) {
        let files = self.host.files();
        let is_reproducible = |file: &RecoveryFile| file.details(files).worth != Worth::Drawn;
        for old in self.list().into_iter().filter(is_reproducible).skip(MAX_REPRODUCIBLE) {
            remove(files, &old.path);
        }
        for path in self.unguarded_paths().into_iter().filter(|path| self.is_scrap(path)) {
            files.remove(&path).ok();
        }
    }

    /// Whether `path` is a lock or an unfinished write that a killed program left behind.
    fn is_scrap(&self, path: &Path) -> bool {
        let files = self.host.files();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_lone = (name.ends_with(".history") || name.ends_with(".toml"))
            && !files.exists(&path.with_extension("mc"));
        let age = files
            .about(path)
            .and_then(|about| self.host.date().duration_since(about.modified).ok());
        age > Some(SCRAP_AGE)
            && (is_lone || name.ends_with(".lock") || name.starts_with(TEMPORARY_PREFIX))
    }
}

fn write_details(files: &dyn Files, path: &Path, details: &Details) -> Result<()> {
    let text = details.to_text()?;
    Ok(coordlife::files::write(files, &details_path(path), |file| Ok(write!(file, "{text}")?))?)
}

impl Drop for RecoveryFolder {
    fn drop(&mut self) {
        if self.lock.take().is_some() {
            self.host.files().remove(&self.lock_path(&self.owner)).ok();
        }
    }
}
