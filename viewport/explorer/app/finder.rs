//! Connects the finder's background search to its gallery, and its answers to the tabs.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use coordlife::{Colony, Pattern};

use super::Explorer;
use super::job_result::JobResult;
use super::opening::WhichTab;
use crate::explorer::finder::{Answer, Find, Finds, Place, Request, Slice};
use crate::explorer::shared::jobs::JobKind;
use crate::explorer::shared::packed::Packed;
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::document::{Origin, State};
use crate::explorer::tab::editing::{Paste, Suggestion, Suggestions};
use crate::explorer::tab::navigation::Sheet;
use crate::explorer::tab::scene::{Ghost, GhostKind};
use crate::explorer::tab::study;
use crate::explorer::ui::dialog::{Dialog, Grid};

impl Explorer {
    pub(super) fn find(&mut self, command: Find) -> Result<()> {
        match command {
            Find::Start(request) => self.start_finding(request),
            Find::Show => {
                let finds =
                    self.finds.as_ref().context("nothing has been asked: see the Find menu")?;
                self.ui.dialog = Some(Dialog::finds(finds, Grid::for_room(self.camera().room())));
            }
            Find::Stop => ensure!(self.stop_finding(), "the finder is not searching"),
            Find::Float(answer) => self.float_answer(&answer)?,
            Find::Open(answer) => {
                // A find is in no file, and may have taken hours.
                let state = State::new(Pattern::clone(&answer.pattern));
                self.put("opening", state, Origin::default(), WhichTab::Free)?;
                self.notices.say(&answer.note);
            }
        }
        Ok(())
    }

    fn start_finding(&mut self, request: Request) {
        self.stop_finding();
        self.notices.clear();
        self.tab.document.playback.hold();
        if let Request::OscillatorOrShip { area, .. } = request {
            self.tab.editing.select(Some(area));
        }
        let (document, camera) = (&self.tab.document, *self.camera());
        let selection = self.tab.editing.selected(&camera);
        let place = Place {
            pattern: Packed(document.pattern().clone()),
            selection,
            cursor: study::cursor_of(&camera),
        };
        let search = study::search(&self.filing.exporter.running);
        let (finds, job) =
            Finds::start(request, place, document.state().version(), search, self.host.now());
        self.finds = Some(finds);
        self.is_awaiting_finds = true;
        self.start(job, JobResult::Sought);
    }

    /// Says whether there was a search to stop. Its answers stay.
    pub(super) fn stop_finding(&mut self) -> bool {
        let Some(finds) = self.finds.as_mut().filter(|finds| finds.is_on()) else { return false };
        finds.stop();
        self.jobs.abandon(|kind| kind == JobKind::Find);
        self.report_finds();
        true
    }

    pub(super) fn find_if_due(&mut self) {
        let now = self.host.now();
        if let Some(job) = self.finds.as_mut().and_then(|finds| finds.job_due(now)) {
            self.start(job, JobResult::Sought);
        }
    }

    pub(super) fn finish_finding_slice(&mut self, slice: Result<Slice>) -> Result<()> {
        let Some(finds) = &mut self.finds else { return Ok(()) };
        let slice = slice.inspect_err(|_| finds.stop())?;
        finds.finish_slice(slice, self.host.now());
        // The gallery opens by itself only for a user who has done nothing else since asking.
        if !finds.answers.is_empty() && std::mem::take(&mut self.is_awaiting_finds) {
            self.ui
                .offer(Dialog::finds(finds, Grid::for_room(self.tab.navigation.camera().room())));
        }
        self.report_finds();
        Ok(())
    }

    fn report_finds(&mut self) {
        let Some(finds) = &mut self.finds else { return };
        if let Some(answers) = finds.take_unkept(self.host.now()) {
            self.tab.document.keep_apart(answers, &format!("Finds: {}", finds.title));
        }
        if let Some(dialog) = &mut self.ui.dialog {
            dialog.show_finds(finds);
        }
        if !finds.is_on() {
            let advice = if finds.answers.is_empty() {
                ""
            } else {
                key_or(". F7 shows them", ". The Find menu shows them")
            };
            self.notices.say(format_args!("{}{advice}", finds.progress()));
        }
    }

    /// The search, if it is about the pattern on screen.
    fn finds_here(&self) -> Option<&Finds> {
        self.finds.as_ref().filter(|finds| finds.version == self.tab.document.state().version())
    }

    pub(super) fn partial_result(&self, sheet: &Sheet) -> Option<Ghost> {
        let cells = self.finds_here().filter(|finds| finds.is_on())?.partial.as_ref()?;
        Some(Ghost::new(cells.cells(), GhostKind::Partial, sheet))
    }

    /// If the answers have places in the pattern on screen, the paste can step through them all.
    fn float_answer(&mut self, answer: &Arc<Answer>) -> Result<()> {
        self.tab.editing.note_landed();
        let places = self.finds_here().and_then(|finds| {
            let placed =
                Vec::from_iter(finds.answers.iter().filter(|other| other.placed.is_some()));
            let index = placed.iter().position(|other| Arc::ptr_eq(other, answer))?;
            let all = placed.into_iter().map(|answer| Suggestion {
                cells: answer.placed.clone().unwrap_or_default(),
                caption: answer.label.clone(),
                way: None,
                displaced: Colony::default(),
            });
            Suggestions::new(all.collect(), index, finds.version)
        });
        match places {
            Some(places) => self.snap(places),
            None => self.float(Paste::of(Pattern::clone(&answer.pattern)))?,
        }
        Ok(())
    }
}
