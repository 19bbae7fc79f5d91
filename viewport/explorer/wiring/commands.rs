//! Sends each command to the part that it is for.

use anyhow::{Context, Result, ensure};
use coordlife::{Colony, Pattern};

use super::Explorer;
use super::messages::JobResult;
use crate::explorer::command::{Clipboard, Command, FilePurpose, Question};
use crate::explorer::document::{Change, Origin, State, Time};
use crate::explorer::editing::{Clip, Edit, Editing};
use crate::explorer::filing::{File, UserPattern};
use crate::explorer::navigation::{Look, Tour, Tracking};
use crate::explorer::settings::{Configure, Settings};
use crate::explorer::study::{self, Study};
use crate::explorer::ui::dialog::Dialog;
use crate::text::counted;

impl Explorer {
    pub(super) fn execute(&mut self, command: Command) -> Result<()> {
        // What was said can be read while looking about.
        if !matches!(command, Command::Look(_) | Command::Panel(_)) {
            self.notices.clear();
        }
        self.ui.keyboard.prefix = None;
        let camera = *self.camera();
        match command {
            Command::Time(command) => self.document.execute(command, &mut self.notices)?,
            Command::Look(command) => {
                self.navigation.execute(command, self.document.pattern(), &mut self.notices)?
            }
            Command::Study(command) => self.study(command)?,
            Command::Visit(subject, tour) => {
                ensure!(
                    subject == self.document.subject(),
                    "the pattern has changed since that census"
                );
                self.visit(tour)?;
            }
            Command::Choose(command) => {
                self.editing.choose(command, self.document.colony(), &camera)?
            }
            Command::Edit(command) => self.edit(command)?,
            Command::Clipboard(command) => self.use_clipboard(command)?,
            Command::File(command) => self.file(command)?,
            Command::UserPattern(command) => self.file_user_pattern(command)?,
            Command::Configure(command) => self.configure(command),
            Command::Panel(panel) => self.scene.cycle(panel),
            Command::Question(question) => self.ask(question)?,
            Command::Tool(tool) => self.ui.mouse.tool = tool,
            Command::AutoPan => self.ui.keyboard.start_auto_pan(),
            Command::Cancel => self.cancel(),
            Command::Quit => self.begin_ending(),
        }
        Ok(())
    }

    /// Whether the thing that `command` switches is on, for a tick in a menu.
    pub fn is_on(&self, command: &Command) -> bool {
        let tracking = self.navigation.tracking();
        match command {
            Command::Tool(tool) => self.ui.mouse.tool == *tool,
            Command::Panel(panel) => self.scene.shows(*panel),
            Command::Configure(Configure::MenuBar) => self.settings.menu_bar,
            Command::Look(Look::Screen(screen)) => self.camera().screen() == *screen,
            Command::Look(Look::KeepFitting) => tracking == Some(Tracking::Fit),
            Command::Study(Study::Follow) => self.navigation.is_following(),
            Command::AutoPan => matches!(tracking, Some(Tracking::AutoPan(_))),
            Command::Time(Time::Go) => self.is_running(),
            _ => false,
        }
    }

    fn cancel(&mut self) {
        if self.document.playback.destination().is_some() {
            self.document.playback.hold();
            return;
        }
        if self.jobs.stop() {
            return;
        }
        if self.editing.cancel() {
            return;
        }
        self.navigation.end_tour();
        self.navigation.stop_tracking();
    }

    pub(super) fn ask(&mut self, question: Question) -> Result<()> {
        self.ui.dialog = Some(Dialog::asking(question, self.parts(), self.labels())?);
        Ok(())
    }

    fn study(&mut self, command: Study) -> Result<()> {
        let tour = self.navigation.tour(self.document.generation()).cloned();
        match (command, tour) {
            (Study::NextObject, Some(tour)) => self.visit(tour.stepped(true))?,
            (Study::PreviousObject, Some(tour)) => self.visit(tour.stepped(false))?,
            (Study::Follow, _) if self.navigation.is_following() => {
                self.navigation.stop_tracking();
                self.notices.say("No longer following");
            }
            _ => {
                let camera = *self.camera();
                let selection = self.editing.selected(&camera);
                let running = &self.filing.exporter.running;
                let job = study::job(command, self.document.pattern(), camera, selection, running);
                self.start(job, JobResult::Found);
            }
        }
        Ok(())
    }

    fn visit(&mut self, tour: Tour) -> Result<()> {
        let generation = self.document.generation().max(tour.generation);
        if generation > self.document.generation() {
            self.document.execute(Time::To(generation), &mut self.notices)?;
        }
        self.navigation.visit(tour, generation, &mut self.notices);
        Ok(())
    }

    fn edit(&mut self, command: Edit) -> Result<()> {
        if let Some(job) =
            self.editing.edit(command, self.document.original(), *self.navigation.camera())?
        {
            self.document.playback.cancel();
            self.start(job, JobResult::Edited);
        }
        Ok(())
    }

    fn use_clipboard(&mut self, command: Clipboard) -> Result<()> {
        let pattern = self.document.pattern();
        match command {
            Clipboard::Copy => {
                self.start(self.editing.copy(pattern, self.camera()), JobResult::Copied)
            }
            Clipboard::CopyApgcode => {
                let apgcode = self
                    .ui
                    .apgcode
                    .clone()
                    .context("there is no apgcode yet: identify an object first")?;
                self.put_on_clipboard(Clip { text: apgcode.as_str().into(), description: apgcode });
            }
            Clipboard::Fetch => self.start(self.editing.fetch(), JobResult::Fetched),
            Clipboard::Paste(text) => {
                let job = Editing::paste(text, pattern.rule, self.filing.reading.clone());
                self.start(job, JobResult::Pasted);
            }
        }
        Ok(())
    }

    pub(super) fn put_on_clipboard(&mut self, clip: Clip) {
        self.editing.note_copied(clip.text.clone());
        self.start(clip.deliver(), JobResult::Delivered);
    }

    fn file(&mut self, command: File) -> Result<()> {
        let document = &self.document;
        match command {
            File::Clear => {
                let Pattern { rule, board, .. } = *document.pattern();
                let state = State::new(Pattern::default().with_rule(rule).with_board(board));
                let change = Change::Replace { name: "clearing", state, origin: Origin::Saved };
                self.document.apply(change, &mut self.notices)?;
                self.notices.say("Cleared. Ctrl+Z brings it back");
            }
            File::Open(path) => self.start(self.filing.read(path), JobResult::Opened),
            File::Save => match self.filing.file_of(document) {
                Some(target) => self.file(File::Write(target.clone()))?,
                None => self.ask(Question::File(FilePurpose::Save))?,
            },
            File::Write(target) => {
                self.start(self.filing.write(document, target), JobResult::Written)
            }
            File::Animate(target, generations) => {
                let job = self.filing.export(document.pattern().clone(), target, generations);
                self.start(job, JobResult::Written);
            }
            File::RestoreLatest => {
                let latest = document.recovery.others().into_iter().next();
                self.file(File::Restore(latest.context("there is no unsaved work to restore")?))?;
            }
            File::Restore(file) => {
                let job = document.recovery.restore(file, self.filing.reading.clone());
                self.start(job, JobResult::Restored);
            }
        }
        Ok(())
    }

    fn file_user_pattern(&mut self, command: UserPattern) -> Result<()> {
        match command {
            UserPattern::Clear => self.set_user_pattern(Colony::default()),
            UserPattern::Write(target) => {
                let pattern = Pattern::from(self.editing.user_pattern()?)
                    .with_rule(self.document.pattern().rule);
                self.start(self.filing.write_pattern(pattern, target, None), JobResult::Written);
            }
            UserPattern::Read(path) => {
                self.start(self.filing.read(path), JobResult::UserPatternRead)
            }
        }
        Ok(())
    }

    pub(super) fn set_user_pattern(&mut self, cells: Colony) {
        if cells.is_empty() {
            self.notices.say("Your pattern is cleared");
        } else {
            let size = counted(cells.population(), "cell");
            self.notices.say(format_args!("Your pattern has {size}. Shift+U stamps it"));
        }
        self.start(self.filing.keep_user_pattern(cells.clone()), JobResult::Stored);
        self.editing.set_user_pattern(cells);
    }

    fn configure(&mut self, command: Configure) {
        match command {
            Configure::Prefer(preferences) => {
                self.settings.prefer(preferences);
                self.document.traces.keep_fossils(self.settings.fossils);
                if !self.settings.save_on_exit {
                    self.notices.say(
                        "These last until you quit. Save settings, in the File menu, keeps them",
                    );
                }
            }
            Configure::MenuBar => {
                self.settings.menu_bar = !self.settings.menu_bar;
                self.notices.say("F9 hides and shows the menu bar");
            }
            Configure::Save => self.start(self.present_settings().save(), JobResult::SettingsSaved),
        }
    }

    /// The settings, with those that the other parts keep.
    pub(super) fn present_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.screen = self.camera().screen();
        settings.speed = self.document.playback.speed();
        settings
    }
}
