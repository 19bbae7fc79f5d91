//! The tiles with nothing around them, for one small colony after another.
//!
//! It has no threads, no clock and no budget, and keeps its memory from one colony to the next.

use super::shares::Shares;
use super::sweep::{Step, TileRule, sweep};
use super::tile::{MARGIN, SIDE, Tile};
use super::tile_map::{TileMap, area_of};
use crate::engine::Setup;
use crate::engine::crew::Crew;
use crate::model::{Cell, Rect};

/// Rows of cells. Bit `x` of row `y` is the cell that is (x, y) from `corner`.
pub(crate) struct Rows<'a> {
    pub corner: Cell,
    pub rows: &'a [u32],
}

pub(crate) struct SmallPlane {
    tiles: TileMap,
    rule: TileRule,
    generation: u64,
    /// Generations a step, or 0 before the first.
    stride: u32,
    /// The places of the tiles, of which so many have been seen.
    places: Rect,
    places_seen: usize,
    /// For each tile, its cells at the start of a cycle, and all that live at any time in it.
    first: Vec<Tile>,
    footprint: Vec<Tile>,
}

impl SmallPlane {
    /// The generations of [`step`](Self::step).
    pub const STEP: u64 = MARGIN as u64;

    pub fn new(setup: &Setup) -> Self {
        Self {
            tiles: TileMap::new(),
            rule: TileRule::new(setup),
            generation: 0,
            stride: 0,
            places: Rect::of_cell(Cell::default()),
            places_seen: 0,
            first: Vec::new(),
            footprint: Vec::new(),
        }
    }

    /// Starts again from generation 0.
    pub fn load(&mut self, cells: impl Iterator<Item = Cell>) {
        self.tiles.clear();
        self.tiles.add_cells(cells);
        self.generation = 0;
        self.stride = 0;
        self.places = Rect::of_cell(Cell::default());
        self.places_seen = 0;
        self.make_wanted_tiles();
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// No cell has ever lived outside this.
    pub fn extent(&self) -> Rect {
        area_of(self.places.top_left()).union(area_of(self.places.bottom_right()))
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        self.tiles.set(cell, alive);
    }

    fn make_wanted_tiles(&mut self) {
        while let Some(place) = self.tiles.wanted.pop() {
            let id = self.tiles.tile_at(place);
            self.tiles.awake[0].wake(id);
        }
        for &place in &self.tiles.places[self.places_seen..] {
            self.places = self.places.union(Rect::of_cell(place));
        }
        self.places_seen = self.tiles.len();
    }

    /// Returns how many tiles were awake. If none was, the cells repeat with each step for ever.
    pub fn step(&mut self) -> usize {
        if self.rule.is_costly() {
            return (0..MARGIN).map(|_| self.step_by(1)).sum();
        }
        self.step_by(MARGIN)
    }

    fn step_by(&mut self, generations: u32) -> usize {
        if generations != self.stride {
            self.stride = generations;
            self.tiles.wake_all();
        }
        self.make_wanted_tiles();
        let phase = (self.generation % 2) as usize;
        self.generation += u64::from(generations);
        let step = Step {
            rule: &self.rule,
            phase,
            generations,
            expected: self.tiles.len(),
            crew: Crew::ALONE,
        };
        sweep(&mut self.tiles, step, &mut Shares::default())
    }

    /// It must be small.
    pub fn population_in(&self, area: Rect) -> u32 {
        let in_tile = |id: usize| {
            let tile = area_of(self.tiles.places[id]);
            let part = area.intersection(tile)?.translated(-tile.left, -tile.top);
            let columns = ((1 << part.width()) - 1) << (part.left as u32 + MARGIN);
            let rows = &self.tiles.newer[id].0[part.top as usize..=part.bottom as usize];
            Some(rows.iter().map(|row| (row & columns).count_ones()).sum::<u32>())
        };
        self.tiles.meeting(area).filter_map(in_tile).sum()
    }

    /// A number that is the same whenever the tiles that are awake are the same.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, &word: &u64| {
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let of_tile =
            |id: usize| bytemuck::cast_slice(&self.tiles.newer[id].0).iter().fold(id as u64, mix);
        self.tiles.awake[0].tiles.raised().map(of_tile).fold(0, u64::wrapping_add)
    }

    /// Shows each tile that has just changed and whose cells span at most `width` columns, with
    /// its margin.
    pub fn visit_narrow_changes(&self, width: u32, mut visit: impl FnMut(Rows)) {
        for id in self.tiles.awake[0].tiles.raised() {
            let tile = &self.tiles.newer[id];
            let columns = tile.0.iter().fold(0, |all, row| all | row);
            let is_narrow = columns != 0 && columns.ilog2() - columns.trailing_zeros() < width;
            if is_narrow && *tile != self.tiles.older[id] {
                let margin = i64::from(MARGIN);
                let corner = area_of(self.tiles.places[id]).top_left().offset(-margin, -margin);
                visit(Rows { corner, rows: &self.with_margin(id) });
            }
        }
    }

    fn with_margin(&self, id: usize) -> [u32; 32] {
        let [nw, n, ne, w, e, sw, s, se] = self.tiles.links[id].0.map(|link| link as usize);
        let (side, margin) = (SIDE as usize, MARGIN as usize);
        let mut rows = [0; 32];
        let mut fill = |first: usize, band: [usize; 3], part: std::ops::Range<usize>| {
            let [west, own, east] = band.map(|id| &self.tiles.newer[id].0);
            for (row, y) in rows[first..].iter_mut().zip(part) {
                *row = west[y] >> SIDE | own[y] | east[y] << SIDE;
            }
        };
        fill(0, [nw, n, ne], side - margin..side);
        fill(margin, [w, id, e], 0..side);
        fill(margin + side, [sw, s, se], 0..margin);
        rows
    }

    /// Steps until the cells are back, after a multiple of `least` generations and at most `most`.
    /// Returns how many that took.
    pub fn cycle(&mut self, least: u64, most: u64) -> Option<u64> {
        self.first.clone_from(&self.tiles.newer);
        self.footprint.clone_from(&self.tiles.newer);
        (1..=most).find(|time| {
            self.step_by(1);
            self.first.resize(self.tiles.len(), Tile::EMPTY);
            self.footprint.resize(self.tiles.len(), Tile::EMPTY);
            for (footprint, tile) in self.footprint.iter_mut().zip(&self.tiles.newer) {
                footprint.0 = std::array::from_fn(|y| footprint.0[y] | tile.0[y]);
            }
            time % least == 0 && self.first == self.tiles.newer
        })
    }

    /// After a [`cycle`](Self::cycle): the cells, and those that lived at any time in it.
    pub fn cells_and_footprint(&self) -> impl Iterator<Item = [Rows<'_>; 2]> + Clone {
        let occupied = (1..self.first.len()).filter(|&id| !self.footprint[id].is_empty());
        occupied.map(|id| {
            let corner = area_of(self.tiles.places[id]).top_left().offset(-i64::from(MARGIN), 0);
            [&self.first[id], &self.footprint[id]].map(|tile| Rows { corner, rows: &tile.0 })
        })
    }
}
