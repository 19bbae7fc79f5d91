//! The tiles, hashed by their corners; which of them are awake; and the way to and from a colony.

use hashbrown::HashMap;

use super::around::Around;
use super::edges::{self, Edge};
use super::layout::{Layout, WORD};
use crate::engine::Halt;
use crate::model::geometry::AROUND;
use crate::model::{Board, Cell, Rect};
use crate::store::Colony;
use crate::store::block::Block;

pub(super) type TileId = u32;

/// The tile that stands for every missing one. It stays empty.
const MISSING: TileId = 0;
/// What a tile takes beyond its planes.
const BYTES_A_TILE: usize = 200;
/// Empty tiles are dropped when there are twice as many tiles as were last kept, and this many more.
const SPARE_TILES: usize = 64;

struct Tile {
    corner: Cell,
    /// Its neighbours, in reading order.
    links: [TileId; 8],
    /// Whether it is on the list of those that are awake.
    is_awake: bool,
    /// The present generation, and the one before; or the other way round.
    generations: [Box<[u64]>; 2],
}

pub(super) struct PlaneMap {
    pub layout: Layout,
    board: Option<Board>,
    ids: HashMap<Cell, TileId>,
    tiles: Vec<Tile>,
    /// Which of each tile's generations is the present.
    newer: usize,
    /// The tiles that the next generation must step, and the corners of those that it must make first.
    awake: Vec<TileId>,
    wanted: Vec<Cell>,
    last_kept: usize,
}

impl PlaneMap {
    pub fn new(layout: Layout, board: Option<Board>) -> Self {
        Self {
            layout,
            board,
            ids: HashMap::new(),
            tiles: vec![Tile::new(Cell::default(), layout)],
            newer: 0,
            awake: Vec::new(),
            wanted: Vec::new(),
            last_kept: 0,
        }
    }

    /// How many tiles fit in `memory`, beside a snapshot of them.
    fn most_tiles(&self, memory: usize) -> usize {
        let planes = self.layout.digits + 1;
        let bytes_a_word = 2 * size_of::<u64>() + size_of::<Block>();
        memory / (planes * self.layout.plane() * bytes_a_word + BYTES_A_TILE)
    }

    pub fn load(&mut self, colony: &Colony, limit: usize) -> Result<(), Halt> {
        let layout = self.layout;
        let most_tiles = self.most_tiles(limit);
        if colony.block_count() > most_tiles as u128 * layout.plane() as u128 {
            return Err(Halt::OutOfMemory);
        }
        for (digit, cells) in colony.digits().iter().enumerate() {
            for block in cells.each_block() {
                let id = self.tile_at(layout.corner(block.corner));
                let (word, bit) = layout.place(block.corner);
                let tile = &mut self.tiles[id as usize].generations[self.newer];
                let words = tile[digit * layout.plane() + word..].iter_mut().step_by(layout.row());
                for (word, row) in words.zip(block.bits.to_le_bytes()) {
                    *word |= u64::from(row) << bit;
                }
                if self.ids.len() > most_tiles {
                    return Err(Halt::OutOfMemory);
                }
            }
        }
        let mut near_edge = Vec::new();
        for id in 1..self.tiles.len() as TileId {
            let occupied = self.occupied(&self.tiles[id as usize], layout.digits);
            self.wake(id, layout.bounds(&occupied));
            if let Some(edge) = self.edge_in(id) {
                edge.add_cells_near(&occupied, &mut near_edge);
            }
        }
        self.copy_across_edges(&near_edge);
        Ok(())
    }

    /// The tile at `corner`, which is made if need be.
    fn tile_at(&mut self, corner: Cell) -> TileId {
        if let Some(&id) = self.ids.get(&corner) {
            return id;
        }
        self.add(Tile::new(corner, self.layout))
    }

    fn add(&mut self, mut tile: Tile) -> TileId {
        let id = self.tiles.len() as TileId;
        for direction in 0..AROUND.len() {
            let beside = self.ids.get(&self.corner_beside(tile.corner, direction));
            tile.links[direction] = beside.copied().unwrap_or(MISSING);
            if let Some(&beside) = beside {
                self.tiles[beside as usize].links[7 - direction] = id;
            }
        }
        self.ids.insert(tile.corner, id);
        self.tiles.push(tile);
        id
    }

    fn corner_beside(&self, corner: Cell, direction: usize) -> Cell {
        let (dx, dy) = AROUND[direction];
        corner.offset(dx * self.layout.side as i64, dy * self.layout.side as i64)
    }

    fn is_on_board(&self, corner: Cell) -> bool {
        self.board
            .is_none_or(|board| board.area().intersection(self.layout.square(corner)).is_some())
    }

    /// Wakes every tile that can see a change within `changed`, which counts from the corner of tile `id`.
    #[inline]
    fn wake(&mut self, id: TileId, changed: Option<Rect>) {
        let Some(changed) = changed else { return };
        let seen = changed.grown(self.layout.reach as i64);
        let side = self.layout.side as i64;
        let across = [seen.left < 0, true, seen.right >= side];
        let down = [seen.top < 0, true, seen.bottom >= side];
        self.wake_one(id);
        for (direction, (dx, dy)) in AROUND.into_iter().enumerate() {
            if across[(dx + 1) as usize] && down[(dy + 1) as usize] {
                let tile = &self.tiles[id as usize];
                match tile.links[direction] {
                    MISSING => self.wanted.push(self.corner_beside(tile.corner, direction)),
                    beside => self.wake_one(beside),
                }
            }
        }
    }

    #[inline]
    fn wake_one(&mut self, id: TileId) {
        if !std::mem::replace(&mut self.tiles[id as usize].is_awake, true) {
            self.awake.push(id);
        }
    }

    /// Makes the tiles that life is about to reach, unless that takes more than `memory`.
    pub fn make_wanted_tiles(&mut self, memory: usize) -> Result<(), Halt> {
        let most_tiles = self.most_tiles(memory);
        if self.ids.len() > 2 * self.last_kept + SPARE_TILES {
            self.drop_empty_tiles();
        }
        let mut may_drop = true;
        while let Some(&corner) = self.wanted.last() {
            if self.is_on_board(corner) {
                if self.ids.len() >= most_tiles && std::mem::take(&mut may_drop) {
                    self.drop_empty_tiles();
                }
                if self.ids.len() >= most_tiles {
                    return Err(Halt::OutOfMemory);
                }
                let id = self.tile_at(corner);
                self.wake_one(id);
            }
            self.wanted.pop();
        }
        Ok(())
    }

    fn drop_empty_tiles(&mut self) {
        let digits = self.layout.digits * self.layout.plane();
        let has_cells = |words: &[u64]| words[..digits].iter().any(|&word| word != 0);
        self.ids.clear();
        self.awake.clear();
        for tile in self.tiles.split_off(1) {
            let is_awake = tile.is_awake;
            if is_awake || tile.generations.iter().any(|words| has_cells(words)) {
                let id = self.add(tile);
                self.awake.extend(is_awake.then_some(id));
            }
        }
        self.last_kept = self.ids.len();
    }

    /// The tiles of the board that are awake, or else `all` of them.
    pub fn take_awake(&mut self, all: bool) -> Vec<TileId> {
        let mut awake = Vec::with_capacity(self.awake.len());
        std::mem::swap(&mut awake, &mut self.awake);
        for &id in &awake {
            self.tiles[id as usize].is_awake = false;
        }
        if all {
            awake = (1..self.tiles.len() as TileId).collect();
        }
        awake.retain(|&id| self.is_on_board(self.tiles[id as usize].corner));
        awake
    }

    pub fn take_older(&mut self, id: TileId) -> Box<[u64]> {
        std::mem::take(&mut self.tiles[id as usize].generations[1 - self.newer])
    }

    /// Gives a tile its next generation, which has `changed` so much from the one that was taken.
    pub fn put_older(&mut self, id: TileId, cells: Box<[u64]>, changed: Option<Rect>) {
        self.tiles[id as usize].generations[1 - self.newer] = cells;
        self.wake(id, changed);
    }

    #[inline]
    pub fn around<'a>(&'a self, id: TileId, older: &'a [u64], is_new: bool) -> Around<'a> {
        let own = &self.tiles[id as usize];
        let mut tiles = [&*own.generations[self.newer]; 9];
        for (direction, &link) in own.links.iter().enumerate() {
            tiles[direction + direction / 4] = &self.tiles[link as usize].generations[self.newer];
        }
        Around { layout: self.layout, tiles, older: (!is_new).then_some(older) }
    }

    /// Where the edge of the board is in or near a tile, if it is.
    pub fn edge_in(&self, id: TileId) -> Option<Edge> {
        Edge::in_tile(self.board?, self.tiles[id as usize].corner, self.layout)
    }

    /// Makes the next generation the present.
    pub fn end_generation(&mut self, changed_at_edge: &mut Vec<Cell>) {
        self.newer = 1 - self.newer;
        self.copy_across_edges(changed_at_edge);
        changed_at_edge.clear();
    }

    /// Copies each of `cells` to the spots off the board that stand for it.
    fn copy_across_edges(&mut self, cells: &[Cell]) {
        let Some(board) = self.board else { return };
        let layout = self.layout;
        let mut from = MISSING;
        let mut to = MISSING;
        for &cell in cells {
            from = self.tile_like(from, cell);
            let (word, bit) = layout.place(cell);
            for ghost in edges::ghosts(board, cell, layout.reach) {
                to = self.tile_like(to, ghost);
                let (ghost_word, ghost_bit) = layout.place(ghost);
                for plane in (0..=layout.digits).map(|plane| plane * layout.plane()) {
                    let value = self.tiles[from as usize].generations[self.newer][plane + word];
                    let copy =
                        &mut self.tiles[to as usize].generations[self.newer][plane + ghost_word];
                    *copy = *copy & !(1 << ghost_bit) | (value >> bit & 1) << ghost_bit;
                }
                let corner = layout.corner(ghost);
                self.wake(to, Some(Rect::of_cell(ghost.offset(-corner.x, -corner.y))));
            }
        }
    }

    /// The tile that holds `cell`, which is most likely the `last`.
    fn tile_like(&mut self, last: TileId, cell: Cell) -> TileId {
        let corner = self.layout.corner(cell);
        let is_same = last != MISSING && self.tiles[last as usize].corner == corner;
        if is_same { last } else { self.tile_at(corner) }
    }

    /// The plane of the cells on the board in which any of the first so many `digits` is 1.
    fn occupied(&self, tile: &Tile, digits: usize) -> Vec<u64> {
        self.union_of(tile, 0..digits)
    }

    fn union_of(&self, tile: &Tile, digits: std::ops::Range<usize>) -> Vec<u64> {
        let size = self.layout.plane();
        let mut union = vec![0; size];
        for digit in digits {
            for (any, word) in union.iter_mut().zip(&tile.generations[self.newer][digit * size..]) {
                *any |= word;
            }
        }
        if let Some(edge) =
            self.board.and_then(|board| Edge::in_tile(board, tile.corner, self.layout))
        {
            edge.clear_what_is_beyond(&mut union);
        }
        union
    }

    /// How many cells have a 1 among their first so many `digits`.
    pub fn count(&self, digits: usize) -> u128 {
        let words = self.tiles.iter().flat_map(|tile| self.occupied(tile, digits));
        words.map(|word| u64::from(word.count_ones())).sum::<u64>().into()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let of_tile = |tile: &Tile| {
            let bounds = self.layout.bounds(&self.occupied(tile, self.layout.digits))?;
            Some(bounds.translated(tile.corner.x, tile.corner.y))
        };
        self.tiles.iter().filter_map(of_tile).reduce(Rect::union)
    }

    pub fn snapshot(&self) -> Colony {
        let mut tiles: Vec<&Tile> = self.tiles[1..].iter().collect();
        tiles.sort_unstable_by_key(|tile| tile.corner);
        let digits = self.layout.digits;
        let occupied = self.colony_of(&tiles, 0..digits);
        if digits == 1 {
            return occupied;
        }
        occupied.with_digits(
            (0..digits).map(|digit| self.colony_of(&tiles, digit..digit + 1)).collect(),
        )
    }

    /// The cells of `tiles`, which are in reading order, in which any of `digits` is 1.
    fn colony_of(&self, tiles: &[&Tile], digits: std::ops::Range<usize>) -> Colony {
        let row = self.layout.row();
        let mut blocks = Vec::new();
        for band in tiles.chunk_by(|a, b| a.corner.y == b.corner.y) {
            let planes: Vec<Vec<u64>> =
                band.iter().map(|tile| self.union_of(tile, digits.clone())).collect();
            for y in (0..self.layout.side).step_by(8) {
                for (tile, plane) in band.iter().zip(&planes) {
                    for word in 0..row {
                        let rows = std::array::from_fn(|dy| plane[(y + dy) * row + word]);
                        add_blocks(
                            rows,
                            tile.corner.offset((word * WORD) as i64, y as i64),
                            &mut blocks,
                        );
                    }
                }
            }
        }
        Colony::from_sorted(blocks)
    }
}

/// Adds the occupied blocks of eight `rows` of a word each.
fn add_blocks(rows: [u64; 8], corner: Cell, blocks: &mut Vec<Block>) {
    let any = rows.iter().fold(0, |any, row| any | row);
    for x in (0..WORD).step_by(8).filter(|x| any >> x & 0xFF != 0) {
        let bits = u64::from_le_bytes(rows.map(|row| (row >> x) as u8));
        blocks.push(Block { corner: corner.offset(x as i64, 0), bits });
    }
}

impl Tile {
    fn new(corner: Cell, layout: Layout) -> Self {
        let generations = [layout.empty_tile(), layout.empty_tile()];
        Self { corner, links: [MISSING; 8], is_awake: false, generations }
    }
}
