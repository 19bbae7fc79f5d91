//! The search: decide a cell, follow what that forces, and learn from each conflict.

use std::sync::Arc;

use super::clauses::{Clauses, PERMANENT};
use super::learning::Learning;
use super::literal::Literal;
use super::order::Order;
use super::trail::{Reason, Trail};
use super::windows::Verdicts;

/// The work of one call of [`Search::work`], which is about half a millisecond.
const WORK_PER_CALL: u32 = 4096;
const WORK_PER_CONFLICT: u32 = 64;
/// What a learnt clause takes, on the high side.
const BYTES_PER_CLAUSE: usize = 1024;
/// A learnt clause that is no longer than this is worth giving to another solver.
const MAX_SHARED_LENGTH: usize = 12;

/// What a spell of work has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Every variable has a value, and there is no conflict.
    Solved,
    Impossible,
    Undecided,
}

pub struct Search {
    pub(super) trail: Trail,
    pub(super) order: Order,
    clauses: Clauses,
    learning: Learning,
    is_impossible: bool,
    conflicts: u64,
    last_restart: u64,
    /// The mean glue of the last few learnt clauses, and of the last few thousand.
    recent_glue: f64,
    usual_glue: f64,
    /// The most bytes that the clauses may take.
    max_memory: usize,
    /// Short learnt clauses for other solvers, if there are any others.
    pub outbox: Option<Vec<Box<[Literal]>>>,
}

impl Search {
    /// The caller must go on to give `order` each cell of the grids.
    pub(super) fn new(
        verdicts: Arc<Verdicts>,
        size: (usize, usize),
        generations: usize,
        max_memory: usize,
    ) -> Self {
        let trail = Trail::new(verdicts, size.0, size.1, generations);
        let (mut clauses, mut learning) = (Clauses::default(), Learning::default());
        clauses.add_variables(trail.variables.len());
        learning.add_variables(trail.variables.len());
        Self {
            trail,
            order: Order::new(),
            clauses,
            learning,
            is_impossible: false,
            conflicts: 0,
            last_restart: 0,
            recent_glue: 0.0,
            usual_glue: 0.0,
            // A clause is found by a 32-bit index.
            max_memory: max_memory.min(u32::MAX as usize),
            outbox: None,
        }
    }

    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// Whether the clauses have outgrown their memory.
    pub fn is_full(&self) -> bool {
        self.clauses.memory() > self.max_memory
    }

    /// A new variable that is not a cell.
    pub fn add_variable(&mut self) -> Literal {
        let variable = self.trail.variables.len();
        self.trail.add_variables(1);
        self.clauses.add_variables(1);
        self.learning.add_variables(1);
        self.order.add_variable(0.0);
        self.order.insert(variable);
        Literal::new(variable, true)
    }

    /// Demands that one of these `literals` holds. No variable may come twice.
    pub fn require(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.add(literals, PERMANENT);
    }

    /// Takes a clause from the `outbox` of another solver of the same problem.
    pub fn receive(&mut self, clause: &[Literal]) {
        self.add(clause.iter().copied(), clause.len() as u32);
    }

    /// Rules out the solution that has just been found. Its decisions are enough to name it.
    pub fn forbid_solution(&mut self) {
        let Trail { decisions, literals, .. } = &self.trail;
        self.require(Vec::from_iter(decisions.iter().rev().map(|&at| !literals[at as usize])));
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Literal>, glue: u32) {
        self.backtrack(0);
        let open = &mut self.learning.clause;
        open.clear();
        open.extend(literals.into_iter().filter(|&literal| !self.trail.fails(literal)));
        if open.iter().any(|&literal| self.trail.holds(literal)) {
            return;
        }
        match open[..] {
            [] => self.is_impossible = true,
            [only] => self.trail.assign(only, Reason::None),
            _ => _ = self.clauses.add(open, glue, self.conflicts as u32),
        }
    }

    /// Searches for a moment. A later call goes on from the very same point.
    pub fn work(&mut self) -> Answer {
        let mut work = 0;
        while !self.is_impossible {
            if let Err(conflict) = self.clauses.propagate(&mut self.trail) {
                self.learn_from(conflict);
                work += WORK_PER_CONFLICT;
            } else if work >= WORK_PER_CALL {
                return Answer::Undecided;
            } else if self.has_too_many_clauses() {
                self.backtrack(0);
                self.is_impossible = self.clauses.propagate(&mut self.trail).is_err();
                if !self.is_impossible {
                    self.clauses.reduce(&self.trail, self.conflicts as u32);
                }
            } else if let Some(next) = self.next_to_decide() {
                if self.conflicts >= self.last_restart + 3
                    && self.recent_glue > 1.05 * self.usual_glue
                {
                    self.restart(next);
                } else {
                    self.trail.decide(next);
                }
                work += 1;
            } else {
                return Answer::Solved;
            }
        }
        Answer::Impossible
    }

    fn learn_from(&mut self, conflict: Reason) {
        if self.trail.decisions.is_empty() {
            self.is_impossible = true;
            return;
        }
        self.conflicts += 1;
        let now = self.conflicts as u32;
        let Self { trail, clauses, order, learning, .. } = self;
        let (glue, level) = learning.learn(conflict, trail, clauses, order, now);
        self.backtrack(level);
        let clause = &self.learning.clause;
        let reason =
            if clause.len() > 1 { self.clauses.add(clause, glue, now) } else { Reason::None };
        self.trail.assign(clause[0], reason);
        if let Some(outbox) = self.outbox.as_mut().filter(|_| clause.len() <= MAX_SHARED_LENGTH) {
            outbox.push(clause[..].into());
        }
        self.order.decay();
        self.recent_glue += (f64::from(glue) - self.recent_glue) / self.conflicts.min(32) as f64;
        self.usual_glue += (f64::from(glue) - self.usual_glue) / self.conflicts.min(4096) as f64;
    }

    fn has_too_many_clauses(&self) -> bool {
        const FEW: usize = 3000;
        let count = self.clauses.learnt_count;
        let room = (self.max_memory / BYTES_PER_CLAUSE).max(1);
        count > room || (count > FEW && ((count - FEW) as u64).pow(2) > 256 * self.conflicts)
    }

    fn next_to_decide(&mut self) -> Option<usize> {
        while self.trail.is_known(self.order.peek()?) {
            self.order.pop();
        }
        self.order.peek()
    }

    /// Takes back the decisions that would not be made again before `next`.
    fn restart(&mut self, next: usize) {
        self.last_restart = self.conflicts;
        let Trail { decisions, literals, .. } = &self.trail;
        let activity = |&at: &u32| self.order.activity(literals[at as usize].variable());
        let kept =
            decisions.iter().take_while(|at| activity(at) >= self.order.activity(next)).count();
        self.backtrack(kept);
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |variable| self.order.insert(variable));
        self.clauses.rewind(&self.trail);
    }
}
