//! What a recovery file knows about its document, besides the pattern and its history.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::explorer::tab::document::file::DocumentFile;
use crate::explorer::tab::navigation::Outlook;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub worth: Worth,
    pub file: Option<DocumentFile>,
    pub outlook: Option<Outlook>,
    /// There is none for work that was not open in a tab.
    pub tab: Option<TabPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TabPlace {
    /// Counted from 0, from the left.
    pub position: u32,
    pub is_in_front: bool,
}

/// What would be lost with a recovery file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Worth {
    /// Nothing. The file is only there so that a web page can be reloaded.
    Saved,
    /// The run of a file or of a stamp.
    Reproducible,
    /// What a person made. Only that person deletes it.
    #[default]
    Drawn,
}

impl Details {
    /// TOML cannot hold a path that is not Unicode, or a date before 1970. Such a file is left out.
    pub(super) fn to_text(&self) -> Result<String> {
        let without_file = |_| toml::to_string(&Self { file: None, ..self.clone() });
        Ok(toml::to_string(self).or_else(without_file)?)
    }
}
