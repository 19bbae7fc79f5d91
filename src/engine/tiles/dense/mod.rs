//! A board that is full enough to be stepped whole, as one array of bits.
//!
//! Each thread has a strip of the board. A strip is cut into 512 panes of nearly equal size, 32 across and
//! 16 down. The panes are stacked: each vector holds the same cell of them all.
//!
//! ```text
//!          bit 0    1    2        31
//!            +----+----+----+- -+----+      Stack (x, y) has the cell (x, y) of every pane, in the word
//!    word 0  |    |    |    | … |    |      and the bit shown.
//!            +----+----+----+- -+----+
//!    word 1  |    |    |    | … |    |      So a cell's neighbours are the same bit of the next stacks,
//!               …                           and the kernel needs no shifts. Only a border, which repeats
//!    word 15 |    |    |    | … |    |      the far sides of the next panes, is shifted.
//!            +----+----+----+- -+----+
//! ```
//!
//! If the edges join straight, a border of several rows lets one pass make several generations. A large
//! board then goes through the cache, and the threads wait for each other, only once for all of them.

mod kernel;
mod panes;
mod seams;
mod strip;

use self::panes::{Panes, Stack};
use self::seams::{Rim, Seams};
use self::strip::Strip;
use crate::engine::crew::Crew;
use crate::engine::vector_trial::{VectorTrial, Verdict};
use crate::engine::{Halt, Run, Setup, Stepper, costs};
use crate::kernel::circuit::{Circuit, TripleAxis};
use crate::kernel::dispatch::{with_widest, with_widest_logic};
use crate::model::repeat::RepeatWatch;
use crate::model::{Board, Cell, Rect, Topology, Vectors};
use crate::store::Colony;
use crate::store::colony::ColonyBuilder;

/// The generations between looks for a repeat, and before the first copy is kept for them.
const REPEAT_INTERVAL: u64 = 64;
const FIRST_COPY: u64 = 1024;
/// A strip with fewer rows would be mostly border.
const MIN_ROWS: u64 = 64;
/// The most generations in a pass. The border is stepped too, so the panes need so many rows for each.
const MAX_DEPTH: usize = 8;
const ROWS_FOR_A_GENERATION: usize = 16;
/// A strip of no more bytes stays in the cache anyway.
const CACHED_BYTES: usize = 400 << 10;

/// Each list has an item for each strip.
pub(super) struct Dense {
    strips: Vec<Strip>,
    panes: Vec<Panes>,
    /// There are none if the edges join straight, or not at all.
    seams: Vec<Option<Seams>>,
    /// Those that a pass reads, and those that it writes.
    rims: [Vec<Rim>; 2],
    /// The most generations in a pass: a power of two.
    depth: usize,
    /// Whether the top edge joins the bottom straight.
    wraps: bool,
    circuit: Circuit,
    trial: VectorTrial,
    setup: Setup,
}

fn step_nanos(strips: &[Panes], circuit: &Circuit) -> u64 {
    let stacks: usize = strips.iter().map(Panes::len).sum();
    stacks as u64 * costs::of_rule(circuit) * costs::DENSE_STACK
}

fn has_seams(board: &Board) -> bool {
    !board.has_straight_edges() && board.topology() != Topology::Cylinder
}

impl Dense {
    /// The bytes for each word: two copies, and a snapshot.
    pub const WORD_MEMORY: usize = 2 * 8 + 24;

    /// About how many words a board of that `area` needs, without overflowing.
    pub fn words_for(area: Rect) -> u128 {
        u128::from(area.width() / 8 + 17) * u128::from(area.height() / 8 + 8)
    }

    pub fn load(colony: &Colony, board: Board, setup: &Setup) -> Self {
        let circuit = Circuit::compile(&setup.base_rule(), TripleAxis::Columns);
        let threads = setup.threads_for(step_nanos(&Panes::strips_of(&board, 1), &circuit));
        let panes =
            Panes::strips_of(&board, threads.min(board.height().div_ceil(MIN_ROWS) as usize));
        let is_cached = panes.len() == 1 && panes[0].len() * size_of::<Stack>() <= CACHED_BYTES;
        let depth = if is_cached { 1 } else { panes[0].down.size / ROWS_FOR_A_GENERATION };
        Self::in_strips(panes, 1 << depth.clamp(1, MAX_DEPTH).ilog2(), colony, board, setup)
    }

    /// Every pane must have `depth` rows or more.
    fn in_strips(
        panes: Vec<Panes>,
        depth: usize,
        colony: &Colony,
        board: Board,
        setup: &Setup,
    ) -> Self {
        static VERDICT: Verdict = Verdict::new();
        let has_seams = has_seams(&board);
        let depth = if has_seams { 1 } else { depth };
        let sides_join = !has_seams && board.topology() != Topology::Sheet;
        let seams = |strip| has_seams.then(|| Seams::compile(&board, &panes, strip));
        let rims = Vec::from_iter(panes.iter().map(|panes| Rim::new(panes, depth)));
        Self {
            strips: panes
                .iter()
                .map(|&panes| Strip::new(panes, depth, sides_join, colony))
                .collect(),
            seams: (0..panes.len()).map(seams).collect(),
            panes,
            rims: [rims.clone(), rims],
            depth,
            wraps: !has_seams && board.topology() == Topology::Torus,
            circuit: Circuit::compile(&setup.base_rule(), TripleAxis::Columns),
            trial: VectorTrial::new(&VERDICT),
            setup: setup.clone(),
        }
    }

    /// Makes the borders' sides and the rims, which each pass then keeps up.
    fn prepare(&mut self) {
        for ((strip, seams), rim) in self.strips.iter_mut().zip(&self.seams).zip(&mut self.rims[0])
        {
            with_widest!(self.setup.vectors, |nothing| strip.fill_all_sides(nothing));
            copy_rim(self.setup.vectors, strip, seams.as_ref(), rim);
        }
    }

    fn pass(&mut self, phase: usize, generations: usize, nanos: u64, crew: Crew) {
        let Self { strips, seams, rims: [old_rims, new_rims], circuit, wraps, .. } = self;
        let (count, old_rims) = (strips.len(), &old_rims[..]);
        self.trial.run(self.setup.vectors, &mut |vectors| {
            let shares = strips.iter_mut().zip(&mut *seams).zip(&mut *new_rims).enumerate();
            crew.share(shares, |(i, ((strip, seams), rim))| {
                let above = i.checked_sub(1).or(wraps.then_some(count - 1));
                let below = if i + 1 < count { Some(i + 1) } else { wraps.then_some(0) };
                let lines = [above.map(|i| old_rims[i].bottom()), below.map(|i| old_rims[i].top())];
                with_widest!(vectors, |nothing| {
                    let ghosts = seams.as_mut().map(|seams| seams.take_ghosts(old_rims));
                    let lines = [0, 1].map(|end| lines[end].or(ghosts.map(|ghosts| ghosts[end])));
                    strip.fill_ends(nothing, generations, lines);
                    if let Some(seams) = seams {
                        seams.fill_columns(strip);
                    }
                });
                let is_open = lines.map(|lines| lines.is_none());
                with_widest_logic!(vectors, &*circuit, |nothing, logic| {
                    strip.step(nothing, [&logic[phase], &logic[1 - phase]], generations, is_open)
                });
                copy_rim(vectors, strip, seams.as_ref(), rim);
            });
            nanos
        });
        self.rims.swap(0, 1);
    }

    fn clear_surroundings(&mut self) {
        self.strips.iter_mut().for_each(Strip::clear_surroundings);
    }

    /// A finite board must repeat, and the rest is then skipped.
    fn run(&mut self, run: &mut Run, crew: Crew) -> Result<(), Halt> {
        self.prepare();
        let generation_nanos = step_nanos(&self.panes, &self.circuit);
        let start = run.generation();
        let mut watch = RepeatWatch::default();
        while run.remaining() > 0 {
            let generations = run.remaining().min(self.depth as u64);
            let nanos = costs::STEP + generations * generation_nanos;
            self.pass(run.phase(), generations as usize, nanos, crew);
            run.advanced(generations);
            let age = run.generation() - start;
            if age >= FIRST_COPY && age.is_multiple_of(REPEAT_INTERVAL) {
                self.clear_surroundings();
                if let Some(interval) = watch.look(age, &self.strips) {
                    run.advanced(run.remaining() - run.remaining() % interval);
                }
                self.prepare();
            }
            run.worked(nanos)?;
        }
        Ok(())
    }
}

fn copy_rim(vectors: Vectors, strip: &mut Strip, seams: Option<&Seams>, rim: &mut Rim) {
    rim.copy_lines(strip);
    if let Some(seams) = seams {
        with_widest!(vectors, |_nothing| seams.copy_columns(strip, rim));
    }
}

impl Stepper for Dense {
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let setup = self.setup.clone();
        let nanos = step_nanos(&self.panes, &self.circuit).saturating_mul(run.remaining());
        let threads = if nanos >= costs::SHARED_RUN { self.strips.len() } else { 1 };
        let result = setup.with_crew(threads, |crew| self.run(run, crew));
        self.clear_surroundings();
        result
    }

    fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Halt> {
        self.strips[Panes::holding(&self.panes, cell)].set(cell, alive);
        Ok(())
    }

    fn snapshot(&self) -> Colony {
        let mut builder = ColonyBuilder::default();
        for strip in &self.strips {
            strip.unpack(&mut builder);
        }
        builder.finish()
    }

    fn population(&self) -> u128 {
        self.strips.iter().map(Strip::population).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.snapshot().bounds()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::engine::testing::{on_many_threads, run_between};
    use crate::model::{Cells, Options, TwoStateRule};

    const BOARDS: [&str; 10] =
        ["Sw", "Pw,h", "Yw,h", "Mw,h", "Tw,h", "Tw+3,h", "Tw,h-2", "Kw*,h", "Kw,h*", "Cw,h"];

    #[test]
    fn a_thread_for_each_strip_agrees_with_the_hashed_set() {
        let rule = TwoStateRule::LIFE;
        for board in ["T20,1000", "K20*,1000", "C20,1000"] {
            let board: Board = board.parse().unwrap();
            let soup = crate::soup::soup(20, 1000, 1).unwrap().translated(-10, -500).unwrap();
            let mut cells = Cells::from_iter(soup.cells());
            for generation in 0..100 {
                cells.step_under(&rule, Some(&board), generation).unwrap();
            }
            on_many_threads(&rule.into(), Some(board), &Options::default(), |setup| {
                let threads = setup.threads();
                let panes = Panes::strips_of(&board, threads);
                let mut dense = Dense::in_strips(panes, 4, &soup, board, setup);
                assert_eq!(dense.strips.len(), threads);
                // `advance` would find so small a board not worth a crew.
                run_between(0, 100, |run| setup.with_crew(threads, |crew| dense.run(run, crew)));
                dense.clear_surroundings();
                assert_eq!(dense.snapshot(), Colony::from(&cells), "{board} on {threads} threads");
            });
        }
    }

    proptest! {
        #[test]
        fn any_strips_and_passes_agree_with_the_hashed_set(
            board in select(&BOARDS[..]),
            (width, height) in (1..110u64, prop_oneof![1..90u64, 90..400u64]),
            (strips, depth) in (1..9usize, 0..4u32),
            rule in select(&["B3/S23", "B2n3/S23-q", "B026/S1", "B2/S34H"][..]),
            vectors in select(Vectors::available()),
            seed: u64,
        ) {
            let board = board.replace('w', &width.to_string()).replace('h', &height.to_string());
            let (Ok(board), rule) = (board.parse::<Board>(), rule.parse::<TwoStateRule>()?) else {
                return Ok(());
            };
            let corner = board.area().top_left();
            let soup = crate::soup::soup(board.width(), board.height(), seed)?;
            let soup = soup.translated(corner.x, corner.y)?;
            let setup = Setup::new(rule.into(), Some(board), &Options { vectors, ..Options::default() });
            let panes = Panes::strips_of(&board, strips);
            let rows = panes.iter().map(|panes| panes.down.size_of(0)).min().unwrap();
            let mut dense = Dense::in_strips(panes, 1 << depth.min(rows.ilog2()), &soup, board, &setup);
            let mut cells = Cells::from_iter(soup.cells());
            run_between(0, 11, |run| dense.advance(run));
            for generation in 0..11 {
                cells.step_under(&rule, Some(&board), generation)?;
            }
            prop_assert_eq!(dense.population(), cells.len() as u128);
            prop_assert_eq!(dense.snapshot(), Colony::from_iter(cells.iter()));
        }
    }
}
