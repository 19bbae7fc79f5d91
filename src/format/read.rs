//! Reads a pattern, whatever its format.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::build::PatternBuilder;
use super::detect::{Content, excerpt, unpack};
use super::options::ReadOptions;
use super::outcome::Loaded;
use super::pastes;
use super::text::Lines;
use crate::model::{Cells, DEFAULT_MAX_MEMORY, Error, Result};
use crate::store::Pattern;

/// Reads a pattern in any [`Format`](super::Format), or from a picture. The input may be packed
/// with gzip or zip, and the pattern's text may stand inside prose, quoting or tags.
///
/// A rule table may come before or after the pattern, or beside it in a zip archive. On a board, a
/// pattern with no position of its own is centred. The cells that a LifeViewer script pastes at
/// generation 0 are added, and a script that pastes later is refused.
pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded> {
    read_dyn(&mut input, options)
}

/// Not generic, so that it is compiled once and not for each kind of input.
fn read_dyn(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded> {
    finish(collect(input, options)?)
}

/// Makes the pattern, and adds the cells that its script pastes.
pub(super) fn finish(builder: PatternBuilder) -> Result<Loaded> {
    let max_memory = builder.max_memory;
    let (mut loaded, page) = builder.finish_with_page()?;
    if let Some(page) = page {
        pastes::obey(&mut loaded, page, max_memory)?;
    }
    Ok(loaded)
}

/// Reads a pattern that this crate has stored. Its cells are final, whatever its script says.
pub(crate) fn read_stored(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded> {
    collect(input, options)?.finish()
}

/// Reads a `.table` or a `.tree` file, whose rule is named by its `path`, as an empty plane.
pub(crate) fn read_old_rule_file(
    path: &Path,
    input: &mut dyn Read,
    options: &ReadOptions,
) -> Result<Loaded> {
    let mut builder = PatternBuilder::new(options);
    builder.rules.files.add_file(path, input)?;
    excerpt::take_rule_alone(Error::Empty, &mut builder)?;
    builder.finish()
}

fn collect<'a>(input: &mut dyn Read, options: &'a ReadOptions) -> Result<PatternBuilder<'a>> {
    let mut builder = PatternBuilder::new(options);
    unpack(input, options.max_memory, &mut |content| match content {
        Content::RuleFile(path, input) => builder.rules.files.add_file(path, input),
        #[cfg(feature = "pictures")]
        Content::Picture(input) => super::codec::image::read(input, &mut builder),
        Content::Text(input) => {
            let mut lines = Lines::new(input, options.max_memory);
            excerpt::read(&mut lines, &mut builder)?.read_to_end(&mut lines, &mut builder)
        }
        Content::Several(archive) => Err(archive.refusal()),
    })?;
    Ok(builder)
}

/// Gives a pattern that came from no file the rule and the board of `options`, as [`read`] would.
pub(crate) fn apply_options(pattern: Pattern, options: &ReadOptions) -> Result<Loaded> {
    let mut builder = PatternBuilder::new(options);
    builder.pattern = pattern;
    builder.finish()
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.pattern)
    }
}

impl FromStr for Cells {
    type Err = Error;

    /// The cells of a pattern in any format, without its rule or its generation.
    fn from_str(text: &str) -> Result<Self> {
        let colony = text.parse::<Pattern>()?.colony;
        if colony.has_states() {
            return Err(Error::Unsupported(
                "it has states above 1, which a `Cells` cannot hold".into(),
            ));
        } else if Cells::memory_for(colony.population()) > DEFAULT_MAX_MEMORY as u128 {
            return Err(Error::Memory { limit: DEFAULT_MAX_MEMORY });
        }
        Ok(Cells::from(&colony))
    }
}
