//! Keys whose meaning depends on earlier keys, or on how long they are held.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use coordlife::Cell;

use super::keymap::{Binding, Item, Shortcut, USER_PATTERN_KEY, command_for, rewind};
use super::own_keys::OwnKey;
use super::{Chord, Key, Labels, Stroke};
use crate::clock::Instant;
use crate::explorer::command::{Command, Tabs};
use crate::explorer::shared::notices::Notices;
use crate::explorer::shared::touch::is_touch;
use crate::explorer::tab::document::{FRAME, MAX_FRAME, Time};
use crate::explorer::tab::editing::Edit;
use crate::explorer::tab::navigation::{Direction, Look, Reach};

/// An arrow key starts to scroll after `SCROLL_DELAY`, at `SCROLL_RATE` screens a second.
const SCROLL_DELAY: Duration = Duration::from_millis(250);
const SCROLL_RATE: f64 = 0.63;
/// After `STEADY_SECONDS` the scrolling speeds up steadily, to `MAX_HASTE` times its first speed.
const STEADY_SECONDS: f64 = 2.0;
const MAX_HASTE: f64 = 3.0;
/// The most digits in the period of an auto-pan.
const MAX_DIGITS: usize = 9;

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
    own_keys: Vec<OwnKey>,
    repeats: u32,
    arrows: Vec<Direction>,
    scroll: Option<Scroll>,
}

struct Scroll {
    start: Instant,
    last: Instant,
    /// The fraction of a square that is left over from the last move.
    owed: f64,
}

impl Keyboard {
    /// A wrong line costs only itself.
    pub fn set_own_keys(&mut self, table: &BTreeMap<String, String>, notices: &mut Notices) {
        let keys = table.iter().filter_map(|(key, meaning)| {
            let complain =
                |error: &_| notices.complain(format_args!("settings.toml, keys: {error}"));
            OwnKey::parse(key, meaning).inspect_err(complain).ok()
        });
        self.own_keys = keys.collect();
    }

    pub fn own_chords(&self) -> impl Iterator<Item = Chord> {
        self.own_keys.iter().map(|own| own.chord)
    }

    /// What to press for `binding`, or nothing if it has no key.
    pub fn keys_of(&self, binding: &Binding) -> String {
        if is_touch() {
            return String::new();
        }
        let is_own = |own: &&OwnKey| own.binding.is_some_and(|own| std::ptr::eq(own, binding));
        let is_free =
            |usual: &&Shortcut| self.own_chords().all(|own| Shortcut::from(own) != **usual);
        let own = self.own_keys.iter().find(is_own).map(|own| own.chord.into());
        let shortcut = own.or(binding.shortcuts.iter().find(is_free).copied());
        shortcut.map(|shortcut| shortcut.spelt(self.labels)).unwrap_or_default()
    }

    /// The same, for all of an item's commands.
    pub fn keys_of_item(&self, item: &Item) -> String {
        match &item.bindings[..] {
            [only] => self.keys_of(only),
            _ => item.shown_keys(self.labels),
        }
    }

    fn command_for(&self, chord: Chord) -> Option<Command> {
        match self.own_keys.iter().find(|own| own.chord == chord) {
            Some(own) => own.binding.map(|binding| binding.command.clone()),
            None => command_for(chord.into()),
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.scroll.as_ref().map(|scroll| scroll.last + FRAME)
    }

    pub fn set_arrow(&mut self, direction: Direction, is_down: bool, now: Instant) {
        self.arrows.retain(|&held| held != direction);
        if is_down {
            self.arrows.push(direction);
        }
        let start = now + SCROLL_DELAY;
        let scroll = self.scroll.take().unwrap_or(Scroll { start, last: start, owed: 0.0 });
        self.scroll = (!self.arrows.is_empty()).then_some(scroll);
    }

    /// How many squares the held arrows have scrolled since the last call. The view is `columns`
    /// wide.
    pub fn scrolled(&mut self, columns: usize, now: Instant) -> Option<(i64, i64)> {
        let scroll = self.scroll.as_mut().filter(|scroll| now > scroll.last)?;
        let seconds = (now - scroll.start).as_secs_f64();
        let haste = (1.0 + seconds - STEADY_SECONDS).clamp(1.0, MAX_HASTE);
        let elapsed = (now - scroll.last).min(MAX_FRAME).as_secs_f64();
        let earned = scroll.owed + elapsed * SCROLL_RATE * haste * columns as f64;
        scroll.last = now;
        scroll.owed = earned.fract();
        let steps = self.arrows.iter().map(|arrow| arrow.step());
        let (dx, dy) = steps.fold((0, 0), |(x, y), (dx, dy)| (x + dx, y + dy));
        Some((dx * earned as i64, dy * earned as i64))
    }

    pub fn start_auto_pan(&mut self) {
        self.prefix = Some(Prefix::AutoPan { step: Cell::default(), digits: String::new() });
    }

    /// The command that `stroke` stands for by itself, unless it is part of a sequence.
    pub fn foresee(&self, stroke: &Stroke) -> Option<Command> {
        if self.prefix.is_some() {
            return None;
        }
        let mut labels = self.labels;
        self.command_for(labels.interpret(stroke))
    }

    /// The command that `stroke` completes, if any.
    pub fn translate(&mut self, stroke: &Stroke) -> Result<Option<Command>> {
        self.repeats = if stroke.repeat { self.repeats.saturating_add(1) } else { 0 };
        if self.prefix.is_some() && stroke.repeat {
            return Ok(None);
        }
        let chord = self.labels.interpret(stroke);
        match self.prefix.take() {
            Some(_) if stroke.key == Key::Esc => return Ok(None),
            Some(Prefix::UserPattern) if !stroke.ctrl => {
                let chord = Chord { shift: false, ..stroke.chord() };
                let command = command_for(Shortcut { prefix: Some(USER_PATTERN_KEY), chord });
                return command.context("after U, press S, C, W or R").map(Some);
            }
            Some(Prefix::AutoPan { step, digits }) if !stroke.ctrl => {
                return self.auto_pan(stroke.key, step, digits);
            }
            _ => {}
        }
        if chord == USER_PATTERN_KEY && self.own_chords().all(|own| own != chord) {
            self.prefix = Some(Prefix::UserPattern);
            return Ok(None);
        }
        let command = self.command_for(chord);
        Ok(if stroke.repeat { command.and_then(|command| self.repeated(command)) } else { command })
    }

    /// What a key does while it is held down.
    fn repeated(&self, command: Command) -> Option<Command> {
        match command {
            Command::Time(Time::Back(_)) => Some(rewind(self.repeats)),
            Command::Look(Look::Move(_, Reach::Character)) if self.scroll.is_some() => None,
            Command::Time(Time::Step | Time::Faster | Time::Slower)
            | Command::Retrace(_)
            | Command::Tabs(Tabs::Next { .. })
            | Command::Edit(Edit::Nudge(_) | Edit::Advance | Edit::Rewind)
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
            Key::Char(digit @ '0'..='9') if digits.len() < MAX_DIGITS => digits.push(digit),
            Key::Backspace => _ = digits.pop(),
            Key::Arrow(direction) => match direction.step() {
                (0, dy) => step.y = dy,
                (dx, _) => step.x = dx,
            },
            Key::Enter => match digits.parse() {
                Ok(period) if step != Cell::default() => {
                    return Ok(Some(Look::AutoPan(Some((step, period))).into()));
                }
                _ => bail!(
                    "auto-pan needs a direction and a number. To follow a glider: P, Right, Down, 4, Enter"
                ),
            },
            _ => {}
        }
        self.prefix = Some(Prefix::AutoPan { step, digits });
        Ok(None)
    }
}
