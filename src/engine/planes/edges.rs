//! The edge of a board. Just beyond it lie *ghosts*: copies of the cells that it joins to. They are
//! never stepped, and are copied anew when their cells change.

use smallvec::SmallVec;

use super::layout::{Layout, WORD};
use crate::model::{Board, Cell, Rect, Topology};
use crate::store::block::ones;

/// A board, as one tile at its edge sees it.
pub(super) struct Edge {
    layout: Layout,
    corner: Cell,
    board: Board,
}

impl Edge {
    /// There is none if no cell of the tile at `corner` is off the board, or within reach of a ghost.
    pub fn in_tile(board: Board, corner: Cell, layout: Layout) -> Option<Self> {
        let seen = layout.square(corner).grown(layout.reach as i64);
        (!board.area().encloses(seen)).then_some(Self { layout, corner, board })
    }

    /// For each word of a plane, the bits that lie in `area`.
    fn masks(&self, area: Rect) -> impl Iterator<Item = u64> + '_ {
        let below = |x: i64, start: i64| {
            let count = x.saturating_sub(start).clamp(0, WORD as i64);
            ((1u128 << count) - 1) as u64
        };
        let starts = (0..self.layout.row()).map(|word| self.corner.x + (word * WORD) as i64);
        let columns: SmallVec<[u64; 16]> = starts
            .map(|start| below(area.right.saturating_add(1), start) & !below(area.left, start))
            .collect();
        let row_bits = self.layout.row().ilog2();
        (0..self.layout.plane()).map(move |word| {
            let y = self.corner.y + (word >> row_bits) as i64;
            if (area.top..=area.bottom).contains(&y) {
                columns[word & (columns.len() - 1)]
            } else {
                0
            }
        })
    }

    /// Gives `tile` the ghosts of `earlier`, whatever was worked out for their places.
    pub fn keep_what_is_beyond(&self, tile: &mut [u64], earlier: &[u64]) {
        let size = self.layout.plane();
        for (word, mask) in
            self.masks(self.board.area()).enumerate().filter(|&(_, mask)| mask != !0)
        {
            for place in (0..self.layout.digits).map(|digit| digit * size + word) {
                tile[place] = tile[place] & mask | earlier[place] & !mask;
            }
        }
    }

    pub fn clear_what_is_beyond(&self, plane: &mut [u64]) {
        for (word, mask) in plane.iter_mut().zip(self.masks(self.board.area())) {
            *word &= mask;
        }
    }

    /// Adds to `cells` those of `plane` that may have ghosts.
    pub fn add_cells_near(&self, plane: &[u64], cells: &mut Vec<Cell>) {
        if self.board.topology() == Topology::Sheet {
            return;
        }
        let inner = self.board.area().grown(-(self.layout.reach as i64));
        let row = self.layout.row();
        for (word, (bits, mask)) in plane.iter().zip(self.masks(inner)).enumerate() {
            for bit in ones(bits & !mask) {
                let x = (word % row * WORD) as i64 + i64::from(bit);
                cells.push(self.corner.offset(x, (word / row) as i64));
            }
        }
    }
}

/// The spots within `reach` of the board that stand for `cell`.
pub(super) fn ghosts(board: Board, cell: Cell, reach: usize) -> SmallVec<[Cell; 4]> {
    if !board.has_straight_edges() {
        return board.ghosts(cell);
    }
    let seen = board.area().grown(reach as i64);
    let copies = |value: i64, size: u64, first: i64, last: i64| {
        let others = [value - size as i64, value + size as i64].into_iter();
        std::iter::once(value)
            .chain(others.filter(move |other| size > 0 && (first..=last).contains(other)))
    };
    let mut ghosts = SmallVec::new();
    for y in copies(cell.y, board.height(), seen.top, seen.bottom) {
        for x in copies(cell.x, board.width(), seen.left, seen.right) {
            if Cell::new(x, y) != cell {
                ghosts.push(Cell::new(x, y));
            }
        }
    }
    ghosts
}
