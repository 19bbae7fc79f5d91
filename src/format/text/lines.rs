//! Text, a line and a passage at a time, however its lines end.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use super::line::Line;
use super::passages::{Cutter, Token};
use crate::model::{Error, Result};
use crate::util::text::{bytes, decoded};

/// In bytes.
const MAX_LINE_LENGTH: usize = 256 << 20;

pub(crate) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    cutter: Cutter,
    /// Lines that are waiting to be read: those just cut, and those that were put back.
    unread: VecDeque<Token>,
    /// Empty lines that were consumed from the input, and are still to be returned.
    owed: u64,
    count: u64,
    max_length: usize,
    has_failed: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, max_memory: usize) -> Self {
        let max_length = MAX_LINE_LENGTH.min((max_memory / 4).max(4 << 20));
        Self {
            input: BufReader::with_capacity(1 << 16, Box::new(decoded(input))),
            cutter: Cutter::default(),
            unread: VecDeque::new(),
            owed: 0,
            count: 0,
            max_length,
            has_failed: false,
        }
    }

    /// Puts lines back, to be read again before any others.
    pub fn unread(&mut self, lines: Vec<Line>) {
        for line in lines.into_iter().rev() {
            self.unread.push_front(Token::Line(line));
        }
    }

    /// The next line of this passage.
    pub fn next(&mut self) -> Result<Option<Line>> {
        while self.unread.is_empty() {
            let line = self.read_line().inspect_err(|_| self.has_failed = true)?;
            let Some(line) = line else { return Ok(None) };
            self.cutter.cut(line, &mut self.unread);
        }
        match self.unread.pop_front_if(|token| matches!(token, Token::Line(_))) {
            Some(Token::Line(line)) => Ok(Some(line)),
            _ => Ok(None),
        }
    }

    /// Whether the input itself has given an error, and not just one of its lines.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Goes on from a passage that has ended, and says whether there is another.
    pub fn next_passage(&mut self) -> bool {
        self.unread.pop_front_if(|token| matches!(token, Token::Break)).is_some()
    }

    fn read_line(&mut self) -> Result<Option<Line>> {
        self.count += 1;
        let mut text = Vec::new();
        if self.owed > 0 {
            self.owed -= 1;
        } else if !self.read_into(&mut text)? {
            return Ok(None);
        }
        let text = String::from_utf8(text).expect("the decoder gives valid UTF-8");
        Ok(Some(Line { number: self.count, text }))
    }

    /// Reads one line, unless the input has ended.
    fn read_into(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        let error = |line, problem: String| Err(Error::Syntax { line, problem });
        loop {
            let available = self.input.fill_buf()?;
            if available.is_empty() {
                return Ok(!text.is_empty());
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, available);
            let length = end.unwrap_or(available.len());
            let ending = end.map(|at| available[at]);
            if text.len() + length > self.max_length {
                return error(
                    self.count,
                    format!("it is longer than the limit of {}", bytes(self.max_length)),
                );
            }
            text.extend_from_slice(&available[..length]);
            self.input.consume(length + usize::from(ending.is_some()));
            match ending {
                None => continue,
                Some(0) => {
                    return error(
                        self.count,
                        "found a zero byte: this is not text, and so not a pattern".into(),
                    );
                }
                Some(b'\r') => self.finish_carriage_return()?,
                Some(_) => {}
            }
            return Ok(true);
        }
    }

    /// Any number of returns before a line feed is one ending, as in a file that has been
    /// converted twice. Otherwise each return is an ending.
    fn finish_carriage_return(&mut self) -> Result<()> {
        while self.input.fill_buf()?.first() == Some(&b'\r') {
            self.input.consume(1);
            self.owed += 1;
        }
        if self.input.fill_buf()?.first() == Some(&b'\n') {
            self.input.consume(1);
            self.owed = 0;
        }
        Ok(())
    }
}
