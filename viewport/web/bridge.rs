//! The functions that `site/worker.js` provides, and the messages that it passes on to the page.

#![expect(unsafe_code, reason = "it calls JavaScript functions")]

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    #[link_name = "send"]
    fn send_to_page(json: *const u8, json_length: usize, bytes: *const u8, length: usize);

    /// Suspends the calling task so that the worker can take events and draw, if the browser
    /// supports that. Returns whether the task may continue.
    pub safe fn pause() -> bool;

    safe fn milliseconds_since_1970() -> f64;
}

pub fn date() -> SystemTime {
    Date(milliseconds_since_1970() as u64).into()
}

/// A date as JavaScript has it, in milliseconds since 1970.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Date(u64);

impl From<Date> for SystemTime {
    fn from(Date(milliseconds): Date) -> Self {
        Self::UNIX_EPOCH + Duration::from_millis(milliseconds)
    }
}

impl From<SystemTime> for Date {
    fn from(date: SystemTime) -> Self {
        Self(date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64)
    }
}

/// A message from the worker to the page.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message<'a> {
    /// The parts of the state that have changed. Its bytes are the pixels.
    Frame {
        width: usize,
        height: usize,
        changes: serde_json::Value,
    },
    Copy {
        text: &'a str,
    },
    /// The page is to read the clipboard, and send its text.
    OpenClipboard,
    /// The page is to enter or leave the full screen.
    FullScreen,
    Download {
        name: &'a str,
    },
    /// A stored file is to be written, as these bytes.
    Keep {
        path: &'a str,
        date: Date,
    },
    /// A stored file is to be locked, until it is forgotten.
    Lock {
        path: &'a str,
        date: Date,
    },
    /// A stored file is to be removed.
    Forget {
        path: &'a str,
    },
    /// The version of a stored file that has this date was read.
    Read {
        path: &'a str,
        date: Date,
    },
    /// The changes since the last `Commit` are to be stored, all or none. It also has what a reload
    /// should bring back: the recovery file of the document on screen, and its viewpoint.
    Commit {
        path: Option<&'a str>,
        document: u64,
        viewpoint: &'a str,
    },
    /// Its bytes are for a helper, which is started if this is its first message.
    ToHelper {
        helper: u32,
    },
    StopHelper {
        helper: u32,
    },
    /// Its bytes are the report of this helper.
    Report,
    /// The explorer could not start, or has panicked.
    Failure {
        text: String,
    },
}

pub fn send(message: &Message, bytes: &[u8]) {
    let json = serde_json::to_vec(message).expect("a message is plain data");
    // SAFETY: the worker copies both before it returns, and changes neither.
    unsafe { send_to_page(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) }
}
