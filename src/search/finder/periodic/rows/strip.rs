//! The columns in which a ship is sought, and the rule on short pieces of a row.

use crate::model::Symmetry;
use crate::model::rule::TruthTable;

/// The columns that the rows span, from column 0.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub width: usize,
    /// Whether each row is its own mirror image.
    pub is_mirrored: bool,
}

impl Strip {
    /// The columns that can be chosen freely. The rest mirror them.
    pub fn free_width(self) -> usize {
        if self.is_mirrored { self.width.div_ceil(2) } else { self.width }
    }

    /// The free column that column `x` equals, or `None` if it is outside.
    pub fn source(self, x: i64) -> Option<usize> {
        let x = usize::try_from(x).ok().filter(|&x| x < self.width)?;
        Some(if self.is_mirrored { x.min(self.width - 1 - x) } else { x })
    }

    /// Whether a row can have these `length` cells, with the lowest bit in column `left`.
    pub fn allows(self, left: i64, length: usize, cells: usize) -> bool {
        let source = |bit: usize| self.source(left + bit as i64);
        let is_matched = |bit| (0..length).all(|b| source(b) != source(bit) || cells >> b & 1 == 1);
        (0..length).all(|bit| cells >> bit & 1 == 0 || (source(bit).is_some() && is_matched(bit)))
    }

    /// The last column whose next state must be checked.
    pub fn last_checked(self) -> i64 {
        self.free_width() as i64 - i64::from(self.is_mirrored)
    }
}

/// The rule on three rows of five cells. The lowest bit of a row is its leftmost cell.
pub(super) struct RowRule(Vec<u8>);

impl RowRule {
    pub fn new(rule: &TruthTable) -> Self {
        let rule = rule.turned(Symmetry::MirrorX);
        let lives = |rows: usize| rule.get((rows >> 4 & 0o700) | (rows >> 2 & 0o70) | (rows & 7));
        let middle = |rows: usize| (0..3).map(|x| u8::from(lives(rows >> x)) << x).sum();
        Self((0..1 << 15).map(middle).collect())
    }

    /// What the three cells in the middle become. Only the lowest five bits of a row count.
    pub fn step(&self, upper: usize, middle: usize, lower: usize) -> usize {
        self.0[(upper & 31) << 10 | (middle & 31) << 5 | (lower & 31)].into()
    }
}
