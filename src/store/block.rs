//! An 8×8 square of cells in one word: the unit in which engines, files and pictures trade.
//!
//! ```text
//! bit  0  1 …  7    row 0
//!      8  9 … 15    row 1
//!      …
//!     56 57 … 63    row 7
//! ```

use crate::model::{Cell, Rect, Symmetry};

/// One in each row: multiplying a byte by this repeats it down the block.
pub(crate) const EACH_ROW: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Block {
    /// The top-left cell. Both coordinates are multiples of 8.
    pub corner: Cell,
    pub bits: u64,
}

impl Block {
    pub fn of_cell(cell: Cell) -> Self {
        Self {
            corner: Cell::new(cell.x & !7, cell.y & !7),
            bits: 1 << ((cell.y & 7) * 8 + (cell.x & 7)),
        }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        ones(self.bits).map(move |bit| self.corner.offset(i64::from(bit % 8), i64::from(bit / 8)))
    }

    pub fn row(self, row: usize) -> u8 {
        self.bits.to_le_bytes()[row]
    }

    /// The bounds of the live cells, of which there must be some.
    pub fn bounds(self) -> Rect {
        let columns = self.bits.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let Cell { x, y } = self.corner;
        Rect {
            left: x + i64::from(columns.trailing_zeros()),
            top: y + i64::from(self.bits.trailing_zeros() / 8),
            right: x + 7 - i64::from(columns.leading_zeros()),
            bottom: y + 7 - i64::from(self.bits.leading_zeros() / 8),
        }
    }

    /// The bits of this block's square that lie in `rect`.
    pub fn mask(self, rect: Rect) -> u64 {
        let columns = span(rect.left, rect.right, self.corner.x, 8);
        let rows = span(rect.top, rect.bottom, self.corner.y, 8);
        ones(rows).fold(0, |mask, row| mask | columns << (8 * row))
    }

    /// The blocks that hold `bits` when their top-left cell is put at any `corner`.
    pub fn straddling(corner: Cell, bits: u64) -> impl Iterator<Item = Block> {
        let (across, down) = (corner.x & 7, corner.y & 7);
        let staying = EACH_ROW * (0xFF >> across);
        let columns = [(0, (bits & staying) << across), (8, (bits & !staying) >> (8 - across))];
        let aligned = corner.offset(-across, -down);
        let parts = columns.into_iter().flat_map(move |(dx, bits)| {
            let both = u128::from(bits) << (8 * down);
            [(0, both as u64), (8, (both >> 64) as u64)]
                .map(|(dy, bits)| Block { corner: aligned.offset(dx, dy), bits })
        });
        parts.filter(|block| block.bits != 0)
    }
}

/// The bits of `first..=last` within the `count` places from `start`, where `count` is below 64.
pub(crate) fn span(first: i64, last: i64, start: i64, count: i64) -> u64 {
    let below = |place: i64| (1 << place.saturating_sub(start).clamp(0, count)) - 1u64;
    below(last.saturating_add(1)) & !below(first)
}

/// The 8×8 square `bits`, turned in place.
#[inline]
pub(crate) fn turned(mut bits: u64, symmetry: Symmetry) -> u64 {
    if symmetry.transposes() {
        for (distance, mask) in
            [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)]
        {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^= differing | differing << distance;
        }
    }
    if symmetry.mirrors_x() {
        bits = bits.reverse_bits().swap_bytes();
    }
    if symmetry.mirrors_y() { bits.swap_bytes() } else { bits }
}

/// The places of the set bits, lowest first.
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        place
    })
}
