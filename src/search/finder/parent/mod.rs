//! Parents, and Gardens of Eden.
//!
//! With a margin, or for an orphan, the search is exhaustive: `race` lists every parent, and
//! `smallest` those with the fewest cells. With neither, `lineage` goes back a generation at a time,
//! and `tidy` builds each parent in patches.

mod counter;
mod draft;
mod goal;
mod lineage;
mod race;
mod smallest;
mod solver;
mod tidy;

use std::sync::{Arc, Mutex};

use self::goal::{Goal, Scope};
use self::lineage::Lineage;
use self::race::{Mail, RACERS, Racer};
use self::smallest::{Smallest, USUAL_MARGIN};
use self::solver::{Problem, Verdicts};
use super::found::Found;
use super::space::{Space, Task};
use crate::model::rule::GridSymmetry;
use crate::model::{Automaton, Cell, Error, Rect, Result, TwoStateRule};
use crate::store::Colony;
use crate::util::text::grouped;

const MAX_GENERATIONS: u32 = 64;
const MAX_POPULATION: u128 = 1 << 18;
const MAX_SIDE: u64 = 1 << 60;

/// Asks for a pattern that becomes `child`.
#[derive(Clone, Debug)]
pub struct Parent {
    /// The cells that it becomes.
    pub child: Colony,
    /// The box of the child, if that is larger than its bounds.
    pub area: Option<Rect>,
    /// The generations that it takes.
    pub generations: u32,
    /// How far outside the box the parent may reach. With `None`, the results are small parents
    /// close to the child, and they may never run out.
    pub margin: Option<u32>,
    /// Asks nothing outside the box, so that no result proves a Garden of Eden.
    pub orphan: bool,
    /// Gives only the parents with the fewest cells. With no `margin` they are the smallest within
    /// a margin of 2, or of as much more as the first parent to be found takes.
    pub smallest: bool,
}

impl Default for Parent {
    fn default() -> Self {
        let child = Colony::default();
        Self { child, area: None, generations: 1, margin: None, orphan: false, smallest: false }
    }
}

impl Parent {
    pub(super) fn space(&self, rule: &TwoStateRule) -> Result<Arc<dyn Space>> {
        let goal = self.goal(rule)?;
        let scope = match (self.margin, self.orphan) {
            (Some(_), true) => {
                return Err(Error::Unsupported("the search for an orphan takes no margin".into()));
            }
            (Some(margin), false) => Some(goal.within(margin.into())),
            (None, true) => Some(goal.only_in(goal.area)),
            (None, false) => None,
        };
        let span =
            scope.map_or(goal.area.grown(tidy::MAX_REACH * goal.reach()), |scope| scope.child);
        if !Rect::PLANE.encloses(span.grown(2 * goal.reach())) {
            return Err(Error::EdgeOfPlane);
        }
        if let Some(scope) = scope {
            Problem::size(scope.child, self.generations)?;
        }
        if self.smallest {
            Smallest::check(scope.unwrap_or(goal.within(USUAL_MARGIN)))?;
        }
        Ok(Arc::new(Parents {
            goal: Arc::new(goal),
            scope,
            smallest: self.smallest,
            symmetries: Automaton::from(*rule).symmetries(),
            mail: Arc::default(),
        }))
    }

    fn goal(&self, rule: &TwoStateRule) -> Result<Goal> {
        if !(1..=MAX_GENERATIONS).contains(&self.generations) {
            let problem = format!("a parent must be from 1 to {MAX_GENERATIONS} generations back");
            return Err(Error::Unsupported(problem));
        }
        let Some(bounds) = self.child.bounds() else {
            let problem = "the pattern has no live cell, so anything that dies is its parent";
            return Err(Error::Unsupported(problem.into()));
        };
        if self.child.population() > MAX_POPULATION {
            return Err(Error::TooLarge(format!(
                "the pattern has {} cells, and the limit for finding a parent is {}",
                grouped(self.child.population()),
                grouped(MAX_POPULATION)
            )));
        }
        let area = self.area.map_or(bounds, |area| area.union(bounds));
        if area.longer_side() > MAX_SIDE {
            let problem = "to find its parent, a pattern must be at most 2^60 cells across";
            return Err(Error::TooLarge(problem.into()));
        }
        Ok(Goal {
            // This drops any states, and gives a tree the form that is quick to ask about a cell.
            child: self.child.cells().collect(),
            area,
            generations: self.generations,
            rule: *rule,
            verdicts: Arc::new(Verdicts::new(&rule.phases()[0])),
        })
    }
}

struct Parents {
    goal: Arc<Goal>,
    scope: Option<Scope>,
    smallest: bool,
    symmetries: Vec<GridSymmetry>,
    mail: Arc<Mutex<Mail>>,
}

impl Space for Parents {
    fn tasks(&self) -> u64 {
        if self.scope.is_some() && !self.smallest { RACERS } else { 1 }
    }

    fn can_be_split(&self) -> bool {
        false
    }

    fn start(&self, task: u64, max_memory: usize) -> Result<Box<dyn Task>> {
        let goal = self.goal.clone();
        Ok(match self.scope {
            scope if self.smallest => Box::new(Smallest::new(goal, scope, max_memory)?),
            Some(scope) => Box::new(Racer::new(task, &goal, scope, self.mail.clone(), max_memory)?),
            None => Box::new(Lineage::new(goal, max_memory)),
        })
    }

    fn verify(&self, found: &Found) -> bool {
        let Scope { parent, child } =
            self.scope.unwrap_or(Scope { parent: Rect::PLANE, child: Rect::PLANE });
        found.colony.outside(parent).is_empty()
            && self
                .goal
                .child_of(&found.colony)
                .is_ok_and(|cells| cells.inside(child) == self.goal.child)
    }

    /// The least of the parent's turns and mirrors, each with its first cell at (0, 0).
    fn key(&self, found: &Found) -> Colony {
        let origin = self.goal.area.top_left();
        let image = |symmetry: &GridSymmetry| {
            let turned =
                found.colony.cells().map(|cell| symmetry.apply(cell.offset(-origin.x, -origin.y)));
            let mut cells: Vec<Cell> = turned.collect();
            cells.sort_unstable();
            let first = cells.first().copied().unwrap_or_default();
            cells.iter_mut().for_each(|cell| *cell = cell.offset(-first.x, -first.y));
            cells
        };
        self.symmetries.iter().map(image).min().into_iter().flatten().collect()
    }
}
