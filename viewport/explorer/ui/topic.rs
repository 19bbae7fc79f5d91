//! The parts of the screen that explain themselves when they are pointed at.

use serde::{Deserialize, Serialize};

use super::Labels;
use crate::explorer::command::{Command, Question};
use crate::explorer::finder::Find;
use crate::explorer::shared::soups::Soups;
use crate::explorer::tab::document::Time;
use crate::explorer::tab::navigation::Look;
use crate::explorer::tab::scene::Panel;

/// An item of the header, or a mark on the rim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Cursor,
    Zoom,
    Generation,
    Population,
    Rule,
    Engine,
    Motion,
    Speed,
    Step,
    Loop,
    Soups,
    Finder,
    Tracking,
    Selection,
    Pointer,
    Mark,
}

impl Topic {
    pub fn explanation(self, labels: Labels) -> String {
        match self {
            Self::Cursor => "Where the flashing cursor is: x to the right, and y downward. Click to go to a cell".into(),
            Self::Zoom => format!(
                "The cells in view, or the cells to a pixel. {} and {} zoom, as the wheel does. Click to fit the colony",
                labels.of('I'),
                labels.of('O')
            ),
            Self::Generation => "The generation: how many times the rule has been applied. Click to go to another".into(),
            Self::Population => "The population: how many cells are alive on the whole plane. Click for its graph".into(),
            Self::Rule => "The rule. B3/S23 is Life: Born with 3 live neighbours, Survives with 2 or 3. Click to change it".into(),
            Self::Engine => "The method that is running the pattern. coordlife picks the fastest, and the cells are the same".into(),
            Self::Motion => "Whether the generations are passing. Click, or press Space, to pause or run".into(),
            Self::Speed => "The speed, in generations a second. Click, or press + or -, to change it".into(),
            Self::Step => "The generations in each step. Click to change it".into(),
            Self::Loop => "The pattern's script goes back to the start at this generation. Esc lets it run on".into(),
            Self::Soups => "The random soups that have been searched so far. Click to see what they left".into(),
            Self::Finder => "How much of its search the finder has covered. Click to see what it has found".into(),
            Self::Tracking => "The view is moving by itself. Click, or press Esc, to stop it".into(),
            Self::Selection => "The selection's size, its top-left cell and its live cells. Click to fit it in the view".into(),
            Self::Pointer => "The cell that the pointer is on".into(),
            Self::Mark => "Live cells lie this way, out of view. A warmer mark is nearer, and a wider one has more. Fit shows them all".into(),
        }
    }

    /// What a click on it does.
    pub fn command(self) -> Option<Command> {
        Some(match self {
            Self::Cursor => Question::Cell.into(),
            Self::Zoom => Look::Fit.into(),
            Self::Generation => Question::Generation.into(),
            Self::Population => Panel::Graph.into(),
            Self::Rule => Question::Rule.into(),
            Self::Motion => Time::HoldOrGo.into(),
            Self::Speed => Question::Speed.into(),
            Self::Step => Question::StepSize.into(),
            Self::Soups => Soups::Search(None).into(),
            Self::Finder => Find::Show.into(),
            Self::Tracking => Look::StopTracking.into(),
            Self::Selection => Command::FitSelection,
            Self::Engine | Self::Loop | Self::Pointer | Self::Mark => return None,
        })
    }
}
