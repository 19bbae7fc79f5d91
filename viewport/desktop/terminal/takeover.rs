//! Taking over the terminal, and giving it back as it was.

use std::io::{IsTerminal, Write, stdout};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    DisableBracketedPaste, EnableBracketedPaste, KeyboardEnhancementFlags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use ratatui::crossterm::{cursor, execute};

pub struct Takeover {
    // Dropping it prints a complaint, and so panics, if the terminal has gone.
    pub terminal: std::mem::ManuallyDrop<DefaultTerminal>,
}

impl Takeover {
    pub fn start() -> Result<Self> {
        ensure!(
            stdout().is_terminal(),
            "--terminal needs a terminal, and standard output is not one"
        );
        let terminal = ratatui::try_init().context("cannot use the terminal")?;
        let takeover = Self { terminal: std::mem::ManuallyDrop::new(terminal) };
        // A terminal that knows these tells Shift from Caps Lock, and a held key from a pressed one.
        // The others ignore them.
        execute!(
            stdout(),
            EnableBracketedPaste,
            PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::all())
        )
        .ok();
        Ok(takeover)
    }

    /// Asks the terminal to put `text` on its own clipboard, which works over ssh.
    pub fn copy(&mut self, text: &str) -> Result<()> {
        const LONGEST: usize = 1 << 20;
        if text.len() <= LONGEST {
            write!(stdout(), "\x1b]52;c;{}\x07", base64::prelude::BASE64_STANDARD.encode(text))?;
        }
        Ok(())
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        execute!(stdout(), cursor::Show, DisableBracketedPaste, PopKeyboardEnhancementFlags).ok();
        ratatui::try_restore().ok();
    }
}
