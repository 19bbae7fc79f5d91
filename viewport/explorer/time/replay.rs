//! What the simulation thread does: reach a generation of an era, from the best place to start.

use std::sync::Arc;
use std::time::{Duration, Instant};

use coordlife::{Colony, Engine, Error, Options, Pattern, Universe};

use super::checkpoints::Checkpoints;
use super::era::{Era, Moment};
use super::history_budget;

/// The time between reports, and so between checkpoints, unless snapshots are slow to take.
const SLICE: Duration = Duration::from_millis(10);
/// The most generations between two counts of the population, where they are counted.
const LONGEST_STRIDE: u64 = 64;

pub struct Request {
    pub present: Moment,
    pub goal: u64,
    /// The generations a second that are wanted, if not as many as possible.
    pub pace: Option<f64>,
    pub detail: Detail,
}

/// What to note of the generations on the way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    None,
    Populations,
    /// The populations, and every cell that lived.
    Fossils,
}

pub struct Report {
    pub moment: Moment,
    pub engine: Engine,
    pub passed: Passed,
    /// How the request ended, if it has.
    pub ending: Option<Result<(), Error>>,
    /// Whether memory is so short that history should go.
    pub cramped: bool,
}

/// What was noted on the way to a report.
#[derive(Default)]
pub struct Passed {
    pub populations: Vec<(u64, u128)>,
    pub lived: Colony,
}

pub struct Replayer {
    options: Options,
    live: Option<(Arc<Era>, Universe)>,
    checkpoints: Checkpoints,
    /// The era that the checkpoints are true of.
    checked: Option<u64>,
    cramped: bool,
    slice: Duration,
}

impl Replayer {
    pub fn new(options: Options) -> Self {
        let checkpoints = Checkpoints::new(history_budget(options.max_memory));
        Self { options, live: None, checkpoints, checked: None, cramped: false, slice: SLICE }
    }

    /// Works on `request`, with reports, until it is done or no longer `wanted`.
    pub fn serve(
        &mut self,
        request: &Request,
        wanted: impl Fn() -> bool + Sync,
        mut report: impl FnMut(Report),
    ) {
        let mut moment = self.starting_point(request);
        while wanted() {
            let mut passed = Passed::default();
            let outcome = self.run_slice(&mut moment, request, &mut passed, &wanted);
            if matches!(outcome, Err(Error::Memory { .. })) && !self.cramped {
                self.set_cramped(true);
                continue;
            }
            let arrived = (moment.era.id, moment.generation)
                == (request.present.era.at(request.goal).id, request.goal);
            let ending = (arrived || outcome.is_err()).then_some(outcome);
            let ended = ending.is_some();
            let engine = self.live.as_ref().map_or(self.options.engine, |live| live.1.engine());
            report(Report {
                moment: moment.clone(),
                engine,
                passed,
                ending,
                cramped: self.cramped,
            });
            if ended {
                return;
            }
        }
    }

    fn starting_point(&mut self, request: &Request) -> Moment {
        let Request { present, goal, .. } = request;
        if self.checked.replace(present.era.id) != Some(present.era.id) {
            self.checkpoints.keep_those_of(&present.era);
            if self.cramped && present.colony.memory() < self.options.max_memory / 100 {
                self.set_cramped(false);
            }
        }
        self.checkpoints.add(present.clone());
        let checkpoint = self.checkpoints.before(*goal);
        let is_ahead = |moment: &Moment| {
            request.detail == Detail::None && moment.generation > present.generation
        };
        match checkpoint {
            Some(moment) if *goal < present.generation || is_ahead(moment) => moment.clone(),
            _ if *goal >= present.generation => present.clone(),
            _ => {
                let era = present.era.at(0).clone();
                Moment { generation: era.generation, colony: era.flipped.clone(), era }
            }
        }
    }

    /// When memory is short, the engine gets the share that history had.
    fn set_cramped(&mut self, cramped: bool) {
        let budget = if cramped { 0 } else { history_budget(self.options.max_memory) };
        (self.cramped, self.live, self.checkpoints) = (cramped, None, Checkpoints::new(budget));
    }

    /// Takes `moment` nearer to the goal, for about one slice of time.
    fn run_slice(
        &mut self,
        moment: &mut Moment,
        request: &Request,
        passed: &mut Passed,
        wanted: &(impl Fn() -> bool + Sync),
    ) -> Result<(), Error> {
        let later_eras = request.present.era.at(request.goal).lineage();
        let next_era = later_eras.take_while(|era| era.id != moment.era.id).last();
        let until = next_era.map_or(request.goal, |era| era.generation);
        let slice = self.slice;
        // The user waits for a whole replay, however slow the pace.
        let is_replay = moment.generation < request.present.generation.saturating_sub(8);
        let universe = self.universe_at(moment)?;
        universe.set_pace(request.pace.filter(|_| !is_replay));

        // HashLife's leaps take as long as they take, and are not cut short for the sake of a report.
        let (first, end) = (moment.generation, Instant::now() + slice);
        let go_on = |generation| wanted() && (generation == first || Instant::now() < end);
        let mut outcome = Ok(());
        while outcome.is_ok() && universe.generation() < until && go_on(universe.generation()) {
            let stride = stride(request, universe, passed);
            outcome = universe.advance_while(stride.min(until - universe.generation()), go_on);
        }

        if universe.generation() > first {
            let start = Instant::now();
            (moment.generation, moment.colony) = (universe.generation(), universe.colony());
            self.slice = SLICE.max(3 * start.elapsed());
        }
        if let Some(era) = next_era.filter(|era| era.generation == moment.generation) {
            (moment.era, moment.colony) = (era.clone(), moment.colony.toggled(&era.flipped));
        }
        self.checkpoints.add(moment.clone());
        outcome
    }

    fn universe_at(&mut self, moment: &Moment) -> Result<&mut Universe, Error> {
        let is_there = |(era, universe): &(Arc<Era>, Universe)| {
            (era.id, universe.generation()) == (moment.era.id, moment.generation)
        };
        // The old universe goes first, since the memory limit has no room for both.
        let live = match self.live.take().filter(is_there) {
            Some(live) => live,
            None => {
                let mut pattern = Pattern::from(moment.colony.clone());
                (pattern.rule, pattern.board) = (moment.era.rule, moment.era.board);
                pattern.generation = moment.generation;
                let mut options = self.options.clone();
                // A tenth is for the colony on screen, and the one on its way there.
                let history = if self.cramped { 0 } else { 3 * history_budget(options.max_memory) };
                options.max_memory -= options.max_memory / 10 + history;
                (moment.era.clone(), Universe::with_options(&pattern, &options)?)
            }
        };
        Ok(&mut self.live.insert(live).1)
    }
}

/// Notes what `request` wants to know of this generation, and says how far the next such one is.
fn stride(request: &Request, universe: &Universe, passed: &mut Passed) -> u64 {
    if request.detail == Detail::None {
        return u64::MAX;
    }
    let population = universe.population();
    passed.populations.push((universe.generation(), population));
    if request.detail == Detail::Fossils {
        passed.lived = passed.lived.union(&universe.colony());
        return 1;
    }
    // Counting must stay cheap beside stepping, which is fastest in long strides.
    let by_distance = (request.goal - request.present.generation) / 8192;
    by_distance.max((population / 10_000).try_into().unwrap_or(u64::MAX)).clamp(1, LONGEST_STRIDE)
}
