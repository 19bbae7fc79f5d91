//! The bottom of the recursion for many states: 8×8 cells, stepped once or twice, cell by cell.

use super::leaf_rule::LeafRule;
use crate::engine::costs;
use crate::model::rule::Transition;
use crate::model::{Automaton, Cell, Rect};
use crate::store::Colony;
use crate::store::state_tree::StateLeaf;
use crate::store::tree::{Forest, ForestFull, LeafCells, Root};

const SIDE: usize = 8;

/// The top-left cells of the neighbourhoods that make up the middle `width` by `width` cells.
const fn corners<const COUNT: usize>(width: usize) -> [[u16; 4]; COUNT] {
    let first = (SIDE - width) / 2 - 1;
    let mut corners = [[0; 4]; COUNT];
    let mut i = 0;
    while i < 4 * COUNT {
        corners[i / 4][i % 4] = ((first + i / width) * SIDE + first + i % width) as u16;
        i += 1;
    }
    corners
}

const MIDDLE_SIX: [[u16; 4]; 9] = corners(6);
const MIDDLE_FOUR: [[u16; 4]; 4] = corners(4);

pub(super) struct ManyStates {
    pub automaton: Automaton,
    pub transition: Transition,
}

impl ManyStates {
    #[inline]
    fn middle(&self, leaves: [&StateLeaf; 4], generations: usize) -> StateLeaf {
        let mut grid = [0; SIDE * SIDE];
        for (y, row) in grid.chunks_exact_mut(SIDE).enumerate() {
            row[..4].copy_from_slice(&leaves[y / 4 * 2].0[y % 4]);
            row[4..].copy_from_slice(&leaves[y / 4 * 2 + 1].0[y % 4]);
        }
        if generations == 2 {
            let mut states = [[0; 4]; MIDDLE_SIX.len()];
            self.transition.next_of_many(&grid, SIDE, &MIDDLE_SIX, &mut states);
            for (y, row) in states.as_flattened().chunks_exact(6).enumerate() {
                grid[(y + 1) * SIDE + 1..][..6].copy_from_slice(row);
            }
        }
        let mut middle = StateLeaf([[0; 4]; 4]);
        self.transition.next_of_many(&grid, SIDE, &MIDDLE_FOUR, &mut middle.0);
        middle
    }
}

impl LeafRule for ManyStates {
    type Leaf = StateLeaf;

    /// It has other leaves than the tree, so its size cannot be told beforehand.
    const SNAPSHOT_SHARE: f64 = 0.5;

    fn step(
        &self,
        squares: &[[&StateLeaf; 4]],
        _: usize,
        generations: usize,
        middles: &mut Vec<StateLeaf>,
    ) {
        debug_assert!(generations <= 1 << (StateLeaf::LEVEL - 1));
        middles.extend(squares.iter().map(|&square| self.middle(square, generations)));
    }

    fn cost(&self, generations: u64) -> u64 {
        let cells =
            if generations == 2 { MIDDLE_SIX.len() + MIDDLE_FOUR.len() } else { MIDDLE_FOUR.len() };
        let is_table = matches!(self.transition, Transition::Table(_));
        4 * cells as u64 * if is_table { costs::TABLE_CELL } else { costs::COUNTED_CELL }
    }

    fn build(
        colony: &Colony,
        forest: &mut Forest<StateLeaf>,
        limit: usize,
    ) -> Result<Root, ForestFull> {
        forest.build(colony, limit)
    }

    fn set(
        &self,
        forest: &mut Forest<StateLeaf>,
        root: Root,
        cell: Cell,
        alive: bool,
    ) -> Result<Root, ForestFull> {
        Self::build(&self.snapshot(forest, root).with_cell(cell, alive.into()), forest, usize::MAX)
    }

    fn snapshot(&self, forest: &Forest<StateLeaf>, root: Root) -> Colony {
        forest.colony(root, self.automaton.bit_planes())
    }

    fn population(&self, leaf: &StateLeaf) -> u32 {
        leaf.0.as_flattened().iter().filter(|&&state| self.automaton.is_alive(state)).count() as u32
    }

    fn bounds(&self, forest: &Forest<StateLeaf>, root: Root) -> Option<Rect> {
        forest.colony(root, 0).bounds()
    }
}
