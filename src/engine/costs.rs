//! What work is guessed to cost, in nanoseconds. Every such guess is in this file.
//!
//! They were measured roughly on a shared EPYC. None changes a cell: they decide when to look at the
//! clock, when to share work between threads, and which engine `auto` keeps. For that last only their
//! ratios matter.

use crate::kernel::circuit::Circuit;
use crate::kernel::formula::Formula;
use crate::model::{Automaton, Vectors};

pub(super) fn seconds(nanos: u64) -> f64 {
    nanos as f64 * 1e-9
}

/// How many times as fast `threads` are as one, if each `further` thread adds so much.
pub(super) fn speed_up(threads: usize, further: f64) -> f64 {
    1.0 + further * (threads - 1) as f64
}

/// What each further thread adds to an engine's speed.
pub(super) const FURTHER_THREAD_OF_TILES: f64 = 0.45;
pub(super) const FURTHER_THREAD_OF_HASHLIFE: f64 = 0.65;

/// How many times slower than Conway's rule `circuit` is.
pub(super) fn of_rule(circuit: &Circuit) -> u64 {
    match circuit {
        Circuit::Conway(_) => 1,
        Circuit::Counting(_) | Circuit::Hexagonal(_) => 2,
        Circuit::Lookup(_) => 8,
    }
}

/// The same for a formula.
pub(super) fn of_formula(formula: &Formula) -> u64 {
    const TESTS_FOR_LIFE: u64 = 10;
    2 + u64::from(formula.cost()) / TESTS_FOR_LIFE
}

/// The cost of the longest formula that is quicker than `circuit`, if any is.
pub(super) fn max_formula(circuit: &Circuit, vectors: Vectors) -> Option<u32> {
    match circuit {
        Circuit::Conway(_) | Circuit::Hexagonal(_) => None,
        Circuit::Counting(_) => Some(if vectors.is_wide() { 8 } else { 14 }),
        Circuit::Lookup(_) if vectors.looks_up() => Some(22),
        Circuit::Lookup(_) => Some(if vectors.is_wide() { 75 } else { 60 }),
    }
}

// Any run.

/// The work between two reports of progress.
pub(super) const BETWEEN_REPORTS: u64 = 40_000;
/// Starting one part of a run.
pub(super) const PART: u64 = 1000;
/// A step in which there is nothing to do.
pub(super) const STEP: u64 = 60;
/// The work that makes a trial of narrower vectors worth its cost, and each stint of the trial.
pub(super) const BEFORE_VECTOR_TRIAL: u64 = 50_000_000;
pub(super) const VECTOR_STINT: u64 = 1_000_000;

// `coords`.

/// A live cell for one generation, by probing the hashed set.
pub(super) const PROBED_CELL: u64 = 300;
/// Sorting a live cell out of the set, and hashing it back.
pub(super) const SORTED_CELL: u64 = 60;
/// A live cell, and a word of them, for one generation of the sorted sweep.
pub(super) const SWEPT_CELL: u64 = 8;
pub(super) const SWEPT_WORD: u64 = 20;

/// A look into the hashed map of states.
pub(super) const PROBED_STATE: u64 = 20;

// `tiles`.

/// Gathering a tile and waking its neighbours, and then each generation in it: in vectors of 512 bits,
/// and in others.
pub(super) const TILE_VISIT: u64 = 19;
pub(super) const WIDE_TILE: u64 = 4;
pub(super) const NARROW_TILE: u64 = 8;
/// So many awake tiles no longer fit the cache, and a visit takes this much longer.
pub(super) const UNCACHED_TILES: u64 = 30_000;
pub(super) const UNCACHED_VISIT: u64 = 70;
/// Making a tile, and its share of the compactions.
pub(super) const NEW_TILE: u64 = 300;
/// A word near the edge of a sparse board, for one step.
pub(super) const EDGE_WORD: u64 = 200;
/// A stack of a dense board, for one generation.
pub(super) const DENSE_STACK: u64 = 2;
/// Less than this is not worth sharing between threads: one thread's part of a step, a step for which
/// threads must be woken, and all that is left of a run.
pub(super) const SHARE: u64 = 4500;
pub(super) const SHARED_STEP: u64 = 25_000;
pub(super) const SHARED_RUN: u64 = 1_500_000;

/// Whether stepping all the `words` of a board is cheaper than stepping tiles of `population` cells.
pub(super) fn is_cheaper_dense(words: u128, population: u128) -> bool {
    const WORDS_FOR_ANY_TILES: u128 = 400;
    const WORDS_FOR_A_CELL: u128 = 6;
    words <= WORDS_FOR_ANY_TILES + WORDS_FOR_A_CELL * population
}

// `tiles` for many states.

/// One plane of a tile, or Conway's rule on one; and a tile of a rule table.
pub(super) const PLANE: u64 = 70;
pub(super) const TABLE_TILE: u64 = 2000;
/// The look-ups around a cell of such a tile that has changed.
pub(super) const TABLE_CHANGE: u64 = 32;
/// A cell that a list of changes looks up, and moving a cell to such a list.
pub(super) const LISTED_CELL: u64 = 14;
pub(super) const LISTED_MOVE: u64 = 120;
/// A colony whose generations take longer has enough work for threads, and stays on planes.
pub(super) const MAX_LISTED_GENERATION: u64 = 150_000;
/// The work of each thread between two chances to stop.
pub(super) const PLANES_BATCH: u64 = 1_000_000;
/// The work on one tile between two chances to stop. Taps that are far apart miss the cache, so at
/// a wide reach it takes many times this guess.
pub(super) const BAND: u64 = 4_000_000;
/// Adding the counts of one run of cells through one run of a neighbourhood.
pub(super) const PAIR_OF_RUNS: u64 = 2;
/// A tap of the running sums is the addition of one vector. A further direction of sums costs as much
/// as so many for each, and so does all the rest of a step.
pub(super) const TAPS_A_NANOSECOND: u64 = 3;
pub(super) const SUM_IN_TAPS: u32 = 4;
pub(super) const TAPS_FOR_THE_REST: usize = 20;

// Reviewing a flight of ships.

/// Any review; a tile that sleeps, and one that does not; and a cell in a lonely one.
pub(super) const REVIEW: u64 = 500;
pub(super) const SKIPPED_TILE: u64 = 3;
pub(super) const SEARCHED_TILE: u64 = 25;
pub(super) const SEARCHED_CELL: u64 = 60;
/// One generation of some cells that may be a ship.
pub(super) const FOLLOWED_SHIP: u64 = 150;
/// A ship; sorting it among those of one other velocity; a pair that may meet; and a leg of its path.
pub(super) const SEARCHED_SHIP: u64 = 100;
pub(super) const SORTED_SHIP: u64 = 40;
pub(super) const SEARCHED_PAIR: u64 = 50;
pub(super) const SEARCHED_LEG: u64 = 100;
/// Asking the ships of one velocity whether any is near an area, and searching one band of them.
pub(super) const SEARCHED_SQUADRON: u64 = 30;
pub(super) const SEARCHED_BAND: u64 = 80;
/// What a ship would take in a generation on the tiles.
pub(super) const STEPPED_SHIP: u64 = 40;

// `hashlife`.

/// A square whose future was not in the memo.
pub(super) const NEW_SQUARE: u64 = 250;

/// The same, more exactly, when the memo has so many `entries`. A small memo stays in the cache.
pub(super) fn new_square(entries: usize) -> u64 {
    const UNCACHED_ENTRIES: u64 = 300_000;
    150 + 130 * (entries as u64).min(UNCACHED_ENTRIES) / UNCACHED_ENTRIES
}

/// One generation of four leaves of Life, in vectors of 512 bits and in others.
pub(super) const WIDE_LEAF: u64 = 12;
pub(super) const NARROW_LEAF: u64 = 30;
/// One cell of a leaf of many states: under a table, and under any other rule.
pub(super) const TABLE_CELL: u64 = 6;
pub(super) const COUNTED_CELL: u64 = 15;
/// Less than this is not worth offering to another thread.
pub(super) const SHARED_SQUARES: u64 = 100_000;
/// One step of moving or collecting the memo, and each entry if there are too few for that.
pub(super) const TIDYING: u64 = 500_000;
pub(super) const TIDIED_ENTRY: u64 = 12;
/// A leap whose squares were all in the memo.
pub(super) const LEAP: u64 = 500;

// `auto`.

/// Moving a block from one engine to another.
pub(super) const MOVED_BLOCK: u64 = 60;
/// Moving a block of a machine from its tree to tiles, and finding its ships there.
pub(super) const RETURNED_BLOCK: u64 = 400;
/// Building a branch, advancing it once, and taking it apart again.
pub(super) const TRIED_BRANCH: u64 = 1500;
/// Taking a colony from HashLife to look at it, for each byte of it.
pub(super) const SNAPSHOT_BYTE: u64 = 4;
/// Moving a small colony from `coords` to `tiles`.
pub(super) const HANDOVER: u64 = 50_000;
/// No trial, and no stretch on tiles, shows anything in less time.
pub(super) const MIN_TRIAL: u64 = 300_000;

/// Stepping one tile of a sample.
pub(super) const SAMPLED_TILE: u64 = 6000;
/// Loading a block on tiles and stepping it until its ships fly.
pub(super) const PROBED_BLOCK: u64 = 1000;
/// Tiles that take less than this for a generation use one thread, or gain little from more.
pub(super) const UNSHARED_GENERATION: u64 = 3000;
/// Racing HashLife on a spare thread: one round, and the most in all. So long a race could fill this memory.
pub(super) const ROUND: u64 = 2_000_000;
pub(super) const MAX_RACE: u64 = 500_000_000;
pub(super) const RACE_MEMORY: usize = 512 << 20;

/// The part of a run's time that lost trials may take, once a soup has burnt down.
pub(super) const TRIAL_SHARE_OF_ASH: f64 = 0.02;

/// What `auto` expects of a family of rules, before it has measured anything.
#[derive(Clone, Copy)]
pub(super) struct Guesses {
    /// A block for one generation. With two states, a sample of the tiles is stepped instead.
    pub block_on_tiles: Option<u64>,
    /// The least time that a colony which starts on HashLife is given there.
    pub first_trial: u64,
    /// The part of a run's time that lost trials may take in all.
    pub trial_share: f64,
}

impl Guesses {
    pub fn of(automaton: &Automaton) -> Self {
        let usual = Self { block_on_tiles: None, first_trial: MIN_TRIAL, trial_share: 0.24 };
        match automaton {
            Automaton::TwoState(_) => usual,
            // Both engines look each cell up, so HashLife cannot lose by much.
            Automaton::Table(_) => {
                Self { block_on_tiles: Some(300), first_trial: 3_000_000, ..usual }
            }
            _ => Self { block_on_tiles: Some(8), ..usual },
        }
    }
}
