//! The buttons of a small screen. There is room for ten, so they follow what the user is doing.

use coordlife::Symmetry;

use super::Explorer;
use crate::explorer::command::{Clipboard, Command, Question, Tool};
use crate::explorer::filing::File;
use crate::explorer::finder::Finds;
use crate::explorer::shared::touch::is_touch;
use crate::explorer::tab::document::{Retrace, Time};
use crate::explorer::tab::editing::{Choose, Edit};
use crate::explorer::tab::navigation::Look;
use crate::explorer::ui::Motion;

pub struct Control {
    pub label: &'static str,
    pub command: Command,
    /// A switch has a state.
    pub is_on: Option<bool>,
}

pub fn control(label: &'static str, command: impl Into<Command>) -> Control {
    Control { label, command: command.into(), is_on: None }
}

impl Explorer {
    pub fn controls(&self) -> Vec<Control> {
        let editing = &self.tab.editing;
        let turn = || control("Turn", Edit::Turn(Symmetry::Clockwise));
        let undo = || control("Undo", Retrace::Undo);
        let library = || control("Library", Question::Library);
        if self.is_placing() {
            let rule = editing.offered().map(|_| control("Its rule", Edit::TakePasteRule));
            return vec![
                turn(),
                control("Flip", Edit::Turn(Symmetry::MirrorX)),
                control("Earlier", Edit::Rewind),
                control("Later", Edit::Advance),
                control("Snap", Edit::Snap { is_forwards: true }),
                library(),
                undo(),
                rule.unwrap_or_else(|| control("Mode", Choose::PasteMode)),
                control("Cancel", Command::Cancel),
                control("Place", Edit::Land(None)),
            ];
        }
        let first_row = if editing.selected(self.camera()).is_some() {
            let end = match editing.is_selecting() {
                true => control("Done", Choose::Corner),
                false => control("Deselect", Choose::Area(None)),
            };
            [control("Copy", Clipboard::Copy), control("Cut", Edit::Cut), undo(), turn(), end]
        } else {
            let clear = control("Clear", File::Clear);
            [library(), clear, undo(), self.tool_switch(), control("Fit", Look::Fit)]
        };
        let motion = Motion::of(&self.tab.document, self.host.now());
        let time = [
            control("Back", Time::Back(1)),
            control(motion.switch(), Time::HoldOrGo),
            control("Step", Time::Step),
            control("Slower", Time::Slower),
            control("Faster", Time::Faster),
        ];
        first_row.into_iter().chain(time).collect()
    }

    /// It switches on what dragging does not do at first.
    fn tool_switch(&self) -> Control {
        let (label, tool, usual) = match (self.ui.mouse.tool, is_touch()) {
            (Tool::Select, true) => ("Select", Tool::Select, Tool::Pan),
            (Tool::Select, false) => ("Select", Tool::Select, Tool::Draw),
            (_, true) => ("Draw", Tool::Draw, Tool::Pan),
            (_, false) => ("Pan", Tool::Pan, Tool::Draw),
        };
        let is_on = self.ui.mouse.tool == tool;
        Control { is_on: Some(is_on), ..control(label, if is_on { usual } else { tool }) }
    }

    /// Whether a pattern floats above the plane.
    pub fn is_placing(&self) -> bool {
        self.tab.editing.floating().is_some()
    }

    /// Whether something goes on by itself that [`Command::Cancel`] would end.
    pub fn can_stop(&self) -> bool {
        let (navigation, document) = (&self.tab.navigation, &self.tab.document);
        let goes_on = self.finds.as_ref().is_some_and(Finds::is_on)
            || navigation.tracking().is_some()
            || navigation.tour(document.generation()).is_some()
            || document.playback.timing().loop_at.is_some();
        self.jobs.slow().is_some_and(|job| job.kind.can_be_stopped())
            || (goes_on && !self.is_placing())
    }
}
