//! The parents with the fewest cells: each parent that is found lowers the bound for the next.

use std::sync::Arc;

use super::counter::Counter;
use super::goal::{self, Goal, Scope};
use super::lineage::Lineage;
use super::solver::{Answer, Solver};
use crate::model::{Error, Result};
use crate::search::finder::space::{Step, Task};
use crate::store::Colony;
use crate::util::Progress;

/// The counter grows as the square of this.
const MAX_CELLS: u128 = 2500;
/// The least margin, if the caller gives none.
pub(super) const USUAL_MARGIN: i64 = 2;

pub(super) struct Smallest {
    goal: Arc<Goal>,
    scope: Scope,
    max_memory: usize,
    stage: Stage,
}

enum Stage {
    /// With no margin given, the first parent says how wide the scope must be.
    Scouting(Lineage),
    /// With the best parent so far, and the counter that demands a better one.
    Shrinking(Solver, Option<(Colony, Counter)>),
    /// No parent is smaller than those that this solver allows.
    Listing(Solver),
}

impl Smallest {
    pub fn check(scope: Scope) -> Result<()> {
        if scope.parent.area() > MAX_CELLS {
            return Err(Error::TooLarge(format!(
                "the smallest parent can be sought among at most {MAX_CELLS} cells, and this one may span {}x{}",
                scope.parent.width(),
                scope.parent.height()
            )));
        }
        Ok(())
    }

    pub fn new(goal: Arc<Goal>, scope: Option<Scope>, max_memory: usize) -> Result<Self> {
        let stage = match scope {
            Some(scope) => Stage::Shrinking(goal.solver(scope, 0, max_memory)?, None),
            None => Stage::Scouting(Lineage::new(goal.clone(), max_memory)),
        };
        Ok(Self { scope: scope.unwrap_or(goal.within(USUAL_MARGIN)), goal, max_memory, stage })
    }

    /// Widens the scope to hold `parent`, and begins to look for a smaller one.
    fn shrink_from(&mut self, parent: Colony) -> Result<Step> {
        let holds = |scope: &Scope| parent.outside(scope.parent).is_empty();
        let mut scopes = (USUAL_MARGIN..).map(|margin| self.goal.within(margin));
        self.scope = scopes.find(holds).expect("some margin holds any parent");
        Self::check(self.scope)?;
        let mut solver = self.goal.solver(self.scope, 0, self.max_memory)?;
        let mut best = None;
        let step = improve(&mut solver, &mut best, parent);
        self.stage = Stage::Shrinking(solver, best);
        Ok(step)
    }

    fn list_from(&mut self, smallest: Colony) -> Result<Step> {
        let mut solver = self.goal.solver(self.scope, 0, self.max_memory)?;
        Counter::at_most(smallest.population() as usize, &mut solver);
        let step = give(&mut solver, smallest);
        self.stage = Stage::Listing(solver);
        Ok(step)
    }
}

impl Task for Smallest {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        while progress.report(0) {
            match &mut self.stage {
                Stage::Scouting(lineage) => {
                    return match lineage.work(progress)? {
                        Step::Found(found) => self.shrink_from(found.colony),
                        other => Ok(other),
                    };
                }
                Stage::Shrinking(solver, best) => match goal::work(solver, self.max_memory)? {
                    Answer::Solved => {
                        let parent = solver.live_cells().collect();
                        return Ok(improve(solver, best, parent));
                    }
                    Answer::Impossible => {
                        let Some((smallest, _)) = best.take() else { return Ok(Step::Done) };
                        return self.list_from(smallest);
                    }
                    Answer::Undecided => {}
                },
                Stage::Listing(solver) => match goal::work(solver, self.max_memory)? {
                    Answer::Solved => {
                        let parent = solver.live_cells().collect();
                        return Ok(give(solver, parent));
                    }
                    Answer::Impossible => return Ok(Step::Done),
                    Answer::Undecided => {}
                },
            }
        }
        Ok(Step::Paused)
    }
}

/// Makes `parent` the `best`, and demands a smaller one. It is not empty, since the child is not.
fn improve(solver: &mut Solver, best: &mut Option<(Colony, Counter)>, parent: Colony) -> Step {
    let fewer = parent.population() as usize - 1;
    let counter =
        best.take().map_or_else(|| Counter::at_most(fewer, solver), |(_, counter)| counter);
    counter.lower_to(fewer, solver);
    *best = Some((parent.clone(), counter));
    Step::Partial { colony: parent, score: u64::MAX - fewer as u64 }
}

/// Rules out `parent`. No other may have more cells, so each must lack one of these.
fn give(solver: &mut Solver, parent: Colony) -> Step {
    let alive = solver.free.iter().filter(|(cell, _)| parent.contains(*cell));
    solver.search.require(alive.map(|&(_, alive)| !alive));
    Step::Found(parent.into())
}
