//! Collisions of gliders.

use std::sync::Arc;

use super::space::Space;
use crate::model::{Error, Result, TwoStateRule};
use crate::store::Colony;

/// Asks for collisions of gliders that could have come from far away.
#[derive(Clone, Debug, Default)]
pub struct Collision {
    /// Two or three, or `None` for two and then three.
    pub gliders: Option<u32>,
    /// Keeps only the collisions that leave just this object.
    pub makes: Option<Colony>,
}

impl Collision {
    pub(super) fn space(&self, _rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        Err(Error::Unsupported("this search is not built yet".into()))
    }
}
