//! A board that is full enough to be stepped whole, as one array of bits.
//!
//! The board, with a ring of ghost cells around it, is cut into 512 equal panes, 32 across and 16
//! down. The panes are stacked: each vector holds the same cell of them all.
//!
//! ```text
//! lane    0    1    2    3    0         3
//!      +----+----+----+----+----+-   -+----+        Stack (x, y) has the cell (x, y) of every pane,
//!      |  0 |  0 |  0 |  0 |  1 |  …  |  7 | even   in the half, the lane and the bit shown.
//!      |  0 |  0 |  0 |  0 |  1 |  …  |  7 | odd
//!      |  8 |  8 |  8 |  8 |  9 |  …  | 15 | even   So a cell's neighbours are the same bit of the
//!        …                                          next stacks, and the kernel needs no shifts.
//!      | 56 | 56 | 56 | 56 | 57 |  …  | 63 | odd    Only a border, which repeats the far sides of
//!      +----+----+----+----+----+-   -+----+        the next panes, is shifted.
//! ```
//!
//! Narrow panes keep the rows that a kernel is reading in the fastest cache.

use super::bands::Bands;
use super::panes::{Panes, Stack};
use super::seams::Seams;
use crate::engine::crew::Crew;
use crate::engine::{Halt, Run, Setup, Stepper, costs};
use crate::kernel::logic::{Circuit, Orientation};
use crate::model::repeat::RepeatWatch;
use crate::model::{Board, Cell, Rect};
use crate::store::Colony;

/// The generations between looks for a repeat, and before the first copy is kept for them.
const REPEAT_INTERVAL: u64 = 64;
const FIRST_COPY: u64 = 1024;

pub(super) struct Dense {
    panes: Panes,
    stacks: Vec<Stack>,
    bands: Bands,
    circuit: Circuit,
    setup: Setup,
}

impl Dense {
    /// The bytes for each word: two copies, and a snapshot.
    pub const WORD_MEMORY: usize = 2 * 8 + 24;

    pub fn load(colony: &Colony, board: Board, setup: &Setup) -> Self {
        let panes = Panes::new(&board);
        Self {
            stacks: panes.pack(colony),
            bands: Bands::new(Seams::new(&board, &panes), panes.stride()),
            panes,
            circuit: Circuit::compile(&setup.rule(), Orientation::Columns),
            setup: setup.clone(),
        }
    }

    fn step_nanos(&self) -> u64 {
        self.stacks.len() as u64 * costs::of_rule(&self.circuit) * costs::DENSE_STACK
    }

    /// A finite board must repeat, and the rest is then skipped.
    fn run(&mut self, run: &mut Run, crew: Crew) -> Result<(), Halt> {
        let start = run.generation();
        let mut watch = RepeatWatch::default();
        while run.remaining() > 0 {
            self.bands.step(&mut self.stacks, self.setup.level(), &self.circuit, run.phase(), crew);
            run.advanced(1);
            let age = run.generation() - start;
            if age >= FIRST_COPY && age.is_multiple_of(REPEAT_INTERVAL) {
                self.panes.clear_surroundings(&mut self.stacks);
                if let Some(interval) = watch.look(age, &self.stacks) {
                    run.advanced(run.remaining() - run.remaining() % interval);
                }
            }
            run.worked(costs::STEP + self.step_nanos())?;
        }
        Ok(())
    }
}

impl Stepper for Dense {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let setup = self.setup.clone();
        let is_long = self.step_nanos().saturating_mul(run.remaining()) >= costs::SHARED_RUN;
        let threads = if is_long { setup.threads_for(self.step_nanos()) } else { 1 };
        let result = setup.with_crew(threads, |crew| self.run(run, crew));
        self.panes.clear_surroundings(&mut self.stacks);
        result
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        let (word, bit) = self.panes.locate(cell);
        let word = &mut bytemuck::cast_slice_mut::<_, u64>(&mut self.stacks)[word];
        *word = *word & !(1 << bit) | u64::from(alive) << bit;
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        self.panes.unpack(&self.stacks)
    }

    fn population(&self) -> u128 {
        let words: &[u64] = bytemuck::cast_slice(&self.stacks);
        words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.snapshot().bounds()
    }
}
