//! What a desktop's clipboard must do besides copying and pasting.

use crate::explorer::shared::host::Clipboard;

pub trait DesktopClipboard: Clipboard {
    /// Called as the program ends, so that copied text can be handed over to the desktop.
    fn close(&self) {}
}
