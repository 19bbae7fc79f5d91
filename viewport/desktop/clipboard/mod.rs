//! The clipboard of each kind of desktop, and of a terminal.

mod system;
mod terminal;
#[cfg(all(unix, not(target_os = "macos")))]
mod wayland;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11_large;

use std::sync::Arc;

use winit::event_loop::OwnedDisplayHandle;

use self::system::SystemClipboard;
use self::terminal::TerminalClipboard;
use crate::explorer::host::Clipboard;

pub trait DesktopClipboard: Clipboard {
    /// The program is ending, and its text may have to be handed over to outlast it.
    fn close(&self) {}
}

pub fn of_window(display: OwnedDisplayHandle) -> Arc<dyn DesktopClipboard> {
    #[cfg(all(unix, not(target_os = "macos")))]
    if let Some(clipboard) = wayland::WaylandClipboard::new(display.clone()) {
        return Arc::new(clipboard);
    }
    drop(display);
    Arc::new(SystemClipboard::default())
}

pub fn of_terminal() -> Arc<dyn DesktopClipboard> {
    Arc::new(TerminalClipboard::default())
}
