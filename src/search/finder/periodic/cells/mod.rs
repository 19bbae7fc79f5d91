//! Searches a cell at a time, by guessing and deducing. It can answer any question.
//!
//! `anchors.rs` splits a box into cases, `case.rs` turns a case into a network of constraints, and
//! `search.rs` solves that with the table in `deductions.rs`.

mod activity;
mod anchors;
mod case;
mod deductions;
mod knowledge;
mod network;
mod search;
mod trace;

use std::sync::{Arc, Mutex};

use self::anchors::Anchors;
use self::case::Case;
use self::deductions::Deductions;
use self::search::{CellSearch, Setting};
use super::question::OscillatorOrShip;
use super::stage::{Empty, Record, Stage};
use crate::model::rule::TruthTable;
use crate::model::{Cell, Error, Result};
use crate::search::finder::space::Task;
use crate::search::threads::lock;

/// An inner box whose shorter side is longer than this is not searched on its own.
const MAX_INNER_SIDE: u32 = 24;

/// Roughly the memory that a case and its search take for each cell and generation.
const BYTES_PER_TRANSITION: u128 = 300;

/// A stage for the question's box. If it `grows`, those for smaller boxes at its centre come first.
pub(super) fn stages(
    question: &OscillatorOrShip,
    rule: &TruthTable,
    record: &Record,
    grows: bool,
) -> Vec<Arc<dyn Stage>> {
    let table = Arc::new(Deductions::new(rule));
    let (width, height) = question.size;
    let is_wanted = |&margin: &u32| {
        let is_small = width.min(height) - 2 * margin <= MAX_INNER_SIDE;
        margin == 0 || (grows && is_small && !question.has_fixed_cells())
    };
    let stage = |margin: u32| -> Arc<dyn Stage> {
        let size = (width - 2 * margin, height - 2 * margin);
        let question = OscillatorOrShip { size, ..question.clone() };
        let setting = Setting {
            table: table.clone(),
            record: record.clone(),
            corner: Cell::new(margin.into(), margin.into()),
            task_bits: task_bits(&question),
        };
        let (anchors, setting) = (Anchors::new(&question, rule), Arc::new(setting));
        Arc::new(CellStage { question, rule: *rule, anchors, setting, latest: Mutex::default() })
    };
    (0..width.min(height).div_ceil(2)).rev().filter(is_wanted).map(stage).collect()
}

/// The more unknowns a case has, the more tasks it is cut into.
fn task_bits(question: &OscillatorOrShip) -> u32 {
    let unknowns = question.volume() as usize / question.symmetry.turns().len();
    (unknowns.saturating_sub(56) / 20).min(12) as u32
}

struct CellStage {
    question: OscillatorOrShip,
    rule: TruthTable,
    anchors: Anchors,
    setting: Arc<Setting>,
    /// The case of the task that started last, with its number.
    latest: Mutex<Option<(usize, Arc<Case>)>>,
}

impl CellStage {
    fn case(&self, number: usize) -> Arc<Case> {
        let mut latest = lock(&self.latest);
        if let Some((_, case)) = latest.as_ref().filter(|(latest, _)| *latest == number) {
            return case.clone();
        }
        let case =
            Case::new(&self.question, &self.rule, &self.setting.table, &self.anchors, number);
        latest.insert((number, Arc::new(case))).1.clone()
    }
}

impl Stage for CellStage {
    fn tasks(&self) -> u64 {
        (self.anchors.cells.len() as u64) << self.setting.task_bits
    }

    fn start(self: Arc<Self>, task: u64, max_memory: usize) -> Result<Box<dyn Task>> {
        let transitions = self.question.area().grown(1).area() * u128::from(self.question.period);
        if transitions * BYTES_PER_TRANSITION > max_memory as u128 {
            return Err(Error::Memory { limit: max_memory });
        }
        // The last cases are the easiest, and have the smallest rotors.
        let bits = self.setting.task_bits;
        let case = self.case(self.anchors.cells.len() - 1 - (task >> bits) as usize);
        // A Gray code, so that a part that takes every other task does not always get one state.
        let task = task % (1 << bits);
        Ok(match CellSearch::new(self.setting.clone(), case, task ^ (task >> 1)) {
            Some(search) => Box::new(search),
            None => Box::new(Empty),
        })
    }
}
