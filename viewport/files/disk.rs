//! The real file system, written so that a failure never harms what was there.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use super::{About, Files, Fill, Lock, TEMPORARY_PREFIX};

pub struct Disk;

/// The temporary files that are being filled.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Disk {
    /// Clears up after the threads that are still writing when the program ends.
    pub fn remove_unfinished() {
        for path in unfinished().drain(..) {
            fs::remove_file(path).ok();
        }
    }
}

impl Files for Disk {
    fn about(&self, path: &Path) -> Option<About> {
        let found = fs::metadata(path).ok()?;
        Some(About {
            is_folder: found.is_dir(),
            is_file: found.is_file(),
            bytes: found.len(),
            modified: found.modified().unwrap_or(SystemTime::UNIX_EPOCH),
        })
    }

    fn list(&self, folder: &Path, most: usize) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
        entries.flatten().take(most).map(|entry| entry.path()).collect()
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn read(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn check_writable(&self, path: &Path) -> Result<()> {
        beside(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
    }

    fn replace(&self, path: &Path, fill: Fill) -> Result<()> {
        let Some((temporary, target)) = beside(path)? else {
            return fill(&mut File::options().write(true).open(path)?);
        };
        let name = temporary.path().to_owned();
        unfinished().push(name.clone());
        let outcome = fill_and_persist(temporary, &target, fill);
        unfinished().retain(|other| *other != name);
        outcome
    }

    fn create_folder(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = File::create(path)?;
        // Some file systems have no locks. There, nothing is ever seen to be locked.
        file.lock().ok();
        Ok(Box::new(file))
    }

    fn is_locked(&self, path: &Path) -> bool {
        File::open(path)
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

fn fill_and_persist(mut temporary: NamedTempFile, target: &Path, fill: Fill) -> Result<()> {
    fill(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    temporary.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}

/// A new file in the folder of `path`, and the file that it is to replace, past any link.
/// A pipe or a device cannot be replaced, and has none.
fn beside(path: &Path) -> Result<Option<(NamedTempFile, PathBuf)>> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&target).ok();
    match &existing {
        Some(found) if found.is_dir() => bail!("it is a folder"),
        Some(found) if !found.is_file() => return Ok(None),
        Some(found) if found.permissions().readonly() => bail!("it is read-only"),
        _ => {}
    }
    // Opened here, so that it gets a new file's usual permissions and its errors name no odd path.
    let create = |path: &Path| File::create_new(path);
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(found) = existing {
        temporary.as_file().set_permissions(found.permissions())?;
    }
    Ok(Some((temporary, target)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_seen_until_it_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.lock");
        let lock = Disk.lock(&path).unwrap();
        assert!(Disk.is_locked(&path));
        drop(lock);
        assert!(!Disk.is_locked(&path));
    }
}
