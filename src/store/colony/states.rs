//! Colonies whose cells have states above 1.
//!
//! Such a colony is still the set of the cells that are not empty. Beside that it keeps one plain
//! colony for each binary digit of the states, so every edit is the same edit of each digit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Colony, ColonyBuilder};
use crate::model::{Cell, Result};
use crate::store::block::Block;

/// A state has at most this many binary digits.
pub(crate) const DIGITS: usize = u8::BITS as usize;

impl Colony {
    /// A colony of cells with states. A cell in state 0 is left out, and none may be given twice.
    ///
    /// ```
    /// use coordlife::{Cell, Colony};
    ///
    /// let electron = Colony::from_states([((0, 0), 2), ((1, 0), 1), ((2, 0), 3)]);
    /// assert_eq!(electron.translated(5, 0)?.state(Cell::new(7, 0)), 3);
    /// assert_eq!((electron.population(), electron.in_state(1).population()), (3, 1));
    /// # Ok::<(), coordlife::Error>(())
    /// ```
    pub fn from_states<C: Into<Cell>>(cells: impl IntoIterator<Item = (C, u8)>) -> Colony {
        let mut builder = StatesBuilder::default();
        for (cell, state) in cells {
            builder.add(Block::of_cell(cell.into()), state);
        }
        builder.finish()
    }

    /// Whether any cell is in a state above 1.
    pub fn has_states(&self) -> bool {
        self.digits.is_some()
    }

    /// The state of `cell`, which is 0 if it is empty.
    pub fn state(&self, cell: Cell) -> u8 {
        self.digits()
            .iter()
            .rev()
            .fold(0, |state, digit| state << 1 | u8::from(digit.contains(cell)))
    }

    /// Each cell that is not empty and its state, in no particular order.
    pub fn states(&self) -> impl Iterator<Item = (Cell, u8)> + '_ {
        self.cells().map(|cell| (cell, self.state(cell)))
    }

    /// The cells that are in `state`, as plain live cells. There are none in state 0.
    #[must_use]
    pub fn in_state(&self, state: u8) -> Colony {
        let mut cells = self.with_state(1);
        for place in 0..self.digits().len().max(digits_of(state)) {
            cells = if state >> place & 1 == 1 {
                cells.intersection(&self.digit(place))
            } else {
                cells.difference(&self.digit(place))
            };
        }
        cells
    }

    /// The cells whose state is `least` or more, as plain live cells.
    pub(crate) fn at_or_above(&self, least: usize) -> Colony {
        if least >> self.digits().len() != 0 {
            return Colony::default();
        }
        // Those whose lowest digits make as much as those of `least`, for more and more digits.
        let compare = |cells: Colony, (place, digit): (usize, &Colony)| match least >> place & 1 {
            1 => cells.intersection(digit),
            _ => cells.union(digit),
        };
        self.digits().iter().enumerate().fold(self.with_state(1), compare)
    }

    /// The same cells, all in `state`.
    #[must_use]
    pub fn with_state(&self, state: u8) -> Colony {
        let plain = Colony { digits: None, ..self.clone() };
        let digit = |place| if state >> place & 1 == 1 { plain.clone() } else { Colony::default() };
        let digits = (0..digits_of(state)).map(digit).collect();
        if state == 0 { Colony::default() } else { plain.with_digits(digits) }
    }

    /// The same cells, but with `cell` in `state`.
    #[must_use]
    pub fn with_cell(&self, cell: Cell, state: u8) -> Colony {
        self.toggled(&Colony::from_states([(cell, self.state(cell) ^ state)]))
    }

    /// How many cells are in each state that occurs, but for 0.
    pub fn state_counts(&self) -> BTreeMap<u8, u128> {
        let mut counts = BTreeMap::new();
        // Each entry is the cells whose lowest so many digits are those of a state.
        let mut waiting = vec![(self.with_state(1), 0, 0)];
        while let Some((cells, known, state)) = waiting.pop() {
            match self.digits().get(known) {
                _ if cells.is_empty() => {}
                None => _ = counts.insert(state, cells.population()),
                Some(digit) => {
                    waiting.push((cells.difference(digit), known + 1, state));
                    waiting.push((cells.intersection(digit), known + 1, state | 1 << known));
                }
            }
        }
        counts
    }

    /// The highest state of any cell, or 0.
    pub(crate) fn highest_state(&self) -> u8 {
        let Some((top, lower)) = self.digits().split_last().filter(|_| !self.is_empty()) else {
            return 0;
        };
        let mut cells = top.clone();
        let mut state = 1;
        for digit in lower.iter().rev() {
            let higher = cells.intersection(digit);
            state <<= 1;
            if !higher.is_empty() {
                state |= 1;
                cells = higher;
            }
        }
        state
    }

    /// The cells in which each digit is 1, from the lowest digit to the highest that any cell has.
    pub(crate) fn digits(&self) -> &[Colony] {
        self.digits.as_deref().unwrap_or(std::slice::from_ref(self))
    }

    pub(crate) fn digit(&self, place: usize) -> Colony {
        self.digits().get(place).cloned().unwrap_or_default()
    }

    pub(crate) fn from_digits(digits: Vec<Colony>) -> Colony {
        let occupied = digits.iter().filter(|digit| !digit.is_empty()).cloned();
        occupied.reduce(|all, digit| all.union(&digit)).unwrap_or_default().with_digits(digits)
    }

    /// This plain colony, which is the union of `digits`, with the states that they spell.
    pub(crate) fn with_digits(&self, mut digits: Vec<Colony>) -> Colony {
        while digits.last().is_some_and(Colony::is_empty) {
            digits.pop();
        }
        Colony { digits: (digits.len() > 1).then(|| Arc::from(digits)), ..self.clone() }
    }

    /// What `edit` makes of the cells, with their states. It may only move cells and drop them.
    pub(super) fn edited(&self, edit: impl Fn(&Colony) -> Colony) -> Colony {
        let Some(digits) = &self.digits else { return edit(self) };
        edit(&self.with_state(1)).with_digits(digits.iter().map(edit).collect())
    }

    /// The same, for an edit that can fail.
    pub(super) fn try_edited(&self, edit: impl Fn(&Colony) -> Result<Colony>) -> Result<Colony> {
        let Some(digits) = &self.digits else { return edit(self) };
        Ok(edit(&self.with_state(1))?.with_digits(digits.iter().map(edit).collect::<Result<_>>()?))
    }
}

fn digits_of(state: u8) -> usize {
    DIGITS - state.leading_zeros() as usize
}

/// Collects cells with states, in any order, into a colony.
#[derive(Default)]
pub(crate) struct StatesBuilder([ColonyBuilder; DIGITS]);

impl StatesBuilder {
    /// Puts the cells of `block` in `state`.
    #[inline]
    pub fn add(&mut self, block: Block, state: u8) {
        for place in crate::store::block::ones(state.into()) {
            self.0[place as usize].add(block);
        }
    }

    /// That of the digits. The colony will have their union too.
    pub fn memory(&self) -> usize {
        self.0.iter().map(ColonyBuilder::memory).sum()
    }

    pub fn finish(self) -> Colony {
        Colony::from_digits(self.0.into_iter().map(ColonyBuilder::finish).collect())
    }
}
