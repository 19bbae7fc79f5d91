//! Decides when input is obeyed: at once, or after the work that it may depend on.

use super::Explorer;
use super::job_result::JobResult;
use crate::explorer::command::{Clipboard, Command, Question};
use crate::explorer::filing::{self, File};
use crate::explorer::shared::jobs::JobKind;
use crate::explorer::shared::touch::is_touch;
use crate::explorer::ui::dialog::Dialog;
use crate::explorer::ui::{Input, Key, Pointer, Situation, Stroke, Topic};

impl Explorer {
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Arrow(direction, is_down) => {
                self.ui.set_arrow(direction, is_down, self.host.now())
            }
            // Esc skips the queue, since it must stop the job that the queue is waiting for. The
            // queued input is dropped too.
            Input::Key(Stroke { key: Key::Esc, .. }) | Input::Command(Command::Cancel)
                if self.jobs.has_slow(holds_input) =>
            {
                self.jobs.abandon(holds_input);
                self.type_ahead.clear();
                self.notices.say("Stopped");
                self.shown = None;
            }
            input => {
                if let Input::Pointer(pointer) = input {
                    self.ui.mouse.note(pointer);
                }
                self.type_ahead.push(input);
                self.take_input();
                self.type_ahead.drop_repeat();
            }
        }
    }

    /// Says what the pointer is on, of the things that explain themselves.
    pub fn hover(&mut self, topic: Option<Topic>) {
        // A finger cannot point without pressing, so it is told only of what does nothing.
        let is_told = |topic: &Topic| !is_touch() || matches!(topic, Topic::Engine | Topic::Mark);
        self.ui.topic = topic.filter(|topic| is_told(topic) && !self.ui.mouse.is_dragging());
    }

    /// Obeys input for as long as none of it has to wait.
    pub(super) fn take_input(&mut self) {
        loop {
            let now = self.host.now();
            self.type_ahead.set_busy(self.is_next_input_early(), now);
            if self.type_ahead.waits_until(now).is_some() || !self.obey_next_input() {
                return;
            }
        }
    }

    /// Whether what is under way may change what the next input does.
    fn is_next_input_early(&self) -> bool {
        let document = &self.tab.document;
        let needs_more = match self.type_ahead.first().and_then(|input| self.ui.foresee(input)) {
            Some(Command::File(File::RestoreLatest) | Command::Question(Question::Recovery)) => {
                self.all_tabs().any(|tab| tab.document.recovery.is_keeping_others())
                    || self.hidden.closed.iter().any(|tab| tab.document.recovery.is_catching_up())
            }
            Some(Command::Clipboard(Clipboard::CopyApgcode)) => self.jobs.has(JobKind::Study),
            _ => false,
        };
        needs_more
            || document.playback.destination().is_some()
            || self.jobs.has_any(JobKind::reads)
            || self.jobs.has(JobKind::Navigate)
    }

    /// Obeys the next input, and says whether there was one that could be obeyed.
    pub(super) fn obey_next_input(&mut self) -> bool {
        let Some(input) = self.type_ahead.first() else { return false };
        let is_sketching = self.tab.editing.sketch().is_some();
        let is_held =
            self.jobs.has_any(holds_input) && (is_sketching || !self.ui.ignores_cells(input));
        if is_held || self.ending.has_begun() {
            return false;
        }
        let Some(input) = self.type_ahead.pop() else { return false };
        let has_paste = self.tab.editing.floating().is_some();
        let is_idle_motion = matches!(input, Input::Pointer(Pointer::Move(_) | Pointer::Leave))
            && !self.ui.mouse.is_dragging()
            && !has_paste;
        if is_idle_motion {
            return true;
        }
        self.type_ahead.note_use();
        self.ui.light_cursor(self.host.now());
        self.shown = None;
        self.attempt(|explorer| {
            let camera = explorer.camera();
            let selection = explorer.tab.editing.selected(camera);
            let situation = Situation { view: camera.view(), selection, has_paste, is_sketching };
            match explorer.ui.translate(input, situation, &mut explorer.notices)? {
                Some(command) => explorer.execute(command),
                None => Ok(()),
            }
        });
        if let Some(path) = self.ui.dialog.as_mut().and_then(Dialog::take_unread) {
            self.start(filing::preview(path, &self.filing.reading), JobResult::Previewed);
        }
        true
    }
}

/// Whether input that needs the cells or the clipboard must wait for a job of this kind to end.
fn holds_input(kind: JobKind) -> bool {
    matches!(kind, JobKind::Edit | JobKind::Clipboard)
}
