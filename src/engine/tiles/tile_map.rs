//! The hashed tiles, each linked to its neighbours.
//!
//! Every tile has two copies of its cells. A step reads the newer copies and overwrites the
//! older, so threads never share what they write. It also shows whether a tile differs from an
//! even number of generations ago: one step ago, or two if a step is of an odd number. If
//! nothing within its margin does, its next state is the one that the older copy already holds,
//! and the tile sleeps. Still lifes and blinkers cost nothing.
//!
//! A missing tile is the same as an empty one that sleeps.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::flags::Awake;
use super::links::{LinkTable, Links, MISSING};
use super::tile::{Change, MARGIN, SIDE, Tile};
use crate::model::geometry::AROUND;
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::store::block::Block;

/// The place of the tile that holds `cell`. Places count tiles from the origin.
pub(super) fn place_of(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE))
}

/// The cells of the tile at `place`.
pub(super) fn area_of(place: Cell) -> Rect {
    let corner = Cell::new(place.x * SIDE, place.y * SIDE);
    Rect::spanning(corner, corner.offset(SIDE - 1, SIDE - 1))
}

pub(super) struct TileMap {
    pub places: Vec<Cell>,
    pub links: LinkTable,
    pub newer: Vec<Tile>,
    pub older: Vec<Tile>,
    /// For the coming step, and for the one after it.
    pub awake: [Awake; 2],
    /// Missing tiles that a change has reached. The coming step needs them.
    pub wanted: Vec<Cell>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl TileMap {
    /// The bytes that a tile takes, with its share of the index and of a snapshot.
    pub const TILE_MEMORY: usize = size_of::<Cell>()
        + size_of::<Links>()
        + 2 * size_of::<Tile>()
        + 16
        + 9 * size_of::<Block>();

    pub fn new() -> Self {
        let mut tiles = Self {
            places: Vec::new(),
            links: LinkTable::default(),
            newer: Vec::new(),
            older: Vec::new(),
            awake: Default::default(),
            wanted: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        };
        // The first tile is `MISSING`.
        tiles.add_unplaced();
        tiles
    }

    /// The number of tiles, counting [`MISSING`].
    pub fn len(&self) -> usize {
        self.places.len()
    }

    fn find(&self, place: Cell) -> Option<u32> {
        self.index
            .find(self.hasher.hash_one(place), |&id| self.places[id as usize] == place)
            .copied()
    }

    /// The tiles that `area` reaches into. It must be small.
    pub fn meeting(&self, area: Rect) -> impl Iterator<Item = usize> {
        let (first, last) = (place_of(area.top_left()), place_of(area.bottom_right()));
        let places =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
        places.filter_map(|place| self.find(place)).map(|id| id as usize)
    }

    pub fn has_tile_for(&self, cell: Cell) -> bool {
        self.find(place_of(cell)).is_some()
    }

    /// Edits with no step between them want the same tiles again and again.
    pub fn shorten_wanted(&mut self) {
        if self.wanted.len() > 2 * AROUND.len() * self.len() {
            self.wanted.sort_unstable();
            self.wanted.dedup();
        }
    }

    fn index(&mut self, id: usize) {
        let hash = |&id: &u32| self.hasher.hash_one(self.places[id as usize]);
        self.index.insert_unique(hash(&(id as u32)), id as u32, hash);
    }

    /// The tile at `place`, which is made if it is missing.
    pub fn tile_at(&mut self, place: Cell) -> usize {
        if let Some(id) = self.find(place) {
            return id as usize;
        }
        let links = AROUND.map(|(dx, dy)| self.find(place.offset(dx, dy)).unwrap_or(MISSING));
        let id = self.add_unplaced();
        self.place(id, place, links);
        self.index(id);
        id
    }

    /// Adds an empty tile that is nowhere yet.
    pub fn add_unplaced(&mut self) -> usize {
        let id = self.len();
        self.places.push(Cell::default());
        self.links.push();
        self.newer.push(Tile::EMPTY);
        self.older.push(Tile::EMPTY);
        for awake in &mut self.awake {
            awake.cover(id + 1);
        }
        id
    }

    /// Puts such a tile among its neighbours. It is not hashed, so only its caller can find it.
    pub fn place(&mut self, id: usize, place: Cell, neighbours: [u32; 8]) {
        self.places[id] = place;
        self.links.connect(id, neighbours);
    }

    /// Adds cells without waking anything, so [`Self::wake_all`] must follow.
    pub fn add_block(&mut self, Block { corner, bits }: Block) {
        let id = self.tile_at(place_of(corner));
        let within = |value: i64| value.rem_euclid(SIDE) as usize / 8;
        self.newer[id].add_block(within(corner.x), within(corner.y), bits);
    }

    pub fn set(&mut self, cell: Cell, alive: bool) {
        let id = self.tile_at(place_of(cell));
        self.set_in(id, cell, alive);
    }

    /// The same, given its tile.
    pub fn set_in(&mut self, id: usize, cell: Cell, alive: bool) {
        let (x, y) = (cell.x.rem_euclid(SIDE) as u32, cell.y.rem_euclid(SIDE) as usize);
        let row = &mut self.newer[id].0[y];
        let bit = 1 << (x + MARGIN);
        if (*row & bit != 0) != alive {
            *row ^= bit;
            self.disturb(id, Change::of_cell(x, y));
        }
    }

    pub fn replace(&mut self, id: usize, tile: Tile) {
        if tile != self.newer[id] {
            self.disturb(id, Change::between(&self.newer[id], &tile));
            self.newer[id] = tile;
        }
    }

    /// Wakes all that sees an edit. The tile itself stays awake for a second step, because its
    /// older copy will then hold the edit, which no step would have made.
    fn disturb(&mut self, id: usize, change: Change) {
        for awake in &self.awake {
            awake.wake(id);
        }
        let neighbours = self.links[id].ids();
        for direction in (0..8).filter(|&direction| change.reaches(direction)) {
            match neighbours[direction] {
                MISSING => self
                    .wanted
                    .push(self.places[id].offset(AROUND[direction].0, AROUND[direction].1)),
                neighbour => self.awake[0].wake(neighbour as usize),
            }
        }
    }

    /// Forgets the past, as if every cell had just been drawn on an empty plane.
    pub fn wake_all(&mut self) {
        self.older.fill(Tile::EMPTY);
        self.wanted.clear();
        (1..self.len()).for_each(|id| self.wake_as_drawn(id));
    }

    /// Wakes all that sees the cells of a tile whose older copy is empty.
    pub fn wake_as_drawn(&mut self, id: usize) {
        if !self.newer[id].is_empty() {
            self.disturb(id, Change::between(&self.newer[id], &Tile::EMPTY));
        }
    }

    /// Drops the empty tiles that sleep, and sorts the rest into short rows or columns. A step then
    /// finds a tile's neighbours in the cache, and mostly in the same thread's share.
    pub fn compact(&mut self) {
        let needed = |&id: &usize| {
            self.awake[0].tiles.is_raised(id)
                || !self.newer[id].is_empty()
                || !self.older[id].is_empty()
        };
        let mut order: Vec<usize> =
            std::iter::once(0).chain((1..self.len()).filter(needed)).collect();
        if self.is_wide() {
            order[1..].sort_by_key(|&id| (self.places[id].x, self.places[id].y));
        } else {
            order[1..].sort_by_key(|&id| self.places[id]);
        }

        fn reorder<T: Copy>(items: &mut Vec<T>, order: &[usize], capacity: usize) {
            let mut kept = Vec::with_capacity(capacity);
            kept.extend(order.iter().map(|&id| items[id]));
            *items = kept;
        }
        // The room to spare is for the tiles that come before the next compaction.
        let capacity = 2 * order.len() + 256;
        reorder(&mut self.places, &order, capacity);
        self.links.reorder(&order, capacity);
        reorder(&mut self.newer, &order, capacity);
        reorder(&mut self.older, &order, capacity);
        for awake in &mut self.awake {
            let old = std::mem::take(awake);
            awake.cover(order.len());
            for id in (0..order.len()).filter(|&id| old.tiles.is_raised(order[id])) {
                awake.wake(id);
            }
        }
        self.index = HashTable::with_capacity(order.len() * 3 / 2);
        for id in 1..self.len() {
            self.index(id);
        }
    }

    fn is_wide(&self) -> bool {
        let area = Rect::around(self.places[1..].iter().copied());
        area.is_some_and(|area| area.width() / 2 > area.height())
    }

    /// The occupied blocks of one row of blocks of a tile.
    pub fn blocks(&self, id: usize, row: usize) -> impl Iterator<Item = Block> + '_ {
        let corner = area_of(self.places[id]).top_left();
        let block = move |column: usize| Block {
            corner: corner.offset(8 * column as i64, 8 * row as i64),
            bits: self.newer[id].block(column, row),
        };
        (0..3).map(block).filter(|block| block.bits != 0)
    }

    fn occupied(&self) -> impl Iterator<Item = usize> + '_ {
        (1..self.len()).filter(|&id| !self.newer[id].is_empty())
    }

    pub fn snapshot(&self) -> Colony {
        let mut order: Vec<usize> = self.occupied().collect();
        order.sort_by_key(|&id| self.places[id]);
        // Growing it would take as long as filling it.
        let mut blocks = Vec::with_capacity(9 * order.len());
        for band in order.chunk_by(|&a, &b| self.places[a].y == self.places[b].y) {
            for row in 0..3 {
                for &id in band.iter() {
                    blocks.extend(self.blocks(id, row));
                }
            }
        }
        Colony::from_sorted(blocks)
    }

    #[inline(always)]
    pub fn population(&self) -> u128 {
        let mut population = 0;
        for tile in &self.newer {
            population += u64::from(tile.population());
        }
        population.into()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let inner = Rect::around(self.occupied().map(|id| self.places[id]))?.grown(-1);
        let outermost = self.occupied().filter(|&id| !inner.contains(self.places[id]));
        let blocks = outermost.flat_map(|id| (0..3).flat_map(move |row| self.blocks(id, row)));
        blocks.map(Block::bounds).reduce(Rect::union)
    }
}
