//! All the strict still lifes of a size.

use std::sync::Arc;

use super::space::Space;
use crate::model::{Error, Result, TwoStateRule};

/// Asks for the still lifes that cannot be split into stable parts.
#[derive(Clone, Debug, Default)]
pub struct StillLifes {
    /// Their population.
    pub cells: u32,
}

impl StillLifes {
    pub(super) fn space(&self, _rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        Err(Error::Unsupported("this search is not built yet".into()))
    }
}
