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

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use coordlife::format::{self, Format, ReadOptions};
use coordlife::{Colony, Pattern};

use crate::explorer::document::era::Era;

const FIRST_LINE: &str = "coordlife history 1";
const END_OF_ERA: &str = "end";
const LAST_LINE: &str = "done";
const LONGEST_LINE: u64 = 4096;

pub fn write(latest: &Arc<Era>, output: &mut dyn Write, max_memory: usize) -> Result<()> {
    let mut output = BufWriter::new(output);
    writeln!(output, "{FIRST_LINE}")?;
    let eras: Vec<&Arc<Era>> = latest.ancestry().collect();
    for era in eras.into_iter().rev() {
        let setting = Pattern::default().with_rule(era.rule).with_board(era.board);
        writeln!(output, "era {} {}", era.generation, setting.rule_text())?;
        // With no board, since a change of board flips cells that lie outside the new one.
        format::write(&era.flipped.clone().into(), Format::Macrocell, &mut output, max_memory)?;
        writeln!(output, "{END_OF_ERA}")?;
    }
    writeln!(output, "{LAST_LINE}")?;
    Ok(output.flush()?)
}

/// The latest era, which must be one that `present` could belong to.
pub fn read(input: Box<dyn Read>, present: &Pattern, max_memory: usize) -> Result<Arc<Era>> {
    let mut input = BufReader::new(input);
    ensure!(read_line(&mut input)? == FIRST_LINE, "it is not a history that this version knows");
    let mut latest: Option<Arc<Era>> = None;
    let mut room = max_memory / 2;
    loop {
        let line = read_line(&mut input)?;
        if line == LAST_LINE {
            break;
        }
        let setting = read_heading(&line)?;
        let is_later = latest.as_ref().is_none_or(|era| setting.generation > era.generation);
        ensure!(is_later, "its edits are out of order");
        let flipped = read_cells(&mut input, max_memory)?;
        room = room
            .checked_sub(size_of::<Era>() + flipped.memory())
            .context("it does not fit in --max-memory")?;
        latest = Some(Era::new(latest, flipped, &setting));
    }
    let is_of_present = |era: &Arc<Era>| {
        era.generation <= present.generation
            && era.rule == present.rule
            && era.board == present.board
    };
    latest.filter(is_of_present).context("it is the history of another pattern")
}

fn read_heading(line: &str) -> Result<Pattern> {
    let words: Vec<&str> = line.split(' ').collect();
    let ["era", generation, rule] = words[..] else { bail!("an era's first line is damaged") };
    let mut setting = Pattern::default().with_generation(generation.parse()?);
    setting.set_rule_text(rule)?;
    Ok(setting)
}

fn read_cells(input: &mut dyn BufRead, max_memory: usize) -> Result<Colony> {
    let section = Section { input, line: io::Cursor::default(), has_ended: false };
    Ok(format::read(section, &ReadOptions::default().with_max_memory(max_memory))?.pattern.colony)
}

fn read_line(input: &mut dyn BufRead) -> io::Result<String> {
    let mut line = String::new();
    input.take(LONGEST_LINE).read_line(&mut line)?;
    if !line.ends_with('\n') {
        return Err(io::Error::other("it is cut short"));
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
