//! The real file system.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::{About, Files, Fill, Lock, replace, temporary};

pub struct Disk;

impl Disk {
    /// Clears up after the threads that are still writing when the program ends.
    pub fn remove_unfinished() {
        temporary::remove_unfinished();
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
        replace::check(path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn replace(&self, path: &Path, fill: Fill) -> Result<()> {
        replace::replace(path, fill)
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
