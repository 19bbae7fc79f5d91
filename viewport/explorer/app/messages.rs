//! Gives the result of each job to the part that it is for.
//!
//! Most jobs are abandoned when their subject changes, so their results are about the pattern on
//! screen. A write is not abandoned, so its message says which tab and which document it wrote.

use anyhow::Result;

use super::Explorer;
use super::job_result::JobResult;
use super::opening::WhichTab;
use crate::explorer::filing::{self, File, Pasted};
use crate::explorer::shared::jobs::{Message, Subject};
use crate::explorer::shared::touch::{is_touch, key_or};
use crate::explorer::tab::study::Finding;
use crate::explorer::ui::Input;
use crate::explorer::ui::dialog::Dialog;
use crate::text::{counted, grouped};

const NOT_OPENED: &str = "Nothing was opened";
const NOT_WRITTEN: &str = "Nothing was written";

impl Explorer {
    pub(super) fn take_messages(&mut self) {
        while let Some(message) = self.jobs.take_message() {
            self.attempt(|explorer| explorer.deliver(message));
            self.shown = None;
        }
    }

    fn deliver(&mut self, Message { tab, subject, result }: Message<JobResult>) -> Result<()> {
        match result {
            JobResult::Edited(edited) => self.finish_edit(edited?)?,
            JobResult::Copied(clip) => self.put_on_clipboard(clip?),
            JobResult::Delivered(words) => self.notices.say(words?),
            JobResult::Fetched(text) => self.type_ahead.push_answer(Input::Text(text?)),
            JobResult::FetchedToOpen(text) => self.file(File::OpenText(text?))?,
            JobResult::Pasted(pasted) => match pasted? {
                Pasted::One(paste) => self.float(paste)?,
                Pasted::Several(all) => self.open_all(all)?,
            },
            JobResult::Found(finding) => self.show_finding(finding?, subject),
            JobResult::Named(finding) => {
                self.show_finding(finding?, subject);
                self.copy_apgcode()?;
            }
            JobResult::Searched(slice) => self.finish_slice(slice)?,
            JobResult::Sought(slice) => self.finish_finding_slice(slice)?,
            JobResult::Birthplace(birthplace) => self.show_birthplace(birthplace?)?,
            JobResult::Bulk(bulk) => {
                if let Some(bulk) = bulk? {
                    self.tab.navigation.approach_bulk(bulk);
                }
            }
            JobResult::Picture(picture) => self.tab.scene.set_picture(picture?),
            JobResult::Surroundings(surroundings) => self.tab.scene.set_surroundings(surroundings?),
            JobResult::Insight(insight) => self.tab.scene.set_insight(insight?),
            JobResult::Previewed(preview) => {
                if let Some(dialog) = &mut self.ui.dialog {
                    dialog.show_preview(preview?);
                }
            }
            JobResult::Filmed(films) => {
                if let Some(dialog) = &mut self.ui.dialog {
                    dialog.projector.take(films?);
                }
            }
            JobResult::Opened(opened) => {
                let outcome = opened.and_then(|all| self.open_all(all));
                self.show_failure(NOT_OPENED, outcome)?;
            }
            JobResult::Browsed(opened) => {
                let outcome = opened.and_then(|opened| self.open(opened, WhichTab::This));
                self.show_failure(NOT_OPENED, outcome)?;
            }
            JobResult::Restored(restored) => {
                let outcome = restored.and_then(|all| self.restore_all(all));
                self.show_failure(NOT_OPENED, outcome)?;
            }
            JobResult::UserPatternRead(opened) => {
                let opened = self.show_failure(NOT_OPENED, opened)?;
                self.take_user_pattern(opened.loaded)?;
            }
            JobResult::Written(written) => {
                self.ending.note_save(&written);
                let written = self.show_failure(NOT_WRITTEN, written)?;
                self.note_used(&written.target.path, written.target.is_pattern_file());
                self.note_written(tab, subject.document, written);
            }
            JobResult::OutputWritten(written) => {
                self.ending.note_output(&written);
                self.note_written(tab, subject.document, written?);
            }
            JobResult::HaulWritten(path) => {
                let path = self.ending.note_failure(path);
                let path = self.show_failure(NOT_WRITTEN, path)?;
                self.note_used(&path, false);
                self.notices.say(filing::wrote(&path));
            }
            JobResult::BackedUp(backup) => {
                if let Some(tab) = self.tab_mut(tab) {
                    tab.document.recovery.finish(backup)?;
                }
            }
            JobResult::SettingsSaved(outcome) => {
                self.ending.note_failure(outcome)?;
                self.notices.say("The settings are saved");
            }
            JobResult::Stored(outcome) => self.ending.note_failure(outcome)?,
        }
        Ok(())
    }

    /// A failure with a file is too important, and often too long, for the hint line alone.
    fn show_failure<T>(&mut self, title: &str, outcome: Result<T>) -> Result<T> {
        outcome.inspect_err(|error| self.ui.offer(Dialog::message(title, &format!("{error:#}"))))
    }

    fn show_finding(&mut self, finding: Finding, subject: Subject) {
        let labels = self.labels();
        match finding {
            Finding::ToFollow { name, tracking, area } => {
                let area = tracking.object_area(self.tab.document.pattern()).unwrap_or(area);
                self.tab.navigation.follow(tracking, area);
                let advice = key_or(format!(". {} stops following", labels.of('T')), String::new());
                self.notices.say(format_args!("Following the {name}{advice}"));
            }
            Finding::Object { area, population, index, count } => {
                self.tab.navigation.jump_to(area);
                self.notices.say(format_args!(
                    "Object {} of {}: {}{}",
                    index + 1,
                    grouped(count as u64),
                    counted(population, "cell"),
                    key_or(format!(". {} identifies it", labels.of('D')), String::new())
                ));
            }
            Finding::Activity { area, index, count } => {
                self.tab.navigation.jump_to(area);
                self.notices.say(format_args!(
                    "Active area {} of {}",
                    index + 1,
                    grouped(count as u64)
                ));
            }
            Finding::Identity(card) => {
                match card.apgcode.as_ref().filter(|_| !is_touch()) {
                    Some(apgcode) => {
                        self.notices.say(format_args!("{}. # copies {apgcode}", card.headline))
                    }
                    None => self.notices.say(&card.headline),
                }
                self.ui.identified_period = card.period;
                self.tab.scene.set_card(Some(card));
            }
            Finding::Copies(tour) => {
                let count = counted(tour.objects.len() as u64, "object");
                let advice = key_or(
                    "Tab visits each. To replace them all, paste over the selection and press F4",
                    "Next object visits each. To replace them all, paste over the selection and choose Replace its copies",
                );
                self.notices.say(format_args!("Found {count}. {advice}"));
                self.tab.navigation.offer_tour(tour);
            }
            Finding::Census { verdict, species } => {
                if !species.is_empty() {
                    self.ui.offer(Dialog::census(subject, &verdict, species));
                }
                self.notices.say(verdict);
            }
        }
    }
}
