//! A progress bar on a terminal, for work that turns out to be long.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use coordlife::Progress;
use indicatif::{ProgressBar, ProgressStyle};

use crate::desktop::interrupt::Interrupt;
use crate::text::tell;

/// Quick work shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(300);
pub const REFRESH: Duration = Duration::from_millis(100);

pub struct Bar {
    bar: ProgressBar,
    next_refresh: Mutex<Instant>,
    interrupt: Interrupt,
}

impl Bar {
    /// Starts a bar for `total` units of work, and starts to catch Ctrl-C.
    pub fn start(total: Option<u64>, units: &str) -> anyhow::Result<Self> {
        let (bar, count) = match total {
            Some(total) => {
                (ProgressBar::new(total), "{wide_bar:.green} {human_pos} of {human_len}")
            }
            None => (ProgressBar::no_length(), "{spinner:.green} {human_pos}"),
        };
        Self::with_template(bar, &format!("{count} {units}, {{elapsed}}"))
    }

    /// Starts a bar that says what [`show`](Self::show) gives it, and starts to catch Ctrl-C.
    pub fn with_status() -> anyhow::Result<Self> {
        Self::with_template(ProgressBar::no_length(), "{spinner:.green} {elapsed}, {msg}")
    }

    fn with_template(bar: ProgressBar, template: &str) -> anyhow::Result<Self> {
        bar.set_style(ProgressStyle::with_template(template)?);
        Ok(Self {
            bar,
            next_refresh: Mutex::new(Instant::now() + PATIENCE),
            interrupt: Interrupt::catch()?,
        })
    }

    /// Whether there is a terminal to show it on.
    pub fn is_visible(&self) -> bool {
        !self.bar.is_hidden()
    }

    /// Shows a `status`, which may have several lines, if it is time for a new one.
    pub fn show(&self, status: impl FnOnce() -> String) {
        if self.is_visible() && self.is_due() {
            self.bar.set_message(status());
            self.bar.tick();
        }
    }

    fn is_due(&self) -> bool {
        let Ok(mut next_refresh) = self.next_refresh.try_lock() else { return false };
        let is_due = Instant::now() >= *next_refresh;
        if is_due {
            *next_refresh = Instant::now() + REFRESH;
        }
        is_due
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_requested()
    }

    /// Writes `text` above the bar.
    pub fn write(&self, text: &str) -> io::Result<()> {
        let write = || io::stdout().write_all(text.as_bytes());
        // Redrawing the bar for each of many thousand results would be slower than finding them.
        if io::stdout().is_terminal() { self.bar.suspend(write) } else { write() }
    }

    /// Prints a line above the bar. A reader that has gone is no reason to stop the work.
    pub fn print(&self, line: &str) {
        self.bar.suspend(|| writeln!(io::stdout(), "{line}").ok());
    }

    /// The same, on standard error.
    pub fn tell(&self, message: &str) {
        self.bar.suspend(|| tell(message));
    }

    /// Takes the bar away, and says whether the work was interrupted.
    pub fn finish(self) -> bool {
        self.bar.finish_and_clear();
        self.interrupt.is_requested()
    }
}

impl Progress for Bar {
    fn report(&self, done: u64) -> bool {
        if self.is_due() {
            self.bar.set_position(done.max(self.bar.position()));
        }
        !self.interrupt.is_requested()
    }
}
