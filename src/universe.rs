//! The one type that callers drive: advance, edit, look.

use crate::engine::{Driver, Halt, Run, Setup};
use crate::model::{Board, Cell, Engine, Error, Options, Rect, Result, Rule};
use crate::store::{Colony, Pattern};

/// A colony that runs.
///
/// Whatever stops it, be it a limit or the caller, it is left at a whole generation with all of
/// its cells.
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
}

/// How far cells within `bounds` are from the edge of the plane, unless they are past it.
fn headroom(bounds: Option<Rect>) -> Option<u64> {
    let Some(Rect { left, top, right, bottom }) = bounds else { return Some(u64::MAX) };
    let furthest = [left, top, right, bottom].map(i64::unsigned_abs).into_iter().fold(0, u64::max);
    Rect::PLANE.right.unsigned_abs().checked_sub(furthest)
}

impl Universe {
    /// Starts `pattern` with the default options.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        Self::with_options(pattern, &Options::default())
    }

    /// Starts `pattern`. It fails if the cells are off the board or the plane, or do not fit in
    /// the memory, or if HashLife is asked to run a board.
    pub fn with_options(pattern: &Pattern, options: &Options) -> Result<Self> {
        let Options { engine, max_memory, .. } = *options;
        let setup = Setup::new(pattern.rule, pattern.board, options);
        let headroom = check_holds(&pattern.colony, engine, &setup)?;
        let driver = Driver::new(engine, &pattern.colony, setup)
            .map_err(|_| Error::Memory { limit: max_memory })?;
        Ok(Self { driver, generation: pattern.generation, headroom })
    }

    /// The generation that it has reached.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.driver.setup().rule
    }

    /// The board, or `None` for the plane.
    pub fn board(&self) -> Option<Board> {
        self.driver.setup().board
    }

    /// The engine that holds the colony now. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.driver.engine()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.driver.stepper().population()
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        self.driver.stepper().bounds()
    }

    /// A copy of the live cells.
    pub fn colony(&self) -> Colony {
        self.driver.stepper().snapshot()
    }

    /// Makes one cell alive or dead. It fails if the cell is off the board or the plane.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<()> {
        let spot = Some(Rect::of_cell(cell));
        self.board().map_or(Ok(()), |board| board.check_holds(spot))?;
        self.headroom = self.headroom.min(headroom(spot).ok_or(Error::EdgeOfPlane)?);
        self.driver.stepper_mut().set(cell, alive);
        Ok(())
    }

    /// Replaces all the cells and the generation. On failure nothing changes.
    pub fn replace(&mut self, colony: &Colony, generation: u64) -> Result<()> {
        self.restart(self.driver.choice(), colony)?;
        self.generation = generation;
        Ok(())
    }

    /// Moves the colony to another engine. On failure nothing changes.
    pub fn set_engine(&mut self, engine: Engine) -> Result<()> {
        self.restart(engine, &self.colony())
    }

    fn restart(&mut self, engine: Engine, colony: &Colony) -> Result<()> {
        let headroom = check_holds(colony, engine, self.driver.setup())?;
        self.driver = self.driver.renewed(engine, colony).map_err(|_| self.out_of_memory())?;
        self.headroom = headroom;
        Ok(())
    }

    /// Tells [`Engine::Auto`] how many generations a second the caller means to ask for, so that
    /// the hashed set stays in charge while it keeps up. `None`, the default, is as many as
    /// possible.
    pub fn set_pace(&mut self, generations_a_second: Option<f64>) {
        self.driver.set_pace(generations_a_second);
    }

    /// Runs for `generations`. It stops short, with an error, at the memory limit or the edge of
    /// the plane.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_while(generations, |_| true)
    }

    /// Like [`advance`](Self::advance), but keeps telling `go_on` the generation, and stops early
    /// when that returns `false`. The calls are usually far less than a millisecond apart.
    pub fn advance_while(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool + Send,
    ) -> Result<()> {
        let target = self.generation.checked_add(generations).ok_or(Error::GenerationLimit)?;
        let mut since = self.generation;
        while self.generation < target {
            let remaining = target - self.generation;
            if self.headroom < remaining {
                let enclosed = self.board().is_some_and(|board| Rect::PLANE.encloses(board.area()));
                self.headroom =
                    if enclosed { u64::MAX } else { headroom(self.bounds()).unwrap_or(0) };
            }
            // At the edge it goes one generation at a time. A colony that lingers there is
            // risked for longer and longer, which is safe because coordinates have bits to spare.
            let lingered = self.generation - since;
            let risk = if lingered < 1024 { 1 } else { remaining.min(1 << (lingered.ilog2() - 4)) };
            let fallback = (self.headroom < risk).then(|| (self.colony(), self.generation));
            let halt = self.run(remaining.min(self.headroom.max(risk)), &mut go_on);
            if let Some((colony, generation)) =
                fallback.filter(|_| headroom(self.bounds()).is_none())
            {
                self.replace(&colony, generation)?;
                since = generation;
                if risk == 1 {
                    return Err(Error::EdgeOfPlane);
                }
            }
            match halt {
                Err(Halt::OutOfMemory) => return Err(self.out_of_memory()),
                Ok(()) if self.generation == target || go_on(self.generation) => {}
                _ => break,
            }
        }
        Ok(())
    }

    fn run(
        &mut self,
        generations: u64,
        go_on: &mut (dyn FnMut(u64) -> bool + Send),
    ) -> std::result::Result<(), Halt> {
        let mut run = Run::new(self.generation, self.generation + generations, go_on);
        let halt = self.driver.advance(&mut run);
        self.headroom = self.headroom.saturating_sub(run.generation() - self.generation);
        self.generation = run.generation();
        halt
    }

    fn out_of_memory(&self) -> Error {
        Error::Memory { limit: self.driver.setup().memory }
    }
}

/// Checks that `engine` can run `colony`, and returns the colony's [`headroom`].
fn check_holds(colony: &Colony, engine: Engine, setup: &Setup) -> Result<u64> {
    if let Some(board) = setup.board {
        if engine == Engine::HashLife {
            let message = format!(
                "hashlife runs only the plane, not the board {board}: use auto, tiles or coords"
            );
            return Err(Error::Unsupported(message));
        }
        board.check_holds(colony.bounds())?;
    }
    headroom(colony.bounds()).ok_or(Error::EdgeOfPlane)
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
