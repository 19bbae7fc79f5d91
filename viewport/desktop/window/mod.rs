//! The explorer in a window. Only this folder, `pop` and the clipboard use winit.

mod app;
mod chrome;
mod dialogs;
pub mod display;
mod gallery;
mod help;
mod keys;
#[cfg(all(unix, not(target_os = "macos")))]
mod lost_display;
mod menus;
mod open_window;
mod pointer;
mod presenter;
mod tabs;
mod theme;

use anyhow::{Context, Result};
pub use presenter::Presenter;

use self::app::App;
use self::open_window::DEFAULT_SIZE;
use crate::desktop::clipboard;
use crate::desktop::ending::{SharedExplorer, without_panic};
use crate::desktop::host::{DesktopHost, user_folders};
use crate::desktop::interrupt::Interrupt;
use crate::desktop::renderer::Renderer;
use crate::draw::Layout;
use crate::explorer::{Explorer, Launch};

/// Runs the explorer until the user quits or something fails. Returns whether the work was saved.
pub fn run(launch: Launch, renderer: Renderer, interrupt: Interrupt) -> Result<bool> {
    let event_loop = display::event_loop()?;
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
    let outcome = without_panic(|| {
        display::run(event_loop, &mut app).context("lost the connection to the display")
    });
    let is_work_saved = explorer.close();
    clipboard.close();
    app.finish().and(outcome).map(|()| is_work_saved)
}
