//! A depth-first search that adds live cells to a grid until it is stable.
//!
//! A neighbourhood is *needy* if it is not allowed with its unknown cells dead. The search branches
//! only on the cells of a needy neighbourhood, so it never adds a cell without a reason, and empty
//! space costs nothing. When no neighbourhood is needy, the live cells are a still life.

use std::ops::Range;

use super::bound::Bound;
use super::grid::{Grid, Place};
use super::table::{CENTRE, bits};
use crate::model::Cell;

/// A guess at some unknown cells of one neighbourhood.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guess {
    pub place: Place,
    pub alive: u16,
    pub dead: u16,
}

/// A guess that has yet to be tried, and the state of the search that it belongs to.
#[derive(Clone)]
struct Branch {
    guess: Guess,
    depth: usize,
    needy: Range<usize>,
}

/// What came of trying a branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    /// There is no still life this way, with so few cells.
    Failed,
    /// Some neighbourhood is needy. [`Search::split`] goes deeper.
    Needy,
    /// The live cells are a still life.
    Stable,
}

pub(crate) struct Search {
    grid: Grid,
    /// The most live cells to add.
    pub(super) max_added: usize,
    /// Whether `max_added` has ruled anything out.
    pub(super) was_limited: bool,
    /// The branch that the search starts from, unless the grid is impossible.
    root: Option<Branch>,
    branches: Vec<Branch>,
    /// A list of the needy places for each node on the path. The last list starts at `first_needy`.
    needy: Vec<Place>,
    first_needy: usize,
    bound: Bound,
    /// How often each place has been impossible, if the search learns from that.
    failures: Option<Vec<u32>>,
}

impl Search {
    pub fn new(mut grid: Grid, max_added: usize) -> Self {
        let is_possible = grid.propagate(usize::MAX).is_ok();
        let needy = Vec::from_iter(grid.places().filter(|&place| grid.outlook(place).need > 0));
        let root = Branch { guess: Guess::default(), depth: grid.depth(), needy: 0..needy.len() };
        let root = is_possible.then_some(root);
        Self {
            bound: Bound::new(&grid),
            grid,
            max_added,
            was_limited: false,
            branches: Vec::from_iter(root.clone()),
            root,
            needy,
            first_needy: 0,
            failures: None,
        }
    }

    /// A search for a still life of any size, which turns first to the places that have failed most.
    /// After a restart, it begins with the hardest part of the grid.
    pub(super) fn learning(mut grid: Grid) -> Self {
        let is_possible = grid.probe().is_ok();
        let failures = Some(grid.places().map(|_| 0).collect());
        let mut search = Self { failures, ..Self::new(grid, usize::MAX) };
        search.root.take_if(|_| !is_possible);
        search.restart();
        search
    }

    pub(super) fn restart(&mut self) {
        self.branches = Vec::from_iter(self.root.clone());
        self.was_limited = false;
    }

    /// Moves on to the still lifes that add one more cell.
    pub(super) fn deepen(&mut self) {
        self.max_added += 1;
        self.restart();
    }

    /// How many neighbourhoods were needy at the latest node.
    pub(super) fn needy_count(&self) -> usize {
        self.needy.len() - self.first_needy
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The live cells that it has added.
    pub fn added(&self) -> Vec<Cell> {
        self.grid.added().iter().map(|&place| self.grid.cell(place)).collect()
    }

    /// The guesses that have yet to be tried.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = Guess> {
        self.branches.iter().map(|branch| branch.guess)
    }

    /// Tries the latest branch, if there is one.
    pub fn visit(&mut self) -> Option<Node> {
        let Branch { guess, depth, needy } = self.branches.pop()?;
        self.grid.undo_to(depth);
        let added_before = self.grid.added().len();
        self.grid.set(guess.place, guess.alive, guess.dead);
        if let Err(place) = self.grid.propagate(self.max_added) {
            if let Some(failures) = &mut self.failures {
                for bit in 0..9 {
                    let count = &mut failures[self.grid.neighbour(place, bit)];
                    *count = count.saturating_add(1);
                }
            }
            return Some(Node::Failed);
        }
        if let Some(spare) = self.max_added.checked_sub(self.grid.added().len()) {
            self.list_needy(needy, added_before);
            let needy = &self.needy[self.first_needy..];
            if needy.is_empty() {
                return Some(Node::Stable);
            }
            if self.bound.allows(&self.grid, needy, spare) {
                return Some(Node::Needy);
            }
        }
        self.was_limited = true;
        Some(Node::Failed)
    }

    /// Branches on one cell of the needy neighbourhood that has the fewest ways to go.
    pub fn split(&mut self) {
        let difficulty = |&&place: &&Place| {
            let failures = self.failures.as_ref().map_or(0, |failures| failures[place]);
            let ways = u64::from(self.grid.outlook(place).ways);
            if failures == 0 { ways << 32 } else { (ways << 32) / (u64::from(failures) + 1) }
        };
        if let Some(&place) = self.needy[self.first_needy..].iter().min_by_key(difficulty) {
            let cell = 1 << self.grid.outlook(place).choice;
            self.branch(Guess { place, alive: 0, dead: cell });
            self.branch(Guess { place, alive: cell, dead: 0 });
        }
    }

    /// Adds a branch below the present node. It is tried before those that were added earlier.
    pub fn branch(&mut self, guess: Guess) {
        let needy = self.first_needy..self.needy.len();
        self.branches.push(Branch { guess, depth: self.grid.depth(), needy });
    }

    /// At a stable node, branches on an unknown cell's being alive, and makes it dead from here on.
    pub fn branch_on_birth(&mut self, place: Place) {
        self.branch(Guess { place, alive: CENTRE, dead: 0 });
        self.grid.set(place, 0, CENTRE);
        let outcome = self.grid.propagate(self.max_added);
        debug_assert!(outcome.is_ok(), "all the unknown cells can be dead");
    }

    /// Lists the places that are needy now. They were needy `before`, or see a new live cell.
    fn list_needy(&mut self, before: Range<usize>, added_before: usize) {
        let Self { grid, needy, first_needy, .. } = self;
        needy.truncate(before.end);
        *first_needy = before.end;
        // Whether a place is needy is hard to predict, so these hot loops do not branch on it.
        needy.extend_from_within(before.clone());
        let mut end = before.end;
        for index in before {
            needy[end] = needy[index];
            end += usize::from(grid.outlook(needy[index]).need > 0);
        }
        needy.truncate(end);
        for &cell in &grid.added()[added_before..] {
            let is_needy = |bit| u16::from(grid.outlook(grid.neighbour(cell, bit)).need > 0) << bit;
            for place in bits((0..9).map(is_needy).sum()).map(|bit| grid.neighbour(cell, bit)) {
                if !needy[*first_needy..].contains(&place) {
                    needy.push(place);
                }
            }
        }
    }
}
