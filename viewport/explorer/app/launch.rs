//! Sets up an explorer's parts for its first patterns.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use coordlife::Pattern;
use coordlife::format::{BoardChoice, ReadOptions};
use coordlife::save::{Exporter, Target};
use coordlife::source::LinkView;

use super::Explorer;
use super::ending::Ending;
use super::hidden::HiddenTabs;
use crate::explorer::filing::{self, Filing};
use crate::explorer::settings::Settings;
use crate::explorer::shared::host::Host;
use crate::explorer::shared::jobs::{Jobs, TabId};
use crate::explorer::shared::notices::Notices;
use crate::explorer::shared::recent::Recent;
use crate::explorer::shared::soups::Searching;
use crate::explorer::tab::Tab;
use crate::explorer::tab::document::{Document, Origin, RecoveryFolder, State};
use crate::explorer::tab::editing::Editing;
use crate::explorer::tab::navigation::{Navigation, Room};
use crate::explorer::ui::{TypeAhead, Ui};

/// A pattern that has been read before the explorer starts.
pub struct GivenPattern {
    pub pattern: Pattern,
    /// What it was read from, which may be a file or a link.
    pub source: PathBuf,
    /// Whether it has all that its source held, so that it may be saved there.
    pub is_whole: bool,
}

/// What the command line asked for.
pub struct Launch {
    /// Each gets a tab. With none, it opens on the acorn, running.
    pub patterns: Vec<GivenPattern>,
    pub reading: ReadOptions,
    pub exporter: Exporter,
    /// Where to save on exit.
    pub output: Option<Target>,
    /// Seeds random fills and names recovery files, so it must differ between running explorers.
    pub seed: u64,
}

impl Explorer {
    pub fn new(launch: Launch, room: Room, host: Arc<dyn Host>) -> Result<Self> {
        let Launch { patterns, reading, exporter, output, seed } = launch;
        let mut notices = Notices::default();
        let settings = Settings::load(&*host, &mut notices);
        let mut patterns = patterns
            .into_iter()
            .map(|GivenPattern { pattern, source, is_whole }| {
                // With `--output`, the source is not written.
                let file = filing::file_at(host.files(), &source, is_whole && output.is_none());
                (pattern, file, filing::linked_place(host.files(), &source))
            })
            .collect::<Vec<_>>()
            .into_iter();
        let first = patterns.next();
        let is_welcome = first.is_none();
        let (pattern, file, link_view) = match first {
            Some(first) => first,
            None => (filing::demonstration(&reading, settings.board)?, None, None),
        };
        let is_board_chosen =
            is_welcome || reading.board != BoardChoice::Own || reading.rule.is_some();

        let recovery_folder = RecoveryFolder::new(seed, host.clone());
        let document = Document::new(
            State::new(pattern),
            Origin::opened(file),
            exporter.running.clone(),
            recovery_folder.clone(),
            host.clone(),
        );
        let mut tab = Tab::new(TabId::default(), document, Navigation::new(settings.screen, room));
        let recent = if settings.remember { Recent::load(&*host) } else { Recent::default() };
        let filing = Filing::new(reading, exporter, output, recent);
        tab.editing = Editing::new(filing.load_user_pattern(&*host), seed);
        tab.document.playback.usual_speed = settings.speed;
        tab.document.traces.keep_fossils(settings.fossils);
        tab.document.recovery.make_offer();
        tab.document.show();
        let mut ui = Ui::new(host.now());
        ui.keyboard.set_own_keys(&settings.keys, &mut notices);
        let mut explorer = Self {
            jobs: Jobs::new(host.clone()),
            notices,
            tab,
            hidden: HiddenTabs::default(),
            recovery_folder,
            searching: Searching::new(seed),
            finds: None,
            is_awaiting_finds: false,
            settings,
            filing,
            ui,
            type_ahead: TypeAhead::default(),
            ending: Ending::default(),
            errand: None,
            shown: None,
            host,
        };
        if is_welcome {
            explorer.tab.document.demonstrate();
            explorer.tab.welcome = Some(explorer.tab.document.subject().document);
        }
        explorer.start_tab(link_view, is_board_chosen);
        let news = explorer.notices.clone();
        for (pattern, file, link_view) in patterns {
            explorer.add_tab(State::new(pattern), Origin::opened(file))?;
            explorer.start_tab(link_view, is_board_chosen);
        }
        explorer.show_tab(0);
        explorer.rearrange_tabs();
        explorer.notices = news;
        Ok(explorer)
    }

    fn start_tab(&mut self, link_view: Option<LinkView>, is_board_chosen: bool) {
        self.tab.chosen_board = self.tab.document.pattern().board.filter(|_| is_board_chosen);
        self.tab.link_view = link_view;
        if !self.tab.is_welcome() {
            self.start_script();
        }
        if let Some(file) = self.tab.document.file().cloned() {
            self.note_used(&file.path, true);
            self.tab.browsed = Some(file.path);
        }
    }
}
