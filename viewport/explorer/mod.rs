//! The explorer's logic. It uses no window, terminal, clock, thread or file, except through a host.
//!
//! Data flows one way. A front end's input becomes a command, which changes one part or starts a
//! job. A job's result comes back as a message. The scene, the status and the dialog then say what
//! to draw. Each module uses only those before it here, and only `app` sees them all:
//!
//! ```text
//! shared  tab  finder  helping  settings  filing  command  ui  app
//! ```

mod app;
pub mod command;
pub mod filing;
mod finder;
#[cfg(any(test, target_family = "wasm"))]
pub mod helping;
pub mod settings;
pub mod shared;
pub mod tab;
#[cfg(test)]
mod tests;
pub mod ui;

#[cfg(target_family = "wasm")]
pub use self::app::{Control, control};
pub use app::{Explorer, GivenPattern, Launch, TabLabel};
