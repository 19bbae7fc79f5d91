//! [`Explorer`] owns all the parts, and passes each part only what it needs.
//!
//! This file has the main loop, and `launch` sets the parts up. `input` decides when input is obeyed.
//! `commands`, `edits`, `files` and `soups` send each command to its part, and `messages` does the
//! same for the results of jobs. `quit` saves the user's work when the program ends.

mod commands;
mod edits;
mod ending;
mod files;
mod input;
mod job_result;
mod launch;
mod messages;
#[cfg(target_family = "wasm")]
mod page;
mod quit;
mod script;
mod soups;

use std::sync::Arc;

use anyhow::Result;
use coordlife::{Board, Cell};

use self::ending::Ending;
use self::job_result::JobResult;
pub use self::launch::Launch;
use super::filing::Filing;
use super::settings::Settings;
use super::shared::host::Host;
use super::shared::jobs::{Job, JobKind, Jobs};
use super::shared::notices::Notices;
use super::shared::soups::Searching;
use super::tab::document::{Document, FRAME, Version};
use super::tab::editing::Editing;
use super::tab::navigation::{Camera, Look, Navigation, Outlook, Room};
use super::tab::scene::{CursorLook, Refresh, Scene, SceneCache};
use super::tab::study;
use super::ui::dialog::Dialog;
use super::ui::{Labels, Motion, OpenMenu, Parts, Status, TypeAhead, Ui};
use crate::clock::Instant;

pub struct Explorer {
    host: Arc<dyn Host>,
    jobs: Jobs<JobResult>,
    notices: Notices,
    document: Document,
    navigation: Navigation,
    searching: Searching,
    editing: Editing,
    scene: SceneCache,
    settings: Settings,
    filing: Filing,
    ui: Ui,
    type_ahead: TypeAhead,
    ending: Ending,
    /// The board that the user asked for. Unlike one from a file, it outlasts a clearing.
    chosen_board: Option<Board>,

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
}

impl Explorer {
    /// Takes the results of background jobs, and does whatever is due.
    pub fn tick(&mut self) {
        self.take_messages();
        self.take_input();
        // An edit is made from the generation on screen, which must stay there until it is done.
        if !self.jobs.has(JobKind::Edit) {
            let view = self.camera().view().area();
            self.attempt(|explorer| explorer.document.tick(view, &mut explorer.notices));
            self.take_input();
        }
        let now = self.host.now();
        if let Some((columns, rows)) = self.ui.keyboard.scrolled(self.camera().view().columns, now)
        {
            self.attempt(|explorer| explorer.execute(Look::Scroll(columns, rows).into()));
            self.ui.light_cursor(now);
        }
        self.navigation.glide_on(now);
        if !self.jobs.has(JobKind::Bulk)
            && let Some(job) = self.navigation.bulk_job(self.document.pattern())
        {
            self.start(job, JobResult::Bulk);
        }
        self.run_sample_soup(now);
        self.search_soups_if_due();
        self.back_up_if_due();
        self.end_if_written();
    }

    /// When [`tick`](Self::tick) is next due, unless the host calls for it sooner.
    pub fn deadline(&self) -> Instant {
        let now = self.host.now();
        let next_beat =
            if self.jobs.has(JobKind::Edit) { None } else { self.document.playback.deadline() };
        let others = [
            next_beat,
            self.navigation.is_gliding().then(|| now + FRAME / 2),
            self.document.recovery.deadline(),
            self.searching.deadline(),
            self.ui.dialog.as_ref().and_then(Dialog::deadline),
            self.jobs.deadline(),
            self.type_ahead.waits_until(now),
        ];
        others.into_iter().flatten().fold(self.ui.deadline(now), Instant::min)
    }

    /// Whether there is anything new to draw since this was last asked.
    pub fn take_stale(&mut self) -> bool {
        let appearance = Some(Appearance {
            version: self.document.state().version(),
            camera: *self.camera(),
            engine: self.document.playback.engine(),
            destination: self.document.playback.destination(),
            progress: self.status().progress(),
            cursor: self.ui.cursor_look(self.host.now()),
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
        let insight = self.scene.refresh_insight(
            &self.document,
            &camera,
            &self.editing,
            search,
            is_under_way,
        );
        self.refresh(insight, JobKind::Insight, JobResult::Insight);
        let is_under_way = self.jobs.has(JobKind::Picture);
        let picture =
            self.scene.refresh_picture(&self.document, camera, &self.editing, is_under_way);
        self.refresh(picture, JobKind::Picture, JobResult::Picture);
        if !self.jobs.has(JobKind::Surroundings)
            && let Some(job) = self.scene.refresh_surroundings(&self.document, &self.navigation)
        {
            self.start(job, JobResult::Surroundings);
        }
        self.scene.scene(
            &self.document,
            &camera,
            &self.editing,
            self.ui.cursor_look(self.host.now()),
        )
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
        self.navigation.camera()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn labels(&self) -> Labels {
        self.ui.keyboard.labels
    }

    pub fn is_running(&self) -> bool {
        self.document.playback.is_running()
    }

    /// Whether an earlier command has yet to take effect.
    pub fn is_busy(&self) -> bool {
        self.document.playback.destination().is_some() || self.type_ahead.first().is_some()
    }

    pub fn motion(&self) -> Motion {
        Motion::of(&self.document, self.host.now())
    }

    pub fn set_labels(&mut self, labels: Labels) {
        self.ui.keyboard.labels = labels;
    }

    /// Until the user does anything, a pattern that was asked for stays fitted to the room.
    pub fn set_room(&mut self, room: Room) {
        self.navigation.set_room(room);
        if !self.type_ahead.has_been_used()
            && (self.document.script().autostart || !self.is_running())
        {
            self.show_as_scripted();
        }
    }

    /// Notes the window's size, for the settings.
    pub fn set_window_size(&mut self, size: [u32; 2]) {
        self.settings.set_window_size(size);
    }

    pub(super) fn parts(&self) -> Parts<'_> {
        let Self {
            document, navigation, searching, editing, scene, filing, settings, host, ..
        } = self;
        Parts { document, navigation, searching, editing, scene, filing, settings, host }
    }

    fn start<T: 'static>(&mut self, job: Job<T>, wrap: fn(Result<T>) -> JobResult) {
        self.jobs.start(job, self.document.subject(), wrap);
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

    /// Keeps the soup of the Rule dialog going, for as long as that is open.
    fn run_sample_soup(&mut self, now: Instant) {
        let Some(dialog) = &mut self.ui.dialog else {
            self.jobs.abandon(|kind| kind == JobKind::Preview);
            return;
        };
        if let Some(job) = dialog.sample_job() {
            self.start(job, JobResult::Sampled);
        } else if dialog.animate(now) {
            self.shown = None;
        }
    }

    fn back_up_if_due(&mut self) {
        if let Some(job) = self.document.recovery.job_due(&self.filing.exporter) {
            self.start(job, JobResult::BackedUp);
        }
    }

    /// Forgets what the other parts knew of the last document.
    fn start_over(&mut self) {
        self.navigation.stop_tracking();
        self.keep_sketch();
        self.editing.start_over();
        self.scene.start_over();
        self.ui.mouse.release();
    }

    /// Tells the document of the view and the selection, which it keeps for undo and recovery.
    fn note_outlook(&mut self) {
        let camera = self.navigation.camera();
        self.document.set_outlook(Outlook::new(camera, self.editing.selected(camera)));
    }

    /// Does something that may change the document, and then lets the other parts catch up. If it
    /// fails, the hint line says why.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        self.note_outlook();
        let subject = self.document.subject();
        let Version { generation, described, .. } = self.document.state().version();
        if let Err(error) = action(self) {
            self.notices.complain(error);
            self.shown = None;
        }
        if self.document.subject() != subject {
            self.navigation.end_tour();
            self.navigation.set_skewed(self.document.pattern().rule.is_hexagonal());
            self.scene.set_card(None);
            let abandoned = self.jobs.abandon_outdated(self.document.subject());
            if abandoned.contains(&JobKind::Study) && self.notices.latest().is_none() {
                self.notices.say("The analysis was stopped, because the pattern changed");
            }
        }
        let is_same_document = self.document.subject().document == subject.document;
        if is_same_document && self.document.generation() != generation {
            self.navigation.track(self.document.pattern(), generation, &mut self.notices);
        }
        if self.document.state().version().described != described {
            self.scene.read_labels(self.document.pattern());
        }
    }
}
