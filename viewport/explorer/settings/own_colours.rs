//! The `[palette]` table of `settings.toml`, whose colours replace those of the theme.

use serde::Deserialize;

use crate::explorer::shared::palette::{Palette, Rgb};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnColours {
    bezel: Option<Rgb>,
    dead: Option<Rgb>,
    alive: Option<Rgb>,
    newborn: Option<Rgb>,
    fossil: Option<Rgb>,
    line: Option<Rgb>,
    quiet: Option<Rgb>,
    accent: Option<Rgb>,
    selection: Option<Rgb>,
    problem: Option<Rgb>,
}

impl OwnColours {
    pub fn over(self, theme: Palette) -> Palette {
        Palette {
            bezel: self.bezel.unwrap_or(theme.bezel),
            dead: self.dead.unwrap_or(theme.dead),
            alive: self.alive.unwrap_or(theme.alive),
            newborn: self.newborn.unwrap_or(theme.newborn),
            fossil: self.fossil.unwrap_or(theme.fossil),
            line: self.line.unwrap_or(theme.line),
            quiet: self.quiet.unwrap_or(theme.quiet),
            accent: self.accent.unwrap_or(theme.accent),
            selection: self.selection.unwrap_or(theme.selection),
            problem: self.problem.unwrap_or(theme.problem),
        }
    }
}
