//! Writes everything that must outlast the program, and then ends it.
//!
//! When the user quits, the writes run in the background like any other job, and the quit is called
//! off if work would be lost. When the program must end for another reason, such as a signal, it
//! makes the same writes, but waits for them and asks the user nothing.

use super::Explorer;
use super::ending::{Ending, Phase};
use super::job_result::JobResult;
use crate::explorer::shared::jobs::{JobKind, Subject};
use crate::explorer::shared::notices::{Notice, Tone};
use crate::explorer::tab::Tab;
use crate::explorer::ui::dialog::Dialog;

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

    /// Ends now, and waits until the work is saved. The first call returns any warnings and errors.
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
        self.tab.document.playback.hold();
        self.hidden.in_order_mut(&mut self.tab).for_each(Tab::keep_sketch);
        self.tab.note_outlook();
        if self.jobs.has(JobKind::Export) {
            self.ending.say("an export was stopped, and has not been written", Tone::News);
        }
        // The jobs that draw the scene keep running, since the quit may be called off.
        self.jobs.abandon(JobKind::can_be_stopped);
        self.stop_searching();
        self.stop_finding();
        if let Some(job) = self.filing.write_output(&self.tab.document) {
            self.start(job, JobResult::OutputWritten);
        }
        if self.settings.save_on_exit {
            self.start(self.present_settings().save(), JobResult::Stored);
        }
        self.all_tabs_mut().for_each(|tab| tab.document.recovery.set_hurried(true));
    }

    pub(super) fn end_if_written(&mut self) {
        let is_writing = self.jobs.has_any(JobKind::keeps_work) || self.next_backup().is_some();
        if is_writing || matches!(self.ending.phase, Phase::Exploring | Phase::Over) {
            return;
        }
        let subject = Some(self.tab.document.subject());
        let in_output = self.ending.is_output_whole;
        let loss = self.all_tabs().find_map(|tab| {
            tab.document.recovery.why_edits_are_unkept(in_output && tab.id == self.tab.id)
        });
        let loss = loss.map(str::to_owned);
        let can_stay = self.ending.phase == Phase::Quitting;
        if can_stay
            && self.ending.warned_of != subject
            && let Some(reason) = &loss
        {
            let advice = "Save the work somewhere else, or quit again to lose it.";
            let text = format!("No recovery file can be written: {reason}.\n{advice}");
            self.ui.dialog = Some(Dialog::message("Your work is not safe", &text));
            return self.call_off_ending(subject);
        }
        if can_stay && self.ending.has_save_failed {
            // The failed save has already opened a dialog.
            return self.call_off_ending(self.ending.warned_of);
        }
        if let Some(reason) = loss {
            self.ending.say(format_args!("unsaved work was lost: {reason}"), Tone::Problem);
        }
        self.ending.phase = Phase::Over;
    }

    fn call_off_ending(&mut self, warned_of: Option<Subject>) {
        self.ending = Ending { warned_of, ..Ending::default() };
        self.all_tabs_mut().for_each(|tab| tab.document.recovery.set_hurried(false));
        // A second Ctrl+Q that was typed before the warning is no answer to it.
        self.type_ahead.clear();
        self.shown = None;
    }
}
