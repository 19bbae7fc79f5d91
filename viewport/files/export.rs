//! Saving a pattern as whatever a file's name asks for.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use coordlife::format::{self, Format, PictureOptions};
use coordlife::{Options, Pattern, Universe};

use super::{check_writable, write_atomically};

/// How long a GIF shows a pattern that does not repeat, when it is not told.
pub const DEFAULT_GIF_GENERATIONS: u64 = 200;
/// The most rows of a population history. A longer run is sampled evenly.
const MOST_SAMPLES: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Text(Format),
    Gzipped(Format),
    Png,
    Gif,
    Population,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub path: PathBuf,
    pub kind: FileKind,
}

impl Target {
    pub fn new(path: &Path) -> Result<Target> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let kind = match Format::of_path(path) {
            _ if name.ends_with(".population.csv") || name == "population.csv" => {
                FileKind::Population
            }
            Some(format) if name.ends_with(".gz") => FileKind::Gzipped(format),
            Some(format) => FileKind::Text(format),
            None if name.ends_with(".png") => FileKind::Png,
            None if name.ends_with(".gif") => FileKind::Gif,
            None => bail!(
                "cannot tell the format of {}: end its name in .rle, .cells, .lif, .life, .csv or .mc \
                (with or without .gz), or in .png, .gif or .population.csv",
                path.display()
            ),
        };
        Ok(Target { path: path.to_owned(), kind })
    }

    /// Whether it is a file to go on from, and not a picture or a table.
    pub fn is_pattern_file(&self) -> bool {
        matches!(self.kind, FileKind::Text(_) | FileKind::Gzipped(_))
    }

    /// A target that can be written now, before there is any work to lose.
    pub fn writable(path: &Path) -> Result<Target> {
        let target = Self::new(path)?;
        check_writable(path)?;
        Ok(target)
    }
}

/// Its methods return a warning if the file could not hold everything.
#[derive(Clone)]
pub struct Exporter {
    pub picture: PictureOptions,
    pub running: Options,
}

impl Exporter {
    /// Writes `pattern` as it stands.
    pub fn save(&self, pattern: &Pattern, target: &Target) -> Result<Option<String>> {
        self.record(pattern, 0, target, |_| true)
    }

    /// The same, but a colony that is too large for its format is not lost: it goes into a
    /// macrocell file beside the target, and the error says so.
    pub fn save_or_rescue(&self, pattern: &Pattern, target: &Target) -> Result<Option<String>> {
        self.save(pattern, target).map_err(|error| {
            let mut rescue = target.path.clone().into_os_string();
            rescue.push(".mc");
            let rescue = Target { path: rescue.into(), kind: FileKind::Text(Format::Macrocell) };
            let too_large = matches!(error.downcast_ref(), Some(coordlife::Error::TooLarge(_)));
            if too_large && !rescue.path.exists() && self.save(pattern, &rescue).is_ok() {
                return error
                    .context(format!("the colony is saved in {} instead", rescue.path.display()));
            }
            error
        })
    }

    /// Writes `pattern`; for a GIF or a history, its next `generations`.
    pub fn record(
        &self,
        pattern: &Pattern,
        generations: u64,
        target: &Target,
        go_on: impl FnMut(u64) -> bool + Send,
    ) -> Result<Option<String>> {
        let max_memory = self.running.max_memory;
        write_atomically(&target.path, |file| match target.kind {
            FileKind::Text(format) => Ok(format::write(pattern, format, file, max_memory)?),
            FileKind::Gzipped(format) => {
                Ok(format::write_gzipped(pattern, format, file, max_memory)?)
            }
            FileKind::Png => Ok(format::write_png(pattern, file, &self.picture)?),
            FileKind::Gif => {
                let generations =
                    if generations == 0 { DEFAULT_GIF_GENERATIONS } else { generations };
                Ok(format::write_gif(
                    pattern,
                    generations,
                    file,
                    &self.picture,
                    &self.running,
                    go_on,
                )?)
            }
            FileKind::Population => {
                write_history(&self.history(pattern, generations, go_on)?, file).map(|()| None)
            }
        })
    }

    fn history(
        &self,
        pattern: &Pattern,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool + Send,
    ) -> Result<Vec<(u64, u128)>> {
        let mut universe = Universe::with_options(pattern, &self.running)?;
        let mut samples = vec![(universe.generation(), universe.population())];
        let mut done = 0;
        while done < generations && go_on(done) {
            let stride = generations.div_ceil(MOST_SAMPLES).min(generations - done);
            universe.advance_while(stride, |generation| go_on(generation - pattern.generation))?;
            samples.push((universe.generation(), universe.population()));
            done = universe.generation() - pattern.generation;
        }
        Ok(samples)
    }
}

/// Saves a history that has already been recorded.
pub fn save_history(samples: &[(u64, u128)], path: &Path) -> Result<()> {
    write_atomically(path, |file| write_history(samples, file))
}

/// Writes pairs of generation and population as CSV.
fn write_history(samples: &[(u64, u128)], file: impl Write) -> Result<()> {
    let mut output = BufWriter::new(file);
    writeln!(output, "generation,population")?;
    samples
        .iter()
        .try_for_each(|(generation, population)| writeln!(output, "{generation},{population}"))?;
    Ok(output.flush()?)
}
