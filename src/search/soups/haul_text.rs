//! A haul as text. The format is apgsearch's, plus `@INDICES`, `@LONGEST`, `@LAYOUT` and `@NOTABLE_SOUPS`.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Read, Write};
use std::ops::Range;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use md5::{Digest, Md5};

use super::haul::{Haul, add_entry, is_notable};
use crate::files::{self, FileSystem};
use crate::format::codec::hashsoup::SoupSymmetry;
use crate::format::{read_text, unpack_text};
use crate::model::{Error, Result};
use crate::util::text::{decoded, quoted};

const MAX_HAUL_BYTES: usize = 64 << 20;
/// A haul names its root within so many bytes.
const HEAD_BYTES: usize = 4096;
const COUNTS: &str = "@CENSUS TABLE";
const SAMPLES: &str = "@SAMPLE_SOUPIDS";
const NOTABLE: &str = "@NOTABLE_SOUPS";
/// coordlife 1.1 laid out some soups differently from Catagolue. A later haul of such soups has this field.
const LAYOUT: &str = "@LAYOUT";

fn spaced(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| format!(" {item}")).collect()
}

fn hash_of(root: &str) -> String {
    format!("{:x}", Md5::digest(root))
}

impl fmt::Display for Haul {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "@VERSION coordlife-{}", env!("CARGO_PKG_VERSION"))?;
        writeln!(f, "@MD5 {}", hash_of(self.root()))?;
        writeln!(f, "@ROOT {}", self.root())?;
        writeln!(f, "@RULE {}", self.rule_code())?;
        writeln!(f, "@SYMMETRY {}", self.symmetry())?;
        if self.symmetry().has_other_axes_for(self.root()) {
            writeln!(f, "{LAYOUT} catagolue")?;
        }
        writeln!(f, "@NUM_SOUPS {}", self.soups())?;
        writeln!(f, "@NUM_OBJECTS {}", self.object_count())?;
        let ranges =
            self.indices().iter().map(|range| format!("{}-{}", range.start, range.end - 1));
        writeln!(f, "@INDICES{}", spaced(ranges))?;
        if let Some((lifespan, index)) = self.longest {
            writeln!(f, "@LONGEST {lifespan} {index}")?;
        }
        let objects = self.commonest_first();
        writeln!(f, "\n{COUNTS}")?;
        for (code, entry) in &objects {
            writeln!(f, "{code} {}", entry.count)?;
        }
        writeln!(f, "\n{SAMPLES}")?;
        for (code, entry) in &objects {
            writeln!(f, "{code}{}", spaced(&entry.samples))?;
        }
        writeln!(f, "\n{NOTABLE}")?;
        for (label, entry) in &self.notable {
            writeln!(f, "{label} {}{}", entry.count, spaced(&entry.samples))?;
        }
        Ok(())
    }
}

/// A line that is not empty: its first word, and the rest.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    key: &'a str,
    rest: &'a str,
}

impl Line<'_> {
    fn refusal(&self, problem: impl fmt::Display) -> Error {
        Error::Syntax { line: self.number, problem: problem.to_string() }
    }

    fn parse(&self, word: &str) -> Result<u64> {
        word.parse().map_err(|_| self.refusal(format!("expected a number, found {}", quoted(word))))
    }

    fn numbers(&self) -> Result<Vec<u64>> {
        self.rest.split_whitespace().map(|word| self.parse(word)).collect()
    }

    fn range(&self, word: &str) -> Result<Range<u64>> {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        Ok(self.parse(first)?..self.parse(last)?.saturating_add(1))
    }

    fn code(&self) -> Result<&str> {
        if self.key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Ok(self.key);
        }
        Err(self.refusal(format!("expected an object's code, found {}", quoted(self.key))))
    }

    /// Fails unless this line's number is the `total` of the part that `lines` names.
    fn check_total(&self, total: u128, lines: &str) -> Result<()> {
        if u128::from(self.parse(self.rest)?) == total {
            return Ok(());
        }
        Err(self.refusal(format!("{} is {}, but {lines} has {total}", self.key, self.rest)))
    }
}

/// The lines of the header by their keys, and those of each table by its title.
#[derive(Default)]
struct Parts<'a> {
    header: BTreeMap<&'a str, Line<'a>>,
    tables: BTreeMap<&'static str, Vec<Line<'a>>>,
}

impl<'a> Parts<'a> {
    /// Lines that are in no known table are passed over. apgsearch puts its authentication before the
    /// header, and older scripts have sections of their own.
    fn of(text: &'a str) -> Result<Self> {
        let mut parts = Self::default();
        let mut table = None;
        for (number, text) in
            (1..).zip(text.lines().map(str::trim)).filter(|line| !line.1.is_empty())
        {
            let (key, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            let line = Line { number, key, rest: rest.trim() };
            if !key.starts_with('@') {
                if let Some(title) = table {
                    parts.tables.entry(title).or_default().push(line);
                }
                continue;
            }
            if parts.header.insert(key, line).is_some() {
                let found = quoted(text);
                return Err(line.refusal(format!("expected a new field of a haul, found {found}")));
            }
            let mut titles = [COUNTS, SAMPLES, NOTABLE].into_iter();
            table = titles.find(|title| title.split(' ').next() == Some(key));
            parts.tables.extend(table.map(|title| (title, Vec::new())));
        }
        Ok(parts)
    }

    fn field(&self, key: &str) -> Result<Line<'a>> {
        self.header.get(key).copied().ok_or_else(|| lacks(key))
    }

    fn root(&self) -> Result<String> {
        let root = self.field("@ROOT")?.rest;
        // Only the hash can tell whether a space at the end of the line belongs to the root.
        let spaced = format!("{root} ");
        let is_spaced = self.header.get("@MD5").is_some_and(|line| line.rest == hash_of(&spaced));
        Ok(if is_spaced { spaced } else { root.to_owned() })
    }

    fn symmetry(&self, root: &str) -> Result<SoupSymmetry> {
        let symmetry: SoupSymmetry = self.field("@SYMMETRY")?.rest.parse()?;
        let is_ours = self.field("@VERSION").is_ok_and(|line| line.rest.starts_with("coordlife"));
        let is_old = is_ours && symmetry.has_other_axes_for(root) && self.field(LAYOUT).is_err();
        Ok(if is_old { SoupSymmetry::OLD_C2_2 } else { symmetry })
    }

    fn table(&self, title: &str) -> Result<&[Line<'a>]> {
        self.tables.get(title).map(Vec::as_slice).ok_or_else(|| lacks(title))
    }
}

fn lacks(part: &str) -> Error {
    Error::Unsupported(format!("it is not a whole haul: it has no {part}"))
}

impl Haul {
    /// Writes the haul to a file, which is packed with gzip if its name ends in `.gz`.
    pub fn save(&self, files: &dyn FileSystem, path: &Path) -> Result<()> {
        let text = self.to_string();
        files::write(files, path, |file| {
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
                return Ok(file.write_all(text.as_bytes())?);
            }
            let mut packed = GzEncoder::new(file, Compression::fast());
            packed.write_all(text.as_bytes())?;
            Ok(packed.try_finish()?)
        })
    }

    /// Whether `input` begins as a haul does. So a damaged haul counts too.
    pub(crate) fn is_in(input: &mut dyn Read) -> bool {
        let mut head = Vec::new();
        let read = unpack_text(input, 64 * HEAD_BYTES, &mut |text| {
            Ok(decoded(text).take(HEAD_BYTES as u64).read_to_end(&mut head).map(drop)?)
        });
        // What was read before any damage is enough.
        drop(read);
        let head = String::from_utf8_lossy(&head);
        let keys = head.split(['\n', '\r']).filter_map(|line| line.split_whitespace().next());
        let is_field = |key: &&str| key.starts_with('@');
        keys.skip_while(|key| !is_field(key)).take_while(is_field).any(|key| key == "@ROOT")
    }

    /// Reads a haul written by this crate or by apgsearch, which may be packed with gzip. It fails
    /// if the totals do not add up.
    pub fn read(mut input: impl Read) -> Result<Haul> {
        let mut text = String::new();
        unpack_text(&mut input, 2 * MAX_HAUL_BYTES, &mut |unpacked| {
            read_text(unpacked, MAX_HAUL_BYTES, "a haul").map(|whole| text = whole)
        })?;
        let parts = Parts::of(&text)?;
        let rule = parts.field("@RULE")?.rest.parse()?;
        let root = parts.root()?;
        let mut haul = Haul::new(&rule, parts.symmetry(&root)?, &root)?;
        let soups = parts.field("@NUM_SOUPS")?;
        if let Some(line) = parts.header.get("@INDICES") {
            let ranges = line.rest.split_whitespace().map(|word| line.range(word));
            let mut ranges = ranges.collect::<Result<Vec<_>>>()?;
            tiny_sort::stable::sort_by_key(&mut ranges, |range| range.start);
            ranges.into_iter().for_each(|range| haul.indices.insert(range));
            soups.check_total(haul.soups().into(), line.key)?;
            haul.read_notable(&parts)?;
        } else {
            haul.indices.insert(0..soups.parse(soups.rest)?);
        }
        for line in parts.table(COUNTS)? {
            add_entry(&mut haul.objects, line.code()?, line.parse(line.rest)?, &[]);
        }
        parts.field("@NUM_OBJECTS")?.check_total(haul.object_count(), COUNTS)?;
        for line in parts.table(SAMPLES)? {
            let unknown = || line.refusal(format!("{} is not in the {COUNTS}", quoted(line.key)));
            haul.objects.get_mut(line.key).ok_or_else(unknown)?.add(0, &line.numbers()?);
        }
        // apgsearch counts its notable soups among the objects.
        for (label, entry) in haul.objects.extract_if(.., |code, _| is_notable(code)) {
            add_entry(&mut haul.notable, &label, entry.count, &entry.samples);
        }
        Ok(haul)
    }

    fn read_notable(&mut self, parts: &Parts) -> Result<()> {
        if let Some(line) = parts.header.get("@LONGEST") {
            let [lifespan, index] = line.numbers()?[..] else {
                return Err(line.refusal("expected a generation and an index"));
            };
            self.add_lifespan(lifespan, index);
        }
        for line in parts.table(NOTABLE)? {
            let [count, samples @ ..] = &line.numbers()?[..] else {
                return Err(line.refusal("expected a count"));
            };
            add_entry(&mut self.notable, line.code()?, *count, samples);
        }
        Ok(())
    }

    fn object_count(&self) -> u128 {
        self.objects.values().map(|entry| u128::from(entry.count)).sum()
    }
}
