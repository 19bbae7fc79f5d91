//! A still life that completes a drawing.

use std::sync::Arc;

use super::space::Space;
use crate::model::{Error, Result, TwoStateRule};
use crate::store::Colony;

/// Asks for the still lifes that hold some cells, those with the fewest other cells first.
#[derive(Clone, Debug, Default)]
pub struct Stable {
    /// Cells that must be alive.
    pub alive: Colony,
    /// Cells that must be dead.
    pub dead: Colony,
}

impl Stable {
    pub(super) fn space(&self, _rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        Err(Error::Unsupported("this search is not built yet".into()))
    }
}
