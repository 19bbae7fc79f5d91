//! A board that is full enough to be stepped whole, as one array of bits.
//!
//! The board, with a ring of ghost cells around it, is cut into 256 equal panes, 8 across and 32
//! down. The panes are stacked: each vector holds the same cell of them all.
//!
//! ```text
//!          +----+----+-   -+----+
//! lane 0   |  0 |  1 |  …  |  7 |    Stack (x, y) has the cell (x, y) of every pane, in the lane
//! lane 1   |  0 |  1 |  …  |  7 |    and the bit shown.
//!   …
//! lane 0   |  8 |  9 |  …  | 15 |    So a cell's neighbours are the same bit of the neighbouring
//!   …                                stacks, and the kernel needs no shifts. Only a border, which
//! lane 3   | 56 | 57 |  …  | 63 |    repeats the far sides of the next panes, is shifted.
//!          +----+----+-   -+----+
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u64x4;
use rayon::prelude::*;

use super::panes::{Panes, Stack};
use super::seams::Seams;
use crate::engine::{Halt, Run, Setup, Stepper, costs};
use crate::kernel::logic::{Circuit, Logic, Orientation, Triple, with_logic};
use crate::kernel::vector::Bits;
use crate::model::repeat::RepeatWatch;
use crate::model::{Board, Cell, Rect};
use crate::store::Colony;

/// A shorter run is not worth handing to the threads.
const SHORTEST_SHARED_RUN: u64 = 32;
/// The generations between looks for a repeat, and before the first copy is kept for them.
const REPEAT_INTERVAL: u64 = 64;
const FIRST_COPY: u64 = 1024;

pub(super) struct Dense {
    panes: Panes,
    seams: Seams,
    stacks: Vec<Stack>,
    scratch: Vec<Stack>,
    circuit: Circuit,
    setup: Setup,
}

impl Dense {
    /// The bytes for each word: three copies, and a snapshot.
    pub const WORD_MEMORY: usize = 3 * 8 + 24;

    pub fn load(colony: &Colony, board: Board, setup: &Setup) -> Self {
        let panes = Panes::new(board.area());
        Self {
            seams: Seams::new(&board, &panes),
            stacks: panes.pack(colony),
            scratch: vec![Stack::default(); panes.len()],
            panes,
            circuit: Circuit::compile(&setup.rule(), Orientation::Columns),
            setup: setup.clone(),
        }
    }

    fn step(&mut self, phase: usize, shared: bool) {
        self.seams.join(bytemuck::cast_slice_mut(&mut self.stacks));
        self.panes.fill_border(&mut self.stacks);
        let stride = self.panes.stride();
        let step_rows = |first: usize, rows: &mut [Stack]| {
            let source = &self.stacks[first..][..rows.len() + 2 * stride];
            with_logic!(self.setup.level(), &self.circuit, |simd, logic| {
                step_rows(simd, &logic[phase], source, rows, stride);
            });
        };
        let rows = &mut self.scratch[stride..self.stacks.len() - stride];
        if shared {
            let size = (rows.len() / stride).div_ceil(rayon::current_num_threads()) * stride;
            rows.par_chunks_mut(size).enumerate().for_each(|(i, rows)| step_rows(i * size, rows));
        } else {
            step_rows(0, rows);
        }
        std::mem::swap(&mut self.stacks, &mut self.scratch);
    }

    fn step_nanos(&self) -> u64 {
        self.stacks.len() as u64 * costs::of_rule(&self.circuit) * costs::DENSE_STACK
    }

    /// A finite board must repeat, and the rest is then skipped.
    fn run(&mut self, run: &mut Run, shared: bool) -> Result<(), Halt> {
        let start = run.generation();
        let mut watch = RepeatWatch::default();
        while run.remaining() > 0 {
            self.step(run.phase(), shared);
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

/// Steps `source`, less its first and last row, into `target`.
#[inline(always)]
fn step_rows<S: Simd>(
    simd: S,
    logic: &impl Logic,
    source: &[Stack],
    target: &mut [Stack],
    stride: usize,
) {
    let column = {
        #[inline(always)]
        |above: &Stack, here: &Stack, below: &Stack| {
            Triple::<Bits<S>>::new(
                u64x4::load_array(simd, above.0).bitcast(),
                u64x4::load_array(simd, here.0).bitcast(),
                u64x4::load_array(simd, below.0).bitcast(),
            )
        }
    };
    for (y, target) in target.chunks_exact_mut(stride).enumerate() {
        let [above, here, below] = [y, y + 1, y + 2].map(|y| &source[y * stride..][..stride]);
        let (mut west, mut middle) =
            (column(&above[0], &here[0], &below[0]), column(&above[1], &here[1], &below[1]));
        // Four at a time, so that the columns pass along without being moved between registers.
        let [above, here, below] = [above, here, below].map(|row| row[2..].as_chunks::<4>().0);
        for (((target, above), here), below) in
            target[1..].as_chunks_mut::<4>().0.iter_mut().zip(above).zip(here).zip(below)
        {
            for x in 0..4 {
                let east = column(&above[x], &here[x], &below[x]);
                target[x].0 = logic.next(&west, &middle, &east).bitcast::<u64x4<S>>().to_array();
                (west, middle) = (middle, east);
            }
        }
    }
}

impl Stepper for Dense {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let setup = self.setup.clone();
        let worth_sharing =
            self.step_nanos() >= costs::SHARED_DENSE_STEP && run.remaining() >= SHORTEST_SHARED_RUN;
        let pool = if worth_sharing { setup.pool() } else { None };
        let result = match pool {
            Some(pool) => pool.install(|| self.run(run, true)),
            None => self.run(run, false),
        };
        self.panes.clear_surroundings(&mut self.stacks);
        result
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        let (word, bit) = self.panes.locate(cell);
        let word = &mut self.stacks[word / 4].0[word % 4];
        *word = *word & !(1 << bit) | u64::from(alive) << bit;
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        self.panes.unpack(&self.stacks)
    }

    fn population(&self) -> u128 {
        self.stacks.iter().flat_map(|stack| stack.0).map(|word| u128::from(word.count_ones())).sum()
    }

    fn bounds(&self) -> Option<Rect> {
        self.snapshot().bounds()
    }
}
