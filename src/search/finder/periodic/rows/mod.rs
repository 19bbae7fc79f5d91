//! Searches for ships a whole row at a time, after David Eppstein's gfind.
//!
//! `plan.rs` puts the rows of all the generations in one order. `narrow.rs` and `wide.rs` list the
//! rows that can come next, and `search.rs` tries them.

mod dead_ends;
mod narrow;
mod plan;
mod search;
mod strip;
mod sweep;
mod wide;

use std::sync::{Arc, OnceLock};

use self::dead_ends::DeadEnds;
use self::narrow::Narrow;
use self::plan::Plan;
use self::search::RowSearch;
use self::strip::{RowRule, Strip};
use self::sweep::{Prefix, Sweep};
use self::wide::Wide;
use super::question::OscillatorOrShip;
use super::stage::{Empty, Record, Stage};
use super::symmetry::BoxSymmetry;
use super::view::View;
use crate::model::rule::TruthTable;
use crate::model::{Result, Symmetry};
use crate::search::finder::space::Task;

/// A stage for each width that rows can search, narrowest first, and whether they cover the box.
pub(super) fn stages(
    question: &OscillatorOrShip,
    rule: &TruthTable,
    record: &Record,
) -> (Vec<Arc<dyn Stage>>, bool) {
    let Some(shared) = Shared::new(question, rule, record).map(Arc::new) else {
        return (Vec::new(), false);
    };
    let view = shared.plan.view;
    let free_widths = 1..=view.free_width().min(Wide::max_width(view.drift));
    let covers_box = free_widths.contains(&view.free_width());
    let stage = |free_width: usize| -> Arc<dyn Stage> {
        let width = if view.mirrors_rows { 2 * free_width - view.width % 2 } else { free_width };
        let strip = Strip { width, is_mirrored: view.mirrors_rows };
        Arc::new(RowStage { shared: shared.clone(), strip, prepared: OnceLock::new() })
    };
    (free_widths.map(stage).collect(), covers_box)
}

/// What the strips of every width have in common.
struct Shared {
    plan: Arc<Plan>,
    rule: RowRule,
    /// Whether the mirror image of a ship is another ship, which need not be sought too.
    can_mirror: bool,
    dead_ends: Arc<DeadEnds>,
    record: Record,
}

impl Shared {
    /// Returns `None` for a question that rows do not suit.
    fn new(question: &OscillatorOrShip, rule: &TruthTable, record: &Record) -> Option<Self> {
        if !question.moves() || question.has_fixed_cells() {
            return None;
        }
        let view = View::best(question);
        let rule = rule.turned(view.turn);
        let has_mirror = rule.turned(Symmetry::MirrorX) == rule;
        let keeps_symmetry = question.symmetry == BoxSymmetry::C1
            || (view.mirrors_rows && has_mirror)
            || (view.mirrors_ends && rule.turned(Symmetry::MirrorY) == rule);
        if !keeps_symmetry || is_quicker_by_cells(question.period, view) {
            return None;
        }
        Some(Self {
            plan: Arc::new(Plan::new(question, view)?),
            rule: RowRule::new(&rule),
            can_mirror: has_mirror && view.drift == 0 && !view.mirrors_rows,
            dead_ends: Arc::default(),
            record: record.clone(),
        })
    }
}

/// Whether looking ahead by rows was measured to prune worse than deduction, for ships like this.
fn is_quicker_by_cells(period: u32, view: View) -> bool {
    let (period, rise, drift) = (period as usize, view.rise, view.drift.unsigned_abs() as usize);
    // If the period and the shift share a factor, that many chains of rows run side by side, and
    // barely limit each other.
    let is_shared = |factor: usize| [period, rise, drift].iter().all(|n| n.is_multiple_of(factor));
    let max_chains = if drift == 0 { 3 } else { 1 };
    // A fast ship forces cells many rows to its side, which only deduction sees.
    let is_wide_and_sideways = rise == 0 && view.width > Narrow::MAX_WIDTH && !view.mirrors_ends;
    (max_chains + 1..=period).any(is_shared) || (is_wide_and_sideways && 3 * drift > period)
}

struct RowStage {
    shared: Arc<Shared>,
    strip: Strip,
    prepared: OnceLock<(Arc<Sweep>, Vec<Prefix>)>,
}

impl Stage for RowStage {
    /// The work grows exponentially with the width and with the period, and so do the tasks.
    fn tasks(&self) -> u64 {
        let cells = self.strip.free_width() * self.shared.plan.period;
        1 << (cells.saturating_sub(16) / 2).min(14)
    }

    fn start(self: Arc<Self>, task: u64, max_memory: usize) -> Result<Box<dyn Task>> {
        let Shared { plan, rule, can_mirror, dead_ends, record } = &*self.shared;
        let (sweep, prefixes) = self.prepared.get_or_init(|| {
            let sweep = Sweep::new(plan.clone(), self.strip, rule, *can_mirror);
            let prefixes = sweep.split(self.tasks() as usize);
            (Arc::new(sweep), prefixes)
        });
        let first_of = |task: u64| (task * prefixes.len() as u64 / self.tasks()) as usize;
        let prefixes = &prefixes[first_of(task)..first_of(task + 1)];
        if prefixes.is_empty() {
            return Ok(Box::new(Empty));
        }
        let (dead_ends, record) = (dead_ends.clone(), record.clone());
        Ok(Box::new(RowSearch::new(sweep.clone(), prefixes, dead_ends, record, max_memory)))
    }
}
