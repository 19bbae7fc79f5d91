//! The space of catalysts, as a task for each generation of contact and each shape.

use std::sync::Arc;

use super::shapes::Shape;
use crate::circuit::sandbox::{Bitboard, Ending, Outline, Runner, Signals, settle};
use crate::model::rule::GridSymmetry;
use crate::model::{Automaton, Cell, Cells, Error, Rect, Result, TwoStateRule};
use crate::search::finder::found::Found;
use crate::search::finder::space::{Space, Step, Task};
use crate::store::Colony;
use crate::util::Progress;

const MAX_GENERATIONS: u32 = 1000;
const MAX_SIDE: u64 = 512;
/// The most cells that the reaction may have in any generation in which it may be touched.
const MAX_POPULATION: u32 = 5000;
/// The most generations on end for which a catalyst may be broken.
const MAX_RECOVERY: u32 = 64;

pub(super) struct Search(Arc<Plan>);

struct Plan {
    rule: TwoStateRule,
    runner: Runner,
    symmetries: Vec<GridSymmetry>,
    signals: Signals,
    shapes: Vec<Shape>,
    /// The cell of the question that is the origin here.
    centre: Cell,
    /// The reaction by itself, in each generation in which it may be touched.
    history: Vec<Bitboard>,
    survives_for: Option<u32>,
}

impl Search {
    pub fn new(
        rule: &TwoStateRule,
        reaction: &Colony,
        with: &[Colony],
        generations: u32,
        survives_for: Option<u32>,
    ) -> Result<Self> {
        let Some(bounds) = reaction.bounds() else {
            return Err(Error::Unsupported("the reaction has no cells".into()));
        };
        if bounds.longer_side() > MAX_SIDE {
            return Err(Error::TooLarge(format!("the reaction must fit in {MAX_SIDE}x{MAX_SIDE}")));
        } else if reaction.population() > MAX_POPULATION.into() {
            return Err(Error::TooLarge(format!(
                "the reaction must have at most {MAX_POPULATION} cells"
            )));
        } else if generations > MAX_GENERATIONS {
            let problem =
                format!("a catalyst must be touched within {MAX_GENERATIONS} generations");
            return Err(Error::TooLarge(problem));
        } else if !Rect::PLANE.grown(-8192).encloses(bounds) {
            return Err(Error::EdgeOfPlane);
        }
        let mut runner = Runner::new(rule);
        let shapes = Shape::all(with, rule, &mut runner)?;
        let centre = bounds.centre();
        let mut board = Bitboard::from_colony(reaction, centre);
        let mut history = Vec::new();
        for generation in 0..=generations {
            if board.population() > MAX_POPULATION {
                return Err(Error::TooLarge(format!(
                    "the reaction passes the limit of {MAX_POPULATION} cells at generation {generation}"
                )));
            }
            history.push(board.clone());
            runner.step(&mut board);
        }
        let (symmetries, signals) =
            (Automaton::from(*rule).symmetries(), Signals::new(&mut runner));
        let rule = *rule;
        Ok(Self(Arc::new(Plan {
            rule,
            runner,
            symmetries,
            signals,
            shapes,
            centre,
            history,
            survives_for,
        })))
    }
}

impl Space for Search {
    fn tasks(&self) -> u64 {
        self.0.history.len() as u64 * self.0.shapes.len() as u64
    }

    fn start(&self, task: u64, _max_memory: usize) -> Result<Box<dyn Task>> {
        let plan = Arc::clone(&self.0);
        let count = plan.shapes.len() as u64;
        let (contact, shape) = ((task / count) as usize, (task % count) as usize);
        let reaction = Outline::of(&plan.history[contact]);
        let origins = plan.shapes[shape].outline.contacts(&reaction, &plan.runner);
        Ok(Box::new(Places { runner: plan.runner.clone(), plan, shape, contact, origins }))
    }

    fn verify(&self, found: &Found) -> bool {
        let plan = &*self.0;
        let Some(leaves) = &found.leaves else { return false };
        let reaction = plan.history[0].colony_at(plan.centre);
        let catalyst = found.colony.difference(&reaction);
        let [mut both, mut alone, mut still] =
            [&found.colony, &reaction, &catalyst].map(Cells::from);
        let step = |cells: &mut Cells| cells.step_under(&plan.rule, None, 0).is_ok();
        let mut takes_part = false;
        for generation in 0..found.generation {
            if !step(&mut both) {
                return false;
            } else if !takes_part && generation < plan.history.len() as u64 {
                takes_part = step(&mut alone) && both != alone.iter().chain(still.iter()).collect();
            }
        }
        let is_beside = |cell: Cell| cell.neighbours().iter().any(|&near| leaves.contains(near));
        takes_part
            && Colony::from(&both) == leaves.union(&catalyst)
            && !catalyst.cells().any(is_beside)
            && step(&mut still)
            && Colony::from(&still) == catalyst
    }

    fn key(&self, found: &Found) -> Colony {
        Bitboard::from_colony(&found.colony, self.0.centre)
            .least_form(&self.0.symmetries)
            .into_iter()
            .collect()
    }
}

/// The places where the reaction touches one shape in one generation.
struct Places {
    plan: Arc<Plan>,
    runner: Runner,
    shape: usize,
    contact: usize,
    /// Those still to be tried.
    origins: Vec<Cell>,
}

impl Task for Places {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        while let Some(origin) = self.origins.pop() {
            let outline = &self.plan.shapes[self.shape].outline;
            let mut earlier = self.plan.history[..self.contact].iter().rev();
            if earlier.any(|reaction| outline.touches(origin, reaction, &self.runner)) {
                continue;
            } else if let Some(found) = self.run(origin) {
                return Ok(Step::Found(found));
            } else if !progress.report(0) {
                return Ok(Step::Paused);
            }
        }
        Ok(Step::Done)
    }
}

impl Places {
    fn run(&mut self, origin: Cell) -> Option<Found> {
        let Plan { signals, shapes, centre, history, survives_for, .. } = &*self.plan;
        let catalyst = shapes[self.shape].at(origin);
        let (surroundings, size) = (catalyst.grown(), catalyst.population());
        if history[0].common(&surroundings) > 0 {
            return None;
        }
        let is_whole = |board: &Bitboard| {
            board.common(&catalyst) == size && board.common(&surroundings) == size
        };
        let (mut whole_for, mut broken_for) = (0, 0);
        let goes_on = |board: &Bitboard, _| {
            (whole_for, broken_for) =
                if is_whole(board) { (whole_for + 1, 0) } else { (0, broken_for + 1) };
            broken_for <= MAX_RECOVERY
                && survives_for.is_none_or(|enough| whole_for < enough.max(1))
        };
        let meeting = history[self.contact].union(&catalyst);
        let (generation, end) = match settle(&meeting, signals, &mut self.runner, goes_on) {
            Ending::Stopped(generation, board) | Ending::Unsettled(generation, board) => {
                Some((generation, board)).filter(|(_, board)| is_whole(board))?
            }
            Ending::Settled(ash) => {
                let moment = |generation| (generation, ash.at(generation, signals));
                let end = ash.generation + ash.period();
                (ash.generation..end).map(moment).find(|(_, board)| is_whole(board))?;
                let since = ash.since(&meeting, signals, &mut self.runner).max(1);
                (since..end).map(moment).find(|(_, board)| is_whole(board))?
            }
        };
        Some(Found {
            colony: history[0].union(&catalyst).colony_at(*centre),
            leaves: Some(end.difference(&catalyst).colony_at(*centre)),
            generation: self.contact as u64 + u64::from(generation),
        })
    }
}
