//! Starts edits, and applies what they make. Undo and redo are here too.

use anyhow::Result;
use coordlife::{Cell, Pattern};

use super::Explorer;
use super::job_result::JobResult;
use crate::explorer::command::Question;
use crate::explorer::shared::jobs::JobKind;
use crate::explorer::shared::touch::{key_or, undo};
use crate::explorer::tab::document::{Change, Retrace, Revision};
use crate::explorer::tab::editing::{
    self, Edit, Edited, Floating, Lifted, Outcome, Paste, Suggestions, middle,
};
use crate::explorer::tab::navigation::Look;
use crate::text::counted;

const EARLIER_PATTERN: &str = "Your earlier stamp";

impl Explorer {
    pub(super) fn edit(&mut self, command: Edit) -> Result<()> {
        // Otherwise each cell would die before the next was drawn.
        if matches!(command, Edit::StartStroke(_)) && self.is_running() {
            self.tab.document.playback.hold();
            self.notices.insist(format_args!(
                "Paused while you draw. {} goes on",
                key_or("Space or Run", "Run")
            ));
        }
        // Their answers hold only for the generation on screen.
        if matches!(command, Edit::Snap { .. } | Edit::Solve(_)) {
            self.tab.document.playback.hold();
        }
        let step = self.tab.document.playback.step();
        if let Some(job) = self.tab.editing.edit(
            command,
            self.tab.document.original(),
            *self.tab.navigation.camera(),
            step,
            self.filing.reading_text(self.tab.browsed.as_deref()),
        )? {
            self.tab.document.playback.cancel();
            self.start(job, JobResult::Edited);
        }
        Ok(())
    }

    pub(super) fn finish_edit(&mut self, Edited { mut revision, outcome }: Edited) -> Result<()> {
        let notice = revision.as_mut().and_then(|revision| revision.notice.take());
        if let Outcome::UserPattern(pattern) = &outcome {
            let revision =
                revision.unwrap_or_else(|| self.tab.document.original().unchanged("storing"));
            self.change_user_pattern(revision, pattern.clone())?;
        } else if let Some(revision) = revision {
            self.tab.document.apply(Change::Edit(revision))?;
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
            Outcome::Stroke(state) => self.tab.editing.set_stroke(state),
            Outcome::News(news) => self.notices.say(news),
            Outcome::Set { flattened, board_centre } => {
                if flattened > 0 {
                    self.notices.say(format_args!(
                        "Changed {} whose state this rule does not have. {}",
                        counted(flattened, "cell"),
                        key_or("Ctrl+Z undoes it", "Undo takes it back")
                    ));
                }
                self.finish_setting(board_centre)?;
            }
            Outcome::WouldLose(setting, loss) => self.ask(Question::Loss(setting, loss))?,
            Outcome::NoSuchRule { text, problem } => {
                self.ask(Question::Rule)?;
                self.ui.dialog.iter_mut().for_each(|dialog| dialog.refuse(&text, &problem));
            }
            Outcome::Reset => self.tab.navigation.reveal(self.tab.document.pattern()),
            Outcome::Selected(area) => self.tab.editing.select(Some(area)),
            Outcome::Stamped(lifted) => {
                if let Some(entry) = lifted.entry() {
                    self.notices.say(format_args!("{}. {}", entry.name(), entry.description()));
                }
                self.keep_lifted(lifted);
            }
            Outcome::Lifted(lifted) => self.keep_lifted(lifted),
            Outcome::Floating(floating) => {
                self.tab.editing.float(floating, self.tab.navigation.camera())
            }
            Outcome::Snapped(places) => self.snap(places),
            Outcome::Solved(solver) => {
                self.tab.editing.select(solver.selection);
                self.tab.editing.keep_solver(solver, self.tab.document.state().version());
                self.notices.say(format_args!(
                    "It is its own answer. {} gives another",
                    key_or("The same key", "Asking again")
                ));
            }
            Outcome::HeldBack(stamp) => {
                if let Some(floating) = stamp {
                    self.tab.editing.float(floating, self.tab.navigation.camera());
                }
                self.tab.editing.hold_back(self.tab.navigation.camera());
            }
            Outcome::Landed(lifted) => {
                self.tab.editing.note_landed();
                match lifted {
                    Some(lifted) => self.keep_lifted(lifted),
                    None => self.tab.editing.select(None),
                }
                if let Some(setting) = self.tab.editing.offered() {
                    self.notices.say(format_args!(
                        "{} to switch to the pasted pattern's rule, {setting}",
                        key_or("Press !", "Choose Take the paste's rule")
                    ));
                }
            }
            Outcome::Replaced(count) => {
                self.tab.editing.note_landed();
                self.notices.say(format_args!("Replaced {}", counted(count as u64, "object")));
            }
            Outcome::Cut(clip) => {
                self.tab.editing.select(None);
                self.put_on_clipboard(clip);
            }
            Outcome::UserPattern(pattern) => self.notices.say(format_args!(
                "Took {} off the plane, as your own stamp. {} stamps it, and {} puts it back",
                counted(pattern.population(), "cell"),
                key_or("Shift+U", "The Stamp menu"),
                undo()
            )),
        }
        Ok(())
    }

    /// Floats the current one of some places, and brings it into view.
    pub(super) fn snap(&mut self, places: Suggestions) {
        if let Some(bounds) = places.current().cells.bounds()
            && !self.camera().view().shows(bounds)
        {
            self.tab.navigation.jump_to(bounds);
        }
        self.tab.editing.snap(places, self.tab.navigation.camera());
    }

    fn keep_lifted(&mut self, lifted: Lifted) {
        self.tab.editing.keep_lifted(lifted, self.tab.document.state().version());
    }

    /// The rule has changed, or the board has and now goes round the cell `board_centre`.
    fn finish_setting(&mut self, board_centre: Option<Cell>) -> Result<()> {
        let was_held_back = self.tab.editing.is_held_back(self.tab.navigation.camera());
        let pattern = self.tab.document.pattern();
        if let Some(centre) = board_centre {
            self.tab.navigation.recentre(centre);
            self.tab.editing.select(None);
            // A paste would move with the view.
            if self.tab.editing.floating().is_none() {
                self.settings.board = pattern.board;
                self.tab.chosen_board = pattern.board;
                if pattern.board.is_some() {
                    self.tab.navigation.show_whole(pattern);
                }
            }
        }
        let is_taken = self.tab.editing.offered().is_some_and(|offered| {
            editing::suits(offered, pattern) && offered.rule == pattern.rule
        });
        if is_taken {
            self.tab.editing.offer(None);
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
            self.tab.document.keep_apart(before.clone(), EARLIER_PATTERN);
        }
        self.tab.document.apply(Change::Edit(revision.changing_stamp(before, pattern)))
    }

    /// Returns the one before.
    fn set_user_pattern(&mut self, pattern: Pattern) -> Pattern {
        let before = self.tab.editing.set_user_pattern(pattern.clone());
        // Another explorer may have stored a pattern of its own in the file.
        if !self.jobs.has(JobKind::Store) {
            let stored = self.filing.load_user_pattern(&*self.host);
            if stored.colony != before.colony {
                self.tab.document.keep_apart(stored, EARLIER_PATTERN);
            }
        }
        self.start(self.filing.keep_user_pattern(pattern), JobResult::Stored);
        before
    }

    pub(super) fn retrace(&mut self, way: Retrace) -> Result<()> {
        let (document, board) =
            (self.tab.document.subject().document, self.tab.document.pattern().board);
        if let Some(pattern) = self.tab.document.retrace(way, &mut self.notices)? {
            self.set_user_pattern(pattern);
        }
        let is_another = self.tab.document.subject().document != document;
        if is_another {
            self.start_over();
        }
        let Some(outlook) = self.tab.document.state().outlook else { return Ok(()) };
        self.tab.editing.select(outlook.selection());
        let pattern = self.tab.document.pattern();
        let is_out_of_sight = !pattern.colony.is_empty()
            && pattern.colony.cells_in(self.camera().view().area()).next().is_none()
            && self.tab.navigation.tracking().is_none();
        if is_another || pattern.board != board || is_out_of_sight {
            self.tab.navigation.resume(&outlook);
        }
        Ok(())
    }

    pub(super) fn float(&mut self, Paste { piece, setting, warning }: Paste) -> Result<()> {
        let pattern = self.tab.document.pattern();
        let setting = setting.filter(|setting| !editing::suits(setting, pattern));
        // On an empty plane the paste's rule is taken at once, unless that would set edits aside.
        let is_taken = setting.is_some()
            && pattern.colony.is_empty()
            && self.tab.document.state().later_edits().next().is_none();
        // A paste that brings its own board starts at its original position on that board.
        if is_taken
            && setting.as_ref().is_some_and(|setting| setting.board.is_some())
            && let Some(bounds) = piece.cells.bounds()
        {
            let place = Look::Cell(middle(bounds).offset(0, 1));
            self.tab.navigation.execute(place, pattern, &mut self.notices)?;
        }
        self.tab.editing.float(Floating::new(piece), self.tab.navigation.camera());
        let placed = self.tab.editing.placement(self.camera()).and_then(|paste| paste.bounds());
        if let Some(area) = placed.filter(|_| self.is_small()) {
            self.tab.navigation.make_room_for(area);
        }
        self.tab.editing.offer(setting);
        self.tab.scene.set_card(None);
        if let Some(warning) = warning {
            self.notices.complain(warning);
        }
        if is_taken { self.edit(Edit::TakePasteRule) } else { Ok(()) }
    }
}
