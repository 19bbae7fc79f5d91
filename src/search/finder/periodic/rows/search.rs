//! Follows prefixes to the end of the box, depth first.

use std::sync::Arc;

use super::dead_ends::{DeadEnds, Ending};
use super::plan::Row;
use super::sweep::{Outlook, Prefix, Sweep};
use crate::model::{Error, Result};
use crate::search::finder::periodic::stage::Record;
use crate::search::finder::space::{Step, Task};
use crate::util::Progress;

/// The rows that are tried between looks at the table of dead ends.
const ROWS_PER_LOOK: u64 = 128;

/// The looks between calls to the caller's progress.
const LOOKS_PER_REPORT: u64 = 32;

/// A slot whose rows are being tried.
struct Branch {
    /// The outlook before its row.
    outlook: Outlook,
    /// Where its rows start in the list of untried ones.
    start: usize,
}

pub(super) struct RowSearch {
    sweep: Arc<Sweep>,
    dead_ends: Arc<DeadEnds>,
    record: Record,
    max_memory: usize,
    /// The prefixes still to follow, last first.
    prefixes: Vec<Prefix>,
    /// A row for each slot. Those before the last branch are chosen.
    rows: Vec<Row>,
    /// A branch for each slot from `base` on.
    branches: Vec<Branch>,
    base: usize,
    untried: Vec<Row>,
    /// How many of the first branches have led to a ship.
    fruitful: usize,
    /// How many have been looked up in the table, and how many have lasted since the last look.
    /// Only branches that last are worth the table's time.
    looked_up: usize,
    lasting: usize,
}

impl RowSearch {
    pub fn new(
        sweep: Arc<Sweep>,
        prefixes: &[Prefix],
        dead_ends: Arc<DeadEnds>,
        record: Record,
        max_memory: usize,
    ) -> Self {
        Self {
            rows: vec![0; sweep.plan.slots.len()],
            sweep,
            dead_ends,
            record,
            max_memory,
            prefixes: prefixes.iter().rev().cloned().collect(),
            branches: Vec::new(),
            base: 0,
            untried: Vec::new(),
            fruitful: 0,
            looked_up: 0,
            lasting: 0,
        }
    }

    /// Starts on the rows that can follow the first `depth`, and returns any news of those.
    fn open(&mut self, depth: usize, outlook: Outlook) -> Option<Step> {
        let (sweep, start) = (&*self.sweep, self.untried.len());
        if depth < sweep.plan.end() {
            sweep.list(&self.rows, depth, outlook, &mut self.untried);
        }
        if self.untried.len() > start {
            self.branches.push(Branch { outlook, start });
        } else if depth < sweep.plan.end() {
            return None;
        }
        if sweep.is_ship(&mut self.rows, depth, outlook) {
            self.fruitful = self.branches.len();
            return Some(Step::Found(sweep.colony(&self.rows[..depth], outlook).into()));
        }
        let score = depth as u64;
        (self.record.is_below(score)
            && self.rows[depth - 1] != 0
            && self.record.is_broken_by(score))
        .then(|| Step::Partial { colony: sweep.colony(&self.rows[..depth], outlook), score })
    }

    /// Leaves the last branch, which has no more rows to try.
    fn close(&mut self) {
        let last = self.branches.len() - 1;
        if (self.fruitful..self.looked_up).contains(&last)
            && let Some(ending) = self.ending(last)
        {
            self.dead_ends.add(ending, self.base + last, self.max_memory / 2);
        }
        self.keep_branches(last);
    }

    fn keep_branches(&mut self, count: usize) {
        self.untried.truncate(self.branches[count].start);
        self.branches.truncate(count);
        for counter in [&mut self.fruitful, &mut self.looked_up, &mut self.lasting] {
            *counter = count.min(*counter);
        }
    }

    fn ending(&self, branch: usize) -> Option<Ending> {
        Ending::of(&self.rows[..self.base + branch], self.branches[branch].outlook, &self.sweep)
    }

    /// Gives up a lasting branch if it is known to be a dead end.
    fn skip_dead_end(&mut self) {
        let is_dead = |&branch: &usize| {
            self.ending(branch)
                .is_some_and(|ending| self.dead_ends.has(&ending, self.base + branch))
        };
        if let Some(branch) = (self.looked_up..self.lasting).find(is_dead) {
            self.keep_branches(branch);
        }
        (self.looked_up, self.lasting) = (self.lasting, self.branches.len());
    }

    /// Tries one more row, and returns any news.
    fn advance(&mut self) -> Option<Step> {
        while self.branches.last().is_some_and(|branch| branch.start == self.untried.len()) {
            self.close();
        }
        let Some((branch, row)) = self.branches.last().zip(self.untried.pop()) else {
            let Some(prefix) = self.prefixes.pop() else { return Some(Step::Done) };
            self.base = prefix.rows.len();
            self.rows[..self.base].copy_from_slice(&prefix.rows);
            return self.open(self.base, prefix.outlook);
        };
        let depth = self.base + self.branches.len();
        let outlook = self.sweep.after(branch.outlook, depth - 1, row)?;
        self.rows[depth - 1] = row;
        self.open(depth, outlook)
    }
}

impl Task for RowSearch {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        for looks in 1.. {
            for _ in 0..ROWS_PER_LOOK {
                if let Some(step) = self.advance() {
                    return Ok(step);
                }
            }
            self.skip_dead_end();
            if size_of_val(&*self.untried) > self.max_memory / 4 {
                return Err(Error::Memory { limit: self.max_memory });
            }
            if looks % LOOKS_PER_REPORT == 0 && !progress.report(looks) {
                break;
            }
        }
        Ok(Step::Paused)
    }
}
