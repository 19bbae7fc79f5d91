//! Plaintext: a picture in `.` and `O`, under `!` comments.

use std::io::{self, Read, Write};

use super::annotations::write_annotations;
use super::spans::spans;
use crate::format::build::{PatternBuilder, Placement};
use crate::format::text::classify::{is_made_of, is_prose};
use crate::format::text::{Line, Lines, is_blank};
use crate::model::{Cell, Error, Result};
use crate::store::Pattern;
use crate::store::block::Block;

/// The most characters in a picture that is written.
const MAX_PICTURE_AREA: u128 = 1 << 30;

/// These labels follow the `!` directly. Other comments are written after a space, so none is mistaken for them.
const RULE: &str = "Rule:";
const POSITION: &str = "Position:";

/// The symbols for a live cell. A picture must keep to one group, because some pictures use `x` for a dead cell.
const ALIVE: [&str; 3] = ["Oo*", "xX", "#"];

/// Whether `text` could be a row of a picture, other than one in `#`.
pub(crate) fn is_row(text: &str) -> bool {
    !text.is_empty() && is_made_of(text, ".Oo*xX")
}

pub(crate) fn has_life(row: &str) -> bool {
    row.contains(|symbol| symbol != '.' && !is_blank(symbol))
}

/// `is_in_hashes` says that a line of `#` and `.` is a row, and not a comment.
pub(crate) fn read(
    lines: &mut Lines,
    builder: &mut PatternBuilder,
    is_in_hashes: bool,
) -> Result<()> {
    let mut picture = CellRows { is_in_hashes, ..CellRows::default() };
    let mut has_hash_comment = false;
    let mut is_after_comment = false;
    let mut is_after_gap = false;
    while let Some(line) = lines.next()? {
        let text = line.trimmed();
        let is_hash_row = is_in_hashes && is_made_of(text, ".#");
        let comment = if is_hash_row { None } else { text.strip_prefix(['!', '#']) };
        let is_title = comment
            .is_some_and(|comment| is_after_gap || comment.trim_start().starts_with("Name:"));
        let has_ended =
            (is_title && picture.has_rows()) || (comment.is_none() && picture.ends_at(&line));
        if has_ended {
            lines.unread(vec![line]);
            break;
        }
        if let Some(comment) = comment {
            if picture.has_rows() {
                builder.labelled(comment)?
            } else {
                read_heading(comment, &line, builder)?
            }
            // Empty lines among the comments at the top are not rows.
            if !picture.has_rows() {
                picture.next.y = 0;
            }
            has_hash_comment |= text.starts_with('#');
            is_after_comment = picture.has_rows();
        } else if text == "#" && has_hash_comment {
            return Err(line.error(
                "it is unclear whether this # is a cell or an empty comment: write a cell as #.",
            ));
        } else {
            if is_after_comment && !text.is_empty() {
                builder.warn("rows follow a comment, and are taken as more of the same pattern");
            }
            picture.read_row(&line, builder)?;
        }
        is_after_gap = text.is_empty();
    }
    picture.finish()
}

/// Reads a comment above the picture, which may give its rule or its position.
fn read_heading(comment: &str, line: &Line, builder: &mut PatternBuilder) -> Result<()> {
    let value_of = |label| comment.strip_prefix(label).map(str::trim);
    // A value of several words is only a remark.
    if let Some(rule) = value_of(RULE).filter(|rule| rule.split_whitespace().count() == 1) {
        return builder.rule(rule, line);
    }
    match value_of(POSITION).and_then(|pair| pair.parse().ok()) {
        Some(corner) => builder.placement = Placement::At(corner),
        None => builder.labelled(comment)?,
    }
    Ok(())
}

/// Rows of cells, one to a line.
#[derive(Default)]
pub(crate) struct CellRows {
    /// The first cell of the next row.
    pub next: Cell,
    indent: Option<usize>,
    has_dots: bool,
    is_in_hashes: bool,
    /// The group of symbols that its live cells are in.
    alive: Option<&'static str>,
    /// The error for the first line whose spaces might be dead cells. It is dropped if the picture has dots.
    unclear_spaces: Option<Error>,
}

impl CellRows {
    fn has_rows(&self) -> bool {
        self.indent.is_some()
    }

    /// Whether `line` is prose after the picture.
    pub fn ends_at(&self, line: &Line) -> bool {
        self.has_rows() && is_prose(line.trimmed())
    }

    fn is_alive(&mut self, symbol: char) -> bool {
        if self.alive.is_none() && (symbol != '#' || self.is_in_hashes) {
            self.alive = ALIVE.into_iter().find(|group| group.contains(symbol));
        }
        self.alive.is_some_and(|group| group.contains(symbol))
    }

    pub fn read_row(&mut self, line: &Line, builder: &mut PatternBuilder) -> Result<()> {
        let text = line.trimmed();
        if !text.is_empty() {
            self.check_spaces(line)?;
        }
        let mut first = self.next;
        let mut bits = 0;
        let mut count = 0;
        for symbol in text.chars().filter(|&symbol| !is_blank(symbol)) {
            match symbol {
                '.' => self.has_dots = true,
                _ if self.is_alive(symbol) => bits |= 1 << count,
                _ => {
                    let alive = self.alive.and_then(|group| group.chars().next()).unwrap_or('O');
                    return Err(line.error(format!(
                        "expected . for a dead cell, or {alive} for a live one, found {symbol:?}"
                    )));
                }
            }
            count += 1;
            if count == 64 {
                builder.add_bits(first, std::mem::take(&mut bits))?;
                first = first.offset(64, 0);
                count = 0;
            }
        }
        self.next = self.next.offset(0, 1);
        builder.add_bits(first, bits)
    }

    /// Spaces are taken as a forum's indenting or respacing, unless they may be dead cells.
    fn check_spaces(&mut self, line: &Line) -> Result<()> {
        let unclear = || {
            line.error("it is unclear whether the spaces are dead cells: write each dead cell as .")
        };
        let indent = line.text.chars().take_while(|&symbol| is_blank(symbol)).count();
        let spaced = line.trimmed().contains(char::is_whitespace);
        let is_stretch = |word: &str| word.len() > 1 && word.chars().all(|c| ".Oo*xX#".contains(c));
        if spaced && line.trimmed().split_whitespace().any(is_stretch) {
            return Err(unclear());
        }
        let first_indent = *self.indent.get_or_insert(indent);
        if spaced || indent != first_indent {
            self.unclear_spaces.get_or_insert_with(unclear);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        match self.unclear_spaces {
            Some(unclear_spaces) if !self.has_dots => Err(unclear_spaces),
            _ => Ok(()),
        }
    }
}

pub(crate) fn write(pattern: &Pattern, blocks: &[Block], output: &mut impl Write) -> Result<()> {
    let corner = pattern.colony.bounds().map_or_else(Cell::default, |bounds| bounds.top_left());
    if let Some(bounds) = pattern.colony.bounds().filter(|bounds| bounds.area() > MAX_PICTURE_AREA)
    {
        let size = format!("{}x{}", bounds.width(), bounds.height());
        return Err(Error::TooLarge(format!(
            "{size} cells pass plaintext's limit of 2^30: write .rle or .mc"
        )));
    }
    write_annotations(pattern, corner, ["!Name:", "!Author:", "!"], output)?;
    if pattern.rule_and_board() != Default::default() {
        writeln!(output, "!{RULE} {}", pattern.rule_and_board())?;
    }
    // On the plane the position does not change the run.
    if pattern.board.is_some() {
        writeln!(output, "!{POSITION} {corner}")?;
    }
    write_picture(blocks, corner, b'O', output)
}

/// Writes `blocks` as rows that start at `corner`. An empty row is one dot.
pub(crate) fn write_picture(
    blocks: &[Block],
    corner: Cell,
    alive: u8,
    output: &mut impl Write,
) -> Result<()> {
    let mut at = corner;
    for span in spans(blocks) {
        while at.y < span.first.y {
            output.write_all(if at.x == corner.x { b".\n" } else { b"\n" })?;
            at = Cell::new(corner.x, at.y + 1);
        }
        io::copy(&mut io::repeat(b'.').take(span.first.x.abs_diff(at.x)), output)?;
        io::copy(&mut io::repeat(alive).take(span.length), output)?;
        at = span.first.offset(span.length as i64, 0);
    }
    Ok(output.write_all(if at == corner { b".\n" } else { b"\n" })?)
}
