//! One call to advance: how far it has come, and whether it may go on.

/// Why an engine stopped before its run was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Interrupted,
    OutOfMemory,
}

pub(crate) struct Run<'a> {
    generation: u64,
    target: u64,
    /// Is told the generation, and says whether to go on.
    watcher: &'a mut (dyn FnMut(u64) -> bool + Send),
    unwatched_nanos: u64,
}

impl<'a> Run<'a> {
    /// About how much work passes between two calls of the watcher.
    const WATCH_NANOS: u64 = 40_000;

    pub fn new(
        generation: u64,
        target: u64,
        watcher: &'a mut (dyn FnMut(u64) -> bool + Send),
    ) -> Self {
        Self { generation, target, watcher, unwatched_nanos: 0 }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn remaining(&self) -> u64 {
        self.target - self.generation
    }

    /// Which of a rule's two phases steps the current generation.
    pub fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    pub fn advanced(&mut self, generations: u64) {
        self.generation += generations;
    }

    /// Records work, by a guess at its nanoseconds that is much cheaper than the clock.
    #[inline]
    pub fn worked(&mut self, nanos: u64) -> Result<(), Halt> {
        self.unwatched_nanos += nanos;
        if self.unwatched_nanos < Self::WATCH_NANOS || self.remaining() == 0 {
            return Ok(());
        }
        self.unwatched_nanos = 0;
        if (self.watcher)(self.generation) { Ok(()) } else { Err(Halt::Interrupted) }
    }

    /// Lets `work` do up to `generations` of this run, for as long as `go_on` agrees.
    /// Only the run's own watcher causes [`Halt::Interrupted`].
    pub fn part(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool + Send,
        work: impl FnOnce(&mut Run) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let target = self.generation + generations.min(self.remaining());
        let mut interrupted = false;
        let mut watcher = |generation| {
            interrupted = !(self.watcher)(generation);
            !interrupted && go_on(generation)
        };
        let mut part = Run::new(self.generation, target, &mut watcher);
        let result = work(&mut part);
        let unwatched_nanos = part.unwatched_nanos;
        self.generation = part.generation;
        match result {
            Err(Halt::Interrupted) if !interrupted => Ok(()),
            // Each part counts for something, so that many short ones are watched too.
            result => result.and_then(|()| self.worked(unwatched_nanos + 1000)),
        }
    }
}
