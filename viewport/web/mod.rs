//! The explorer in a browser. It runs in a web worker, so that slow work never freezes the page.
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
mod exports;
mod files;
mod helpers;
mod host;
mod keys;
mod reload;
mod state;
