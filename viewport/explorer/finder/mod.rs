//! The finder's searches that run in the background, as a series of short jobs.

mod parts;
mod request;
mod results;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use coordlife::analysis::Search;
use coordlife::report::{Describer, gallery};
use coordlife::search::finder::{FindOptions, Finder};
use coordlife::{Colony, Error, Pattern};

#[cfg(any(test, target_family = "wasm"))]
pub use self::parts::Part;
use self::parts::{Parts, SLICE};
use self::request::Asked;
pub use self::request::{Place, Request};
pub use self::results::Answer;
use super::shared::jobs::{Job, JobKind, Worker};
use super::tab::document::Version;
use crate::clock::Instant;
use crate::text::grouped;

/// The pause between two slices, in which the explorer takes the results.
const REST: Duration = Duration::from_millis(1);
/// The answers of a search that has taken this long are kept as unsaved work, at most this often
/// while it goes on.
const WORTH_KEEPING: Duration = Duration::from_secs(10);
const KEEPING_INTERVAL: Duration = Duration::from_secs(120);
/// Nobody looks through more. `coordlife find --all` has no such limit.
const MAX_ANSWERS: usize = 1000;

/// The commands of the finder.
#[derive(Clone, Debug)]
pub enum Find {
    Start(Request),
    Show,
    Stop,
    /// Floats an answer, where it belongs if it has a place.
    Float(Arc<Answer>),
    Open(Arc<Answer>),
}

/// The last search, whose answers stay after it has ended.
pub struct Finds {
    /// What is looked for, such as "period-3 oscillators".
    pub title: String,
    /// The pattern that was asked about.
    pub version: Version,
    /// A reaction's answers are grouped by what they leave. Others are in the order of finding.
    pub answers: Vec<Arc<Answer>>,
    pub partial: Option<Colony>,
    covered: f64,
    state: State,
    /// All the answers as one pattern, if some are in no file.
    unkept: Option<Pattern>,
    /// When they would first be worth keeping, and when they were last kept.
    worth_keeping: Instant,
    kept: Option<Instant>,
}

enum State {
    /// A job has the search.
    Working,
    Resting(Box<Running>, Instant),
    Stopped,
    Complete,
}

struct Running {
    finder: Finder,
    asked: Asked,
    describer: Describer,
    /// If helpers do the searching.
    parts: Option<Parts>,
}

/// What a job has done.
pub struct Slice {
    running: Running,
    answers: Vec<Answer>,
    /// All the answers so far, if there are new ones.
    gallery: Option<Pattern>,
    is_over: bool,
}

impl Finds {
    /// A search, and its first job.
    pub fn start(
        request: Request,
        place: Place,
        version: Version,
        search: Search,
        now: Instant,
    ) -> (Self, Job<Slice>) {
        let title = request.title();
        let job = Job::new(JobKind::Find, "Finding", move |worker| {
            let asked = request.clone().ask(&place, &search, worker.progress())?;
            let options = FindOptions {
                threads: search.options.threads,
                max_memory: search.options.max_memory,
                ..FindOptions::default()
            };
            let finder = Finder::new(&asked.question, &place.pattern.rule, &options)?;
            let parts = Parts::start(request, place, options.max_memory, &*worker.host)?;
            Running { describer: Describer::new(&finder), finder, asked, parts }
                .work(MAX_ANSWERS, worker)
        });
        let answers = Vec::new();
        (
            Self {
                title,
                version,
                answers,
                partial: None,
                covered: 0.0,
                state: State::Working,
                unkept: None,
                worth_keeping: now + WORTH_KEEPING,
                kept: None,
            },
            job,
        )
    }

    pub fn is_on(&self) -> bool {
        matches!(self.state, State::Working | State::Resting(..))
    }

    pub fn stop(&mut self) {
        if self.is_on() {
            self.state = State::Stopped;
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        if let State::Resting(_, due) = self.state { Some(due) } else { None }
    }

    pub fn job_due(&mut self, now: Instant) -> Option<Job<Slice>> {
        self.deadline().filter(|&due| now >= due)?;
        let State::Resting(running, _) = std::mem::replace(&mut self.state, State::Working) else {
            return None;
        };
        let room = MAX_ANSWERS - self.answers.len();
        Some(Job::new(JobKind::Find, "Finding", move |worker| running.work(room, worker)))
    }

    pub fn finish_slice(
        &mut self,
        Slice { running, answers, gallery, is_over }: Slice,
        now: Instant,
    ) {
        self.answers.extend(answers.into_iter().map(Arc::new));
        tiny_sort::stable::sort_by(&mut self.answers, |a, b| a.group().cmp(&b.group()));
        self.unkept = gallery.or(self.unkept.take());
        let (covered, partial, rest) = match &running.parts {
            Some(parts) => (parts.covered(), parts.partial(), SLICE / 4),
            None => (running.finder.covered(), running.finder.partial(), REST),
        };
        self.covered = covered;
        self.partial = partial.and_then(|cells| running.asked.placed(cells));
        self.state = if is_over {
            State::Complete
        } else if self.answers.len() >= MAX_ANSWERS {
            State::Stopped
        } else {
            State::Resting(Box::new(running), now + rest)
        };
    }

    /// The answers as one pattern, if it is time to keep them.
    pub fn take_unkept(&mut self, now: Instant) -> Option<Pattern> {
        let is_due = !self.is_on() || self.kept.is_none_or(|kept| now >= kept + KEEPING_INTERVAL);
        let pattern = self.unkept.take_if(|_| is_due && now >= self.worth_keeping)?;
        self.kept = Some(now);
        Some(pattern)
    }

    pub fn percent(&self) -> u8 {
        (100.0 * self.covered) as u8
    }

    /// How the search stands, in a sentence. Only a search that covered everything says "none".
    pub fn progress(&self) -> String {
        let (title, percent) = (&self.title, self.percent());
        let count = grouped(self.answers.len() as u64);
        match (&self.state, self.answers.is_empty()) {
            (State::Complete, true) => {
                format!("There are no {title}: the search covered every case")
            }
            (State::Complete, false) => format!("Found all the {title}: {count}"),
            (State::Stopped, _) => {
                format!("Stopped looking for {title}, at {percent}%, with {count} found")
            }
            _ => format!("Looking for {title}: {percent}% covered, {count} found"),
        }
    }
}

impl Running {
    /// Searches for one slice of time, or until it has `room` answers.
    fn work(mut self, room: usize, worker: &Worker) -> Result<Slice> {
        let end = worker.host.now() + SLICE;
        let may_go_on = |done| worker.progress().report(done) && worker.host.now() < end;
        let (mut answers, mut is_over) = (Vec::new(), false);
        while answers.len() < room && !is_over {
            let next = match &mut self.parts {
                Some(parts) => parts.next(&mut self.finder),
                None => self.finder.next(may_go_on).map_err(Into::into),
            };
            match next {
                Ok(Some(found)) => {
                    answers.push(Answer::new(self.describer.describe(&found), &self.asked))
                }
                Ok(None) => is_over = true,
                Err(error) if matches!(error.downcast_ref(), Some(Error::Cancelled)) => break,
                Err(error) => return Err(error),
            }
            if !may_go_on(0) {
                break;
            }
        }
        let gallery = (!answers.is_empty()).then(|| gallery(&self.finder)).transpose()?;
        Ok(Slice { running: self, answers, gallery, is_over })
    }
}
