//! Sends the commands that open and write files to their parts, and takes the results.

use std::path::Path;

use anyhow::{Context, Result};
use coordlife::Pattern;
use coordlife::format::Loaded;

use super::Explorer;
use super::job_result::JobResult;
use crate::explorer::command::{Command, FilePurpose, Question};
use crate::explorer::filing::{self, File, Filed, Opened, UserPattern};
use crate::explorer::shared::host::IN_BROWSER;
use crate::explorer::shared::jobs::{DocumentId, JobKind};
use crate::explorer::tab::document::{Change, Milestone, Origin, Restored, State};
use crate::text::counted;

impl Explorer {
    pub(super) fn file(&mut self, command: File) -> Result<()> {
        let document = &self.document;
        match command {
            File::Clear => self.clear()?,
            File::Open(path) => {
                self.filing.browsed =
                    Some(path.clone()).filter(|path| self.host.files().exists(path));
                self.start(self.filing.read(path), JobResult::Opened);
            }
            File::Browse { is_forwards } => {
                let last = self
                    .filing
                    .browsed
                    .as_ref()
                    .context("open a file first, to browse its folder")?;
                self.file(File::Open(filing::neighbour(self.host.files(), last, is_forwards)?))?;
            }
            File::Save => self.execute(self.way_to_save())?,
            File::Write(target, milestone) => {
                self.start(self.filing.write(document, milestone, target), JobResult::Written)
            }
            File::Export(target, export) => {
                let job = self.filing.export(document.pattern().clone(), target, export);
                self.start(job, JobResult::Written);
            }
            File::RestoreLatest => {
                let latest = document.recovery.unsaved_work().next();
                self.file(File::Restore(latest.context("there is no unsaved work to restore")?))?;
            }
            File::Restore(file) => {
                let job = document.recovery.restore(file, self.filing.reading.clone());
                self.start(job, JobResult::Restored);
            }
            File::Delete(file) => {
                let job = self.document.recovery.delete(file);
                self.start(job, JobResult::Stored);
                self.notices.say("Deleted that unsaved work");
            }
        }
        Ok(())
    }

    /// A board that came with a file goes with that file. One that the user chose stays.
    fn clear(&mut self) -> Result<()> {
        let Pattern { rule, board: old_board, .. } = self.document.pattern().clone();
        let board = old_board.filter(|&board| Some(board) == self.chosen_board);
        let state = State::new(Pattern { rule, board, ..Pattern::default() });
        self.replace("clearing", state, Origin::opened(None))?;
        if board.is_none() {
            self.navigation.reset_zoom();
        }
        let place = match (old_board, board) {
            (None, _) => "",
            (Some(_), None) => ", and back on the plane",
            (Some(_), Some(_)) => ", on the board that you chose",
        };
        self.notices.say(format_args!("Cleared{place}. Ctrl+Z brings the pattern back"));
        Ok(())
    }

    /// What Save does: it writes the document's file, and asks first if that could lose something.
    fn way_to_save(&self) -> Command {
        let document = &self.document;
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
                self.editing.user_pattern()?;
                let revision = self.document.original().unchanged("clearing of your pattern");
                self.change_user_pattern(revision, Pattern::default())?;
                self.notices.say("Your pattern is cleared. Ctrl+Z brings it back");
            }
            UserPattern::Write(target) => {
                let pattern = self.editing.user_pattern()?;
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
        let revision = self.document.original().unchanged("change of your pattern");
        self.change_user_pattern(revision, pattern)?;
        self.notices.say(format_args!("Your pattern has {size}. Shift+U stamps it"));
        self.warn(&warnings);
        Ok(())
    }

    pub(super) fn open(&mut self, Opened { loaded, file, view }: Opened) -> Result<()> {
        let Loaded { pattern, warnings, .. } = loaded;
        let has_comments = !pattern.comments.is_empty();
        self.replace("opening", State::new(pattern), Origin::opened(file.clone()))?;
        if let Some(file) = file {
            let comments = if has_comments { "F2 shows its comments. " } else { "" };
            let next = if IN_BROWSER { "" } else { "PageDown opens the next file" };
            self.notices.say(format!("{}. {comments}{next}", file.name()).trim_end());
            self.note_used(&file.path, true);
        }
        self.start_script();
        if let Some(view) = view {
            self.navigation.show_link(view);
        }
        self.warn(&warnings);
        Ok(())
    }

    pub(super) fn restore(&mut self, restored: Restored) -> Result<()> {
        let is_saved = restored.is_saved();
        let Restored { state, details, file } = restored;
        let origin = Origin { is_saved, file: details.file, recovery: file.as_ref().ok().cloned() };
        self.replace("restoring", state, origin)?;
        if let Some(outlook) = details.outlook {
            self.navigation.resume(&outlook);
            self.editing.select(outlook.selection());
        }
        match file {
            Ok(_) if is_saved => {}
            Ok(_) => self.notices.say("Restored. Ctrl+S saves it"),
            Err(error) => self.notices.complain(error.context("restored, but without its history")),
        }
        Ok(())
    }

    pub(super) fn replace(
        &mut self,
        name: &'static str,
        state: State,
        origin: Origin,
    ) -> Result<()> {
        self.document.apply(Change::Replace { name, state, origin })?;
        self.start_over();
        self.navigation.show_whole(self.document.pattern());
        Ok(())
    }

    pub(super) fn note_written(&mut self, document: DocumentId, written: Filed) {
        let Filed { target, file, warning, save, .. } = written;
        match warning {
            Some(warning) => self.notices.say(format_args!("Wrote {}, but {warning}", file.name())),
            None => self.notices.say(filing::wrote(&target.path)),
        }
        self.document.note_written(document, file, save);
    }

    /// Notes a file that has been read or written, for the file dialog.
    pub(super) fn note_used(&mut self, path: &Path, is_pattern: bool) {
        self.filing.recent.note(self.host.files(), path, is_pattern);
        if self.settings.remember {
            self.start(self.filing.recent.clone().keep(), JobResult::Stored);
        }
    }

    fn warn(&mut self, warnings: &[String]) {
        if let Some(first) = warnings.first() {
            self.notices.say(first);
        }
    }
}
