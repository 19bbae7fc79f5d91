//! The questions that the finder answers.

use std::sync::Arc;

use super::space::Space;
use super::{Catalyst, Collision, OscillatorOrShip, Parent, Stable, StillLifes};
use crate::model::{Result, TwoStateRule};

/// What to find.
#[derive(Clone, Debug)]
pub enum Question {
    /// An oscillator or a spaceship.
    OscillatorOrShip(OscillatorOrShip),
    /// The strict still lifes of a size.
    StillLifes(StillLifes),
    /// A still life that completes a drawing.
    Stable(Stable),
    /// A pattern that becomes this one.
    Parent(Parent),
    /// Collisions of gliders.
    Collision(Collision),
    /// Places where a still life takes part in a reaction, and survives.
    Catalyst(Catalyst),
}

impl Question {
    /// Refuses a question that cannot be asked. `rule` has no B0.
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        match self {
            Self::OscillatorOrShip(question) => question.space(rule),
            Self::StillLifes(question) => question.space(rule),
            Self::Stable(question) => question.space(rule),
            Self::Parent(question) => question.space(rule),
            Self::Collision(question) => question.space(rule),
            Self::Catalyst(question) => question.space(rule),
        }
    }
}
