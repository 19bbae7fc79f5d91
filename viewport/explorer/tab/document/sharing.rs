//! What a document does because there are other tabs. Only the one in front has an engine, and it
//! gets the memory that the others leave.

use anyhow::Result;
use coordlife::{Options, Pattern};

use super::era::history_budget;
use super::{Document, TabPlace, change};

impl Document {
    /// Refuses a pattern that could not run with these `options`.
    pub fn check(pattern: &Pattern, options: &Options) -> Result<()> {
        change::check(pattern, options)
    }

    /// Goes on with any run or seek that [`hide`](Self::hide) interrupted.
    pub fn show(&mut self) {
        self.playback.wake(&self.present, self.traces.fossils());
    }

    pub fn hide(&mut self) {
        self.playback.rest();
    }

    /// Its unsaved work stays in a recovery file, once the recovery is idle.
    pub fn close(&mut self) {
        self.playback.hold();
        self.forget_checkpoints();
        self.recovery.note_closed(&self.present, self.unsaved());
        self.is_closed = true;
    }

    pub fn set_tab_place(&mut self, place: TabPlace) {
        if self.recovery.tab.replace(place) != Some(place) {
            self.back_up();
        }
    }

    /// The bytes that it takes while it is hidden.
    pub fn memory(&self) -> usize {
        let eras = if self.present.has_history() { self.present.latest.weight } else { 0 };
        self.present.memory() + eras + self.undo.memory() + self.playback.checkpoint_memory()
    }

    /// Going back will have to replay from the start.
    pub fn forget_checkpoints(&mut self) {
        self.playback.forget_checkpoints();
    }

    pub fn set_max_memory(&mut self, max_memory: usize) {
        self.options.max_memory = max_memory;
        self.undo.set_budget(history_budget(max_memory));
        self.playback.set_max_memory(max_memory);
    }
}
