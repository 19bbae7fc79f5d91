//! Sets up an explorer's parts for its first pattern.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use coordlife::Pattern;
use coordlife::format::{BoardChoice, ReadOptions};
use coordlife::save::{Exporter, Target};

use super::Explorer;
use super::ending::Ending;
use crate::explorer::filing::{self, Filing};
use crate::explorer::settings::Settings;
use crate::explorer::shared::host::Host;
use crate::explorer::shared::jobs::Jobs;
use crate::explorer::shared::notices::Notices;
use crate::explorer::shared::recent::Recent;
use crate::explorer::shared::soups::Searching;
use crate::explorer::tab::document::Document;
use crate::explorer::tab::editing::Editing;
use crate::explorer::tab::navigation::{Navigation, Room};
use crate::explorer::tab::scene::SceneCache;
use crate::explorer::ui::{TypeAhead, Ui};

/// What the command line asked for.
pub struct Launch {
    /// With none, it opens on the acorn, running.
    pub pattern: Option<Pattern>,
    /// What the pattern was read from, which may be a file or a link.
    pub source: Option<PathBuf>,
    /// Whether the pattern has all that its source held, so that it may be saved there.
    pub is_source_whole: bool,
    pub reading: ReadOptions,
    pub exporter: Exporter,
    /// Where to save on exit.
    pub output: Option<Target>,
    /// Seeds random fills and names recovery files, so it must differ between running explorers.
    pub seed: u64,
}

impl Explorer {
    pub fn new(launch: Launch, room: Room, host: Arc<dyn Host>) -> Result<Self> {
        let Launch { pattern, source, is_source_whole, reading, exporter, output, seed } = launch;
        let mut notices = Notices::default();
        let settings = Settings::load(&*host, &mut notices);
        let navigation = Navigation::new(settings.screen, room);
        let is_demonstration = pattern.is_none();
        let pattern =
            pattern.map_or_else(|| filing::demonstration(&reading, settings.board), Ok)?;
        let chosen_board = pattern.board.filter(|_| {
            is_demonstration || reading.board != BoardChoice::Own || reading.rule.is_some()
        });
        // With `--output`, the source is not written.
        let is_own_file = is_source_whole && output.is_none();
        let file =
            source.as_ref().and_then(|path| filing::file_at(host.files(), path, is_own_file));
        let mut document =
            Document::new(pattern, file.clone(), exporter.running.clone(), seed, host.clone());
        document.playback.usual_speed = settings.speed;
        document.traces.keep_fossils(settings.fossils);
        if is_demonstration {
            document.demonstrate();
        }
        let recent = if settings.remember { Recent::load(&*host) } else { Recent::default() };
        let filing = Filing::new(reading, exporter, output, recent);
        let mut explorer = Self {
            jobs: Jobs::new(host.clone()),
            notices,
            document,
            navigation,
            searching: Searching::new(seed),
            editing: Editing::new(filing.load_user_pattern(&*host), seed),
            scene: SceneCache::default(),
            settings,
            filing,
            ui: Ui::new(host.now()),
            type_ahead: TypeAhead::default(),
            ending: Ending::default(),
            chosen_board,
            shown: None,
            host,
        };
        explorer.navigation.set_skewed(explorer.document.pattern().rule.is_hexagonal());
        explorer.scene.read_labels(explorer.document.pattern());
        if !is_demonstration {
            explorer.start_script();
        }
        let files = explorer.host.files();
        if let Some(place) = source.as_ref().and_then(|source| filing::linked_place(files, source))
        {
            explorer.navigation.show_link(place);
            // Otherwise the first resize would fit the pattern, and lose the link's view.
            explorer.type_ahead.note_use();
        }
        if let Some(file) = file {
            explorer.note_used(&file.path, true);
            explorer.filing.browsed = source;
        }
        Ok(explorer)
    }
}
