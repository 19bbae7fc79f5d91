//! The answers whose first active cell is one anchor, as a network to be solved.

use std::sync::Mutex;

use super::activity::Activity;
use super::anchors::Anchors;
use super::deductions::Deductions;
use super::knowledge::{Cause, Knowledge};
use super::network::Network;
use crate::model::rule::TruthTable;
use crate::model::{Cell, Symmetry};
use crate::search::finder::periodic::lattice::{Lattice, Unknown};
use crate::search::finder::periodic::question::OscillatorOrShip;
use crate::search::finder::periodic::view::View;
use crate::search::threads::lock;

/// What the tasks of one case share. The bits of a task's number are the states of the first
/// unknowns in `order`.
pub(super) struct Case {
    pub lattice: Lattice,
    pub network: Network,
    /// What is known before any guess, or `None` if that is already impossible.
    pub given: Option<Knowledge>,
    /// The other unknowns, in the order to guess them when nothing speaks for another.
    pub order: Vec<Unknown>,
    /// The activity at the end of the latest task, which is a good start for the next.
    pub activity: Mutex<Activity>,
    /// Each mask and bits says that a task has no answer if its number has those bits under the mask.
    refuted: Mutex<Vec<(u64, u64)>>,
}

impl Case {
    pub fn new(
        question: &OscillatorOrShip,
        rule: &TruthTable,
        table: &Deductions,
        anchors: &Anchors,
        number: usize,
    ) -> Self {
        let (anchor, period) = (anchors.cells[number], question.period as usize);
        let is_calm = |cell| anchors.number(cell) < number;
        let lattice =
            Lattice::new(question, |cell| if is_calm(cell) { anchors.calm_period } else { period });

        // Where the rule has the symmetry too, the images of a cell obey it if the cell does.
        let mut shared: Vec<Symmetry> = question.symmetry.turns().to_vec();
        shared.retain(|&turn| turn == Symmetry::Identity || rule.turned(turn) == *rule);
        let is_least =
            |&cell: &Cell| shared.iter().all(|&turn| question.turned(turn, cell) >= cell);
        let transitions =
            lattice.reach().filter(is_least).flat_map(|cell| lattice.transitions(cell));
        let mut network = Network::new(lattice.count, transitions);

        let mut facts: Vec<(Unknown, bool)> = lattice.fixed().collect();
        facts.extend(active(anchor, anchors.calm_period, &lattice, &mut network));
        for prime in question.common_primes() {
            if period / prime as usize != anchors.calm_period {
                facts.push((not_repeated(prime, &lattice, &mut network), true));
            }
        }

        let given = consequences(&facts, &network, table);
        let mut order = guessing_order(anchor, &lattice);
        order
            .retain(|&unknown| given.as_ref().is_some_and(|given| given.states[unknown].is_none()));
        let activity = Mutex::new(Activity::new(network.uses.len()));
        Self { lattice, network, given, order, activity, refuted: Mutex::default() }
    }

    /// Notes that no task has an answer whose number is like `task` under `mask`.
    pub fn refute(&self, task: u64, mask: u64) {
        lock(&self.refuted).push((mask, task & mask));
    }

    pub fn is_refuted(&self, task: u64) -> bool {
        let refuted = lock(&self.refuted);
        refuted.iter().rev().any(|&(mask, bits)| task & mask == bits)
    }
}

/// The facts that make `anchor` active.
fn active(
    anchor: Cell,
    calm_period: usize,
    lattice: &Lattice,
    network: &mut Network,
) -> Vec<(Unknown, bool)> {
    let mut signs: Vec<Unknown> = (0..lattice.period()).map(|t| lattice.at(anchor, t)).collect();
    if calm_period > 0 {
        if !lattice.question.has_fixed_cells() {
            // Any phase can be generation 0, so take one in which the anchor is about to die.
            return vec![(signs[0], true), (signs[calm_period], false)];
        }
        let pairs = signs.iter().zip(&signs[calm_period..]);
        signs = pairs.map(|(&now, &later)| network.differ(now, later)).collect();
    }
    vec![(network.any(&signs), true)]
}

/// An unknown that is alive unless the pattern repeats after the period divided by `prime`.
fn not_repeated(prime: u32, lattice: &Lattice, network: &mut Network) -> Unknown {
    let (question, generation) = (&lattice.question, lattice.period() / prime as usize);
    let (dx, dy) = (question.offset().x / i64::from(prime), question.offset().y / i64::from(prime));
    let pairs_at = |cell: Cell| {
        [cell, cell.offset(-dx, -dy)]
            .map(|cell| (lattice.at(cell, 0), lattice.at(cell.offset(dx, dy), generation)))
    };
    let mut pairs: Vec<_> = question.area().cells().flat_map(pairs_at).collect();
    pairs.retain(|(now, later)| now != later);
    tiny_sort::stable::sort(&mut pairs);
    pairs.dedup();
    let changes: Vec<_> =
        pairs.into_iter().map(|(now, later)| network.differ(now, later)).collect();
    network.any(&changes)
}

/// All that follows from `facts`, unless they conflict.
fn consequences(
    facts: &[(Unknown, bool)],
    network: &Network,
    table: &Deductions,
) -> Option<Knowledge> {
    let mut knowledge = Knowledge::new(network);
    for &(unknown, alive) in facts {
        match knowledge.states[unknown] {
            None => knowledge.learn(unknown, alive, Cause::Given),
            Some(state) if state != alive => return None,
            Some(_) => {}
        }
    }
    knowledge.deduce(network, table).ok()?;
    knowledge.causes.fill(Cause::Given);
    Some(knowledge)
}

/// A ship is swept from its front, and any other pattern outward from its anchor.
fn guessing_order(anchor: Cell, lattice: &Lattice) -> Vec<Unknown> {
    let (question, period) = (&lattice.question, lattice.period() as i64);
    let view = question.moves().then(|| View::best(question));
    let rank = |cell: Cell, generation: i64| {
        let Some(view) = view else {
            return ((cell.x - anchor.x).pow(2) + (cell.y - anchor.y).pow(2), 0);
        };
        let Cell { x, y } = view.locate(cell);
        (y * period + generation * view.rise as i64, x)
    };
    let mut ranks = vec![(i64::MAX, 0); lattice.count];
    for cell in question.area().cells() {
        for generation in 0..period {
            let least = &mut ranks[lattice.at(cell, generation as usize)];
            *least = rank(cell, generation).min(*least);
        }
    }
    let mut order: Vec<Unknown> = (0..lattice.count).collect();
    tiny_sort::stable::sort_by_key(&mut order, |&unknown| ranks[unknown]);
    order
}
