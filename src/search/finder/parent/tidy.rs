//! Small parents close to the child, one generation back.
//!
//! A parent is built one patch at a time, so a large sparse child makes many small problems. A
//! patch that proves hard is tried again with more effort: a wider margin, more of its surroundings
//! and more time. The parent is then trimmed, again in patches, which leaves no needless spark.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::counter::Counter;
use super::draft::{Draft, Patch};
use super::goal::{self, Goal};
use super::solver::{Answer, Solver};
use crate::model::{Cell, Cells, Error, Rect, Result};
use crate::search::finder::space::{Step, Task};
use crate::store::Colony;
use crate::util::Progress;

/// The side of the part of the child that one patch makes.
const CORE_SIDE: i64 = 24;
/// The last effort has no limit on its time.
const MAX_EFFORT: u32 = 7;
/// The patches that trim are this far apart, and each overlaps the next by three cells.
const TRIM_STEP: i64 = 4;
const TRIM_RADIUS: i64 = 3;
const TRIM_MARGIN: i64 = 2;
const TRIM_CONFLICTS: u64 = 200;
/// How far from the child's box a patch can reach.
pub(super) const MAX_REACH: i64 = 2 * margin(MAX_EFFORT) + TRIM_RADIUS;

pub(super) struct Tidy {
    goal: Arc<Goal>,
    draft: Draft,
    /// The centres of the patches that may yet be trimmed.
    untrimmed: BTreeSet<Cell>,
    /// Whether the draft is new, and will be given once it is whole and trimmed.
    is_new: bool,
    attempt: Option<Attempt>,
}

struct Attempt {
    aim: Aim,
    patch: Patch,
    solver: Solver,
    max_conflicts: u64,
}

#[derive(Clone, Copy)]
enum Aim {
    /// To make the cells in the patch's core, with this effort.
    Build(u32),
    /// To prove that nothing makes them, after that effort has failed.
    Refute(u32),
    Trim,
}

impl Tidy {
    pub fn new(goal: Arc<Goal>, max_memory: usize) -> Self {
        let mut draft = Draft::new(goal.clone(), max_memory);
        if let Some(phase) = earlier_phase(&goal) {
            draft.set(&phase);
        }
        Self { goal, draft, untrimmed: BTreeSet::new(), is_new: true, attempt: None }
    }

    /// Begins the next attempt, or returns the draft if it is finished.
    fn go_on(&mut self) -> Result<Option<Step>> {
        if let Some(first) = self.draft.first_missing() {
            let below =
                Rect::spanning(first.offset(-CORE_SIDE, 0), first.offset(CORE_SIDE, CORE_SIDE));
            self.build(self.draft.missing_in(below).expect("the first missing cell is there"), 0)?;
        } else if let Some(centre) = self.untrimmed.pop_first() {
            self.trim(centre)?;
        } else if std::mem::take(&mut self.is_new) {
            return Ok(Some(Step::Found(self.draft.give().into())));
        } else {
            // Each new parent differs from the last around another cell of the child.
            let child = &self.goal.child;
            let turn = self.draft.given_count() % child.population() as usize;
            let cell = child.cells().nth(turn).expect("the child has so many cells");
            self.build(Rect::of_cell(cell).grown(TRIM_RADIUS), 0)?;
        }
        Ok(None)
    }

    fn build(&mut self, core: Rect, effort: u32) -> Result<()> {
        if effort > MAX_EFFORT {
            let other = if self.draft.given_count() > 0 { "other " } else { "" };
            return Err(Error::TooLarge(format!(
                "found no {other}parent within {} cells of the pattern; give a margin for an exhaustive search",
                margin(MAX_EFFORT)
            )));
        }
        let margin = margin(effort);
        // No new cell can be beyond the margin of the child's box.
        let area = core.grown(margin + overlap(effort)).intersection(self.goal.area.grown(margin));
        let patch = Patch { area: area.expect("the core has a cell of the child"), margin, core };
        let solver = self.draft.solver(patch)?;
        self.attempt = Some(Attempt {
            aim: Aim::Build(effort),
            patch,
            solver,
            max_conflicts: patience(effort),
        });
        Ok(())
    }

    /// A part of the child that nothing makes is a proof that there is no parent at any margin.
    fn refute(&mut self, patch: Patch, effort: u32) -> Result<()> {
        let solver =
            self.goal.solver(self.goal.only_in(patch.area), 0, self.draft.spare_memory())?;
        self.attempt = Some(Attempt {
            aim: Aim::Refute(effort),
            patch,
            solver,
            max_conflicts: patience(effort),
        });
        Ok(())
    }

    fn trim(&mut self, centre: Cell) -> Result<()> {
        let area = Rect::of_cell(centre).grown(TRIM_RADIUS);
        let patch = Patch { area, margin: TRIM_MARGIN, core: area };
        let mut solver = self.draft.solver(patch)?;
        if let Some(fewer) = self.draft.population_of(&solver).checked_sub(1) {
            Counter::at_most(fewer, &mut solver);
            self.attempt =
                Some(Attempt { aim: Aim::Trim, patch, solver, max_conflicts: TRIM_CONFLICTS });
        }
        Ok(())
    }

    /// Acts on the `answer` that an attempt has ended with.
    fn conclude(
        &mut self,
        Attempt { aim, patch, solver, .. }: Attempt,
        answer: Answer,
    ) -> Result<Option<Step>> {
        match (aim, answer) {
            (Aim::Build(_) | Aim::Trim, Answer::Solved) => {
                let before = Vec::from_iter(
                    solver.free.iter().map(|&(cell, _)| self.draft.cells().contains(cell)),
                );
                self.draft.mend(patch, &solver);
                self.is_new = true;
                for (&(cell, _), was_alive) in solver.free.iter().zip(before) {
                    if self.draft.cells().contains(cell) != was_alive {
                        self.untrimmed.extend(trim_centres(cell));
                    }
                }
            }
            (Aim::Build(effort), _) if effort > 0 && self.draft.given_count() == 0 => {
                self.refute(patch, effort)?
            }
            (Aim::Refute(_), Answer::Impossible) => return Ok(Some(Step::Done)),
            (Aim::Build(effort) | Aim::Refute(effort), _) => self.build(patch.core, effort + 1)?,
            (Aim::Trim, _) => {}
        }
        Ok(None)
    }
}

impl Task for Tidy {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        while progress.report(0) {
            let news = match self.attempt.take() {
                None => self.go_on()?,
                Some(mut attempt) => {
                    match goal::work(&mut attempt.solver, self.draft.spare_memory())? {
                        Answer::Undecided
                            if attempt.solver.search.conflicts() < attempt.max_conflicts =>
                        {
                            self.attempt = Some(attempt);
                            None
                        }
                        answer => self.conclude(attempt, answer)?,
                    }
                }
            };
            if let Some(step) = news {
                return Ok(step);
            }
        }
        Ok(Step::Paused)
    }
}

const fn margin(effort: u32) -> i64 {
    effort as i64 + 1
}

/// How much of the draft around a patch's margin is found anew.
fn overlap(effort: u32) -> i64 {
    2 << effort
}

fn patience(effort: u32) -> u64 {
    if effort < MAX_EFFORT { 1000 << (2 * effort) } else { u64::MAX }
}

/// The centres of the patches that trim `cell`.
fn trim_centres(cell: Cell) -> impl Iterator<Item = Cell> {
    let near = |place: i64| {
        (place - TRIM_RADIUS..=place + TRIM_RADIUS)
            .filter(|centre| centre.rem_euclid(TRIM_STEP) == 0)
    };
    near(cell.y).flat_map(move |y| near(cell.x).map(move |x| Cell::new(x, y)))
}

/// The parent that anyone would expect of a small oscillator or ship: its own earlier phase.
fn earlier_phase(goal: &Goal) -> Option<Colony> {
    const MAX_POPULATION: usize = 256;
    const MAX_PERIOD: usize = 64;
    let mut earlier = goal.child.clone();
    let mut cells =
        (goal.child.population() <= MAX_POPULATION as u128).then(|| Cells::from(&goal.child))?;
    for _ in 0..MAX_PERIOD {
        cells.step_under(&goal.rule, None, 0).ok()?;
        let phase = (cells.len() <= MAX_POPULATION).then(|| Colony::from(&cells))?;
        if let Some(shift) = goal.child.shift_to(&phase).ok()? {
            let earlier = earlier.translated(-shift.x, -shift.y).ok();
            // To give a still life for itself would look like doing nothing.
            return earlier.filter(|earlier| *earlier != goal.child);
        }
        earlier = phase;
    }
    None
}
