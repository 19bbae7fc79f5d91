//! Reads every pattern of an input that holds several.

use std::io::Read;
use std::path::Path;

use super::build::{PatternBuilder, RuleFiles};
use super::detect::next_pattern::{self, Introduction};
use super::detect::{Archive, Content, excerpt, unpack};
use super::options::ReadOptions;
use super::outcome::Loaded;
use super::read::finish;
use super::text::Lines;
use crate::model::{Error, Result};
use crate::util::text::{counted, printable, quoted};

/// The most patterns that are read, counting those that are refused.
const MAX_PATTERNS: usize = 100;

/// Like [`read`](super::read), but gives every pattern in order. It fails only if none can be read.
pub(crate) fn read_all(input: &mut dyn Read, options: &ReadOptions) -> Result<Vec<Loaded>> {
    let mut reader = Reader {
        options,
        attempts: Vec::new(),
        rules: Vec::new(),
        loose_rules: RuleFiles::new(options),
        spent: 0,
        has_left_some_out: false,
    };
    unpack(input, options.max_memory, &mut |content| reader.read(content, None))?;
    reader.finish()
}

/// A pattern whose cells have been read. Its rule table may be yet to come.
struct Attempt<'a> {
    builder: Result<PatternBuilder<'a>>,
    /// Its file in a zip archive of several.
    member: Option<String>,
}

struct Reader<'a> {
    options: &'a ReadOptions,
    attempts: Vec<Attempt<'a>>,
    /// The tables that each attempt has come across, latest first. They serve all the patterns.
    rules: Vec<RuleFiles>,
    /// The rule files of a zip archive.
    loose_rules: RuleFiles,
    /// The bytes that the attempts take.
    spent: usize,
    has_left_some_out: bool,
}

impl<'a> Reader<'a> {
    fn read(&mut self, content: Content, member: Option<&str>) -> Result<()> {
        match content {
            Content::RuleFile(path, input) => self.loose_rules.add_file(path, input)?,
            #[cfg(feature = "pictures")]
            Content::Picture(input) => {
                let mut builder = self.begin();
                let outcome = super::codec::image::read(input, &mut builder);
                self.end(builder, outcome, member);
            }
            Content::Text(input) => self.read_text(input, member),
            Content::Several(archive) => self.read_archive(archive),
        }
        Ok(())
    }

    fn read_text(&mut self, input: &mut dyn Read, member: Option<&str>) {
        let mut lines = Lines::new(input, self.options.max_memory);
        let mut next = Some(Introduction::default());
        while let Some(introduction) = next.take()
            && self.has_room()
        {
            let mut builder = self.begin();
            let pattern = introduction.keep(&mut builder);
            let outcome = match pattern.and_then(|()| excerpt::read(&mut lines, &mut builder)) {
                Ok(epilogue) => next_pattern::find(&mut lines, &mut builder, Some(epilogue))
                    .map(|found| next = found),
                // Nothing can be read past a broken stream, or past a line that is not text.
                Err(refusal) if lines.has_failed() => Err(refusal),
                Err(refusal) => {
                    next = next_pattern::find(&mut lines, &mut builder, None).unwrap_or_default();
                    Err(refusal)
                }
            };
            self.end(builder, outcome, member);
        }
    }

    fn read_archive(&mut self, mut archive: Archive) {
        for name in std::mem::take(&mut archive.names) {
            if !self.has_room() {
                break;
            }
            let outcome = archive.unpack(&name, &mut |content| self.read(content, Some(&name)));
            if outcome.is_err() {
                self.end(self.begin(), outcome, Some(&name));
            }
        }
    }

    /// Whether one more pattern may be read. If not, it is noted as left out.
    fn has_room(&mut self) -> bool {
        self.has_left_some_out |= self.attempts.len() >= MAX_PATTERNS;
        !self.has_left_some_out
    }

    fn begin(&self) -> PatternBuilder<'a> {
        let mut builder = PatternBuilder::new(self.options);
        builder.max_memory = self.options.max_memory.saturating_sub(2 * self.spent);
        builder.rules.files.borrow_from(&self.loose_rules);
        builder
    }

    fn end(&mut self, builder: PatternBuilder<'a>, outcome: Result<()>, member: Option<&str>) {
        let limit = self.options.max_memory;
        // Half of the limit is for sorting and moving the cells. The first pattern has checked itself.
        let fits = self.attempts.is_empty() || self.spent + builder.memory() <= limit / 2;
        let outcome = match outcome {
            Ok(()) if fits => Ok(()),
            Ok(()) | Err(Error::Memory { .. }) => Err(Error::Memory { limit }),
            refusal => refusal,
        };
        let keeps_rules = outcome.is_ok() || self.spent + builder.rules.files.memory() <= limit / 2;
        let rules =
            if keeps_rules { builder.rules.files.reversed() } else { RuleFiles::new(self.options) };
        self.spent += if outcome.is_ok() { builder.memory() } else { rules.memory() };
        let (builder, member) = (outcome.map(|()| builder), member.map(str::to_owned));
        self.attempts.push(Attempt { builder, member });
        self.rules.push(rules);
    }

    fn finish(self) -> Result<Vec<Loaded>> {
        let count = self.attempts.len();
        let spare = self.options.max_memory.saturating_sub(2 * self.spent);
        let mut patterns = Vec::new();
        let mut refusals = Vec::new();
        for (index, Attempt { builder, member }) in self.attempts.into_iter().enumerate() {
            let loaded = builder.and_then(|mut builder| {
                if count == 1 {
                    return finish(builder);
                }
                builder.max_memory = 2 * builder.memory() + spare / count;
                // Of two tables with one name, the nearest above the pattern is meant.
                for other in self.rules[..index].iter().rev().chain(&self.rules[index + 1..]) {
                    builder.rules.files.borrow_from(other);
                }
                finish(builder).map(|loaded| one_of_several(loaded, member.as_deref()))
            });
            match (loaded, member) {
                (Ok(loaded), _) => patterns.push(loaded),
                (Err(refusal), Some(name)) => refusals.push(refusal.context(quoted(&name))),
                (Err(refusal), None) => refusals.push(refusal),
            }
        }
        let Some(first) = patterns.first_mut() else {
            return Err(refusals.into_iter().next().unwrap_or(Error::Empty));
        };
        if self.has_left_some_out {
            first
                .warnings
                .push(format!("the patterns after the first {MAX_PATTERNS} are left out"));
        }
        if let Some(refusal) = refusals.first() {
            let refused = counted(refusals.len() as u64, "pattern");
            first.warnings.push(format!("{refused} of {count} could not be read: {refusal}"));
        }
        Ok(patterns)
    }
}

fn one_of_several(mut loaded: Loaded, member: Option<&str>) -> Loaded {
    if loaded.pattern.name.is_empty()
        && let Some(name) = member.and_then(|member| Path::new(member).file_name())
    {
        loaded.pattern.name = printable(name.display());
    }
    Loaded { is_complete: false, ..loaded }
}
