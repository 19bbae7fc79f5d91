//! Moves the document through time. Going back is only looking: the later edits stay, and going on
//! replays them.

use anyhow::{Result, ensure};
use coordlife::{Error, Pattern, Rect};

use super::Document;
use super::change::{Change, Origin};
use super::speed::Speed;
use super::state::State;
use crate::explorer::shared::notices::Notices;
use crate::explorer::shared::touch::undo;
use crate::text::grouped;

/// The commands that move in time.
#[derive(Clone, Debug)]
pub enum Time {
    Go,
    HoldOrGo,
    Step,
    Back(u64),
    To(u64),
    /// Goes to the start. If the run has been edited, that takes an edit, which sets the others aside.
    Reset,
    /// Makes the present generation 0 of a new document.
    Restart,
    StepSize(u64),
    Faster,
    Slower,
    Speed(Speed),
}

impl Document {
    pub fn execute(&mut self, command: Time, notices: &mut Notices) -> Result<()> {
        let destination = self.playback.destination();
        let heading = destination.unwrap_or(self.generation());
        match command {
            Time::HoldOrGo if self.playback.is_running() || destination.is_some() => {
                self.playback.hold();
                self.back_up();
            }
            Time::Go | Time::HoldOrGo => {
                self.apply(Change::SetOff)?;
                self.playback.go();
            }
            Time::Step => {
                self.seek(heading.checked_add(self.playback.step).ok_or(Error::GenerationLimit)?)?
            }
            Time::Back(steps) => {
                let generations = steps.saturating_mul(self.playback.step);
                if heading == self.beginning() {
                    notices.say("This is the beginning of the history");
                }
                self.seek(heading.saturating_sub(generations).max(self.beginning()))?;
            }
            Time::To(generation) => self.seek(generation)?,
            Time::Reset => self.seek(self.beginning())?,
            Time::Restart => self.restart(notices)?,
            Time::StepSize(generations) => self.playback.step = generations.max(1),
            Time::Faster => self.playback.set_speed(self.playback.speed().shifted(1)),
            Time::Slower => self.playback.set_speed(self.playback.speed().shifted(-1)),
            Time::Speed(speed) => self.playback.set_speed(speed),
        }
        Ok(())
    }

    fn restart(&mut self, notices: &mut Notices) -> Result<()> {
        ensure!(self.generation() > 0, "this is already generation 0");
        ensure!(
            self.generation().is_multiple_of(2) || !self.pattern().rule.alternates(),
            "this rule's background flashes, so only an even generation can become generation 0"
        );
        let origin = Origin { file: self.file().cloned(), ..Origin::default() };
        let state = State::new(Pattern { generation: 0, ..self.pattern().clone() });
        self.apply(Change::Replace { name: "new start", state, origin })?;
        notices
            .say(format_args!("This is now generation 0. {} restores the earlier history", undo()));
        Ok(())
    }

    fn seek(&mut self, generation: u64) -> Result<()> {
        let beginning = self.beginning();
        ensure!(generation >= beginning, "the history begins at generation {}", grouped(beginning));
        self.apply(Change::SetOff)?;
        self.playback.seek(&self.present, generation, self.traces.fossils());
        Ok(())
    }

    /// Takes the simulation's newest report, and asks for the generations that are due. If there
    /// are too many fossils, only those near `view` are kept. An error leaves the current state
    /// valid.
    pub fn tick(&mut self, view: Rect, notices: &mut Notices) -> Result<()> {
        self.traces.watch(view);
        let is_run = self.playback.is_running() && self.playback.destination().is_none();
        if let Some(report) = self.playback.take_report() {
            // On the way back, the generations that are replayed are not shown.
            let generation = report.moment.generation;
            let has_arrived =
                matches!(report.ending, Some(Ok(()))) && generation != self.generation();
            if has_arrived || generation > self.generation() {
                self.traces.add(report.passed);
                self.apply(Change::Arrive(report.moment))?;
                if is_run {
                    self.stop_or_loop(notices);
                }
            }
            if report.is_memory_short && self.undo.forget() {
                notices.complain("memory is low, so the undo history was cleared");
            }
            if let Some(Err(error)) = report.ending {
                return Err(
                    error.context(format!("paused at generation {}", grouped(self.generation())))
                );
            }
        }
        self.playback.ask_if_due(&self.present, self.traces.fossils())
    }
}
