//! Sends the commands that open and write files to their parts, and takes the results.

use std::path::Path;

use anyhow::{Context, Result};
use coordlife::Pattern;
use coordlife::format::Loaded;
use coordlife::source::Link;

use super::Explorer;
use super::job_result::JobResult;
use super::opening::WhichTab;
use crate::explorer::command::{Command, FilePurpose, Question};
use crate::explorer::filing::{self, File, Filed, UserPattern};
use crate::explorer::shared::host::IN_BROWSER;
use crate::explorer::shared::jobs::{DocumentId, JobKind, TabId};
use crate::explorer::shared::touch::{key_or, undo};
use crate::explorer::tab::document::{Milestone, Origin, State};
use crate::text::counted;

impl Explorer {
    pub(super) fn file(&mut self, command: File) -> Result<()> {
        let document = &self.tab.document;
        match command {
            File::Clear => self.clear()?,
            File::Open(path) => {
                self.start(filing::open(path, self.reading_for_new_tabs()), JobResult::Opened)
            }
            File::OpenText(text) if Link::parse(&text).is_some() => {
                self.file(File::Open(text.trim().into()))?
            }
            File::OpenText(text) => {
                self.start(filing::open_text(text, self.reading_for_new_tabs()), JobResult::Opened)
            }
            File::OpenEntry(entry) => self.open_entry(entry)?,
            File::Browse { is_forwards } => {
                let last = self.tab.browsed.as_ref();
                let last = last.context("open a file first, to browse its folder")?;
                let next = filing::neighbour(self.host.files(), last, is_forwards)?;
                self.tab.browsed = Some(next.clone());
                self.start(self.filing.read(next), JobResult::Browsed);
            }
            File::Save => self.execute(self.way_to_save())?,
            File::Write(target, milestone) => {
                self.start(self.filing.write(document, milestone, target), JobResult::Written)
            }
            File::Export(target, export) => {
                let job = self.filing.export(document.pattern().clone(), target, export);
                self.start(job, JobResult::Written);
            }
            File::RestoreLatest => self.restore_latest()?,
            File::Restore(file) => self.start_restoring(vec![file]),
            File::Delete(file) => {
                self.hidden.all_mut().for_each(|tab| tab.document.recovery.disown(&file));
                let job = self.tab.document.recovery.delete(file);
                self.start(job, JobResult::Stored);
                self.notices.say("Deleted that unsaved work");
            }
        }
        Ok(())
    }

    /// A board that came with a file goes with that file. One that the user chose stays.
    fn clear(&mut self) -> Result<()> {
        let Pattern { rule, board: old_board, .. } = self.tab.document.pattern().clone();
        let board = old_board.filter(|&board| Some(board) == self.tab.chosen_board);
        let state = State::new(Pattern { rule, board, ..Pattern::default() });
        self.put("clearing", state, Origin::opened(None), WhichTab::This)?;
        if board.is_none() {
            self.tab.navigation.reset_zoom();
        }
        let place = match (old_board, board) {
            (None, _) => "",
            (Some(_), None) => ", and back on the plane",
            (Some(_), Some(_)) => ", on the board that you chose",
        };
        self.notices.say(format_args!("Cleared{place}. {} brings the pattern back", undo()));
        Ok(())
    }

    /// What Save does: it writes the document's file, and asks first if that could lose something.
    fn way_to_save(&self) -> Command {
        let document = &self.tab.document;
        let Some(target) = self.filing.target_of(document) else {
            return Question::File(FilePurpose::Save).into();
        };
        let path = target.path.clone();
        // A download replaces nothing.
        let replaces_start = target.is_pattern_file() && document.would_replace_start(&path);
        let command = if replaces_start && !IN_BROWSER {
            Question::StartOrPresent(target).into()
        } else {
            File::Write(target, Milestone::Present).into()
        };
        // A save that is under way has changed the file itself.
        let has_changed = !IN_BROWSER
            && !self.jobs.has(JobKind::Save)
            && document
                .file()
                .is_some_and(|file| file.path == path && file.has_changed(self.host.files()));
        if has_changed {
            Question::OverwriteChanged(path, Box::new(command)).into()
        } else {
            command
        }
    }

    pub(super) fn file_user_pattern(&mut self, command: UserPattern) -> Result<()> {
        match command {
            UserPattern::Clear => {
                self.tab.editing.user_pattern()?;
                let revision = self.tab.document.original().unchanged("clearing of your stamp");
                self.change_user_pattern(revision, Pattern::default())?;
                self.notices.say(format_args!("Your stamp is cleared. {} brings it back", undo()));
            }
            UserPattern::Write(target) => {
                let pattern = self.tab.editing.user_pattern()?;
                self.start(self.filing.write_pattern(pattern, target, None), JobResult::Written);
            }
            UserPattern::Read(path) => {
                self.start(self.filing.read(path), JobResult::UserPatternRead)
            }
        }
        Ok(())
    }

    pub(super) fn take_user_pattern(
        &mut self,
        Loaded { pattern, warnings, .. }: Loaded,
    ) -> Result<()> {
        let size = counted(pattern.population(), "cell");
        let revision = self.tab.document.original().unchanged("change of your stamp");
        self.change_user_pattern(revision, pattern)?;
        self.notices.say(format_args!(
            "Your stamp has {size}. {} stamps it",
            key_or("Shift+U", "The Stamp menu")
        ));
        self.warn(&warnings);
        Ok(())
    }

    /// Tells every tab of a file that has been written from a `document` of one `tab`.
    pub(super) fn note_written(&mut self, tab: TabId, document: DocumentId, written: Filed) {
        let Filed { target, file, warning, save, .. } = written;
        match warning {
            Some(warning) => self.notices.say(format_args!("Wrote {}, but {warning}", file.name())),
            None => self.notices.say(filing::wrote(&target.path)),
        }
        for other in self.all_tabs_mut() {
            if other.id == tab {
                other.document.note_written(document, file.clone(), save);
            } else {
                other.document.note_overwritten(&file);
            }
        }
    }

    /// Notes a file that has been read or written, for the file dialog.
    pub(super) fn note_used(&mut self, path: &Path, is_pattern: bool) {
        self.filing.recent.note(self.host.files(), path, is_pattern);
        if self.settings.remember {
            self.start(self.filing.recent.clone().keep(), JobResult::Stored);
        }
    }
}
