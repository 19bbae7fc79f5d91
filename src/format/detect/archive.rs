//! Unpacks gzip and zip.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use flate2::bufread::GzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::format::build::is_rule_file;
use crate::format::kind::Format;
use crate::model::{Error, Result};
use crate::util::text::{bytes, quoted};

/// The most bytes that a stream may unpack to, and the most times that it may have been packed.
const MAX_UNPACKED_BYTES: usize = 1 << 30;
const MAX_LAYERS: usize = 3;
/// The most names that a refusal lists.
const MAX_LISTED: usize = 10;

const GZIP: &[u8] = b"\x1F\x8B";
const ZIP: &[u8] = b"PK\x03\x04";

pub(crate) enum Content<'a> {
    Text(&'a mut dyn Read),
    #[cfg(feature = "pictures")]
    Picture(&'a mut dyn Read),
    /// A rule file that lies beside the pattern in a zip archive.
    RuleFile(&'a Path, &'a mut dyn Read),
    /// A zip archive of more than one pattern.
    Several(Archive),
}

type Reader<'a> = &'a mut dyn FnMut(Content) -> Result<()>;

/// The patterns of a zip archive.
pub(crate) struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// In the order of the archive.
    pub names: Vec<String>,
    /// The bytes that its members have unpacked to, which share one limit.
    unpacked: usize,
    max_memory: usize,
    layers: usize,
}

impl Archive {
    /// Gives `read` the contents of one member.
    pub fn unpack(&mut self, name: &str, read: Reader) -> Result<()> {
        let mut member = self.zip.by_name(name).map_err(damaged_zip)?;
        let mut member = Limited::new(&mut member, "zip archive", self.max_memory);
        member.count = self.unpacked;
        let outcome = unpack_layer(&mut member, self.max_memory, self.layers, read);
        self.unpacked = member.count;
        outcome
    }

    /// The error for a caller that can take only one pattern.
    pub fn refusal(&self) -> Error {
        let listed: Vec<String> =
            self.names.iter().take(MAX_LISTED).map(|name| quoted(name)).collect();
        Error::Unsupported(format!(
            "the zip archive holds {} patterns, so unpack it and open one: {}{}",
            self.names.len(),
            listed.join(", "),
            if self.names.len() > MAX_LISTED { ", …" } else { "" }
        ))
    }
}

fn damaged_zip(error: ZipError) -> Error {
    Error::Unsupported(format!("cannot unpack the zip archive: {error}"))
}

/// Gives `read` the contents of `input`, or `input` itself if it is not packed.
pub(crate) fn unpack(input: &mut dyn Read, max_memory: usize, read: Reader) -> Result<()> {
    unpack_layer(input, max_memory, MAX_LAYERS, read)
}

/// Like [`unpack`], for a file that can only be text.
pub(crate) fn unpack_text(
    input: &mut dyn Read,
    max_memory: usize,
    read: &mut dyn FnMut(&mut dyn Read) -> Result<()>,
) -> Result<()> {
    unpack(input, max_memory, &mut |content| match content {
        Content::Text(text) => read(text),
        #[cfg(feature = "pictures")]
        Content::Picture(_) => Err(Error::Unsupported("it is a picture".into())),
        Content::RuleFile(..) => Ok(()),
        Content::Several(archive) => Err(archive.refusal()),
    })
}

fn unpack_layer(
    input: &mut dyn Read,
    max_memory: usize,
    layers: usize,
    read: Reader,
) -> Result<()> {
    let mut start = Vec::new();
    input.take(32).read_to_end(&mut start)?;
    let mut input = start.as_slice().chain(input);
    #[cfg(feature = "pictures")]
    if crate::format::codec::image::is_one(&start) {
        return read(Content::Picture(&mut input));
    }
    if !start.starts_with(GZIP) && !start.starts_with(ZIP) {
        return read(Content::Text(&mut input));
    }
    let Some(layers) = layers.checked_sub(1) else {
        return Err(Error::Unsupported(format!("it is packed more than {MAX_LAYERS} times over")));
    };
    if start.starts_with(GZIP) {
        let mut members = GzipMembers(Some(GzDecoder::new(BufReader::new(input))));
        return unpack_layer(
            &mut Limited::new(&mut members, "gzip stream", max_memory),
            max_memory,
            layers,
            read,
        );
    }
    // A zip archive has its index at its end.
    let mut file = Vec::new();
    if input.take(max_memory as u64 / 4).read_to_end(&mut file)? >= max_memory / 4 {
        return Err(Error::Memory { limit: max_memory });
    }
    let mut zip = ZipArchive::new(Cursor::new(file)).map_err(damaged_zip)?;
    let mut names: Vec<String> = zip.file_names().map(Into::into).collect();
    let is_rule = |name: &&String| is_rule_file(Path::new(name)) && !is_hidden(name);
    let rules: Vec<String> = names.iter().filter(is_rule).cloned().collect();
    for name in &rules {
        read(Content::RuleFile(Path::new(name), &mut zip.by_name(name).map_err(damaged_zip)?))?;
    }
    // Beside a rule, a picture is its icons or a screenshot.
    if !rules.is_empty() {
        names.retain(|name| likelihood(name).is_some() && !is_picture(name));
        if names.is_empty() {
            return read(Content::Text(&mut io::empty()));
        }
    }
    let mut archive = Archive { zip, names: patterns(names)?, unpacked: 0, max_memory, layers };
    match &archive.names[..] {
        [] => Err(Error::Unsupported("the zip archive holds no pattern file".into())),
        [only] => archive.unpack(&only.clone(), read),
        _ => read(Content::Several(archive)),
    }
}

/// The names of the patterns among the files of an archive.
fn patterns(mut names: Vec<String>) -> Result<Vec<String>> {
    if names.iter().any(|name| ["[Content_Types].xml", "mimetype"].contains(&name.as_str())) {
        return Err(Error::Unsupported(
            "it is a spreadsheet or a document: save it as CSV or as text".into(),
        ));
    }
    let best = names.iter().filter_map(|name| likelihood(name)).max();
    names.retain(|name| best.is_some() && likelihood(name) == best);
    Ok(names)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    /// Text, a picture, or a file with no extension. Beside a pattern file it is only a note.
    Possible,
    Sure,
}

/// macOS adds a hidden file for each that it packs.
fn is_hidden(name: &str) -> bool {
    Path::new(name).file_name().is_none_or(|name| name.to_string_lossy().starts_with('.'))
}

fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_picture(name: &str) -> bool {
    ["png", "gif", "jpg", "jpeg", "bmp", "pbm"].contains(&extension(name).as_str())
}

/// How likely a file of this `name` is to be a pattern.
fn likelihood(name: &str) -> Option<Likelihood> {
    let path = Path::new(name);
    if name.ends_with('/') || is_hidden(name) {
        return None;
    }
    match extension(name).as_str() {
        _ if is_picture(name) => Some(Likelihood::Possible),
        "" | "txt" => Some(Likelihood::Possible),
        "mcl" => Some(Likelihood::Sure),
        _ => Format::of_path(path).map(|_| Likelihood::Sure),
    }
}

/// One gzip stream after another. Tapes and some servers pad them with zeros.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = match self.0.take() {
                Some(ended) if has_more => Some(GzDecoder::new(ended.into_inner())),
                _ => None,
            };
        }
        Ok(0)
    }
}

/// Says whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let available = input.fill_buf()?;
        match available.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!available.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}

/// An unpacked stream that fails before it grows without end.
struct Limited<'a> {
    input: &'a mut dyn Read,
    kind: &'static str,
    count: usize,
    limit: usize,
}

impl<'a> Limited<'a> {
    fn new(input: &'a mut dyn Read, kind: &'static str, max_memory: usize) -> Self {
        Self { input, kind, count: 0, limit: MAX_UNPACKED_BYTES.min(max_memory) }
    }
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let kind = self.kind;
        let damaged = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot unpack the {kind}: {error}"))
        };
        let count = self.input.read(buffer).map_err(damaged)?;
        self.count += count;
        if self.count > self.limit {
            let limit = bytes(self.limit);
            return Err(io::Error::other(format!(
                "the {kind} unpacks to more than the limit of {limit}"
            )));
        }
        Ok(count)
    }
}
