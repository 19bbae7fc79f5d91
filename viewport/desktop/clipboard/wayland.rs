//! Wayland's clipboard, which a window may use only while it has keyboard focus.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::closing::DesktopClipboard;
use crate::explorer::shared::host::{Clipboard, Delivery};

/// Wayland does not say whether a copy worked, so the text is read back, up to this many times.
const TRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(25);

pub struct WaylandClipboard {
    clipboard: Mutex<smithay_clipboard::Clipboard>,
    /// Keeps the display open. It is the last field so that it is dropped after the clipboard.
    _display: OwnedDisplayHandle,
}

impl WaylandClipboard {
    /// Returns `None` if `display` is not a Wayland display.
    #[expect(unsafe_code, reason = "smithay-clipboard takes a raw pointer to the display")]
    pub fn new(display: OwnedDisplayHandle) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = display.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the pointer is a `wl_display`, which `display` keeps for longer than the clipboard lasts.
        let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
        Some(Self { clipboard: Mutex::new(clipboard), _display: display })
    }

    fn locked(&self) -> MutexGuard<'_, smithay_clipboard::Clipboard> {
        self.clipboard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clipboard for WaylandClipboard {
    fn set(&self, text: &str) -> Result<Delivery> {
        let clipboard = self.locked();
        clipboard.store(text);
        for _ in 0..TRIES {
            std::thread::sleep(PAUSE);
            if clipboard.load().is_ok_and(|stored| stored == text) {
                return Ok(Delivery::Confirmed);
            }
        }
        bail!("the window does not have keyboard focus")
    }

    fn get(&self) -> Result<Option<String>> {
        Ok(Some(self.locked().load()?))
    }
}

impl DesktopClipboard for WaylandClipboard {}
