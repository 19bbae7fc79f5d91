//! The explorer in a window. Only this folder and `pop` know winit.

mod app;
mod chrome;
mod dialogs;
pub mod display;
mod help;
mod keys;
#[cfg(all(unix, not(target_os = "macos")))]
mod lost_display;
mod menus;
mod open_window;
mod pointer;
mod presenter;
mod theme;

use anyhow::{Context, Result};
pub use presenter::{Presenter, Renderer};

use self::app::App;
use crate::desktop::clipboard;
use crate::desktop::ending::{SharedExplorer, without_panic};
use crate::desktop::host::{DesktopHost, user_folders};
use crate::desktop::interrupt::Interrupt;
use crate::draw::Layout;
use crate::explorer::{Explorer, Launch};

/// Twelve points a cell, with the menu, the header and the hint line.
const DEFAULT_SIZE: [u32; 2] = [1180, 680];

/// Explores until the user quits or something fails, and says whether the work was then kept.
pub fn run(launch: Launch, renderer: Renderer, interrupt: Interrupt) -> Result<bool> {
    let event_loop = display::event_loop::<()>()?;
    let proxy = event_loop.create_proxy();
    let clipboard = clipboard::of_window(event_loop.owned_display_handle());
    let wake = move || proxy.send_event(()).unwrap_or_default();
    let host = DesktopHost::new(user_folders(), clipboard.clone(), wake);
    let room = Layout::new((DEFAULT_SIZE[0] as usize, DEFAULT_SIZE[1] as usize), 0, 1.0).room();
    let mut explorer = Explorer::new(launch, room, host)?;
    if let Some(labels) = keys::labels() {
        explorer.set_labels(labels);
    }
    let explorer = SharedExplorer::new(explorer);
    #[cfg(all(unix, not(target_os = "macos")))]
    if !display::is_wayland() {
        lost_display::close_first(&explorer);
    }
    let mut app = App::new(explorer.clone(), renderer, interrupt);
    let outcome = without_panic(|| event_loop.run_app(&mut app).context("the display has gone"));
    let is_work_kept = explorer.close();
    clipboard.close();
    app.finish().and(outcome).map(|()| is_work_kept)
}
