//! Splits a box into cases, by where an answer is first active.
//!
//! A cell is active if it shows that the pattern is no dull one: in a ship or a still life by ever
//! being alive, and in an oscillator by not having a certain shorter period. Other cells are calm.
//! The cells are put in order, and case `n` holds the answers whose first active cell is the `n`th
//! anchor. So the search of a case starts from a rotor, and never wades through still lifes.
//!
//! An answer that is turned or mirrored is the same answer. So the cells that such turns exchange
//! share one place in the order, and only one of them is an anchor.

use crate::model::rule::TruthTable;
use crate::model::{Cell, Symmetry};
use crate::search::finder::periodic::question::OscillatorOrShip;
use crate::search::finder::periodic::view::View;

pub(super) struct Anchors {
    pub cells: Vec<Cell>,
    /// The period of a calm cell, or 0 if a calm cell is dead.
    pub calm_period: usize,
    /// For each cell in reading order, the number of the anchor that stands for it.
    numbers: Vec<u32>,
    width: i64,
}

impl Anchors {
    pub fn new(question: &OscillatorOrShip, rule: &TruthTable) -> Self {
        let area = question.area();
        let calm_period = match question.common_primes().last() {
            Some(prime) if !question.moves() => (question.period / prime) as usize,
            _ => 0,
        };
        let view = question.moves().then(|| View::best(question));
        let mut order: Vec<Cell> = area.cells().collect();
        // The early cases know least, so their anchors are where the walls help most.
        order.sort_by_cached_key(|&cell| {
            let from_wall = |at: i64, last: i64| at.min(last - at);
            let Some(view) = view else {
                let (x, y) = (from_wall(cell.x, area.right), from_wall(cell.y, area.bottom));
                return (x.min(y), x + y);
            };
            let Cell { x, y } = view.locate(cell);
            (y, x)
        });

        let (turns, width) = (free_turns(question, rule), area.right + 1);
        let mut anchors =
            Self { cells: vec![], calm_period, numbers: vec![u32::MAX; order.len()], width };
        for cell in order {
            if anchors.number(cell) == u32::MAX as usize {
                let turned = turns.iter().map(|&turn| question.turned(turn, cell));
                for image in turned.flat_map(|cell| question.images(cell)) {
                    anchors.numbers[(image.y * width + image.x) as usize] =
                        anchors.cells.len() as u32;
                }
                anchors.cells.push(cell);
            }
        }

        if let Some(view) = view.filter(|view| !view.mirrors_ends && !question.has_fixed_cells()) {
            // A ship may as well be slid until it touches the top.
            anchors.cells.retain(|&cell| view.locate(cell).y == 0);
        }
        if calm_period == 0
            && let Some(first_alive) = question.alive.cells().map(|cell| anchors.number(cell)).min()
        {
            anchors.cells.truncate(first_alive + 1);
        }
        anchors
    }

    /// The place of `cell` in the order.
    pub fn number(&self, cell: Cell) -> usize {
        self.numbers[(cell.y * self.width + cell.x) as usize] as usize
    }
}

/// The turns about the centre of the box that take every answer to an answer.
fn free_turns(question: &OscillatorOrShip, rule: &TruthTable) -> Vec<Symmetry> {
    if question.has_fixed_cells() {
        return vec![Symmetry::Identity];
    }
    let (own, probe) = (question.symmetry.turns(), Cell::new(1, 2));
    let keeps_symmetry = |turn: Symmetry| {
        own.iter().all(|before| {
            own.iter()
                .any(|after| turn.apply(before.apply(probe)) == after.apply(turn.apply(probe)))
        })
    };
    let is_free = |&turn: &Symmetry| {
        (!turn.transposes() || question.size.0 == question.size.1)
            && turn.apply(question.offset()) == question.offset()
            && keeps_symmetry(turn)
            && rule.turned(turn) == *rule
    };
    Symmetry::ALL.into_iter().filter(is_free).collect()
}
