//! The file in which a search saves its place, and from which it goes on.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use coordlife::files::{self, Disk, FileSystem, WriteLock};
use coordlife::search::finder::Finder;

use super::status::percent;
use crate::cli::progress::Bar;

const BETWEEN_SAVES: Duration = Duration::from_secs(10);
/// With very many results a save is slow, and the search gets this many times as long before the next.
const WORK_PER_SAVE: u32 = 30;

pub struct PlaceFile {
    path: PathBuf,
    next_save: Instant,
    /// Each save replaces the whole file, so a second writer's work would be lost.
    _lock: WriteLock,
}

impl PlaceFile {
    /// Makes `finder` go on from the file, if there is one. It refuses a file that could not be
    /// written, is in use, or holds anything but a place of this search.
    pub fn open(path: &Path, finder: &mut Finder, bar: &Bar) -> Result<Self> {
        Disk.check_writable(path)?;
        let mut file = Self {
            path: path.to_owned(),
            next_save: Instant::now(),
            _lock: WriteLock::take(path)?,
        };
        if Disk.about(path).is_some_and(|about| about.is_file && about.bytes > 0) {
            let input = Disk.read(path).map_err(Into::into);
            let resumed =
                input.and_then(|mut input| finder.resume(&mut input, &|_| !bar.is_interrupted()));
            let path = path.display();
            if resumed.with_context(|| format!("cannot go on from {path}"))? {
                bar.tell(&format!("going on from {path}, with {} done", percent(finder)));
            } else {
                bar.tell(&format!(
                    "warning: another release saved {path}, so its results are kept but the search begins again"
                ));
            }
        }
        file.save(finder)?;
        Ok(file)
    }

    pub fn save_if_due(&mut self, finder: &Finder) -> Result<()> {
        if Instant::now() < self.next_save { Ok(()) } else { self.save(finder) }
    }

    pub fn save(&mut self, finder: &Finder) -> Result<()> {
        let start = Instant::now();
        let saved = files::write(&Disk, &self.path, |file| {
            let mut file = BufWriter::new(file);
            finder.write_place(&mut file)?;
            Ok(file.flush()?)
        });
        self.next_save = Instant::now() + BETWEEN_SAVES.max(WORK_PER_SAVE * start.elapsed());
        Ok(saved?)
    }
}
