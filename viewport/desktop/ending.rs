//! Makes sure that the explorer saves its work, however the window or the terminal ends.

use std::cell::{Cell, RefCell, RefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use anyhow::{Result, anyhow};

use crate::explorer::Explorer;
use crate::explorer::shared::notices::Tone;
use crate::text::tell;
use coordlife::files::Disk;

/// An explorer that exit handlers can also reach. Xlib and macOS may end the program without
/// returning from the event loop.
pub struct SharedExplorer {
    explorer: RefCell<Explorer>,
    has_failed: Cell<bool>,
}

impl SharedExplorer {
    pub fn new(explorer: Explorer) -> Rc<Self> {
        Rc::new(Self { explorer: RefCell::new(explorer), has_failed: Cell::new(false) })
    }

    /// Do not hold the result across a call to Xlib, whose error handler closes the explorer.
    pub fn get(&self) -> RefMut<'_, Explorer> {
        self.explorer.borrow_mut()
    }

    /// Saves the work, and prints a message for anything that could not be saved. Returns whether
    /// everything was saved. It is safe to call this more than once.
    pub fn close(&self) -> bool {
        let Ok(mut explorer) = self.explorer.try_borrow_mut() else { return false };
        // After a panic, the edits that are still queued may cause another.
        catch_unwind(AssertUnwindSafe(|| explorer.finish_edits())).ok();
        for notice in explorer.close() {
            if notice.tone == Tone::Problem {
                self.has_failed.set(true);
                tell(notice.text);
            } else {
                tell(format_args!("warning: {}", notice.text));
            }
        }
        Disk::remove_unfinished();
        !self.has_failed.get()
    }
}

/// Turns a panic into an error, so that the explorer can go on, or at least be closed.
pub fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
        Err(anyhow!("internal error: {cause}"))
    })
}

#[cfg(all(test, any(feature = "window", feature = "terminal")))]
mod tests {
    use coordlife::Pattern;

    use super::*;
    use crate::desktop::host::DesktopHost;
    use crate::explorer::tab::navigation::Room;
    use crate::explorer::ui::{Input, Key};
    use crate::explorer::{GivenPattern, Launch};
    use coordlife::save::{Exporter, Target};

    #[test]
    fn a_front_end_that_panics_loses_no_key() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.rle");
        let launch = Launch {
            patterns: vec![GivenPattern {
                pattern: Pattern::default(),
                source: "".into(),
                is_whole: false,
            }],
            reading: Default::default(),
            exporter: Exporter { picture: Default::default(), running: Default::default() },
            output: Some(Target::new(&path).unwrap()),
            seed: 0,
        };
        let room = Room { width: 96, height: 48, is_fine: false, small_dot: None };
        let explorer =
            SharedExplorer::new(Explorer::new(launch, room, DesktopHost::bare()).unwrap());
        let outcome = without_panic::<()>(|| {
            let mut explorer = explorer.get();
            for letter in "qwas".chars() {
                explorer.input(Input::Key(Key::Char(letter).into()));
            }
            panic!("on purpose")
        });
        assert!(outcome.unwrap_err().to_string().contains("on purpose"));
        assert!(explorer.close());
        let saved: Pattern = std::fs::read_to_string(path).unwrap().parse().unwrap();
        assert_eq!(saved.colony.population(), 4);
    }
}
