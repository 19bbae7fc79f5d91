//! Reads RLE.

use std::borrow::Cow;

use crate::format::build::{PatternBuilder, Placement};
use crate::format::text::rle_header::{self, Fields, size};
use crate::format::text::{Line, Lines, is_blank};
use crate::model::{Cell, Rect, Result};

use crate::util::text::quoted;

const HEADER_USAGE: &str = "expected a header such as x = 3, y = 3, rule = B3/S23";
/// A header is looked for within this many lines.
const MAX_PREAMBLE_LINES: usize = 100_000;

/// Whether `text` could only be a line of runs.
pub(crate) fn is_body(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or_default();
    runs.chars().all(|c| is_blank(c) || c.is_ascii_digit() || "bo$.Axyz".contains(c))
        && (runs.contains(['o', '$']) || text.contains('!'))
}

pub(crate) fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<()> {
    skip_preamble(lines, builder)?;
    let mut body = Body::default();
    let mut header_height = None;
    let mut rule_note = None;
    let mut last = Line { number: 1, text: String::new() };
    while body.epilogue.is_none()
        && let Some(line) = lines.next()?
    {
        let text = line.trimmed();
        if let Some(note) = text.strip_prefix('#') {
            read_note(note, &line, builder, &mut rule_note)?;
        } else if rle_header::is_one(text) {
            if header_height.is_some() || body.has_begun {
                let refusal =
                    line.error("found a second header before the ! that ends the first pattern");
                // The second pattern can still be read by itself.
                lines.unread(vec![line]);
                return Err(refusal);
            }
            let (height, rest) = read_header(text, &line, builder)?;
            header_height = Some(height);
            take_rule_note(&mut rule_note, builder)?;
            body.read(rest, &line, builder)?;
        } else if let Some(rule) = rle_header::rule_alone(text)
            && !body.has_begun
        {
            builder.rule(rule, &line)?;
        } else if !text.is_empty() {
            take_rule_note(&mut rule_note, builder)?;
            body.read(text, &line, builder)?;
            last = line;
        }
    }
    take_rule_note(&mut rule_note, builder)?;
    if let Some(text) = body.epilogue.take() {
        lines.unread(vec![Line { number: last.number, text }]);
    } else if header_height.is_some_and(|height| body.has_begun && body.at.y as u64 + 1 < height) {
        builder.warn_of_loss("there is no final ! and there are fewer rows than the header says: the file may be cut short");
    }
    body.finish(&last, builder)
}

/// Keeps as comments any prose that was copied along with a pattern, above its header.
fn skip_preamble(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<()> {
    let mut before = Vec::new();
    while let Some(line) = lines.next()? {
        let found = rle_header::is_one(line.trimmed());
        let is_cells = is_body(line.trimmed()) && line.trimmed() != "!";
        before.push(line);
        if found {
            let is_prose = |line: &mut Line| {
                !line.trimmed().starts_with('#') && !rle_header::is_one(line.trimmed())
            };
            for line in before.extract_if(.., is_prose).filter(|line| !line.trimmed().is_empty()) {
                builder.comment(line.trimmed())?;
            }
        }
        if found || is_cells || before.len() > MAX_PREAMBLE_LINES {
            break;
        }
    }
    lines.unread(before);
    Ok(())
}

/// Reads a header, and returns its height and any runs that follow on the line.
fn read_header<'a>(
    text: &'a str,
    line: &Line,
    builder: &mut PatternBuilder,
) -> Result<(u64, &'a str)> {
    let mut fields = Fields::new(text);
    let mut width = None;
    let mut height = None;
    for (key, value) in &mut fields {
        match key.as_str() {
            "x" => width = size(value),
            "y" => height = size(value),
            "rule" if !value.is_empty() => builder.rule(value, line)?,
            _ => {}
        }
    }
    let (width, height) = width.zip(height).ok_or_else(|| line.error(HEADER_USAGE))?;
    builder.size = Some((width, height));
    if let Placement::Loose = builder.placement {
        builder.placement = Placement::Framed { width, height };
    }
    let runs = fields.rest.trim_start_matches(',');
    if !runs.is_empty() && !runs.starts_with(is_blank) {
        return Err(line.error("expected a comma or a new line after the height"));
    }
    Ok((height, runs))
}

/// Golly skips `#R` lines, and people put all sorts of things on them. So the rule on such a line
/// counts only if nothing else names one.
fn take_rule_note(rule_note: &mut Option<Line>, builder: &mut PatternBuilder) -> Result<()> {
    match rule_note.take() {
        Some(line) if !builder.rules.is_named() => builder.rule(&line.text, &line),
        Some(line) => builder.comment(&format!("R{}", line.text)),
        None => Ok(()),
    }
}

/// Reads a `#` line, given without its `#`. A `#R` line that may be a rule goes to `rule_note`.
fn read_note(
    note: &str,
    line: &Line,
    builder: &mut PatternBuilder,
    rule_note: &mut Option<Line>,
) -> Result<()> {
    let (tag, rest) = note.split_at(note.find(is_blank).unwrap_or(note.len()));
    let is_position =
        rest.split_whitespace().filter(|word| word.parse::<i64>().is_ok()).count() == 2;
    if tag.eq_ignore_ascii_case("CXRLE") {
        return read_extension(rest, line, builder);
    }
    match tag {
        "P" | "R" if is_position => {
            builder.warn(
                "a position on a #P or #R line is not used, as in Golly; #CXRLE Pos=x,y sets one",
            );
            builder.note(note)
        }
        "r" => builder.rule(rest, line),
        "R" if rule_note.is_none() && builder.rules.is_meant_as_one(rest) => {
            *rule_note = Some(Line { number: line.number, text: rest.to_owned() });
            Ok(())
        }
        _ => builder.note(note),
    }
}

/// Reads `Pos=x,y Gen=n`, however it is spaced.
fn read_extension(text: &str, line: &Line, builder: &mut PatternBuilder) -> Result<()> {
    let spaced = text.replace(is_blank, " ").replace('−', "-").to_lowercase();
    let mut joined = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
    for (loose, tight) in
        [(" =", "="), ("= ", "="), (" ,", ","), (", ", ","), (",gen", " gen"), (",pos", " pos")]
    {
        joined = joined.replace(loose, tight);
    }
    for field in joined.split_whitespace() {
        match field.split_once('=') {
            Some(("pos", pair)) => {
                let cell = pair.parse().ok();
                let problem = || {
                    format!(
                        "expected Pos=x,y within the edge of the plane (2^62), found {}",
                        quoted(pair)
                    )
                };
                let cell = cell
                    .filter(|&cell| Rect::PLANE.contains(cell))
                    .ok_or_else(|| line.error(problem()))?;
                builder.placement = Placement::At(cell);
            }
            Some(("gen", digits)) => builder.generation(digits, line)?,
            Some(_) => {}
            None => {
                return Err(
                    line.error(format!("expected Pos=x,y or Gen=n, found {}", quoted(field)))
                );
            }
        }
    }
    Ok(())
}

/// Reads the runs of cells. A line may end anywhere, even inside a count.
#[derive(Default)]
pub(crate) struct Body {
    at: Cell,
    count: Option<u64>,
    /// A letter from `p` to `y`, which starts a state above 24.
    prefix: Option<u8>,
    /// Live cells of this row that have not been added to the builder yet. Bit 0 is the column `start`.
    bits: u64,
    start: i64,
    has_begun: bool,
    /// What follows the final `!` on its line, once that has been reached.
    epilogue: Option<String>,
}

impl Body {
    pub fn read(&mut self, text: &str, line: &Line, builder: &mut PatternBuilder) -> Result<()> {
        let (runs, epilogue) =
            text.split_once('!').map_or((text, None), |(runs, rest)| (runs, Some(rest)));
        let runs: Cow<str> =
            if runs.is_ascii() { runs.into() } else { runs.replace(is_blank, "").into() };
        self.has_begun |= !runs.trim().is_empty();
        for (at, symbol) in runs.bytes().enumerate() {
            let is_state = symbol.is_ascii_uppercase() && symbol <= b'X';
            if !is_state && !symbol.is_ascii_whitespace() && self.prefix.is_some() {
                self.settle_prefix(line, builder)?;
            }
            match symbol {
                b'b' | b'o' => self.cells((symbol == b'o').into(), line, builder)?,
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|n| n.checked_add((symbol - b'0').into()));
                    let count = count.filter(|&count| i64::try_from(count).is_ok());
                    self.count = Some(count.ok_or_else(|| {
                        line.error("a count is too large: the limit is 2^63 - 1")
                    })?);
                }
                b'$' => {
                    self.flush(builder)?;
                    self.at = Cell::new(0, self.at.y.saturating_add(self.take_count(line)?));
                    self.start = 0;
                }
                b'p'..=b'y' if builder.rules.may_have_prefixes() => self.prefix = Some(symbol),
                b'.' | b'x' | b'y' | b'z' => self.cells((symbol != b'.').into(), line, builder)?,
                _ if is_state => {
                    let high = self.prefix.take().map_or(0, |prefix| 24 * u64::from(prefix - b'o'));
                    let state = builder.rules.state(high + u64::from(symbol - b'A' + 1), line)?;
                    self.cells(state, line, builder)?;
                }
                _ if is_blank(symbol.into()) && symbol.is_ascii() => {}
                _ => {
                    let found = runs[at..].chars().next().unwrap_or_default();
                    return Err(
                        line.error(format!("expected a count, b, o, $ or !, found {found:?}"))
                    );
                }
            }
        }
        if let Some(text) = epilogue {
            self.settle_prefix(line, builder)?;
            self.epilogue = Some(text.to_owned());
            self.count = None;
        }
        Ok(())
    }

    /// With no capital after it, `x` or `y` is a plain live cell.
    fn settle_prefix(&mut self, line: &Line, builder: &mut PatternBuilder) -> Result<()> {
        match self.prefix.take() {
            Some(b'x' | b'y') => self.cells(1, line, builder),
            Some(prefix) => {
                Err(line
                    .error(format!("expected a letter from A to X after {:?}", char::from(prefix))))
            }
            None => Ok(()),
        }
    }

    #[inline]
    fn take_count(&mut self, line: &Line) -> Result<i64> {
        match self.count.take() {
            Some(0) => Err(line.error("expected a count of at least 1, found 0")),
            count => Ok(count.unwrap_or(1) as i64),
        }
    }

    #[inline]
    fn cells(&mut self, state: u8, line: &Line, builder: &mut PatternBuilder) -> Result<()> {
        let count = self.take_count(line)?;
        let end = self.at.x.saturating_add(count);
        if state <= 1 && end - self.start <= 64 && end < i64::MAX {
            // In a soup the processor cannot predict which cells are alive, so this has no branch on that.
            self.bits |=
                (u64::from(state) * (u64::MAX >> (64 - count))) << (self.at.x - self.start);
        } else {
            self.flush(builder)?;
            if state != 0 {
                builder.add_run(self.at, count as u64, state)?;
            }
            self.start = end;
        }
        self.at.x = end;
        Ok(())
    }

    fn flush(&mut self, builder: &mut PatternBuilder) -> Result<()> {
        builder.add_bits(Cell::new(self.start, self.at.y), std::mem::take(&mut self.bits))
    }

    pub fn finish(mut self, last: &Line, builder: &mut PatternBuilder) -> Result<()> {
        self.settle_prefix(last, builder)?;
        if self.count.is_some() {
            return Err(
                last.error("expected b, o or $ after the last count: the file seems cut short")
            );
        }
        self.flush(builder)
    }
}
