//! One open pattern: its document, its view, and what is being done to it.

pub mod document;
pub mod editing;
pub mod navigation;
pub mod scene;
pub(super) mod study;

use std::path::PathBuf;

use coordlife::source::LinkView;
use coordlife::{Board, printable};

use self::document::{Document, DocumentFile};
use self::editing::Editing;
use self::navigation::{Navigation, Outlook};
use self::scene::SceneCache;
use super::shared::jobs::{DocumentId, TabId};
use super::shared::notices::Notices;
use crate::text::shortened;

const MAX_NAME_LENGTH: usize = 24;

pub struct Tab {
    pub id: TabId,
    pub document: Document,
    pub navigation: Navigation,
    pub editing: Editing,
    pub scene: SceneCache,
    /// The board that the user asked for. Unlike one from a file, it outlasts a clearing.
    pub chosen_board: Option<Board>,
    /// The file that was last opened here, or that could not be.
    pub browsed: Option<PathBuf>,
    /// The view that the pattern's link asked for.
    pub link_view: Option<LinkView>,
    /// The acorn that the program started with, if it was in this tab.
    pub welcome: Option<DocumentId>,
}

impl Tab {
    pub fn new(id: TabId, document: Document, navigation: Navigation) -> Self {
        let mut tab = Self {
            id,
            document,
            navigation,
            editing: Editing::default(),
            scene: SceneCache::default(),
            chosen_board: None,
            browsed: None,
            link_view: None,
            welcome: None,
        };
        tab.read_pattern();
        tab
    }

    pub fn name(&self) -> String {
        let file = self.document.file();
        let own_name = Some(self.document.pattern().name.clone()).filter(|name| !name.is_empty());
        // The patterns of one archive differ only in their own names.
        let own_file = file.filter(|file| file.target().is_some()).map(DocumentFile::name);
        let name = own_file.or(own_name).or(file.map(DocumentFile::name));
        printable(shortened(name.as_deref().unwrap_or("Untitled"), MAX_NAME_LENGTH))
    }

    /// Whether it shows the program's first acorn, which the user has neither changed nor run.
    pub fn is_welcome(&self) -> bool {
        self.document.is_demonstration() && self.welcome == Some(self.document.subject().document)
    }

    /// Whether it holds nothing of the user's, so that a pattern may be opened in it.
    pub fn is_untouched(&self) -> bool {
        let is_blank = self.document.colony().is_empty() && !self.document.state().has_history();
        (is_blank || self.is_welcome()) && self.editing.sketch().is_none()
    }

    /// Forgets what the other parts knew of the last document.
    pub fn start_over(&mut self) {
        self.navigation.stop_tracking();
        self.navigation.end_tour();
        self.keep_sketch();
        self.editing.start_over();
        self.scene.start_over();
        self.link_view = None;
        self.read_pattern();
    }

    fn read_pattern(&mut self) {
        self.navigation.set_skewed(self.document.pattern().rule.is_hexagonal());
        self.scene.read_labels(self.document.pattern());
    }

    /// Keeps a picture that is still being typed as unsaved work, since it is about to go.
    pub fn keep_sketch(&mut self) {
        if let Some(sketch) = self.editing.sketch() {
            self.document.keep_apart(sketch.cells().clone().into(), "A typed picture");
        }
    }

    pub fn outlook(&self) -> Outlook {
        let camera = self.navigation.camera();
        Outlook::new(camera, self.editing.selected(camera))
    }

    /// Tells the document of the view and the selection, which it keeps for undo and recovery.
    pub fn note_outlook(&mut self) {
        let outlook = self.outlook();
        self.document.set_outlook(outlook);
    }

    pub fn resume(&mut self, outlook: &Outlook) {
        self.navigation.resume(outlook);
        self.editing.select(outlook.selection());
    }

    /// Sets the view as the pattern's link or its script asks, or else shows the whole pattern.
    pub fn show_as_opened(&mut self, notices: &mut Notices) {
        let Self { document, navigation, .. } = self;
        if document.script().autostart {
            // The run may have begun, and the script's view is of the start.
            navigation.show_scripted(&document.state().start().pattern, document.script());
            navigation.track(document.pattern(), document.beginning(), notices);
        } else {
            navigation.show_scripted(document.pattern(), document.script());
        }
        if let Some(view) = self.link_view {
            navigation.show_link(view);
        }
    }
}
