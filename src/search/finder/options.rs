//! The caller's choices of how to search.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::model::{DEFAULT_MAX_MEMORY, Error, Result};
use crate::util::text::quoted;

/// How a [`Finder`](super::Finder) uses the machine, and how much of the space it covers.
#[derive(Clone, Debug)]
pub struct FindOptions {
    /// The most threads to use, or `None` for one on each core. With one thread, the results come
    /// in the same order every time.
    pub threads: Option<usize>,
    /// The most bytes that the search may take. Half are for its results, and half for its work.
    pub max_memory: usize,
    /// The share of the space to cover.
    pub part: SearchPart,
    /// How long after [`Finder::new`](super::Finder::new) to stop.
    pub timeout: Option<Duration>,
}

impl Default for FindOptions {
    fn default() -> Self {
        Self {
            threads: None,
            max_memory: DEFAULT_MAX_MEMORY,
            part: SearchPart::WHOLE,
            timeout: None,
        }
    }
}

/// One of several shares of a search, which together cover its whole space. It parses from `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchPart {
    /// Counted from 1.
    number: u64,
    parts: u64,
}

impl SearchPart {
    /// The whole space.
    pub const WHOLE: SearchPart = SearchPart { number: 1, parts: 1 };

    /// Part `number`, counted from 1, of so many `parts`.
    pub fn new(number: u64, parts: u64) -> Result<Self> {
        if !(1..=parts).contains(&number) {
            let problem = format!("there is no part {number} of {parts}: they are counted from 1");
            return Err(Error::Unsupported(problem));
        }
        Ok(Self { number, parts })
    }

    /// How many of a space's `tasks` are in this part. The tasks are dealt out in turn, because
    /// those that are near each other tend to be as hard as each other.
    pub(super) fn share_of(self, tasks: u64) -> u64 {
        tasks.saturating_sub(self.number - 1).div_ceil(self.parts)
    }

    /// The space's number for this part's task at `index`.
    pub(super) fn task(self, index: u64) -> u64 {
        index * self.parts + (self.number - 1)
    }
}

impl FromStr for SearchPart {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        let (number, parts) = numbers.ok_or_else(|| {
            Error::Unsupported(format!("{} is not a part, such as 2/8", quoted(text)))
        })?;
        Self::new(number, parts)
    }
}

impl fmt::Display for SearchPart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.parts)
    }
}
