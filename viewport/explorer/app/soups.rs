//! Connects the soup search to its table, and to the document when a soup is opened.

use anyhow::{Context, Result, ensure};

use super::Explorer;
use super::job_result::JobResult;
use super::opening::WhichTab;
use crate::explorer::shared::jobs::JobKind;
use crate::explorer::shared::soups::{self, Birthplace, Slice, Soups};
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::document::{Origin, State, Time};
use crate::explorer::tab::study;
use crate::explorer::ui::dialog::Dialog;
use crate::text::{counted, grouped, shortened};

impl Explorer {
    pub(super) fn search_soups(&mut self, command: Soups) -> Result<()> {
        let options = study::search(&self.filing.exporter.running).options;
        match command {
            Soups::Search(symmetry) => {
                self.stop_searching();
                let rule = &self.tab.document.pattern().rule;
                let haul = self.searching.start(rule, symmetry, &options, &*self.host)?;
                self.ui.dialog = Some(Dialog::soups(haul));
            }
            Soups::Save(path) => self.start(self.searching.save(path)?, JobResult::HaulWritten),
            Soups::Stop => {
                ensure!(
                    self.searching.is_on(),
                    "no search is under way: {} starts one",
                    soups::search_key()
                );
                self.stop_searching();
                let soups = self.searching.haul().map_or(0, |haul| haul.soups());
                self.notices.say(format_args!(
                    "Stopped after {}. {} resumes the search",
                    counted(soups, "soup"),
                    soups::search_key()
                ));
            }
            Soups::Open(haul, code) => {
                self.start(soups::open(&haul, code, options), JobResult::Birthplace)
            }
        }
        Ok(())
    }

    pub(super) fn stop_searching(&mut self) {
        self.searching.stop();
        self.jobs.abandon(|kind| kind == JobKind::Soups);
        self.note_haul();
    }

    /// Brings the haul's file and its table up to date.
    fn note_haul(&mut self) {
        if let Some(job) = self.searching.store_due(self.host.now()) {
            self.start(job, JobResult::Stored);
        }
        if let (Some(dialog), Some(haul)) = (&mut self.ui.dialog, self.searching.haul()) {
            dialog.show_haul(haul.clone(), self.searching.is_on());
        }
    }

    pub(super) fn search_soups_if_due(&mut self) {
        if let Some(job) = self.searching.job_due(self.host.now()) {
            self.start(job, JobResult::Searched);
        }
    }

    pub(super) fn finish_slice(&mut self, slice: Result<Slice>) -> Result<()> {
        let slice =
            slice.inspect_err(|_| self.stop_searching()).context("the search has stopped")?;
        self.searching.finish_slice(slice, self.host.now());
        self.note_haul();
        Ok(())
    }

    pub(super) fn show_birthplace(
        &mut self,
        Birthplace { soup, code, birth }: Birthplace,
    ) -> Result<()> {
        let name = soup.name.clone();
        let code = shortened(&code, 30);
        self.put("opening", State::new(soup), Origin::opened(None), WhichTab::Free)?;
        let place = birth.and_then(|birth| Some((birth.generation, birth.colony.bounds()?)));
        let Some((generation, area)) = place else {
            self.notices.say(format_args!(
                "Opened {name}, which produces {code}{}",
                key_or(". Space runs it", "")
            ));
            return Ok(());
        };
        self.tab.document.execute(Time::To(generation), &mut self.notices)?;
        self.tab.navigation.reset_zoom();
        self.tab.navigation.jump_to(area);
        self.notices.say(format_args!(
            "{code} is born at {} in generation {}. {} steps back",
            area.centre(),
            grouped(generation),
            key_or(self.labels().of('B').to_string(), "Back".into())
        ));
        Ok(())
    }
}
