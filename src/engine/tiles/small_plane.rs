//! The tiles with nothing around them, for one small colony after another.
//!
//! It has no threads, no clock and no budget, and keeps its memory from one colony to the next.

use fearless_simd::dispatch;

use super::sweep::{Step, Sweeper, TileRule, sweep};
use super::tile::{MARGIN, SIDE, Tile};
use super::tile_map::{MISSING, TileMap, area_of, place_of};
use crate::engine::Setup;
use crate::engine::crew::Crew;
use crate::model::{Cell, Rect};

/// Rows of cells. Bit `x` of row `y` is the cell that is (x, y) from `corner`.
pub(crate) struct Rows<'a> {
    pub corner: Cell,
    pub rows: &'a [u32],
}

/// What is quick to tell of the tiles that are awake.
#[derive(Default)]
pub(crate) struct Summary {
    /// It is the same whenever they are.
    pub fingerprint: u64,
    pub population: u32,
}

/// The tiles across the grid, which wraps round.
const GRID: usize = 128;

fn square_of(place: Cell) -> usize {
    place.y as usize % GRID * GRID + place.x as usize % GRID
}

/// How many columns lie from the first cell of `rows` to the last, or 0 if there is none.
#[inline(always)]
fn width_of(rows: &[u32]) -> u32 {
    let columns = rows.iter().fold(0, |all, row| all | row);
    u32::BITS.saturating_sub(columns.leading_zeros() + columns.trailing_zeros())
}

pub(crate) struct SmallPlane {
    tiles: TileMap,
    rule: TileRule,
    sweeper: Sweeper,
    generation: u64,
    /// Generations a step, or 0 before the first.
    stride: u32,
    /// The places of the tiles, of which so many have been seen.
    places: Rect,
    places_seen: usize,
    /// The tile at each of those places, which is quicker than the hash.
    grid: Vec<u32>,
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
            sweeper: Sweeper::default(),
            generation: 0,
            stride: 0,
            places: Rect::of_cell(Cell::default()),
            places_seen: 1,
            grid: vec![MISSING; GRID * GRID],
            first: Vec::new(),
            footprint: Vec::new(),
        }
    }

    /// Starts again from generation 0, with `cells` in some place of its own choice.
    pub fn load(&mut self, cells: impl Iterator<Item = Cell>) {
        for &place in &self.tiles.places {
            self.grid[square_of(place)] = MISSING;
        }
        self.tiles.clear();
        // A square of 16 then starts in the middle of one tile.
        self.tiles.add_cells(cells.map(|cell| cell.offset(MARGIN.into(), MARGIN.into())));
        self.generation = 0;
        self.stride = 0;
        self.places = Rect::of_cell(Cell::default());
        self.places_seen = 1;
        self.note_new_tiles();
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Once it is, nothing that it says can be trusted.
    pub fn is_outgrown(&self) -> bool {
        self.places.longer_side() > GRID as u64
    }

    /// No cell has ever lived outside this.
    #[inline]
    pub fn extent(&self) -> Rect {
        area_of(self.places.top_left()).union(area_of(self.places.bottom_right()))
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        self.tiles.set(cell, alive);
        self.note_new_tiles();
    }

    #[inline]
    fn make_wanted_tiles(&mut self) {
        if self.tiles.wanted.is_empty() {
            return;
        }
        while let Some(place) = self.tiles.wanted.pop() {
            let id = self.tiles.tile_at(place);
            self.tiles.awake[0].wake(id);
        }
        self.note_new_tiles();
    }

    fn note_new_tiles(&mut self) {
        for (id, &place) in self.tiles.places.iter().enumerate().skip(self.places_seen) {
            self.places = self.places.union(Rect::of_cell(place));
            self.grid[square_of(place)] = id as u32;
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
        sweep(&mut self.tiles, step, &mut self.sweeper)
    }

    /// It must be small.
    #[inline]
    pub fn population_in(&self, area: Rect) -> u32 {
        let (first, last) = (place_of(area.top_left()), place_of(area.bottom_right()));
        let mut population = 0;
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let id = self.grid[square_of(Cell::new(x, y))] as usize;
                let tile = &self.tiles.newer[id];
                // An area beyond the extent may wrap round onto some other tile.
                if !tile.is_empty() && self.tiles.places[id] == Cell::new(x, y) {
                    population += tile.population_in(area.translated(-x * SIDE, -y * SIDE));
                }
            }
        }
        population
    }

    /// On the way, it shows each tile that has just changed, with its margin, if all the cells
    /// there lie within `width` columns.
    pub fn summarise(&self, width: u32, mut show: impl FnMut(Rows)) -> Summary {
        dispatch!(self.rule.level, _ => {
            let mut summary = Summary::default();
            for id in self.tiles.awake[0].tiles.raised(self.tiles.len()) {
                let tile = &self.tiles.newer[id];
                summary.population += tile.population();
                summary.fingerprint ^= tile.fingerprint(id as u64);
                if (1..=width).contains(&width_of(&tile.0)) & tile.differs(&self.tiles.older[id]) {
                    let rows = self.with_margin(id);
                    if width_of(&rows) <= width {
                        let corner = area_of(self.tiles.places[id]).grown(MARGIN.into()).top_left();
                        show(Rows { corner, rows: &rows });
                    }
                }
            }
            summary
        })
    }

    #[inline(always)]
    fn with_margin(&self, id: usize) -> [u32; 32] {
        let tile = |id: usize| &self.tiles.newer[id].0;
        let around = |direction: usize| tile(self.tiles.links[id].0[direction] as usize);
        let (side, margin) = (SIDE as usize, MARGIN as usize);
        let bands = [
            (0, [around(0), around(1), around(2)], side - margin..side),
            (margin, [around(3), tile(id), around(4)], 0..side),
            (margin + side, [around(5), around(6), around(7)], 0..margin),
        ];
        let mut rows = [0; 32];
        for (first, [west, own, east], part) in bands {
            for (row, y) in rows[first..].iter_mut().zip(part) {
                *row = west[y] >> SIDE | own[y] | east[y] << SIDE;
            }
        }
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
