//! Looking through a folder of patterns.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use coordlife::format::{Format, ReadOptions};

use crate::explorer::shared::jobs::{Job, JobKind};
use crate::explorer::shared::thumbnail::Thumbnail;
use crate::files::{Files, MAX_LISTED};
use crate::text::{counted, grouped};

/// A file that needs more memory than this gets no preview, so that each is quick.
const PREVIEW_MEMORY: usize = 32 << 20;

pub struct Preview {
    pub path: PathBuf,
    /// Its name, size, rule and generation, or why it cannot be shown.
    pub caption: String,
    pub picture: Option<Thumbnail>,
}

pub fn preview(path: PathBuf, reading: &ReadOptions) -> Job<Preview> {
    let reading =
        ReadOptions { max_memory: PREVIEW_MEMORY.min(reading.max_memory / 4), ..reading.clone() };
    Job::new(JobKind::Preview, "Previewing", move |worker| {
        Ok(match worker.files().open_unattended(&path, &reading) {
            Ok(loaded) => {
                let pattern = loaded.pattern;
                let facts = [
                    pattern.name.clone(),
                    counted(pattern.colony.population(), "cell"),
                    pattern.rule_and_board().to_string(),
                    match pattern.generation {
                        0 => String::new(),
                        later => format!("generation {}", grouped(later)),
                    },
                ];
                let facts: Vec<String> =
                    facts.into_iter().filter(|fact| !fact.is_empty()).collect();
                Preview { path, caption: facts.join(", "), picture: Some(Thumbnail::of(&pattern)) }
            }
            Err(error) => Preview {
                path,
                caption: format!("No preview: {}", error.root_cause()),
                picture: None,
            },
        })
    })
}

/// The pattern file after `file` in its folder, or before it, going round at the ends.
pub fn neighbour(files: &dyn Files, file: &Path, is_forwards: bool) -> Result<PathBuf> {
    let order = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        (name.to_ascii_lowercase(), name.to_owned())
    };
    let mut paths = files.list(&Path::new(".").join(file.parent().unwrap_or(file)), MAX_LISTED);
    paths.retain(|path| {
        Format::of_path(path).is_some() && order(path) != order(file) && !files.is_folder(path)
    });
    paths.sort_by_cached_key(|path| order(path));
    let before = paths.partition_point(|path| order(path) < order(file));
    paths.rotate_left(before);
    let found = if is_forwards { paths.first() } else { paths.last() };
    found.cloned().context("there is no other pattern in this folder")
}
