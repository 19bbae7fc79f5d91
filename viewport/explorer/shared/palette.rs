//! The colours, for the window and the terminal alike.

use coordlife::{Automaton, Raster, Script};
use serde::{Deserialize, Serialize};

use crate::explorer::shared::notices::Tone;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colours {
    #[default]
    Phosphor,
    Amber,
    Paper,
    HighContrast,
    /// Cells are coloured by their age, and leave trails that fade.
    Age,
}

impl Colours {
    pub const ALL: [(Colours, &str); 5] = [
        (Self::Phosphor, "Phosphor"),
        (Self::Amber, "Amber"),
        (Self::Paper, "Paper"),
        (Self::HighContrast, "High contrast"),
        (Self::Age, "Age and trails"),
    ];
}

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub u32);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let problem = |_| format!("{text:?} is not a colour, such as \"#ff8800\" or \"orange\"");
        let css_color::Srgb { red, green, blue, .. } = text.trim().parse().map_err(problem)?;
        Ok(Self::of_channels([red, green, blue].map(|part| (part * 255.0).round() as u8)))
    }
}

impl Rgb {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub fn of_channels([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// This colour, moved `part` of the way to `other`.
    #[inline]
    pub fn towards(self, other: Rgb, part: f32) -> Rgb {
        let theirs = (part * 256.0) as u32;
        let lanes = |mask: u32| {
            (((self.0 & mask) * (256 - theirs) + (other.0 & mask) * theirs) >> 8) & mask
        };
        Rgb(lanes(0xFF00FF) | lanes(0x00FF00))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Around the view, and beyond a board.
    pub bezel: Rgb,
    pub dead: Rgb,
    pub alive: Rgb,
    /// A cell that has just been born, where cells are coloured by age.
    pub newborn: Rgb,
    /// Fossils, and the start of a trail.
    pub fossil: Rgb,
    /// Frames, and the grid.
    pub line: Rgb,
    /// Labels and hints.
    pub quiet: Rgb,
    /// The cursor, marks, pastes and news.
    pub accent: Rgb,
    pub selection: Rgb,
    /// Errors, and where a paste lies on live cells.
    pub problem: Rgb,
}

impl Palette {
    pub fn is_light(&self) -> bool {
        self.dead.0 > self.alive.0
    }

    /// The colour of text in menus and dialogs.
    pub fn text(&self) -> Rgb {
        self.alive.towards(Rgb(if self.is_light() { 0 } else { 0xFFFFFF }), 0.7)
    }

    pub fn of(colours: Colours) -> Self {
        let [bezel, dead, alive, fossil, line, quiet, accent, selection, problem] = match colours {
            Colours::Phosphor => [
                0x0B120E, 0x020603, 0x5CFF8A, 0x0F3347, 0x1A3323, 0x4FA56C, 0xFFC857, 0x5AB4FF,
                0xFF7B6B,
            ],
            Colours::Amber => [
                0x151009, 0x070401, 0xFFB43C, 0x40201A, 0x382A14, 0xB08A4A, 0xFFF3D6, 0x6CC4FF,
                0xFF7B6B,
            ],
            Colours::Paper => [
                0xE9E4D8, 0xFCFAF4, 0x1D2330, 0xCFE3EE, 0xD2CBBB, 0x625F57, 0xB04A00, 0x1E6FD9,
                0xC01C28,
            ],
            Colours::HighContrast => [
                0x000000, 0x000000, 0xFFFFFF, 0x0033CC, 0x666666, 0xE0E0E0, 0xFFFF00, 0x00FFFF,
                0xFF8080,
            ],
            Colours::Age => [
                0x0B0F18, 0x02030A, 0x2FB4FF, 0x4B2496, 0x1B2742, 0x6F94C4, 0xFFC857, 0x6BE8B0,
                0xFF7B6B,
            ],
        }
        .map(Rgb);
        let newborn = Rgb(0xFFFFFF);
        Self { bezel, dead, alive, newborn, fossil, line, quiet, accent, selection, problem }
    }

    /// The colour of a cell that has lived for `age` generations.
    pub fn aged(&self, age: u8) -> Rgb {
        const GROWN_UP: f32 = 12.0;
        self.newborn.towards(self.alive, (f32::from(age) / GROWN_UP).min(1.0))
    }

    /// The colour of a place where a cell died `age` generations ago.
    pub fn trail(&self, age: u8) -> Rgb {
        const FADED: f32 = 64.0;
        self.dead.towards(self.fossil, (1.0 - f32::from(age) / FADED).max(0.0).powi(2))
    }

    /// The palette for `rule`, which may have its own background, and the colour of each state.
    pub fn under(self, rule: &Automaton) -> (Self, Vec<Rgb>) {
        if rule.states() == 2 {
            return (self, vec![self.dead, self.alive]);
        }
        let states: Vec<Rgb> = rule
            .colours(self.dead.channels(), self.alive.channels())
            .into_iter()
            .map(Rgb::of_channels)
            .collect();
        (Self { dead: states[0], ..self }, states)
    }

    /// Like [`under`](Self::under), with the colours that a pattern's `script` asks for.
    pub fn scripted(self, rule: &Automaton, script: &Script) -> (Self, Vec<Rgb>) {
        if script.colours.is_empty() {
            return self.under(rule);
        }
        let states =
            rule.colours_with(&script.colours, self.dead.channels(), self.alive.channels());
        let states: Vec<Rgb> = states.into_iter().map(Rgb::of_channels).collect();
        let [dead, alive] = [states[0], states[1]];
        // The cursor and the labels of a dark palette would be lost on a light background.
        let suited = match (Self { dead, alive, ..self }.is_light(), self.is_light()) {
            (true, false) => Self::of(Colours::Paper),
            (false, true) => Self::of(Colours::Phosphor),
            _ => self,
        };
        let [line, fossil] = [0.2, 0.25].map(|part| dead.towards(alive, part));
        (Self { dead, alive, line, fossil, bezel: self.bezel, ..suited }, states)
    }

    pub fn tone(&self, tone: Tone) -> Rgb {
        match tone {
            Tone::Hint => self.quiet,
            Tone::News => self.accent,
            Tone::Problem => self.problem,
        }
    }

    /// The colour of a mark on the rim: warm and bright for near life, and cold and dim for far.
    pub fn mark(&self, nearness: f32) -> Rgb {
        self.bezel.towards(self.selection, 0.6).towards(self.accent, nearness)
    }

    /// The colour of a paste's forecast.
    pub fn foreseen(&self) -> Rgb {
        self.dead.towards(self.selection, 0.42)
    }

    /// The colour of a paste's cell that the forecast does not have.
    pub fn doomed(&self) -> Rgb {
        self.dead.towards(self.problem, 0.6)
    }

    /// The colour of a paste's cell in `state`. A paste with `states` of its own shows their colours.
    pub fn floating(&self, states: &[Rgb], state: u8) -> Rgb {
        if states.len() > 2 {
            states[usize::from(state)].towards(self.accent, 0.15)
        } else {
            self.accent
        }
    }

    /// The colour of one of a board's two pairs of joined edges.
    pub fn seam(&self, pair: usize) -> Rgb {
        [self.accent, self.selection][pair % 2]
    }
}

/// The brightness, from 0 to 1, of a square with some `density` of live cells. Ash and circuits are
/// only a few percent alive, so the scale is logarithmic, and a single cell is still easy to see.
pub fn brightness(density: u16) -> f32 {
    const MIN_BRIGHTNESS: f32 = 0.6;
    /// How many times the density halves between full brightness and the minimum.
    const HALVINGS: f32 = 8.0;
    let halvings = (f32::from(Raster::FULL / 2) / f32::from(density)).log2().clamp(0.0, HALVINGS);
    if density == 0 { 0.0 } else { 1.0 - (1.0 - MIN_BRIGHTNESS) * halvings / HALVINGS }
}
