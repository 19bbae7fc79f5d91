//! Quadtrees in which equal squares are stored once.
//!
//! A square of *level* `n` is 2^n cells wide. Level 5 is a [`Leaf`] of bits. A higher square is a
//! branch: the ids of its four quarters. A [`Root`] is centred on the origin.
//!
//! A [`Forest`] builds squares, and a [`Tree`] is one finished root. Neither knows any rule. A forest can
//! also be built on leaves of states.

mod edit;
mod forest;
mod frozen;
mod index;
mod shared;
mod states;
mod sweep;

pub(crate) use forest::{Counts, Forest};
pub(crate) use frozen::Tree;
pub(crate) use shared::{FreeIds, SharedForest};
pub(crate) use states::{DigitIds, DigitTrees, StateLeaf};
pub(crate) use sweep::Survivors;

use hashbrown::HashMap;

use crate::model::{Cell, Rect};
use crate::store::block::Block;

/// Names a square within one forest or tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty square of every level.
    pub const EMPTY: Id = Id(0);
    /// Marks leaves, so that equal quarters always mean an equal level.
    const LEAF: u32 = 1 << 31;
    /// Marks two squares that lie on each other. They are stored as the first quarters of a branch,
    /// and only a [`SharedForest`] makes or reads them.
    const OVERLAY: u32 = 1 << 30;

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    fn index(self) -> usize {
        (self.0 & !(Self::LEAF | Self::OVERLAY)) as usize
    }
}

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

pub(crate) const NOTHING: Quarters = [Id::EMPTY; 4];

/// All 128 bits of `quarters`, which compare without a branch for each.
#[inline]
pub(crate) fn packed(quarters: Quarters) -> u128 {
    bytemuck::cast(quarters)
}

#[inline]
pub(crate) fn is_nothing(quarters: Quarters) -> bool {
    packed(quarters) == 0
}

#[inline]
pub(crate) fn has_overlay(quarters: Quarters) -> bool {
    packed(quarters) & packed([Id(Id::OVERLAY); 4]) != 0
}

/// Digits of pi and of the golden ratio: numbers with no pattern in their bits.
const SALTS: [u64; 2] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7345];
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// A hash of `quarters` whose high bits are the well-mixed ones.
#[inline]
pub(crate) fn hash(quarters: Quarters) -> u64 {
    let [north, south]: [u64; 2] = bytemuck::cast(quarters);
    mix(north ^ SALTS[0], south ^ SALTS[1]).wrapping_mul(GOLDEN)
}

#[inline]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// What the smallest squares of a tree are made of. All zeros is the empty one.
pub(crate) trait LeafCells: bytemuck::Pod + Eq + Send + Sync {
    const LEVEL: u32;

    /// Its high bits are the well-mixed ones.
    fn hash(&self) -> u64;

    /// The leaf in the middle of four.
    fn middle(quarters: [&Self; 4]) -> Self;

    /// Combines two leaves byte by byte.
    #[inline]
    fn merged(mut self, other: &Self, merge: impl Fn(u8, u8) -> u8) -> Self {
        let bytes = bytemuck::bytes_of_mut(&mut self);
        for (byte, &other) in bytes.iter_mut().zip(bytemuck::bytes_of(other)) {
            *byte = merge(*byte, other);
        }
        self
    }

    #[inline]
    fn is_empty(&self) -> bool {
        bytemuck::bytes_of(self).iter().fold(0, |any, byte| any | byte) == 0
    }
}

/// A 32×32 square. Bit `x` of word `y` is the cell (x, y).
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Leaf(pub [u32; 32]);

impl Leaf {
    pub const EMPTY: Leaf = Leaf([0; 32]);

    /// The 8×8 block in the given column and row of blocks.
    pub fn block(&self, column: usize, row: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|y| (self.0[8 * row + y] >> (8 * column)) as u8))
    }

    /// Brings the cells of `bits` alive in the given column and row of blocks.
    pub fn add_block(&mut self, column: usize, row: usize, bits: u64) {
        for (word, byte) in self.0[8 * row..].iter_mut().zip(bits.to_le_bytes()) {
            *word |= u32::from(byte) << (8 * column);
        }
    }

    /// The blocks with life in them, when the leaf's top-left cell is `corner`.
    pub fn blocks(&self, corner: Cell) -> impl Iterator<Item = Block> + '_ {
        let block = move |i: usize| Block {
            corner: corner.offset(i as i64 % 4 * 8, i as i64 / 4 * 8),
            bits: self.block(i % 4, i / 4),
        };
        (0..16).map(block).filter(|block| block.bits != 0)
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The 32×32 square that starts `x` across and `y` down in four leaves. Both are below 32.
    pub fn window([nw, ne, sw, se]: [&Leaf; 4], x: u32, y: u32) -> Leaf {
        let join = |rows: &mut [u32], west: &[u32], east: &[u32]| {
            for (row, (&west, &east)) in rows.iter_mut().zip(west.iter().zip(east)) {
                *row = west >> x | east << 1 << (31 - x);
            }
        };
        let mut window = Leaf::EMPTY;
        let y = y as usize;
        let (north, south) = window.0.split_at_mut(32 - y);
        join(north, &nw.0[y..], &ne.0[y..]);
        join(south, &sw.0, &se.0);
        window
    }
}

impl LeafCells for Leaf {
    const LEVEL: u32 = 5;

    #[inline]
    fn hash(&self) -> u64 {
        let pairs: [[u64; 2]; 8] = bytemuck::cast(*self);
        let mixed = |([a, b], place): ([u64; 2], u64)| {
            mix(a ^ SALTS[0].wrapping_mul(place), b ^ SALTS[1].wrapping_mul(place))
        };
        pairs.into_iter().zip(1..).map(mixed).fold(0, |all, part| all ^ part).wrapping_mul(GOLDEN)
    }

    fn middle(quarters: [&Self; 4]) -> Self {
        Self::window(quarters, 16, 16)
    }
}

/// A square that covers −2^(level−1) up to 2^(level−1) each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Root {
    pub id: Id,
    /// At least 6, so that leaves lie on multiples of 32.
    pub level: u32,
}

impl Root {
    pub const EMPTY: Root = Root { id: Id::EMPTY, level: Leaf::LEVEL + 1 };

    fn square(self) -> Square {
        let half = 1 << (self.level - 1);
        Square { id: self.id, level: self.level, left: -half, top: -half }
    }

    /// The lowest level of a root that covers `rect`.
    fn level_for(rect: Rect) -> u32 {
        let bits = |value: i64| 65 - (value ^ value >> 63).leading_zeros();
        [rect.left, rect.top, rect.right, rect.bottom]
            .map(bits)
            .into_iter()
            .fold(Self::EMPTY.level, u32::max)
    }
}

/// A square in its place. A root can be wider than `i64` reaches, though its live cells cannot.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    pub id: Id,
    pub level: u32,
    pub left: i128,
    pub top: i128,
}

impl Square {
    /// Quarter number `i` of this square, which holds `id`.
    fn quarter(self, i: usize, id: Id) -> Square {
        let level = self.level - 1;
        let (across, down) = ((i as i128 % 2) << level, (i as i128 / 2) << level);
        Square { id, level, left: self.left + across, top: self.top + down }
    }

    fn meets(self, rect: Rect) -> bool {
        let meets = |start: i128, first: i64, last: i64| {
            start <= last.into() && start + (1 << self.level) > first.into()
        };
        meets(self.left, rect.left, rect.right) && meets(self.top, rect.top, rect.bottom)
    }

    /// The top-left cell of a square that is within the range of `i64`.
    pub fn corner(self) -> Cell {
        Cell::new(self.left as i64, self.top as i64)
    }
}

/// The squares themselves. Entry 0 of each list is empty.
#[derive(Clone)]
pub(crate) struct Squares<L = Leaf> {
    branches: Vec<Quarters>,
    leaves: Vec<L>,
}

impl<L: LeafCells> Default for Squares<L> {
    fn default() -> Self {
        Self { branches: vec![NOTHING], leaves: vec![L::zeroed()] }
    }
}

impl<L: LeafCells> Squares<L> {
    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.branches[id.index()]
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &L {
        &self.leaves[id.index()]
    }

    /// The quarters of `quarters`, as four rows of four.
    pub fn sixteenths(&self, quarters: Quarters) -> SquareGrid<4> {
        SquareGrid::of(quarters.map(|id| self.quarters(id)))
    }

    /// The sum of `count` over the leaves under `root`. Each different branch is added up once.
    pub fn count_cells(&self, root: Root, count: impl Fn(&L) -> u32) -> u128 {
        self.count_square(root.id, &count, &mut HashMap::new())
    }

    fn count_square(
        &self,
        id: Id,
        count: &impl Fn(&L) -> u32,
        done: &mut HashMap<Id, u128>,
    ) -> u128 {
        if id.is_empty() {
            return 0;
        } else if id.is_leaf() {
            return count(self.leaf(id)).into();
        } else if let Some(&sum) = done.get(&id) {
            return sum;
        }
        let sums = self.quarters(id).map(|quarter| self.count_square(quarter, count, done));
        let sum = sums.into_iter().fold(0, u128::saturating_add);
        done.insert(id, sum);
        sum
    }

    pub fn counts(&self) -> Counts {
        Counts { branches: self.branches.len(), leaves: self.leaves.len() }
    }

    fn memory(&self) -> usize {
        size_of_val(&self.branches[..]) + size_of_val(&self.leaves[..])
    }
}

/// `N` rows of `N` squares.
#[derive(Clone, Copy)]
pub(crate) struct SquareGrid<const N: usize>(pub [[Id; N]; N]);

impl SquareGrid<4> {
    /// The grid in which these are the quarters of the four quarters.
    #[inline(always)]
    fn of([a, b, c, d]: [Quarters; 4]) -> Self {
        SquareGrid([
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ])
    }
}

impl<const N: usize> SquareGrid<N> {
    /// The two-by-two group whose north-west square is in `column` and `row`.
    #[inline]
    pub fn group(&self, column: usize, row: usize) -> Quarters {
        let (upper, lower) = (&self.0[row], &self.0[row + 1]);
        [upper[column], upper[column + 1], lower[column], lower[column + 1]]
    }
}

/// The squares of a forest outgrew their memory.
#[derive(Debug)]
pub(crate) struct ForestFull;
