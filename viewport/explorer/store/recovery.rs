//! Unsaved work, kept where the next start will find it.
//!
//! A recovery file is an ordinary macrocell file, `recovery/OWNER-N.mc`. While its program lives it
//! holds a lock on `OWNER.lock`, so that a second instance leaves its files alone.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use coordlife::Pattern;

use super::{Folders, save_macrocell};
use crate::files;
use crate::files::export::Exporter;

const INTERVAL: Duration = Duration::from_secs(2);
const OFFER_TIME: Duration = Duration::from_secs(60);
/// The oldest files beyond this many are deleted.
const MOST_FILES: usize = 200;

/// Work that a program has left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    pub path: PathBuf,
    pub time: SystemTime,
}

pub struct Recovery {
    shelf: Option<Arc<Shelf>>,
    /// The number of the file for the present work, and of the last write.
    file: u32,
    writes: u64,
    work: Work,
    /// Whether the file is out of date.
    is_behind: bool,
    /// A file that the next write makes needless.
    adopted: Option<PathBuf>,
    offer: Option<Leftover>,
    offer_ends: Instant,
    due: Instant,
    is_failing: bool,
    has_warned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    /// The acorn that runs at the start is nobody's work.
    None,
    /// It is in a file, until time moves on.
    Saved,
    /// It has only been run, so it can be had again.
    Run,
    Edited,
}

/// The folder, as the threads that write there share it.
struct Shelf {
    folder: PathBuf,
    owner: String,
    /// The lock, once there are files to guard, and the number of the newest write.
    state: Mutex<(Option<File>, u64)>,
}

impl Recovery {
    pub fn new(folders: Option<&Folders>, now: Instant) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let shelf = folders.map(|folders| Shelf {
            folder: folders.data.join("recovery"),
            owner: format!("{started}p{}", std::process::id()),
            state: Mutex::default(),
        });
        let mut recovery = Self {
            shelf: shelf.map(Arc::new),
            file: 0,
            writes: 0,
            work: Work::None,
            is_behind: false,
            adopted: None,
            offer: None,
            offer_ends: now + OFFER_TIME,
            due: now,
            is_failing: false,
            has_warned: false,
        };
        recovery.offer = recovery.leftovers().into_iter().next();
        recovery
    }

    /// The newest leftover, for a while or until there is new work.
    pub fn offer(&self, now: Instant) -> Option<&Leftover> {
        self.offer.as_ref().filter(|_| now < self.offer_ends)
    }

    /// The files that no living program is writing, newest first.
    pub fn leftovers(&self) -> Vec<Leftover> {
        let Some(shelf) = &self.shelf else { return Vec::new() };
        let in_use = [Some(shelf.path(self.file)), self.adopted.clone()];
        shelf
            .leftovers()
            .into_iter()
            .filter(|found| !in_use.iter().flatten().any(|path| *path == found.path))
            .collect()
    }

    pub fn note_change(&mut self) {
        (self.work, self.is_behind, self.offer) = (Work::Edited, true, None);
    }

    /// The user has moved time, so from now on the generation is worth keeping.
    pub fn note_interest(&mut self) {
        self.work = self.work.max(Work::Saved);
    }

    pub fn note_passing_time(&mut self) {
        if self.work != Work::None {
            (self.work, self.is_behind) = (self.work.max(Work::Run), true);
        }
    }

    pub fn note_saved(&mut self) {
        self.is_behind |= self.work > Work::Saved;
        self.work = Work::Saved;
    }

    /// Takes over a leftover that has been restored.
    pub fn adopt(&mut self, leftover: Leftover) {
        self.note_change();
        self.adopted = Some(leftover.path);
    }

    /// Whether quitting would lose work, and the user has yet to be told.
    pub fn take_warning(&mut self) -> bool {
        self.is_failing
            && self.work == Work::Edited
            && !std::mem::replace(&mut self.has_warned, true)
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.is_behind && now >= self.due
    }

    /// The work of bringing the file up to date with `pattern`, if it is not.
    pub fn backup(
        &mut self,
        pattern: &Pattern,
        exporter: &Exporter,
    ) -> Option<impl FnOnce() -> Result<()> + use<>> {
        let shelf = self.shelf.clone().filter(|_| std::mem::take(&mut self.is_behind))?;
        // An empty colony is not worth offering, but one that has died leaves its last file.
        let (is_saved, is_empty) = (self.work <= Work::Saved, pattern.colony.is_empty());
        self.writes += 1;
        let (path, number, adopted) = (shelf.path(self.file), self.writes, self.adopted.take());
        let (pattern, exporter) = (pattern.clone(), exporter.clone());
        Some(move || {
            let mut state = shelf.state.lock().unwrap_or_else(PoisonError::into_inner);
            let is_overtaken = number < state.1 && path.exists();
            state.1 = state.1.max(number);
            if is_saved {
                fs::remove_file(&path).ok();
            } else if is_empty || is_overtaken {
                return Ok(());
            } else {
                shelf
                    .claim(&mut state.0)
                    .and_then(|()| save_macrocell(&pattern, path, &exporter))
                    .context("unsaved work is not safe")?;
            }
            adopted.into_iter().for_each(|path| drop(fs::remove_file(path)));
            Ok(())
        })
    }

    /// `pattern` is about to be replaced. If it has edits, it keeps its file.
    pub fn part_with(
        &mut self,
        pattern: &Pattern,
        exporter: &Exporter,
    ) -> Option<impl FnOnce() -> Result<()> + use<>> {
        if self.work < Work::Edited {
            self.note_saved();
        }
        let backup = self.backup(pattern, exporter);
        (self.file, self.work) = (self.file + 1, Work::Saved);
        backup
    }

    /// A backup has ended, and took `cost`. A failure is tried again, but reported only once.
    pub fn finished(&mut self, outcome: Result<()>, now: Instant, cost: Duration) -> Result<()> {
        self.due = now + INTERVAL.max(5 * cost);
        self.is_behind |= outcome.is_err();
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if was_failing { Ok(()) } else { outcome }
    }
}

impl Shelf {
    fn path(&self, number: u32) -> PathBuf {
        self.folder.join(format!("{}-{number}.mc", self.owner))
    }

    fn lock_path(&self, owner: &str) -> PathBuf {
        self.folder.join(format!("{owner}.lock"))
    }

    fn claim(&self, lock: &mut Option<File>) -> Result<()> {
        files::create_folder(&self.folder)?;
        if lock.is_none() {
            let file = File::create(self.lock_path(&self.owner))?;
            // Where there are no locks, a live file is offered too, which does no harm.
            file.lock().ok();
            *lock = Some(file);
            self.leftovers()
                .into_iter()
                .skip(MOST_FILES)
                .for_each(|old| drop(fs::remove_file(old.path)));
        }
        Ok(())
    }

    fn is_held_by_another(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let owner = name.split(['-', '.']).next().unwrap_or_default();
        let is_locked =
            |lock: File| matches!(lock.try_lock_shared(), Err(fs::TryLockError::WouldBlock));
        owner != self.owner && File::open(self.lock_path(owner)).is_ok_and(is_locked)
    }

    fn leftovers(&self) -> Vec<Leftover> {
        let mut found = Vec::new();
        for path in
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path())
        {
            let Ok(time) = path.metadata().and_then(|about| about.modified()) else { continue };
            if self.is_held_by_another(&path) {
                continue;
            } else if path.extension().is_some_and(|extension| extension == "mc") {
                found.push(Leftover { path, time });
            } else if is_scrap(&path, time) && path != self.lock_path(&self.owner) {
                fs::remove_file(path).ok();
            }
        }
        found.sort_by_key(|leftover| Reverse(leftover.time));
        found
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        fs::remove_file(self.lock_path(&self.owner)).ok();
    }
}

/// Whether a file is the lock of a program that was killed, or a write that it had not finished.
fn is_scrap(path: &Path, time: SystemTime) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_old = time.elapsed().is_ok_and(|age| age > Duration::from_secs(3600));
    is_old && (name.ends_with(".lock") || name.starts_with(files::TEMPORARY_PREFIX))
}
