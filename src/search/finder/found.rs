//! One answer to a question.

use crate::store::Colony;

/// One answer to a [`Question`](super::Question).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// Its cells, in the coordinates of the question's box or pattern.
    pub colony: Colony,
    /// What a collision or a catalysed reaction leaves, without the catalyst.
    pub leaves: Option<Colony>,
    /// The generation at which it leaves that.
    pub generation: u64,
}

impl From<Colony> for Found {
    fn from(colony: Colony) -> Self {
        Self { colony, leaves: None, generation: 0 }
    }
}
