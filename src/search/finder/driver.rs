//! Runs a search, and gives its results one at a time.

use std::fmt;
use std::io::{Read, Write};
use std::time::Duration;

use super::found::Found;
use super::ledger::{Results, Tasks};
use super::options::{FindOptions, SearchPart};
use super::place::Heading;
use super::question::Question;
use super::round::Work;
use crate::model::{Automaton, Error, Result, TwoStateRule};
use crate::search::index_set::IndexSet;
use crate::search::threads::thread_count;
use crate::store::Colony;
use crate::util::Progress;
use crate::util::clock::Instant;

/// A search for the answers to one [`Question`].
///
/// It works only during [`next`](Self::next). No result is given twice, and each has first been
/// checked on [`Cells`](crate::Cells).
///
/// ```
/// use coordlife::Pattern;
/// use coordlife::search::finder::{FindOptions, Finder, Parent, Question};
///
/// let child: Pattern = "b2o$2o$bo!".parse()?;
/// let question = Question::Parent(Parent::of(&child)?);
/// let mut finder = Finder::new(&question, &child.rule, &FindOptions::default())?;
/// let parent = finder.next(|_| true)?.expect("the R-pentomino has a parent");
/// assert_eq!(parent.colony.population(), 5);
/// # Ok::<(), coordlife::Error>(())
/// ```
pub struct Finder {
    question: Question,
    rule: TwoStateRule,
    max_memory: usize,
    work: Work,
    /// When it began, and how long it may take.
    timeout: Option<(Instant, Duration)>,
    /// An error that must wait until the results that came before it have been given.
    error: Option<Error>,
}

/// How a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is at least one result.
    Found,
    /// The whole space is covered, which proves that there is no result.
    None,
    /// There is no result so far. A [`SearchPart`] that has none proves nothing, so it ends like this.
    Stopped,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Stopped => "stopped",
        })
    }
}

impl Finder {
    /// Refuses a question that cannot be asked. The rule must have two states, a 3×3 neighbourhood
    /// and no B0. History and Super stand for their base rule.
    pub fn new(question: &Question, rule: &Automaton, options: &FindOptions) -> Result<Self> {
        let timeout = options.timeout.map(|limit| (Instant::now(), limit));
        let rule = rule.two_state()?;
        if rule.has_b0() {
            let problem = format!("cannot search in {rule}: under B0, empty space comes alive");
            return Err(Error::Unsupported(problem));
        }
        let space = question.space(&rule)?;
        if options.part != SearchPart::WHOLE && !space.can_be_split() {
            return Err(Error::Unsupported(
                "this kind of search cannot be split into parts".into(),
            ));
        }
        let tasks = options.part.share_of(space.tasks());
        let threads = if tasks > 1 { tasks.min(thread_count(options.threads) as u64) } else { 1 };
        let memory_for_results = options.max_memory / 2;
        let work = Work {
            space,
            part: options.part,
            threads: threads as usize,
            memory_per_task: (options.max_memory - memory_for_results) / threads as usize,
            tasks: Tasks::new(tasks, IndexSet::default()),
            results: Results::new(memory_for_results),
            partial: None,
        };
        Ok(Self {
            question: question.clone(),
            rule,
            max_memory: options.max_memory,
            work,
            timeout,
            error: None,
        })
    }

    /// The next result, or `None` when the space, or this part of it, is covered.
    ///
    /// `progress` is told how many tasks are finished. If it cancels, or the timeout has passed,
    /// the error is [`Error::Cancelled`]. No work is lost by a cancel, so the search can go on.
    pub fn next(&mut self, progress: impl Progress) -> Result<Option<Found>> {
        self.next_result(&progress)
    }

    fn next_result(&mut self, progress: &dyn Progress) -> Result<Option<Found>> {
        if self.work.results.waiting_count() == 0 && self.error.is_none() {
            let timeout = self.timeout;
            let in_time = |done| !has_passed(timeout) && progress.report(done);
            let end = self.work.run_round(&in_time);
            let has_news = self.work.results.waiting_count() > 0 || self.work.tasks.left() == 0;
            self.error = end.err().filter(|error| !(has_news && matches!(error, Error::Cancelled)));
        }
        match self.work.results.give() {
            Some(found) => Ok(Some(found)),
            None => match self.error.take() {
                // A task knows only its own share of the limit.
                Some(Error::Memory { .. }) => Err(Error::Memory { limit: self.max_memory }),
                error => error.map_or(Ok(None), Err),
            },
        }
    }

    /// Takes a result that another finder of the same question has given, as for another [`SearchPart`].
    /// Says whether it is new, in which case [`next`](Self::next) will give it.
    pub fn add_result(&mut self, found: Found) -> Result<bool> {
        self.add_checked(found, "a result does not answer its question")
    }

    fn add_checked(&mut self, found: Found, refusal: &str) -> Result<bool> {
        let Work { space, results, .. } = &mut self.work;
        if !space.verify(&found) {
            return Err(Error::Unsupported(refusal.into()));
        }
        let key = space.key(&found);
        let is_new = !results.has(&key);
        results.add(key, found)?;
        Ok(is_new)
    }

    /// What it was asked.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The rule that it searches in.
    pub fn rule(&self) -> TwoStateRule {
        self.rule
    }

    /// The share of the space that it was asked to cover.
    pub fn part(&self) -> SearchPart {
        self.work.part
    }

    /// The results that [`next`](Self::next) has given.
    pub fn results(&self) -> &[Found] {
        self.work.results.given()
    }

    /// The nearest that the search has come to a result, if its kind has such a thing.
    pub fn partial(&self) -> Option<&Colony> {
        self.work.partial.as_ref().map(|(colony, _)| colony)
    }

    /// The share of its tasks that are finished, from 0 to 1. Tasks differ in size, so this is only
    /// a rough measure of the time.
    pub fn covered(&self) -> f64 {
        let (finished, left) = (self.work.tasks.finished_count(), self.work.tasks.left());
        if left == 0 { 1.0 } else { finished as f64 / (finished + left) as f64 }
    }

    /// Whether the whole space is covered, and every result has been given. This is never so for
    /// one [`SearchPart`] of several.
    pub fn is_complete(&self) -> bool {
        let Work { part, tasks, results, .. } = &self.work;
        *part == SearchPart::WHOLE && tasks.left() == 0 && results.waiting_count() == 0
    }

    /// Whether the time that [`FindOptions::timeout`] allows has run out.
    pub fn has_timed_out(&self) -> bool {
        has_passed(self.timeout)
    }

    /// What the search has shown so far.
    pub fn outcome(&self) -> Outcome {
        if !self.work.results.all().is_empty() {
            Outcome::Found
        } else if self.is_complete() {
            Outcome::None
        } else {
            Outcome::Stopped
        }
    }

    /// Saves the question, the finished tasks and the results, for [`resume`](Self::resume).
    pub fn write_place(&self, output: &mut dyn Write) -> Result<()> {
        self.heading().write(self.work.tasks.finished(), self.work.results.all(), output)
    }

    /// Goes on from a saved place. Its results are checked again, and [`next`](Self::next) gives
    /// them first. A task that was under way begins again.
    ///
    /// It fails if the place is damaged, or belongs to another question, rule or part. It returns
    /// `false` if the place was saved by another release, of whose work only the results are kept.
    pub fn resume(&mut self, input: &mut dyn Read, progress: &dyn Progress) -> Result<bool> {
        let place = self.heading().read(input, self.max_memory / 4, progress)?;
        let refusal = "the saved place is damaged: a result does not answer its question";
        for found in place.results {
            progress.check(0)?;
            self.add_checked(found, refusal)?;
        }
        let Some(finished) = place.finished else { return Ok(false) };
        self.work.tasks = Tasks::new(self.work.tasks.count(), finished);
        Ok(true)
    }

    fn heading(&self) -> Heading {
        Heading::new(&self.question, &self.rule, self.work.part, self.work.tasks.count())
    }
}

fn has_passed(timeout: Option<(Instant, Duration)>) -> bool {
    timeout.is_some_and(|(start, limit)| start.elapsed() >= limit)
}
