//! Collisions of gliders.
//!
//! A collision is built up a glider at a time. `gliders` finds every glider that first touches a
//! target in a given generation. With one glider as the target, that gives the pairs. With a pair's
//! reaction as the target, it gives the collisions of three.

mod gliders;
mod goal;
mod search;

use std::sync::Arc;

use self::search::Search;
use super::space::Space;
use crate::model::{Error, Result, TwoStateRule};
use crate::store::Colony;

/// Asks for collisions of gliders that could have come from far away.
///
/// Every collision of two is covered. A collision of three is covered if two of its gliders would
/// collide by themselves, and the third touches them, their reaction or what it leaves in time.
///
/// Each result starts 12 generations before its first contact. It has no
/// [`leaves`](super::Found::leaves) if it has not settled 2048 generations after its last glider
/// has arrived, or if it grows by 1000 cells.
#[derive(Clone, Debug, Default)]
pub struct Collision {
    /// Two or three, or `None` for two and then three.
    pub gliders: Option<u32>,
    /// Keeps only the collisions that leave just this object, in any phase, place and orientation.
    /// If it is not periodic, as the pi-heptomino is not, the collision must pass through it.
    pub makes: Option<Colony>,
    /// The most generations from the meeting of two gliders until the third touches them, up to
    /// 1000. With `None`, the third may come until 16 generations after the two have settled.
    pub generations: Option<u32>,
}

impl Collision {
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        let counts = match self.gliders {
            None => 2..=3,
            Some(count @ (2 | 3)) => count..=count,
            Some(count) => {
                let problem = format!("a collision must have 2 or 3 gliders, not {count}");
                return Err(Error::Unsupported(problem));
            }
        };
        Ok(Arc::new(Search::new(rule, counts, self.makes.as_ref(), self.generations)?))
    }
}
