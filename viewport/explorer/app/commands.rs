//! Sends each command to the part that it is for.

use anyhow::{Context, Result, ensure};

use super::Explorer;
use super::job_result::JobResult;
use crate::explorer::command::{Clipboard, Command, Errand, Question};
use crate::explorer::filing::{self, File};
use crate::explorer::settings::{Configure, Settings};
use crate::explorer::shared::host::IN_BROWSER;
use crate::explorer::shared::jobs::Job;
use crate::explorer::shared::soups::Soups;
use crate::explorer::shared::touch::{is_touch, key_or};
use crate::explorer::tab::document::Time;
use crate::explorer::tab::editing::{Choose, Clip, Edit, Paste, no_selection};
use crate::explorer::tab::navigation::{Look, Spot, Tour, Tracking};
use crate::explorer::tab::scene::{Panel, Strip};
use crate::explorer::tab::study::{self, Finding, Study};
use crate::explorer::ui::OpenMenu;
use crate::explorer::ui::dialog::Dialog;
use crate::text::grouped;
use coordlife::Rect;
use coordlife::source::Link;

impl Explorer {
    pub(super) fn execute(&mut self, command: Command) -> Result<()> {
        // A notice stays on screen while the user only moves the view.
        let keeps_notice = match command {
            Command::Look(_) | Command::Panel(_) | Command::GraphScale => true,
            Command::Edit(_) => self.notices.is_insistent(),
            _ => false,
        };
        if !keeps_notice {
            self.notices.clear();
        }
        self.is_awaiting_finds &= matches!(command, Command::Look(_));
        self.ui.keyboard.prefix = None;
        self.ui.note(&command, self.host.now());
        match command {
            Command::Time(command) => self.travel(command)?,
            Command::Retrace(way) => self.retrace(way)?,
            Command::Look(command) => {
                // Opening and fitting fill the window too, but only the user's own choice is saved.
                if let Look::Screen(screen) = command {
                    self.settings.screen = screen;
                }
                self.tab.navigation.execute(
                    command,
                    self.tab.document.pattern(),
                    &mut self.notices,
                )?
            }
            Command::Study(command) => self.study(command)?,
            Command::Soups(command) => self.search_soups(command)?,
            Command::Find(command) => self.find(command)?,
            Command::Visit(subject, tour) => {
                ensure!(
                    subject == self.tab.document.subject(),
                    "the pattern has changed since that census"
                );
                self.visit(tour)?;
            }
            Command::Choose(Choose::Sketch) if is_touch() => self.ask(Question::Picture)?,
            Command::Choose(command) => self.choose(command)?,
            Command::Edit(command) => self.edit(command)?,
            Command::Clipboard(command) => self.use_clipboard(command)?,
            Command::File(command) => self.file(command)?,
            Command::Tabs(command) => self.use_tabs(command)?,
            Command::UserPattern(command) => self.file_user_pattern(command)?,
            Command::Configure(command) => self.configure(command),
            Command::Panel(panel @ (Panel::Overview | Panel::Graph)) if self.is_small() => {
                self.tab.scene.toggle_alone(panel)
            }
            Command::Panel(panel) => self.tab.scene.toggle(panel),
            Command::GraphScale => self.tab.scene.toggle_graph_scale(),
            Command::Point(panel, spot) => self.point(panel, spot)?,
            Command::Menu(menu) => self.ui.menu = Some(OpenMenu::new(menu)),
            Command::Question(question) => self.ask(question)?,
            Command::Tool(tool) => self.ui.mouse.tool = tool,
            Command::FitSelection => {
                let area = self.tab.editing.selected(self.camera()).context(no_selection())?;
                self.execute(Look::FitArea(area).into())?;
            }
            Command::PickState => self.pick_state()?,
            Command::FullScreen => {
                self.errand = Some(Errand::FullScreen);
                self.fill_room();
            }
            Command::AutoPan if is_touch() => self.ask(Question::AutoPan)?,
            Command::AutoPan => self.ui.keyboard.start_auto_pan(),
            Command::Cancel => self.cancel(),
            Command::Quit => self.begin_ending(),
        }
        Ok(())
    }

    /// Whether the thing that `command` switches is on, for a tick in a menu.
    pub fn is_on(&self, command: &Command) -> bool {
        let tracking = self.tab.navigation.tracking();
        match command {
            Command::Tool(tool) => self.ui.mouse.tool == *tool,
            Command::Panel(panel) => self.tab.scene.shows(*panel),
            Command::GraphScale => self.tab.scene.is_graph_logarithmic(),
            Command::Configure(Configure::MenuBar) => self.settings.menu_bar,
            Command::Look(Look::Screen(screen)) => self.camera().screen() == *screen,
            Command::Look(Look::KeepFitting) => tracking == Some(Tracking::Fit),
            Command::Study(Study::Follow) => self.tab.navigation.is_following(),
            Command::Soups(Soups::Search(None)) => self.searching.is_on(),
            Command::AutoPan => matches!(tracking, Some(Tracking::AutoPan(_))),
            Command::Time(Time::Go) => self.is_running(),
            _ => false,
        }
    }

    fn travel(&mut self, command: Time) -> Result<()> {
        self.tab.editing.let_go();
        if matches!(command, Time::Reset) {
            if self.tab.document.state().edits().next().is_some() {
                self.tab.document.playback.hold();
                return self.edit(Edit::Reset);
            }
            self.tab.navigation.reveal(&self.tab.document.state().start().pattern);
        }
        let is_restart = matches!(command, Time::Restart);
        self.tab.document.execute(command, &mut self.notices)?;
        if is_restart {
            self.start_over();
        }
        Ok(())
    }

    fn cancel(&mut self) {
        if self.tab.document.playback.destination().is_some() {
            self.tab.document.playback.hold();
            return;
        }
        if self.jobs.stop() {
            return;
        }
        let editing = &self.tab.editing;
        let is_placing = editing.floating().is_some() || editing.sketch().is_some();
        if self.tab.scene.set_card(None)
            || (!is_placing && self.stop_finding())
            || self.tab.editing.cancel()
        {
            return;
        }
        if self.tab.document.run_freely() {
            return self.notices.say("The script no longer stops or restarts the run");
        }
        self.tab.navigation.end_tour();
        self.tab.navigation.stop_tracking();
    }

    pub(super) fn ask(&mut self, question: Question) -> Result<()> {
        let period = self.ui.identified_period;
        self.ui.dialog = Some(Dialog::asking(question, self.parts(), &self.ui.keyboard, period)?);
        Ok(())
    }

    pub(super) fn strip(&self) -> Option<Strip> {
        Strip::of(self.tab.document.pattern(), &self.tab.editing, self.camera().room())
    }

    pub(super) fn is_small(&self) -> bool {
        self.camera().room().small_dot.is_some()
    }

    fn point(&mut self, panel: Panel, spot: Spot) -> Result<()> {
        match (panel, self.tab.scene.overview(), self.tab.scene.graph(&self.tab.document)) {
            (Panel::Overview, Some(map), _) => {
                self.execute(Look::Cell(map.cell_at(spot, self.tab.document.colony())).into())
            }
            (Panel::Graph, _, Some(graph)) => self.execute(
                Time::To(graph.generation_at(spot).max(self.tab.document.beginning())).into(),
            ),
            (Panel::States, ..) => match self.strip() {
                Some(strip) => self.execute(Choose::Pen(strip.state_at(spot)).into()),
                None => Ok(()),
            },
            (Panel::Card, ..) => self.execute(panel.into()),
            _ => Ok(()),
        }
    }

    fn choose(&mut self, command: Choose) -> Result<()> {
        let is_about_pastes = matches!(command, Choose::PasteMode | Choose::Foresight { .. });
        let is_about_the_pen = matches!(command, Choose::Pen(_) | Choose::NextPen { .. });
        self.tab.editing.choose(
            command,
            self.tab.document.pattern(),
            self.tab.navigation.camera(),
            self.host.now(),
        )?;
        if let Some(sketch) = self.tab.editing.sketch() {
            self.tab.navigation.keep_in_view(sketch.caret());
        } else if is_about_the_pen && let Some(strip) = self.strip() {
            self.notices.say(format_args!("Drawing state {}", strip.caption));
        } else if is_about_pastes {
            let ahead = match self.tab.editing.foresight() {
                0 => "off".into(),
                generations => format!("{generations} generations ahead"),
            };
            self.notices.say(format_args!(
                "Paste mode: {}. Preview: {ahead}",
                self.tab.editing.paste_mode()
            ));
        }
        Ok(())
    }

    fn pick_state(&mut self) -> Result<()> {
        let pointed = self.ui.mouse.cell(self.camera().view()).map(Rect::of_cell);
        let colony = self.tab.document.colony();
        let mut places = pointed.into_iter().chain([self.camera().cursor_area()]);
        let cell = places.find_map(|area| colony.cells_in(area).next());
        let cell =
            cell.context("point at a cell, or move the cursor onto one, to pick its state")?;
        self.choose(Choose::Pen(colony.state(cell)))
    }

    fn study(&mut self, command: Study) -> Result<()> {
        let tour = self.tab.navigation.tour(self.tab.document.generation()).cloned();
        match (command, tour) {
            (Study::NextObject, Some(tour)) => self.visit(tour.stepped(true))?,
            (Study::PreviousObject, Some(tour)) => self.visit(tour.stepped(false))?,
            (Study::NextObject | Study::PreviousObject, None)
                if self.tab.editing.floating().is_some() =>
            {
                self.edit(Edit::Snap { is_forwards: matches!(command, Study::NextObject) })?
            }
            (Study::Follow, _) if self.tab.navigation.is_following() => {
                self.tab.navigation.stop_tracking();
                self.notices.say("No longer following");
            }
            _ => self.start(self.study_job(command), JobResult::Found),
        }
        Ok(())
    }

    fn study_job(&self, command: Study) -> Job<Finding> {
        let camera = *self.camera();
        let running = &self.filing.exporter.running;
        if matches!(command, Study::Identify)
            && let Some(piece) = self.tab.editing.in_hand(&self.tab.document.original(), &camera)
        {
            return study::identify_piece(piece, running);
        }
        study::job(
            command,
            self.tab.document.pattern(),
            camera,
            self.tab.editing.selected(&camera),
            running,
        )
    }

    /// Copies the apgcode on the card.
    pub(super) fn copy_apgcode(&mut self) -> Result<()> {
        let known = self.tab.scene.card().and_then(|card| card.apgcode.clone());
        let apgcode = known.context("this object has no apgcode")?;
        self.put_on_clipboard(Clip { text: apgcode.as_str().into(), description: apgcode });
        Ok(())
    }

    fn visit(&mut self, tour: Tour) -> Result<()> {
        if let Some(edit) = self.tab.document.state().later_edits().last() {
            let at = grouped(edit);
            ensure!(
                edit > tour.generation,
                "an edit at generation {at} comes before those objects"
            );
        }
        let generation = self.tab.document.generation().max(tour.generation);
        if generation > self.tab.document.generation() {
            self.tab.document.execute(Time::To(generation), &mut self.notices)?;
        }
        self.tab.navigation.visit(tour, generation, &mut self.notices);
        Ok(())
    }

    fn use_clipboard(&mut self, command: Clipboard) -> Result<()> {
        let pattern = self.tab.document.pattern();
        match command {
            Clipboard::Copy => {
                self.start(self.tab.editing.copy(pattern, self.camera()), JobResult::Copied)
            }
            Clipboard::CopyApgcode if self.tab.scene.card().is_some() => self.copy_apgcode()?,
            Clipboard::CopyApgcode => self.start(self.study_job(Study::Identify), JobResult::Named),
            Clipboard::CopyLink => {
                let view = self.camera().link_view();
                let job = self.filing.link(pattern.clone(), view, self.settings.address.clone());
                self.start(job, JobResult::Copied);
            }
            Clipboard::Paste(text) if Link::parse(&text).is_some() => {
                self.file(File::OpenText(text))?
            }
            Clipboard::Fetch => self.start(self.tab.editing.fetch(), JobResult::Fetched),
            Clipboard::Paste(text) => {
                let reading = self.filing.reading_text(self.tab.browsed.as_deref());
                self.start(filing::paste(text, reading), JobResult::Pasted);
            }
            Clipboard::Entry(entry) => self.float(Paste::built_in(entry))?,
            Clipboard::Open if IN_BROWSER => self.errand = Some(Errand::OpenClipboard),
            Clipboard::Open => self.start(self.tab.editing.fetch(), JobResult::FetchedToOpen),
        }
        Ok(())
    }

    pub(super) fn put_on_clipboard(&mut self, clip: Clip) {
        self.tab.editing.note_copied(clip.text.clone());
        self.start(clip.deliver(), JobResult::Delivered);
    }

    fn configure(&mut self, command: Configure) {
        // The act of turning `remember` off must be saved too.
        let remembered = self.settings.remember;
        match command {
            Configure::Prefer(preferences) => {
                let script = self.tab.document.script_mut();
                script.grid.take_if(|_| preferences.grid_lines != self.settings.grid_lines);
                script.colours.retain(|_, _| preferences.colours == self.settings.colours);
                self.settings.prefer(preferences);
                self.tab.document.traces.keep_fossils(self.settings.fossils);
                if !self.settings.save_on_exit && !self.settings.remember {
                    self.notices.say(
                        "Preferences now last only until you quit. \
                        To keep them, choose Save settings in the File menu",
                    );
                }
            }
            Configure::MenuBar => {
                self.settings.menu_bar = !self.settings.menu_bar;
                self.notices.say(key_or(
                    "F9 hides and shows a window's menu bar. F8 opens the menus",
                    "Menu bar, in the View menu, hides and shows the buttons",
                ));
            }
            Configure::Save => {
                return self.start(self.present_settings().save(), JobResult::SettingsSaved);
            }
        }
        if (remembered || self.settings.remember) && self.host.folders().is_some() {
            self.start(self.settings.clone().save_preferences(), JobResult::Stored);
        }
    }

    /// The settings, including the speed, which the document keeps.
    pub(super) fn present_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.speed = self.tab.document.playback.usual_speed;
        settings
    }
}
