//! Finds where the next pattern of a text begins, and shares out the lines between two patterns.
//!
//! ```text
//! 3o!
//! #C [[ ZOOM 8 ]]        the first pattern's epilogue
//!
//! And here is a block:   the second pattern's introduction
//! #N Block               its heading, which its codec reads
//! x = 2, y = 2           its start
//! ```

use super::epilogue::{
    Epilogue, is_in_script_after, is_runs, keep_as_comment, starts_rule_file, without_script,
};
use crate::format::build::PatternBuilder;
use crate::format::codec::{list, plaintext, rle};
use crate::format::text::classify::{is_content, is_prose};
use crate::format::text::{Line, Lines, catagolue_name, is_signature, rle_header};
use crate::model::Result;

/// A longer stretch of text is too far above the next pattern to introduce it.
const MAX_GAP_LINES: usize = 10_000;
const MAX_GAP_BYTES: usize = 1 << 20;

/// The prose that leads up to a pattern.
#[derive(Default)]
pub(crate) struct Introduction(Vec<Line>);

impl Introduction {
    pub fn keep(&self, builder: &mut PatternBuilder) -> Result<()> {
        self.0.iter().try_for_each(|line| keep_as_comment(&without_script(line.trimmed()), builder))
    }
}

/// Reads up to the next pattern, if there is one. `epilogue` is `None` if the pattern in `builder`
/// was refused, in which case `lines` may stand anywhere within that pattern.
pub(crate) fn find(
    lines: &mut Lines,
    builder: &mut PatternBuilder,
    epilogue: Option<Epilogue>,
) -> Result<Option<Introduction>> {
    let mut gap = Gap { epilogue, ..Gap::default() };
    if gap.epilogue.is_none() {
        skip_refused(lines, builder.size.is_some())?;
    }
    loop {
        while let Some(line) = lines.next()? {
            if starts_rule_file(&line) {
                builder.rules.files.add_lines(line, lines)?;
                continue;
            }
            let starts_in_script = gap.is_in_script;
            gap.add(line, builder)?;
            if let Some(start) = gap.start_of_pattern(starts_in_script) {
                return gap.share_out(start, lines, builder).map(Some);
            }
        }
        if !lines.next_passage() {
            return gap.keep_first(gap.lines.len(), builder).map(|()| None);
        }
        gap.own_passage_end.get_or_insert(gap.lines.len());
        gap.passage_start = gap.lines.len();
        gap.is_in_script = false;
    }
}

/// Skips what is left of a refused pattern, so that its last lines are not taken for another one.
fn skip_refused(lines: &mut Lines, mut is_past_heading: bool) -> Result<()> {
    while let Some(line) = lines.next()? {
        let text = line.trimmed();
        if starts_rule_file(&line)
            || (is_past_heading && (is_title(text) || rle_header::is_one(text)))
        {
            lines.unread(vec![line]);
            break;
        }
        is_past_heading |= is_content(&line);
    }
    Ok(())
}

/// Whether `text` is a comment that can only be above a pattern.
fn is_title(text: &str) -> bool {
    is_signature(text) || ["#N ", "#CXRLE", "!Name:"].iter().any(|tag| text.starts_with(tag))
}

/// The lines since the end of a pattern.
#[derive(Default)]
struct Gap {
    epilogue: Option<Epilogue>,
    lines: Vec<Line>,
    bytes: usize,
    /// Where the earlier pattern's passage ended, if it has.
    own_passage_end: Option<usize>,
    passage_start: usize,
    /// Whether a script is open at the end of the last line.
    is_in_script: bool,
}

impl Gap {
    fn add(&mut self, line: Line, builder: &mut PatternBuilder) -> Result<()> {
        if self.lines.len() >= MAX_GAP_LINES || self.bytes > MAX_GAP_BYTES {
            self.keep_first(self.lines.len(), builder)?;
            self.lines.clear();
            self.own_passage_end = self.own_passage_end.map(|_| 0);
            (self.bytes, self.passage_start) = (0, 0);
        }
        self.is_in_script = is_in_script_after(line.trimmed(), self.is_in_script);
        self.bytes += line.text.len();
        self.lines.push(line);
        Ok(())
    }

    /// The first line of a pattern, if the last line shows that one has begun. A single row of stars
    /// or of numbers does not, because prose has those too.
    fn start_of_pattern(&mut self, starts_in_script: bool) -> Option<usize> {
        let (last, before) = self.lines[self.passage_start..].split_last()?;
        let (text, index) = (last.trimmed(), self.lines.len() - 1);
        let previous = before.last().map_or("", Line::trimmed);
        let first_of = |is_row: fn(&str) -> bool| {
            index - before.iter().rev().take_while(|line| is_row(line.trimmed())).count()
        };
        if rle_header::is_one(text) || is_signature(text) || catagolue_name::is_one(text) {
            Some(index)
        } else if starts_in_script || !is_content(last) {
            None
        } else if is_runs(text) {
            let first = first_of(rle::is_body);
            let header = (first > self.passage_start).then(|| self.free_header(first - 1));
            header.flatten().or(Some(first))
        } else if text.contains('!') {
            self.free_header(index)
        } else if plaintext::is_row(text) {
            let is_picture = if plaintext::is_row(previous) {
                plaintext::has_life(text) || plaintext::has_life(previous)
            } else {
                plaintext::has_life(text)
                    && (previous.starts_with('!') || last.text.starts_with('\t'))
            };
            is_picture.then(|| first_of(plaintext::is_row))
        } else {
            // A list counts only if it has a passage to itself.
            let is_list = [text, previous].iter().all(|text| list::is_row(text) && !is_prose(text))
                && self.own_passage_end.is_some()
                && !before.iter().rev().skip(1).any(is_content);
            is_list.then(|| index - 1)
        }
    }

    /// Gives a header that ends the sentence at `index` a line of its own, and returns that line.
    fn free_header(&mut self, index: usize) -> Option<usize> {
        let line = &mut self.lines[index];
        let at = rle_header::find_within(&line.text).filter(|_| is_content(line))?;
        let header = Line { number: line.number, text: line.text.split_off(at) };
        self.lines.insert(index + 1, header);
        Some(index + 1)
    }

    /// Shares out the lines above the pattern that has its first line at `start`.
    fn share_out(
        mut self,
        start: usize,
        lines: &mut Lines,
        builder: &mut PatternBuilder,
    ) -> Result<Introduction> {
        let own = self.own_passage_end.unwrap_or_else(|| trailing_comments(&self.lines[..=start]));
        self.keep_first(own, builder)?;
        let above = self.lines[own.max(self.passage_start)..start].iter().rev();
        let heading = start - above.take_while(|line| !is_content(line)).count();
        lines.unread(self.lines.split_off(heading));
        Ok(Introduction(self.lines.split_off(own)))
    }

    /// Gives the earlier pattern the first `count` lines.
    fn keep_first(&mut self, count: usize, builder: &mut PatternBuilder) -> Result<()> {
        let Some(epilogue) = &mut self.epilogue else { return Ok(()) };
        for (index, line) in self.lines[..count].iter().enumerate() {
            if self.own_passage_end == Some(index) {
                epilogue.leave_passage();
            }
            epilogue.keep(line.trimmed(), builder)?;
        }
        Ok(())
    }
}

/// How many of `lines` belong to the pattern above them. The last line starts the next pattern.
fn trailing_comments(lines: &[Line]) -> usize {
    // RLE leaves the rest of its last line, even if that is empty.
    let mut count = usize::from(lines[0].trimmed().is_empty());
    let mut is_in_script = false;
    while count + 1 < lines.len() && (is_in_script || lines[count].text.contains("[[")) {
        is_in_script = is_in_script_after(lines[count].trimmed(), is_in_script);
        count += 1;
    }
    // Other comments are the next pattern's, unless something stands between them and it.
    let is_comment =
        |line: &&Line| line.trimmed().starts_with(['#', '!']) && !is_title(line.trimmed());
    let end = count + lines[count..].iter().take_while(is_comment).count();
    if end + 1 < lines.len() || is_title(lines[end].trimmed()) { end } else { count }
}
