//! The colours and sizes that every part of a frame is drawn with.

use coordlife::Automaton;

use crate::explorer::shared::palette::{Palette, Rgb};

pub struct Style {
    pub palette: Palette,
    /// The colour of each state.
    pub states: Vec<Rgb>,
    /// The rule that the states, and any icons, are those of.
    pub rule: Automaton,
    /// The width of a stroke.
    pub unit: i64,
    /// The height of a line of text.
    pub line: i64,
    pub has_grid: bool,
}

impl Style {
    /// The distance from one line of a panel's text to the next.
    pub fn row(&self) -> i64 {
        self.line + 2 * self.unit
    }
}
