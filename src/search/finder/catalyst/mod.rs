//! Catalysts for a reaction.
//!
//! As in CatForce, the reaction is run once by itself, and a still life is put down only where and
//! when the reaction first touches it. So each place is tried once, and from its contact on.

mod search;
mod shapes;

use std::sync::Arc;

use self::search::Search;
use super::space::Space;
use crate::model::{Result, TwoStateRule};
use crate::store::Colony;

/// Asks where a still life takes part in a reaction, and is then whole again.
///
/// A catalyst is *whole* if it has all its cells, and no cell beside it. It starts out whole, must
/// never be broken for more than 64 generations on end, and must be whole when the reaction has
/// settled. A reaction that has not settled is judged 2048 generations after the contact, or when
/// it has grown by 1000 cells.
///
/// A result is the reaction at generation 0 together with the catalyst.
#[derive(Clone, Debug, Default)]
pub struct Catalyst {
    /// The reaction at generation 0.
    pub reaction: Colony,
    /// The still lifes to try, each in every orientation. With none, it tries the block, the eater,
    /// the boat, the tub, the beehive and the loaf.
    pub with: Vec<Colony>,
    /// The last generation at which the catalyst may first be touched, up to 1000. `None` is 100.
    pub generations: Option<u32>,
    /// Also accepts a catalyst that is wrecked later, once it has been whole for so many generations
    /// on end. What it leaves is then the reaction at that moment, ready for another catalyst.
    pub survives_for: Option<u32>,
}

impl Catalyst {
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        let Self { reaction, with, generations, survives_for } = self;
        Ok(Arc::new(Search::new(rule, reaction, with, generations.unwrap_or(100), *survives_for)?))
    }
}
