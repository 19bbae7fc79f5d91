//! [`Explorer`] owns all the parts, and passes each part only what it needs.
//!
//! This file has the main loop, and `launch` sets the parts up. `input` decides when input is obeyed.
//! `commands`, `edits`, `files`, `soups` and `finder` send each command to its part, and `messages` does the
//! same for the results of jobs. They all work on the tab in front, which `tabs` changes. `quit`
//! saves the user's work when the program ends.

mod commands;
#[cfg(target_family = "wasm")]
mod controls;
mod edits;
mod ending;
mod files;
mod finder;
mod hidden;
mod input;
mod job_result;
mod launch;
mod messages;
mod opening;
#[cfg(target_family = "wasm")]
mod page;
mod quit;
mod soups;
mod tabs;

use std::sync::Arc;

use anyhow::Result;
use coordlife::Cell;

#[cfg(target_family = "wasm")]
pub use self::controls::{Control, control};
use self::ending::Ending;
use self::hidden::HiddenTabs;
use self::job_result::JobResult;
pub use self::launch::{GivenPattern, Launch};
pub use self::tabs::TabLabel;
use super::command::{Command, Errand};
use super::filing::Filing;
use super::finder::Finds;
use super::settings::Settings;
use super::shared::host::Host;
use super::shared::jobs::{Job, JobKind, Jobs};
use super::shared::notices::Notices;
use super::shared::palette::Colours;
use super::shared::soups::Searching;
use super::tab::Tab;
use super::tab::document::{FRAME, RecoveryFolder, Version};
use super::tab::navigation::{Camera, Look, Room};
use super::tab::scene::{CursorLook, Refresh, Scene};
use super::tab::study;
use super::ui::dialog::Dialog;
use super::ui::{Keyboard, Labels, Motion, OpenMenu, Parts, Status, Topic, TypeAhead, Ui, keymap};
use crate::clock::Instant;

pub struct Explorer {
    host: Arc<dyn Host>,
    jobs: Jobs<JobResult>,
    notices: Notices,
    /// The tab in front.
    tab: Tab,
    hidden: HiddenTabs,
    recovery_folder: Option<Arc<RecoveryFolder>>,
    searching: Searching,
    finds: Option<Finds>,
    /// Whether the user has only looked about since asking the finder.
    is_awaiting_finds: bool,
    settings: Settings,
    filing: Filing,
    ui: Ui,
    type_ahead: TypeAhead,
    ending: Ending,
    errand: Option<Errand>,
    /// The appearance at the last `take_stale`, or `None` if a redraw is certainly needed.
    shown: Option<Appearance>,
}

/// What can change on screen with no input and no message.
#[derive(PartialEq)]
struct Appearance {
    version: Version,
    camera: Camera,
    engine: coordlife::Engine,
    destination: Option<u64>,
    progress: Option<String>,
    cursor: CursorLook,
    pointer: Option<Cell>,
    topic: Option<Topic>,
}

impl Explorer {
    /// Takes the results of background jobs, and does whatever is due.
    pub fn tick(&mut self) {
        self.take_messages();
        self.take_input();
        // An edit is made from the generation on screen, which must stay there until it is done.
        if !self.jobs.has(JobKind::Edit) {
            let view = self.camera().view().area();
            self.attempt(|explorer| explorer.tab.document.tick(view, &mut explorer.notices));
            self.take_input();
        }
        let now = self.host.now();
        if let Some((columns, rows)) = self.ui.keyboard.scrolled(self.camera().view().columns, now)
        {
            self.attempt(|explorer| explorer.execute(Look::Scroll(columns, rows).into()));
            self.ui.light_cursor(now);
        }
        self.tab.navigation.glide_on(now);
        if !self.jobs.has(JobKind::Bulk)
            && let Some(job) = self.tab.navigation.bulk_job(self.tab.document.pattern())
        {
            self.start(job, JobResult::Bulk);
        }
        self.play_films(now);
        self.search_soups_if_due();
        self.find_if_due();
        self.back_up_if_due();
        self.drop_closed_tabs();
        self.end_if_written();
    }

    /// When [`tick`](Self::tick) is next due, unless the host calls for it sooner.
    pub fn deadline(&self) -> Instant {
        let now = self.host.now();
        let next_beat =
            if self.jobs.has(JobKind::Edit) { None } else { self.tab.document.playback.deadline() };
        let others = [
            next_beat,
            self.tab.navigation.is_gliding().then(|| now + FRAME / 2),
            self.next_backup(),
            self.searching.deadline(),
            self.finds.as_ref().and_then(Finds::deadline),
            self.ui.dialog.as_ref().and_then(|dialog| dialog.projector.deadline()),
            self.jobs.deadline(),
            self.type_ahead.waits_until(now),
        ];
        others.into_iter().flatten().fold(self.ui.deadline(now), Instant::min)
    }

    /// Whether there is anything new to draw since this was last asked.
    pub fn take_stale(&mut self) -> bool {
        let appearance = Some(Appearance {
            version: self.tab.document.state().version(),
            camera: *self.camera(),
            engine: self.tab.document.playback.engine(),
            destination: self.tab.document.playback.destination(),
            progress: self.status().progress(),
            cursor: self.ui.cursor_look(self.host.now()),
            topic: self.ui.topic,
            pointer: self.ui.mouse.cell(self.camera().view()),
        });
        let is_stale = self.shown != appearance;
        self.shown = appearance;
        is_stale
    }

    /// What to draw now. Anything that is slow to work out is begun, and is in a later scene.
    pub fn scene(&mut self) -> Scene {
        let camera = *self.camera();
        let search = study::search(&self.filing.exporter.running);
        let is_under_way = self.jobs.has(JobKind::Insight);
        let insight = self.tab.scene.refresh_insight(
            &self.tab.document,
            &camera,
            &self.tab.editing,
            search,
            is_under_way,
        );
        self.refresh(insight, JobKind::Insight, JobResult::Insight);
        let is_under_way = self.jobs.has(JobKind::Picture);
        let picture = self.tab.scene.refresh_picture(
            &self.tab.document,
            camera,
            &self.tab.editing,
            self.settings.colours == Colours::Age,
            is_under_way,
        );
        self.refresh(picture, JobKind::Picture, JobResult::Picture);
        if !self.jobs.has(JobKind::Surroundings)
            && let Some(job) =
                self.tab.scene.refresh_surroundings(&self.tab.document, &self.tab.navigation)
        {
            self.start(job, JobResult::Surroundings);
        }
        let mut scene = self.tab.scene.scene(
            &self.tab.document,
            &camera,
            &self.tab.editing,
            self.ui.cursor_look(self.host.now()),
        );
        scene.ghosts.extend(self.partial_result(&scene.picture.camera.sheet()));
        scene
    }

    pub fn status(&self) -> Status<'_> {
        Status {
            parts: self.parts(),
            ui: &self.ui,
            notices: &self.notices,
            slow_job: self.jobs.slow(),
        }
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.ui.dialog.as_ref()
    }

    pub fn menu(&self) -> Option<OpenMenu> {
        self.ui.menu
    }

    pub fn camera(&self) -> &Camera {
        self.tab.navigation.camera()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn keyboard(&self) -> &Keyboard {
        &self.ui.keyboard
    }

    /// What the front end has been asked to do since this was last called.
    pub fn take_errand(&mut self) -> Option<Errand> {
        self.errand.take()
    }

    pub fn labels(&self) -> Labels {
        self.ui.keyboard.labels
    }

    pub fn is_running(&self) -> bool {
        self.tab.document.playback.is_running()
    }

    /// Whether an earlier command has yet to take effect.
    pub fn is_busy(&self) -> bool {
        self.tab.document.playback.destination().is_some() || self.type_ahead.first().is_some()
    }

    /// The labels and the commands of the buttons beside the menus.
    pub fn buttons(&self) -> [(&'static str, Command); 9] {
        keymap::buttons(Motion::of(&self.tab.document, self.host.now()), self.ui.mouse.tool)
    }

    /// Whether there is a strip of states, and another panel.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn panels(&self) -> (bool, bool) {
        use super::tab::scene::Panel::{Card, Graph, Overview};
        let has_panel =
            [Overview, Graph, Card].into_iter().any(|panel| self.tab.scene.shows(panel));
        (self.strip().is_some(), has_panel)
    }

    pub fn set_labels(&mut self, labels: Labels) {
        self.ui.keyboard.labels = labels;
    }

    /// Until the user does anything, a pattern that was asked for stays fitted to the room.
    pub fn set_room(&mut self, room: Room) {
        for tab in self.hidden.in_order_mut(&mut self.tab) {
            // On a small screen a panel takes much of the view, and must not hide what it is about.
            let bounds = room.small_dot.and_then(|_| tab.document.colony().bounds());
            let shown = bounds.filter(|&area| tab.navigation.camera().view().shows(area));
            tab.navigation.set_room(room);
            if let Some(area) = shown {
                tab.navigation.make_room_for(area);
            }
            let is_still = tab.document.script().autostart || !tab.document.playback.is_running();
            if !self.type_ahead.has_been_used() && is_still {
                tab.show_as_opened(&mut self.notices);
            }
        }
    }

    /// Lets the view fill a window that has been maximised.
    pub fn fill_room(&mut self) {
        self.tab.navigation.fill_room();
    }

    /// Notes the window's size, for the settings.
    pub fn set_window_size(&mut self, size: [u32; 2]) {
        self.settings.set_window_size(size);
    }

    pub(super) fn parts(&self) -> Parts<'_> {
        let Self { tab, hidden, searching, filing, settings, host, .. } = self;
        let Tab { document, navigation, editing, scene, .. } = tab;
        Parts {
            document,
            navigation,
            editing,
            scene,
            is_welcome: tab.is_welcome(),
            hidden_tabs: &hidden.open,
            searching,
            finds: self.finds.as_ref(),
            filing,
            settings,
            host,
        }
    }

    fn start<T: 'static>(&mut self, job: Job<T>, wrap: fn(Result<T>) -> JobResult) {
        self.jobs.start(job, self.tab.id, self.tab.document.subject(), wrap);
    }

    /// Starts or abandons the job of some `kind`, as a part of the scene needs.
    fn refresh<T: 'static>(
        &mut self,
        refresh: Refresh<T>,
        kind: JobKind,
        wrap: fn(Result<T>) -> JobResult,
    ) {
        match refresh {
            Refresh::Unchanged => {}
            Refresh::Done => _ = self.jobs.abandon(|other| other == kind),
            Refresh::Slow(job) => self.start(job, wrap),
        }
    }

    /// Keeps a dialog's live pictures going, for as long as it is open.
    fn play_films(&mut self, now: Instant) {
        let Some(Dialog { list: Some(list), projector, .. }) = &mut self.ui.dialog else {
            self.jobs.abandon(|kind| kind == JobKind::Preview);
            return;
        };
        if projector.animate(list, now) {
            self.shown = None;
        }
        if let Some(job) = projector.job(list) {
            self.start(job, JobResult::Filmed);
        }
    }

    fn back_up_if_due(&mut self) {
        for Tab { id, document, .. } in std::iter::once(&mut self.tab).chain(self.hidden.all_mut())
        {
            if let Some(job) = document.recovery.job_due(&self.filing.exporter) {
                self.jobs.start(job, *id, document.subject(), JobResult::BackedUp);
            }
        }
    }

    fn next_backup(&self) -> Option<Instant> {
        self.all_tabs().filter_map(|tab| tab.document.recovery.deadline()).min()
    }

    /// Forgets what the other parts knew of the last document.
    fn start_over(&mut self) {
        self.tab.start_over();
        self.ui.mouse.release();
        self.abandon_outdated();
    }

    fn abandon_outdated(&mut self) {
        let abandoned = self.jobs.abandon_outdated(self.tab.document.subject());
        if abandoned.contains(&JobKind::Study) && self.notices.latest().is_none() {
            self.notices.say("The analysis was stopped, because the pattern changed");
        }
    }

    /// Does something that may change the document, and then lets the other parts catch up. If it
    /// fails, the hint line says why.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        self.tab.note_outlook();
        let (tab, subject) = (self.tab.id, self.tab.document.subject());
        let Version { generation, described, .. } = self.tab.document.state().version();
        if let Err(error) = action(self) {
            self.notices.complain(error);
            self.shown = None;
        }
        if self.tab.id != tab {
            self.shown = None;
            return;
        }
        if self.tab.document.subject() != subject {
            self.tab.navigation.end_tour();
            self.tab.navigation.set_skewed(self.tab.document.pattern().rule.is_hexagonal());
            self.tab.scene.set_card(None);
            self.abandon_outdated();
        }
        let is_same_document = self.tab.document.subject().document == subject.document;
        if is_same_document && self.tab.document.generation() != generation {
            self.tab.navigation.track(self.tab.document.pattern(), generation, &mut self.notices);
        }
        if self.tab.document.state().version().described != described {
            self.tab.scene.read_labels(self.tab.document.pattern());
        }
    }
}
