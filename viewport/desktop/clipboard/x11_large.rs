//! Text that is too long for one X11 request. `arboard` can receive such text, but cannot send it.

use anyhow::{Result, anyhow};
use x11rb::protocol::xproto::ConnectionExt;

/// A request is at most 16 MiB, with its header.
pub const LONGEST_WHOLE: usize = (16 << 20) - 1024;

/// It is on offer until it is dropped, or something else is copied.
pub struct LargeText(x11_clipboard::Clipboard);

impl LargeText {
    pub fn offer(text: &str) -> Result<Self> {
        let offer = || {
            let clipboard = x11_clipboard::Clipboard::new()?;
            let atoms = &clipboard.setter.atoms;
            clipboard.store(atoms.clipboard, atoms.utf8_string, text)?;
            Ok(Self(clipboard))
        };
        offer().map_err(|error: x11_clipboard::error::Error| anyhow!("{error}"))
    }

    pub fn is_on_clipboard(&self) -> bool {
        let getter = &self.0.getter;
        let request = getter.connection.get_selection_owner(getter.atoms.clipboard);
        let reply = request.ok().and_then(|request| request.reply().ok());
        reply.is_some_and(|reply| reply.owner == self.0.setter.window)
    }
}
