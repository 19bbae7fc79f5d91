//! What runs on a desktop.

mod clipboard;
pub mod interrupt;
pub mod memory;
pub mod pop;
pub mod terminal;
pub mod window;
