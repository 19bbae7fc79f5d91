//! What the commands report. The command line prints it, and Python returns it.

mod description;
mod entries;
mod json;
mod species;

pub use self::description::Description;
pub use self::json::{RunReport, ToJson};
pub use self::species::{by_species, is_rare};
