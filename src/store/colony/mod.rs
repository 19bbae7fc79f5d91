//! Live cells at rest: compact, immutable and cheap to share.

mod builder;
mod edit;
mod raster;
mod sample;
mod states;

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use builder::ColonyBuilder;
pub use raster::Raster;
pub(crate) use states::{MAX_BIT_PLANES, StatesBuilder};

use crate::model::{Cell, Cells, Error, Rect, Result};
use crate::store::block::Block;
use crate::store::tree::{Forest, ForestFull, Root, Tree};

/// A fixed set of live cells, of any size.
///
/// [`Cells`] is the form to edit; this is the form to keep, draw, save and pass between threads.
/// Cloning is free. A colony that comes from a macrocell file or from HashLife stays a tree, so
/// a trillion cells can be measured, drawn and edited without being listed.
///
/// Under a rule of many states it is the cells that are not empty, and each has a
/// [`state`](Self::state) that goes with it through every edit. Otherwise all are in state 1.
///
/// ```
/// use coordlife::{Cell, Colony, Symmetry};
///
/// let row: Colony = [(0, 0), (1, 0), (2, 0)].into_iter().collect();
/// let column = row.transformed(Symmetry::Clockwise, Cell::new(0, 0))?;
/// assert_eq!(row.union(&column).population(), 5);
/// # Ok::<(), coordlife::Error>(())
/// ```
#[derive(Clone)]
pub struct Colony {
    form: Arc<Form>,
    population: u128,
    bounds: Option<Rect>,
    /// One colony for each bit of the states. There are none if every cell is in state 1.
    bit_planes: Option<Arc<[Colony]>>,
}

pub(crate) enum Form {
    /// Occupied blocks, each once, in reading order.
    Blocks(Vec<Block>),
    Tree(Tree),
}

impl Colony {
    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// Whether nothing lives.
    pub fn is_empty(&self) -> bool {
        self.population == 0
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Whether `cell` is alive.
    pub fn contains(&self, cell: Cell) -> bool {
        match self.form() {
            Form::Blocks(blocks) => {
                let Block { corner, bits } = Block::of_cell(cell);
                let place = blocks.binary_search_by_key(&corner, |block| block.corner);
                place.is_ok_and(|place| blocks[place].bits & bits != 0)
            }
            Form::Tree(tree) => tree.contains(cell),
        }
    }

    /// The live cells, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.each_block().flat_map(Block::cells)
    }

    /// The live cells within `area`, in no particular order. It costs what is in the area.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Cell> + '_ {
        self.blocks_near(area).flat_map(Block::cells).filter(move |&cell| area.contains(cell))
    }

    /// The bytes that it takes.
    pub fn memory(&self) -> usize {
        let own = match self.form() {
            Form::Blocks(blocks) => size_of_val(&blocks[..]),
            Form::Tree(tree) => tree.memory(),
        };
        own + self
            .bit_planes
            .iter()
            .flat_map(|bit_planes| bit_planes.iter())
            .map(Colony::memory)
            .sum::<usize>()
    }

    pub(crate) fn form(&self) -> &Form {
        &self.form
    }

    /// `blocks` must be occupied, distinct and in reading order.
    pub(crate) fn from_sorted(mut blocks: Vec<Block>) -> Self {
        debug_assert!(blocks.is_sorted_by(|a, b| a.corner < b.corner));
        blocks.shrink_to_fit();
        let population = blocks.iter().map(|block| u64::from(block.bits.count_ones())).sum::<u64>();
        let bounds = blocks.iter().map(|block| block.bounds()).reduce(Rect::union);
        Self {
            form: Arc::new(Form::Blocks(blocks)),
            population: population.into(),
            bounds,
            bit_planes: None,
        }
    }

    pub(crate) fn from_root(forest: &Forest, root: Root) -> Self {
        let tree = Tree::copy(forest, root);
        let population = tree.population(tree.root().id);
        let bounds = tree.bounds(tree.root());
        Self { form: Arc::new(Form::Tree(tree)), population, bounds, bit_planes: None }
    }

    /// The occupied blocks that meet `area`, and perhaps a few beside it.
    pub(crate) fn blocks_near(&self, area: Rect) -> Box<dyn Iterator<Item = Block> + '_> {
        match self.form() {
            Form::Blocks(blocks) => Box::new(rows_within(blocks, area).flatten().copied()),
            Form::Tree(tree) => Box::new(tree.blocks(area)),
        }
    }

    /// Every occupied block, in no particular order.
    pub(crate) fn each_block(&self) -> impl Iterator<Item = Block> + '_ {
        self.bounds.into_iter().flat_map(|bounds| self.blocks_near(bounds))
    }

    /// How many blocks are occupied.
    pub(crate) fn block_count(&self) -> u128 {
        match self.form() {
            Form::Blocks(blocks) => blocks.len() as u128,
            Form::Tree(tree) => tree.block_count(),
        }
    }

    /// Every occupied block in reading order, unless listing them takes more than `limit` bytes.
    pub(crate) fn blocks(&self, limit: usize) -> Result<Cow<'_, [Block]>> {
        match self.form() {
            Form::Blocks(blocks) => Ok(Cow::Borrowed(blocks)),
            Form::Tree(tree) if tree.block_count() > (limit / size_of::<Block>()) as u128 => {
                Err(Error::Memory { limit })
            }
            Form::Tree(_) => {
                let mut blocks: Vec<_> = self.each_block().collect();
                blocks.sort_unstable_by_key(|block| block.corner);
                Ok(Cow::Owned(blocks))
            }
        }
    }

    /// Builds this colony in `forest`.
    pub(crate) fn build_in(&self, forest: &mut Forest, limit: usize) -> Result<Root> {
        let root = match self.form() {
            Form::Blocks(blocks) => forest.assemble(blocks, limit),
            Form::Tree(tree) => {
                let root = forest.import(tree);
                forest.check(limit).map(|()| root)
            }
        };
        root.map_err(|ForestFull| Error::Memory { limit })
    }
}

/// For each row of `blocks`, the stretch that meets `area`.
fn rows_within(mut blocks: &[Block], area: Rect) -> impl Iterator<Item = &[Block]> {
    let (first, last) = (Block::of_cell(area.top_left()).corner, area.bottom_right());
    blocks = &blocks[blocks.partition_point(|block| block.corner < first)..];
    std::iter::from_fn(move || {
        let y = blocks.first().filter(|block| block.corner <= last)?.corner.y;
        // Doubling first keeps a short row cheap, however many rows follow it.
        let mut reach = 1;
        while blocks.get(reach).is_some_and(|block| block.corner.y == y) {
            reach *= 2;
        }
        let length = blocks[..reach.min(blocks.len())].partition_point(|block| block.corner.y == y);
        let row = blocks.split_off(..length)?;
        let row = &row[row.partition_point(|block| block.corner.x < first.x)..];
        Some(&row[..row.partition_point(|block| block.corner.x <= last.x)])
    })
}

impl Default for Colony {
    fn default() -> Self {
        Self::from_sorted(Vec::new())
    }
}

impl From<&Cells> for Colony {
    fn from(cells: &Cells) -> Self {
        cells.iter().collect()
    }
}

impl From<&Colony> for Cells {
    /// It lists every cell, so cut a huge colony down with [`Colony::inside`] first.
    fn from(colony: &Colony) -> Self {
        colony.cells().collect()
    }
}

impl PartialEq for Colony {
    fn eq(&self, other: &Self) -> bool {
        if self.has_states() || other.has_states() {
            return self.bit_planes == other.bit_planes;
        }
        Arc::ptr_eq(&self.form, &other.form)
            || ((self.population, self.bounds) == (other.population, other.bounds)
                && self.toggled(other).is_empty())
    }
}

impl Eq for Colony {}

impl Hash for Colony {
    /// Beyond a million cells only the population and the bounds count, so hashing is always quick.
    fn hash<H: Hasher>(&self, state: &mut H) {
        const MAX_HASHED_CELLS: u128 = 1 << 20;
        self.population.hash(state);
        self.bounds.hash(state);
        if self.population <= MAX_HASHED_CELLS
            && let Ok(blocks) = self.blocks(usize::MAX)
        {
            blocks.hash(state);
        }
    }
}

impl std::fmt::Debug for Colony {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut some: Vec<Cell> = self.cells().take(200).collect();
        some.sort_unstable();
        write!(f, "Colony of {}:", self.population)?;
        for cell in some {
            write!(f, " {cell}")?;
            if self.has_states() {
                write!(f, "={}", self.state(cell))?;
            }
        }
        Ok(())
    }
}
