//! Finds the pattern within a text, and keeps what stands around it as its comments.
//!
//! The pattern is in the first passage that holds one, after any prose. Its reader stops where it
//! ends, and the rest is the epilogue.

use super::epilogue::{Epilogue, is_runs, keep_as_comment, starts_rule_file, without_script};
use super::recognise::{self, Syntax};
use crate::format::build::PatternBuilder;
use crate::format::codec::{list, plaintext, rle};
use crate::format::kind::Format;
use crate::format::text::classify::{is_content, is_prose};
use crate::format::text::{Line, Lines, rle_header};
use crate::model::{Error, Result};
use crate::util::text::{bytes, quoted};

/// The format is recognised from a sample: this many lines that may be cells, within this many bytes.
const SAMPLE_LINES: usize = 64;
const SAMPLE_BYTES: usize = 20 << 20;

/// Reads up to the end of the first pattern.
pub(crate) fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Epilogue> {
    let mut sample = Vec::new();
    let mut first_refusal = Error::Empty;
    let (syntax, start) = loop {
        add_to_sample(&mut sample, lines, builder)?;
        free_header(&mut sample);
        match find(&sample, builder.options.hint) {
            Ok(found) => break found,
            Err(refusal) if matches!(first_refusal, Error::Empty) => first_refusal = refusal,
            Err(_) => {}
        }
        if !lines.next_passage() {
            take_rule_alone(first_refusal, builder)?;
            sample.iter().try_for_each(|line| keep_as_comment(line.trimmed(), builder))?;
            return Ok(Epilogue::new(false));
        }
        // A few comments alone may belong to the passage that follows them.
        if sample.len() > SAMPLE_LINES || sample.iter().any(is_content) {
            for line in sample.drain(..) {
                keep_as_comment(&without_script(line.trimmed()), builder)?;
            }
        }
        sample.retain(|line| !line.trimmed().is_empty());
    };
    for line in sample.extract_if(..start, |line| is_content(line) || line.trimmed().is_empty()) {
        keep_as_comment(line.trimmed(), builder)?;
    }
    lines.unread(sample);
    syntax.read(lines, builder)?;
    Ok(Epilogue::new(matches!(syntax, Syntax::Plaintext | Syntax::Hashes)))
}

/// A rule file by itself is an empty plane under its rule.
pub(crate) fn take_rule_alone(refusal: Error, builder: &mut PatternBuilder) -> Result<()> {
    let name = builder.rules.files.names().next().ok_or(refusal)?.to_owned();
    if builder.rules.files.names().any(|other| other != name) {
        builder.warn_of_loss(&format!(
            "it holds several rules, and only the first, {}, is opened",
            quoted(&name)
        ));
    }
    builder.rules.name(&name, &Line { number: 1, text: String::new() })
}

fn may_be_cells(line: &Line) -> bool {
    is_content(line) && !is_prose(line.trimmed())
}

/// Adds the start of a passage.
fn add_to_sample(
    sample: &mut Vec<Line>,
    lines: &mut Lines,
    builder: &mut PatternBuilder,
) -> Result<()> {
    let mut cell_lines = 0;
    let mut size = 0;
    while cell_lines < SAMPLE_LINES && size < SAMPLE_BYTES {
        let Some(line) = lines.next()? else { return Ok(()) };
        if starts_rule_file(&line) {
            builder.rules.files.add_lines(line, lines)?;
            continue;
        } else if may_be_cells(&line) {
            cell_lines += 1;
        }
        size += line.text.len() + 1;
        sample.push(line);
        builder.check_lines_fit(sample.len())?;
    }
    if cell_lines == 0 && !recognise::is_hash_picture(&Vec::from_iter(&*sample)) {
        let limit = bytes(SAMPLE_BYTES);
        return Err(Error::TooLarge(format!(
            "the text before the pattern passes the limit of {limit}"
        )));
    }
    Ok(())
}

/// Gives a header a line of its own if it ends a sentence, as in `Here: x = 3, y = 1, rule = B2/S`.
/// As prose, its rule would be lost.
fn free_header(sample: &mut Vec<Line>) {
    if sample.iter().any(|line| rle_header::is_one(line.trimmed())) {
        return;
    }
    for index in 0..sample.len() {
        let line = &sample[index];
        if !is_content(line) {
            continue;
        }
        let next = sample[index + 1..].iter().find(|line| is_content(line));
        let has_runs =
            line.text.contains('!') || next.is_some_and(|next| rle::is_body(next.trimmed()));
        if has_runs && let Some(at) = rle_header::find_within(&line.text) {
            let header = Line { number: line.number, text: sample[index].text.split_off(at) };
            sample.insert(index + 1, header);
            return;
        }
    }
}

/// The syntax of the pattern in a passage, and where the prose before it ends.
fn find(sample: &[Line], hint: Option<Format>) -> Result<(Syntax, usize)> {
    let start = sample.iter().position(may_be_cells).unwrap_or(sample.len());
    let Some(prose) = sample[..start].iter().find(|line| is_content(line)) else {
        return Ok((recognise::syntax(&Vec::from_iter(sample), hint)?, 0));
    };
    let comments = sample[..start].iter().filter(|line| !is_content(line));
    let rest: Vec<&Line> = comments.chain(&sample[start..]).collect();
    match recognise::syntax(&rest, hint) {
        // A list tells its own titles from its header row.
        Ok(Syntax::List) => Ok((Syntax::List, 0)),
        Err(Error::Empty)
            if list::is_row(prose.trimmed()) && prose.text.contains([',', ';', '\t']) =>
        {
            Ok((Syntax::List, 0))
        }
        Ok(syntax) if is_convincing(syntax, &sample[start..]) => Ok((syntax, start)),
        _ => Err(recognise::unknown(prose)),
    }
}

/// Whether the `lines` that follow prose are a pattern, and not just a divider of stars or dots.
fn is_convincing(syntax: Syntax, lines: &[Line]) -> bool {
    let texts = || lines.iter().map(Line::trimmed);
    match syntax {
        Syntax::Rle => texts().any(|text| rle_header::is_one(text) || is_runs(text)),
        Syntax::Plaintext | Syntax::Life105 => {
            let rows = || texts().take_while(|text| plaintext::is_row(text));
            // The Life Lexicon puts a tab before each row.
            let is_set_off = lines.first().is_some_and(|line| line.text.starts_with('\t'));
            (is_set_off || rows().count() > 1) && rows().any(plaintext::has_life)
        }
        _ => true,
    }
}
