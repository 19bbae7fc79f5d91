//! The ids that name squares, in groups of four and in grids.

/// Names a square within one forest or tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    /// The empty square of every level.
    pub const EMPTY: Id = Id(0);
    /// Marks leaves, so that equal quarters always mean an equal level.
    pub(super) const LEAF: u32 = 1 << 31;
    /// Marks two squares that lie on each other. They are stored as the first quarters of a branch,
    /// and only a [`SharedForest`](super::SharedForest) makes or reads them.
    pub(super) const OVERLAY: u32 = 1 << 30;

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    pub(super) fn index(self) -> usize {
        (self.0 & !(Self::LEAF | Self::OVERLAY)) as usize
    }
}

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

pub(super) const NOTHING: Quarters = [Id::EMPTY; 4];

/// All 128 bits of `quarters`, so that two sets of quarters compare in one operation.
#[inline]
pub(super) fn packed(quarters: Quarters) -> u128 {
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
pub(super) const SALTS: [u64; 2] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7345];
pub(super) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// A hash of `quarters` whose high bits are the well-mixed ones.
#[inline]
pub(crate) fn hash(quarters: Quarters) -> u64 {
    let [north, south]: [u64; 2] = bytemuck::cast(quarters);
    mix(north ^ SALTS[0], south ^ SALTS[1]).wrapping_mul(GOLDEN)
}

#[inline]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// `N` rows of `N` squares.
#[derive(Clone, Copy)]
pub(crate) struct SquareGrid<const N: usize>(pub [[Id; N]; N]);

impl SquareGrid<4> {
    /// The grid in which these are the quarters of the four quarters.
    #[inline(always)]
    pub(super) fn of([a, b, c, d]: [Quarters; 4]) -> Self {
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

    /// Every two-by-two group, in reading order.
    #[inline(always)]
    pub fn groups<const GROUPS: usize>(&self) -> [Quarters; GROUPS] {
        let mut groups = [NOTHING; GROUPS];
        for (i, group) in groups.iter_mut().enumerate() {
            *group = self.group(i % (N - 1), i / (N - 1));
        }
        groups
    }
}
