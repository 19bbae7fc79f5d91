//! Patterns to and from files.

mod disk;
pub mod export;

pub use disk::*;
