//! Oscillators and spaceships.

use std::sync::Arc;

use super::space::Space;
use crate::model::{Error, Result, TwoStateRule};
use crate::store::Colony;

/// A symmetry about the centre of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoxSymmetry;

/// Asks for an oscillator or a spaceship whose generations all lie in a box at (0, 0).
#[derive(Clone, Debug, Default)]
pub struct Periodic {
    /// The width and the height of the box.
    pub size: (u32, u32),
    /// The least period.
    pub period: u32,
    /// How far it moves in a period: (0, 0) for an oscillator.
    pub shift: (i32, i32),
    /// The symmetry that every generation has.
    pub symmetry: BoxSymmetry,
    /// Cells that are alive in generation 0.
    pub alive: Colony,
    /// Cells that are dead in generation 0.
    pub dead: Colony,
}

impl Periodic {
    pub(super) fn space(&self, _rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        Err(Error::Unsupported("this search is not built yet".into()))
    }
}
