//! Every parent in a scope. Several solvers race through the whole of it, and tell each other what
//! they learn. Cutting the scope up would not help, since a proof usually rests on one small spot.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::goal::{self, Goal, Scope};
use super::solver::{Answer, Literal, Solver};
use crate::model::Result;
use crate::search::finder::space::{Step, Task};
use crate::search::threads::lock;
use crate::store::Colony;
use crate::util::Progress;

/// The most solvers that race. With fewer threads, the others never begin.
pub(super) const RACERS: u64 = 8;
/// A solver must take back all its decisions to read its mail, so it does that only now and then.
const CONFLICTS_BETWEEN_READINGS: u64 = 256;
const MAX_MAIL: usize = 4096;

/// The latest clauses that the solvers have learnt.
#[derive(Default)]
pub(super) struct Mail {
    /// Each with the racer that sent it.
    clauses: VecDeque<(u64, Box<[Literal]>)>,
    sent: u64,
}

pub(super) struct Racer {
    number: u64,
    solver: Solver,
    max_memory: usize,
    mail: Arc<Mutex<Mail>>,
    /// How much mail had been sent when it last read any, and its conflicts by then.
    mail_read: u64,
    last_reading: u64,
    most_known: usize,
}

impl Racer {
    pub fn new(
        number: u64,
        goal: &Goal,
        scope: Scope,
        mail: Arc<Mutex<Mail>>,
        max_memory: usize,
    ) -> Result<Self> {
        let mut solver = goal.solver(scope, number, max_memory)?;
        solver.search.outbox = Some(Vec::new());
        Ok(Self { number, solver, max_memory, mail, mail_read: 0, last_reading: 0, most_known: 0 })
    }

    /// A clause may rest on its sender's having ruled out a parent. That parent has been given
    /// already, so no other solver needs to find it.
    fn exchange_mail(&mut self) {
        let search = &mut self.solver.search;
        self.last_reading = search.conflicts();
        let mut mail = lock(&self.mail);
        let unread = (mail.sent - self.mail_read).min(mail.clauses.len() as u64) as usize;
        for (sender, clause) in mail.clauses.iter().rev().take(unread) {
            if *sender != self.number {
                search.receive(clause);
            }
        }
        for clause in search.outbox.iter_mut().flat_map(|outbox| outbox.drain(..)) {
            if mail.clauses.len() == MAX_MAIL {
                mail.clauses.pop_front();
            }
            mail.clauses.push_back((self.number, clause));
            mail.sent += 1;
        }
        self.mail_read = mail.sent;
    }
}

impl Task for Racer {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        while progress.report(0) {
            if self.solver.search.conflicts() >= self.last_reading + CONFLICTS_BETWEEN_READINGS {
                self.exchange_mail();
            }
            match goal::work(&mut self.solver, self.max_memory)? {
                Answer::Solved => {
                    let parent: Colony = self.solver.live_cells().collect();
                    self.solver.search.forbid_solution();
                    return Ok(Step::Found(parent.into()));
                }
                Answer::Impossible => return Ok(Step::Exhausted),
                // In a large problem the count grows at every turn, and a copy each time would be slow.
                Answer::Undecided if self.solver.known_count() > self.most_known * 65 / 64 => {
                    self.most_known = self.solver.known_count();
                    let colony = self.solver.live_cells().collect();
                    return Ok(Step::Partial { colony, score: self.most_known as u64 });
                }
                Answer::Undecided => {}
            }
        }
        Ok(Step::Paused)
    }
}
