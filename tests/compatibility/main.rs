//! What each release promised, so that a change that breaks a promise does not pass.
//!
//! What a release's file asserts is never changed. A new release adds its own file.

#![cfg(all(feature = "viewport", feature = "pictures"))]

mod commands_1_0;
mod commands_1_1;
mod commands_2_0;
mod program;
