//! Keeps the text that follows a pattern as its comments.

use crate::format::build::PatternBuilder;
use crate::format::codec::{list, plaintext, rle};
use crate::format::text::classify::is_prose;
use crate::format::text::{Line, Lines, catagolue_name, is_signature, rle_header};
use crate::model::Result;
use crate::model::rule::table;

/// The text after a pattern, as far as it has been read.
pub(crate) struct Epilogue {
    /// Whether a script here would be the pattern's own.
    is_own: bool,
    is_in_script: bool,
    /// Whether the next line is the one that ended a picture.
    ends_picture: bool,
}

impl Epilogue {
    pub(super) fn new(follows_picture: bool) -> Self {
        Self { is_own: true, is_in_script: false, ends_picture: follows_picture }
    }

    /// Keeps all the rest of the text, even if it has more patterns.
    pub fn read_to_end(mut self, lines: &mut Lines, builder: &mut PatternBuilder) -> Result<()> {
        loop {
            while let Some(line) = lines.next()? {
                if starts_rule_file(&line) {
                    builder.rules.files.add_lines(line, lines)?;
                } else {
                    self.keep(line.trimmed(), builder)?;
                }
            }
            if !lines.next_passage() {
                return Ok(());
            }
            self.leave_passage();
        }
    }

    pub(super) fn leave_passage(&mut self) {
        (self.is_own, self.ends_picture) = (false, false);
    }

    pub(super) fn keep(&mut self, text: &str, builder: &mut PatternBuilder) -> Result<()> {
        if std::mem::take(&mut self.ends_picture)
            && let Some(comment) = text.strip_prefix(['!', '#'])
        {
            return builder.labelled(comment);
        }
        let is_pattern = rle_header::is_one(text)
            || is_signature(text)
            || is_runs(text)
            || (plaintext::is_row(text) && plaintext::has_life(text))
            || (!is_prose(text) && list::is_row(text))
            || catagolue_name::is_one(text);
        // Within a script, a line of runs belongs to a paste.
        if is_pattern && !(self.is_in_script && is_runs(text)) {
            builder.warn("another pattern follows the first, and is kept only as comments");
            self.is_own = false;
        }
        self.is_in_script = is_in_script_after(text, self.is_in_script);
        keep_as_comment(&if self.is_own { text.into() } else { without_script(text) }, builder)
    }
}

/// Whether a script is open at the end of the line `text`.
pub(super) fn is_in_script_after(text: &str, was_in_script: bool) -> bool {
    match (text.rfind("[["), text.rfind("]]")) {
        (None, None) => was_in_script,
        (opening, closing) => opening > closing,
    }
}

pub(super) fn starts_rule_file(line: &Line) -> bool {
    table::name_in(line.trimmed()).is_some()
}

pub(super) fn is_runs(text: &str) -> bool {
    rle::is_body(text) && text.contains('o') && text.contains(['$', '!'])
}

/// Parts the brackets that open a script, so that another pattern's script is not taken for this one's.
pub(super) fn without_script(text: &str) -> String {
    format!("{text} ").replace("[[ ", "[ [ ").trim_end().to_owned()
}

pub(super) fn keep_as_comment(text: &str, builder: &mut PatternBuilder) -> Result<()> {
    match text.strip_prefix('#') {
        Some(note) => builder.note(note),
        None if text.is_empty() => Ok(()),
        None => builder.comment(text),
    }
}
