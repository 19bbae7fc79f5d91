//! The explorer in a window. Only this folder and `pop` know winit.

mod app;
mod chrome;
mod dialogs;
pub mod display;
mod keys;
mod menus;
mod presenter;
mod theme;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
pub use presenter::{Presenter, Renderer};

use self::app::App;
use crate::desktop::interrupt::Interrupt;
use crate::draw::Layout;
use crate::explorer::{Explorer, Launch};

/// Twelve points a cell, with the menu, the header and the hint line.
const DEFAULT_SIZE: [u32; 2] = [1180, 680];

/// Explores until the user quits. Once there is an explorer it is returned, whatever has failed, so
/// that its work can be saved.
pub fn run(
    launch: Launch,
    renderer: Renderer,
    interrupt: Interrupt,
) -> Result<(Explorer, Result<()>)> {
    let event_loop = display::event_loop::<()>()?;
    let proxy = event_loop.create_proxy();
    let wake = Arc::new(move || proxy.send_event(()).unwrap_or_default());
    let room = Layout::new((DEFAULT_SIZE[0] as usize, DEFAULT_SIZE[1] as usize), 0, 1.0).room();
    let mut explorer = Explorer::new(launch, room, wake, Instant::now())?;
    keys::labels().into_iter().for_each(|labels| explorer.set_labels(labels));
    let mut app = App::new(explorer, renderer, interrupt);
    let outcome = event_loop.run_app(&mut app);
    let (explorer, failure) = app.finish();
    Ok((explorer, failure.and(outcome.map_err(Into::into))))
}
