//! A read-only view of the explorer's other parts, for the status and the dialogs.

use std::sync::Arc;

use crate::explorer::filing::Filing;
use crate::explorer::settings::Settings;
use crate::explorer::shared::host::Host;
use crate::explorer::shared::soups::Searching;
use crate::explorer::tab::document::Document;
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
    pub filing: &'a Filing,
    pub settings: &'a Settings,
    pub host: &'a Arc<dyn Host>,
}
