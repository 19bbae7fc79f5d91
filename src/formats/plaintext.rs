//! Plaintext: a picture in `.` and `O`, under `!` comments.

use std::io::{self, Read, Write};

use super::builder::PatternBuilder;
use super::lines::{Line, Lines, is_blank};
use super::spans::spans;
use super::write_annotations;
use crate::model::{Cell, Error, Result};
use crate::store::Pattern;
use crate::store::block::Block;

/// The most characters in a picture that is written.
const LARGEST_PICTURE: u128 = 1 << 30;

pub(super) fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<()> {
    let mut picture = CellRows::default();
    while let Some(line) = lines.next()? {
        match line.trimmed().strip_prefix(['!', '#']) {
            Some(comment) => {
                // Empty lines among the comments at the top are not rows.
                if !picture.has_rows() {
                    picture.next.y = 0;
                }
                builder.labelled(comment)?;
            }
            None => picture.read_row(&line, builder)?,
        }
    }
    picture.finish()
}

/// Rows of cells, one to a line.
#[derive(Default)]
pub(super) struct CellRows {
    /// The first cell of the next row.
    pub next: Cell,
    indent: Option<usize>,
    has_dots: bool,
    /// The first line whose spaces might stand for dead cells.
    doubt: Option<Error>,
}

impl CellRows {
    fn has_rows(&self) -> bool {
        self.indent.is_some()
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
                'O' | 'o' | '*' => bits |= 1 << count,
                _ => {
                    return Err(line.error(format!(
                        "expected . for a dead cell, or O or * for a live one, found {symbol:?}"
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
        let is_stretch = |word: &str| word.len() > 1 && word.chars().all(|c| ".Oo*".contains(c));
        if spaced && line.trimmed().split_whitespace().any(is_stretch) {
            return Err(unclear());
        }
        let first_indent = *self.indent.get_or_insert(indent);
        if spaced || indent != first_indent {
            self.doubt.get_or_insert_with(unclear);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        match self.doubt {
            Some(doubt) if !self.has_dots => Err(doubt),
            _ => Ok(()),
        }
    }
}

pub(super) fn write(pattern: &Pattern, blocks: &[Block], output: &mut impl Write) -> Result<()> {
    let corner = pattern.colony.bounds().map_or_else(Cell::default, |bounds| bounds.top_left());
    if let Some(bounds) = pattern.colony.bounds().filter(|bounds| bounds.area() > LARGEST_PICTURE) {
        let size = format!("{}x{}", bounds.width(), bounds.height());
        return Err(Error::TooLarge(format!(
            "{size} cells pass plaintext's limit of 2^30: write .rle or .mc"
        )));
    }
    write_annotations(pattern, ["!Name:", "!Author:", "!"], output)?;
    write_picture(blocks, corner, b'O', output)
}

/// Writes `blocks` as rows that start at `corner`. An empty row is one dot.
pub(super) fn write_picture(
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
