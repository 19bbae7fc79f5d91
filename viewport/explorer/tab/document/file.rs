//! The file that a document was opened from, or last saved in.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use coordlife::save::Target;
use serde::{Deserialize, Serialize};

use crate::files::Files;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DocumentFile {
    /// It is absolute, so that it means the same after a restore in another folder.
    pub path: PathBuf,
    /// False if the document lacks part of the file, so that saving there would lose that part.
    is_whole: bool,
    /// The file's date and size when it was last read or written.
    seen: Option<(SystemTime, u64)>,
}

impl DocumentFile {
    /// The file at `path`, which has just been read or written.
    pub fn new(files: &dyn Files, path: &Path, is_whole: bool) -> Self {
        let path = files.absolute(path);
        Self { seen: date_and_size(files, &path), path, is_whole }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    /// Where Save writes. There is none for a picture, an archive or a file that was not read whole.
    pub fn target(&self) -> Option<Target> {
        Target::new(&self.path).ok().filter(|target| self.is_whole && target.is_pattern_file())
    }

    /// Whether something else has written the file.
    pub fn has_changed(&self, files: &dyn Files) -> bool {
        date_and_size(files, &self.path).is_some_and(|now| Some(now) != self.seen)
    }
}

fn date_and_size(files: &dyn Files, path: &Path) -> Option<(SystemTime, u64)> {
    files.about(path).map(|about| (about.modified, about.bytes))
}
