//! What the explorer has last said to its user.

use std::fmt::Display;

use coordlife::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// What could be done next.
    Hint,
    /// An answer, or a question.
    News,
    Problem,
}

/// One line, which is safe to show anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

impl Notice {
    pub fn new(text: impl Display, tone: Tone) -> Self {
        Self { text: printable(text), tone }
    }
}

#[derive(Clone, Default)]
pub struct Notices {
    latest: Option<Notice>,
    /// Whether it stays while the user goes on editing.
    is_insistent: bool,
}

impl Notices {
    pub fn latest(&self) -> Option<&Notice> {
        self.latest.as_ref()
    }

    pub fn say(&mut self, text: impl Display) {
        self.latest = Some(Notice::new(text, Tone::News));
        self.is_insistent = false;
    }

    /// Says something that the next stroke or key of the same drawing must not hide.
    pub fn insist(&mut self, text: impl Display) {
        self.say(text);
        self.is_insistent = true;
    }

    pub fn is_insistent(&self) -> bool {
        self.is_insistent
    }

    pub fn has_problem(&self) -> bool {
        self.latest.as_ref().is_some_and(|notice| notice.tone == Tone::Problem)
    }

    /// It shows an error with all its causes.
    pub fn complain(&mut self, problem: impl Display) {
        self.latest = Some(Notice::new(format_args!("{problem:#}"), Tone::Problem));
        self.is_insistent = false;
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}
