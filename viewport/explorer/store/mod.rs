//! What outlasts the program: the settings, recovery files and the user's pattern.

mod recovery;
mod settings;

use std::path::PathBuf;

use anyhow::Result;
use coordlife::format::{Format, ReadOptions};
use coordlife::{Colony, Pattern};
use etcetera::BaseStrategy;
pub use recovery::{Leftover, Recovery};
pub use settings::{Colours, LARGEST_WINDOW, Preferences, Settings};

use crate::files;
use crate::files::export::{Exporter, FileKind, Target};

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// The platform's own, unless there is no home folder.
    pub fn of_user() -> Option<Self> {
        let base = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Self {
            config: base.config_dir().join("coordlife"),
            data: base.data_dir().join("coordlife"),
        })
    }

    fn user_pattern(&self) -> PathBuf {
        self.data.join("user-pattern.mc")
    }
}

pub fn load_user_pattern(folders: Option<&Folders>, reading: &ReadOptions) -> Colony {
    let mut options = ReadOptions::default();
    options.max_memory = reading.max_memory;
    let loaded = folders.and_then(|folders| files::open(&folders.user_pattern(), &options).ok());
    loaded.map(|loaded| loaded.pattern.colony).unwrap_or_default()
}

pub fn save_user_pattern(folders: &Folders, cells: &Colony, exporter: &Exporter) -> Result<()> {
    files::create_folder(&folders.data)?;
    save_macrocell(&Pattern::from(cells.clone()), folders.user_pattern(), exporter)
}

/// A macrocell file holds everything about a pattern, at any size.
fn save_macrocell(pattern: &Pattern, path: PathBuf, exporter: &Exporter) -> Result<()> {
    exporter.save(pattern, &Target { path, kind: FileKind::Text(Format::Macrocell) }).map(drop)
}
