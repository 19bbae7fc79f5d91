//! What the page tells the worker.

use std::path::PathBuf;

use serde::Deserialize;

use super::bridge::Date;
use super::keys::KeyEvent;
use crate::explorer::ui::Topic;

/// The first event. Its bytes are those of the `stored` files.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    pub size: Size,
    pub seed: u64,
    pub max_memory: usize,
    pub cores: usize,
    /// The address of the page that opens links.
    pub address: String,
    /// What to open: a link, or else a name or a pattern's text. With neither it is the acorn.
    pub link: String,
    pub text: String,
    pub is_running: bool,
    pub engine: String,
    pub is_touch: bool,
    pub is_embedded: bool,
    #[serde(default)]
    pub stored: Stored,
    pub work: Option<Work>,
}

/// What this tab showed before it was reloaded.
#[derive(Deserialize)]
pub struct Work {
    /// Its recovery file.
    pub path: PathBuf,
    pub viewpoint: Option<String>,
}

/// How the stored files have changed. Its bytes are those of the `files`, one after another.
#[derive(Default, Deserialize)]
pub struct Stored {
    pub files: Vec<StoredFile>,
    pub removed: Vec<PathBuf>,
    /// Every file that another tab has locked.
    pub locked: Vec<PathBuf>,
}

#[derive(Deserialize)]
pub struct StoredFile {
    pub path: PathBuf,
    pub length: usize,
    pub date: Date,
}

/// The canvas, in its own pixels, and how many of them make one of the page's.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Size {
    pub width: usize,
    pub height: usize,
    pub density: f64,
    /// Whether it is a phone, or an explorer about as small.
    pub is_small: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Resize(Size),
    /// The page has shown a frame, and can take another.
    Shown,
    /// Its bytes are a helper's report. There are none if the helper has died.
    Report {
        helper: u32,
    },
    Key(KeyEvent),
    Blur,
    Text {
        text: String,
    },
    Pointer {
        action: Action,
        x: i64,
        y: i64,
    },
    Zoom {
        notches: i32,
        x: i64,
        y: i64,
    },
    Slide {
        notches: i32,
    },
    /// A menu is opened, or with none all are closed.
    Menu {
        menu: Option<usize>,
    },
    MenuRow {
        menu: usize,
        row: usize,
    },
    /// A button is clicked, or has been held for so many `repeats`.
    Button {
        label: String,
        repeats: u32,
    },
    Field {
        field: usize,
    },
    FieldText {
        field: usize,
        text: String,
    },
    Option {
        field: usize,
        option: usize,
    },
    Row {
        row: usize,
    },
    Accept,
    Second,
    Remove,
    /// The button beside the hint.
    Stop,
    Cancel,
    Page {
        pages: isize,
    },
    /// The pointer is on an item of the header, or has left it.
    Topic {
        topic: Option<Topic>,
        is_click: bool,
    },
    Tab {
        place: usize,
        closes: bool,
    },
    NewTab,
    /// The clipboard's text, to be opened.
    OpenText {
        text: String,
    },
    /// Its bytes are a file that the user has picked or dropped.
    File {
        name: String,
    },
    Link {
        link: String,
    },
    /// Another tab has changed the stored files or their locks.
    Stored(Stored),
    /// Something has failed on the page.
    Problem {
        text: String,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Left,
    ShiftLeft,
    Other,
    /// A finger begins to drag.
    Finger,
    Tap,
    Move,
    Release,
    Leave,
}
