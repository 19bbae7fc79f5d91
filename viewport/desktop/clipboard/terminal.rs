//! The clipboard in a terminal: the desktop's if there is a desktop, or else the terminal's own.

use std::io::{Write, stdout};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::Engine;

use super::closing::DesktopClipboard;
use super::system::SystemClipboard;
use crate::explorer::shared::host::{Clipboard, Delivery};

/// Terminals drop longer requests.
const MAX_REQUEST: usize = 1 << 20;

#[derive(Default)]
pub struct TerminalClipboard(SystemClipboard);

impl Clipboard for TerminalClipboard {
    fn set(&self, text: &str) -> Result<Delivery> {
        if self.0.exists() {
            return self.0.set(text);
        }
        if std::env::var_os("TMUX").is_some() {
            give_to_tmux(text).context("cannot copy through tmux")?;
        } else {
            ask_terminal(text)?;
        }
        Ok(Delivery::Requested)
    }

    fn get(&self) -> Result<Option<String>> {
        if self.0.exists() { self.0.get() } else { Ok(None) }
    }
}

impl DesktopClipboard for TerminalClipboard {
    fn close(&self) {
        self.0.close();
    }
}

/// Copies with the escape code OSC 52, which also works over ssh.
fn ask_terminal(text: &str) -> Result<()> {
    ensure!(text.len() <= MAX_REQUEST, "a terminal cannot copy more than 1 MiB");
    let request = format!("\x1b]52;c;{}\x07", base64::prelude::BASE64_STANDARD.encode(text));
    let mut terminal = stdout().lock();
    terminal.write_all(request.as_bytes())?;
    Ok(terminal.flush()?)
}

/// By default tmux ignores OSC 52. This command fills tmux's buffer, and makes tmux pass the text
/// on to the terminal that it runs in.
fn give_to_tmux(text: &str) -> Result<()> {
    let mut command = Command::new("tmux");
    command.args(["load-buffer", "-w", "-"]).stdin(Stdio::piped());
    let mut tmux = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let written = tmux.stdin.take().map_or(Ok(()), |mut input| input.write_all(text.as_bytes()));
    ensure!(tmux.wait()?.success(), "tmux must be version 3.2 or later");
    Ok(written?)
}
