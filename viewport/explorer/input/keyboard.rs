//! Keys whose meaning depends on those before them, or on how long they are held.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use coordlife::Cell;

use super::keymap::command_for;
use super::{Direction, Key, Labels, Stroke};
use crate::explorer::actions::{Look, Reach, Time};
use crate::explorer::time::FRAME;
use crate::explorer::{Command, Explorer};

/// An arrow that is down for longer than this scrolls, at first by this many screens a second.
const SCROLL_DELAY: Duration = Duration::from_millis(250);
const SCROLL_RATE: f64 = 0.63;
/// A rewind doubles its stride after this many repeats of the key, which is about a second.
const REPEATS_A_DOUBLING: u32 = 25;

/// A command of several keys that is waiting for the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prefix {
    UserPattern,
    AutoPan { step: Cell, digits: String },
}

#[derive(Default)]
pub struct Keyboard {
    pub labels: Labels,
    pub prefix: Option<Prefix>,
    repeats: u32,
    arrows: Vec<Direction>,
    scroll: Option<Scroll>,
}

struct Scroll {
    start: Instant,
    last: Instant,
    /// The part of a square that has been earned and not yet moved.
    owed: f64,
}

impl Keyboard {
    pub fn deadline(&self) -> Option<Instant> {
        self.scroll.as_ref().map(|scroll| scroll.last + FRAME)
    }

    pub fn set_arrow(&mut self, direction: Direction, is_down: bool, now: Instant) {
        self.arrows.retain(|&held| held != direction);
        self.arrows.extend(is_down.then_some(direction));
        let start = now + SCROLL_DELAY;
        let scroll = self.scroll.take().unwrap_or(Scroll { start, last: start, owed: 0.0 });
        self.scroll = (!self.arrows.is_empty()).then_some(scroll);
    }

    /// The squares that held arrows have scrolled a view of so many `columns` since the last call.
    pub fn scrolled(&mut self, columns: usize, now: Instant) -> Option<(i64, i64)> {
        let scroll = self.scroll.as_mut().filter(|scroll| now > scroll.last)?;
        let haste = ((now - scroll.start).as_secs_f64() - 1.0).clamp(1.0, 3.0);
        let elapsed = (now - scroll.last).min(6 * FRAME).as_secs_f64();
        let earned = scroll.owed + elapsed * SCROLL_RATE * haste * columns as f64;
        (scroll.last, scroll.owed) = (now, earned.fract());
        let steps = self.arrows.iter().map(|arrow| arrow.step());
        Some(
            steps.fold((0, 0), |(x, y), (dx, dy)| (x + dx * earned as i64, y + dy * earned as i64)),
        )
    }

    /// The command that `stroke` completes, if any.
    fn command(&mut self, stroke: &Stroke) -> Result<Option<Command>> {
        self.repeats = if stroke.repeat { self.repeats.saturating_add(1) } else { 0 };
        if self.prefix.is_some() && stroke.repeat {
            return Ok(None);
        }
        let (meant, prefix) = (self.labels.interpret(stroke).to_string(), self.prefix.take());
        Ok(match prefix {
            Some(_) if stroke.key == Key::Esc => None,
            Some(Prefix::UserPattern) if !stroke.ctrl => {
                let second = Stroke { shift: false, ..stroke.clone() };
                match command_for(&format!("U, {second}")) {
                    None => bail!("U is followed by S, C, W or R"),
                    command => command,
                }
            }
            Some(Prefix::AutoPan { step, digits }) if !stroke.ctrl => {
                self.auto_pan(stroke.key, step, digits)?
            }
            _ if meant == "U" => {
                self.prefix = Some(Prefix::UserPattern);
                None
            }
            _ if stroke.repeat => command_for(&meant).and_then(|command| self.repeated(command)),
            _ => command_for(&meant),
        })
    }

    fn repeated(&self, command: Command) -> Option<Command> {
        match command {
            Command::Time(Time::Back(_)) => {
                Some(Time::Back(1 << (self.repeats / REPEATS_A_DOUBLING).min(60)).into())
            }
            Command::Look(Look::Move(_, Reach::Character)) if self.scroll.is_some() => None,
            Command::Time(Time::Step | Time::Faster | Time::Slower | Time::Undo | Time::Redo)
            | Command::Look(Look::Move(..) | Look::ZoomIn | Look::ZoomOut) => Some(command),
            _ => None,
        }
    }

    fn auto_pan(
        &mut self,
        key: Key,
        mut step: Cell,
        mut digits: String,
    ) -> Result<Option<Command>> {
        match key {
            Key::Char('0') if digits.is_empty() => return Ok(Some(Look::AutoPan(None).into())),
            Key::Char(digit @ '0'..='9') if digits.len() < 9 => digits.push(digit),
            Key::Backspace => digits.truncate(digits.len().saturating_sub(1)),
            Key::Arrow(direction) => match direction.step() {
                (0, dy) => step.y = dy,
                (dx, _) => step.x = dx,
            },
            Key::Enter => match digits.parse() {
                Ok(period) if step != Cell::default() => {
                    return Ok(Some(Look::AutoPan(Some((step, period))).into()));
                }
                _ => bail!(
                    "auto-pan needs a direction and a number: P, Right, Down, 4, Enter follows a glider"
                ),
            },
            _ => {}
        }
        self.prefix = Some(Prefix::AutoPan { step, digits });
        Ok(None)
    }
}

impl Explorer {
    pub(in crate::explorer) fn press(&mut self, stroke: &Stroke) -> Result<()> {
        self.keyboard.command(stroke)?.map_or(Ok(()), |command| self.execute(command))
    }
}
