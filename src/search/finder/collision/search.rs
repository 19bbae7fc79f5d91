//! The space of collisions, as tasks: first each pair, and then each pair with a third glider. The
//! third gliders come in the order of their arrival, so the quickest syntheses are found first.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashSet;

use super::gliders::{Gliders, Target};
use super::goal::Goal;
use crate::circuit::sandbox::{Bitboard, Ending, Runner, Signal, settle};
use crate::model::rule::GridSymmetry;
use crate::model::{Cell, Cells, Error, Result, TwoStateRule};
use crate::search::finder::found::Found;
use crate::search::finder::space::{Space, Step, Task};
use crate::store::Colony;
use crate::util::Progress;

/// The generations from the start of a result to its first contact.
const LEAD: i64 = 12;
/// Three gliders can give birth to a cell together before any two would touch. No two stay close
/// enough for that for longer than this.
const EARLIEST_THIRD: i64 = -24;
const LATEST_THIRD: u32 = 1000;
/// By default the third glider may come so many generations after the pair has settled. That is
/// enough for every timing against the common oscillators.
const AFTER_SETTLING: u32 = 16;

#[derive(Clone)]
pub(super) struct Search(Arc<Plan>);

struct Plan {
    rule: TwoStateRule,
    runner: Runner,
    symmetries: Vec<GridSymmetry>,
    gliders: Gliders,
    goal: Option<Goal>,
    /// Each first touches at generation 0.
    pairs: Vec<Target>,
    /// The index of a pair, and the generation at which a third glider touches it, if one does.
    tasks: Vec<(usize, Option<i64>)>,
}

impl Search {
    pub fn new(
        rule: &TwoStateRule,
        counts: RangeInclusive<u32>,
        makes: Option<&Colony>,
        latest_third: Option<u32>,
    ) -> Result<Self> {
        if latest_third.is_some_and(|latest| latest > LATEST_THIRD) {
            let problem = format!("the third glider must come within {LATEST_THIRD} generations");
            return Err(Error::TooLarge(problem));
        }
        let mut runner = Runner::new(rule);
        let gliders = Gliders::new(&mut runner);
        if gliders.all().next().is_none() {
            return Err(Error::Unsupported(format!("the glider does not fly under {rule}")));
        }
        let goal = makes.map(|object| Goal::new(object, &mut runner)).transpose()?;
        let symmetries = Vec::from_iter(runner.symmetries().into_iter().map(GridSymmetry::from));
        let signals = &gliders.signals;
        let mut pairs = Vec::new();
        for pair in distinct_pairs(&gliders, &symmetries, &mut runner) {
            let start = signals.board(pair);
            let usual = match settle(&start, signals, &mut runner, |_, _| true) {
                Ending::Settled(ash) => ash.since(&start, signals, &mut runner) + AFTER_SETTLING,
                Ending::Unsettled(generation, _) | Ending::Stopped(generation, _) => generation,
            };
            let latest = latest_third.unwrap_or(usual.min(LATEST_THIRD));
            let generations = if counts.contains(&3) { latest } else { 0 };
            pairs.push((usual, Target::new(pair.into(), generations, signals, &mut runner)));
        }
        tiny_sort::stable::sort_by_key(&mut pairs, |&(length, _)| length);
        let pairs: Vec<Target> = pairs.into_iter().map(|(_, pair)| pair).collect();

        let mut tasks = Vec::new();
        if counts.contains(&2) {
            tasks.extend((0..pairs.len()).map(|pair| (pair, None)));
        }
        if counts.contains(&3) {
            let is_open = |pair: &Target, contact: i64| {
                let around =
                    |index: usize| signals.board([pair.gliders[index].after(contact)]).grown();
                if contact < 0 { around(0).common(&around(1)) > 0 } else { contact <= pair.end() }
            };
            for contact in EARLIEST_THIRD..=LATEST_THIRD.into() {
                let open = (0..pairs.len()).filter(|&pair| is_open(&pairs[pair], contact));
                tasks.extend(open.map(|pair| (pair, Some(contact))));
            }
        }
        Ok(Self(Arc::new(Plan { rule: *rule, runner, symmetries, gliders, goal, pairs, tasks })))
    }
}

/// Every two gliders that first touch at generation 0, once each.
fn distinct_pairs(
    gliders: &Gliders,
    symmetries: &[GridSymmetry],
    runner: &mut Runner,
) -> Vec<[Signal; 2]> {
    let mut pairs = Vec::new();
    let mut seen = HashSet::new();
    for first in gliders.all() {
        let target = Target::new(vec![first], 0, &gliders.signals, runner);
        for second in gliders.contacts(&target, 0, runner) {
            if gliders.comes_freely(second, &target, 0, runner) {
                let start = gliders.signals.board([first, second].map(|it| it.after(-LEAD)));
                if seen.insert(start.least_form(symmetries)) {
                    pairs.push([first, second]);
                }
            }
        }
    }
    pairs
}

impl Space for Search {
    fn tasks(&self) -> u64 {
        self.0.tasks.len() as u64
    }

    fn start(&self, task: u64, _max_memory: usize) -> Result<Box<dyn Task>> {
        let plan = Arc::clone(&self.0);
        let (pair, contact) = plan.tasks[task as usize];
        let thirds = match contact {
            Some(contact) => {
                let thirds = plan.gliders.contacts(&plan.pairs[pair], contact, &plan.runner);
                thirds.into_iter().map(Some).collect()
            }
            None => vec![None],
        };
        let (runner, contact) = (plan.runner.clone(), contact.unwrap_or(0));
        Ok(Box::new(Collisions { plan, runner, pair, contact, thirds }))
    }

    fn verify(&self, found: &Found) -> bool {
        let Plan { rule, gliders, goal, .. } = &*self.0;
        let start = Bitboard::from_iter(found.colony.cells());
        let Some(fleet) = gliders.split(&start.sorted_cells()) else { return false };
        let flight = gliders.time_together(&fleet);
        let far = fleet.iter().flat_map(|glider| gliders.signals.cells(glider.after(-flight)));
        let mut cells: Cells = far.collect();
        let mut run = |generations, expected: &Colony| {
            (0..generations).all(|_| cells.step_under(rule, None, 0).is_ok())
                && Colony::from(&cells) == *expected
        };
        let is_goal = |goal: &Goal| {
            let leaves = found.leaves.as_ref().map(|leaves| Bitboard::from_iter(leaves.cells()));
            leaves.is_some_and(|leaves| goal.is_met_by(&leaves, leaves.population()))
        };
        run(flight as u64, &found.colony)
            && found.leaves.as_ref().is_none_or(|leaves| run(found.generation, leaves))
            && goal.as_ref().is_none_or(is_goal)
    }

    fn key(&self, found: &Found) -> Colony {
        Bitboard::from_iter(found.colony.cells())
            .least_form(&self.0.symmetries)
            .into_iter()
            .collect()
    }
}

/// One pair, by itself or with each third glider that touches it in one generation.
struct Collisions {
    plan: Arc<Plan>,
    runner: Runner,
    pair: usize,
    /// When the last glider arrives.
    contact: i64,
    /// Those still to be tried.
    thirds: Vec<Option<Signal>>,
}

impl Task for Collisions {
    fn work(&mut self, progress: &dyn Progress) -> Result<Step> {
        while let Some(third) = self.thirds.pop() {
            if third.is_some_and(|third| !self.is_first_contact(third)) {
                continue;
            } else if let Some(found) = self.run(third) {
                return Ok(Step::Found(found));
            } else if !progress.report(0) {
                return Ok(Step::Paused);
            }
        }
        Ok(Step::Done)
    }
}

impl Collisions {
    fn is_first_contact(&self, third: Signal) -> bool {
        let Self { plan, runner, contact, .. } = self;
        let (gliders, pair) = (&plan.gliders, &plan.pairs[self.pair]);
        // If it touches one of them before they meet, those two are the pair of another task.
        let touches = |other: &Signal| {
            let other = gliders.signals.board([other.after(*contact)]);
            gliders.touches(third.after(*contact), &other, runner)
        };
        gliders.comes_freely(third, pair, *contact, runner)
            && (*contact >= 0 || !pair.gliders.iter().any(touches))
    }

    fn run(&mut self, third: Option<Signal>) -> Option<Found> {
        let Plan { gliders: Gliders { signals, .. }, goal, pairs, .. } = &*self.plan;
        let pair = &pairs[self.pair];
        let arriving = signals.board(third.map(|third| third.after(self.contact)));
        let meeting = pair.at(self.contact, signals).union(&arriving);
        let goes_on = |board: &Bitboard, population| {
            !goal.as_ref().is_some_and(|goal| goal.is_met_by(board, population))
        };
        let end = match settle(&meeting, signals, &mut self.runner, goes_on) {
            Ending::Stopped(generation, board) => Some((generation, board)),
            _ if goal.is_some() => return None,
            Ending::Settled(ash) => {
                let since = ash.since(&meeting, signals, &mut self.runner);
                Some((since, ash.at(since, signals)))
            }
            Ending::Unsettled(..) => None,
        };
        let start = self.contact.min(0) - LEAD;
        let fleet = pair.gliders.iter().copied().chain(third).map(|glider| glider.after(start));
        let generation = |&(since, _): &(u32, _)| (self.contact - start) as u64 + u64::from(since);
        Some(Found {
            colony: signals.board(fleet).colony_at(Cell::default()),
            generation: end.as_ref().map_or(0, generation),
            leaves: end.map(|(_, board)| board.colony_at(Cell::default())),
        })
    }
}
