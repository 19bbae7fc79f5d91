//! A read-only view of the explorer's other parts, for the status and the dialogs.

use std::sync::Arc;

use crate::explorer::filing::Filing;
use crate::explorer::finder::Finds;
use crate::explorer::settings::Settings;
use crate::explorer::shared::host::Host;
use crate::explorer::shared::soups::Searching;
use crate::explorer::tab::Tab;
use crate::explorer::tab::document::{Document, RecoveryFile};
use crate::explorer::tab::editing::Editing;
use crate::explorer::tab::navigation::Navigation;
use crate::explorer::tab::scene::SceneCache;

#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub document: &'a Document,
    pub navigation: &'a Navigation,
    pub searching: &'a Searching,
    pub editing: &'a Editing,
    pub scene: &'a SceneCache,
    /// Whether the tab in front shows the program's first acorn.
    pub is_welcome: bool,
    pub hidden_tabs: &'a [Tab],
    pub finds: Option<&'a Finds>,
    pub filing: &'a Filing,
    pub settings: &'a Settings,
    pub host: &'a Arc<dyn Host>,
}

impl Parts<'_> {
    /// The unsaved work that is not open in any tab, newest first.
    pub fn unsaved_work(&self) -> Vec<RecoveryFile> {
        let is_open = |file: &RecoveryFile| {
            self.hidden_tabs
                .iter()
                .any(|tab| tab.document.recovery.present_file() == Some(&file.path))
        };
        self.document.recovery.unsaved_work().filter(|file| !is_open(file)).collect()
    }
}
