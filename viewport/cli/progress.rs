//! A progress bar on a terminal, for work that turns out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt::Interrupt;

/// Quick work shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    next_refresh: Instant,
    interrupt: Interrupt,
}

impl Progress {
    /// Starts work of `total` `units`, which Ctrl-C may stop.
    pub fn start(total: u64, units: &str) -> anyhow::Result<Self> {
        let template =
            format!("{{wide_bar:.green}} {{human_pos}} of {{human_len}} {units}, {{elapsed}}");
        let bar = ProgressBar::new(total).with_style(ProgressStyle::with_template(&template)?);
        Ok(Self { bar, next_refresh: Instant::now() + PATIENCE, interrupt: Interrupt::catch()? })
    }

    /// Notes how much is done, and says whether to go on.
    pub fn report(&mut self, done: u64) -> bool {
        if Instant::now() >= self.next_refresh {
            self.bar.set_position(done);
            self.next_refresh = Instant::now() + REFRESH;
        }
        !self.interrupt.is_requested()
    }

    /// Takes the bar away, and says whether the work was interrupted.
    pub fn finish(self) -> bool {
        self.bar.finish_and_clear();
        self.interrupt.is_requested()
    }
}
