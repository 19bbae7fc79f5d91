//! Runs to a requested generation from the nearest checkpoint, one short slice of time a call.

use std::sync::Arc;
use std::time::Duration;

use coordlife::{Colony, Error, Options, Universe};

use super::checkpoints::Checkpoints;
use super::request::{Detail, Passed, Report, Request};
use crate::explorer::shared::host::Host;
use crate::explorer::shared::jobs::EraId;
use crate::explorer::tab::document::era::{Era, Moment, history_budget};

/// A slice is the time between two reports, and so between two checkpoints. It lasts `MIN_SLICE`,
/// or `SLICE_PER_SNAPSHOT` times as long as a snapshot of the colony takes, if that is longer.
const MIN_SLICE: Duration = Duration::from_millis(10);
const SLICE_PER_SNAPSHOT: u32 = 3;
/// The way to a named generation is not what the user came to see, so it is shown less often.
const SLICES_OF_A_SEEK: u32 = 4;
/// A replay of more generations than this runs at full speed, because the user is waiting for it.
const MAX_PACED_REPLAY: u64 = 8;
/// Engines are fastest in long strides, and counting the population interrupts them. So the stride
/// between two counts grows with the distance to the goal and with the population, up to a limit.
const COUNTS_ON_THE_WAY: u64 = 8192;
const CELLS_FOR_A_STRIDE: u128 = 10_000;
const MAX_STRIDE: u64 = 64;
/// Further than this along the way, the population is counted only so many times in each doubling
/// of the distance. Otherwise a long seek would be slower than a far longer one that counts nothing.
const CLOSELY_COUNTED: u64 = 8192;
const COUNTS_A_DOUBLING: u64 = 32;

/// A checkpoint is made this many generations before a destination, so that stepping back is quick.
const LAST_STRETCH: u64 = 64;
/// Memory is no longer short once the limit has room for this many copies of the colony.
const AMPLE_COPIES: usize = 100;

pub struct Replayer {
    host: Arc<dyn Host>,
    options: Options,
    /// The request under way, and how far it has come.
    journey: Option<(Request, Moment)>,
    /// The generation that it set off from.
    departure: u64,
    live: Option<(EraId, Universe)>,
    checkpoints: Checkpoints,
    /// The era that the checkpoints were last validated against.
    checked: Option<EraId>,
    is_memory_short: bool,
    slice: Duration,
}

type Wanted<'a> = &'a (dyn Fn() -> bool + Sync);

impl Replayer {
    pub fn new(options: Options, host: Arc<dyn Host>) -> Self {
        Self {
            host,
            checkpoints: Checkpoints::new(history_budget(options.max_memory)),
            options,
            journey: None,
            departure: 0,
            live: None,
            checked: None,
            is_memory_short: false,
            slice: MIN_SLICE,
        }
    }

    pub fn start(&mut self, request: Request) {
        let present = &request.present;
        if self.checked != Some(request.latest.id) {
            self.checked = Some(request.latest.id);
            self.checkpoints.keep_those_of(&request.latest);
            let is_small = present.colony.memory() < self.options.max_memory / AMPLE_COPIES;
            if self.is_memory_short && is_small {
                self.set_memory_short(false);
            }
        }
        self.checkpoints.add(present.clone());
        let start = self.starting_point(&request);
        self.departure = start.generation;
        self.journey = Some((request, start));
    }

    pub fn is_busy(&self) -> bool {
        self.journey.is_some()
    }

    pub fn give_up(&mut self) {
        self.journey = None;
    }

    pub fn free_engine(&mut self) {
        self.live = None;
    }

    pub fn checkpoint_memory(&self) -> usize {
        self.checkpoints.memory()
    }

    pub fn set_max_memory(&mut self, max_memory: usize) {
        if std::mem::replace(&mut self.options.max_memory, max_memory) != max_memory {
            self.free_engine();
            self.checkpoints.budget = self.history_budget();
        }
    }

    fn history_budget(&self) -> usize {
        if self.is_memory_short { 0 } else { history_budget(self.options.max_memory) }
    }

    /// Works for one slice of time, or less if the request is no longer `wanted`.
    pub fn poll(&mut self, wanted: Wanted) -> Option<Report> {
        let (mut request, mut moment) = self.journey.take()?;
        if !wanted() {
            return None;
        }
        let mut passed = Passed::default();
        let mut outcome = self.run_slice(&mut moment, &mut request, &mut passed, wanted);
        if matches!(outcome, Err(Error::Memory { .. })) && !self.is_memory_short {
            self.set_memory_short(true);
            outcome = Ok(());
        }
        let has_arrived = moment.generation == request.goal
            && moment.era.id == request.latest.at(request.goal).id;
        let ending = (has_arrived || outcome.is_err()).then(|| outcome.map_err(Into::into));
        let done = moment.generation.saturating_sub(self.departure) as f64;
        let percent =
            (100.0 * done / request.goal.saturating_sub(self.departure).max(1) as f64) as u8;
        if ending.is_none() {
            self.journey = Some((request, moment.clone()));
        }
        let engine =
            self.live.as_ref().map_or(self.options.engine, |(_, universe)| universe.engine());
        Some(Report {
            moment,
            percent,
            engine,
            passed,
            ending,
            is_memory_short: self.is_memory_short,
        })
    }

    fn starting_point(&self, request: &Request) -> Moment {
        let Request { present, goal, detail, .. } = request;
        let checkpoint = self.checkpoints.before(*goal);
        if *goal >= present.generation {
            // A checkpoint ahead would skip the generations that are to be noted.
            let ahead = checkpoint.filter(|moment| moment.generation > present.generation);
            return match (ahead, detail) {
                (Some(moment), Detail::None) => moment.clone(),
                _ => present.clone(),
            };
        }
        checkpoint.cloned().unwrap_or_else(|| present.era.start())
    }

    /// When memory is short, the engine gets the share that history had.
    fn set_memory_short(&mut self, is_short: bool) {
        self.is_memory_short = is_short;
        self.free_engine();
        self.checkpoints = Checkpoints::new(self.history_budget());
    }

    /// Runs `moment` towards the goal. If it reaches an edit first, it applies the edit and stops.
    fn run_slice(
        &mut self,
        moment: &mut Moment,
        request: &mut Request,
        passed: &mut Passed,
        wanted: Wanted,
    ) -> Result<(), Error> {
        let next_era = next_era(request, moment);
        let until = next_era.as_ref().map_or(request.goal, |era| era.generation);
        // Loading an engine is slow, and a checkpoint at the goal needs none.
        if next_era.is_none() && moment.generation == until && until != request.present.generation {
            return Ok(());
        }
        let host = self.host.clone();
        let slices = if request.is_destination { SLICES_OF_A_SEEK } else { 1 };
        let slice = self.slice.max(host.least_slice() * slices);
        let universe = self.universe_at(moment)?;
        let is_replay =
            moment.generation < request.present.generation.saturating_sub(MAX_PACED_REPLAY);
        universe.set_pace(if is_replay { None } else { request.pace });

        let end = host.now() + slice;
        let may_continue = |_| wanted() && host.now() < end;
        let mut lived = Colony::default();
        let mut outcome = Ok(());
        while universe.generation() < until {
            let stride = note_generation(request, universe, passed, &mut lived);
            let left = until - universe.generation();
            let stretch = if request.is_destination { next_stretch(left) } else { left };
            outcome = match universe.run(stride.min(stretch), may_continue) {
                // The slice of time has ended, and the next one goes on from here.
                Err(coordlife::Error::Cancelled) => Ok(()),
                outcome => outcome,
            };
            let is_nearly_there =
                request.is_destination && until - universe.generation() == LAST_STRETCH;
            if outcome.is_err() || is_nearly_there || !may_continue(universe.generation()) {
                break;
            }
        }
        if let Detail::Fossils(fossils) = &mut request.detail {
            fossils.add(&lived);
            passed.fossils = Some(fossils.cells.clone());
        }

        if universe.generation() > moment.generation {
            let start = host.now();
            moment.generation = universe.generation();
            moment.colony = universe.colony();
            self.slice = MIN_SLICE.max(SLICE_PER_SNAPSHOT * (host.now() - start));
        }
        if let Some(era) = next_era
            && era.generation == moment.generation
        {
            moment.colony = moment.colony.toggled(&era.flipped);
            moment.era = era;
        }
        self.checkpoints.add(moment.clone());
        outcome
    }

    fn universe_at(&mut self, moment: &Moment) -> Result<&mut Universe, Error> {
        let is_there = |(era, universe): &(EraId, Universe)| {
            *era == moment.era.id && universe.generation() == moment.generation
        };
        // The old universe goes first, since the memory limit has no room for both.
        let live = match self.live.take().filter(is_there) {
            Some(live) => live,
            None => {
                let options = Options { max_memory: self.engine_memory(), ..self.options.clone() };
                (moment.era.id, Universe::with_options(&moment.pattern(), &options)?)
            }
        };
        Ok(&mut self.live.insert(live).1)
    }

    /// The memory limit, less the three kinds of history, and less a tenth for the colony on screen
    /// and the next snapshot.
    fn engine_memory(&self) -> usize {
        let all = self.options.max_memory;
        all - all / 10 - 3 * self.history_budget()
    }
}

/// How far to run at once so that the generations still `left` become a power of two.
///
/// A checkpoint is kept after each stretch that takes longer than a slice, so slow patterns get
/// more frequent checkpoints near the goal. Otherwise HashLife would end with its longest leap, and
/// stepping back would repeat that leap.
fn next_stretch(left: u64) -> u64 {
    if left > 1 { left - (1 << (left - 1).ilog2()) } else { left }
}

/// The era that follows that of `moment` on the way to the goal.
fn next_era(request: &Request, moment: &Moment) -> Option<Arc<Era>> {
    let later_eras = request.latest.at(request.goal).ancestry();
    later_eras.take_while(|era| era.id != moment.era.id).last().cloned()
}

/// Records what `request` wants to know about this generation. Returns the stride to the next
/// record.
fn note_generation(
    request: &Request,
    universe: &Universe,
    passed: &mut Passed,
    lived: &mut Colony,
) -> u64 {
    if let Detail::None = request.detail {
        return u64::MAX;
    }
    let population = universe.population();
    passed.populations.push((universe.generation(), population));
    if let Detail::Fossils(_) = request.detail {
        *lived = lived.union(&universe.live_cells().with_state(1));
        return 1;
    }
    let done = universe.generation() - request.present.generation;
    if done >= CLOSELY_COUNTED {
        return (1 << done.ilog2()) / COUNTS_A_DOUBLING;
    }
    let by_distance = (request.goal - request.present.generation) / COUNTS_ON_THE_WAY;
    let by_population = u64::try_from(population / CELLS_FOR_A_STRIDE).unwrap_or(u64::MAX);
    by_distance.max(by_population).clamp(1, MAX_STRIDE)
}
