//! A host with one thread, on which the test decides when each task runs and what time it is.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};

use super::files::{HOME, MemoryFiles};
use crate::explorer::helping::Helping;
use crate::explorer::shared::host::{Channel, Clipboard, Delivery, Folders, Host, Task, TaskState};
use crate::files::Files;

/// Inside a task, each reading of the clock advances it by this much, so that slices of time end.
const CLOCK_STEP: Duration = Duration::from_millis(1);

pub struct TestHost {
    files: Arc<MemoryFiles>,
    pub clipboard: TestClipboard,
    folders: Folders,
    state: Mutex<HostState>,
}

struct HostState {
    now: Instant,
    /// The time as the task that is running sees it.
    task_clock: Option<Instant>,
    /// Oldest first.
    tasks: Vec<(&'static str, Task)>,
    /// The names of the tasks that run only when the test says, or when the explorer waits.
    held: Vec<&'static str>,
    /// How often a task may pause before it is stopped, and how often the present one has.
    max_pauses: u64,
    pauses: u64,
    /// How many helpers it has, and how many have been started.
    helpers: usize,
    helpers_started: usize,
}

impl TestHost {
    pub fn new(files: Arc<MemoryFiles>) -> Arc<Self> {
        let state = HostState {
            // An `Instant` cannot be made in any other way. Only the time since this one matters.
            now: Instant::now(),
            task_clock: None,
            tasks: Vec::new(),
            held: Vec::new(),
            max_pauses: u64::MAX,
            pauses: 0,
            helpers: 0,
            helpers_started: 0,
        };
        let folders = Folders { config: HOME.into(), data: HOME.into() };
        Arc::new(Self {
            files,
            clipboard: TestClipboard::default(),
            folders,
            state: Mutex::new(state),
        })
    }

    fn state(&self) -> MutexGuard<'_, HostState> {
        self.state.lock().unwrap()
    }

    pub fn pass(&self, time: Duration) {
        self.state().now += time;
    }

    pub fn hold(&self, name: &'static str) {
        self.state().held.push(name);
    }

    /// With one thread, nothing else could stop a long task.
    pub fn stop_tasks_after(&self, pauses: u64) {
        self.state().max_pauses = pauses;
    }

    pub fn set_helpers(&self, helpers: usize) {
        self.state().helpers = helpers;
    }

    pub fn helpers_started(&self) -> usize {
        self.state().helpers_started
    }

    pub fn release(&self) {
        self.state().held.clear();
    }

    pub fn tasks(&self) -> Vec<&'static str> {
        self.state().tasks.iter().map(|&(name, _)| name).collect()
    }

    /// Calls one of the [`tasks`](Self::tasks) once.
    pub fn run(&self, index: usize) {
        let mut state = self.state();
        let (name, mut task) = state.tasks.remove(index);
        state.task_clock = Some(state.now);
        state.pauses = 0;
        drop(state);
        let is_unfinished = task() != TaskState::Done;
        let mut state = self.state();
        state.task_clock = None;
        if is_unfinished {
            state.tasks.insert(0, (name, task));
        }
    }

    /// Calls the newest task that is not held, which is the order most likely to show a fault.
    /// Says whether there was one.
    pub fn run_newest(&self) -> bool {
        let state = self.state();
        let free = state.tasks.iter().rposition(|(name, _)| !state.held.contains(name));
        drop(state);
        free.map(|index| self.run(index)).is_some()
    }

    /// Drops the tasks of a `name`, as a panic would.
    pub fn kill(&self, name: &str) {
        let killed: Vec<_> =
            self.state().tasks.extract_if(.., |(other, _)| *other == name).collect();
        assert!(!killed.is_empty(), "there is no task called {name}");
    }

    pub fn kill_all(&self) {
        let killed = std::mem::take(&mut self.state().tasks);
        drop(killed);
    }
}

impl Host for TestHost {
    fn now(&self) -> Instant {
        let mut state = self.state();
        if let Some(clock) = &mut state.task_clock {
            *clock += CLOCK_STEP;
        }
        state.task_clock.unwrap_or(state.now)
    }

    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
    }

    fn files(&self) -> &dyn Files {
        &*self.files
    }

    fn clipboard(&self) -> &dyn Clipboard {
        &self.clipboard
    }

    fn folders(&self) -> Option<&Folders> {
        Some(&self.folders)
    }

    fn spawn(&self, name: &'static str, task: Task) -> io::Result<()> {
        self.state().tasks.push((name, task));
        Ok(())
    }

    fn pause(&self) -> bool {
        let mut state = self.state();
        state.pauses += 1;
        state.pauses <= state.max_pauses
    }

    fn helpers(&self) -> usize {
        self.state().helpers
    }

    fn start_helper(&self) -> Option<Box<dyn Channel>> {
        self.state().helpers_started += 1;
        Some(Box::new(TestHelper::default()))
    }

    fn wait(&self) {
        if !self.run_newest() {
            assert!(!self.tasks().is_empty(), "the explorer would wait for ever");
            self.run(0);
        }
    }
}

/// A helper that reports at every second look, so that its caller has to wait.
#[derive(Default)]
struct TestHelper {
    helping: Option<Helping>,
    orders: VecDeque<Vec<u8>>,
    is_ready: bool,
}

impl Channel for TestHelper {
    fn send(&mut self, message: &[u8]) {
        match self.helping {
            Some(_) => self.orders.push_back(message.into()),
            None => {
                let host = TestHost::new(MemoryFiles::new());
                host.state().task_clock = Some(Instant::now());
                self.helping = Some(Helping::new(message, host).unwrap());
            }
        }
    }

    fn receive(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        self.is_ready = !self.is_ready;
        let order = if self.is_ready { None } else { self.orders.pop_front() };
        Ok(order.map(|order| self.helping.as_mut().unwrap().obey(&order)))
    }
}

#[derive(Default)]
pub struct TestClipboard {
    text: Mutex<Option<String>>,
    pub is_broken: AtomicBool,
}

impl Clipboard for TestClipboard {
    fn set(&self, text: &str) -> anyhow::Result<Delivery> {
        anyhow::ensure!(!self.is_broken.load(Ordering::Relaxed), "the clipboard is broken");
        *self.text.lock().unwrap() = Some(text.into());
        Ok(Delivery::Confirmed)
    }

    fn get(&self) -> anyhow::Result<Option<String>> {
        Ok(self.text.lock().unwrap().clone())
    }
}
