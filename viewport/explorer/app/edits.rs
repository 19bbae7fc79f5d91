//! Starts edits, and applies what they make. Undo and redo are here too.

use anyhow::Result;
use coordlife::{Cell, Pattern};

use super::Explorer;
use super::job_result::JobResult;
use crate::explorer::command::Question;
use crate::explorer::shared::jobs::JobKind;
use crate::explorer::tab::document::{Change, Retrace, Revision};
use crate::explorer::tab::editing::{self, Edit, Edited, Floating, Lifted, Outcome, Paste, middle};
use crate::explorer::tab::navigation::Look;
use crate::text::counted;

const EARLIER_PATTERN: &str = "Your earlier pattern";

impl Explorer {
    pub(super) fn edit(&mut self, command: Edit) -> Result<()> {
        let step = self.document.playback.step();
        if let Some(job) = self.editing.edit(
            command,
            self.document.original(),
            *self.navigation.camera(),
            step,
            self.filing.reading_text(),
        )? {
            self.document.playback.cancel();
            self.start(job, JobResult::Edited);
        }
        Ok(())
    }

    pub(super) fn finish_edit(&mut self, Edited { mut revision, outcome }: Edited) -> Result<()> {
        let notice = revision.as_mut().and_then(|revision| revision.notice.take());
        if let Outcome::UserPattern(pattern) = &outcome {
            let revision =
                revision.unwrap_or_else(|| self.document.original().unchanged("storing"));
            self.change_user_pattern(revision, pattern.clone())?;
        } else if let Some(revision) = revision {
            self.document.apply(Change::Edit(revision))?;
        }
        self.follow_up(outcome)?;
        if let Some(news) = notice {
            self.notices.insist(news);
        }
        Ok(())
    }

    fn follow_up(&mut self, outcome: Outcome) -> Result<()> {
        match outcome {
            Outcome::Nothing => {}
            Outcome::Stroke(state) => self.editing.set_stroke(state),
            Outcome::News(news) => self.notices.say(news),
            Outcome::Set { flattened, board_centre } => {
                if flattened > 0 {
                    self.notices.say(format_args!(
                        "Changed {} whose state this rule does not have. Ctrl+Z undoes it",
                        counted(flattened, "cell")
                    ));
                }
                self.finish_setting(board_centre)?;
            }
            Outcome::WouldLose(setting, loss) => self.ask(Question::Loss(setting, loss))?,
            Outcome::NoSuchRule { text, problem } => {
                self.ask(Question::Rule)?;
                self.ui.dialog.iter_mut().for_each(|dialog| dialog.refuse(&text, &problem));
            }
            Outcome::Reset => self.navigation.reveal(self.document.pattern()),
            Outcome::Stamped(lifted) => {
                if let Some(entry) = lifted.entry() {
                    self.notices.say(format_args!("{}. {}", entry.name(), entry.description()));
                }
                self.keep_lifted(lifted);
            }
            Outcome::Lifted(lifted) => self.keep_lifted(lifted),
            Outcome::Floating(floating) => self.editing.float(floating, self.navigation.camera()),
            Outcome::HeldBack(stamp) => {
                if let Some(floating) = stamp {
                    self.editing.float(floating, self.navigation.camera());
                }
                self.editing.hold_back(self.navigation.camera());
            }
            Outcome::Landed(lifted) => {
                self.editing.note_landed();
                match lifted {
                    Some(lifted) => self.keep_lifted(lifted),
                    None => self.editing.select(None),
                }
                if let Some(setting) = self.editing.offered() {
                    self.notices.say(format_args!(
                        "Press ! to switch to the pasted pattern's rule, {setting}"
                    ));
                }
            }
            Outcome::Replaced(count) => {
                self.editing.note_landed();
                self.notices.say(format_args!("Replaced {}", counted(count as u64, "object")));
            }
            Outcome::Cut(clip) => {
                self.editing.select(None);
                self.put_on_clipboard(clip);
            }
            Outcome::UserPattern(pattern) => self.notices.say(format_args!(
                "Took {} off the plane, as your pattern. Shift+U stamps it, and Ctrl+Z puts it back",
                counted(pattern.population(), "cell")
            )),
        }
        Ok(())
    }

    fn keep_lifted(&mut self, lifted: Lifted) {
        self.editing.keep_lifted(lifted, self.document.state().version());
    }

    /// The rule has changed, or the board has and now goes round the cell `board_centre`.
    fn finish_setting(&mut self, board_centre: Option<Cell>) -> Result<()> {
        let was_held_back = self.editing.is_held_back(self.navigation.camera());
        let pattern = self.document.pattern();
        if let Some(centre) = board_centre {
            self.navigation.recentre(centre);
            self.editing.select(None);
            // A paste would move with the view.
            if self.editing.floating().is_none() {
                self.settings.board = pattern.board;
                self.chosen_board = pattern.board;
                if pattern.board.is_some() {
                    self.navigation.show_whole(pattern);
                }
            }
        }
        let is_taken = self.editing.offered().is_some_and(|offered| {
            editing::suits(offered, pattern) && offered.rule == pattern.rule
        });
        if is_taken {
            self.editing.offer(None);
        }
        // The user has already said where the paste goes.
        if is_taken && was_held_back { self.edit(Edit::Land(None)) } else { Ok(()) }
    }

    /// Applies `revision`, and makes `pattern` the user's own stamp. One undo takes back both.
    pub(super) fn change_user_pattern(
        &mut self,
        revision: Revision,
        pattern: Pattern,
    ) -> Result<()> {
        let before = self.set_user_pattern(pattern.clone());
        // Undo does not outlast the program, and the old stamp may be in no other file.
        if !pattern.colony.is_empty() && before.colony != pattern.colony {
            self.document.keep_apart(before.clone(), EARLIER_PATTERN);
        }
        self.document.apply(Change::Edit(revision.changing_stamp(before, pattern)))
    }

    /// Keeps a picture that is still being typed as unsaved work, since it is about to go.
    pub(super) fn keep_sketch(&mut self) {
        if let Some(sketch) = self.editing.sketch() {
            self.document.keep_apart(sketch.cells().clone().into(), "A typed picture");
        }
    }

    /// Returns the one before.
    fn set_user_pattern(&mut self, pattern: Pattern) -> Pattern {
        let before = self.editing.set_user_pattern(pattern.clone());
        // Another explorer may have stored a pattern of its own in the file.
        if !self.jobs.has(JobKind::Store) {
            let stored = self.filing.load_user_pattern(&*self.host);
            if stored.colony != before.colony {
                self.document.keep_apart(stored, EARLIER_PATTERN);
            }
        }
        self.start(self.filing.keep_user_pattern(pattern), JobResult::Stored);
        before
    }

    pub(super) fn retrace(&mut self, way: Retrace) -> Result<()> {
        let (document, board) = (self.document.subject().document, self.document.pattern().board);
        if let Some(pattern) = self.document.retrace(way, &mut self.notices)? {
            self.set_user_pattern(pattern);
        }
        let is_another = self.document.subject().document != document;
        if is_another {
            self.start_over();
        }
        let Some(outlook) = self.document.state().outlook else { return Ok(()) };
        self.editing.select(outlook.selection());
        let pattern = self.document.pattern();
        let is_out_of_sight = !pattern.colony.is_empty()
            && pattern.colony.cells_in(self.camera().view().area()).next().is_none()
            && self.navigation.tracking().is_none();
        if is_another || pattern.board != board || is_out_of_sight {
            self.navigation.resume(&outlook);
        }
        Ok(())
    }

    pub(super) fn float(&mut self, Paste { piece, setting, warning }: Paste) -> Result<()> {
        let pattern = self.document.pattern();
        let setting = setting.filter(|setting| !editing::suits(setting, pattern));
        // On an empty plane the paste's rule is taken at once, unless that would set edits aside.
        let is_taken = setting.is_some()
            && pattern.colony.is_empty()
            && self.document.state().later_edits().next().is_none();
        // A paste that brings its own board starts at its original position on that board.
        if is_taken
            && setting.as_ref().is_some_and(|setting| setting.board.is_some())
            && let Some(bounds) = piece.cells.bounds()
        {
            let place = Look::Cell(middle(bounds).offset(0, 1));
            self.navigation.execute(place, pattern, &mut self.notices)?;
        }
        self.editing.float(Floating::new(piece), self.navigation.camera());
        self.editing.offer(setting);
        self.scene.set_card(None);
        if let Some(warning) = warning {
            self.notices.complain(warning);
        }
        if is_taken { self.edit(Edit::TakePasteRule) } else { Ok(()) }
    }
}
