//! What the explorer needs of the world: a clock, a way to work in the background, and files.

use std::io;
use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use crate::files::Files;

pub trait Host: Send + Sync {
    fn now(&self) -> Instant;

    /// The time of day, to compare with a file's.
    fn date(&self) -> SystemTime;

    fn files(&self) -> &dyn Files;

    /// Where settings and unsaved work are kept, unless there is no home folder.
    fn folders(&self) -> Option<&Folders>;

    /// Calls `task` until it is done, on another thread or between frames. After each call, and after
    /// dropping a task that has panicked, the host sees that the explorer is soon ticked.
    fn spawn(&self, name: &'static str, task: Task) -> io::Result<()>;

    /// Returns once some task has been called or dropped since this last returned.
    fn wait(&self);
}

pub type Task = Box<dyn FnMut() -> TaskState + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskState {
    Unfinished,
    Done,
}

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}
