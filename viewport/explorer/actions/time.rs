//! Commands that move in time.

use anyhow::{Context, Result};
use coordlife::Error;

use crate::explorer::Explorer;
use crate::explorer::time::Speed;

#[derive(Clone, Debug)]
pub enum Time {
    Go,
    HoldOrGo,
    Step,
    Back(u64),
    To(u64),
    Reset,
    Faster,
    Slower,
    Speed(Speed),
    Undo,
    Redo,
}

impl Explorer {
    pub(in crate::explorer) fn travel(&mut self, command: Time) -> Result<()> {
        let (now, timeline) = (self.now, &mut self.timeline);
        let heading = timeline.destination().unwrap_or(timeline.generation());
        match command {
            Time::HoldOrGo if timeline.is_running() || timeline.destination().is_some() => {
                timeline.hold();
                return Ok(());
            }
            Time::Go | Time::HoldOrGo => timeline.go(now),
            Time::Step => timeline.seek(heading.checked_add(1).ok_or(Error::GenerationLimit)?)?,
            Time::Back(_) if heading == timeline.beginning() => {
                timeline.seek(heading)?;
                self.say("This is the beginning");
                return Ok(());
            }
            Time::Back(generations) => {
                timeline.seek(heading.saturating_sub(generations).max(timeline.beginning()))?;
            }
            Time::To(generation) => timeline.seek(generation)?,
            Time::Reset => timeline.seek(timeline.beginning())?,
            Time::Faster | Time::Slower | Time::Speed(_) => {
                let speed = match command {
                    Time::Speed(speed) => speed,
                    Time::Faster => timeline.speed().shifted(1),
                    _ => timeline.speed().shifted(-1),
                };
                timeline.set_speed(speed, now);
                self.settings.speed = speed;
                return Ok(());
            }
            Time::Undo | Time::Redo => {
                let generation = timeline.generation();
                let (verb, change) = match command {
                    Time::Undo => ("Undid", timeline.undo().context("there is nothing to undo")?),
                    _ => ("Redid", timeline.redo().context("there is nothing to redo")?),
                };
                self.say(format_args!("{verb} the {change}"));
                (self.drag, self.tour) = (None, None);
                self.recovery.note_change();
                self.track(generation);
            }
        }
        self.recovery.note_interest();
        Ok(())
    }
}
