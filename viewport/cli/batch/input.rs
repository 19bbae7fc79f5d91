//! Reads a batch job: numbers in digits, or spelled a digit at a time with one number a line.

use std::io::Read;

use anyhow::{Result, anyhow, bail, ensure};
use coordlife::{Board, Cell, Colony, Rect};
use encoding_rs_io::DecodeReaderBytes;

const LONGEST_INPUT: u64 = 256 << 20;

pub struct Job {
    /// The whole grid, with its dead ring. Its top-left cell is (1, 1).
    pub grid: Rect,
    /// 0 is until the grid overflows.
    pub steps: u64,
    pub colony: Colony,
}

struct Number {
    value: u64,
    line: usize,
}

fn spelled_digit(word: &str) -> Option<char> {
    let words = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"];
    let mut spellings = words.into_iter().zip('0'..='9').chain([("OH", '0'), ("NINER", '9')]);
    spellings.find(|(spelling, _)| spelling.eq_ignore_ascii_case(word)).map(|(_, digit)| digit)
}

fn numbers_on((text, line): (&str, usize)) -> Vec<Result<Number>> {
    let number = |digits: &str| match digits.parse() {
        Ok(value) => Ok(Number { value, line }),
        Err(_) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            bail!("line {line}: a number passes the limit of 2^64 - 1")
        }
        Err(_) => {
            let found: String = text.trim().chars().take(60).collect();
            bail!(
                "line {line}: expected whole numbers, or one number spelled such as ONE OH, found \"{found}\""
            )
        }
    };
    match text.split_whitespace().map(spelled_digit).collect::<Option<String>>() {
        Some(digits) if !digits.is_empty() => vec![number(&digits)],
        _ => text.split_whitespace().map(number).collect(),
    }
}

pub fn read(input: impl Read) -> Result<Job> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(input).take(LONGEST_INPUT).read_to_end(&mut bytes)?;
    ensure!((bytes.len() as u64) < LONGEST_INPUT, "it passes the limit of 256 MiB");
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let last_line = text.trim_end().split(['\n', '\r']).count();
    let mut numbers =
        text.trim_start_matches('\u{FEFF}').split(['\n', '\r']).zip(1..).flat_map(numbers_on);
    let mut next = |what: &str| {
        numbers
            .next()
            .unwrap_or_else(|| Err(anyhow!("line {last_line}: the input ends before {what}")))
    };

    let mut size = |what| {
        let Number { value, line } = next(what)?;
        ensure!(
            (3..=Board::MAX_SIDE).contains(&value),
            "line {line}: expected a grid size from 3 to the limit of 2^61, found {value}"
        );
        Ok(value)
    };
    let (rows, columns) = (size("the first grid size")?, size("the second grid size")?);
    let steps = next("the number of steps")?.value;
    let mut cells = Vec::new();
    let end = loop {
        let Number { value: row, line } = next("the final zero")?;
        if row == 0 {
            break line;
        }
        let column = next("the second number of a pair, and the final zero")?.value;
        ensure!(
            (2..rows).contains(&row) && (2..columns).contains(&column),
            "line {line}: the pair {row} {column} is on or outside the dead ring of a grid of {rows} by {columns}"
        );
        cells.push(Cell::new(column as i64, row as i64));
    };
    ensure!(
        numbers.next().is_none(),
        "line {end}: more follows the final zero; a pair that starts with 0 is outside the dead ring"
    );
    Ok(Job {
        grid: Rect { left: 1, top: 1, right: columns as i64, bottom: rows as i64 },
        steps,
        colony: cells.into_iter().collect(),
    })
}
