//! Adds, shows and closes tabs, and shares the memory limit among them.

use anyhow::{Result, ensure};
use coordlife::Pattern;
use coordlife::format::ReadOptions;

use super::Explorer;
use crate::explorer::command::Tabs;
use crate::explorer::shared::jobs::TabId;
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::Tab;
use crate::explorer::tab::document::{Document, Origin, State, TabPlace, Unsaved};
use crate::explorer::tab::navigation::Navigation;
use crate::explorer::ui::keymap::restore_key;

const MAX_TABS: usize = 256;
/// The hidden tabs' memory is counted in this many parts of the limit. So a switch between small tabs
/// does not change the limit of the one in front, which would cost it its engine.
const MEMORY_PARTS: usize = 16;

/// What the strip shows of a tab.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TabLabel {
    pub name: String,
    pub is_in_front: bool,
    pub is_unsaved: bool,
}

impl Explorer {
    /// It is empty unless there are two tabs or more.
    pub fn tab_strip(&self) -> Vec<TabLabel> {
        let label = |tab: &Tab| TabLabel {
            name: tab.name(),
            is_in_front: tab.id == self.tab.id,
            is_unsaved: tab.document.unsaved() == Unsaved::Edits,
        };
        self.hidden.in_order(&self.tab).filter(|_| self.hidden.count() > 1).map(label).collect()
    }

    pub(super) fn use_tabs(&mut self, command: Tabs) -> Result<()> {
        let (count, front) = (self.hidden.count(), self.hidden.front_place());
        match command {
            Tabs::New => self.add_blank_tab()?,
            Tabs::Close(place) => self.close_tab(place.unwrap_or(front))?,
            Tabs::Show(place) => self.show_tab(place),
            Tabs::Next { is_forwards } => {
                ensure!(count > 1, "there is only one tab");
                self.show_tab((front + if is_forwards { 1 } else { count - 1 }) % count);
            }
        }
        Ok(())
    }

    /// The new tab has the rule of the one in front.
    fn add_blank_tab(&mut self) -> Result<()> {
        let rule = self.tab.document.pattern().rule.clone();
        self.add_tab(State::new(Pattern { rule, ..Pattern::default() }), Origin::opened(None))
    }

    /// Adds a tab at the right, and shows it.
    pub(super) fn add_tab(&mut self, state: State, origin: Origin) -> Result<()> {
        let options = self.filing.exporter.running.clone();
        Document::check(&state.pattern, &options)?;
        ensure!(self.hidden.count() < MAX_TABS, "{MAX_TABS} tabs are open: close one first");
        ensure!(
            state.pattern.colony.is_empty()
                || state.pattern.colony.memory() <= self.free_memory() / 2,
            "the open tabs leave no room for it in --max-memory: close one first"
        );
        let folder = self.recovery_folder.clone();
        let mut document = Document::new(state, origin, options, folder, self.host.clone());
        document.playback.usual_speed = self.tab.document.playback.usual_speed;
        let navigation = Navigation::new(self.camera().screen(), self.camera().room());
        let tab = Tab::new(self.hidden.next_id(), document, navigation);
        self.hidden.open.push(tab);
        self.show_tab(self.hidden.count() - 1);
        Ok(())
    }

    pub(super) fn show_tab(&mut self, place: usize) {
        if place == self.hidden.front_place() || place >= self.hidden.count() {
            return;
        }
        self.tab.note_outlook();
        let left = self.hidden.swap(&mut self.tab, place);
        left.document.hide();
        left.scene.forget_pictures();
        self.tab.editing.take_toolbox(&mut left.editing);
        self.jobs.set_front(self.tab.id);
        self.ui.mouse.release();
        self.tab.document.traces.keep_fossils(self.settings.fossils);
        self.rearrange_tabs();
        self.tab.document.show();
    }

    fn close_tab(&mut self, place: usize) -> Result<()> {
        if place >= self.hidden.count() {
            return Ok(());
        }
        if self.hidden.count() == 1 {
            self.add_blank_tab()?;
            self.tab.navigation = Navigation::new(self.settings.screen, self.camera().room());
        } else if place == self.hidden.front_place() {
            self.show_tab(if place + 1 < self.hidden.count() { place + 1 } else { place - 1 });
        }
        let tab = self.hidden.close(place);
        self.jobs.abandon_tab(tab.id);
        tab.keep_sketch();
        tab.document.close();
        if matches!(tab.document.unsaved(), Unsaved::Edits | Unsaved::Past) {
            let key =
                key_or(restore_key().spelt(self.ui.keyboard.labels), "Restore unsaved work".into());
            self.notices.say(format_args!("Closed {}. {key} brings it back", tab.name()));
        }
        self.rearrange_tabs();
        Ok(())
    }

    /// Drops the closed tabs whose work is safe.
    pub(super) fn drop_closed_tabs(&mut self) {
        let count = self.hidden.closed.len();
        let is_needed =
            |tab: &Tab| !tab.document.recovery.is_idle() || self.jobs.is_writing_for(tab.id);
        self.hidden.closed.retain(is_needed);
        if self.hidden.closed.len() < count {
            self.share_memory();
        }
    }

    /// Tells each tab its place, which its recovery file keeps.
    pub(super) fn rearrange_tabs(&mut self) {
        let front = self.tab.id;
        for (position, tab) in (0..).zip(self.hidden.in_order_mut(&mut self.tab)) {
            tab.document.set_tab_place(TabPlace { position, is_in_front: tab.id == front });
        }
        self.share_memory();
    }

    fn share_memory(&mut self) {
        let all = self.filing.exporter.running.max_memory;
        if self.hidden.memory() > all / 4 {
            self.hidden.all_mut().for_each(|tab| tab.document.forget_checkpoints());
        }
        let part = (all / MEMORY_PARTS).max(1);
        let taken = self.hidden.memory().next_multiple_of(part);
        self.tab.document.set_max_memory(all.saturating_sub(taken).max(part));
    }

    fn free_memory(&self) -> usize {
        let taken = self.hidden.memory() + self.tab.document.memory();
        self.filing.exporter.running.max_memory.saturating_sub(taken)
    }

    /// How to read patterns that must fit beside those that are open.
    pub(super) fn reading_for_new_tabs(&self) -> ReadOptions {
        let mut reading = self.filing.reading_text(None);
        let all = reading.max_memory;
        reading.max_memory = self.free_memory().clamp(all / MEMORY_PARTS, all);
        reading
    }

    /// The open tabs and the closed ones, with the one in front first.
    pub(super) fn all_tabs(&self) -> impl Iterator<Item = &Tab> {
        std::iter::once(&self.tab).chain(self.hidden.all())
    }

    pub(super) fn all_tabs_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        std::iter::once(&mut self.tab).chain(self.hidden.all_mut())
    }

    pub(super) fn tab_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.all_tabs_mut().find(|tab| tab.id == id)
    }
}
