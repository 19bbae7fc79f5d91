//! The explorer's host in a browser: one thread, on which the tasks take turns.

use std::collections::VecDeque;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::bridge::{self, Message};
use super::files::{KEPT, Page};
use super::helpers::Helpers;
use crate::clock::Instant;
use crate::explorer::shared::host::{Channel, Clipboard, Delivery, Folders, Host, Task, TaskState};
use crate::files::Files;
use crate::files::memory::MemoryFiles;

/// A task that has run for this long pauses, where it can.
const TURN: Duration = Duration::from_millis(8);
/// A run at full speed is drawn this often, unless the view has moved in the last `STILL`.
const SLICE: Duration = Duration::from_millis(40);
const STILL: Duration = Duration::from_millis(300);

pub struct BrowserHost {
    pub files: MemoryFiles<Page>,
    pub helpers: Helpers,
    cores: usize,
    folders: Folders,
    address: String,
    turns: Mutex<Turns>,
}

struct Turns {
    waiting: VecDeque<Task>,
    /// The tasks that wait for a helper.
    parked: Vec<Task>,
    end: Instant,
    still_from: Instant,
}

impl BrowserHost {
    pub fn new(address: String, cores: usize) -> Self {
        Self {
            files: MemoryFiles::backed_by(Page::default()),
            folders: Folders { config: KEPT.into(), data: KEPT.into() },
            address,
            helpers: Helpers::default(),
            cores,
            turns: Mutex::new(Turns {
                waiting: VecDeque::new(),
                parked: Vec::new(),
                end: Instant::now(),
                still_from: Instant::now(),
            }),
        }
    }

    fn turns(&self) -> MutexGuard<'_, Turns> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_view_moved(&self) {
        self.turns().still_from = Instant::now() + STILL;
    }

    pub fn has_work(&self) -> bool {
        !self.turns().waiting.is_empty()
    }

    pub fn work(&self) {
        let Some(mut task) = self.turns().waiting.pop_front() else { return };
        self.turns().end = Instant::now() + TURN;
        match task() {
            TaskState::Unfinished => self.turns().waiting.push_back(task),
            TaskState::Waiting => self.turns().parked.push(task),
            TaskState::Done => {}
        }
    }

    /// Gives a turn to the tasks that wait for a helper, since it may have reported or they may have been abandoned.
    pub fn unpark(&self) {
        let Turns { waiting, parked, .. } = &mut *self.turns();
        waiting.extend(parked.drain(..));
    }
}

impl Host for BrowserHost {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn date(&self) -> SystemTime {
        bridge::date()
    }

    fn files(&self) -> &dyn Files {
        &self.files
    }

    fn clipboard(&self) -> &dyn Clipboard {
        self
    }

    fn folders(&self) -> Option<&Folders> {
        Some(&self.folders)
    }

    fn address(&self) -> Option<&str> {
        Some(&self.address)
    }

    fn spawn(&self, _: &'static str, task: Task) -> io::Result<()> {
        self.turns().waiting.push_back(task);
        Ok(())
    }

    fn pause(&self) -> bool {
        if Instant::now() < self.turns().end {
            return true;
        }
        let may_continue = bridge::pause();
        if may_continue {
            self.turns().end = Instant::now() + TURN;
        }
        may_continue
    }

    /// The limit is `MAX_TASK` in `site/worker.js`.
    fn task_limit(&self) -> Option<&'static str> {
        Some("this browser allows a job only ten seconds")
    }

    fn least_slice(&self) -> Duration {
        if Instant::now() < self.turns().still_from { Duration::ZERO } else { SLICE }
    }

    fn helpers(&self) -> usize {
        self.cores
    }

    fn start_helper(&self) -> Option<Box<dyn Channel>> {
        Some(self.helpers.start())
    }

    fn wait(&self) {
        self.work();
    }
}

impl Clipboard for BrowserHost {
    /// The page says so if it fails.
    fn set(&self, text: &str) -> Result<Delivery> {
        bridge::send(&Message::Copy { text }, &[]);
        Ok(Delivery::Confirmed)
    }

    /// Only the page may read the clipboard, and it sends what it finds as text.
    fn get(&self) -> Result<Option<String>> {
        Ok(None)
    }
}
