//! The explorer in a browser. It runs in a worker, so that no work holds the page.
//!
//! ```text
//!   site/element.js ---- Event ----> site/worker.js ----> receive, tick, work
//!   menus, dialogs,  <--- Message ---      |        <---- send, pause
//!   canvas, storage
//! ```
//!
//! Each event and message is JSON, with perhaps some bytes. The page decides nothing about Life.

mod app;
mod bridge;
mod event;
mod files;
mod host;
mod keys;
mod state;
