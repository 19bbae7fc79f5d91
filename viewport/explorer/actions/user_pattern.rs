//! The twentieth stamp, which is the user's own.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use coordlife::{Colony, Pattern};

use crate::explorer::jobs::{GoOn, Kind};
use crate::explorer::{Explorer, store};
use crate::files::export::Target;
use crate::text::counted;

#[derive(Clone, Debug)]
pub enum UserPattern {
    Stamp,
    /// Takes the selection, or else what is on screen.
    Store,
    Clear,
    Write(Target),
    Read(PathBuf),
}

impl Explorer {
    pub(in crate::explorer) fn keep(&mut self, command: UserPattern) -> Result<()> {
        match command {
            UserPattern::Stamp => self.stamp(&self.required_user_pattern()?),
            UserPattern::Store => {
                let (colony, area) = (self.timeline.colony().clone(), self.target());
                let cells = colony.inside(area);
                ensure!(!cells.is_empty(), "there are no cells here to store");
                self.set_colony("storing", colony.outside(area))?;
                self.set_user_pattern(cells)
            }
            UserPattern::Clear => self.set_user_pattern(Colony::default()),
            UserPattern::Write(target) => {
                let mut pattern = Pattern::from(self.required_user_pattern()?);
                pattern.rule = self.timeline.pattern().rule;
                self.write(pattern, target, |_| {})
            }
            UserPattern::Read(path) => {
                self.read(path, self.plain_reading(), |explorer, pattern| {
                    explorer.set_user_pattern(pattern.colony)
                })
            }
        }
    }

    pub(in crate::explorer) fn required_user_pattern(&self) -> Result<Colony> {
        ensure!(
            !self.user_pattern.is_empty(),
            "you have no pattern yet: U then S stores what is on screen"
        );
        Ok(self.user_pattern.clone())
    }

    fn set_user_pattern(&mut self, cells: Colony) -> Result<()> {
        match cells.population() {
            0 => self.say("Your pattern is cleared"),
            count => self.say(format_args!(
                "Your pattern has {}. Shift+U stamps it",
                counted(count, "cell")
            )),
        }
        self.user_pattern = cells;
        self.keep_user_pattern()
    }

    /// Writes it for the next start. Only one write runs at a time, so that the last one wins.
    fn keep_user_pattern(&mut self) -> Result<()> {
        let Some(folders) = self.folders.clone().filter(|_| !self.jobs.has(Kind::Keep)) else {
            return Ok(());
        };
        let (cells, exporter) = (self.user_pattern.clone(), self.exporter.clone());
        let write =
            move |_: GoOn| store::save_user_pattern(&folders, &cells, &exporter).map(|()| cells);
        self.jobs.start(Kind::Keep, "Keeping your pattern", write, |explorer, written| {
            if written? == explorer.user_pattern { Ok(()) } else { explorer.keep_user_pattern() }
        })
    }
}
