//! What runs on a desktop.

pub mod clipboard;
mod ending;
pub mod host;
pub mod interrupt;
pub mod memory;
pub mod pop;
pub mod terminal;
pub mod window;
