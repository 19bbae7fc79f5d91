//! Tells from its content what a file is.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::builder::PatternBuilder;
use super::lines::{Line, Lines, is_blank};
use super::{Format, apgcode, image, life105, list, macrocell, mcell, plaintext, rle};
use crate::model::text::{bytes, quoted};
use crate::model::{Error, Result};

/// The most bytes that a gzip stream may unpack to.
const MOST_UNPACKED: usize = 1 << 30;
/// How many lines that are not comments are looked at, and how many bytes of all lines.
const SAMPLE_LINES: usize = 64;
const SAMPLE_BYTES: usize = 20 << 20;

type Input<'a> = Box<dyn Read + 'a>;

pub(super) enum Container<'a> {
    Text(Input<'a>),
    Image(Input<'a>),
}

/// The first bytes of `input`, and all of it again.
fn peek(mut input: Input) -> Result<(Vec<u8>, Input)> {
    let mut start = Vec::new();
    input.by_ref().take(32).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(io::Cursor::new(start).chain(input))))
}

pub(super) fn open<'a>(input: impl Read + 'a, max_memory: usize) -> Result<Container<'a>> {
    const GZIP: &[u8] = b"\x1F\x8B";
    let (mut start, mut input) = peek(Box::new(input))?;
    if start.starts_with(GZIP) {
        let limit = MOST_UNPACKED.min(max_memory);
        (start, input) =
            peek(Box::new(Unpacked { input: MultiGzDecoder::new(input), count: 0, limit }))?;
    }
    if start.starts_with(GZIP) || start.starts_with(b"PK\x03\x04") {
        let what = if start.starts_with(GZIP) {
            "gzipped twice"
        } else {
            "a zip archive (or a spreadsheet: save it as CSV)"
        };
        return Err(Error::Unsupported(format!(
            "it is {what}; unpack it, and open the pattern inside"
        )));
    }
    Ok(if image::is_one(&start) { Container::Image(input) } else { Container::Text(input) })
}

struct Unpacked<R> {
    input: MultiGzDecoder<R>,
    count: usize,
    limit: usize,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot unpack the gzip stream: {error}"))
        };
        let count = self.input.read(buffer).map_err(damaged)?;
        self.count += count;
        if self.count > self.limit {
            return Err(io::Error::other(format!(
                "the gzip stream unpacks to more than the limit of {}",
                bytes(self.limit)
            )));
        }
        Ok(count)
    }
}

type Reader = fn(&mut Lines, &mut PatternBuilder) -> Result<()>;

pub(super) fn read_text(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<()> {
    let mut sample = Vec::new();
    let mut content = 0;
    let mut size = 0;
    while content < SAMPLE_LINES && size < SAMPLE_BYTES {
        let Some(line) = lines.next()? else { break };
        content += usize::from(is_content(&line));
        size += line.text.len() + size_of::<Line>();
        sample.push(line);
    }
    if content == 0 && size >= SAMPLE_BYTES {
        return Err(Error::TooLarge(format!(
            "comments and empty lines before the pattern pass the limit of {}",
            bytes(SAMPLE_BYTES)
        )));
    }
    let reader = choose(&sample, builder.options.hint)?;
    lines.unread(sample);
    reader(lines, builder)
}

fn is_content(line: &Line) -> bool {
    !line.trimmed().is_empty() && !line.trimmed().starts_with(['#', '!'])
}

fn choose(sample: &[Line], hint: Option<Format>) -> Result<Reader> {
    let starts = |prefix: &str| {
        let mut heads = sample.iter().filter_map(|line| line.trimmed().get(..prefix.len()));
        heads.any(|head| head.eq_ignore_ascii_case(prefix))
    };
    let content: Vec<&Line> = sample.iter().filter(|line| is_content(line)).collect();
    let texts = || content.iter().map(|line| line.trimmed());
    let Some(first) = texts().next() else {
        return if starts("#MCell") {
            Ok(mcell::read)
        } else if starts("#Life 1.0") {
            Ok(life105::read)
        } else {
            Err(Error::Empty)
        };
    };
    let made_of =
        |text: &str, symbols: &str| text.chars().all(|c| is_blank(c) || symbols.contains(c));
    let is_picture = |text: &str| made_of(text, ".Oo*");
    // A picture of nothing but `o` and `.` could also be the start of RLE.
    let runs_follow = texts().any(|text| text.contains(['$', '!']))
        && texts().all(|text| !text.contains(['O', '*']));
    let could_be_runs = hint == Some(Format::Rle) && texts().all(|text| made_of(text, "o"));
    let is_block = |line: &Line| line.trimmed().split_whitespace().next() == Some("#P");

    Ok(if first.starts_with("[M2]") {
        macrocell::read
    } else if texts().any(rle::is_header) {
        rle::read
    } else if starts("#Life 1.06") {
        list::read
    } else if starts("#Life 1.05") {
        life105::read
    } else if is_picture(first) && !runs_follow && !could_be_runs {
        let hashed = sample.iter().any(is_block) || starts("#R") || (starts("#") && !starts("!"));
        if hashed { life105::read } else { plaintext::read }
    } else if content.len() == 1 && apgcode::is_one(first) {
        apgcode::read
    } else if first.starts_with('<') {
        return Err(content[0].error("this is a web page (HTML), not a pattern"));
    } else if texts().any(list::is_row) && !rle::is_body(first) {
        list::read
    } else if rle::is_body(first)
        || texts().take_while(|text| !text.contains(' ')).any(|text| text.contains('$'))
    {
        rle::read
    } else if starts("!") || texts().any(is_picture) {
        plaintext::read
    } else {
        return Err(content[0].error(format!(
            "{} is not the start of a pattern in any known format: RLE, plaintext, Life 1.05 or 1.06, a list of x,y pairs, or macrocell",
            quoted(first)
        )));
    })
}
