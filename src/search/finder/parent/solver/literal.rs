//! A variable with one of its two values.

use std::ops::Not;

/// Says that a variable is true, or that it is false. A cell's variable is true if it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(pub(super) u32);

impl Literal {
    pub(super) fn new(variable: usize, value: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!value))
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn value(self) -> bool {
        self.0 & 1 == 0
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
