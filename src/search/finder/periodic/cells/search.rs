//! Guesses unknowns one at a time, and deduces all that it can after each guess.
//!
//! After a conflict it traces the deductions back to the guesses that caused it. It jumps back to
//! the newest of those, past any guesses that had no part, such as those in a distant stator. The
//! unknowns on the way become more active, and are guessed sooner from then on.

use std::sync::Arc;

use super::activity::Activity;
use super::case::Case;
use super::deductions::Deductions;
use super::knowledge::{Cause, Conflict, Knowledge};
use super::trace::Trace;
use crate::model::{Cell, Result};
use crate::search::finder::periodic::lattice::Unknown;
use crate::search::finder::periodic::stage::Record;
use crate::search::finder::space::{Step, Task};
use crate::search::threads::lock;
use crate::store::Colony;
use crate::util::Progress;

/// The guesses and conflicts between calls to the caller's progress.
const STEPS_PER_REPORT: u64 = 512;

/// What the searches of one box have in common.
pub(super) struct Setting {
    pub table: Arc<Deductions>,
    pub record: Record,
    /// Where the box is in the question's box.
    pub corner: Cell,
    /// How many unknowns a task's number decides.
    pub task_bits: u32,
}

/// A guess, and how long each list was before it.
struct Guess {
    unknown: Unknown,
    trail: usize,
    culprits: usize,
    in_order: usize,
    /// The bit of the task's number that made this guess, or 0 if the search did.
    task_bit: u64,
}

pub(super) struct CellSearch {
    setting: Arc<Setting>,
    case: Arc<Case>,
    task: u64,
    knowledge: Knowledge,
    guesses: Vec<Guess>,
    /// The lists of guesses to which [`Cause::OtherFailed`] points.
    culprits: Vec<u32>,
    /// The unknowns before this place in the case's order all have states.
    in_order: usize,
    activity: Activity,
    trace: Trace,
    is_done: bool,
}

impl CellSearch {
    /// Returns `None` if the task is already known to have no answer.
    pub fn new(setting: Arc<Setting>, case: Arc<Case>, task: u64) -> Option<Self> {
        let spare_bits = (setting.task_bits as usize).saturating_sub(case.order.len());
        if !task.is_multiple_of(1 << spare_bits) || case.is_refuted(task) {
            return None;
        }
        let knowledge = case.given.clone()?;
        let activity = lock(&case.activity).clone();
        Some(Self {
            trace: Trace::new(&knowledge),
            knowledge,
            activity,
            setting,
            case,
            task,
            guesses: Vec::new(),
            culprits: Vec::new(),
            in_order: 0,
            is_done: false,
        })
    }

    /// Makes the next guess, and returns `false` if everything is known.
    fn guess(&mut self) -> bool {
        let (order, states) = (&self.case.order, &self.knowledge.states);
        let task_bits = self.setting.task_bits as usize;
        while let Some(&unknown) = order.get(self.in_order) {
            let task_bit = task_bits.checked_sub(self.in_order + 1).map_or(0, |bit| 1 << bit);
            let alive = self.task & task_bit != 0;
            if let Some(state) = states[unknown] {
                self.is_done |= task_bit != 0 && state != alive;
                self.in_order += 1;
                continue;
            }
            let busiest = if task_bit == 0 { self.activity.busiest(states) } else { None };
            let unknown = busiest.unwrap_or(unknown);
            let (trail, culprits) = (self.knowledge.trail.len(), self.culprits.len());
            self.guesses.push(Guess {
                unknown,
                trail,
                culprits,
                in_order: self.in_order,
                task_bit,
            });
            self.knowledge.learn(unknown, alive, Cause::Guess);
            return true;
        }
        self.is_done
    }

    /// Takes back the newest guess, and makes its unknown alive. The search guesses dead first.
    fn reverse_guess(&mut self) {
        let Some(guess) = self.guesses.pop().filter(|guess| guess.task_bit == 0) else {
            self.is_done = true;
            return;
        };
        self.knowledge.forget(guess.trail, &self.case.network);
        self.culprits.truncate(guess.culprits);
        self.in_order = guess.in_order;
        self.knowledge.learn(guess.unknown, true, Cause::OtherDone);
    }

    /// Reverses the newest guess that had a part in `conflict`.
    fn jump_back(&mut self, conflict: Conflict) {
        let (network, table) = (&self.case.network, &self.setting.table);
        let is_complete =
            self.trace.follow(conflict, &self.knowledge.causes, &self.culprits, network, table);
        self.activity.count(self.trace.unknowns());
        if !is_complete {
            return self.reverse_guess();
        }
        let is_culprit = |guess: &Guess| self.trace.has(guess.unknown);
        let newest = self.guesses.iter().rposition(is_culprit);
        let Some(newest) = newest.filter(|&newest| self.guesses[newest].task_bit == 0) else {
            let culprits = self.guesses.iter().filter(|guess| is_culprit(guess));
            self.case.refute(self.task, culprits.map(|guess| guess.task_bit).sum());
            self.is_done = true;
            return;
        };
        let reversed = self.guesses[newest].unknown;
        self.guesses.truncate(newest + 1);
        self.reverse_guess();

        let start = self.culprits.len();
        let others = self.guesses.iter().filter(|guess| self.trace.has(guess.unknown));
        self.culprits.extend(others.map(|guess| guess.unknown as u32));
        match u8::try_from(self.culprits.len() - start) {
            Ok(count) => {
                self.knowledge.causes[reversed] = Cause::OtherFailed { start: start as u32, count };
            }
            Err(_) => self.culprits.truncate(start),
        }
    }

    /// The cells of generation 0 that are known to be alive.
    fn colony(&self) -> Colony {
        let cells = self.case.lattice.alive(|unknown| self.knowledge.states[unknown] == Some(true));
        cells.map(|cell| cell.offset(self.setting.corner.x, self.setting.corner.y)).collect()
    }
}

impl Task for CellSearch {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        let mut steps = 0;
        while !self.is_done {
            steps += 1;
            if steps % STEPS_PER_REPORT == 0 && !progress.report(steps) {
                return Ok(Step::Paused);
            }
            if let Err(conflict) = self.knowledge.deduce(&self.case.network, &self.setting.table) {
                let score = self.guesses.last().map_or(0, |guess| guess.trail) as u64;
                let partial = self.setting.record.is_broken_by(score).then(|| self.colony());
                self.jump_back(conflict);
                if let Some(colony) = partial {
                    return Ok(Step::Partial { colony, score });
                }
            } else if !self.guess() {
                let colony = self.colony();
                self.reverse_guess();
                return Ok(Step::Found(colony.into()));
            }
        }
        lock(&self.case.activity).clone_from(&self.activity);
        Ok(Step::Done)
    }
}
