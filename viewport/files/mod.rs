//! The file system of the explorer, which does more than open and save patterns.

#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(any(test, target_family = "wasm"))]
pub mod memory;

use std::any::Any;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use coordlife::files::FileSystem;
use coordlife::format::{Loaded, ReadOptions};
use coordlife::{Colony, Pattern, source};

/// The most entries of a folder that a user is shown.
pub const MAX_LISTED: usize = 20_000;

/// Everything that the program does to a file system.
pub trait Files: FileSystem {
    /// The entries of a folder, up to a limit. A folder that cannot be read has none.
    fn list(&self, folder: &Path, max_entries: usize) -> Vec<PathBuf>;

    fn home(&self) -> Option<PathBuf>;

    fn create_folder(&self, path: &Path) -> Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Makes a file, and locks it until the result is dropped or the program ends.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    fn is_locked(&self, path: &Path) -> bool;
}

pub type Lock = Box<dyn Any + Send + Sync>;

/// `cells` as a pattern to store, under a rule that has every state that they may be in.
pub fn bare(cells: Colony) -> Pattern {
    let rule = cells.has_states().then(|| "//256".parse().ok()).flatten();
    Pattern { rule: rule.unwrap_or_default(), ..Pattern::from(cells) }
}

impl dyn Files + '_ {
    pub fn exists(&self, path: &Path) -> bool {
        self.about(path).is_some()
    }

    /// `path`, counted from the root. It need not exist.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        self.resolve(Path::new(".")).unwrap_or_default().join(path).components().collect()
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.about(path).is_some_and(|about| about.is_folder)
    }

    /// The bytes of a file, unless it has more than `max_bytes`.
    pub fn read_small(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.read(path)?.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    }

    /// Refuses anything that could block for ever, such as a pipe.
    pub fn check_unattended(&self, path: &Path) -> Result<()> {
        if self.about(path).is_some_and(|about| !about.is_file) {
            bail!("{}: it is not a file", path.display());
        }
        Ok(())
    }

    /// [`source::open`], after [`check_unattended`](Self::check_unattended).
    pub fn open_unattended(&self, path: &Path, options: &ReadOptions) -> Result<Loaded> {
        self.check_unattended(path)?;
        Ok(source::open(self, path, options)?)
    }
}
