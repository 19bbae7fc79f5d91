//! The explorer, free of any window or terminal.
//!
//! Data flows one way: a front end's [`Input`] becomes a [`Command`], which changes the state here;
//! the [`Scene`](scene::Scene), the status lines and the [`Dialog`] say what to draw. The time is
//! always an argument, so a test can replay a sitting with no clock.

pub mod actions;
pub mod camera;
mod command;
pub mod dialog;
pub mod input;
mod jobs;
pub mod scene;
pub mod status;
pub mod store;
#[cfg(test)]
mod tests;
pub mod time;
mod tracking;

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use coordlife::format::ReadOptions;
use coordlife::{Colony, Pattern};

use self::actions::{Floating, Places, Selection, Tour};
use self::camera::{Camera, Room};
pub use self::command::Command;
use self::dialog::Dialog;
use self::input::{Drag, Input, Key, Keyboard, Labels, Tool};
use self::jobs::{Jobs, Kind};
use self::scene::Axis;
use self::status::Notice;
use self::store::{Folders, Recovery, Settings};
use self::time::Timeline;
use self::tracking::Tracking;
use crate::files::export::{Exporter, Target};

/// Asks the front end, from any thread, to call [`Explorer::tick`] soon.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Input waits this long for a step or a file, so that quick keys act in the order of typing.
const TYPE_AHEAD: Duration = Duration::from_millis(500);
const CURSOR_FLASH: Duration = Duration::from_millis(500);

/// What the command line asked for.
pub struct Launch {
    /// With none, it opens on the acorn, running.
    pub pattern: Option<Pattern>,
    pub reading: ReadOptions,
    pub exporter: Exporter,
    /// Where to save on exit.
    pub output: Option<Target>,
    pub folders: Option<Folders>,
    pub seed: u64,
}

/// What only a front end can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Copy(String),
    /// It answers with [`Input::Paste`].
    FetchClipboard,
}

pub struct Explorer {
    timeline: Timeline,
    jobs: Jobs,

    camera: Camera,
    tracking: Option<Tracking>,
    places: Places,
    tour: Option<Tour>,
    shows_overview: bool,
    graph: Option<Axis>,

    keyboard: Keyboard,
    tool: Tool,
    drag: Option<Drag>,
    /// Input that waits for a step or a file, and since when.
    waiting: VecDeque<Input>,
    busy_since: Option<Instant>,

    selection: Option<Selection>,
    floating: Option<Floating>,
    /// The last text copied, for where there is no clipboard.
    copied: Option<String>,
    apgcode: Option<String>,
    user_pattern: Colony,
    seed: u64,

    dialog: Option<Dialog>,
    notice: Option<Notice>,
    effects: Vec<Effect>,

    settings: Settings,
    folders: Option<Folders>,
    recovery: Recovery,
    reading: ReadOptions,
    exporter: Exporter,
    output: Option<Target>,
    /// The file that Save writes without asking.
    document: Option<Target>,

    now: Instant,
    /// When the cursor was last lit. Any input lights it.
    flash: Instant,
    /// Whether there is anything new to draw.
    is_stale: bool,
    /// Whether the user has yet to do anything.
    is_fresh: bool,
    is_over: bool,
}

impl Explorer {
    pub fn new(launch: Launch, room: Room, wake: Waker, now: Instant) -> Result<Self> {
        let Launch { pattern, reading, exporter, output, folders, seed } = launch;
        let (settings, complaint) = Settings::load(folders.as_ref());
        let mut camera = Camera::new(settings.screen, room);
        pattern.iter().for_each(|pattern| actions::show_whole(&mut camera, pattern));
        let is_demonstration = pattern.is_none();
        let pattern = pattern.map_or_else(|| actions::demonstration(&reading, &settings), Ok)?;
        let mut timeline = Timeline::new(pattern, exporter.running.clone(), wake.clone())?;
        timeline.set_speed(settings.speed, now);
        timeline.keep_fossils(settings.fossils);
        if is_demonstration {
            timeline.go(now);
        }
        Ok(Self {
            recovery: Recovery::new(folders.as_ref(), now),
            user_pattern: store::load_user_pattern(folders.as_ref(), &reading),
            notice: complaint.map(|complaint| Notice::problem(&complaint)),
            document: output.clone(),
            timeline,
            jobs: Jobs::new(wake),
            camera,
            tracking: None,
            places: Places::default(),
            tour: None,
            shows_overview: false,
            graph: None,
            keyboard: Keyboard::default(),
            tool: Tool::default(),
            drag: None,
            waiting: VecDeque::new(),
            busy_since: None,
            selection: None,
            floating: None,
            copied: None,
            apgcode: None,
            seed,
            dialog: None,
            effects: Vec::new(),
            settings,
            folders,
            reading,
            exporter,
            output,
            now,
            flash: now,
            is_stale: true,
            is_fresh: true,
            is_over: false,
        })
    }

    pub fn input(&mut self, input: Input, now: Instant) {
        self.now = now;
        let is_busy = self.is_busy();
        match &input {
            // A held key must stop when it is let go, so its repeats do not pile up.
            Input::Key(stroke) if is_busy && stroke.repeat => {}
            &Input::Arrow(direction, is_down) => {
                let is_free = self.dialog.is_none() && self.keyboard.prefix.is_none();
                self.keyboard.set_arrow(direction, is_down && is_free, now);
            }
            // The clipboard's answer belongs right after the key that asked for it.
            Input::Paste(_) => self.waiting.push_front(input),
            _ => self.waiting.push_back(input),
        }
        self.take_input();
    }

    /// Takes in what the other threads have found, and does what is due.
    pub fn tick(&mut self, now: Instant) {
        let before = (self.cursor_is_lit(), self.timeline.revision(), self.timeline.engine());
        let (was_busy, generation) = (self.busy_since.is_some(), self.timeline.generation());
        self.now = now;
        self.attempt(|explorer| explorer.timeline.tick(now));
        if self.timeline.generation() != generation {
            self.track(generation);
            self.timeline.trim_fossils(self.camera.view().area());
            self.recovery.note_passing_time();
        }
        while let Some(sequel) = self.jobs.take_finished() {
            self.attempt(sequel);
            self.is_stale = true;
        }
        if let Some((columns, rows)) = self.keyboard.scrolled(self.camera.view().columns, now) {
            self.camera.move_by_squares(columns, rows);
            self.taken_over();
            (self.flash, self.is_stale) = (now, true);
        }
        self.take_input();
        self.attempt(Self::back_up_if_due);
        self.is_stale |= was_busy != self.busy_since.is_some()
            || before != (self.cursor_is_lit(), self.timeline.revision(), self.timeline.engine());
    }

    /// When [`tick`](Self::tick) is next due, unless the waker calls for it sooner.
    pub fn deadline(&self) -> Instant {
        let flash = self.flash + CURSOR_FLASH * (self.flashes() + 1);
        let patience =
            self.busy_since.map(|since| since + TYPE_AHEAD).filter(|&end| end > self.now);
        let others = [self.timeline.deadline(), self.keyboard.deadline(), patience];
        others.into_iter().flatten().fold(flash, Instant::min)
    }

    /// Whether there is anything new to draw since this was last asked.
    pub fn take_stale(&mut self) -> bool {
        std::mem::take(&mut self.is_stale)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn set_room(&mut self, room: Room) {
        self.camera.set_room(room);
        if self.is_fresh && !self.timeline.is_running() {
            actions::show_whole(&mut self.camera, self.timeline.pattern());
        }
    }

    pub fn set_labels(&mut self, labels: Labels) {
        self.keyboard.labels = labels;
    }

    pub fn labels(&self) -> Labels {
        self.keyboard.labels
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Notes the window's size, for the settings.
    pub fn set_window_size(&mut self, size: [u32; 2]) {
        self.settings.window = Some(size.map(|side| side.clamp(100, store::LARGEST_WINDOW)));
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.timeline.is_running()
    }

    /// Whether the user has asked to quit.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Finishes what is being written, and saves whatever must outlast the program. It tries
    /// everything, and returns the first failure.
    pub fn close(mut self) -> Result<Option<String>> {
        self.timeline.hold();
        [Kind::Study, Kind::Read].into_iter().for_each(|kind| self.jobs.abandon(kind));
        let mut outcome = Ok(());
        while let Some(sequel) = self.jobs.wait() {
            outcome = outcome.and(sequel(&mut self));
        }
        let warning = self.save_output();
        let backup = self.back_up_now();
        let settings = if self.settings.save_on_exit { self.save_settings() } else { Ok(()) };
        warning.and_then(|warning| outcome.and(backup).and(settings).map(|()| warning))
    }

    fn is_busy(&self) -> bool {
        self.timeline.destination().is_some() || self.jobs.has(Kind::Read)
    }

    fn take_input(&mut self) {
        while self.effects.is_empty() && !self.is_over {
            self.busy_since = self.is_busy().then(|| self.busy_since.unwrap_or(self.now));
            if self.busy_since.is_some_and(|since| self.now < since + TYPE_AHEAD) {
                return;
            }
            let Some(input) = self.waiting.pop_front() else { return };
            let is_idle_motion = matches!(input, Input::Pointer(input::Pointer::Move(_)))
                && (self.drag.is_none() && self.floating.is_none());
            if !is_idle_motion {
                (self.flash, self.is_stale, self.is_fresh) = (self.now, true, false);
                self.attempt(|explorer| explorer.obey(input));
            }
        }
    }

    fn obey(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(stroke) if stroke.ctrl && stroke.key == Key::Char('q') => {
                self.execute(Command::Quit)
            }
            Input::Command(command) => {
                self.dialog = None;
                self.execute(command)
            }
            _ if self.dialog.is_some() => self.answer(&input),
            Input::Key(stroke) => self.press(&stroke),
            Input::Pointer(pointer) => self.point(pointer),
            Input::Paste(text) => self.paste(text),
            Input::Dropped(text) => self.paste(Some(text)),
            Input::Arrow(..) | Input::Dialog(_) => Ok(()),
        }
    }

    /// Whatever fails says why in the hint line, and has changed nothing.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            (self.notice, self.is_stale) = (Some(Notice::problem(&error)), true);
        }
    }

    fn say(&mut self, text: impl Display) {
        self.notice = Some(Notice::news(text));
    }

    fn flashes(&self) -> u32 {
        ((self.now - self.flash).as_millis() / CURSOR_FLASH.as_millis()) as u32
    }

    fn cursor_is_lit(&self) -> bool {
        self.flashes().is_multiple_of(2)
    }
}
