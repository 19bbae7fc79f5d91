//! What only the web page needs, because it can be reloaded at any moment and stores its own files.

use std::path::Path;

use super::Explorer;
use crate::explorer::command::Tool;
use crate::explorer::settings::Settings;
use crate::explorer::shared::jobs::{DocumentId, JobKind};
use crate::explorer::shared::recent::Recent;
use crate::explorer::tab::Tab;
use crate::explorer::tab::document::Time;
use crate::explorer::tab::navigation::Outlook;

impl Explorer {
    /// The file that holds the work on screen.
    pub fn recovery_file(&self) -> Option<&Path> {
        self.tab.document.recovery.present_file()
    }

    /// Restores the [`recovery_file`](Self::recovery_file) of an earlier explorer, if it is still
    /// there, with that explorer's other tabs.
    pub fn restore_after_reload(&mut self, path: &Path) {
        let files = self.tab.document.recovery.others();
        if let Some(file) = files.iter().find(|file| file.path == path) {
            let tabs = file.open_tabs(&files, self.host.files());
            self.start_restoring(if tabs.contains(file) { tabs } else { vec![file.clone()] });
            self.type_ahead.note_use();
        }
    }

    pub fn document_id(&self) -> DocumentId {
        self.tab.document.subject().document
    }

    /// The generation that it is on its way to, or else the one on screen.
    pub fn wanted_generation(&self) -> u64 {
        self.tab.document.playback.destination().unwrap_or(self.tab.document.generation())
    }

    pub fn outlook(&self) -> Outlook {
        self.tab.outlook()
    }

    /// Goes to a generation and a view, and leaves any notice on screen.
    pub fn return_to(&mut self, generation: u64, outlook: &Outlook) {
        self.attempt(|explorer| {
            explorer.tab.resume(outlook);
            let Self { tab: Tab { document, .. }, notices, .. } = explorer;
            if generation == document.generation() {
                return Ok(());
            }
            document.execute(Time::To(generation.max(document.beginning())), notices)
        });
    }

    /// Whether a file is being read, or input is waiting that may ask for one.
    pub fn is_reading(&self) -> bool {
        self.jobs.has_any(JobKind::reads) || self.type_ahead.first().is_some()
    }

    /// Takes up the preferences and the user's pattern that another tab has stored. Otherwise this
    /// tab's next change would write the old ones back.
    pub fn reread_stored_files(&mut self) {
        let host = &*self.host;
        let mut stored = Settings::load(host, &mut self.notices);
        if stored.remember || self.settings.remember {
            stored.board = self.settings.board;
            self.tab.document.traces.keep_fossils(stored.fossils);
            self.settings = stored;
            self.ui.keyboard.set_own_keys(&self.settings.keys, &mut self.notices);
        }
        self.filing.recent = Recent::load(host);
        self.tab.editing.set_user_pattern(self.filing.load_user_pattern(host));
    }

    /// Stores `text` as `settings.toml`, and takes it up.
    pub fn adopt_settings(&mut self, text: &[u8]) {
        self.attempt(|explorer| {
            explorer.ui.dialog = None;
            Settings::replace_file(&*explorer.host, text)?;
            explorer.notices.say("These are now the settings");
            explorer.settings.remember = true;
            explorer.reread_stored_files();
            Ok(())
        });
    }

    /// A page gets no time to write when it is closed. So while the pattern is not running, the
    /// next backup is made as soon as possible.
    pub fn back_up_soon_if_held(&mut self) {
        self.hidden.all_mut().for_each(|tab| tab.document.recovery.hasten());
        if !self.is_running() && self.tab.document.playback.destination().is_none() {
            self.tab.document.recovery.hasten();
        }
    }

    pub fn set_tool(&mut self, tool: Tool) {
        self.ui.mouse.tool = tool;
    }

    pub fn complain(&mut self, error: anyhow::Error) {
        self.attempt(|_| Err(error));
    }
}
