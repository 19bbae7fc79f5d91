//! A file system in memory, whose disk can be made full.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};

use crate::files::{About, Files, Fill, Lock};

/// It is also the folder that a name alone is in.
pub const HOME: &str = "/home";

#[derive(Default)]
pub struct MemoryFiles(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    /// A folder has no bytes.
    entries: BTreeMap<PathBuf, (Option<Vec<u8>>, SystemTime)>,
    locks: HashMap<PathBuf, Weak<()>>,
    writes: u64,
    /// The writes that will still work, if not all of them.
    room: Option<u64>,
}

/// Without a limit, a wide pattern saved as plaintext would hold up a test for minutes.
const LARGEST_FILE: usize = 4 << 20;

fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in Path::new(HOME).join(path).components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            part => whole.push(part),
        }
    }
    whole
}

impl MemoryFiles {
    pub fn new() -> Arc<Self> {
        let files = Self::default();
        files.create_folder(Path::new(HOME)).unwrap();
        Arc::new(files)
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    /// After so many more `writes`, all fail.
    pub fn set_room(&self, writes: Option<u64>) {
        self.contents().room = writes;
    }

    pub fn put(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        let path = absolute(path.as_ref());
        self.create_folder(path.parent().unwrap()).unwrap();
        self.insert(path, Some(bytes.into()));
    }

    pub fn text(&self, path: impl AsRef<Path>) -> Option<String> {
        io::read_to_string(self.read(path.as_ref()).ok()?).ok()
    }

    /// Each write has a later date than the one before.
    fn insert(&self, path: PathBuf, bytes: Option<Vec<u8>>) {
        let mut contents = self.contents();
        contents.writes += 1;
        let date = SystemTime::UNIX_EPOCH + Duration::from_millis(contents.writes);
        contents.entries.insert(path, (bytes, date));
    }
}

impl Files for MemoryFiles {
    fn about(&self, path: &Path) -> Option<About> {
        let contents = self.contents();
        let (bytes, modified) = contents.entries.get(&absolute(path))?;
        Some(About {
            is_folder: bytes.is_none(),
            is_file: bytes.is_some(),
            bytes: bytes.as_ref().map_or(0, |bytes| bytes.len() as u64),
            modified: *modified,
        })
    }

    fn list(&self, folder: &Path, most: usize) -> Vec<PathBuf> {
        let folder = absolute(folder);
        let contents = self.contents();
        contents
            .entries
            .keys()
            .filter(|path| path.parent() == Some(&folder))
            .take(most)
            .cloned()
            .collect()
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.about(path).map(|_| absolute(path))
    }

    fn home(&self) -> Option<PathBuf> {
        Some(HOME.into())
    }

    fn read(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        match self.contents().entries.get(&absolute(path)) {
            Some((Some(bytes), _)) => Ok(Box::new(Cursor::new(bytes.clone()))),
            Some(_) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn check_writable(&self, path: &Path) -> Result<()> {
        let is_folder = |path: &Path| self.about(path).is_some_and(|about| about.is_folder);
        let has_folder = absolute(path).parent().is_some_and(is_folder);
        ensure!(has_folder && !is_folder(path), "cannot write {}", path.display());
        Ok(())
    }

    fn replace(&self, path: &Path, fill: Fill) -> Result<()> {
        self.check_writable(path)?;
        if let Some(room) = &mut self.contents().room {
            ensure!(*room > 0, "the disk is full");
            *room -= 1;
        }
        let mut space = io::Cursor::new(vec![0; LARGEST_FILE].into_boxed_slice());
        fill(&mut space)?;
        let bytes = space.get_ref()[..space.position() as usize].to_vec();
        self.insert(absolute(path), Some(bytes));
        Ok(())
    }

    fn create_folder(&self, path: &Path) -> Result<()> {
        for folder in absolute(path).ancestors() {
            match self.about(folder) {
                Some(about) => ensure!(about.is_folder, "cannot create {}", path.display()),
                None => self.insert(folder.into(), None),
            }
        }
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let entries = &mut self.contents().entries;
        let entry = entries.remove(&absolute(from)).ok_or(ErrorKind::NotFound)?;
        entries.insert(absolute(to), entry);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.contents().entries.remove(&absolute(path)).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let lock = Arc::new(());
        self.contents().locks.insert(absolute(path), Arc::downgrade(&lock));
        Ok(Box::new(lock))
    }

    fn is_locked(&self, path: &Path) -> bool {
        self.contents().locks.get(&absolute(path)).is_some_and(|lock| lock.strong_count() > 0)
    }
}
