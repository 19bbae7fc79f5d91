//! A haul that is kept in the data folder, so that its search goes on where it stopped.
//!
//! Each rule and symmetry has a file, `hauls/b3s23-C1.txt`. If another program is searching into that
//! file, or the file is damaged, it is left alone and `b3s23-C1-2.txt` is used.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use coordlife::search::Haul;

use crate::explorer::shared::host::Host;
use crate::explorer::shared::jobs::{Job, JobKind};
use crate::files::{Files, Lock};

/// Some file systems allow no more than 255 bytes in a name.
const MAX_RULE_LENGTH: usize = 150;

pub struct KeptHaul {
    pub haul: Arc<Haul>,
    path: PathBuf,
    /// How many soups the file has, or is about to have.
    stored: u64,
    _lock: Lock,
}

impl KeptHaul {
    /// The stored haul that has the rule and the symmetry of `fresh`, or else `fresh` itself.
    pub fn open(host: &dyn Host, fresh: Haul) -> Result<Self> {
        let files = host.files();
        let folder = host.folders().context("there is no home folder")?.data.join("hauls");
        files.create_folder(&folder)?;
        let mut rule = fresh.rule_code().to_lowercase();
        rule.retain(|symbol| symbol.is_ascii_alphanumeric() || symbol == '-');
        rule.truncate(MAX_RULE_LENGTH);
        let stem = format!("{rule}-{}", fresh.symmetry());
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|n| format!("{stem}-{n}")));
        loop {
            let path = folder.join(names.next().unwrap_or_default()).with_extension("txt");
            let lock_path = path.with_extension("lock");
            if files.is_locked(&lock_path) {
                continue;
            }
            let _lock = files.lock(&lock_path)?;
            if let Some(haul) = continued(files, &path, &fresh) {
                return Ok(Self { stored: haul.soups(), haul: Arc::new(haul), path, _lock });
            }
        }
    }

    pub fn is_for(&self, other: &Haul) -> bool {
        are_alike(&self.haul, other)
    }

    /// The job that writes the file, if there are new soups.
    pub fn store(&mut self) -> Option<Job<()>> {
        if std::mem::replace(&mut self.stored, self.haul.soups()) == self.haul.soups() {
            return None;
        }
        let (haul, path) = (self.haul.clone(), self.path.clone());
        Some(Job::new(JobKind::Store, "Keeping the haul", move |worker| {
            haul.save(worker.files(), &path).context("the haul could not be kept")
        }))
    }
}

/// The haul to go on with in the file at `path`, unless the file holds something else.
fn continued(files: &dyn Files, path: &Path, fresh: &Haul) -> Option<Haul> {
    if !files.exists(path) {
        return Some(fresh.clone());
    }
    Haul::read(files.read(path).ok()?).ok().filter(|stored| are_alike(stored, fresh))
}

fn are_alike(a: &Haul, b: &Haul) -> bool {
    (a.rule(), a.symmetry()) == (b.rule(), b.symmetry())
}
