//! The explorer's host on a desktop: the real clock, a thread for each task, the disk and a clipboard.

use std::io;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Instant, SystemTime};

use etcetera::BaseStrategy;

use crate::explorer::shared::host::{Clipboard, Folders, Host, Task, TaskState};
use crate::files::Files;
use coordlife::files::Disk;

pub struct DesktopHost {
    folders: Option<Folders>,
    clipboard: Arc<dyn Clipboard>,
    waker: Arc<Waker>,
}

/// Tells the front end, and any thread in `wait`, that a task has made progress.
struct Waker {
    wake_front_end: Box<dyn Fn() + Send + Sync>,
    has_news: Mutex<bool>,
    news: Condvar,
}

impl DesktopHost {
    /// Any thread may call `wake_front_end`, to ask the front end to tick the explorer soon.
    pub fn new(
        folders: Option<Folders>,
        clipboard: Arc<dyn Clipboard>,
        wake_front_end: impl Fn() + Send + Sync + 'static,
    ) -> Arc<Self> {
        let waker = Waker {
            wake_front_end: Box::new(wake_front_end),
            has_news: Mutex::new(false),
            news: Condvar::new(),
        };
        Arc::new(Self { folders, clipboard, waker: Arc::new(waker) })
    }

    /// A host with no folders, and no front end to wake.
    #[cfg(all(test, any(feature = "window", feature = "terminal")))]
    pub fn bare() -> Arc<Self> {
        Self::new(None, super::clipboard::of_terminal(), || {})
    }
}

/// The system's usual folders for settings and data, or `None` if there is no home folder.
pub fn user_folders() -> Option<Folders> {
    let base = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(Folders {
        config: base.config_dir().join("coordlife"),
        data: base.data_dir().join("coordlife"),
    })
}

impl Host for DesktopHost {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn date(&self) -> SystemTime {
        SystemTime::now()
    }

    fn files(&self) -> &dyn Files {
        &Disk
    }

    fn clipboard(&self) -> &dyn Clipboard {
        &*self.clipboard
    }

    fn folders(&self) -> Option<&Folders> {
        self.folders.as_ref()
    }

    fn spawn(&self, name: &'static str, task: Task) -> io::Result<()> {
        let mut running = Running { task: Some(task), waker: self.waker.clone() };
        std::thread::Builder::new().name(name.into()).spawn(move || running.run())?;
        Ok(())
    }

    fn wait(&self) {
        let has_news = self.waker.has_news.lock().unwrap_or_else(PoisonError::into_inner);
        let woken = self.waker.news.wait_while(has_news, |has_news| !*has_news);
        *woken.unwrap_or_else(PoisonError::into_inner) = false;
    }
}

impl Waker {
    fn wake(&self) {
        *self.has_news.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.news.notify_all();
        (self.wake_front_end)();
    }
}

/// A task that wakes the explorer when it is dropped, whether it finished, panicked or never started.
struct Running {
    task: Option<Task>,
    waker: Arc<Waker>,
}

impl Running {
    fn run(&mut self) {
        let Some(task) = &mut self.task else { return };
        while task() != TaskState::Done {
            self.waker.wake();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Drop the task first: its closed channel tells the explorer that the task has ended.
        self.task = None;
        self.waker.wake();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, TryRecvError};

    use super::*;

    #[test]
    fn a_task_that_panics_is_dropped_before_the_explorer_is_woken() {
        let host = DesktopHost::bare();
        let (sender, receiver) = mpsc::channel::<()>();
        host.spawn("doomed", Box::new(move || panic!("on purpose, with {sender:?}"))).unwrap();
        host.wait();
        assert_eq!(receiver.try_recv(), Err(TryRecvError::Disconnected));
    }
}
