//! A pattern while it is being read. Every codec fills in this one type.

use std::char::REPLACEMENT_CHARACTER;

use super::rule_choice::RuleChoice;
use crate::format::options::{BoardChoice, ReadOptions};
use crate::format::outcome::Loaded;
use crate::format::text::Line;
use crate::model::{Automaton, Board, Cell, Error, Rect, Result, RuleAndBoard, Symmetry};
use crate::store::block::Block;
use crate::store::colony::StatesBuilder;
use crate::store::{Pattern, check_fits};
use crate::util::text::{bytes, quoted};

/// The most bytes of comments, with their line ends.
const MAX_COMMENTS: usize = 16 << 20;
/// The bytes that a line takes beyond its text, and the bytes that are always allowed for that.
const LINE_OVERHEAD: usize = 48;
const ROOM_FOR_LINES: usize = 32 << 20;

/// Where to put the cells that a codec adds.
#[derive(Clone, Copy)]
pub(crate) enum Placement {
    /// On the plane they stay where they are. On a board they are centred.
    Loose,
    /// They are moved so that (0, 0) goes to this cell.
    At(Cell),
    /// On the plane they stay where they are. On a board, a frame of this size at (0, 0) is centred.
    Framed { width: u64, height: u64 },
}

/// Where a file's own coordinates lie on the plane. A viewer's script counts from these.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    /// Where the file's (0, 0) is.
    pub origin: Cell,
    /// The middle of the rectangle that the header gives.
    pub centre: Option<Cell>,
}

pub(crate) struct PatternBuilder<'a> {
    pub options: &'a ReadOptions,
    /// What is left of the options' memory limit, after any other patterns of the same input.
    pub max_memory: usize,
    pub pattern: Pattern,
    pub placement: Placement,
    /// The width and height of a picture.
    pub frame: Option<(u32, u32)>,
    /// The width and height that a header gives.
    pub size: Option<(u64, u64)>,
    /// Whether LifeViewer reads the format, and so would run a script in it.
    pub runs_script: bool,
    /// Whether a state that the rule lacks is only a colour of a live cell.
    pub has_colours: bool,
    pub rules: RuleChoice<'a>,
    /// Where (0, 0) was put for the cells added so far. If that turns out to be right, they need not be moved.
    origin: Option<Cell>,
    cells: StatesBuilder,
    warnings: Vec<String>,
    is_complete: bool,
    comment_bytes: usize,
}

impl<'a> PatternBuilder<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            max_memory: options.max_memory,
            pattern: Pattern::default(),
            placement: Placement::Loose,
            frame: None,
            size: None,
            runs_script: true,
            has_colours: false,
            rules: RuleChoice::new(options),
            origin: None,
            cells: StatesBuilder::default(),
            warnings: Vec::new(),
            is_complete: true,
            comment_bytes: 0,
        }
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    /// Warns that the pattern lacks something that the file holds.
    pub fn warn_of_loss(&mut self, warning: &str) {
        self.is_complete = false;
        self.warn(warning);
    }

    /// Fails if `count` lines would take too much memory, even if each is short.
    pub fn check_lines_fit(&self, count: usize) -> Result<()> {
        let limit = self.options.max_memory;
        if count * LINE_OVERHEAD > ROOM_FOR_LINES.max(limit / 4) {
            return Err(Error::TooLarge(format!(
                "{count} lines of comments do not fit in the memory limit of {}",
                bytes(limit)
            )));
        }
        Ok(())
    }

    pub fn comment(&mut self, text: &str) -> Result<()> {
        self.comment_bytes += text.len() + 1;
        self.check_lines_fit(self.pattern.comments.len())?;
        if self.comment_bytes > MAX_COMMENTS {
            return Err(Error::TooLarge(format!(
                "the comments pass the limit of {}",
                bytes(MAX_COMMENTS)
            )));
        }
        self.pattern.comments.push(text.strip_prefix(' ').unwrap_or(text).trim_end().to_owned());
        Ok(())
    }

    /// Takes a name or an author. A second one is kept as a comment.
    pub fn title(&mut self, field: fn(&mut Pattern) -> &mut String, text: &str) -> Result<()> {
        if !field(&mut self.pattern).is_empty() {
            return self.comment(text);
        }
        text.trim().clone_into(field(&mut self.pattern));
        Ok(())
    }

    /// Takes a comment that may be `Name: …` or `Author: …`.
    pub fn labelled(&mut self, text: &str) -> Result<()> {
        match text.trim_start().split_once(':') {
            Some(("Name", name)) if self.pattern.name.is_empty() => {
                self.title(|pattern| &mut pattern.name, name)
            }
            Some(("Author", who)) if self.pattern.author.is_empty() => {
                self.title(|pattern| &mut pattern.author, who)
            }
            _ => self.comment(text),
        }
    }

    /// Takes a `#` line that means nothing special in its format. `text` lacks the `#`.
    pub fn note(&mut self, text: &str) -> Result<()> {
        let (tag, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        match tag {
            "N" => self.title(|pattern| &mut pattern.name, rest),
            "O" => self.title(|pattern| &mut pattern.author, rest),
            "C" | "c" | "D" => self.comment(rest),
            _ => self.comment(text),
        }
    }

    /// Takes the file's own rule.
    pub fn rule(&mut self, text: &str, line: &Line) -> Result<()> {
        let (rule, suffix) = RuleAndBoard::split(text);
        self.rules.name(rule, line)?;
        // A board that is being replaced need not make sense.
        if let Some(suffix) = suffix.filter(|_| self.options.board == BoardChoice::Own) {
            self.pattern.board =
                Board::from_suffix(suffix).map_err(|error| line.error(error.to_string()))?;
        }
        Ok(())
    }

    pub fn generation(&mut self, digits: &str, line: &Line) -> Result<()> {
        let problem = || {
            line.error(format!(
                "expected a generation from 0 to the limit of 2^64 - 1, found {}",
                quoted(digits)
            ))
        };
        self.pattern.generation = digits.trim().replace(',', "").parse().map_err(|_| problem())?;
        Ok(())
    }

    /// Adds up to 64 live cells of a row. Bit 0 of `bits` is the cell `first`.
    pub fn add_bits(&mut self, first: Cell, bits: u64) -> Result<()> {
        self.add_bits_in_state(first, bits, 1)
    }

    fn add_bits_in_state(&mut self, first: Cell, bits: u64, state: u8) -> Result<()> {
        if bits == 0 {
            return Ok(());
        }
        let origin = match self.origin {
            Some(origin) => origin,
            None => *self.origin.insert(self.final_origin(None)?),
        };
        let first = first.offset(origin.x, origin.y);
        let ends = [bits.trailing_zeros(), bits.ilog2()].map(|bit| first.offset(bit.into(), 0));
        if !ends.into_iter().all(|cell| Rect::PLANE.contains(cell)) {
            return Err(Error::EdgeOfPlane);
        }
        let Block { mut corner, .. } = Block::of_cell(first);
        let mut bits = u128::from(bits) << (first.x & 7);
        while bits != 0 {
            self.cells
                .add(Block { corner, bits: u64::from(bits as u8) << (8 * (first.y & 7)) }, state);
            corner.x += 8;
            bits >>= 8;
        }
        self.make_room(0)
    }

    /// Adds `length` cells in a row.
    pub fn add_run(&mut self, first: Cell, length: u64, state: u8) -> Result<()> {
        self.make_room(length / 8)?;
        for done in (0..length).step_by(64) {
            self.add_bits_in_state(
                first.offset(done as i64, 0),
                u64::MAX >> 64u64.saturating_sub(length - done),
                state,
            )?;
        }
        Ok(())
    }

    /// The bytes that have been collected.
    pub fn memory(&self) -> usize {
        let comments = self.comment_bytes + self.pattern.comments.len() * LINE_OVERHEAD;
        self.cells.memory() + self.pattern.colony.memory() + comments + self.rules.files.memory()
    }

    /// Fails unless `blocks` more would fit. Sorting them takes as much again.
    fn make_room(&self, blocks: u64) -> Result<()> {
        let needed = self.cells.memory() as u128 + u128::from(blocks) * size_of::<Block>() as u128;
        let limit = self.max_memory;
        if needed > limit as u128 / 2 { Err(Error::Memory { limit }) } else { Ok(()) }
    }

    /// The pattern's board, unless the options replace it.
    fn board(&self) -> Result<Option<Board>> {
        let suffix = self.options.rule.as_deref().and_then(|rule| RuleAndBoard::split(rule).1);
        let named = suffix.map_or(Ok(self.pattern.board), Board::from_suffix)?;
        Ok(match self.options.board {
            BoardChoice::Own => named,
            BoardChoice::Plane => None,
            BoardChoice::Board(board) => Some(board),
        })
    }

    /// Where the codec's (0, 0) belongs. `bounds` is `None` until all the cells are known.
    fn final_origin(&self, bounds: Option<Rect>) -> Result<Cell> {
        let centred =
            |width: u64, height: u64| Cell::new(-((width / 2) as i64), -((height / 2) as i64));
        let fits = |size: u64, side: u64| size > 0 && (side == 0 || size <= side);
        Ok(match (self.placement, self.board()?, bounds) {
            (Placement::At(origin), _, _) => origin,
            (Placement::Framed { width, height }, Some(board), _) => {
                let framed = fits(width, board.width()) && fits(height, board.height());
                if framed { centred(width, height) } else { centred(board.width(), board.height()) }
            }
            (Placement::Loose, Some(_), Some(bounds)) => {
                centred(bounds.width(), bounds.height()).offset(-bounds.left, -bounds.top)
            }
            _ => Cell::default(),
        })
    }

    pub fn finish(self) -> Result<Loaded> {
        Ok(self.finish_with_page()?.0)
    }

    /// There is no page unless the file's script is to be run.
    pub fn finish_with_page(mut self) -> Result<(Loaded, Option<Page>)> {
        if self.origin.is_some() {
            self.pattern.colony = std::mem::take(&mut self.cells).finish();
        }
        if let Some(rule) = self.rules.chosen()? {
            self.pattern.rule = rule;
        }
        if self.has_colours {
            let coloured = self.pattern.colony.at_or_above(self.pattern.rule.states());
            self.pattern.colony = self.pattern.colony.union(&coloured.with_state(1));
        }
        if self.rules.has_dropped_marks {
            self.warn_of_loss(
                "the new rule has no marks or walls, so only the live cells are kept",
            );
        }
        let Pattern { name, author, comments, .. } = &self.pattern;
        if [name, author]
            .into_iter()
            .chain(comments)
            .any(|text| text.contains(REPLACEMENT_CHARACTER))
        {
            self.warn_of_loss(
                "some letters in the comments are not UTF-8, and are shown as \u{FFFD}",
            );
        }
        let colony = std::mem::take(&mut self.pattern.colony);
        let wanted = self.final_origin(colony.bounds())?;
        let used = self.origin.unwrap_or_default();
        let offset = wanted.offset(used.x.saturating_neg(), used.y.saturating_neg());
        let colony = colony.transformed_within(Symmetry::Identity, offset, self.max_memory / 2)?;
        self.pattern.shift_anchors(wanted.x, wanted.y);
        let board = self.board()?;
        check_fits(&colony, &self.pattern.rule, board)?;
        let half = |side: u64| (side / 2) as i64;
        let centre = self.size.map(|(width, height)| wanted.offset(half(width), half(height)));
        let page = self.runs_script.then_some(Page { origin: wanted, centre });
        let loaded = Loaded {
            names_rule: self.rules.is_named() || self.pattern.rule != Automaton::default(),
            pattern: Pattern { colony, board, ..self.pattern },
            warnings: self.warnings,
            is_complete: self.is_complete,
            header_box: self.size.and_then(|(width, height)| {
                let last = |side: u64| i64::try_from(side.checked_sub(1)?).ok();
                let corner = wanted.offset(last(width)?, last(height)?);
                Rect::PLANE.contains(corner).then(|| Rect::spanning(wanted, corner))
            }),
            frame: self.frame.map(|(width, height)| {
                Rect::spanning(wanted, wanted.offset(i64::from(width) - 1, i64::from(height) - 1))
            }),
        };
        Ok((loaded, page))
    }
}
