//! Parents, and Gardens of Eden.

use std::sync::Arc;

use super::space::Space;
use crate::model::{Error, Rect, Result, TwoStateRule};
use crate::store::Colony;

/// Asks for a pattern that becomes `child`.
#[derive(Clone, Debug, Default)]
pub struct Parent {
    /// The cells that it becomes.
    pub child: Colony,
    /// The box of the child, if that is larger than its bounds.
    pub area: Option<Rect>,
    /// The generations that it takes.
    pub generations: u32,
    /// How far outside the box the parent may reach, or `None` to try small margins first.
    pub margin: Option<u32>,
    /// Asks nothing outside the box, so that no result proves a Garden of Eden.
    pub orphan: bool,
    /// Goes on to the parent with the fewest cells.
    pub smallest: bool,
}

impl Parent {
    pub(super) fn space(&self, _rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        Err(Error::Unsupported("this search is not built yet".into()))
    }
}
