//! How far the program has got with ending, and what went wrong on the way.

use anyhow::Result;

use crate::explorer::filing::Filed;
use crate::explorer::shared::jobs::Subject;
use crate::explorer::shared::notices::{Notice, Tone};

#[derive(Default)]
pub struct Ending {
    pub phase: Phase,
    /// What was on screen when the user was last warned that it could not be backed up.
    pub warned_of: Option<Subject>,
    pub has_save_failed: bool,
    pub is_output_whole: bool,
    /// Messages to print after the window has closed.
    pub last_words: Vec<Notice>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Exploring,
    Quitting,
    /// It cannot be called off.
    Forced,
    Over,
}

impl Ending {
    pub fn has_begun(&self) -> bool {
        self.phase != Phase::Exploring
    }

    pub fn say(&mut self, text: impl std::fmt::Display, tone: Tone) {
        if self.has_begun() {
            self.last_words.push(Notice::new(format_args!("{text:#}"), tone));
        }
    }

    pub fn note_failure<T>(&mut self, outcome: Result<T>) -> Result<T> {
        outcome.inspect_err(|error| self.say(error, Tone::Problem))
    }

    /// Records the result of a save that the user asked for.
    pub fn note_save(&mut self, written: &Result<Filed>) {
        self.has_save_failed |= self.has_begun() && written.is_err();
        self.note_write(written);
    }

    pub fn note_output(&mut self, written: &Result<Filed>) {
        self.is_output_whole = written.as_ref().is_ok_and(|written| written.is_whole);
        self.note_write(written);
    }

    fn note_write(&mut self, written: &Result<Filed>) {
        match written {
            Ok(Filed { warning: Some(warning), .. }) => self.say(warning, Tone::News),
            Ok(_) => {}
            Err(error) => self.say(error, Tone::Problem),
        }
    }
}
