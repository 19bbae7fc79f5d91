//! What has been saved of each document, and where. Undo can bring an earlier document back.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::file::DocumentFile;
use super::state::{State, Version};
use crate::explorer::shared::jobs::DocumentId;

/// What would be lost if a state were discarded. It is computed from versions, so it is never
/// stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsaved {
    Nothing,
    /// The saved pattern has only been run, so running it again gives the same state.
    Run,
    /// A generation after the last edit is saved, but the way to that generation is not.
    Past,
    Edits,
}

/// A copy of a document that can be opened again.
#[derive(Clone, Copy, Debug)]
pub struct Save {
    pub version: Version,
    /// Whether running the copy gives the document's whole history.
    pub has_history: bool,
}

impl Save {
    pub fn of(state: &State) -> Self {
        Self { version: state.version(), has_history: !state.has_history() }
    }
}

#[derive(Default)]
pub struct Saves {
    /// What each file holds. A built-in name, a link and a blank plane have no path.
    copies: Vec<(Option<PathBuf>, Save)>,
    files: HashMap<DocumentId, DocumentFile>,
}

impl Saves {
    pub fn file(&self, document: DocumentId) -> Option<&DocumentFile> {
        self.files.get(&document)
    }

    pub fn set_file(&mut self, document: DocumentId, file: DocumentFile) {
        self.files.insert(document, file);
    }

    pub fn add(&mut self, path: Option<PathBuf>, save: Save) {
        self.copies.push((path, save));
    }

    /// Forgets what was in a file that has been overwritten.
    pub fn forget(&mut self, path: &Path) {
        self.copies.retain(|(other, _)| other.as_deref() != Some(path));
    }

    /// The generation that a file is known to hold.
    pub fn generation_in(&self, path: &Path) -> Option<u64> {
        let (_, save) = self.copies.iter().rfind(|(other, _)| other.as_deref() == Some(path))?;
        Some(save.version.generation)
    }

    pub fn unsaved(&self, state: &State) -> Unsaved {
        let version = state.version();
        let saves = self.copies.iter().map(|(_, save)| save);
        let has = |is_wanted: &dyn Fn(&Save) -> bool| {
            saves.clone().any(|save| save.version.is_same_run(&version) && is_wanted(save))
        };
        if has(&|save| save.has_history) {
            if has(&|save| save.version == version) { Unsaved::Nothing } else { Unsaved::Run }
        } else if has(&|save| save.version.generation >= state.latest.generation) {
            Unsaved::Past
        } else {
            Unsaved::Edits
        }
    }
}
