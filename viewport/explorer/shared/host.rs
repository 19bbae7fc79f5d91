//! What the explorer needs from the system: a clock, background tasks, files and a clipboard.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::clock::Instant;
use crate::files::Files;

/// A browser reserves some keys, has no folders to browse, and cannot quit.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Set once, before the explorer starts. Each explorer of a web page is a program of its own.
pub static IS_EMBEDDED: AtomicBool = AtomicBool::new(false);

/// An explorer that is embedded in someone's page has files only in memory, so it must not offer to
/// keep anything for later.
pub fn is_embedded() -> bool {
    IS_EMBEDDED.load(Ordering::Relaxed)
}

pub trait Host: Send + Sync {
    fn now(&self) -> Instant;

    /// The time of day, to compare with a file's.
    fn date(&self) -> SystemTime;

    fn files(&self) -> &dyn Files;

    fn clipboard(&self) -> &dyn Clipboard;

    /// Where settings and unsaved work are kept, unless there is no home folder.
    fn folders(&self) -> Option<&Folders>;

    /// The address of the web page that opens links, if there is one.
    fn address(&self) -> Option<&str> {
        None
    }

    /// Calls `task` until it is done, on another thread or between frames. The host ticks the
    /// explorer soon after each call, and after dropping a task that has panicked.
    fn spawn(&self, name: &'static str, task: Task) -> io::Result<()>;

    /// A long task calls this often, so that a host with one thread can do other work meanwhile.
    /// Returns whether the task may continue.
    fn pause(&self) -> bool {
        true
    }

    /// Why [`pause`](Self::pause) may stop a task, on a host where it may.
    fn task_limit(&self) -> Option<&'static str> {
        None
    }

    /// How long a run may go on without showing a generation. A host with one thread loses speed by
    /// each that it draws.
    fn least_slice(&self) -> Duration {
        Duration::ZERO
    }

    /// How many [helpers](super::helper) can work at once. A host with threads has none.
    fn helpers(&self) -> usize {
        0
    }

    fn start_helper(&self) -> Option<Box<dyn Channel>> {
        None
    }

    /// Blocks until some task has been called or dropped since the previous wait.
    fn wait(&self);
}

/// The way to one helper, which ends when this is dropped.
pub trait Channel: Send {
    fn send(&mut self, message: &[u8]);

    /// It fails if the helper has died.
    fn receive(&mut self) -> Result<Option<Vec<u8>>>;
}

/// Either call may wait for another program, so only jobs make them.
pub trait Clipboard: Send + Sync {
    fn set(&self, text: &str) -> Result<Delivery>;

    /// The clipboard's text, or `None` if this host cannot read the clipboard.
    fn get(&self) -> Result<Option<String>>;
}

/// How far text has got on its way to the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Confirmed,
    /// The text was sent to the terminal, which does not say whether it accepted the text.
    Requested,
}

pub type Task = Box<dyn FnMut() -> TaskState + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskState {
    Unfinished,
    /// It has nothing to do until a helper reports, or it is abandoned.
    Waiting,
    Done,
}

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}
