//! The text of a `.history` file: the start of a run, and every edit along it.
//!
//! ```text
//! coordlife history 1
//! era 0 B3/S23            its first generation, and its rule with any board
//! [M2] …                  a macrocell: all the cells of the first era, and for a later
//! end                     one the cells that its edit flipped
//! era 120 B3/S23:T40,30
//! …
//! end
//! done
//! ```
//!
//! A rule table follows its era's heading as one more macrocell with no cells, unless the era before
//! has the same. The heading then ends in the word `table`.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use coordlife::format::{self, Format, ReadOptions};
use coordlife::{Automaton, Pattern};

use crate::explorer::tab::document::era::Era;
use crate::files::bare;

const FIRST_LINE: &str = "coordlife history 1";
const END_OF_ERA: &str = "end";
const LAST_LINE: &str = "done";
const TABLE: &str = "table";
const MAX_LINE_LENGTH: u64 = 1 << 20;

pub fn write(
    latest: &Arc<Era>,
    output: &mut dyn Write,
    max_memory: usize,
) -> coordlife::Result<()> {
    let mut output = BufWriter::new(output);
    writeln!(output, "{FIRST_LINE}")?;
    let eras: Vec<&Arc<Era>> = latest.ancestry().collect();
    let mut last_rule = None;
    for era in eras.into_iter().rev() {
        let rule = &era.rule_and_board.rule;
        write!(output, "era {} {}", era.generation, era.rule_and_board)?;
        if implied_rule(&rule.to_string(), last_rule).ok().as_ref() != Some(rule) {
            writeln!(output, " {TABLE}")?;
            format::write(
                &era.rule_and_board.clone().into(),
                Format::Macrocell,
                &mut output,
                max_memory,
            )?;
            write!(output, "{END_OF_ERA}")?;
        }
        writeln!(output)?;
        last_rule = Some(rule);
        // With no board or rule, since a change of those flips cells that the new one has no room for.
        format::write(&bare(era.flipped.clone()), Format::Macrocell, &mut output, max_memory)?;
        writeln!(output, "{END_OF_ERA}")?;
    }
    writeln!(output, "{LAST_LINE}")?;
    Ok(output.flush()?)
}

/// The rule that `name` stands for in a heading with no table, after an era under the `last` rule.
fn implied_rule(name: &str, last: Option<&Automaton>) -> coordlife::Result<Automaton> {
    last.filter(|last| last.to_string() == name).cloned().map_or_else(|| name.parse(), Ok)
}

/// The latest era. `present` must fit into the history that ends with that era.
pub fn read(input: Box<dyn Read>, present: &Pattern, max_memory: usize) -> Result<Arc<Era>> {
    let mut input = BufReader::new(input);
    ensure!(
        read_line(&mut input)? == FIRST_LINE,
        "this version of coordlife cannot read the history file"
    );
    let mut latest: Option<Arc<Era>> = None;
    let mut room = max_memory / 2;
    loop {
        let line = read_line(&mut input)?;
        if line == LAST_LINE {
            break;
        }
        let setting = read_setting(&line, &mut input, latest.as_deref(), max_memory)?;
        let is_later = latest.as_ref().is_none_or(|era| setting.generation > era.generation);
        ensure!(is_later, "the history's edits are out of order");
        let flipped = read_macrocell(&mut input, max_memory)?.colony;
        room = room
            .checked_sub(size_of::<Era>() + flipped.memory())
            .context("the history does not fit in --max-memory")?;
        latest = Some(Era::new(latest, flipped, &setting));
    }
    let is_of_present = |latest: &Arc<Era>| {
        let era = latest.at(present.generation);
        era.generation <= present.generation && era.rule_and_board == present.rule_and_board()
    };
    latest.filter(is_of_present).context("the history belongs to another pattern")
}

/// The generation, the rule and the board of the era that has this `heading`, and follows `parent`.
fn read_setting(
    heading: &str,
    input: &mut dyn BufRead,
    parent: Option<&Era>,
    max_memory: usize,
) -> Result<Pattern> {
    let words: Vec<&str> = heading.split(' ').collect();
    let (generation, rule) = match words[..] {
        ["era", generation, rule] => (generation.parse()?, rule),
        ["era", generation, _, TABLE] => {
            return Ok(Pattern {
                generation: generation.parse()?,
                ..read_macrocell(input, max_memory)?
            });
        }
        _ => bail!("a heading in the history is damaged"),
    };
    let (name, board) =
        rule.split_once(':').map_or((rule, None), |(name, board)| (name, Some(board)));
    let rule = implied_rule(name, parent.map(|era| &era.rule_and_board.rule))?;
    Ok(Pattern {
        rule,
        board: board.map(str::parse).transpose()?,
        generation,
        ..Pattern::default()
    })
}

fn read_macrocell(input: &mut dyn BufRead, max_memory: usize) -> Result<Pattern> {
    let section = Section { input, line: io::Cursor::default(), has_ended: false };
    Ok(format::read(section, &ReadOptions { max_memory, ..ReadOptions::default() })?.pattern)
}

fn read_line(input: &mut dyn BufRead) -> io::Result<String> {
    let mut line = String::new();
    input.take(MAX_LINE_LENGTH).read_line(&mut line)?;
    if !line.ends_with('\n') {
        return Err(io::Error::other("the history is cut short"));
    }
    line.truncate(line.trim_end().len());
    Ok(line)
}

/// The lines up to the end of an era, as if they were a whole file.
struct Section<'a> {
    input: &'a mut dyn BufRead,
    line: io::Cursor<String>,
    has_ended: bool,
}

impl Read for Section<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_ended && self.line.fill_buf()?.is_empty() {
            let line = read_line(self.input)?;
            self.has_ended = line == END_OF_ERA;
            if !self.has_ended {
                self.line = io::Cursor::new(line + "\n");
            }
        }
        self.line.read(buffer)
    }
}
