//! Cuts a text into passages, at the marks that forums, mail and Markdown put around a snippet.
//!
//! ```text
//! Alice wrote:                       one passage
//! > Try [code]x = 3, y = 1           another, and then a third: "x = 3, y = 1" and "3o!"
//! > 3o![/code]
//! ```

use std::collections::VecDeque;

use super::lines::{Line, is_blank};
use super::recognise::is_signature;

/// Each opening mark, with the mark that closes it. A fence comes before the backtick that it starts with.
const MARKS: [(&str, &str); 6] = [
    ("[code]", "[/code]"),
    ("[CODE]", "[/CODE]"),
    ("[quote]", "[/quote]"),
    ("<pre>", "</pre>"),
    ("```", "```"),
    ("`", "`"),
];

pub(super) enum Piece {
    Line(Line),
    /// What follows belongs to another passage.
    Break,
}

#[derive(Default)]
pub(super) struct Cutter {
    /// The number of `>` before the last line that was not empty.
    depth: usize,
    /// The mark that will end this passage.
    closing: Option<&'static str>,
    has_signature: bool,
}

impl Cutter {
    pub fn cut(&mut self, mut line: Line, pieces: &mut VecDeque<Piece>) {
        let (depth, length) = quoting(&line.text);
        line.text.drain(..length);
        let is_second_file = self.has_signature && is_signature(line.trimmed());
        if (depth != self.depth && !line.trimmed().is_empty()) || is_second_file {
            self.depth = depth;
            self.end_passage(pieces);
        }

        let mut rest = line.text.as_str();
        while let Some((before, after)) = self.split_at_mark(rest) {
            if !before.trim_matches(is_blank).is_empty() {
                pieces
                    .push_back(Piece::Line(Line { number: line.number, text: before.to_owned() }));
            }
            self.end_passage(pieces);
            rest = after;
        }
        self.has_signature |= is_signature(rest.trim_matches(is_blank));
        if rest.len() == line.text.len() {
            pieces.push_back(Piece::Line(line));
        } else if !rest.trim_matches(is_blank).is_empty() {
            pieces.push_back(Piece::Line(Line { number: line.number, text: rest.to_owned() }));
        }
    }

    fn end_passage(&mut self, pieces: &mut VecDeque<Piece>) {
        self.has_signature = false;
        if !matches!(pieces.back(), Some(Piece::Break)) {
            pieces.push_back(Piece::Break);
        }
    }

    /// What stands before the next mark in `text`, and after it.
    fn split_at_mark<'a>(&mut self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let is_comment = text.trim_start_matches(is_blank).starts_with(['#', '!']);
        for at in memchr::memchr3_iter(b'[', b'<', b'`', text.as_bytes()) {
            let (before, rest) = text.split_at(at);
            // A comment may say anything. Only a mark at its very end can be a wrapper's.
            if let Some(after) = self.closing.and_then(|closing| rest.strip_prefix(closing))
                && (!is_comment || after.trim_matches(is_blank).is_empty())
            {
                self.closing = None;
                return Some((before, after));
            }
            if !is_comment
                && let Some(&(opening, closing)) =
                    MARKS.iter().find(|(opening, _)| rest.starts_with(opening))
            {
                self.closing = Some(closing);
                let after = &rest[opening.len()..];
                let is_language =
                    opening == "```" && after.trim().chars().all(|c| c.is_ascii_alphabetic());
                return Some((before, if is_language { "" } else { after }));
            }
        }
        None
    }
}

/// The number of `>` that `text` starts with, and the bytes that they take.
fn quoting(text: &str) -> (usize, usize) {
    let rest = text.trim_start_matches(|symbol| symbol == '>' || is_blank(symbol));
    let prefix = &text[..text.len() - rest.len()];
    (prefix.matches('>').count(), prefix.rfind('>').map_or(0, |last| last + 1))
}
