//! The parts of circuits: where a signal enters and leaves one, and where one works on a stream.
//!
//! All of it is found by running the cells, so it holds for a part from anywhere.
//!
//! ```
//! use coordlife::circuit::{self, Part};
//! use coordlife::{Cell, Pattern};
//!
//! let eater = Part::of(&"2o$obo$2bo$2b2o!".parse()?, |_| true)?.unwrap();
//! assert_eq!(eater.to_string(), "eats a glider");
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! let fits = circuit::fits(&eater, &glider, Cell::new(20, 22), |_| true)?;
//! let mut universe = coordlife::Universe::new(&glider.colony.union(&fits.places[0].body).into())?;
//! universe.advance(200)?;
//! assert_eq!(universe.colony(), fits.places[0].body);
//! # Ok::<(), coordlife::Error>(())
//! ```

// `body` parts the part from its sample signals, `probes` lists the signals to send at it, and
// `trial` runs each one. To place a part, `survey` finds the scene's streams, `placing` slides
// the part along them, and `rehearsal` checks each place.
mod body;
mod fit;
mod part;
mod placing;
mod probes;
mod rehearsal;
pub(crate) mod sandbox;
mod survey;
mod trial;
mod way;

pub use self::fit::{Fit, Fits, Obstacle};
pub use self::part::Part;
pub use self::placing::fits;
pub use self::way::{Port, Way};
