//! What only the web page needs, because it can be reloaded at any moment and stores its own files.

use std::path::Path;

use super::Explorer;
use crate::explorer::command::Tool;
use crate::explorer::filing::File;
use crate::explorer::settings::Settings;
use crate::explorer::shared::jobs::{DocumentId, JobKind};
use crate::explorer::shared::recent::Recent;
use crate::explorer::tab::document::Time;
use crate::explorer::tab::navigation::Outlook;
use crate::explorer::ui::Input;

impl Explorer {
    /// The file that holds the work on screen.
    pub fn recovery_file(&self) -> Option<&Path> {
        self.document.recovery.present_file()
    }

    /// Restores the [`recovery_file`](Self::recovery_file) of an earlier explorer, if it is still there.
    pub fn restore_after_reload(&mut self, path: &Path) {
        let files = self.document.recovery.others();
        if let Some(file) = files.into_iter().find(|file| file.path == path) {
            self.input(Input::Command(File::Restore(file).into()));
        }
    }

    pub fn document_id(&self) -> DocumentId {
        self.document.subject().document
    }

    /// The generation that it is on its way to, or else the one on screen.
    pub fn wanted_generation(&self) -> u64 {
        self.document.playback.destination().unwrap_or(self.document.generation())
    }

    pub fn outlook(&self) -> Outlook {
        Outlook::new(self.camera(), self.editing.selected(self.camera()))
    }

    /// Goes to a generation and a view, and leaves any notice on screen.
    pub fn return_to(&mut self, generation: u64, outlook: &Outlook) {
        self.attempt(|explorer| {
            explorer.navigation.resume(outlook);
            explorer.editing.select(outlook.selection());
            let Self { document, notices, .. } = explorer;
            if generation == document.generation() {
                return Ok(());
            }
            document.execute(Time::To(generation.max(document.beginning())), notices)
        });
    }

    /// Whether a file is being read, or input is waiting that may ask for one.
    pub fn is_reading(&self) -> bool {
        self.jobs.has(JobKind::Read) || self.type_ahead.first().is_some()
    }

    /// Takes up the preferences and the user's pattern that another tab has stored. Otherwise this
    /// tab's next change would write the old ones back.
    pub fn reread_stored_files(&mut self) {
        let host = &*self.host;
        let mut stored = Settings::load(host, &mut Default::default());
        if stored.remember || self.settings.remember {
            stored.board = self.settings.board;
            self.document.traces.keep_fossils(stored.fossils);
            self.settings = stored;
        }
        self.filing.recent = Recent::load(host);
        self.editing.set_user_pattern(self.filing.load_user_pattern(host));
    }

    /// A page gets no time to write when it is closed. So while the pattern is not running, the
    /// next backup is made as soon as possible.
    pub fn back_up_soon_if_held(&mut self) {
        if !self.is_running() && self.document.playback.destination().is_none() {
            self.document.recovery.hasten();
        }
    }

    pub fn set_tool(&mut self, tool: Tool) {
        self.ui.mouse.tool = tool;
    }

    pub fn complain(&mut self, error: anyhow::Error) {
        self.attempt(|_| Err(error));
    }
}
