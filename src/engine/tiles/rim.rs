//! The edges of a large, sparse board.
//!
//! The tiles step as if on the plane. After `n` generations that is wrong within `n` cells of an
//! edge, and those cells depend only on the ones within `2n`, since a seam joins edge to edge. So
//! that rim is stepped apart, as coordinates, and written over the tiles. A colony that is nowhere
//! near an edge pays nothing.

use super::grid::{Grid, area_of};
use super::tile::{MARGIN, OWN, SIDE, Tile};
use crate::engine::Setup;
use crate::kernel::sorted_rows::Words;
use crate::model::{Board, Rect};
use crate::store::block::{Block, span};

pub(super) struct Rim {
    board: Board,
    words: Words,
    /// The tiles that reach into the widest rim or off the board, among the first `examined`.
    tiles: Vec<usize>,
    examined: usize,
    /// The generations of the step under way, or 0 if nothing lives near an edge.
    depth: i64,
}

impl Rim {
    pub fn new(setup: &Setup) -> Option<Rim> {
        Some(Rim {
            board: setup.board?,
            words: setup.sorted_rows(),
            tiles: Vec::new(),
            examined: 1,
            depth: 0,
        })
    }

    /// The tiles have been renumbered.
    pub fn forget_tiles(&mut self) {
        self.tiles.clear();
        self.examined = 1;
    }

    fn within(&self, depth: i64) -> Rect {
        self.board.area().grown(-depth)
    }

    /// Steps the rim, before the tiles are stepped. Returns about how many nanoseconds it took.
    pub fn step(&mut self, grid: &Grid, phase: usize, generations: u32) -> u64 {
        let far_inside = self.within(2 * i64::from(MARGIN));
        self.tiles.extend(
            (self.examined..grid.len())
                .filter(|&id| !far_inside.encloses(area_of(grid.places[id]))),
        );
        self.examined = grid.len();
        if self.tiles.is_empty() {
            self.depth = 0;
            return 0;
        }
        let inside = self.within(2 * i64::from(generations));
        let occupied = self.tiles.iter().filter(|&&id| !grid.newer[id].is_empty());
        let blocks = occupied.flat_map(|&id| (0..3).flat_map(move |row| grid.blocks(id, row)));
        self.words.load(
            blocks.flat_map(|block| {
                Block { bits: block.bits & !block.mask(inside), ..block }.cells()
            }),
        );
        let nanos = 200 * self.words.len() as u64;
        self.depth = if nanos == 0 { 0 } else { generations.into() };
        for generation in 0..self.depth as usize {
            self.words.step((phase + generation) % 2, |_, _| true);
        }
        nanos
    }

    /// Writes the stepped rim over the stepped tiles, and says whether there was one.
    pub fn mend(&mut self, grid: &mut Grid) -> bool {
        if self.depth == 0 {
            return false;
        }
        let inside = self.within(self.depth);
        for &id in &self.tiles {
            let corner = area_of(grid.places[id]).top_left();
            let columns = (span(inside.left, inside.right, corner.x, SIDE) as u32) << MARGIN & OWN;
            let rows = span(inside.top, inside.bottom, corner.y, SIDE);
            let kept = |y: usize| grid.newer[id].0[y] & (columns * (rows >> y & 1) as u32);
            grid.replace(id, Tile(std::array::from_fn(kept)));
        }
        self.words
            .unload()
            .1
            .filter(|&cell| !inside.contains(cell))
            .for_each(|cell| grid.set(cell, true));
        true
    }
}
