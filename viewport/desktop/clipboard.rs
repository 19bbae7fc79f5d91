//! The system's clipboard, where there is one.

/// It connects when first needed, and then stays, since X11 asks the owner for the text.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn connected(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }

    /// Says whether it worked.
    pub fn set(&mut self, text: &str) -> bool {
        self.connected().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }

    pub fn get(&mut self) -> Option<String> {
        self.connected()?.get_text().ok()
    }
}
