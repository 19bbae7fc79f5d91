//! Writing whatever must outlast the program.
//!
//! A quit goes on in the background like any other work, and can still be called off if something
//! would be lost. Any other ending takes the same steps, but waits for them and asks nothing.

use anyhow::Result;

use super::Explorer;
use super::messages::JobResult;
use crate::explorer::filing::Written;
use crate::explorer::jobs::{JobKind, Subject};
use crate::explorer::notices::{Notice, Tone};
use crate::explorer::ui::dialog::Dialog;

#[derive(Default)]
pub struct Ending {
    phase: Phase,
    /// What was on screen when the user was last told that it could not be kept.
    warned_of: Option<Subject>,
    has_save_failed: bool,
    is_output_whole: bool,
    /// What is to be said once there is no screen to say it on.
    last_words: Vec<Notice>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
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

    fn say(&mut self, text: impl std::fmt::Display, tone: Tone) {
        if self.has_begun() {
            self.last_words.push(Notice::new(format_args!("{text:#}"), tone));
        }
    }

    pub fn note_failure(&mut self, outcome: Result<()>) -> Result<()> {
        outcome.inspect_err(|error| self.say(error, Tone::Problem))
    }

    /// Hears of a save that the user asked for.
    pub fn note_save(&mut self, written: &Result<Written>) {
        self.has_save_failed |= self.has_begun() && written.is_err();
        self.note_write(written);
    }

    pub fn note_output(&mut self, written: &Result<Written>) {
        self.is_output_whole = written.as_ref().is_ok_and(|written| written.is_whole);
        self.note_write(written);
    }

    fn note_write(&mut self, written: &Result<Written>) {
        match written {
            Ok(Written { warning: Some(warning), .. }) => self.say(warning, Tone::News),
            Ok(_) => {}
            Err(error) => self.say(error, Tone::Problem),
        }
    }
}

impl Explorer {
    /// Whether the user has quit, and everything has been written.
    pub fn is_over(&self) -> bool {
        self.ending.phase == Phase::Over
    }

    /// Waits until all that has been typed is in the document.
    pub fn finish_edits(&mut self) {
        loop {
            self.take_messages();
            self.jobs.abandon(|kind| kind == JobKind::Clipboard);
            if self.jobs.has(JobKind::Edit) {
                self.host.wait();
            } else if !self.obey_next_input() {
                return;
            }
        }
    }

    /// Ends now, and waits until the work is kept. It returns warnings and problems, the first time.
    pub fn close(&mut self) -> Vec<Notice> {
        self.begin_ending();
        if !self.is_over() {
            self.ending.phase = Phase::Forced;
        }
        loop {
            self.take_messages();
            self.back_up_if_due();
            self.end_if_written();
            if self.is_over() {
                return std::mem::take(&mut self.ending.last_words);
            }
            self.host.wait();
        }
    }

    pub(super) fn begin_ending(&mut self) {
        if self.ending.has_begun() {
            return;
        }
        self.ending.phase = Phase::Quitting;
        self.document.playback.hold();
        if self.jobs.has(JobKind::Export) {
            self.ending.say("an export was stopped, and has not been written", Tone::News);
        }
        // What draws the scene goes on, since the quit may be called off.
        self.jobs.abandon(JobKind::can_be_stopped);
        self.stop_searching();
        if let Some(job) = self.filing.write_output(&self.document) {
            self.start(job, JobResult::OutputWritten);
        }
        if self.settings.save_on_exit {
            self.start(self.present_settings().save(), JobResult::Stored);
        }
        self.document.recovery.set_hurried(true);
    }

    pub(super) fn end_if_written(&mut self) {
        let is_writing =
            self.jobs.has_any(JobKind::keeps_work) || self.document.recovery.deadline().is_some();
        if is_writing || matches!(self.ending.phase, Phase::Exploring | Phase::Over) {
            return;
        }
        let subject = Some(self.document.subject());
        let in_output = self.ending.is_output_whole.then_some(self.document.subject().document);
        let loss = self.document.recovery.why_edits_are_unkept(in_output).map(str::to_owned);
        let can_stay = self.ending.phase == Phase::Quitting;
        match loss {
            Some(reason) if can_stay && self.ending.warned_of != subject => {
                let advice = "Save the work somewhere else, or quit again to lose it.";
                let text = format!("No recovery file can be written: {reason}.\n{advice}");
                self.ui.dialog = Some(Dialog::message("Your work is not safe", &text));
                self.call_off_ending(subject);
            }
            // The failure has a dialog of its own.
            _ if can_stay && self.ending.has_save_failed => {
                self.call_off_ending(self.ending.warned_of)
            }
            _ => {
                if let Some(reason) = loss {
                    self.ending.say(format_args!("unsaved work was lost: {reason}"), Tone::Problem);
                }
                self.ending.phase = Phase::Over;
            }
        }
    }

    fn call_off_ending(&mut self, warned_of: Option<Subject>) {
        self.ending = Ending { warned_of, ..Ending::default() };
        self.document.recovery.set_hurried(false);
        // A second Ctrl+Q that was typed before the warning is no answer to it.
        self.type_ahead.clear();
        self.shown = None;
    }
}
