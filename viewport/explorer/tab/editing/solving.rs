//! The edits that the finder works out: completing a still life, and going back to a parent.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail, ensure};
use coordlife::search::finder::{FindOptions, Finder, Parent, Question, Stable};
use coordlife::{Colony, Progress, Rect};

use crate::explorer::shared::touch::is_touch;
use crate::explorer::tab::document::{Original, Revision};
use crate::explorer::tab::study;
use crate::text::counted;

/// Cells that are no further apart than this can act on each other.
const TOUCH: i64 = 2;
/// An answer is kept clear of the cells that are within this distance of the selection.
const SURROUNDINGS: i64 = 32;
/// The most answers in a row that are passed over, because they touch those cells.
const MAX_PASSED_OVER: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    StillLife,
    Parent,
}

/// A search that has been asked about a pattern, and can give further answers.
#[derive(Clone)]
pub struct Solver {
    goal: Goal,
    /// The selection, which grows to hold each answer.
    pub selection: Option<Rect>,
    finder: Arc<Mutex<Finder>>,
    /// The live cells that were asked about, and the rest of the colony.
    asked: Colony,
    rest: Colony,
    /// Where a new cell would touch the rest.
    crowded: Colony,
    answers: u32,
}

impl Solver {
    pub(super) fn new(goal: Goal, original: &Original, selection: Option<Rect>) -> Result<Self> {
        let pattern = original.pattern();
        let drawing = pattern.with_colony(pattern.colony.inside(selection.unwrap_or(Rect::PLANE)));
        let Stable { alive: asked, dead } = Stable::of(&drawing)?;
        ensure!(!asked.is_empty(), "draw some cells first, or select some");
        let near = selection
            .map(|area| pattern.live_cells().inside(area.grown(SURROUNDINGS)).outside(area));
        let crowded = halo(&near.unwrap_or_default().with_state(1))?.difference(&asked);
        let (question, rest) = match goal {
            Goal::StillLife => {
                let question = Stable { alive: asked.clone(), dead: dead.union(&crowded) };
                (Question::Stable(question), pattern.colony.clone())
            }
            Goal::Parent => {
                (Question::Parent(Parent::of(&drawing)?), pattern.colony.difference(&asked))
            }
        };
        let running = study::search(original.options()).options;
        let options = FindOptions {
            threads: running.threads,
            max_memory: running.max_memory,
            ..FindOptions::default()
        };
        let finder = Arc::new(Mutex::new(Finder::new(&question, &pattern.rule, &options)?));
        Ok(Self { goal, selection, finder, asked, rest, crowded, answers: 0 })
    }

    pub(super) fn is_for(&self, goal: Goal, selection: Option<Rect>) -> bool {
        (self.goal, self.selection) == (goal, selection)
    }

    /// The edit that gives the next answer. One undo takes back all the answers.
    pub(super) fn next(
        &mut self,
        original: &Original,
        progress: &dyn Progress,
    ) -> Result<Option<Revision>> {
        let answer = self.next_answer(progress)?;
        let (name, added) = match self.goal {
            Goal::StillLife => ("completing", answer.difference(&self.asked)),
            Goal::Parent => ("step to a parent", answer.clone()),
        };
        let revision = original.with_colony(name, self.rest.union(&added))?;
        let mut revision = revision.map(|revision| revision.continuing(self.answers > 0));
        self.answers += 1;
        self.selection =
            self.selection.map(|area| answer.bounds().map_or(area, |bounds| area.union(bounds)));
        if let Some(revision) = &mut revision {
            revision.notice.get_or_insert(self.news(&answer));
        }
        Ok(revision)
    }

    fn next_answer(&self, progress: &dyn Progress) -> Result<Colony> {
        let mut finder = self.finder.lock().unwrap_or_else(PoisonError::into_inner);
        for passed_over in 0..MAX_PASSED_OVER {
            match finder.next(progress)? {
                Some(found) if found.colony.intersection(&self.crowded).is_empty() => {
                    return Ok(found.colony);
                }
                Some(_) => {}
                None if passed_over > 0 => break,
                None if self.answers > 0 => bail!("there is no other answer"),
                None if self.goal == Goal::Parent => {
                    bail!("no pattern close around these cells becomes them")
                }
                None => bail!("no still life close around these cells holds them all"),
            }
        }
        bail!("the answers would touch the cells outside the selection: select those too")
    }

    fn news(&self, answer: &Colony) -> String {
        let cells = counted(answer.population(), "cell");
        match self.goal {
            Goal::StillLife if is_touch() => {
                format!("A still life of {cells}. Ask again for another")
            }
            Goal::Parent if is_touch() => format!(
                "A parent of {cells}. Ask again for another, or place it and go further back"
            ),
            Goal::StillLife => {
                format!("A still life of {cells}. F5 gives another, and Ctrl+Z your drawing")
            }
            Goal::Parent => format!(
                "A parent of {cells}. Ctrl+B gives another. To go further back, press Enter and then Ctrl+B"
            ),
        }
    }
}

/// `cells`, and all that are near enough to touch them.
fn halo(cells: &Colony) -> Result<Colony> {
    let spread = |cells: Colony, (dx, dy): (i64, i64)| {
        (-TOUCH..=TOUCH).try_fold(Colony::default(), |all, by| {
            cells.translated(by * dx, by * dy).map(|moved| all.union(&moved))
        })
    };
    Ok(spread(spread(cells.clone(), (1, 0))?, (0, 1))?)
}
