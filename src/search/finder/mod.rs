//! Finds a pattern that answers a [`Question`], or proves that there is none.

mod catalyst;
mod collision;
mod driver;
mod found;
mod from_pattern;
mod ledger;
mod options;
mod parent;
mod periodic;
mod place;
mod question;
mod round;
mod space;
mod stable;
mod still_life;

pub use self::catalyst::Catalyst;
pub use self::collision::Collision;
pub use self::driver::{Finder, Outcome};
pub use self::found::Found;
pub use self::options::{FindOptions, SearchPart};
pub use self::parent::Parent;
pub use self::periodic::{BoxSymmetry, OscillatorOrShip};
pub use self::question::Question;
pub use self::stable::Stable;
pub use self::still_life::StillLifes;
