//! One open pattern: its document, its view, and what is being done to it.

pub mod document;
pub(super) mod editing;
pub mod navigation;
pub mod scene;
pub(super) mod study;
