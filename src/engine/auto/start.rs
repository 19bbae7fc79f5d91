//! Which engine a colony starts on, by what can be seen of it at rest.

use smallvec::SmallVec;

use crate::engine::tiles::Activity;
use crate::engine::{Setup, costs};
use crate::model::Automaton;
use crate::model::Engine;
use crate::store::Colony;
use crate::store::colony::Form;
use crate::store::tree::{Forest, Root, Squares};

/// A larger colony starts elsewhere, and comes to `coords` only when there is a pace to keep.
const MAX_ON_COORDS: u128 = 4000;
/// A smaller tree is too small to tell whether it repeats itself.
const MIN_ON_HASHLIFE: u128 = 1000;
/// A tree is built, to see whether it repeats, only for so many blocks or more, with at most so many
/// cells in each on average. Machines and ash have about four, and soups twenty.
const MIN_BLOCKS: usize = 5000;
const MAX_CELLS_PER_BLOCK: u128 = 8;
/// Of a larger colony, so many blocks from the middle stand for all.
const MAX_BLOCKS: usize = 100_000;
/// Building it is given up at so many bytes for each block. Scattered objects would take far more.
const TREE_BYTES_A_BLOCK: usize = 80;
/// The part of its cells that must be ships for a machine to start on tiles. A tree can hold more ships
/// than could be listed.
const MIN_FLYING: f64 = 0.8;
const MAX_FLOWN_BLOCKS: u128 = 5_000_000;

pub(super) type Engines = SmallVec<[Engine; 3]>;

pub(super) struct Start {
    /// Those that `auto` may use, best first, and the reason for the first.
    pub engines: Engines,
    pub reason: &'static str,
}

impl Start {
    pub fn of(colony: &Colony, setup: &Setup) -> Self {
        use Engine::{Coords, HashLife, Tiles};
        let is_large = colony.population() > MIN_ON_HASHLIFE;
        let (order, reason) = if matches!(setup.rule, Automaton::Table(_)) && setup.can_leap() {
            // A table costs tiles nearly as much as it does HashLife at its worst.
            ([HashLife, Tiles, Coords], "most rule tables are of machines")
        } else if mostly_flies(colony, setup) {
            ([Tiles, HashLife, Coords], "it is mostly ships, which tiles need not step")
        } else if is_large && setup.can_leap() && repeats(colony, setup) {
            ([HashLife, Tiles, Coords], "it is made of parts that repeat")
        } else if colony.population() <= MAX_ON_COORDS && setup.has_two_states() {
            ([Coords, Tiles, HashLife], "it is small")
        } else {
            ([Tiles, HashLife, Coords], "nothing speaks for another engine")
        };
        let engines = order.into_iter().filter(|&engine| engine != HashLife || setup.can_leap());
        Self { engines: engines.collect(), reason }
    }
}

fn mostly_flies(colony: &Colony, setup: &Setup) -> bool {
    let is_thin = colony.population() <= MAX_CELLS_PER_BLOCK.saturating_mul(colony.block_count());
    is_thin
        && colony.block_count() >= MIN_BLOCKS as u128
        && setup.has_two_states()
        && setup.board.is_none()
        && colony.block_count() <= MAX_FLOWN_BLOCKS
        && Activity::of(colony, setup, 0, colony.block_count() as f64 * costs::MOVED_BLOCK as f64)
            .flying
            >= MIN_FLYING
}

/// Whether `colony` is made of parts that repeat.
fn repeats(colony: &Colony, setup: &Setup) -> bool {
    match colony.form() {
        Form::Tree(tree) => has_repeating_squares(tree, tree.root()),
        Form::Blocks(blocks) => {
            let is_thin = colony.population() <= MAX_CELLS_PER_BLOCK * blocks.len() as u128;
            if blocks.len() < MIN_BLOCKS || !is_thin {
                return false;
            }
            let left_out = blocks.len().saturating_sub(MAX_BLOCKS) / 2;
            let blocks = &blocks[left_out..blocks.len() - left_out];
            let mut forest = Forest::default();
            let limit = (TREE_BYTES_A_BLOCK * blocks.len()).min(setup.memory / 2);
            forest.assemble(blocks, limit).is_ok_and(|root| has_repeating_squares(&forest, root))
        }
    }
}

/// In a soup or its ash hardly a leaf occurs twice, and in a machine a fifth or more do. Scattered
/// objects repeat too, but need too many branches.
fn has_repeating_squares(squares: &Squares, root: Root) -> bool {
    let different = squares.counts();
    let leaves = squares.count_cells(root, |_| 1);
    4 * leaves >= 5 * different.leaves as u128 && leaves >= different.branches as u128
}
