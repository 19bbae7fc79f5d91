//! The one type that callers drive: advance, edit, look.

use crate::engine::{Driver, Halt, Headway, Run, Setup, Statistics};

use crate::model::{Automaton, Board, Cell, Engine, Error, Options, Rect, Result};
use crate::store::{Colony, Pattern, check_fits};
use crate::util::Progress;

/// A colony that runs.
///
/// If a limit or the caller stops a run, the universe is left at a whole generation, with all its cells.
///
/// ```
/// use coordlife::{Pattern, Universe};
///
/// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
/// let mut universe = Universe::new(&acorn)?;
/// universe.advance(5206)?;
/// assert_eq!(universe.population(), 633);
/// # Ok::<(), coordlife::Error>(())
/// ```
pub struct Universe {
    driver: Driver,
    generation: u64,
    /// For at least this many generations no cell can pass the edge of the plane.
    headroom: u64,
    pace: Option<f64>,
    statistics: Statistics,
}

/// How far cells within `bounds` are from the edge of the plane, unless they are past it.
fn distance_to_edge(bounds: Option<Rect>) -> Option<u64> {
    let Some(Rect { left, top, right, bottom }) = bounds else { return Some(u64::MAX) };
    let furthest = [left, top, right, bottom].map(i64::unsigned_abs).into_iter().fold(0, u64::max);
    Rect::PLANE.right.unsigned_abs().checked_sub(furthest)
}

/// The number of generations for which cells within `bounds` cannot pass the edge of the plane.
fn headroom(bounds: Option<Rect>, rule: &Automaton) -> Option<u64> {
    distance_to_edge(bounds).map(|distance| distance / u64::from(rule.reach()))
}

impl Universe {
    /// Starts `pattern` with the default options.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        Self::with_options(pattern, &Options::default())
    }

    /// Starts `pattern`. It fails if the cells are off the board or the plane, or do not fit in
    /// the memory; if the rule lacks a state of theirs; or if HashLife is asked to run a board or Larger
    /// than Life.
    pub fn with_options(pattern: &Pattern, options: &Options) -> Result<Self> {
        let headroom = check(&pattern.colony, &pattern.rule, pattern.board, options.engine)?;
        let setup = Setup::new(pattern.rule.clone(), pattern.board, options);
        let driver = Driver::new(options.engine, &pattern.colony, setup)
            .map_err(|_| Error::Memory { limit: options.max_memory })?;
        Ok(Self {
            driver,
            generation: pattern.generation,
            headroom,
            pace: None,
            statistics: Statistics::default(),
        })
    }

    /// Fails as [`with_options`](Self::with_options) would, except for want of memory. It takes no
    /// time, since it loads nothing.
    pub fn check(pattern: &Pattern, options: &Options) -> Result<()> {
        check(&pattern.colony, &pattern.rule, pattern.board, options.engine).map(drop)
    }

    /// The generation that it has reached.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rule.
    pub fn rule(&self) -> &Automaton {
        &self.driver.setup().rule
    }

    /// The board, or `None` for the plane.
    pub fn board(&self) -> Option<Board> {
        self.driver.setup().board
    }

    /// The engine that holds the colony now. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.driver.engine()
    }

    /// The number of cells that are [alive](Automaton::is_alive).
    pub fn population(&self) -> u128 {
        self.driver.stepper().population()
    }

    /// The smallest rectangle that holds every live cell and every mark.
    pub fn bounds(&self) -> Option<Rect> {
        self.driver.stepper().bounds()
    }

    /// A copy of the live cells and the marks, with their states.
    pub fn colony(&self) -> Colony {
        self.driver.stepper().snapshot()
    }

    /// A copy of the cells that are [alive](Automaton::is_alive), without any marks.
    pub fn live_cells(&self) -> Colony {
        self.colony().live_cells(self.rule())
    }

    /// What the engines have done since it started.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Makes one cell alive or dead. It fails, and changes nothing, if the cell is off the board or
    /// the plane, or does not fit in the memory.
    ///
    /// Under a rule of many states the cell gets state 1 or 0, and the time grows with the colony.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<()> {
        let spot = Some(Rect::of_cell(cell));
        if let Some(board) = self.board() {
            board.check_holds(spot)?;
        }
        self.headroom = self.headroom.min(headroom(spot, self.rule()).ok_or(Error::EdgeOfPlane)?);
        self.driver.set(cell, alive, &mut self.statistics).map_err(|_| self.out_of_memory())
    }

    /// Replaces all the cells and the generation. On failure nothing changes.
    pub fn replace(&mut self, colony: &Colony, generation: u64) -> Result<()> {
        let engine = self.driver.choice();
        let headroom = check(colony, self.rule(), self.board(), engine)?;
        let setup = self.driver.setup().clone();
        self.driver = Driver::new(engine, colony, setup).map_err(|_| self.out_of_memory())?;
        self.headroom = headroom;
        self.generation = generation;
        Ok(())
    }

    /// Says how many generations a second the caller means to ask for. While the hashed set keeps
    /// that pace it stays in charge, and steps by itself. `None`, the default, is as many as possible.
    pub fn set_pace(&mut self, generations_a_second: Option<f64>) {
        self.pace = generations_a_second;
    }

    /// Runs for `generations`. It stops short, with an error, at the memory limit or the edge of
    /// the plane.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.run(generations, |_| true)
    }

    /// Like [`advance`](Self::advance), but tells `progress` the generations run so far. The reports
    /// are usually far less than a millisecond apart.
    pub fn run(&mut self, generations: u64, progress: impl Progress) -> Result<()> {
        let target = self.generation.checked_add(generations).ok_or(Error::GenerationLimit)?;
        self.run_to(target, &progress)
    }

    /// Runs in stretches that are too short for any cell to pass the edge of the plane. At the edge
    /// it risks a step, and undoes the step if a cell has passed. Coordinates have spare bits, so
    /// that step cannot overflow.
    fn run_to(&mut self, target: u64, progress: &dyn Progress) -> Result<()> {
        let first = self.generation;
        let progress = &|generation: u64| progress.report(generation - first);
        let mut last_passed = first;
        while self.generation < target {
            let remaining = target - self.generation;
            if self.headroom < remaining {
                self.measure_headroom();
            }
            let risk = risked_generations(self.generation - last_passed).min(remaining);
            let before = (self.headroom < risk).then(|| (self.colony(), self.generation));
            let halt = self.drive(remaining.min(self.headroom.max(risk)), progress);
            if let Some((colony, generation)) = before
                && distance_to_edge(self.bounds()).is_none()
            {
                self.replace(&colony, generation)?;
                last_passed = generation;
                if risk == 1 {
                    return Err(Error::EdgeOfPlane);
                }
            }
            match halt {
                Err(Halt::OutOfMemory) => return Err(self.out_of_memory()),
                Ok(()) if self.generation == target || progress(self.generation) => {}
                _ => return Err(Error::Cancelled),
            }
        }
        Ok(())
    }

    fn measure_headroom(&mut self) {
        let is_enclosed = self.board().is_some_and(|board| Rect::PLANE.encloses(board.area()));
        self.headroom =
            if is_enclosed { u64::MAX } else { headroom(self.bounds(), self.rule()).unwrap_or(0) };
    }

    fn drive(
        &mut self,
        generations: u64,
        progress: &dyn Progress,
    ) -> std::result::Result<(), Halt> {
        let target = self.generation + generations;
        let watcher = &mut |headway: Headway| progress.report(headway.generation);
        let mut run = Run::new(self.generation, target, self.pace, &mut self.statistics, watcher);
        let halt = self.driver.advance(&mut run);
        self.headroom = self.headroom.saturating_sub(run.generation() - self.generation);
        self.generation = run.generation();
        halt
    }

    fn out_of_memory(&self) -> Error {
        Error::Memory { limit: self.driver.setup().memory }
    }
}

/// How many generations to risk at the edge of the plane, after `harmless` generations there in
/// which no cell passed it. A colony that stays at the edge takes longer and longer steps.
fn risked_generations(harmless: u64) -> u64 {
    const SINGLE_STEPS: u64 = 1024;
    if harmless < SINGLE_STEPS { 1 } else { (1 << harmless.ilog2()) / 16 }
}

/// Checks that `engine` can run `colony`, and returns the colony's [`headroom`].
fn check(colony: &Colony, rule: &Automaton, board: Option<Board>, engine: Engine) -> Result<u64> {
    let beyond_hashlife = match (board, rule) {
        (Some(board), _) => Some(format!("the plane, not the board {board}")),
        (_, Automaton::Range(_)) => Some("rules on 3x3, not Larger than Life".to_owned()),
        _ => None,
    };
    if engine == Engine::HashLife
        && let Some(what) = beyond_hashlife
    {
        return Err(Error::Unsupported(format!(
            "hashlife runs only {what}: use auto, tiles or coords"
        )));
    }
    check_fits(colony, rule, board)?;
    headroom(colony.bounds(), rule).ok_or(Error::EdgeOfPlane)
}

impl std::fmt::Debug for Universe {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = f.debug_struct("Universe");
        fields
            .field("generation", &self.generation)
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}
