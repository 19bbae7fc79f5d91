//! A board that is full enough to be stepped whole, as one array of bits.
//!
//! The board, with a ring of ghost cells around it, is cut into 8×8 equal panes, and the panes are
//! stacked: each word holds the same cell of all 64.
//!
//! ```text
//! +----+----+-   -+----+
//! |  0 |  1 |  …  |  7 |     Word (x, y) has the cell (x, y) of pane n in bit n.
//! +----+----+-   -+----+
//!   …                        So a cell's neighbours are the same bit of the neighbouring words,
//! +----+----+-   -+----+     and the kernel needs no shifts. Only a border of words, which
//! | 56 | 57 |  …  | 63 |     repeats the far sides of the next panes, is shifted.
//! +----+----+-   -+----+
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u64x4;
use rayon::prelude::*;

use super::panes::Panes;
use super::seams::Seams;
use crate::engine::logic::{Circuit, Line, Lines, Logic, with_logic};
use crate::engine::{Halt, Run, Setup, Stepper};
use crate::{Board, Cell, Colony, Rect};

/// The rows that the kernel walks down before it moves right.
const BAND: usize = 8;
/// Fewer words than this are not worth sharing between threads.
const SHARED_WORDS: u64 = 48_000;
/// The generations between looks for a repeat.
const REPEAT_INTERVAL: u64 = 64;

pub(super) struct Dense {
    panes: Panes,
    seams: Seams,
    words: Vec<u64>,
    scratch: Vec<u64>,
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
            words: panes.pack(colony),
            scratch: vec![0; panes.len()],
            panes,
            circuit: Circuit::compile(&setup.rule, Lines::Rows),
            setup: setup.clone(),
        }
    }

    fn step(&mut self, phase: usize, shared: bool) {
        self.seams.join(&mut self.words);
        self.panes.fill_border(&mut self.words);
        let stride = self.panes.stride();
        let step_rows = |first: usize, rows: &mut [u64]| {
            let source = &self.words[first..][..rows.len() + 2 * stride];
            with_logic!(self.setup.level(), &self.circuit, |simd, logic| {
                step_rows(simd, &logic[phase], source, rows, stride);
            });
        };
        let rows = &mut self.scratch[stride..self.words.len() - stride];
        if shared {
            let size = (rows.len() / stride).div_ceil(rayon::current_num_threads()) * stride;
            rows.par_chunks_mut(size).enumerate().for_each(|(i, rows)| step_rows(i * size, rows));
        } else {
            step_rows(0, rows);
        }
        std::mem::swap(&mut self.words, &mut self.scratch);
    }

    fn step_nanos(&self) -> u64 {
        self.words.len() as u64 * self.circuit.cost() / 2
    }

    /// A finite board must repeat. Brent's method finds out when, and the rest is then skipped.
    fn run(&mut self, run: &mut Run, shared: bool) -> Result<(), Halt> {
        let (start, mut earlier, mut earlier_age) = (run.generation(), Vec::new(), 0);
        while run.remaining() > 0 {
            self.step(run.phase(), shared);
            run.advanced(1);
            let age = run.generation() - start;
            if age.is_multiple_of(REPEAT_INTERVAL) {
                self.panes.clear_surroundings(&mut self.words);
                if self.words == earlier {
                    run.advanced(run.remaining() - run.remaining() % (age - earlier_age));
                } else if age >= (2 * earlier_age).max(1024) && run.remaining() > age {
                    self.words.clone_into(&mut earlier);
                    earlier_age = age;
                }
            }
            run.worked(50 + self.step_nanos())?;
        }
        Ok(())
    }
}

/// Steps `source`, less its first and last row, into `target`.
#[inline(always)]
fn step_rows<S: Simd>(
    simd: S,
    logic: &impl Logic,
    source: &[u64],
    target: &mut [u64],
    stride: usize,
) {
    let mut source = source;
    for band in target.chunks_mut(BAND * stride) {
        if band.len() == BAND * stride {
            step_band::<S, BAND>(simd, logic, source, band, stride);
        } else {
            for (row, target) in band.chunks_mut(stride).enumerate() {
                step_band::<S, 1>(simd, logic, &source[row * stride..], target, stride);
            }
        }
        source = &source[band.len()..];
    }
}

#[inline(always)]
fn step_band<S: Simd, const ROWS: usize>(
    simd: S,
    logic: &impl Logic,
    source: &[u64],
    target: &mut [u64],
    stride: usize,
) {
    let line = {
        #[inline(always)]
        |at: usize| {
            let words = &source[at..at + 6];
            let (west, here, east) = (&words[..4], &words[1..5], &words[2..]);
            Line::new(
                u64x4::from_slice(simd, west).bitcast(),
                u64x4::from_slice(simd, here).bitcast(),
                u64x4::from_slice(simd, east).bitcast(),
            )
        }
    };
    for x in (0..stride - 2).step_by(4) {
        let (mut above, mut here) = (line(x), line(x + stride));
        for row in 0..ROWS {
            let at = x + row * stride;
            let below = line(at + 2 * stride);
            logic
                .next(&above, &here, &below)
                .bitcast::<u64x4<S>>()
                .store_slice(&mut target[at + 1..at + 5]);
            (above, here) = (here, below);
        }
    }
}

impl Stepper for Dense {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let setup = self.setup.clone();
        let worth_sharing = self.step_nanos() >= SHARED_WORDS / 2 && run.remaining() >= 32;
        let result = match worth_sharing.then(|| setup.pool()).flatten() {
            Some(pool) => pool.install(|| self.run(run, true)),
            None => self.run(run, false),
        };
        self.panes.clear_surroundings(&mut self.words);
        result
    }

    fn set(&mut self, cell: Cell, alive: bool) {
        let (word, bit) = self.panes.locate(cell);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(alive) << bit;
    }

    fn snapshot(&self) -> Colony {
        self.panes.unpack(&self.words)
    }

    fn population(&self) -> u128 {
        self.words.iter().map(|word| u128::from(word.count_ones())).sum()
    }

    fn bounds(&self) -> Option<Rect> {
        self.snapshot().bounds()
    }
}
