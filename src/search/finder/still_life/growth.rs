//! Grows the strict still lifes that have one root.
//!
//! The search adds cells until they are stable. If they are then too few, the rest of a strict still
//! life must touch them, or else be unstable without them. Only those two ways on are tried, so it
//! does not wade through the far more numerous still lifes that merely lie side by side.

use std::sync::Arc;

use super::islands::Neighbourhoods;
use super::roots::Roots;
use crate::model::{Cell, Rect, Result, TwoStateRule};
use crate::search::finder::space::{Step, Task};
use crate::search::finder::stable::grid::{Grid, Place};
use crate::search::finder::stable::search::{Guess, Node, Search};
use crate::search::finder::stable::table::{Table, bits, is_stable};
use crate::store::Colony;
use crate::util::Progress;

const NODES_PER_REPORT: u32 = 4096;

/// One of several shares of a search. Each walks the whole top of the tree, where there are fewer
/// than `depth` live cells, and the subtrees below that are dealt out in turn.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub index: u64,
    pub count: u64,
    pub depth: usize,
}

pub(super) struct Growth {
    rule: TwoStateRule,
    roots: Arc<Roots>,
    rank: usize,
    population: usize,
    search: Search,
    share: Share,
    /// How many subtrees have been dealt out.
    dealt: u64,
    /// While it is in a subtree, the number of guesses that wait outside it.
    outside: Option<usize>,
}

impl Growth {
    pub fn new(
        rule: TwoStateRule,
        roots: Arc<Roots>,
        rank: usize,
        population: usize,
        share: Share,
    ) -> Self {
        let table = Table::new(|alive| roots.allows(rank, alive));
        // Each cell is within two of an earlier one.
        let area = Rect::of_cell(Cell::default()).grown(2 * population as i64 + 2);
        let mut grid = Grid::new(Arc::new(table), area);
        let root = roots.roots[rank];
        grid.set(grid.place(Cell::default()), root, roots.seen & !root);
        let search = Search::new(grid, population);
        Self { rule, roots, rank, population, search, share, dealt: 0, outside: None }
    }

    /// Whether the present node is in the top of the tree, or in one of this share's subtrees.
    fn is_in_share(&mut self) -> bool {
        if self.outside.is_some() || self.search.grid().added().len() < self.share.depth {
            return true;
        }
        let is_mine = self.dealt % self.share.count == self.share.index;
        self.dealt += 1;
        self.outside = is_mine.then(|| self.search.guesses().len());
        is_mine
    }

    /// Branches on every way to go on from a still life that is too small.
    fn extend(&mut self) {
        let grid = self.search.grid();
        let around =
            |&place: &Place| bits(self.roots.seen).map(move |bit| grid.neighbour(place, bit));
        let mut border = Vec::from_iter(grid.added().iter().flat_map(around));
        border.sort_unstable();
        border.dedup();
        for &place in &border {
            if self.search.grid().state(place).is_none() {
                self.search.branch_on_birth(place);
            }
        }
        for place in border {
            self.branch_on_support(place);
        }
    }

    /// Branches on the sets of new cells that would cause a birth at `place`, but for the old ones.
    fn branch_on_support(&mut self, place: Place) {
        let spare = self.population - self.search.grid().added().len();
        let (old, dead) = self.search.grid().known(place);
        let unknown = self.roots.seen & !(old | dead);
        let mut alive = unknown;
        while alive != 0 {
            if alive.count_ones() as usize <= spare
                && !is_stable(&self.rule, alive)
                && self.roots.allows(self.rank, old | alive)
            {
                self.search.branch(Guess { place, alive, dead: unknown & !alive });
            }
            alive = (alive - 1) & unknown;
        }
    }

    /// The present still life, if it is strict and this is the one time that it should be given.
    fn result(&self) -> Option<Colony> {
        // Two branches on support can both lead here, and then it is left to the later.
        let grid = self.search.grid();
        let leads_here =
            |Guess { place, alive, dead }| grid.known(place).0 & (alive | dead) == alive;
        if self.search.guesses().any(leads_here) {
            return None;
        }
        let cells = self.search.added();
        let neighbourhoods = Neighbourhoods::new(&cells, self.roots.seen);
        let is_result = self.roots.is_first_placing(self.rank, &cells, neighbourhoods.iter())
            && neighbourhoods.is_strict(&self.rule);
        let corner = Rect::around(cells.iter().copied())?.top_left();
        is_result.then(|| cells.iter().map(|cell| cell.offset(-corner.x, -corner.y)).collect())
    }
}

impl Task for Growth {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        loop {
            for _ in 0..NODES_PER_REPORT {
                self.outside.take_if(|outside| *outside == self.search.guesses().len());
                let Some(node) = self.search.visit() else { return Ok(Step::Done) };
                if node == Node::Failed || !self.is_in_share() {
                    continue;
                }
                if node == Node::Needy {
                    self.search.split();
                } else if self.search.grid().added().len() < self.population {
                    self.extend();
                } else if let Some(colony) = self.result() {
                    return Ok(Step::Found(colony.into()));
                }
            }
            if !progress.report(0) {
                return Ok(Step::Paused);
            }
        }
    }
}
