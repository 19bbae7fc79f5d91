//! The settings, and their defaults.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use coordlife::Board;
use serde::{Deserialize, Serialize};

use super::own_colours::OwnColours;
use crate::explorer::shared::palette::{Colours, Palette};
use crate::explorer::tab::document::Speed;
use crate::explorer::tab::navigation::Screen;

pub(super) const VERSION: u32 = 1;
const MIN_WINDOW: u32 = 100;
const MAX_WINDOW: u32 = 16_384;

/// The commands that change or keep the settings.
#[derive(Clone, Debug)]
pub enum Configure {
    Prefer(Preferences),
    MenuBar,
    Save,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub(super) version: u32,
    pub grid_lines: bool,
    pub fossils: bool,
    pub save_on_exit: bool,
    /// Whether preferences and recent files are saved as they change.
    pub remember: bool,
    pub colours: Colours,
    pub menu_bar: bool,
    /// For a terminal whose font has no sextants.
    pub half_blocks: bool,
    pub screen: Screen,
    pub speed: Speed,
    #[serde(with = "topology", rename = "topology")]
    pub board: Option<Board>,
    /// Its width and height, in the desktop's points.
    pub window: Option<[u32; 2]>,
    // Only the user writes the rest, so saving leaves them as they are in the file.
    /// The address of a web page of coordlife's, for links.
    #[serde(skip_serializing)]
    pub address: Option<String>,
    #[serde(skip_serializing, rename = "palette")]
    pub(super) own_colours: OwnColours,
    /// What each of the user's own keys does.
    #[serde(skip_serializing)]
    pub keys: BTreeMap<String, String>,
}

/// The settings of the Preferences dialog.
#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub grid_lines: bool,
    pub fossils: bool,
    pub save_on_exit: bool,
    pub remember: bool,
    pub half_blocks: bool,
    pub colours: Colours,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            grid_lines: false,
            fossils: false,
            save_on_exit: false,
            remember: true,
            colours: Colours::default(),
            menu_bar: true,
            half_blocks: false,
            screen: Screen::default(),
            speed: Speed::default(),
            board: None,
            window: None,
            address: None,
            own_colours: OwnColours::default(),
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// The settings in `table`, if all of them are right.
    pub(super) fn of(table: toml::Table) -> Result<Settings> {
        let settings: Settings =
            table.try_into().map_err(|error| anyhow::Error::msg(error.message().to_owned()))?;
        let mut sides = settings.window.into_iter().flatten();
        ensure!(
            sides.all(|side| (1..=MAX_WINDOW).contains(&side)),
            "the width and the height must be from 1 to {MAX_WINDOW}"
        );
        ensure!(
            settings
                .address
                .iter()
                .all(|text| !text.contains(|c: char| c == '#' || c.is_whitespace())),
            "an address cannot have a # or a space"
        );
        Ok(settings)
    }

    /// The theme's colours, and the user's own.
    pub fn palette(&self) -> Palette {
        self.own_colours.over(Palette::of(self.colours))
    }

    pub fn set_window_size(&mut self, size: [u32; 2]) {
        self.window = Some(size.map(|side| side.clamp(MIN_WINDOW, MAX_WINDOW)));
    }

    pub fn prefer(&mut self, preferences: Preferences) {
        let Preferences { grid_lines, fossils, save_on_exit, remember, half_blocks, colours } =
            preferences;
        *self = Self {
            grid_lines,
            fossils,
            save_on_exit,
            remember,
            half_blocks,
            colours,
            ..self.clone()
        };
    }
}

/// A board as a rule's suffix spells it, or `plane`.
mod topology {
    use coordlife::Board;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(board: &Option<Board>, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&board.map_or("plane".into(), |board| board.to_string()))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Board>, D::Error> {
        let text = String::deserialize(input)?;
        (text != "plane").then(|| text.parse().map_err(de::Error::custom)).transpose()
    }
}
