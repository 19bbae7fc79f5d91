//! Larger than Life and HROT: rules that count the neighbours in state 1 within a wide reach.

use std::ops::RangeInclusive;

use super::transition::aged;
use crate::model::Cell;

pub(crate) type Counts = Vec<RangeInclusive<u32>>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct RangeRule {
    pub reach: u16,
    pub states: u16,
    /// In order, with gaps between them. The cell itself is not counted.
    pub births: Counts,
    pub survivals: Counts,
    pub(super) shape: Shape,
    pub(super) spelling: String,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// One of [`Shape::LETTERS`].
    Plain(char),
    /// For each cell of the square in reading order, whether it is a neighbour.
    Drawn(Vec<bool>),
}

impl Shape {
    pub const LETTERS: &str = "MNC2BD+X*#HA3";

    /// The offsets of a cell's neighbours, in reading order.
    pub fn neighbours(&self, reach: u16) -> impl Iterator<Item = Cell> + '_ {
        let reach = i64::from(reach);
        let square = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)));
        square.map(Cell::from).filter(move |&at| at != Cell::default() && self.has(at, reach))
    }

    fn has(&self, Cell { x, y }: Cell, reach: i64) -> bool {
        let is_on_axis = x == 0 || y == 0;
        match self {
            Self::Drawn(cells) => cells[((y + reach) * (2 * reach + 1) + x + reach) as usize],
            Self::Plain('N') => x.abs() + y.abs() <= reach,
            Self::Plain('C') => x * x + y * y <= reach * reach + reach,
            Self::Plain('2') => x * x + y * y <= reach * reach,
            Self::Plain('B') => (x + y) % 2 != 0,
            Self::Plain('D') => (x + y) % 2 == 0,
            Self::Plain('+') => is_on_axis,
            Self::Plain('X') => x.abs() == y.abs(),
            Self::Plain('*') => is_on_axis || x.abs() == y.abs(),
            Self::Plain('#') => x.abs() == 1 || y.abs() == 1,
            Self::Plain('H') => (x - y).abs() <= reach,
            Self::Plain('A') => is_on_axis || x == y,
            Self::Plain('3') => (is_on_axis && x + y < 0) || (x == y && x > 0),
            Self::Plain(_) => true,
        }
    }
}

impl RangeRule {
    /// The offsets of a cell's neighbours, in reading order.
    pub fn neighbours(&self) -> impl Iterator<Item = Cell> + '_ {
        self.shape.neighbours(self.reach)
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.shape, Shape::Plain('H' | 'A' | '3'))
    }

    /// The next state of a `cell` that has `count` neighbours in state 1.
    pub fn next(&self, cell: u8, count: u32) -> u8 {
        let counts = if cell == 0 { &self.births } else { &self.survivals };
        aged(cell, counts.iter().any(|range| range.contains(&count)), self.states)
    }
}
