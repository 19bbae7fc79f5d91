//! The engines, which all give the same cells, and the choice between them.

mod auto;
mod bitmap;
mod coords;
mod costs;
mod crew;
mod hashlife;
mod planes;
mod run;
mod setup;
mod state_coords;
mod tiles;

pub(crate) use auto::Driver;
pub use bitmap::Bitmap;
pub use run::Statistics;
pub(crate) use run::{Halt, Run};
pub(crate) use setup::Setup;
pub(crate) use tiles::{Cycle, Rows, SmallPlane, Summary};

use crate::model::{Cell, Rect};
use crate::store::Colony;

/// What an engine must do. It holds the cells, and nothing else that a caller can see.
///
/// An engine keeps within [`Setup::memory`], and leaves room there for one snapshot.
pub(crate) trait Stepper: Send + Sync {
    /// Steps until `run` is done. After a halt it holds the whole generation that `run` has
    /// reached.
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt>;

    /// On failure nothing changes.
    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt>;

    fn snapshot(&self) -> Colony;

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect>;
}
