//! Separates a plot that repeats into its objects.
//!
//! The footprint is every cell that lives at any time in the cycle. Clusters of it that are three
//! or more apart never share a neighbour, so each runs as it would alone, and can be looked up by its cells.

use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::analysis::census::object_cache::{ObjectCache, from_first_cell};
use crate::analysis::census::placed::ObjectShape;
use crate::engine::{Cycle, Rows};
use crate::model::rule::GridSymmetry;
use crate::model::{Automaton, Cell, Options, Rect, TwoStateRule};
use crate::store::block::ones;

/// A soup is given up if its ash covers a larger area, or if one cluster is taller.
const MAX_AREA: u128 = 1 << 22;
const MAX_HEIGHT: usize = 64;
/// The column of a cluster's first cell, in rows of 64.
const MIDDLE: usize = 32;
/// The most clusters that are remembered, and about how much memory each takes.
const MAX_KNOWN: usize = 50_000;
const BYTES_PER_CLUSTER: usize = 500;

/// A rectangle of cells, in rows of whole words. It has an empty word at each end of a row, and empty
/// rows below.
#[derive(Default)]
struct Layer {
    words: Vec<u64>,
    /// The words in a row.
    stride: usize,
}

impl Layer {
    fn reset(&mut self, area: Rect) {
        self.stride = area.width().div_ceil(64) as usize + 2;
        self.words.clear();
        self.words.resize(self.stride * (area.height() as usize + 3), 0);
    }

    /// The 64 cells that start `y` rows below the cell whose index in the layer is `bit`.
    fn row(&self, bit: usize, y: usize) -> u64 {
        let word = bit / 64 + y * self.stride;
        ((u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word])) >> (bit % 64))
            as u64
    }

    fn toggle(&mut self, bit: usize, y: usize, cells: u64) {
        let word = bit / 64 + y * self.stride;
        let cells = u128::from(cells) << (bit % 64);
        self.words[word] ^= cells as u64;
        self.words[word + 1] ^= (cells >> 64) as u64;
    }

    /// Fills `rows` with the cluster whose first cell is in the middle of the row at `bit`. Cells are in
    /// a cluster if steps of up to two join them. Returns the cluster's height, unless it does not fit.
    fn cluster(&self, bit: usize, rows: &mut [u64; MAX_HEIGHT + 2]) -> Option<usize> {
        rows[0] = 1 << MIDDLE;
        let mut height = 1;
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let mut y: usize = 0;
            while y < height + 2 {
                let near =
                    rows[y.saturating_sub(2)..height.min(y + 3)].iter().fold(0, |a, b| a | b);
                let row = (near | near << 1 | near << 2 | near >> 1 | near >> 2) & self.row(bit, y);
                if row != *rows.get(y)? {
                    rows[y] = row;
                    height = height.max(y + 1);
                    has_grown = true;
                }
                y += 1;
            }
        }
        let edges = 0b11 | 0b11 << 62;
        rows[..height].iter().all(|row| row & edges == 0).then_some(height)
    }
}

/// The one orientation of `cells` that stands for all, in reading order, with its first cell at (0, 0).
fn upright(cells: impl Iterator<Item = Cell>, symmetries: &[GridSymmetry]) -> Option<Vec<Cell>> {
    let cells = Vec::from_iter(cells);
    let turned = |symmetry: &GridSymmetry| {
        let mut cells = Vec::from_iter(cells.iter().map(|&cell| symmetry.apply(cell)));
        cells.sort_unstable();
        from_first_cell(&cells).1
    };
    symmetries.iter().map(turned).min()
}

pub(super) struct Ash {
    cells: Layer,
    footprint: Layer,
    cache: ObjectCache,
    /// For the rows of a cluster, its index in `contents`.
    known: HashMap<Box<[u64]>, usize>,
    /// The same for its [`upright`] cells. Turning a new cluster is much quicker than splitting it.
    upright: HashMap<Vec<Cell>, usize>,
    symmetries: Vec<GridSymmetry>,
    contents: Vec<Vec<Arc<ObjectShape>>>,
    max_known: usize,
    /// The clusters of the last plot.
    found: Vec<usize>,
}

impl Ash {
    pub fn new(rule: TwoStateRule, options: &Options) -> Self {
        Self {
            cells: Layer::default(),
            footprint: Layer::default(),
            cache: ObjectCache::new(rule, options),
            known: HashMap::new(),
            upright: HashMap::new(),
            symmetries: Automaton::from(rule).symmetries(),
            contents: Vec::new(),
            max_known: MAX_KNOWN.min(options.max_memory / 2 / BYTES_PER_CLUSTER),
            found: Vec::new(),
        }
    }

    pub fn objects(&self) -> impl Iterator<Item = &ObjectShape> {
        self.found.iter().flat_map(|&cluster| &self.contents[cluster]).map(|shape| &**shape)
    }

    /// Finds the objects of a `cycle` of that `period`.
    pub fn separate(&mut self, cycle: &Cycle, period: u64) -> Option<()> {
        self.found.clear();
        if self.known.len() > self.max_known {
            self.known.clear();
            self.upright.clear();
            self.contents.clear();
            self.cache.forget();
        }
        self.draw(cycle)?;
        for word in 0..self.footprint.words.len() {
            while self.footprint.words[word] != 0 {
                let bit = 64 * word + self.footprint.words[word].trailing_zeros() as usize - MIDDLE;
                let mut rows = [0; _];
                let height = self.footprint.cluster(bit, &mut rows)?;
                for (y, row) in rows[..height].iter_mut().enumerate() {
                    self.footprint.toggle(bit, y, *row);
                    *row &= self.cells.row(bit, y);
                }
                let cluster = self.look_up(&rows[..height], period)?;
                self.found.push(cluster);
            }
        }
        Some(())
    }

    fn draw(&mut self, cycle: &Cycle) -> Option<()> {
        let tiles = cycle.cells_and_footprint();
        let corners = tiles.clone().flat_map(|[Rows { corner, rows }, _]| {
            [corner, corner.offset(i64::from(u32::BITS), rows.len() as i64)]
        });
        let area = Rect::around(corners).unwrap_or(Rect::of_cell(Cell::default()));
        if area.area() > MAX_AREA {
            return None;
        }
        self.cells.reset(area);
        self.footprint.reset(area);
        for [cells, footprint] in tiles {
            let bit = 64 + (cells.corner.x - area.left) as usize;
            let top = (cells.corner.y - area.top) as usize;
            for (y, (&alive, &ever)) in (top..).zip(cells.rows.iter().zip(footprint.rows)) {
                self.cells.toggle(bit, y, alive.into());
                self.footprint.toggle(bit, y, ever.into());
            }
        }
        Some(())
    }

    fn look_up(&mut self, rows: &[u64], period: u64) -> Option<usize> {
        if let Some(&cluster) = self.known.get(rows) {
            return Some(cluster);
        }
        let cells =
            (0..).zip(rows).flat_map(|(y, &row)| ones(row).map(move |x| Cell::new(x.into(), y)));
        let cluster = match self.upright.entry(upright(cells, &self.symmetries)?) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                self.contents.push(self.cache.shapes_in(entry.key().clone(), period as usize)?);
                *entry.insert(self.contents.len() - 1)
            }
        };
        self.known.insert(rows.into(), cluster);
        Some(cluster)
    }
}
