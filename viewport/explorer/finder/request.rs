//! What the user can ask for, and the question that this is about the cells on screen.

use anyhow::{Context, Result, ensure};
use coordlife::analysis::{Search, object_at};
use coordlife::search::finder::{
    BoxSymmetry, Catalyst, Collision, OscillatorOrShip, Question, StillLifes,
};
use coordlife::{Cell, Colony, Pattern, Progress, Rect};
use serde::{Deserialize, Serialize};

use crate::explorer::shared::packed::Packed;
use crate::explorer::tab::study::Cursor;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// An oscillator or a spaceship in a box. What is drawn in the box is kept.
    OscillatorOrShip {
        area: Rect,
        period: u32,
        shift: (i32, i32),
        symmetry: BoxSymmetry,
    },
    StillLifes {
        cells: u32,
    },
    /// Gliders that make the selection, or else the object at the cursor.
    Synthesis,
    /// Catalysts for the selection, or else the pattern. With no still lifes it tries the usual ones.
    Catalysts {
        with: Vec<Packed<Pattern>>,
        generations: u32,
    },
}

/// What is on screen when a search is asked for.
#[derive(Serialize, Deserialize)]
pub struct Place {
    pub pattern: Packed<Pattern>,
    pub selection: Option<Rect>,
    pub cursor: Cursor,
}

pub(super) struct Asked {
    pub question: Question,
    /// From the question's coordinates to the pattern's, if an answer belongs in one place.
    shift: Option<Cell>,
    /// The pattern's own cells, which each answer includes.
    drawn: Colony,
}

impl Request {
    pub(super) fn title(&self) -> String {
        match *self {
            Self::OscillatorOrShip { period, shift: (0, 0), area, .. } => {
                format!("period-{period} oscillators in {}x{}", area.width(), area.height())
            }
            Self::OscillatorOrShip { period, shift: (dx, dy), area, .. } => {
                format!("({dx},{dy})c/{period} spaceships in {}x{}", area.width(), area.height())
            }
            Self::StillLifes { cells } => format!("{cells}-cell still lifes"),
            Self::Synthesis => "collisions of up to three gliders that make it".into(),
            Self::Catalysts { .. } => "places for a catalyst".into(),
        }
    }

    pub(super) fn ask(
        self,
        place: &Place,
        search: &Search,
        progress: &dyn Progress,
    ) -> Result<Asked> {
        let Place { pattern, selection, .. } = place;
        let (question, shift, drawn) = match self {
            Self::OscillatorOrShip { area, period, shift, symmetry } => {
                let question = OscillatorOrShip {
                    shift,
                    symmetry,
                    ..OscillatorOrShip::of(pattern, area, period)?
                };
                (
                    Question::OscillatorOrShip(question),
                    Some(area.top_left()),
                    pattern.live_cells().inside(area),
                )
            }
            Self::StillLifes { cells } => {
                (Question::StillLifes(StillLifes { cells }), None, Colony::default())
            }
            Self::Synthesis => {
                let question = Collision::making(&pattern.part(object(place, search, progress)?))?;
                (Question::Collision(question), None, Colony::default())
            }
            Self::Catalysts { with, generations } => {
                let reaction =
                    pattern.with_colony(pattern.colony.inside(selection.unwrap_or(Rect::PLANE)));
                let with = Vec::from_iter(with.into_iter().map(|packed| packed.0));
                let question =
                    Catalyst { generations: Some(generations), ..Catalyst::of(&reaction, &with)? };
                ensure!(!question.reaction.is_empty(), "draw a reaction first, or select one");
                (Question::Catalyst(question), Some(Cell::default()), reaction.live_cells())
            }
        };
        Ok(Asked { question, shift, drawn })
    }
}

impl Asked {
    /// What `cells` would add to the pattern, if they belong in one place.
    pub fn placed(&self, cells: &Colony) -> Option<Colony> {
        let shift = self.shift?;
        Some(cells.translated(shift.x, shift.y).ok()?.difference(&self.drawn))
    }
}

fn object(
    Place { pattern, selection, cursor }: &Place,
    search: &Search,
    progress: &dyn Progress,
) -> Result<Colony> {
    const NONE: &str =
        "move the cursor onto a still life, an oscillator or a spaceship, or select one";
    let pattern = pattern.0.clone().without_marks();
    if let Some(area) = *selection {
        return Some(pattern.colony.inside(area)).filter(|cells| !cells.is_empty()).context(NONE);
    }
    let cell = cursor.cell_in(&pattern).context(NONE)?;
    Ok(object_at(&pattern, cell, search, progress)?.context(NONE)?.colony)
}
