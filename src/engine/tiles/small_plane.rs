//! The tiles with nothing around them, for one small colony after another.
//!
//! It has no threads, no clock and no budget, and keeps its memory from one colony to the next. One
//! soup has too few tiles awake to keep the vectors busy, so several lie far apart, each on its *plot*,
//! and are stepped together.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::links::MISSING;
use super::sweep::{Step, Sweeper, sweep};
use super::tile::{MARGIN, SIDE, Tile};
use super::tile_map::{TileMap, area_of, place_of};
use crate::engine::Setup;
use crate::engine::crew::Crew;
use crate::engine::tile_rule::TileRule;
use crate::model::geometry::AROUND;
use crate::model::{Cell, Rect};
use crate::store::block::ones;

/// The tiles from the middle of one plot to that of the next.
pub(super) const PLOT_SPACING: i64 = 1 << 20;
/// The tiles across the grid, which wraps round.
const GRID: usize = 128;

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
    pub tiles: usize,
}

/// Two by two places in a plot's grid, for [`SmallPlane::has_stirred`].
#[derive(Clone, Copy)]
pub(crate) struct Watch([u16; 4]);

struct Plot {
    ids: Vec<u32>,
    /// The bounds of their cells.
    extent: Rect,
    /// The tile at each place, which is quicker than the hash.
    grid: Box<[u32; GRID * GRID]>,
}

pub(crate) struct SmallPlane {
    pub(super) tiles: TileMap,
    plots: Vec<Plot>,
    /// The tiles that no plot has.
    spare: Vec<u32>,
    rule: Arc<TileRule>,
    sweeper: Sweeper,
    generation: u64,
}

fn middle_of(plot: usize) -> Cell {
    Cell::new(plot as i64 * PLOT_SPACING, 0)
}

fn plot_of(place: Cell) -> usize {
    ((place.x + PLOT_SPACING / 2) / PLOT_SPACING) as usize
}

fn square_of(place: Cell) -> usize {
    place.y as usize % GRID * GRID + place.x as usize % GRID
}

/// How many columns lie from the first cell of `rows` to the last, or 0 if there is none.
#[inline(always)]
fn width_of(rows: &[u32]) -> u32 {
    let columns = rows.iter().fold(0, |all, row| all | row);
    u32::BITS.saturating_sub(columns.leading_zeros() + columns.trailing_zeros())
}

impl SmallPlane {
    /// The generations of [`step`](Self::step).
    pub const STEP: u64 = MARGIN as u64;

    pub fn new(setup: &Setup, plots: usize) -> Self {
        let plot = |plot| Plot {
            ids: Vec::new(),
            extent: area_of(middle_of(plot)),
            grid: Box::new([MISSING; _]),
        };
        Self {
            tiles: TileMap::new(),
            plots: (0..plots).map(plot).collect(),
            spare: Vec::new(),
            rule: setup.tile_rule(),
            sweeper: Sweeper::default(),
            generation: 0,
        }
    }

    /// It is even between steps.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Puts `cells`, which are near the origin, on an empty plot.
    pub fn load(&mut self, plot: usize, cells: impl Iterator<Item = Cell>) {
        // A square of 16 then starts in the middle of one tile.
        let corner = area_of(middle_of(plot)).top_left().offset(MARGIN.into(), MARGIN.into());
        let (mut id, mut area) = (self.tile_at(middle_of(plot)), area_of(middle_of(plot)));
        for cell in cells.map(|cell| cell.offset(corner.x, corner.y)) {
            if !area.contains(cell) {
                (id, area) = (self.tile_at(place_of(cell)), area_of(place_of(cell)));
            }
            let (x, y) = ((cell.x - area.left) as u32, (cell.y - area.top) as usize);
            self.tiles.newer[id].0[y] |= 1 << (x + MARGIN);
        }
        self.wake(plot);
    }

    pub(super) fn wake(&mut self, plot: usize) {
        for &id in &self.plots[plot].ids {
            self.tiles.wake_as_drawn(id as usize);
        }
    }

    pub fn clear(&mut self, plot: usize) {
        let Plot { ids, extent, grid } = &mut self.plots[plot];
        for &id in ids.iter() {
            let id = id as usize;
            grid[square_of(self.tiles.places[id])] = MISSING;
            self.tiles.links.clear(id);
            self.tiles.newer[id] = Tile::EMPTY;
            self.tiles.older[id] = Tile::EMPTY;
        }
        self.spare.append(ids);
        *extent = area_of(middle_of(plot));
        self.tiles.wanted.retain(|&place| plot_of(place) != plot);
    }

    /// Begins at generation 0 again. Every plot must be empty.
    pub fn restart(&mut self) {
        self.generation = 0;
    }

    pub(super) fn ids(&self, plot: usize) -> impl Iterator<Item = usize> + Clone {
        self.plots[plot].ids.iter().map(|&id| id as usize)
    }

    /// Once it is, nothing that is said of it can be trusted.
    pub fn is_outgrown(&self, plot: usize) -> bool {
        self.extent(plot).longer_side() >= GRID as u64 * SIDE as u64
    }

    /// No cell of it has ever lived outside this.
    #[inline]
    pub fn extent(&self, plot: usize) -> Rect {
        self.plots[plot].extent
    }

    #[inline]
    pub(super) fn tile_at(&mut self, place: Cell) -> usize {
        match self.plots[plot_of(place)].grid[square_of(place)] {
            id if id != MISSING && self.tiles.places[id as usize] == place => id as usize,
            _ => self.add_tile(place),
        }
    }

    fn add_tile(&mut self, place: Cell) -> usize {
        let plot = &mut self.plots[plot_of(place)];
        let id = self.spare.pop().map_or_else(|| self.tiles.add_unplaced(), |id| id as usize);
        let links = std::array::from_fn(|way| {
            plot.grid[square_of(place.offset(AROUND[way].0, AROUND[way].1))]
        });
        self.tiles.place(id, place, links);
        plot.ids.push(id as u32);
        plot.extent = plot.extent.union(area_of(place));
        plot.grid[square_of(place)] = id as u32;
        id
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        let id = self.tile_at(place_of(cell));
        self.tiles.set_in(id, cell, alive);
    }

    pub fn step(&mut self) {
        let stride = if self.rule.is_costly() { 1 } else { MARGIN };
        for _ in 0..MARGIN / stride {
            self.step_by(stride);
        }
    }

    /// Tiles sleep by comparing steps, so all of a plane's must be of one length.
    pub(super) fn step_by(&mut self, generations: u32) {
        while let Some(place) = self.tiles.wanted.pop() {
            let id = self.tile_at(place);
            self.tiles.awake[0].wake(id);
        }
        let phase = (self.generation % 2) as usize;
        self.generation += u64::from(generations);
        let step = Step {
            rule: &self.rule,
            phase,
            generations,
            expected: self.tiles.len(),
            crew: Crew::ALONE,
        };
        sweep(&mut self.tiles, step, &mut self.sweeper);
    }

    /// A watch over `area`, if that is small enough. A costly rule has none, because its step is several
    /// sweeps, and a tile can change and fall asleep again within them.
    #[inline]
    pub fn watch(&self, area: Rect) -> Option<Watch> {
        let (a, b) = (place_of(area.top_left()), place_of(area.bottom_right()));
        let places = [a, Cell::new(a.x, b.y), Cell::new(b.x, a.y), b];
        (b.x - a.x < 2 && b.y - a.y < 2 && !self.rule.is_costly())
            .then(|| Watch(places.map(|place| square_of(place) as u16)))
    }

    /// Whether a cell under `watch` may have changed in the last step, or since.
    #[inline]
    pub fn has_stirred(&self, plot: usize, Watch(squares): Watch) -> bool {
        let (grid, awake) = (&self.plots[plot].grid, &self.tiles.awake[0].tiles);
        squares
            .iter()
            .fold(false, |any, &square| any | awake.is_raised(grid[usize::from(square)] as usize))
    }

    /// `area` must be small.
    #[inline]
    pub fn is_empty_in(&self, plot: usize, area: Rect) -> bool {
        let (first, last) = (place_of(area.top_left()), place_of(area.bottom_right()));
        (first.y..last.y + 1).all(|y| {
            (first.x..last.x + 1).all(|x| {
                let id = self.plots[plot].grid[square_of(Cell::new(x, y))] as usize;
                let tile = &self.tiles.newer[id];
                // An area beyond the extent may wrap round onto some other tile.
                tile.is_empty()
                    || self.tiles.places[id] != Cell::new(x, y)
                    || tile.population_in(area.translated(-x * SIDE, -y * SIDE)) == 0
            })
        })
    }

    /// On the way, it shows each tile that has just changed, with its margin, if all the cells
    /// there lie within `width` columns.
    pub fn summarise(&self, plot: usize, width: u32, mut show: impl FnMut(Rows)) -> Summary {
        dispatch!(self.rule.vectors.level(), _ => self.summarise_inline(plot, width, &mut show))
    }

    #[inline(always)]
    fn summarise_inline(&self, plot: usize, width: u32, show: &mut impl FnMut(Rows)) -> Summary {
        let mut summary = Summary::default();
        // Which tiles pass a test cannot be predicted, so each test makes a mask and not a branch.
        for ids in self.plots[plot].ids.chunks(64) {
            let is_awake = |&id: &u32| self.tiles.awake[0].tiles.is_raised(id as usize);
            let awake = ids.iter().rev().fold(0, |mask, id| mask << 1 | u64::from(is_awake(id)));
            let mut narrow = 0;
            for place in ones(awake) {
                let id = ids[place as usize] as usize;
                let tile = &self.tiles.newer[id];
                summary.tiles += 1;
                summary.population += tile.population();
                summary.fingerprint ^= tile.fingerprint(id as u64);
                let is_narrow = (1..=width).contains(&width_of(&tile.0));
                narrow |= u64::from(is_narrow & tile.differs(&self.tiles.older[id])) << place;
            }
            for id in ones(narrow).map(|place| ids[place as usize] as usize) {
                let rows = self.with_margin(id);
                if width_of(&rows) <= width {
                    let corner = area_of(self.tiles.places[id]).grown(MARGIN.into()).top_left();
                    show(Rows { corner, rows: &rows });
                }
            }
        }
        summary
    }

    #[inline(always)]
    fn with_margin(&self, id: usize) -> [u32; 32] {
        let tile = |id: usize| &self.tiles.newer[id].0;
        let neighbours = self.tiles.links[id].ids();
        let around = |direction: usize| tile(neighbours[direction] as usize);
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
}
