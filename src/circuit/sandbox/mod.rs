//! Runs small reactions by the million. An engine takes longer to load one than this takes to run it.

mod bitboard;
mod outline;
mod runner;
mod settling;
mod signals;

pub(crate) use self::bitboard::Bitboard;
pub(crate) use self::outline::Outline;
pub(crate) use self::runner::Runner;
pub(crate) use self::settling::{Ending, settle};
pub(crate) use self::signals::{Lane, SHIP_PERIOD, Signal, Signals};
