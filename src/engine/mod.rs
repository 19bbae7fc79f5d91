//! The engines, which all give the same cells, and the choice between them.

#[cfg(test)]
mod attendance;
mod auto;
mod bitmap;
mod coords;
mod costs;
mod crew;
mod hashlife;
#[cfg(all(any(feature = "viewport", feature = "python"), not(target_family = "wasm")))]
pub(crate) mod machine_memory;
mod planes;
mod run;
mod setup;
mod state_coords;
mod stepper;
mod table_tiles;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod tile_rule;
mod tiles;
mod vector_trial;

pub(crate) use auto::Driver;
pub use bitmap::Bitmap;
pub use run::Statistics;
pub(crate) use run::{Halt, Headway, Run};
pub(crate) use setup::Setup;
pub(crate) use stepper::Stepper;
pub(crate) use tiles::{Cycle, Rows, SmallPlane, Summary, Watch};
