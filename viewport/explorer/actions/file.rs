//! Commands that read and write files.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use coordlife::format::{self, ReadOptions};
use coordlife::{Cell, Pattern};

use super::floating::centred;
use super::show_whole;
use crate::explorer::Explorer;
use crate::explorer::dialog::{Dialog, Errand, Question};
use crate::explorer::jobs::{GoOn, Kind};
use crate::explorer::store::{Leftover, Preferences};
use crate::files;
use crate::files::export::{self, Target, save_history};

#[derive(Clone, Debug)]
pub enum File {
    Open(PathBuf),
    Save,
    /// Saves or exports, as the target's kind says.
    Write(Target),
    /// Writes a GIF of so many generations.
    Animate(Target, u64),
    RestoreLatest,
    Restore(Leftover),
    Prefer(Preferences),
    SaveSettings,
}

/// The acorn under the cursor, on the board of the command line or else of the settings.
pub fn demonstration(
    reading: &ReadOptions,
    settings: &crate::explorer::store::Settings,
) -> Result<Pattern> {
    let mut pattern = format::named("acorn", reading).context("the acorn is built in")??.pattern;
    let acorn = centred(&pattern.colony, Cell::new(0, -1))?;
    let fits = |board: &coordlife::Board| {
        acorn.bounds().is_some_and(|bounds| board.area().encloses(bounds))
    };
    if pattern.board.is_none() && reading.board.is_none() {
        pattern.board = settings.board.filter(fits);
    }
    Ok(if pattern.board.iter().all(fits) { pattern.with_colony(acorn) } else { pattern })
}

impl Explorer {
    pub(in crate::explorer) fn file(&mut self, command: File) -> Result<()> {
        match command {
            File::Open(path) => self.read(path, self.plain_reading(), |explorer, pattern| {
                explorer.open("opening", pattern)?;
                explorer.recovery.note_saved();
                Ok(())
            }),
            File::Save => match self.document.clone() {
                Some(target) => self.file(File::Write(target)),
                None => self.execute(Question::File(Errand::Save).into()),
            },
            File::Write(target) if target.kind == export::FileKind::Population => {
                let (samples, path) =
                    (self.timeline.populations().samples().to_vec(), target.path.clone());
                let write = move |_: GoOn| save_history(&samples, &path);
                self.jobs.start(Kind::Write, "Writing", write, move |explorer, outcome| {
                    explorer.announce(&target, outcome.map(|()| None)).map(drop)
                })
            }
            File::Write(target) => {
                let (revision, document) = (self.timeline.revision(), target.clone());
                self.write(self.timeline.pattern().clone(), target, move |explorer| {
                    if document.is_pattern_file() {
                        explorer.document = Some(document);
                        if explorer.timeline.revision() == revision {
                            explorer.recovery.note_saved();
                        }
                    }
                })
            }
            File::Animate(target, generations) => {
                let (pattern, exporter, gif) =
                    (self.timeline.pattern().clone(), self.exporter.clone(), target.clone());
                let write = move |go_on: GoOn| exporter.record(&pattern, generations, &gif, go_on);
                self.jobs.start(Kind::Write, "Animating", write, move |explorer, outcome| {
                    explorer.announce(&target, outcome).map(drop)
                })
            }
            File::RestoreLatest => {
                let latest = self.recovery.leftovers().into_iter().next();
                self.file(File::Restore(latest.context("there is no unsaved work to restore")?))
            }
            File::Restore(leftover) => {
                self.read(leftover.path.clone(), self.plain_reading(), |explorer, pattern| {
                    explorer.open("restoring", pattern)?;
                    explorer.recovery.adopt(leftover);
                    explorer.say("Restored. Ctrl+S saves it");
                    Ok(())
                })
            }
            File::Prefer(preferences) => {
                self.settings.prefer(preferences);
                self.timeline.keep_fossils(self.settings.fossils);
                if !self.settings.save_on_exit {
                    self.say(
                        "These last until you quit. Save settings, in the File menu, keeps them",
                    );
                }
                Ok(())
            }
            File::SaveSettings => self.save_settings().map(|()| self.say("The settings are saved")),
        }
    }

    /// The command line's rule and board were for its own pattern, and not for those opened later.
    pub(super) fn plain_reading(&self) -> ReadOptions {
        let mut options = self.reading.clone();
        (options.rule, options.board) = (None, None);
        options
    }

    pub(super) fn read(
        &mut self,
        path: PathBuf,
        options: ReadOptions,
        then: impl FnOnce(&mut Explorer, Pattern) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let read = move |_: GoOn| files::open_unattended(&path, &options);
        self.jobs.start(Kind::Read, "Reading", read, |explorer, loaded| {
            let outcome =
                loaded.and_then(|loaded| then(explorer, loaded.pattern).map(|()| loaded.warnings));
            if let Some(warning) = explorer.complain("Nothing was opened", outcome)?.first() {
                explorer.say(warning);
            }
            Ok(())
        })
    }

    /// Writes `pattern`, and calls `then` if the file holds all of it.
    pub(super) fn write(
        &mut self,
        pattern: Pattern,
        target: Target,
        then: impl FnOnce(&mut Explorer) + Send + 'static,
    ) -> Result<()> {
        let (exporter, copy) = (self.exporter.clone(), target.clone());
        let write = move |_: GoOn| exporter.save(&pattern, &copy);
        self.jobs.start(Kind::Write, "Writing", write, move |explorer, outcome| {
            if explorer.announce(&target, outcome)? {
                then(explorer);
            }
            Ok(())
        })
    }

    /// Says how a write went, and returns whether it lost nothing.
    fn announce(&mut self, target: &Target, outcome: Result<Option<String>>) -> Result<bool> {
        let warning = self.complain("Nothing was written", outcome)?;
        let name = target.path.file_name().unwrap_or_default().display();
        match &warning {
            Some(warning) => self.say(format_args!("Wrote {name}, but {warning}")),
            None => self.say(format_args!("Wrote {}", target.path.display())),
        }
        Ok(warning.is_none())
    }

    /// A failure with a file is too important, and often too long, for the hint line alone.
    fn complain<T>(&mut self, title: &str, outcome: Result<T>) -> Result<T> {
        outcome.inspect_err(|error| {
            self.dialog.get_or_insert_with(|| Dialog::message(title, &format!("{error:#}")));
        })
    }

    fn open(&mut self, change: &'static str, pattern: Pattern) -> Result<()> {
        self.start_over(change, pattern)?;
        show_whole(&mut self.camera, self.timeline.pattern());
        Ok(())
    }

    pub(super) fn start_over(&mut self, change: &'static str, pattern: Pattern) -> Result<()> {
        self.admit(&pattern)?;
        // What is replaced keeps its recovery file, and what comes gets another.
        if let Some(backup) = self.recovery.part_with(self.timeline.pattern(), &self.exporter) {
            self.jobs.start(Kind::Backup, "Backing up", |_| backup(), |_, outcome| outcome)?;
        }
        self.timeline.start_over(change, pattern);
        self.document.clone_from(&self.output);
        (self.selection, self.floating, self.drag, self.tour, self.tracking) = Default::default();
        Ok(())
    }

    pub(in crate::explorer) fn back_up_if_due(&mut self) -> Result<()> {
        if self.jobs.has(Kind::Backup) || !self.recovery.is_due(self.now) {
            return Ok(());
        }
        let Some(backup) = self.recovery.backup(self.timeline.pattern(), &self.exporter) else {
            return Ok(());
        };
        let timed = |_: GoOn| {
            let start = Instant::now();
            (backup(), start.elapsed())
        };
        self.jobs.start(Kind::Backup, "Backing up", timed, |explorer, (outcome, cost)| {
            explorer.recovery.finished(outcome, explorer.now, cost)
        })
    }

    pub(in crate::explorer) fn back_up_now(&mut self) -> Result<()> {
        self.recovery
            .backup(self.timeline.pattern(), &self.exporter)
            .map_or(Ok(()), |backup| backup())
    }

    /// Writes the file of `--output`, and returns any warning.
    pub(in crate::explorer) fn save_output(&mut self) -> Result<Option<String>> {
        let Some(target) = self.output.clone() else { return Ok(None) };
        let warning = match target.kind {
            export::FileKind::Population => {
                let samples = self.timeline.populations().samples();
                save_history(samples, &target.path).map(|()| None)
            }
            _ => self.exporter.save_or_rescue(self.timeline.pattern(), &target),
        };
        match warning {
            Ok(None) if target.is_pattern_file() => self.recovery.note_saved(),
            Err(_) => self.recovery.note_change(),
            Ok(_) => {}
        }
        warning
    }

    pub(in crate::explorer) fn save_settings(&mut self) -> Result<()> {
        self.settings
            .save(self.folders.as_ref().context("there is no home folder for the settings")?)
    }
}
