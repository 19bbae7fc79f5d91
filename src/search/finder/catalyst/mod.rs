//! Catalysts for a reaction.

use std::sync::Arc;

use super::space::Space;
use crate::model::{Error, Result, TwoStateRule};
use crate::store::Colony;

/// Asks where a still life takes part in a reaction, and is then whole again.
#[derive(Clone, Debug, Default)]
pub struct Catalyst {
    /// The reaction at generation 0.
    pub reaction: Colony,
    /// The still lifes to try. With none, it tries a few common ones.
    pub with: Vec<Colony>,
    /// The last generation at which the catalyst may first be touched, or `None` for the usual one.
    pub generations: Option<u32>,
}

impl Catalyst {
    pub(super) fn space(&self, _rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        Err(Error::Unsupported("this search is not built yet".into()))
    }
}
