//! Finds the places in a scene where a part works.

use std::fmt;

use super::part::Part;
use super::rehearsal::Rehearsal;
use super::sandbox::{Bitboard, Lane, Outline, Runner, SHIP_PERIOD, Signal, Signals};
use super::survey::{INTERVAL, Sighting, Survey};
use super::way::{Port, Way};
use crate::model::{Cell, Rect, Result, Symmetry};
use crate::store::{Colony, Pattern};
use crate::util::Progress;

/// How far a stream may be from a part that is centred on the point.
const REACH: i64 = 24;
/// How many of a ship's periods a part may slide along a lane, each way, to find room.
const MAX_SLIDE: i64 = 24;
const MAX_PLACES: usize = 32;
const MAX_WORK: u64 = 120_000_000;

/// A place where a part works.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The cells to add to the scene as it is now.
    pub body: Colony,
    /// How the part's body has been turned.
    pub symmetry: Symmetry,
    /// The generations that the part's body has been run for.
    pub phase: u64,
    /// What it does there to the first signal. The generations count from the scene as it is now.
    pub way: Way,
}

/// The answer of [`fits`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fits {
    /// Those on the nearest stream come first, and on each stream the part's own orientation.
    pub places: Vec<Fit>,
    /// Why there is no place, if there is none.
    pub obstacle: Option<Obstacle>,
}

/// Why a part fits nowhere. It prints as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    /// The scene has another rule than the part.
    OtherRule,
    /// No signal that the part takes comes near. It has the name of the part's best input.
    NoStream(&'static str),
    /// The signals come too close together.
    TooDense,
    /// The signals do not come at multiples of the part's period, which is given.
    OutOfStep(u64),
    /// The part or its reaction would hit something else.
    NoRoom,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherRule => write!(f, "the part is made for another rule"),
            Self::NoStream(signal) => write!(f, "no {signal} comes near here"),
            Self::TooDense => write!(f, "the stream is too dense for this part"),
            Self::OutOfStep(period) => {
                write!(f, "the stream is out of step with this part's period of {period}")
            }
            Self::NoRoom => write!(f, "there is no room for this part here"),
        }
    }
}

/// The places about `near` where `part` works on the signals that pass there, now or later. There
/// is one for each lane and orientation, with the middle of the body as close to `near` as it can be.
///
/// Each place is checked by running the scene with the part, for up to eight signals. An output that
/// is not a spaceship is taken out as it appears, because it needs a next part.
///
/// Only the cells within 1024 of `near` are run, for about 3000 generations, and less of both in a
/// crowded scene. They are run on the plane, so a signal is not followed across a board's seam.
/// `progress` is told a count of the work done.
pub fn fits(part: &Part, scene: &Pattern, near: Cell, progress: impl Progress) -> Result<Fits> {
    find(part, scene, near, &progress)
}

fn find(part: &Part, scene: &Pattern, near: Cell, progress: &dyn Progress) -> Result<Fits> {
    let none = |obstacle| Ok(Fits { places: Vec::new(), obstacle: Some(obstacle) });
    let is_same_rule = scene.rule.two_state().is_ok_and(|rule| rule.phases() == part.rule.phases());
    if !is_same_rule || part.rule.has_b0() {
        return none(Obstacle::OtherRule);
    }
    let (Some(bounds), Some(best)) = (part.body.bounds(), part.ways.first()) else {
        return none(Obstacle::NoStream("signal"));
    };
    if !Rect::PLANE.grown(-4096).contains(near) {
        return none(Obstacle::NoRoom);
    }
    let mut runner = Runner::new(&part.rule);
    let signals = Signals::new(&mut runner);
    let turned: Vec<Turned> = (runner.symmetries().into_iter())
        .flat_map(|symmetry| part.ways.iter().map(move |way| (symmetry, way)))
        .filter_map(|(symmetry, way)| Turned::new(part, way, symmetry, bounds.centre(), &signals))
        .collect();
    let reach = REACH + bounds.longer_side() as i64 / 2;
    let area = Rect::of_cell(Cell::default()).grown(reach + 2 * MAX_SLIDE);
    let wanted =
        [true, false].map(|ship| turned.iter().any(|it| signals.is_ship(it.input) == ship));
    let survey = Survey::of(scene, near, area, wanted, &signals, &mut runner, progress)?;

    let mut lanes: Vec<(i64, Lane)> =
        survey.streams.keys().map(|&lane| (distance(lane, &signals), lane)).collect();
    lanes.retain(|&(distance, _)| distance <= reach * reach);
    lanes.sort_unstable();
    let obstacle = Obstacle::NoStream(best.input.signal);
    let mut search = Search {
        part,
        scene,
        near,
        signals: &signals,
        survey: &survey,
        runner,
        progress,
        obstacle,
    };
    let mut places: Vec<Fit> = Vec::new();
    for (_, lane) in lanes {
        let start = places.len();
        for turned in turned.iter().filter(|it| it.input.lane.species == lane.species) {
            let is_known = places[start..].iter().any(|fit| fit.symmetry == turned.symmetry);
            if !is_known
                && places.len() < MAX_PLACES
                && let Some(fit) = search.slide(turned, lane)?
                && places.iter().all(|known| known.body != fit.body)
            {
                places.push(fit);
            }
        }
        places[start..].sort_by_key(|fit| {
            let middle = fit.body.bounds().map_or(near, Rect::centre);
            (fit.symmetry != Symmetry::Identity, square(middle.offset(-near.x, -near.y)))
        });
    }
    Ok(Fits { obstacle: places.is_empty().then_some(search.obstacle), places })
}

fn square(cell: Cell) -> i64 {
    cell.x * cell.x + cell.y * cell.y
}

/// The multiple of `shift` that brings `cell` nearest to the origin.
fn steps_to_origin(cell: Cell, shift: Cell) -> i64 {
    let along = -(cell.x * shift.x + cell.y * shift.y);
    (2 * along + square(shift)).div_euclid(2 * square(shift))
}

/// The square of the distance from the origin to `lane`.
fn distance(lane: Lane, signals: &Signals) -> i64 {
    let signal = Signal { lane, age: 0 };
    let middle = |signal| signals.extent(signal).centre();
    let steps = signals.of(signal).shift.map_or(0, |shift| steps_to_origin(middle(signal), shift));
    square(middle(signal.after(steps * SHIP_PERIOD)))
}

/// One way of a part in one orientation, with the middle of the body at the origin.
struct Turned<'a> {
    way: &'a Way,
    symmetry: Symmetry,
    body: Vec<Cell>,
    input: Signal,
    outputs: Vec<Signal>,
}

impl<'a> Turned<'a> {
    fn new(
        part: &Part,
        way: &'a Way,
        symmetry: Symmetry,
        middle: Cell,
        signals: &Signals,
    ) -> Option<Self> {
        let turn = |colony: &Colony| {
            let cells =
                colony.cells().map(|cell| symmetry.apply(cell.offset(-middle.x, -middle.y)));
            let mut cells: Vec<Cell> = cells.collect();
            cells.sort_unstable();
            cells
        };
        let signal = |port: &Port| signals.recognise(&turn(&port.cells));
        let outputs = way.outputs.iter().map(signal).collect::<Option<_>>()?;
        Some(Self { way, symmetry, body: turn(&part.body), input: signal(&way.input)?, outputs })
    }
}

struct Search<'a> {
    part: &'a Part,
    scene: &'a Pattern,
    near: Cell,
    signals: &'a Signals,
    survey: &'a Survey,
    runner: Runner,
    progress: &'a dyn Progress,
    /// The obstacle that was met furthest along.
    obstacle: Obstacle,
}

impl<'a> Search<'a> {
    /// The nearest place on `lane` where the `turned` part works.
    fn slide(&mut self, turned: &Turned, lane: Lane) -> Result<Option<Fit>> {
        let (phase, origin) = self.signals.place(turned.input);
        let offset = |input| self.signals.place(input).1.offset(-origin.x, -origin.y);
        let start = Signal { lane, age: phase as i64 };
        let mut inputs = vec![start];
        if let Some(shift) = self.signals.of(start).shift {
            let nearest = steps_to_origin(offset(start), shift);
            let steps = nearest - MAX_SLIDE..=nearest + MAX_SLIDE;
            inputs = steps.map(|steps| start.after(steps * SHIP_PERIOD)).collect();
            inputs.sort_by_key(|&input| square(offset(input)));
        }
        for input in inputs {
            self.progress.check(self.runner.work)?;
            if self.runner.work > MAX_WORK {
                break;
            }
            let Some((rehearsal, phase)) = self.rehearsal(turned, input, offset(input)) else {
                continue;
            };
            if !rehearsal.works_alone(&mut self.runner, self.progress)? {
                let gaps = || rehearsal.arrivals.windows(2).map(|pair| pair[1] - pair[0]);
                let is_in_step = gaps().all(|gap| gap % rehearsal.period == 0);
                let period = self.part.period;
                let obstacle =
                    if is_in_step { Obstacle::TooDense } else { Obstacle::OutOfStep(period) };
                self.obstacle = self.obstacle.max(obstacle);
                break;
            }
            if self.is_clear(&rehearsal.body)
                && rehearsal.works_in(&self.survey.scene, &mut self.runner, self.progress)?
            {
                return Ok(Some(self.fit(turned, &rehearsal, phase)));
            }
            self.obstacle = Obstacle::NoRoom;
        }
        Ok(None)
    }

    /// The part moved by `offset`, and its phase, if any signal comes to its `input` there.
    fn rehearsal(
        &mut self,
        turned: &Turned,
        input: Signal,
        offset: Cell,
    ) -> Option<(Rehearsal<'a>, i64)> {
        let arrival = |seen: &Sighting| {
            let when = seen.epoch + input.age;
            let is_there = seen.first - INTERVAL < when && when < seen.last + INTERVAL;
            (when >= 0 && (is_there || !self.signals.is_ship(input))).then_some(when)
        };
        let arrivals: Vec<i64> =
            self.survey.streams[&input.lane].iter().filter_map(arrival).collect();
        let (way, period) = (turned.way, self.part.period.max(1) as i64);
        let entry = way.input.generation as i64;
        let phase = (entry - arrivals.first()?).rem_euclid(period);
        let body = turned.body.iter().map(|cell| cell.offset(offset.x, offset.y)).collect();
        let outputs = turned.outputs.iter().zip(&way.outputs).map(|(&output, port)| {
            let (phase, origin) = self.signals.place(output.after(port.lag));
            let origin = origin.offset(offset.x, offset.y);
            (
                self.signals.signal(output.lane.species, phase, origin),
                port.generation as i64 + port.lag - entry,
            )
        });
        let rehearsal = Rehearsal {
            signals: self.signals,
            outputs: outputs.collect(),
            body: self.runner.after(&body, phase as u32),
            period,
            input,
            duration: way.finish as i64 - entry,
            arrivals,
            horizon: self.survey.horizon,
        };
        Some((rehearsal, phase))
    }

    /// Whether `body` is on the board, and neither beside anything in the scene nor touching it.
    fn is_clear(&self, body: &Bitboard) -> bool {
        let bounds = body.bounds().map(|bounds| bounds.translated(self.near.x, self.near.y));
        self.scene.board.is_none_or(|board| board.check_holds(bounds).is_ok())
            && self.survey.scene.common(&body.grown()) == 0
            && !Outline::of(body).touches(Cell::default(), &self.survey.scene, &self.runner)
    }

    fn fit(&self, turned: &Turned, rehearsal: &Rehearsal, phase: i64) -> Fit {
        let arrival = rehearsal.arrivals[0];
        let port =
            |signal, delay| Port::of_output(signal, arrival + delay, self.signals, self.near);
        let way = Way {
            input: Port::of(rehearsal.input, arrival, self.signals, self.near),
            outputs: rehearsal.outputs.iter().map(|&(output, delay)| port(output, delay)).collect(),
            finish: (arrival + rehearsal.duration) as u64,
            is_drawn: turned.way.is_drawn,
        };
        let body = rehearsal.body.colony_at(self.near);
        Fit { body, symmetry: turned.symmetry, phase: phase as u64, way }
    }
}
