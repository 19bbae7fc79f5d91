//! What the commands report. The command line prints it, and Python returns it.

mod description;
mod entries;
mod find;
mod json;
mod species;

pub use self::description::Description;
pub use self::find::{Describer, Finding, Leaves, gallery};
pub use self::json::{RunReport, ToJson};
pub use self::species::{by_species, is_rare};
