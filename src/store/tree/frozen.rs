//! One finished tree, and the questions that it answers without listing its cells.

use std::ops::Deref;

use hashbrown::HashMap;

use super::root::Square;
use super::{Counts, Id, Leaf, LeafCells, Quarters, Root, Squares};
use crate::model::{Cell, Rect};
use crate::store::block::Block;

/// The squares under one root and no others, with their populations. A branch comes after its quarters.
pub(crate) struct Tree {
    squares: Squares,
    root: Root,
    branch_populations: Vec<u128>,
    leaf_populations: Vec<u16>,
}

impl Deref for Tree {
    type Target = Squares;

    fn deref(&self) -> &Squares {
        &self.squares
    }
}

impl Tree {
    /// An upper bound on the bytes that [`copy`](Self::copy) needs for this number of `squares`.
    pub fn memory_to_copy<L>(squares: Counts) -> usize {
        const REMEMBERED_COPY: usize = 32;
        squares.branches * (size_of::<Quarters>() + size_of::<u128>() + REMEMBERED_COPY)
            + squares.leaves * (size_of::<L>() + size_of::<u16>() + REMEMBERED_COPY)
    }

    /// Copies `root` out of `source`.
    pub fn copy(source: &Squares, root: Root) -> Tree {
        let mut tree = Tree {
            squares: Squares::default(),
            root,
            branch_populations: vec![0],
            leaf_populations: vec![0],
        };
        tree.root.id = tree.copy_square(source, root.id, &mut HashMap::new());
        tree
    }

    fn copy_square(&mut self, source: &Squares, id: Id, done: &mut HashMap<Id, Id>) -> Id {
        if id.is_empty() {
            return id;
        } else if let Some(&copy) = done.get(&id) {
            return copy;
        }
        let copy = if id.is_leaf() {
            self.squares.leaves.push(*source.leaf(id));
            self.leaf_populations.push(source.leaf(id).population() as u16);
            Id((self.leaves.len() - 1) as u32 | Id::LEAF)
        } else {
            let quarters =
                source.quarters(id).map(|quarter| self.copy_square(source, quarter, done));
            self.squares.branches.push(quarters);
            let populations = quarters.map(|quarter| self.population(quarter));
            self.branch_populations.push(populations.into_iter().fold(0, u128::saturating_add));
            Id((self.branches.len() - 1) as u32)
        };
        done.insert(id, copy);
        copy
    }

    pub fn root(&self) -> Root {
        self.root
    }

    pub fn population(&self, id: Id) -> u128 {
        if id.is_leaf() {
            self.leaf_populations[id.index()].into()
        } else {
            self.branch_populations[id.index()]
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let mut square = self.root.square();
        if !square.meets(Rect::of_cell(cell)) {
            return false;
        }
        while square.level > Leaf::LEVEL {
            let half = 1 << (square.level - 1);
            let is_east = i128::from(cell.x) >= square.left + half;
            let is_south = i128::from(cell.y) >= square.top + half;
            let i = 2 * usize::from(is_south) + usize::from(is_east);
            square = square.quarter(i, self.quarters(square.id)[i]);
        }
        self.leaf(square.id).0[(cell.y & 31) as usize] >> (cell.x & 31) & 1 == 1
    }

    /// The blocks of the leaf that holds the cell of that `rank`, and the cell's rank among them.
    pub fn leaf_of_rank(&self, mut rank: u128) -> (impl Iterator<Item = Block>, u128) {
        let mut square = self.root.square();
        while square.level > Leaf::LEVEL {
            let ids = self.quarters(square.id);
            let mut i = 0;
            while i < 3 && rank >= self.population(ids[i]) {
                rank -= self.population(ids[i]);
                i += 1;
            }
            square = square.quarter(i, ids[i]);
        }
        (self.leaf(square.id).blocks(square.corner()), rank)
    }

    pub fn memory(&self) -> usize {
        self.squares.memory()
            + size_of_val(&self.branch_populations[..])
            + size_of_val(&self.leaf_populations[..])
    }

    /// The occupied squares of `level` that meet `area`. A root below that level is one square.
    pub fn squares(&self, level: u32, area: Rect) -> impl Iterator<Item = Square> + '_ {
        let wanted = move |square: &Square| !square.id.is_empty() && square.meets(area);
        let quarters = move |square: Square| {
            let ids = self.quarters(square.id);
            (0..4).rev().map(move |i| square.quarter(i, ids[i])).filter(wanted)
        };
        // The root straddles the origin, so only its quarters line up with a grid of any level.
        let mut waiting: Vec<Square> = quarters(self.root.square()).collect();
        std::iter::from_fn(move || {
            loop {
                let square = waiting.pop()?;
                if square.level <= level.max(Leaf::LEVEL) {
                    return Some(square);
                }
                waiting.extend(quarters(square));
            }
        })
    }

    /// The occupied blocks of the leaves that meet `area`.
    pub fn blocks(&self, area: Rect) -> impl Iterator<Item = Block> + '_ {
        self.squares(Leaf::LEVEL, area)
            .flat_map(|square| self.leaf(square.id).blocks(square.corner()))
    }

    /// How many blocks are occupied.
    pub fn block_count(&self) -> u128 {
        let in_leaves: Vec<u8> =
            self.leaves.iter().map(|leaf| leaf.blocks((0, 0).into()).count() as u8).collect();
        let mut in_branches = vec![0; self.branches.len()];
        for (i, quarters) in self.branches.iter().enumerate() {
            let count = |id: Id| {
                if id.is_leaf() { in_leaves[id.index()].into() } else { in_branches[id.index()] }
            };
            in_branches[i] = quarters.map(count).into_iter().fold(0, u128::saturating_add);
        }
        in_branches[self.root.id.index()]
    }
}

impl Squares {
    /// The bounds of the live cells under `root`, cut off at the range of `i64`.
    pub fn bounds(&self, root: Root) -> Option<Rect> {
        let half = 1i128 << (root.level - 1);
        let narrow = |value: i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let columns = |leaf: &Leaf| leaf.0.iter().fold(0, |all, row| all | row);
        let rows = |leaf: &Leaf| (0..32).map(|y| u32::from(leaf.0[y] != 0) << y).sum::<u32>();
        (!root.id.is_empty()).then(|| Rect {
            left: narrow(self.gap(root, [0, 2], &|leaf| columns(leaf).trailing_zeros()) - half),
            top: narrow(self.gap(root, [0, 1], &|leaf| rows(leaf).trailing_zeros()) - half),
            right: narrow(half - 1 - self.gap(root, [1, 3], &|leaf| columns(leaf).leading_zeros())),
            bottom: narrow(half - 1 - self.gap(root, [2, 3], &|leaf| rows(leaf).leading_zeros())),
        })
    }

    /// The empty distance from one side of `root`, along which lie the quarters `near`.
    fn gap(&self, root: Root, near: [usize; 2], in_leaf: &dyn Fn(&Leaf) -> u32) -> i128 {
        let mut front = vec![root.id];
        let mut gap = 0;
        for level in (Leaf::LEVEL..root.level).rev() {
            let occupied = |places: [usize; 2]| -> Vec<Id> {
                let ids = front.iter().flat_map(|&id| places.map(|i| self.quarters(id)[i]));
                ids.filter(|id| !id.is_empty()).collect()
            };
            let mut next = occupied(near);
            if next.is_empty() {
                next = occupied(near.map(|i| 3 - i));
                gap += 1 << level;
            }
            next.sort_unstable_by_key(|id| id.0);
            next.dedup();
            front = next;
        }
        gap + i128::from(front.iter().map(|&id| in_leaf(self.leaf(id))).min().unwrap_or(0))
    }
}
