//! The dialog for each question.

use anyhow::{Context, Result};

use super::{Dialog, Grid, browser, confirmations, finder, forms, library, lists, rules};
use crate::explorer::command::{FilePurpose, Question};
use crate::explorer::shared::soups::no_haul;
use crate::explorer::tab::navigation::Place;
use crate::explorer::ui::{Keyboard, Parts};

impl Dialog {
    /// `period` is that of the object that was last identified.
    pub(in crate::explorer) fn asking(
        question: Question,
        parts: Parts,
        keyboard: &Keyboard,
        period: Option<u64>,
    ) -> Result<Dialog> {
        let Parts { document, navigation, searching, editing, settings, host, .. } = parts;
        let pattern = document.pattern();
        let selection = editing.selected(navigation.camera());
        Ok(match question {
            Question::About => forms::about(),
            Question::AutoPan => forms::auto_pan(),
            Question::Picture => forms::picture(),
            Question::Bookmark => {
                lists::bookmarks(&Place::bookmarks(pattern), &document.script().points)?
            }
            Question::Catalysts => finder::catalysts(selection.is_some()),
            Question::Oscillator => {
                finder::periodic(false, selection, navigation.camera().centre())
            }
            Question::Spaceship => finder::periodic(true, selection, navigation.camera().centre()),
            Question::StillLifes => finder::still_lifes(),
            Question::Cell => forms::cell(navigation.camera().cursor()),
            Question::Clear => confirmations::clear(),
            Question::Command => lists::commands(keyboard),
            Question::Comments => forms::comments(pattern)?,
            Question::Description => forms::description(pattern),
            Question::Delete(file) => confirmations::delete(file, &**host),
            Question::Library => library::library(Grid::for_room(navigation.camera().room())),
            Question::Loss(setting, loss) => confirmations::loss(setting, loss),
            Question::File(purpose) => {
                if purpose == FilePurpose::WriteUserPattern {
                    editing.user_pattern()?;
                } else if purpose == FilePurpose::Haul {
                    searching.haul().with_context(no_haul)?;
                }
                browser::dialog(purpose, parts)
            }
            Question::Fill => forms::fill(selection.is_some()),
            Question::Generation => forms::generation(pattern.generation, document.beginning()),
            Question::Export(target) => forms::export(target, selection, settings),
            Question::Overwrite(path, command) => confirmations::overwrite(&path, *command),
            Question::OverwriteChanged(path, command) => {
                confirmations::overwrite_changed(&path, *command)
            }
            Question::Preferences => forms::preferences(settings),
            Question::Recovery => lists::recovery_files(&parts.unsaved_work(), &**host)?,
            Question::Rule => rules::rules(pattern.rule.clone()),
            Question::Speed => lists::speeds(document.playback.speed()),
            Question::StartOrPresent(target) => forms::start_or_present(target, document),
            Question::StepSize => forms::step_size(document.playback.step(), period),
            Question::Symmetry => Dialog::symmetries(searching.haul().map(|haul| haul.symmetry())),
            Question::Topology => forms::topology(pattern.board),
        })
    }
}
