//! The folder and the files that were last used. They are a convenience, so no failure to read or
//! keep them is reported.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::host::{Folders, Host};
use super::jobs::{Job, JobKind};
use crate::files::Files;

const MAX_FILES: usize = 8;
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    pub folder: Option<PathBuf>,
    /// Patterns, newest first.
    pub files: Vec<PathBuf>,
}

impl Recent {
    pub fn load(host: &dyn Host) -> Self {
        let bytes = host
            .folders()
            .and_then(|folders| host.files().read_small(&path(folders), MAX_FILE_BYTES).ok());
        bytes.and_then(|bytes| toml::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Notes the folder of a `file` that has been read or written, and the file if it is a pattern.
    pub fn note(&mut self, files: &dyn Files, file: &Path, is_pattern: bool) {
        let Some(file) = files.resolve(file) else { return };
        self.folder = file.parent().map(Path::to_owned);
        // TOML can hold only names that are Unicode.
        if is_pattern && file.to_str().is_some() {
            self.files.retain(|known| *known != file);
            self.files.insert(0, file);
            self.files.truncate(MAX_FILES);
        }
    }

    pub fn keep(self) -> Job<()> {
        Job::new(JobKind::Store, "Noting the file", move |worker| {
            if let Some(folders) = worker.host.folders() {
                self.write(worker.files(), folders).ok();
            }
            Ok(())
        })
    }

    fn write(&self, files: &dyn Files, folders: &Folders) -> Result<()> {
        let text = toml::to_string(self)?;
        files.create_folder(&folders.data)?;
        Ok(coordlife::files::write(files, &path(folders), |file| {
            Ok(file.write_all(text.as_bytes())?)
        })?)
    }
}

fn path(folders: &Folders) -> PathBuf {
    folders.data.join("recent.toml")
}
