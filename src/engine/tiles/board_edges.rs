//! The edges of a large, sparse board.
//!
//! The tiles step as if on the plane. After `n` generations that is wrong within `n` cells of an
//! edge, and those cells depend only on the ones within `2n`, since a seam joins edge to edge. So
//! that strip is stepped apart, as coordinates, and written over the tiles. A colony that is nowhere
//! near an edge pays nothing.

use super::tile::{MARGIN, OWN, SIDE, Tile};
use super::tile_map::{TileMap, area_of};
use crate::engine::{Setup, costs};
use crate::kernel::sorted_rows::SortedRows;
use crate::model::{Board, Rect};
use crate::store::block::{Block, span};

pub(super) struct BoardEdges {
    board: Board,
    rows: SortedRows,
    /// The tiles that reach into the widest strip or off the board, among the first `examined`.
    near_edge: Vec<usize>,
    examined: usize,
    /// The generations of the step under way, or 0 if nothing lives near an edge.
    depth: i64,
}

impl BoardEdges {
    pub fn new(setup: &Setup) -> Option<BoardEdges> {
        Some(BoardEdges {
            board: setup.board?,
            rows: setup.sorted_rows(),
            near_edge: Vec::new(),
            examined: 1,
            depth: 0,
        })
    }

    /// The tiles have been renumbered.
    pub fn forget_tiles(&mut self) {
        self.near_edge.clear();
        self.examined = 1;
    }

    fn within(&self, depth: i64) -> Rect {
        self.board.area().grown(-depth)
    }

    /// Steps the strip, before the tiles are stepped. Returns about how many nanoseconds it took.
    pub fn step(&mut self, tiles: &TileMap, phase: usize, generations: u32) -> u64 {
        let far_inside = self.within(2 * i64::from(MARGIN));
        for id in self.examined..tiles.len() {
            if !far_inside.encloses(area_of(tiles.places[id])) {
                self.near_edge.push(id);
            }
        }
        self.examined = tiles.len();
        if self.near_edge.is_empty() {
            self.depth = 0;
            return 0;
        }
        let inside = self.within(2 * i64::from(generations));
        let occupied = self.near_edge.iter().filter(|&&id| !tiles.newer[id].is_empty());
        let blocks = occupied.flat_map(|&id| (0..3).flat_map(move |row| tiles.blocks(id, row)));
        let outer = blocks.map(|block| Block { bits: block.bits & !block.mask(inside), ..block });
        self.rows.load(outer.flat_map(Block::cells));
        let nanos = costs::EDGE_WORD * self.rows.len() as u64;
        self.depth = if nanos == 0 { 0 } else { generations.into() };
        for generation in 0..self.depth as usize {
            self.rows.step((phase + generation) % 2);
        }
        nanos
    }

    /// Writes the stepped strip over the stepped tiles, and says whether there was one.
    pub fn mend(&mut self, tiles: &mut TileMap) -> bool {
        if self.depth == 0 {
            return false;
        }
        let inside = self.within(self.depth);
        for &id in &self.near_edge {
            let corner = area_of(tiles.places[id]).top_left();
            let columns = (span(inside.left, inside.right, corner.x, SIDE) as u32) << MARGIN & OWN;
            let rows = span(inside.top, inside.bottom, corner.y, SIDE);
            let kept =
                |y: usize| if rows >> y & 1 == 1 { tiles.newer[id].0[y] & columns } else { 0 };
            tiles.replace(id, Tile(std::array::from_fn(kept)));
        }
        let (_, cells) = self.rows.unload();
        for cell in cells.filter(|&cell| !inside.contains(cell)) {
            tiles.set(cell, true);
        }
        true
    }
}
