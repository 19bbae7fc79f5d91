//! One call to advance: how far it has come, and whether it may continue.

use super::costs;

/// Why an engine stopped before its run was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Interrupted,
    OutOfMemory,
}

/// What the engines have done on the way, none of which changes a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// How often [`Engine::Auto`](crate::Engine::Auto) moved the colony to another engine.
    pub switches: u64,
    /// How often HashLife freed memory by forgetting what it had worked out.
    pub collections: u64,
    /// The generations in which HashLife advanced two streams of ships apart, as StreamLife does.
    pub stream_generations: u64,
    /// The generations that the hashed set stepped by itself, as [`Cells::step`](crate::Cells::step) does.
    pub probed_generations: u64,
}

/// How far a run has come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Headway {
    pub generation: u64,
    /// The time that it has taken, by the engines' own guesses. On one thread it is the same each time.
    pub nanos: u64,
    /// The generations of a leap that has not ended, and about what part of it is done.
    pub leap: u64,
    pub leap_done: f64,
}

/// Is called now and then, and returns `false` to interrupt the run.
type Report<'a> = &'a mut (dyn FnMut(Headway) -> bool + Send);

pub(crate) struct Run<'a> {
    headway: Headway,
    target: u64,
    /// The target of the whole run, if this is a [`part`](Self::part) of one.
    final_target: u64,
    /// The generations a second that the caller wants, if not as many as possible.
    pub pace: Option<f64>,
    /// Whether the other threads are taken, so that HashLife must keep to one.
    pub is_alone: bool,
    pub statistics: &'a mut Statistics,
    report: Report<'a>,
    /// The work since the last report.
    unreported: u64,
}

impl<'a> Run<'a> {
    pub fn new(
        generation: u64,
        target: u64,
        pace: Option<f64>,
        statistics: &'a mut Statistics,
        report: Report<'a>,
    ) -> Self {
        Self {
            headway: Headway { generation, ..Headway::default() },
            target,
            final_target: target,
            pace,
            is_alone: false,
            statistics,
            report,
            unreported: 0,
        }
    }

    pub fn headway(&self) -> Headway {
        self.headway
    }

    pub fn generation(&self) -> u64 {
        self.headway.generation
    }

    pub fn remaining(&self) -> u64 {
        self.target - self.generation()
    }

    /// The generations that remain in this part and in the parts that will follow it.
    pub fn remaining_in_all(&self) -> u64 {
        self.final_target - self.generation()
    }

    /// Which of a rule's two phases steps the current generation.
    pub fn phase(&self) -> usize {
        (self.generation() % 2) as usize
    }

    pub fn advanced(&mut self, generations: u64) {
        self.headway.generation += generations;
        self.note_leap(0, 0.0);
    }

    /// Says that a leap of so many `generations` is under way, and about what part is `done`.
    pub fn note_leap(&mut self, generations: u64, done: f64) {
        (self.headway.leap, self.headway.leap_done) = (generations, done);
    }

    /// Records work that the next report is to include.
    pub fn add_work(&mut self, nanos: u64) {
        self.headway.nanos += nanos;
        self.unreported += nanos;
    }

    /// Reports progress after work that is done only once, and so says nothing of an engine's pace.
    pub fn prepared(&mut self, nanos: u64) -> Result<(), Halt> {
        self.unreported += nanos;
        self.worked(0)
    }

    /// Records work, and reports progress once enough has been done. `nanos` is a guess, which is
    /// much cheaper than reading the clock.
    #[inline]
    pub fn worked(&mut self, nanos: u64) -> Result<(), Halt> {
        self.add_work(nanos);
        if self.unreported < costs::BETWEEN_REPORTS || self.remaining() == 0 {
            return Ok(());
        }
        self.unreported = 0;
        if (self.report)(self.headway) { Ok(()) } else { Err(Halt::Interrupted) }
    }

    /// Lets `work` do up to `generations` of this run, and ends it early if `should_continue` returns
    /// `false`. That is not an error: only the run's own caller causes [`Halt::Interrupted`].
    pub fn part(
        &mut self,
        generations: u64,
        mut should_continue: impl FnMut(Headway) -> bool + Send,
        work: impl FnOnce(&mut Run) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let target = self.generation() + generations.min(self.remaining());
        let Self { headway, final_target, pace, is_alone, unreported, .. } = *self;
        let mut interrupted = false;
        let mut report = |headway| {
            interrupted = !(self.report)(headway);
            !interrupted && should_continue(headway)
        };
        let (statistics, report) = (&mut *self.statistics, &mut report);
        let mut part =
            Run { headway, target, final_target, pace, is_alone, statistics, report, unreported };
        let result = work(&mut part);
        (self.headway, self.unreported) = (part.headway, part.unreported);
        match result {
            Err(Halt::Interrupted) if !interrupted => Ok(()),
            Err(halt) => Err(halt),
            // Each part counts for something, so that many short ones are reported too.
            Ok(()) => self.worked(costs::PART),
        }
    }
}
