//! The neighbourhoods that still lifes are grown from.
//!
//! The stable neighbourhoods are sorted into kinds, which the rule's symmetries turn into each other,
//! and the kinds are ranked with the most crowded first. A still life is grown from the first kind
//! that it contains, in one fixed orientation. That kind is usually rare, so few still lifes are
//! reached twice, where growing each from its top left cell would reach nearly all eight times.

use std::cmp::Reverse;

use crate::model::rule::{GridSymmetry, TruthTable};
use crate::model::{Automaton, Cell, TwoStateRule};
use crate::search::finder::stable::table::{CENTRE, bits, is_stable, offset};

pub(super) struct Roots {
    /// The cells of a neighbourhood that the rule looks at.
    pub seen: u16,
    symmetries: Vec<GridSymmetry>,
    /// The live cells of one neighbourhood of each kind, in order of rank.
    pub roots: Vec<u16>,
    /// The rank of each neighbourhood that is stable. An empty one ranks last.
    ranks: Vec<Option<usize>>,
}

impl Roots {
    /// The roots of the still lifes that have so many `cells`.
    pub fn new(rule: &TwoStateRule, cells: u32) -> Self {
        let seen = rule.neighbourhood().mask() as u16 | CENTRE;
        let symmetries = Automaton::from(*rule).symmetries();
        let least = |alive| symmetries.iter().map(|&turn| image(alive & seen, turn)).min();
        let mut roots = Vec::from_iter((0..512).filter(|&alive| {
            is_stable(rule, alive) && alive.count_ones() <= cells && least(alive) == Some(alive)
        }));
        tiny_sort::stable::sort_by_key(&mut roots, |alive| Reverse(alive.count_ones()));
        let rank = |alive| least(alive).and_then(|least| roots.iter().position(|&r| r == least));
        let ranks = (0..512).map(rank).collect();
        // Nothing grows from the empty neighbourhood.
        roots.pop();
        Self { seen, symmetries, roots, ranks }
    }

    /// Whether a still life that is grown from the root of this `rank` may have this neighbourhood.
    pub fn allows(&self, rank: usize, alive: u16) -> bool {
        self.ranks[usize::from(alive)].is_some_and(|other| other >= rank)
    }

    /// Whether `cells`, which have the root of this `rank` at (0, 0), come first among the ways to
    /// place them so. It is given the centre and the live cells of all their neighbourhoods.
    pub fn is_first_placing(
        &self,
        rank: usize,
        cells: &[Cell],
        neighbourhoods: impl Iterator<Item = (Cell, u16)>,
    ) -> bool {
        let own = self.symmetries[0].turn_about(Cell::default(), cells);
        let mut rivals =
            neighbourhoods.filter(|&(_, alive)| self.ranks[usize::from(alive)] == Some(rank));
        rivals.all(|(centre, alive)| {
            let makes_root = |&&turn: &&_| image(alive & self.seen, turn) == self.roots[rank];
            self.symmetries
                .iter()
                .filter(makes_root)
                .all(|&turn| turn.turn_about(centre, cells) >= own)
        })
    }
}

fn image(alive: u16, symmetry: GridSymmetry) -> u16 {
    let cells = bits(alive).map(|bit| symmetry.apply(offset(bit)));
    cells.map(|Cell { x, y }| TruthTable::bit(x, y) as u16).sum()
}
