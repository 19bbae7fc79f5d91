//! The strip of states to draw with.

use std::ops::RangeInclusive;

use coordlife::{Pattern, printable};

use crate::explorer::tab::editing::Editing;
use crate::explorer::tab::navigation::{Room, Spot};

/// The most states that it shows at once.
const MAX_LENGTH: u8 = 25;

pub struct Strip {
    /// Those that are shown, around the one that is chosen.
    pub states: RangeInclusive<u8>,
    pub chosen: u8,
    /// The chosen one's number and name.
    pub caption: String,
}

impl Strip {
    /// There is none unless there are states to choose from.
    pub fn of(pattern: &Pattern, editing: &Editing, room: Room) -> Option<Self> {
        let rule = pattern.rule.clone();
        let highest = u8::try_from(rule.states() - 1).ok().filter(|&highest| highest > 1)?;
        let chosen = editing.pen(pattern);
        // On a small screen each takes about two dots, and so does the number.
        let fitting = room.small_dot.map_or(usize::MAX, |dot| (room.width / (2 * dot)).max(3));
        let length = fitting.min(MAX_LENGTH.into()) as u8;
        let last = chosen.saturating_add(length / 2).max(length).min(highest);
        let caption = match rule.state_name(chosen) {
            Some(name) => format!("{chosen}: {}", printable(name)),
            None => chosen.to_string(),
        };
        Some(Self { states: last.saturating_sub(length - 1).max(1)..=last, chosen, caption })
    }

    pub fn state_at(&self, spot: Spot) -> u8 {
        let place = (spot.x * self.states.len() as f64) as usize;
        self.states.clone().nth(place).unwrap_or(self.chosen)
    }
}
