//! The clipboard of X11, Windows and macOS.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};

use super::closing::DesktopClipboard;
#[cfg(all(unix, not(target_os = "macos")))]
use super::x11_large::{self, LargeText};
use crate::explorer::shared::host::{Clipboard, Delivery};

#[derive(Default)]
pub struct SystemClipboard(Mutex<Connections>);

/// Each connection is opened when first needed. It then stays open, because under X11 the program
/// that copied must send the text for every paste.
#[derive(Default)]
struct Connections {
    usual: Option<arboard::Clipboard>,
    #[cfg(all(unix, not(target_os = "macos")))]
    large: Option<LargeText>,
}

impl Connections {
    fn usual(&mut self) -> Result<&mut arboard::Clipboard> {
        let connection = self.usual.take().map_or_else(arboard::Clipboard::new, Ok);
        Ok(self.usual.insert(connection.context("cannot reach the clipboard")?))
    }
}

impl SystemClipboard {
    fn connections(&self) -> MutexGuard<'_, Connections> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn exists(&self) -> bool {
        self.connections().usual().is_ok()
    }
}

impl Clipboard for SystemClipboard {
    fn set(&self, text: &str) -> Result<Delivery> {
        let mut connections = self.connections();
        #[cfg(all(unix, not(target_os = "macos")))]
        if text.len() > x11_large::MAX_WHOLE {
            connections.large = Some(LargeText::offer(text)?);
            return Ok(Delivery::Confirmed);
        }
        connections.usual()?.set_text(text)?;
        Ok(Delivery::Confirmed)
    }

    fn get(&self) -> Result<Option<String>> {
        let mut connections = self.connections();
        #[cfg(all(unix, not(target_os = "macos")))]
        if connections.large.as_ref().is_some_and(LargeText::is_on_clipboard) {
            return Ok(None);
        }
        match connections.usual()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => bail!("there is no text on the clipboard"),
            text => Ok(Some(text?)),
        }
    }
}

impl DesktopClipboard for SystemClipboard {
    fn close(&self) {
        // As it is dropped, arboard hands its text to the desktop's clipboard manager.
        if let Ok(mut connections) = self.0.try_lock() {
            connections.usual = None;
        }
    }
}
