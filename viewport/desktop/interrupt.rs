//! Ctrl-C, and the system's other requests to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit status after Ctrl-C.
pub const STATUS: u8 = 130;

#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on a request to stop is only noted. A second Ctrl-C ends the program at once.
    pub fn catch() -> std::io::Result<Self> {
        let interrupt = Self::default();
        flag::register_conditional_shutdown(SIGINT, STATUS.into(), interrupt.0.clone())?;
        flag::register(SIGINT, interrupt.0.clone())?;
        // With this caught, a file that passes `ulimit -f` is an error like any other.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        flag::register(SIGTERM, interrupt.0.clone())?;
        Ok(interrupt)
    }

    /// The same, and also for a hang-up and the other signals that people use to end a program.
    pub fn catch_all() -> std::io::Result<Self> {
        let interrupt = Self::catch()?;
        #[cfg(unix)]
        for signal in [
            libc::SIGHUP,
            libc::SIGQUIT,
            libc::SIGUSR1,
            libc::SIGUSR2,
            libc::SIGALRM,
            libc::SIGXCPU,
        ] {
            flag::register(signal, interrupt.0.clone())?;
        }
        Ok(interrupt)
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
