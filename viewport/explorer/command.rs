//! Everything that the explorer can be asked to do.

use anyhow::Result;
use coordlife::Cell;

use super::Explorer;
use super::actions::{Edit, File, Find, Look, Study, Time, UserPattern};
use super::camera::Screen;
use super::dialog::{Dialog, Question};
use super::input::{Prefix, Tool};
use super::jobs::Kind;
use super::tracking::Tracking;

#[derive(Clone, Debug)]
pub enum Command {
    Time(Time),
    Edit(Edit),
    UserPattern(UserPattern),
    Look(Look),
    Find(Find),
    Study(Study),
    File(File),
    /// Opens a dialog, whose answer is another command.
    Question(Question),
    Tool(Tool),
    /// Starts to ask for a direction and a number.
    AutoPan,
    /// Ends the newest thing that is under way.
    Cancel,
    Quit,
}

macro_rules! commands_from {
    ($($family:ident),*) => {$(
        impl From<$family> for Command {
            fn from(command: $family) -> Self {
                Self::$family(command)
            }
        }
    )*};
}

commands_from!(Time, Edit, UserPattern, Look, Find, Study, File, Question, Tool);

impl Explorer {
    pub(super) fn execute(&mut self, command: Command) -> Result<()> {
        if !matches!(command, Command::Look(_)) {
            self.notice = None;
        }
        self.keyboard.prefix = None;
        match command {
            Command::Time(command) => self.travel(command)?,
            Command::Edit(command) => self.edit(command)?,
            Command::UserPattern(command) => self.keep(command)?,
            Command::Look(command) => self.look(command),
            Command::Find(command) => self.find(command)?,
            Command::Study(command) => self.study(command)?,
            Command::File(command) => self.file(command)?,
            Command::Question(question) => self.dialog = Some(self.ask(question)?),
            Command::Tool(tool) => self.tool = tool,
            Command::AutoPan => {
                self.keyboard.prefix =
                    Some(Prefix::AutoPan { step: Cell::default(), digits: String::new() });
            }
            Command::Cancel => self.cancel(),
            Command::Quit if self.output.is_none() && self.recovery.take_warning() => {
                let text = "No recovery file can be written. Save the work somewhere else, or quit again to lose it.";
                self.dialog = Some(Dialog::message("Your work is not safe", text));
            }
            Command::Quit => self.is_over = true,
        }
        Ok(())
    }

    fn cancel(&mut self) {
        if self.timeline.destination().is_some() {
            self.timeline.hold();
        } else if [Kind::Study, Kind::Read, Kind::Write].into_iter().any(|kind| self.jobs.has(kind))
        {
            self.jobs.stop();
        } else if self.floating.take().is_none() && self.selection.take().is_none() {
            (self.tour, self.tracking) = (None, None);
        }
    }

    /// Whether the thing that `command` switches is on, for a tick in a menu.
    pub fn is_on(&self, command: &Command) -> bool {
        let is_screen = |screen: &Screen| self.camera.screen() == *screen;
        match command {
            Command::Tool(tool) => self.tool == *tool,
            Command::Look(Look::Screen(screen)) => is_screen(screen),
            Command::Look(Look::Overview) => self.shows_overview,
            Command::Look(Look::Graph) => self.graph.is_some(),
            Command::Look(Look::MenuBar) => self.settings.menu_bar,
            Command::Look(Look::KeepFitting) => self.tracking == Some(Tracking::Fit),
            Command::Study(Study::Follow) => self.is_following(),
            Command::AutoPan => matches!(self.tracking, Some(Tracking::AutoPan(_))),
            Command::Time(Time::Go) => self.timeline.is_running(),
            _ => false,
        }
    }
}
