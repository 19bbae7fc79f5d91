//! Puts a pattern that has been opened or restored on screen: in a new tab, unless the one in front
//! is untouched.

use anyhow::{Context, Result};
use coordlife::catalogue::{Entry, Kind};
use coordlife::format::Loaded;

use super::Explorer;
use super::job_result::JobResult;
use crate::explorer::filing::Opened;
use crate::explorer::shared::host::IN_BROWSER;
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::document::{
    Change, Origin, Recovery, RecoveryFile, Restored, State, Time,
};
use crate::explorer::tab::navigation::Look;
use crate::explorer::tab::study::Study;
use crate::text::counted;

/// Where an opened pattern goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhichTab {
    This,
    New,
    /// A new tab, unless this one is untouched.
    Free,
}

impl Explorer {
    /// Shows the first pattern. If one is refused, those before it stay open.
    pub(super) fn open_all(&mut self, all: Vec<Opened>) -> Result<()> {
        let count = all.len();
        let mut all = all.into_iter();
        self.open(all.next().context("it has no pattern")?, WhichTab::Free)?;
        let (first, news) = (self.hidden.front_place(), self.notices.clone());
        let outcome = all.try_for_each(|opened| self.open(opened, WhichTab::New));
        self.show_tab(first);
        self.notices = news;
        if count > 1 && !self.notices.is_insistent() {
            self.notices.say(format_args!("Opened {count} patterns, each in a tab"));
        }
        if let Err(error) = outcome {
            self.notices.complain(error.context("only the first patterns were opened"));
        }
        Ok(())
    }

    pub(super) fn open(&mut self, opened: Opened, which: WhichTab) -> Result<()> {
        let Opened { loaded: Loaded { pattern, warnings, .. }, file, view } = opened;
        let has_comments = !pattern.comments.is_empty();
        self.put("opening", State::new(pattern), Origin::opened(file.clone()), which)?;
        self.tab.link_view = view;
        if let Some(file) = file {
            let comments = if has_comments {
                key_or("F2 shows its comments. ", "The File menu has its comments. ")
            } else {
                ""
            };
            let next = if IN_BROWSER { "" } else { "PageDown opens the next file" };
            self.notices.say(format!("{}. {comments}{next}", file.name()).trim_end());
            self.note_used(&file.path, true);
            self.tab.browsed = Some(file.path);
        }
        self.start_script();
        self.warn(&warnings);
        Ok(())
    }

    /// Runs a pattern of the library, with a view that keeps up with it.
    pub(super) fn open_entry(&mut self, entry: &'static Entry) -> Result<()> {
        self.put("opening", State::new(entry.pattern()), Origin::opened(None), WhichTab::Free)?;
        self.execute(Time::Go.into())?;
        match entry.kind() {
            Kind::Spaceship => self.execute(Study::Follow.into())?,
            Kind::Gun => self.execute(Look::ZoomOut.into())?,
            Kind::Puffer | Kind::Rake | Kind::Quadratic | Kind::Growth | Kind::Replicator => {
                self.execute(Look::KeepFitting.into())?
            }
            _ => {}
        }
        self.notices.say(format_args!("{}. {}", entry.name(), entry.description()));
        Ok(())
    }

    /// Sets the view, starts the run, and says what the user could not otherwise know.
    pub(super) fn start_script(&mut self) {
        self.tab.show_as_opened(&mut self.notices);
        let script = self.tab.document.script().clone();
        if script.autostart {
            self.tab.document.demonstrate();
        }
        if let Some(problem) = script.problems.first() {
            self.notices.say(problem);
        } else if !script.points.is_empty() {
            self.notices.say(format_args!(
                "This pattern has points of interest. {} lists them",
                key_or("The ' key", "Bookmarks, in the View menu,")
            ));
        } else if script.loop_after.is_some() {
            self.notices.say(format_args!(
                "This pattern's script runs it in a loop. {} lets it run on",
                key_or("Esc", "Stop")
            ));
        } else if !script.view.text.is_empty() {
            self.notices.say(&script.view.text);
        }
    }

    /// Restores the newest unsaved work. If an earlier program left it, that means all its tabs.
    pub(super) fn restore_latest(&mut self) -> Result<()> {
        let unsaved = self.parts().unsaved_work();
        let newest = unsaved.first().context("there is no unsaved work to restore")?;
        let tabs = newest.open_tabs(&unsaved, self.host.files());
        self.start_restoring(if tabs.is_empty() { vec![newest.clone()] } else { tabs });
        Ok(())
    }

    pub(super) fn start_restoring(&mut self, files: Vec<RecoveryFile>) {
        self.start(Recovery::restore(files, self.reading_for_new_tabs()), JobResult::Restored);
    }

    /// Work that cannot be restored stays in its file, and does not hold up the rest.
    pub(super) fn restore_all(&mut self, all: Vec<Result<Restored>>) -> Result<()> {
        let (mut count, mut front, mut problem) = (0_u32, None, None);
        for restored in all {
            let was_in_front = restored.as_ref().is_ok_and(Restored::was_in_front);
            let which = if count == 0 { WhichTab::Free } else { WhichTab::New };
            match restored.and_then(|restored| self.restore(restored, which)) {
                Ok(()) if was_in_front => {
                    (count, front) = (count + 1, Some(self.hidden.front_place()))
                }
                Ok(()) => count += 1,
                Err(error) => problem = problem.or(Some(error)),
            }
        }
        if let Some(place) = front {
            self.show_tab(place);
        }
        if count > 1 && !self.notices.has_problem() {
            self.notices.say(format_args!("Restored {}", counted(count, "tab")));
        }
        match problem {
            Some(error) if count == 0 => return Err(error),
            Some(error) => self.notices.complain(error.context("a tab was not restored")),
            None => {}
        }
        Ok(())
    }

    fn restore(&mut self, restored: Restored, which: WhichTab) -> Result<()> {
        let is_saved = restored.is_saved();
        let Restored { state, details, file } = restored;
        if let Ok(file) = &file {
            self.all_tabs_mut().for_each(|tab| tab.document.recovery.disown(file));
        }
        let origin = Origin { is_saved, file: details.file, recovery: file.as_ref().ok().cloned() };
        self.put("restoring", state, origin, which)?;
        if let Some(outlook) = details.outlook {
            self.tab.resume(&outlook);
        }
        match file {
            Ok(_) if is_saved || self.notices.has_problem() => {}
            Ok(_) => self.notices.say(key_or("Restored. Ctrl+S saves it", "Restored")),
            Err(error) => self.notices.complain(error.context("restored, but without its history")),
        }
        Ok(())
    }

    /// Shows the whole of a new document. `name` completes a message such as "Undid the opening".
    pub(super) fn put(
        &mut self,
        name: &'static str,
        state: State,
        origin: Origin,
        which: WhichTab,
    ) -> Result<()> {
        let is_free = which == WhichTab::Free && self.tab.is_untouched();
        if is_free || which == WhichTab::This {
            self.tab.document.apply(Change::Replace { name, state, origin })?;
            self.start_over();
        } else {
            self.add_tab(state, origin)?;
        }
        self.tab.navigation.show_whole(self.tab.document.pattern());
        Ok(())
    }

    /// A warning stays on screen while more patterns are opened.
    pub(super) fn warn(&mut self, warnings: &[String]) {
        if let Some(first) = warnings.first() {
            self.notices.insist(first);
        }
    }
}
