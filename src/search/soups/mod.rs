//! Censuses of many random soups, on all cores.
//!
//! A [`SoupSearch`] runs Catagolue's soups, and a [`Tally`] runs this crate's own. Both use the
//! same `driver`.

mod birth;
mod driver;
mod growing;
mod growth_code;
mod haul;
mod haul_text;
mod searched_rule;
mod soup_search;
mod tally;

pub use self::birth::{Birth, birth};
pub use self::growth_code::linear_growth_code;
pub use self::haul::{Haul, HaulEntry};
pub use self::soup_search::SoupSearch;
pub use self::tally::{Sighting, Tally};
