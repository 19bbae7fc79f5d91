//! Decides what a source is, and reads it.

use std::io::Read;
use std::path::Path;

use super::link::Link;
use super::named::{named, not_found};
use crate::files::FileSystem;
use crate::format::{self, Format, Loaded, ReadOptions};
use crate::model::Result;

/// A file of this many bytes or more is not taken for a link. It is twice the longest link.
const MAX_LINK_FILE_BYTES: usize = 128_000;

/// Opens a file, a built-in name (`acorn`), an apgcode (`xq4_153`), a soup (`soup:16x16` or
/// `soup:C1/k_abc123`) or a link. A file of that name wins. An error names the source.
///
/// A rule table is also looked for beside the file.
pub fn open(files: &dyn FileSystem, source: &Path, options: &ReadOptions) -> Result<Loaded> {
    open_as(files, source, options)
}

/// Like [`open`], but gives every pattern of a text or a zip archive, in order. The list is never
/// empty, and a source with one pattern gives just what [`open`] gives.
///
/// The patterns share the memory limit, and there are at most 100. If any is left out or cannot be
/// read, the first has a warning that says so. One of several is never
/// [complete](Loaded::is_complete), because saving it over the file would lose the others.
pub fn open_all(
    files: &dyn FileSystem,
    source: &Path,
    options: &ReadOptions,
) -> Result<Vec<Loaded>> {
    open_as(files, source, options)
}

/// Reads text that a person has typed or pasted: a name, a code, a soup, a link, or a pattern.
pub fn from_text(text: &str, options: &ReadOptions) -> Result<Loaded> {
    text_as(text, options)
}

/// Like [`from_text`], but gives every pattern of the text, as [`open_all`] does.
///
/// ```
/// let post = "A block: [code]2o$2o![/code] and a blinker: [code]3o![/code]";
/// let both = coordlife::source::all_from_text(post, &Default::default())?;
/// assert_eq!(Vec::from_iter(both.iter().map(|loaded| loaded.pattern.population())), [4, 3]);
/// # Ok::<(), coordlife::Error>(())
/// ```
pub fn all_from_text(text: &str, options: &ReadOptions) -> Result<Vec<Loaded>> {
    text_as(text, options)
}

/// Like [`format::read`], but `input` may also hold a link and nothing else.
pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded> {
    read_as(&mut input, options)
}

/// The link that `source` is, unless a file has that name.
pub fn link_at<'a>(files: &dyn FileSystem, source: &'a Path) -> Option<Link<'a>> {
    Link::parse(source.to_str()?).filter(|_| files.about(source).is_none())
}

/// What a message should call `source`. A link is not spelt out, because it could fill the screen.
pub fn name_of(files: &dyn FileSystem, source: &Path) -> String {
    link_at(files, source).map_or_else(|| source.display().to_string(), |_| "the link".into())
}

/// What a caller wants from a source: its first pattern, or all of them.
trait Wanted: Sized {
    /// From a source that can only be one pattern.
    fn only(loaded: Loaded) -> Self;
    fn read(input: &mut dyn Read, options: &ReadOptions) -> Result<Self>;
}

impl Wanted for Loaded {
    fn only(loaded: Loaded) -> Self {
        loaded
    }

    fn read(input: &mut dyn Read, options: &ReadOptions) -> Result<Self> {
        format::read(input, options)
    }
}

impl Wanted for Vec<Loaded> {
    fn only(loaded: Loaded) -> Self {
        vec![loaded]
    }

    fn read(input: &mut dyn Read, options: &ReadOptions) -> Result<Self> {
        format::read_all(input, options)
    }
}

fn open_as<W: Wanted>(files: &dyn FileSystem, source: &Path, options: &ReadOptions) -> Result<W> {
    match link_at(files, source) {
        Some(link) => link.open(options).map(W::only),
        None => open_file_or_name(files, source, options)
            .map_err(|error| error.context(source.display())),
    }
}

fn text_as<W: Wanted>(text: &str, options: &ReadOptions) -> Result<W> {
    match named(text.trim(), options) {
        Some(named) => named.map(W::only),
        None => read_as(&mut text.as_bytes(), options),
    }
}

fn read_as<W: Wanted>(input: &mut dyn Read, options: &ReadOptions) -> Result<W> {
    let mut start = Vec::new();
    input.take(MAX_LINK_FILE_BYTES as u64).read_to_end(&mut start)?;
    if start.len() == MAX_LINK_FILE_BYTES {
        return W::read(&mut start.as_slice().chain(input), options);
    }
    match str::from_utf8(&start).ok().and_then(Link::parse) {
        // The name of the file says nothing about the format inside the link.
        Some(link) => link.open(&ReadOptions { hint: None, ..options.clone() }).map(W::only),
        None => W::read(&mut start.as_slice(), options),
    }
}

fn open_file_or_name<W: Wanted>(
    files: &dyn FileSystem,
    source: &Path,
    options: &ReadOptions,
) -> Result<W> {
    let about = files.about(source);
    if !about.is_some_and(|about| about.is_file)
        && let Some(named) = source.to_str().and_then(|name| named(name, options))
    {
        return named.map(W::only);
    }
    if about.is_none() {
        return Err(not_found(source));
    }
    let mut options = ReadOptions { hint: Format::of_path(source), ..options.clone() };
    options.rule_folders.splice(0..0, source.parent().map(Path::to_owned));
    if format::is_old_rule_file(source) {
        return format::read_old_rule_file(source, &mut files.read(source)?, &options).map(W::only);
    }
    read_as(&mut files.read(source)?, &options)
}
